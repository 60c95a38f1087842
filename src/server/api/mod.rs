//! The public HTTP API. `openapi.yaml` describes it.

mod checks;
mod history;
mod input;
mod openapi;
mod runs;
#[cfg(test)]
mod tests;
mod views;

use axum::{
    Json, Router,
    extract::{Path, State},
    http::{HeaderMap, StatusCode},
    response::Response,
    routing::{get, post},
};
pub use history::IMPORT_ANNOTATION;
pub use input::Input;
use input::Paging;
use views::{Accepted, Item, Page};

use super::{
    App, Caller, Credential, Refusal,
    served::{Served, place},
};
use crate::api::{
    AcceptanceReview, VisualCapture,
    request::{ApprovalRequest, RunRequest},
};

/// A resource's namespace and name.
type Named = Path<(String, String)>;

pub fn routes() -> Router<App> {
    let review = "/api/v1/namespaces/{namespace}/reviews/{name}";
    Router::new()
        .merge(routes_of::<AcceptanceReview>())
        .merge(routes_of::<VisualCapture>())
        .route(&format!("{review}/approvals"), post(approve))
        .route(&format!("{review}/history"), get(history::read).post(history::import))
        .route("/api/v1/namespaces/{namespace}/checks", post(checks::create))
        .route("/api/v1/openapi.json", get(async || Json(openapi::document())))
}

fn routes_of<K: Served>() -> Router<App> {
    let all = format!("/api/v1/namespaces/{{namespace}}/{}", K::ROUTE);
    Router::new()
        .route(&format!("/api/v1/{}", K::ROUTE), get(list::<K>))
        .route(&all, get(list::<K>))
        .route(&format!("{all}/{{name}}"), get(read::<K>))
        .route(&format!("{all}/{{name}}/events"), get(events::<K>))
        .route(&format!("{all}/{{name}}/runs"), get(runs::list::<K>).post(start::<K>))
        .route(&format!("{all}/{{name}}/runs/{{run}}"), get(runs::read::<K>))
}

async fn list<K: Served>(
    State(app): State<App>,
    caller: Caller,
    namespace: Option<Path<String>>,
    paging: Paging,
) -> Result<Json<Page<Item<K::Status>>>, Refusal> {
    let mut all = app.list::<K>(&caller, namespace.as_ref().map(|namespace| namespace.as_str())).await?;
    if let Some(after) = &paging.after {
        let after = after.split_once('/').ok_or_else(Paging::bad_cursor)?;
        all.retain(|resource| place(&**resource) > after);
    }
    let next = paging.cut(&mut all).map(|last| <[&str; 2]>::from(place(&**last)).join("/"));
    Ok(Json(Page { items: all.iter().map(|resource| Item::of(&resource.open())).collect(), next }))
}

async fn read<K: Served>(
    State(app): State<App>,
    caller: Caller,
    Path((namespace, name)): Named,
) -> Result<Json<Item<K::Status>>, Refusal> {
    Ok(Json(Item::of(&app.get::<K>(&caller, &namespace, &name).await?)))
}

async fn events<K: Served>(
    State(app): State<App>,
    headers: HeaderMap,
    Path((namespace, name)): Named,
) -> Result<Response, Refusal> {
    app.events::<K>(Credential::bearer(&headers)?, &namespace, &name).await
}

async fn start<K: Served>(
    State(app): State<App>,
    caller: Caller,
    Path((namespace, name)): Named,
    Input(request): Input<RunRequest>,
) -> Result<(StatusCode, Json<Accepted>), Refusal> {
    let request = app.start::<K>(&caller, &namespace, &name, request).await?;
    Ok((StatusCode::ACCEPTED, Json(Accepted { request })))
}

async fn approve(
    State(app): State<App>,
    caller: Caller,
    Path((namespace, name)): Named,
    Input(request): Input<ApprovalRequest>,
) -> Result<(StatusCode, Json<Accepted>), Refusal> {
    let request = app.approve(&caller, &namespace, &name, request).await?;
    Ok((StatusCode::ACCEPTED, Json(Accepted { request })))
}
