//! Gitea, and Forgejo, which has the same API.
//!
//! Everyone can read a pending review that was made through it, so a review is always submitted at once.

use std::{cmp::Reverse, time::Duration};

use backon::{ExponentialBuilder, Retryable};
use reqwest::Method;
use serde_json::{Value, json};

use super::{
    Answer, ChangedFile, Dialect, Draft, Forge, changed_file,
    compose::{Placement, is_our_comment},
    review::{body, or_comment},
};
use crate::{
    base::{Failure, Reason},
    pipeline::pull_request::patch::by_file,
};

/// The files past this get no patch.
const DIFF_BYTES: usize = 16 << 20;
const CATCHING_UP: ExponentialBuilder =
    ExponentialBuilder::new().with_min_delay(Duration::from_millis(250)).with_max_times(7);

pub struct Gitea;

impl Dialect for Gitea {
    fn name(&self) -> &'static str {
        "Gitea"
    }

    fn page_size(&self) -> (&'static str, &'static str) {
        ("limit", "100")
    }

    fn files<'a>(&self, forge: &'a Forge) -> Answer<'a, Vec<ChangedFile>> {
        Box::pin(async {
            (|| is_up_to_date(forge))
                .retry(CATCHING_UP)
                .when(|failure| failure.reason == Reason::GitHubRejected)
                .await?;
            let diff = diff(forge).await?;
            let patches = by_file(&diff);
            let patch = |file: &Value| patches.get(file["filename"].as_str()?).copied();
            forge.list(&forge.below("/files"), |file| changed_file(&file, patch(&file))).await
        })
    }

    fn statuses<'a>(&self, forge: &'a Forge) -> Answer<'a, Vec<Value>> {
        Box::pin(async {
            // The usual order is by the second, so pages could skip one of several that were set within it.
            let path = forge.within(&format!("commits/{}/statuses?sort=leastindex", forge.pull.head));
            let mut statuses = forge.list(&path, |status| status).await?;
            statuses.sort_by_key(|status| Reverse(status["id"].as_u64()));
            statuses.iter_mut().for_each(|status| status["state"] = status["status"].take());
            Ok(statuses)
        })
    }

    fn is_in_the_way<'a>(&self, forge: &'a Forge, pending: &'a Value) -> Answer<'a, bool> {
        Box::pin(async {
            // An administrator is shown everyone's. A token that may not ask whose it is takes them all for its own.
            match forge.call(Method::GET, "user", None).await {
                Ok(user) if user["id"] != pending["user"]["id"] => return Ok(false),
                Err(failure) if failure.reason != Reason::GitHubForbidden => return Err(failure),
                _ => {}
            }
            // Comments are pending for a moment while their review is posted, as another service's may be just now.
            Ok(!body(pending).is_empty() || !forge.comments(pending).await?.iter().all(|it| is_our_comment(it)))
        })
    }

    fn post<'a>(&self, forge: &'a Forge, draft: &'a Draft, begun: Option<Value>) -> Answer<'a, Value> {
        Box::pin(async move {
            if let Some(posted) = begun {
                return Ok(posted);
            }
            // A closed pull request refuses a request for changes only after it has taken the comments.
            let event = if forge.at_head().await?["state"] == "open" { draft.event() } else { "COMMENT" };
            let submit = |event: &'static str| async move {
                let mut review = draft.review(Placement::Inline, |line| json!({"new_position": line}));
                review["event"] = event.into();
                forge.call(Method::POST, &forge.below("/reviews"), Some(&review)).await
            };
            or_comment(event, submit).await
        })
    }
}

/// After a push, the pull request names its new head at once, but its diff follows only with its own reference.
async fn is_up_to_date(forge: &Forge) -> Result<(), Failure> {
    forge.at_head().await?;
    let path = forge.within(&format!("git/refs/pull/{}/head", forge.pull.number));
    let found = forge.call(Method::GET, &path, None).await?;
    if found.get(0).unwrap_or(&found)["object"]["sha"] == forge.pull.head {
        return Ok(());
    }
    Err(Failure::new(Reason::GitHubRejected, "Gitea still shows the diff of an earlier push. Start a new run later."))
}

/// The list of files has no patches.
async fn diff(forge: &Forge) -> Result<String, Failure> {
    let (mut response, mut bytes) = (forge.send(Method::GET, &forge.below(".diff"), None).await?, Vec::new());
    while bytes.len() < DIFF_BYTES {
        match response.chunk().await.map_err(|error| forge.unavailable(error))? {
            Some(chunk) => bytes.extend(chunk),
            None => return Ok(String::from_utf8_lossy(&bytes).into_owned()),
        }
    }
    let cut = String::from_utf8_lossy(&bytes);
    Ok(cut.rsplit_once("\ndiff --git ").map_or("", |(whole, _)| whole).to_owned())
}
