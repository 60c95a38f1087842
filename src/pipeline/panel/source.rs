//! Gets the application's source for the reviewers' tools.

use std::{
    path::{Path, PathBuf},
    process::Stdio,
    time::Duration,
};

use base64::{Engine, prelude::BASE64_STANDARD};
use tokio::process::Command;

use crate::{
    api::{ReviewSpec, Sources, source::GitSource},
    base::{Failure, Reason, Redactor},
    evidence::text::{clip, one_line},
    pipeline::{
        Host, compute,
        order::ReviewOrder,
        pull_request::forge::{Forge, source_token},
    },
    reviewers::Source,
};

const FETCH_TIME: Duration = Duration::from_secs(300);

/// `None` if the spec names none. A repository is checked out into the empty folder `checkout`.
pub async fn open(
    order: &ReviewOrder,
    host: &Host,
    checkout: &Path,
    notes: &mut Vec<String>,
) -> Result<Option<Source>, Failure> {
    let Some(spec) = &order.spec.panel.source else { return Ok(None) };
    // In a pod, a folder could be the one that holds the Secrets.
    let folder = match (spec.folder.as_ref().filter(|_| order.context.namespace.is_none()), &spec.git) {
        (Some(folder), _) => PathBuf::from(folder),
        (None, Some(git)) => {
            host.progress.stage("Fetching the source");
            fetch(git, &order.spec, &host.sources, checkout).await?;
            checkout.into()
        }
        (None, None) => return Err(unavailable("a cluster does not read source.folder. Add source.git.")),
    };
    let (exclude, redactor) = (spec.exclude.clone(), Redactor::from(&host.sources));
    let mut source = compute(move || Source::open(&folder, &exclude, redactor)).await?;
    if let Some(pull) = &order.spec.pull_request {
        match async { Forge::new(pull, &host.sources)?.diff().await }.await {
            Ok(diff) => source.set_diff(diff.files.into_iter().map(|file| (file.path, file.patch))),
            Err(failure) => {
                source.lack_diff();
                notes.push(format!("The reviewers could not read the pull request's diff. {failure}"));
            }
        }
    }
    Ok(Some(source))
}

fn unavailable(message: impl Into<String>) -> Failure {
    Failure::new(Reason::SourceUnavailable, message)
}

async fn fetch(git: &GitSource, review: &ReviewSpec, sources: &Sources, folder: &Path) -> Result<(), Failure> {
    let head = review.pull_request.as_ref().map(|pull| &pull.head);
    let revision = git.revision.as_ref().or(head).or(review.revision.as_ref());
    let revision =
        revision.ok_or_else(|| unavailable("source.git needs a revision. Name the one that is deployed."))?;
    // Nothing in the repository is run, no link in it is followed, and the token goes to no other address.
    let mut settings = Vec::from(
        [("core.hooksPath", "/dev/null"), ("core.symlinks", "false"), ("credential.helper", "")]
            .map(|(name, value)| (name, value.to_owned())),
    );
    let mut secrets = Vec::from_iter(sources.secrets());
    let token = match (&git.token_from, &review.pull_request) {
        (Some(from), _) => Some(sources.text(from)?),
        (None, Some(pull)) => source_token(pull, sources, &git.url).await.map_err(|it| unavailable(it.message))?,
        (None, None) => None,
    };
    if let Some(token) = token {
        let pair = BASE64_STANDARD.encode(if token.contains(':') { token } else { format!("x-access-token:{token}") });
        settings.push(("http.extraHeader", format!("Authorization: Basic {pair}")));
        settings.push(("http.followRedirects", "false".into()));
        secrets.push(pair);
    }
    let steps: [&[&str]; 3] = [
        &["init", "--quiet", "--template="],
        &["fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "--depth=1", "--", &git.url, revision],
        &["checkout", "--quiet", "--detach", "FETCH_HEAD"],
    ];
    for arguments in steps {
        if let Err(said) = run_git(arguments, &settings, folder).await {
            let said = clip(&one_line(&Redactor::new(secrets.into_iter()).clean(&said)), 500);
            return Err(unavailable(format!("{revision} was not fetched from {}: {said}", git.url)));
        }
    }
    Ok(())
}

/// The settings go by the environment, where no list of processes shows them.
async fn run_git(arguments: &[&str], settings: &[(&str, String)], folder: &Path) -> Result<(), String> {
    let mut command = Command::new("git");
    command.args(arguments).current_dir(folder).stdin(Stdio::null()).kill_on_drop(true);
    command.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE").env_remove("GIT_INDEX_FILE");
    command.envs([("GIT_TERMINAL_PROMPT", "0"), ("GIT_ALLOW_PROTOCOL", "http:https"), ("GIT_LFS_SKIP_SMUDGE", "1")]);
    command.env("GIT_CONFIG_COUNT", settings.len().to_string());
    for (index, (name, value)) in settings.iter().enumerate() {
        command.env(format!("GIT_CONFIG_KEY_{index}"), name).env(format!("GIT_CONFIG_VALUE_{index}"), value);
    }
    let output = tokio::time::timeout(FETCH_TIME, command.output()).await.map_err(|_| "it took too long")?;
    let output = output.map_err(|error| format!("git could not be started ({error}). A model.image must have it."))?;
    if output.status.success() { Ok(()) } else { Err(String::from_utf8_lossy(&output.stderr).into_owned()) }
}
