//! Posts a review, once however often this is tried.

use backon::{ExponentialBuilder, Retryable};
use reqwest::Method;
use serde_json::{Value, json};

use super::{
    Draft, GitHub,
    compose::{Placement, is_our_comment},
};
use crate::base::{Failure, Reason};

const RETRIES: usize = 2;

fn body(value: &Value) -> &str {
    value["body"].as_str().unwrap_or_default()
}

impl GitHub {
    /// Returns the review's address.
    pub async fn publish(&self, draft: &Draft<'_>) -> Result<Option<String>, Failure> {
        self.at_head().await?;
        let review = again_if_unsure(|| self.review(draft)).await?;
        Ok(review["html_url"].as_str().map(str::to_owned))
    }

    async fn review(&self, draft: &Draft<'_>) -> Result<Value, Failure> {
        let reviews = self.list(&self.below("/reviews"), |review| review).await?;
        let review = match reviews.iter().find(|review| body(review).contains(&draft.run_mark())) {
            Some(posted) => posted.clone(),
            None => {
                // GitHub allows a user one pending review, and shows each user only their own.
                for pending in reviews.iter().filter(|review| review["state"] == "PENDING") {
                    self.withdraw(pending, draft).await?;
                }
                self.create(draft).await?
            }
        };
        if !self.pull.submit || review["state"] != "PENDING" {
            return Ok(review);
        }
        let path = self.below(&format!("/reviews/{}/events", review["id"]));
        let submit = async |event: &str| self.call(Method::POST, &path, Some(&json!({"event": event}))).await;
        match submit(draft.event()).await {
            // Nobody may request changes of their own pull request.
            Err(failure) if failure.reason == Reason::GitHubRejected && draft.event() != "COMMENT" => {
                submit("COMMENT").await
            }
            submitted => submitted,
        }
    }

    /// Deletes the pending review of an earlier run, unless a person has written any of it.
    async fn withdraw(&self, pending: &Value, draft: &Draft<'_>) -> Result<(), Failure> {
        let path = self.below(&format!("/reviews/{}", pending["id"]));
        let ours = draft.is_from_this_review(body(pending))
            && self
                .list(&format!("{path}/comments"), |comment| is_our_comment(body(&comment)))
                .await?
                .into_iter()
                .all(|ours| ours);
        if !ours {
            let message = "the token's owner has a pending review with writing of their own, and GitHub allows only one. Submit or discard it, then start a new run.";
            return Err(Failure::new(Reason::PendingReviewExists, message));
        }
        self.call(Method::DELETE, &path, None).await.map(drop)
    }

    async fn create(&self, draft: &Draft<'_>) -> Result<Value, Failure> {
        let create =
            async |placement| self.call(Method::POST, &self.below("/reviews"), Some(&draft.review(placement))).await;
        match create(Placement::Inline).await {
            // One line outside the diff, as when the base has moved, fails the whole review.
            Err(failure) if failure.reason == Reason::GitHubRejected && draft.inline(Placement::Inline) > 0 => {
                create(Placement::BodyOnly).await
            }
            created => created,
        }
    }
}

/// Each of `post`'s tries looks for what an earlier one left before it writes.
pub(super) async fn again_if_unsure<T, F: Future<Output = Result<T, Failure>>>(
    post: impl Fn() -> F,
) -> Result<T, Failure> {
    let backoff = ExponentialBuilder::new().with_max_times(RETRIES);
    post.retry(backoff).when(|failure| failure.reason == Reason::GitHubUnavailable).await
}
