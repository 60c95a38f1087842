//! The dashboard: pages for people, made with each visitor's own Kubernetes rights.

mod approval;
mod cookie;
mod guard;
mod layout;
mod problem;
mod provider;
mod readiness;
mod review;
mod reviews;
mod run;
mod sign_in;
mod start;
#[cfg(test)]
mod tests;
mod visitor;

use std::collections::BTreeSet;

use axum::{
    Router, middleware,
    response::Redirect,
    routing::{get, post},
};
use kube::ResourceExt;
pub use problem::for_people;

use super::App;
use crate::{
    api::{AcceptanceReview, baseline::CompareTo},
    store::Scope,
};

/// Every page lies below this, and the cookie is sent nowhere else.
const HOME: &str = "/ui";
const SIGN_IN: &str = "/ui/sign-in";
const SIGN_OUT: &str = "/ui/sign-out";
const PROVIDER: &str = "/ui/provider";
const CALLBACK: &str = "/ui/callback";

pub fn routes() -> Router<App> {
    Router::new()
        .route("/", get(Redirect::to(HOME)))
        .route("/ui/", get(Redirect::to(HOME)))
        .route(HOME, get(reviews::page))
        .route(SIGN_IN, get(sign_in::page).post(sign_in::submit))
        .route(SIGN_OUT, post(sign_in::leave))
        .route(PROVIDER, get(provider::leave))
        .route(CALLBACK, get(provider::come_back))
        .route("/ui/{namespace}/{name}", get(review::page))
        .route("/ui/{namespace}/{name}/events", get(review::events))
        .route("/ui/{namespace}/{name}/runs", post(start::submit).get(run::latest))
        .route("/ui/{namespace}/{name}/runs/latest", get(run::latest))
        .route("/ui/{namespace}/{name}/runs/{run}", get(run::page))
        .route("/ui/{namespace}/{name}/runs/{run}/approval", post(approval::submit))
        .route_layer(middleware::from_fn(guard::guard))
}

fn path_of(review: &AcceptanceReview) -> String {
    format!("{HOME}/{}/{}", review.namespace().unwrap_or_default(), review.name_any())
}

/// The runs whose shots the review's later runs are compared with. A lost baseline is for a run to report.
async fn baseline_runs(app: &App, review: &AcceptanceReview) -> BTreeSet<u32> {
    let pins = app.store.baseline_pins(&Scope::of_review(review)).await.ok();
    pins.filter(|_| review.spec.baseline.compare_to == CompareTo::Approved).unwrap_or_default().runs
}
