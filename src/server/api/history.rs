//! A review's score rows, out and in.

use axum::{
    Json,
    extract::{Path, State},
};

use super::Named;
use crate::{
    evidence::run::ScoreRow,
    server::{App, Caller, Refusal},
    store::Scope,
};

pub async fn read(
    State(app): State<App>,
    caller: Caller,
    Path((namespace, name)): Named,
) -> Result<Json<Vec<ScoreRow>>, Refusal> {
    let review = app.get(&caller, &namespace, &name).await?;
    Ok(Json(app.store.history(&Scope::of_review(&review), usize::MAX).await?))
}
