//! A review's score rows, out and in.

use axum::{
    Json,
    body::Body,
    extract::{Path, State},
    http::{HeaderMap, StatusCode, header::AUTHORIZATION},
};
use kube::ResourceExt;
use serde_json::json;

use super::{Named, input::parse};
use crate::{
    api::AcceptanceReview,
    evidence::run::ScoreRow,
    server::{App, Caller, Credential, Refusal, transfer::Upload},
    store::{Blob, Scope},
};

/// The digest of a body that may be imported once. A caller with a client certificate has no token to send, and
/// proves its right to change the review by writing this.
pub const IMPORT_ANNOTATION: &str = "sightline.dev/import";
const LARGEST_IMPORT: u64 = 8 << 20;

pub async fn read(
    State(app): State<App>,
    caller: Caller,
    Path((namespace, name)): Named,
) -> Result<Json<Vec<ScoreRow>>, Refusal> {
    let review = app.get(&caller, &namespace, &name).await?;
    Ok(Json(app.store.history(&Scope::of_review(&review), usize::MAX).await?))
}

pub async fn import(
    State(app): State<App>,
    Path((namespace, name)): Named,
    headers: HeaderMap,
    body: Body,
) -> Result<StatusCode, Refusal> {
    let mut upload = Upload::new(body);
    let unannounced = || {
        Refusal::unauthenticated(format!(
            "send a token, or first annotate the review with {IMPORT_ANNOTATION}=sha256:DIGEST"
        ))
    };
    let has_token = headers.contains_key(AUTHORIZATION);
    if has_token {
        let caller = app.authenticate(&Credential::bearer(&headers)?).await?;
        app.require::<AcceptanceReview>(&caller, "patch", &namespace, Some(&name)).await?;
    } else {
        app.cached::<AcceptanceReview>(&namespace, &name).ok_or_else(unannounced)?;
        app.callers.rate.admit(&format!("import {namespace}/{name}"))?;
    }
    let review: AcceptanceReview = app.live(&namespace, &name).await?;
    let announced =
        (!has_token).then(|| review.annotations().get(IMPORT_ANNOTATION).ok_or_else(unannounced)).transpose()?;
    let bytes = upload.bytes(LARGEST_IMPORT).await?;
    if announced.is_some_and(|digest| *digest != Blob::of(&bytes).digest) {
        return Err(unannounced());
    }
    let rows: Vec<ScoreRow> = parse(&bytes)?;
    if rows.iter().any(|row| row.run.is_some() || row.scores.iter().any(|score| score.score > 100)) {
        return Err(Refusal::invalid("an imported row has no run number, and its scores are from 0 to 100"));
    }
    app.store.import_history(&Scope::of_review(&review), &rows).await?;
    if announced.is_some() {
        app.annotate(&review, json!({IMPORT_ANNOTATION: null})).await?;
    }
    Ok(StatusCode::NO_CONTENT)
}
