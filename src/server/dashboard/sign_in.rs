//! Signing in with a Kubernetes token.

use axum::{
    Form,
    extract::{Query, State},
    http::{HeaderMap, header},
    response::{IntoResponse, Redirect, Response},
};
use jiff::Timestamp;
use maud::html;
use serde::Deserialize;

use super::{
    HOME, SIGN_IN,
    layout::{self, Page},
    session,
};
use crate::{report::wording, server::App};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Fields {
    token: String,
    /// The page that the visitor wanted.
    next: String,
}

pub async fn page(Query(fields): Query<Fields>) -> Page {
    form(&fields.next, None)
}

pub async fn submit(State(app): State<App>, request: HeaderMap, Form(fields): Form<Fields>) -> Response {
    let token = fields.token.trim();
    // TLS ends before the operator, so only the browser knows whether there is any.
    let secure = request.get(header::ORIGIN).is_some_and(|origin| origin.as_bytes().starts_with(b"https:"));
    match app.authenticate(token).await.and_then(|_| session::begin(&app.signer, token, secure, Timestamp::now())) {
        Ok(cookies) => (cookies, Redirect::to(destination(&fields.next))).into_response(),
        Err(refusal) => (refusal.status, form(&fields.next, Some(&refusal.failure.message))).into_response(),
    }
}

pub async fn leave() -> impl IntoResponse {
    (session::end(), Redirect::to(SIGN_IN))
}

/// Only ever a page of the dashboard.
fn destination(next: &str) -> &str {
    let plain = next.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'\\') && !next.contains("//");
    if plain && next.strip_prefix(HOME).is_some_and(|rest| rest.starts_with(['/', '?'])) { next } else { HOME }
}

fn form(next: &str, complaint: Option<&str>) -> Page {
    let body = html! {
        main.wrap.narrow.stack {
            form.card.padded.stack method="post" action=(SIGN_IN) {
                div {
                    h1 { "Sign in" }
                    p.soft { "You see and do here what your Kubernetes account may." }
                }
                @if let Some(complaint) = complaint { p.callout.bad role="alert" { (wording::sentence(complaint)) } }
                input type="hidden" name="next" value=(destination(next));
                label.field { "Kubernetes token" input #token type="password" name="token" required autofocus autocomplete="off"; }
                button.primary { "Sign in" }
            }
            div.stack.small.soft.advice {
                p { "Use your OIDC token, or make one for a service account:" }
                pre.callout { code { "kubectl create token NAME -n NAMESPACE" } }
                p { "With a client certificate and no token, " code { "sightline open NAME" } " opens a review's report." }
            }
        }
    };
    layout::page("Sign in", None, html! {}, body)
}

#[cfg(test)]
mod tests {
    use super::destination;

    #[test]
    fn signing_in_leads_only_to_the_dashboard() {
        assert_eq!(destination("/ui/shop/nightly?page=2"), "/ui/shop/nightly?page=2");
        for elsewhere in ["https://a.test/ui/", "//a.test", "/ui/..//a.test", "/ui/\\a.test", "/uix", "/ui/\n", ""] {
            assert_eq!(destination(elsewhere), "/ui");
        }
    }
}
