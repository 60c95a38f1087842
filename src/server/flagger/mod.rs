//! Flagger's webhooks. Flagger takes 200 to 202 as a yes, so everything but a yes is a 4xx or a 5xx.

use axum::{
    Router,
    extract::{Path, State},
    http::StatusCode,
    routing::post,
};
use kube::ResourceExt;
use serde::Deserialize;
use sha2::{Digest, Sha256};

use super::{App, Refusal, api::Input};
use crate::{
    api::{
        AcceptanceReview,
        request::RUN_ANNOTATION,
        status::{Question, ReviewStatus},
    },
    base::Reason,
    evidence::Verdict,
};

/// Flagger cannot send a header, and a token in a Canary would give its readers the right to run pods. So a review
/// names, by its SHA-256, a key that is good for these hooks alone.
const KEY_ANNOTATION: &str = "sightline.dev/flagger-key-sha256";

/// With a run's number, makes a new request for a checksum whose run has been replaced by that one.
const AGAIN: &str = " after run ";

#[derive(Deserialize)]
struct Call {
    checksum: String,
    metadata: Option<Metadata>,
}

#[derive(Deserialize)]
struct Metadata {
    key: Option<String>,
}

pub fn routes() -> Router<App> {
    Router::new()
        .route("/hooks/flagger/{namespace}/{name}", post(gate))
        .route("/hooks/flagger/{namespace}/{name}/rollback", post(rollback))
}

impl Call {
    fn request(&self) -> String {
        format!("flagger-{}", self.checksum)
    }

    /// The review's present request, if it is for this checksum.
    fn asked<'a>(&self, review: &'a AcceptanceReview) -> Option<&'a str> {
        let value = review.annotations().get(RUN_ANNOTATION)?;
        value
            .strip_prefix(&self.request())
            .filter(|rest| rest.is_empty() || rest.starts_with(AGAIN))
            .and(Some(value.as_str()))
    }

    fn is_revision_of(&self, review: &AcceptanceReview) -> bool {
        review.spec.revision.as_ref() == Some(&self.checksum)
    }

    /// The finished, whole run for this checksum.
    fn answer<'a>(&self, review: &'a AcceptanceReview) -> Option<&'a ReviewStatus> {
        let by_revision = review.answer(&Question { revision: Some(&self.checksum), ..Default::default() });
        by_revision.or_else(|| review.answer(&Question { request: Some(self.asked(review)?), ..Default::default() }))
    }

    async fn review(&self, app: &App, namespace: &str, name: &str) -> Result<AcceptanceReview, Refusal> {
        let key = self.metadata.as_ref().and_then(|metadata| metadata.key.as_deref()).filter(|key| !key.is_empty());
        let digest = key.map(|key| hex::encode(Sha256::digest(key)));
        let opens = |review: &AcceptanceReview| {
            let expected = review.annotations().get(KEY_ANNOTATION).zip(digest.as_ref());
            expected.is_some_and(|(expected, digest)| expected.trim().eq_ignore_ascii_case(digest))
        };
        if !app.cached::<AcceptanceReview>(namespace, name).is_some_and(|review| opens(&review.open())) {
            return Err(Refusal::forbidden(format!(
                "there is no such review, or its annotation {KEY_ANNOTATION} is not the SHA-256 of metadata.key"
            )));
        }
        if !(1..=256).contains(&self.checksum.len()) {
            return Err(Refusal::invalid("checksum must have from 1 to 256 characters"));
        }
        app.callers.rate.admit(&format!("flagger {namespace}/{name}"))?;
        app.live(namespace, name).await
    }
}

fn has_passed(status: &ReviewStatus) -> bool {
    status.standing_verdict().is_some_and(Verdict::passes)
}

fn outcome(status: &ReviewStatus) -> String {
    let words = status.common.progress().map(|condition| condition.message.as_str()).unwrap_or_default();
    format!("run {}: {words}", status.common.run.unwrap_or_default())
}

/// Yes if this checksum has passed. The first call for a checksum starts its run.
async fn gate(
    State(app): State<App>,
    Path((namespace, name)): Path<(String, String)>,
    Input(call): Input<Call>,
) -> Result<String, Refusal> {
    let review = call.review(&app, &namespace, &name).await?;
    match call.answer(&review) {
        Some(status) if has_passed(status) => Ok(outcome(status)),
        Some(status) => Err(Refusal::new(StatusCode::PRECONDITION_FAILED, Reason::NotPassed, outcome(status))),
        None => {
            let latest = review.answer(&Question::default()).and_then(|status| status.common.run);
            let request = match (call.asked(&review), latest) {
                (Some(_), Some(run)) => Some(format!("{}{AGAIN}{run}", call.request())),
                (Some(_), None) => None,
                (None, None) if call.is_revision_of(&review) => None,
                (None, _) => Some(call.request()),
            };
            if let Some(request) = request {
                app.request_run(&review, &request).await?;
            }
            Err(Refusal::new(StatusCode::CONFLICT, Reason::NotFinished, format!("{} is being reviewed", call.checksum)))
        }
    }
}

/// Yes, which aborts the canary, if the run for this checksum has ended and has not passed.
async fn rollback(
    State(app): State<App>,
    Path((namespace, name)): Path<(String, String)>,
    Input(call): Input<Call>,
) -> Result<String, Refusal> {
    let review = call.review(&app, &namespace, &name).await?;
    let failed = call.answer(&review).filter(|status| !has_passed(status));
    failed
        .map(outcome)
        .ok_or_else(|| Refusal::new(StatusCode::CONFLICT, Reason::NotFailed, "there is no reason to roll back"))
}

#[cfg(test)]
mod tests;
