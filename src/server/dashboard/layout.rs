//! What every page of the dashboard has.

use axum::response::{Html, IntoResponse, Response};
use maud::{Markup, html};

use super::{HOME, SIGN_OUT, visitor::Visitor};
use crate::{
    api::{
        AcceptanceReview,
        status::{Phase, Question, ReviewStatus, Standing},
    },
    report::{
        look::{self, Assets},
        wording,
    },
    server::Refusal,
};

const ASSETS: Assets = Assets {
    styles: &[include_str!("dashboard.css")],
    scripts: &[include_str!("live.js")],
    directives: "img-src data:; form-action 'self'; connect-src 'self'; frame-src 'self'",
};

pub type Page = Html<String>;

/// `trail` leads from the list of reviews to this page.
pub fn page(title: &str, visitor: Option<&Visitor>, trail: Markup, body: Markup) -> Page {
    let body = html! {
        header.bar {
            div.wrap.row {
                a.brand href=(HOME) { (look::brand()) }
                @if !trail.0.is_empty() { nav.trail aria-label="Breadcrumb" { a href=(HOME) { "Reviews" } (trail) } }
                @if let Some(visitor) = visitor {
                    @let name = &visitor.caller.name;
                    form.row.push method="post" action=(SIGN_OUT) {
                        span.small.soft.who { (name.strip_prefix("system:serviceaccount:").unwrap_or(name)) }
                        button.quiet { "Sign out" }
                    }
                }
            }
        }
        (body)
    };
    Html(ASSETS.page(title, body).into_string())
}

/// A review's verdict, or what it is doing while it has none.
pub fn state(status: &ReviewStatus) -> Markup {
    if let Some(caveat) = status.standing.and_then(Standing::caveat) {
        return html! { span.badge { (caveat) } };
    }
    match status.common.phase {
        Some(phase) if phase.is_finished() => look::verdict(status.verdict),
        Some(Phase::Suspended) => html! { span.badge { "Suspended" } },
        phase => html! { span.badge.note.busy { (phase.unwrap_or(Phase::Queued)) } },
    }
}

/// Why a finished run's verdict may not be taken for the review's as it is now.
pub fn caveat(review: &AcceptanceReview) -> Option<&'static str> {
    let finished = review.status.as_ref().filter(|status| status.common.phase.is_some_and(Phase::is_finished))?;
    match review.answer(&Question::default()) {
        None if review.awaits_approval() => Some("An approval is being applied"),
        None => Some("From before the latest edit, rollout or request"),
        Some(_) if finished.is_of_unapplied_fix() => Some("Of a fixer's work, which the spec does not name"),
        Some(_) => finished.partial.then_some("Only some pages or reviewers took part"),
    }
}

/// A refusal as a page.
pub struct Problem(Refusal);

impl<T: Into<Refusal>> From<T> for Problem {
    fn from(refusal: T) -> Self {
        Self(refusal.into())
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let Refusal { status, failure } = self.0;
        let title = status.canonical_reason().unwrap_or_default();
        let body = html! {
            main.wrap.narrow {
                div.card.padded.stack {
                    h1 { (title) }
                    p { (wording::sentence(&failure.message)) }
                    a.button href=(HOME) { "Back to the reviews" }
                }
            }
        };
        (status, page(title, None, html! {}, body)).into_response()
    }
}
