//! The artifact API, through which worker pods reach the store. [`Remote`] is its client.

mod identity;
mod logs;
mod rights;
#[cfg(test)]
mod tests;
mod write;

use axum::{
    Json, Router,
    body::Body,
    extract::{Query, State},
    http::{HeaderMap, StatusCode, header::IF_NONE_MATCH},
    response::Response,
    routing::get,
};
use identity::refused;
pub use identity::{TOKEN_AUDIENCE, Workers};
use rights::Action;
use serde::Deserialize;

use super::{
    App, Refusal,
    transfer::{Upload, download},
};
use crate::{
    pipeline::order::Order,
    store::{Entry, Remote},
};

#[derive(Deserialize)]
struct At {
    key: String,
    /// With a probe: the object is a blob, and counts only if it is whole.
    size: Option<u64>,
}

pub fn routes() -> Router<App> {
    Router::new()
        .route(Remote::OBJECT, get(read).head(probe).put(put).delete(delete))
        .route(Remote::FOLDER, get(list))
        .route(Remote::LOGS, get(logs::list))
        .route(Remote::LOG, get(logs::read))
}

fn not_allowed(order: &Order, action: Action, key: &str) -> Refusal {
    refused(format!("the worker of {} has no right to {action:?} {key:?}", order.name()))
}

async fn authorize(app: &App, headers: &HeaderMap, action: Action, key: &str) -> Result<(), Refusal> {
    let order = app.order(headers).await?;
    rights::allows(&order, action, key).then_some(()).ok_or_else(|| not_allowed(&order, action, key))
}

async fn read(State(app): State<App>, Query(at): Query<At>, headers: HeaderMap) -> Result<Response, Refusal> {
    authorize(&app, &headers, Action::Read, &at.key).await?;
    download(&app.store, &at.key, None).await
}

async fn probe(State(app): State<App>, Query(at): Query<At>, headers: HeaderMap) -> Result<StatusCode, Refusal> {
    authorize(&app, &headers, Action::Probe, &at.key).await?;
    let is_there = match at.size {
        Some(size) => app.store.holds(&at.key, size).await?,
        None => app.store.exists(&at.key).await?,
    };
    Ok(if is_there { StatusCode::OK } else { StatusCode::NOT_FOUND })
}

async fn list(State(app): State<App>, Query(at): Query<At>, headers: HeaderMap) -> Result<Json<Vec<Entry>>, Refusal> {
    authorize(&app, &headers, Action::Read, &at.key).await?;
    Ok(Json(app.store.list(&at.key).await?))
}

async fn delete(State(app): State<App>, Query(at): Query<At>, headers: HeaderMap) -> Result<StatusCode, Refusal> {
    authorize(&app, &headers, Action::Delete, &at.key).await?;
    app.store.delete(&at.key).await?;
    Ok(StatusCode::NO_CONTENT)
}

async fn put(
    State(app): State<App>,
    Query(at): Query<At>,
    headers: HeaderMap,
    body: Body,
) -> Result<StatusCode, Refusal> {
    let mut upload = Upload::new(body);
    let order = app.order(&headers).await?;
    write::write(&app, &order, &at.key, &mut upload, headers.contains_key(IF_NONE_MATCH)).await?;
    Ok(StatusCode::NO_CONTENT)
}
