//! What a pull request changes.

use reqwest::Method;
use serde_json::Value;

use super::GitHub;
use crate::{
    base::{Failure, Reason},
    pipeline::pull_request::anchor::{ChangedFile, Diff},
};

impl GitHub {
    /// The pull request, if its head is still the commit under review.
    pub(super) async fn at_head(&self) -> Result<Value, Failure> {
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

    /// The diff at the commit under review. GitHub lists only that of the present head, so it fails if that has moved.
    pub async fn diff(&self) -> Result<Diff, Failure> {
        let file = |file: Value| {
            let text = |name: &str| file[name].as_str().map(str::to_owned);
            // A file that was only renamed has no patch, and is known to have no added lines.
            let patch = file["patch"].as_str().or((file["status"] == "renamed" && file["changes"] == 0).then_some(""));
            ChangedFile::new(text("filename").unwrap_or_default(), text("previous_filename"), patch)
        };
        let files = self.list(&self.below("/files"), file).await?;
        let changed = self.at_head().await?["changed_files"].as_u64();
        Ok(Diff { complete: changed.map_or(files.len() < 3000, |changed| changed == files.len() as u64), files })
    }
}
