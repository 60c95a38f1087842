//! Posts a review, once however often this is tried.

use backon::{ExponentialBuilder, Retryable};
use reqwest::Method;
use serde_json::Value;

use super::{Draft, Forge, compose::is_our_comment};
use crate::base::{Failure, Reason};

const RETRIES: usize = 2;

pub(super) fn body(value: &Value) -> &str {
    value["body"].as_str().unwrap_or_default()
}

impl Forge {
    /// Returns the review's address.
    pub async fn publish(&self, draft: &Draft<'_>) -> Result<Option<String>, Failure> {
        self.at_head().await?;
        let review = again_if_unsure(|| self.review(draft)).await?;
        Ok(review["html_url"].as_str().map(str::to_owned))
    }

    async fn review(&self, draft: &Draft<'_>) -> Result<Value, Failure> {
        let reviews = self.list(&self.below("/reviews"), |review| review).await?;
        let begun = reviews.iter().find(|review| body(review).contains(&draft.run_mark()));
        // A user has one pending review at most. GitHub refuses a second, and Gitea would publish it with ours.
        for pending in reviews.iter().filter(|review| begun.is_none() && review["state"] == "PENDING") {
            if self.dialect.is_in_the_way(self, pending).await? {
                self.withdraw(pending, draft).await?;
            }
        }
        self.dialect.post(self, draft, begun.cloned()).await
    }

    /// The text of each of a review's comments.
    pub(super) async fn comments(&self, review: &Value) -> Result<Vec<String>, Failure> {
        self.list(&self.below(&format!("/reviews/{}/comments", review["id"])), |comment| body(&comment).to_owned())
            .await
    }

    /// Deletes the pending review of an earlier run, unless a person has written any of it.
    async fn withdraw(&self, pending: &Value, draft: &Draft<'_>) -> Result<(), Failure> {
        let ours = draft.is_from_this_review(body(pending))
            && self.comments(pending).await?.iter().all(|comment| is_our_comment(comment));
        if !ours {
            let message = format!(
                "the token's owner has a pending review with writing of their own, and {} allows only one. Submit or discard it, then start a new run.",
                self.dialect.name()
            );
            return Err(Failure::new(Reason::PendingReviewExists, message));
        }
        self.send(Method::DELETE, &self.below(&format!("/reviews/{}", pending["id"])), None).await.map(drop)
    }
}

/// Nobody may request changes of their own pull request, so a refused `event` is tried again as a comment.
pub(super) async fn or_comment<F: Future<Output = Result<Value, Failure>>>(
    event: &'static str,
    submit: impl Fn(&'static str) -> F,
) -> Result<Value, Failure> {
    match submit(event).await {
        Err(failure) if failure.reason == Reason::GitHubRejected && event != "COMMENT" => submit("COMMENT").await,
        submitted => submitted,
    }
}

/// Each of `post`'s tries looks for what an earlier one left before it writes.
pub(super) async fn again_if_unsure<T, F: Future<Output = Result<T, Failure>>>(
    post: impl Fn() -> F,
) -> Result<T, Failure> {
    let backoff = ExponentialBuilder::new().with_max_times(RETRIES);
    post.retry(backoff).when(|failure| failure.reason == Reason::GitHubUnavailable).await
}
