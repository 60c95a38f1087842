//! What every page of the dashboard has.

use axum::response::Html;
use maud::{Markup, html};

use super::{HOME, SIGN_OUT, visitor::Visitor};
use crate::report::look::{self, Assets};

const ASSETS: Assets = Assets {
    styles: &[include_str!("dashboard.css")],
    scripts: &[include_str!("live.js"), include_str!("forms.js"), include_str!("frame.js")],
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
        p #offline .callout.caution role="alert" hidden { "The connection is lost, so this page may be out of date. Trying again…" }
        (body)
    };
    Html(ASSETS.page(title, body).into_string())
}

/// Says that the action named in the address was not taken, because the visitor had to sign in again.
pub fn unsent(action: &str) -> Markup {
    let outcome = match action {
        "approval" => "nothing was approved or rejected",
        "runs" => "no run was started",
        _ => return html! {},
    };
    html! { p.callout.caution role="alert" { "Your session had ended, so " (outcome) ". Please try again." } }
}
