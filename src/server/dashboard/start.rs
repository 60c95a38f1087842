//! The button that starts a run.

use axum::{
    Form,
    extract::{Path, State},
    response::Redirect,
};
use maud::{Markup, html};

use super::{HOME, path_of, problem::Problem, visitor::Visitor};
use crate::{
    api::{AcceptanceReview, request::RunRequest},
    report::look::Icon,
    server::App,
};

pub fn button(review: &AcceptanceReview) -> Markup {
    let latest = review.status.as_ref().and_then(|status| status.common.run).unwrap_or_default();
    html! {
        @if !review.spec.recurrence.suspend {
            form method="post" action={ (path_of(review)) "/runs" } {
                // A second click makes the same request, and so no second run.
                input type="hidden" name="id" value={ "dashboard-after-" (latest) };
                button { (Icon::Again) span.brief { "Run again" } }
            }
        }
    }
}

pub async fn submit(
    State(app): State<App>,
    visitor: Visitor,
    Path((namespace, name)): Path<(String, String)>,
    Form(request): Form<RunRequest>,
) -> Result<Redirect, Problem> {
    app.start::<AcceptanceReview>(&visitor.caller, &namespace, &name, request).await?;
    Ok(Redirect::to(&format!("{HOME}/{namespace}/{name}")))
}
