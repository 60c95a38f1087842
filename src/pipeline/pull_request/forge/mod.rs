//! The forge that has the pull request. What GitHub and Gitea do differently is behind [`Dialect`].

mod app;
mod client;
mod compose;
mod gitea;
mod github;
mod review;
mod status;

pub use app::source_token;
pub use client::Forge;
pub use compose::Draft;
use futures::future::BoxFuture;
use reqwest::Method;
use serde_json::Value;
pub use status::{State, Status};

use super::anchor::{ChangedFile, Diff};
use crate::{
    api::pull_request::PullRequest,
    base::{Failure, Reason},
};

type Answer<'a, T> = BoxFuture<'a, Result<T, Failure>>;

/// Reviews and statuses are JSON objects with GitHub's names for their fields.
trait Dialect: Sync {
    /// What messages call the forge.
    fn name(&self) -> &'static str;

    /// The query parameter that asks for the longest pages.
    fn page_size(&self) -> (&'static str, &'static str);

    /// What the pull request changes now.
    fn files<'a>(&self, forge: &'a Forge) -> Answer<'a, Vec<ChangedFile>>;

    /// Those of the commit under review, the newest first.
    fn statuses<'a>(&self, forge: &'a Forge) -> Answer<'a, Vec<Value>>;

    /// Whether a pending review that the forge lists must go before this one is posted.
    fn is_in_the_way<'a>(&self, forge: &'a Forge, pending: &'a Value) -> Answer<'a, bool>;

    /// Posts the review. `begun` is as far as an earlier try came.
    fn post<'a>(&self, forge: &'a Forge, draft: &'a Draft, begun: Option<Value>) -> Answer<'a, Value>;
}

fn dialect_of(pull: &PullRequest) -> &'static dyn Dialect {
    if pull.is_on_gitea() { &gitea::Gitea } else { &github::GitHub }
}

impl Forge {
    /// The pull request, if its head is still the commit under review.
    async fn at_head(&self) -> Result<Value, Failure> {
        let pull = self.call(Method::GET, &self.below(""), None).await?;
        match pull["head"]["sha"].as_str().unwrap_or("an unknown commit") {
            now if now == self.pull.head => Ok(pull),
            now => Err(Failure::new(
                Reason::HeadMoved,
                format!(
                    "the pull request has moved from {} to {now}. Set pullRequest.head to review that.",
                    self.pull.head
                ),
            )),
        }
    }

    /// The diff at the commit under review. A forge lists only that of the present head, so it fails if that has moved.
    pub async fn diff(&self) -> Result<Diff, Failure> {
        let files = self.dialect.files(self).await?;
        let changed = self.at_head().await?["changed_files"].as_u64();
        Ok(Diff { complete: changed.map_or(files.len() < 3000, |changed| changed == files.len() as u64), files })
    }
}

/// An entry of the list of changed files.
fn changed_file(file: &Value, patch: Option<&str>) -> ChangedFile {
    let text = |name: &str| file[name].as_str().filter(|text| !text.is_empty()).map(str::to_owned);
    // A file that was only renamed has no patch, and is known to have no added lines.
    let patch = patch.or((file["status"] == "renamed" && file["changes"] == 0).then_some(""));
    ChangedFile::new(text("filename").unwrap_or_default(), text("previous_filename"), patch)
}
