//! A clean checkout of a pull request's head, so that the verdict is about that commit and not the working folder.

use std::{
    path::{Path, PathBuf},
    process::Stdio,
};

use regex::{Captures, Regex};
use tempfile::TempDir;
use tokio::process::Command;

use crate::{
    base::{Failure, Reason},
    evidence::text::clip,
    store::Blob,
};

pub struct Worktree {
    /// The user's own checkout.
    repository: PathBuf,
    /// What git ignores there, such as installed packages.
    ignored: Vec<PathBuf>,
    parent: TempDir,
    root: PathBuf,
    /// The place in the worktree that the working folder has in the user's checkout.
    pub folder: PathBuf,
}

impl Worktree {
    /// Finds the commit and a place for it. `owner` is the same for runs that cannot overlap, so a worktree of the
    /// same owner was left by a run that was killed, and is removed.
    pub async fn prepare(head: &str, owner: &str) -> Result<Self, Failure> {
        let no_repository = |cause| {
            let advice = "Run it in a clone of the repository, or start the application yourself and give --url.";
            Failure::new(
                Reason::CheckoutFailed,
                format!("a pull request is run from a git worktree, but {cause}. {advice}"),
            )
        };
        let repository = PathBuf::from(git(".", &["rev-parse", "--show-toplevel"]).await.map_err(no_repository)?);
        let below = git(".", &["rev-parse", "--show-prefix"]).await.map_err(no_repository)?;
        if git(".", &["cat-file", "-e", &format!("{head}^{{commit}}")]).await.is_err() {
            git(".", &["fetch", "--quiet", "--no-tags", "origin", head]).await.map_err(|cause| {
                let message = format!("this clone does not have the commit {head}, and {cause}. Fetch it first.");
                Failure::new(Reason::CheckoutFailed, message)
            })?;
        }
        let digest = Blob::of(owner.as_bytes()).digest;
        let prefix = format!("sightline-worktree-{}-", &digest[digest.len() - 12..]);
        remove_leftovers(&prefix).await;

        let ignored = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"];
        let ignored = git(&repository, &ignored).await.map_err(failed)?;
        let ignored = ignored.split_terminator('\0').map(PathBuf::from).collect();
        let parent =
            tempfile::Builder::new().prefix(&prefix).tempdir().map_err(Failure::file(&std::env::temp_dir()))?;
        // The name is the repository's, since a finding is known by the end of its file's path.
        let root = parent.path().join(repository.file_name().unwrap_or("repository".as_ref()));
        Ok(Self { folder: root.join(below), repository, ignored, parent, root })
    }

    pub async fn check_out(&self, head: &str) -> Result<(), Failure> {
        git(".", &["worktree", "add", "--quiet", "--detach", &self.root.to_string_lossy(), head])
            .await
            .map_err(failed)?;
        if self.root.join(".gitmodules").exists() {
            git(&self.root, &["submodule", "update", "--quiet", "--init", "--recursive"]).await.map_err(failed)?;
        }
        // The working folder may be one that the commit has no files in.
        std::fs::create_dir_all(&self.folder).map_err(Failure::file(&self.folder))
    }

    /// `text` with each absolute path into the user's checkout turned to the worktree, unless git ignores it there.
    pub fn redirect(&self, text: &str) -> String {
        let paths = format!(
            r#"(^|[\s=:"']|file://){}(/[^\s:;"']*|$|[\s:;"'])"#,
            regex::escape(&self.repository.to_string_lossy())
        );
        let redirect = |found: &Captures| {
            let rest = Path::new(found[2].trim_start_matches('/'));
            match self.ignored.iter().any(|ignored| rest.starts_with(ignored)) {
                true => found[0].to_owned(),
                false => format!("{}{}{}", &found[1], self.root.display(), &found[2]),
            }
        };
        Regex::new(&paths).expect("escaped text is a valid pattern").replace_all(text, redirect).into_owned()
    }

    /// How the ledger lists it.
    pub fn name(&self, head: &str) -> String {
        format!("worktree {} of {head}", self.root.display())
    }

    /// Whether it is gone afterwards.
    pub async fn remove(self) -> bool {
        remove(&self.root).await;
        !self.parent.path().exists()
    }
}

/// Whether the user's checkout is at `head` or has gone on from it.
pub async fn is_checked_out(head: &str) -> bool {
    git(".", &["merge-base", "--is-ancestor", head, "HEAD"]).await.is_ok()
}

async fn remove(root: &Path) {
    // The files go first, so that git forgets even a worktree that was only half made.
    let _ = tokio::fs::remove_dir_all(root.parent().unwrap_or(root)).await;
    let _ = git(".", &["worktree", "remove", "--force", "--force", &root.to_string_lossy()]).await;
}

async fn remove_leftovers(prefix: &str) {
    let listed = git(".", &["worktree", "list", "--porcelain"]).await.unwrap_or_default();
    for root in listed.lines().filter_map(|line| line.strip_prefix("worktree ")).map(Path::new) {
        if root.parent().and_then(Path::file_name).is_some_and(|name| name.to_string_lossy().starts_with(prefix)) {
            remove(root).await;
        }
    }
}

fn failed(cause: String) -> Failure {
    Failure::new(Reason::CheckoutFailed, format!("the pull request's head was not checked out: {cause}"))
}

/// The repository's hooks are not run. Nor does a hook that started this program lend it its index.
async fn git(folder: impl AsRef<Path>, arguments: &[&str]) -> Result<String, String> {
    let mut command = Command::new("git");
    command.args(["-c", "core.hooksPath=/dev/null"]).args(arguments).current_dir(folder);
    command
        .env("GIT_TERMINAL_PROMPT", "0")
        .env_remove("GIT_DIR")
        .env_remove("GIT_WORK_TREE")
        .env_remove("GIT_INDEX_FILE");
    let output = command.stdin(Stdio::null()).kill_on_drop(true).output().await;
    let output = output.map_err(|error| format!("git could not be started ({error})"))?;
    if output.status.success() {
        return Ok(String::from_utf8_lossy(&output.stdout).trim_end_matches('\n').to_owned());
    }
    let said = String::from_utf8_lossy(&output.stderr);
    let cause = said.lines().find(|line| line.starts_with("fatal: ")).unwrap_or(&said);
    Err(format!("`git {}` said: {}", arguments[0], clip(cause.trim().trim_end_matches('.'), 300)))
}
