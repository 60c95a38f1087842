//! The sign-in page, signing in with a Kubernetes token, and signing out.

use axum::{
    Form,
    extract::{Query, State},
    http::{HeaderMap, header},
    response::{IntoResponse, Redirect, Response},
};
use jiff::Timestamp;
use maud::html;
use serde::Deserialize;
use url::form_urlencoded::byte_serialize;

use super::{
    HOME, PROVIDER, SIGN_IN,
    cookie::SESSION,
    layout::{self, Page},
    problem::Problem,
};
use crate::{
    report::wording,
    server::{App, Credential, Refusal, session::Identity},
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Fields {
    token: String,
    /// The page that the visitor wanted.
    pub next: String,
}

pub async fn page(State(app): State<App>, Query(fields): Query<Fields>) -> Page {
    form(&app, &fields.next, None)
}

pub async fn submit(State(app): State<App>, request: HeaderMap, Form(fields): Form<Fields>) -> Response {
    let token = fields.token.trim();
    // TLS ends before the operator, so only the browser knows whether there is any.
    let secure = request.get(header::ORIGIN).is_some_and(|origin| origin.as_bytes().starts_with(b"https:"));
    let signed_in = async {
        let caller = app.authenticate(&Credential::Token(token.into())).await?;
        admit(&app, &request, &caller.name, &Identity::Token(token.into()), secure, &fields.next).await
    };
    signed_in.await.unwrap_or_else(|refusal| refused(&app, &fields.next, &refusal))
}

/// Begins a session in place of any that the browser has, and leads to the page that was asked for.
pub async fn admit(
    app: &App,
    request: &HeaderMap,
    user: &str,
    identity: &Identity,
    secure: bool,
    next: &str,
) -> Result<Response, Refusal> {
    if let Some(ticket) = SESSION.read(&app.signer, request) {
        app.end_session(&ticket).await?;
    }
    let ticket = app.begin_session(user, identity, Timestamp::now()).await?;
    Ok(([SESSION.set(&app.signer, &ticket, secure)], Redirect::to(destination(next))).into_response())
}

pub fn refused(app: &App, next: &str, refusal: &Refusal) -> Response {
    (refusal.status, form(app, next, Some(&refusal.failure.message))).into_response()
}

/// The cookie stays if the session could not be ended, so that the visitor can try again.
pub async fn leave(State(app): State<App>, request: HeaderMap) -> Result<Response, Problem> {
    if let Some(ticket) = SESSION.read(&app.signer, &request) {
        app.end_session(&ticket).await?;
    }
    Ok(([SESSION.remove()], Redirect::to(SIGN_IN)).into_response())
}

/// Only ever a page of the dashboard.
pub fn destination(next: &str) -> &str {
    let plain = next.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'\\') && !next.contains("//");
    if plain && next.strip_prefix(HOME).is_some_and(|rest| rest.starts_with(['/', '?'])) { next } else { HOME }
}

fn form(app: &App, next: &str, complaint: Option<&str>) -> Page {
    let (next, needs_token) = (destination(next), app.provider.is_none());
    let body = html! {
        main.wrap.narrow.stack {
            form.card.padded.stack method="post" action=(SIGN_IN) {
                div {
                    h1 { "Sign in" }
                    p.soft { "You see and do here what your account may in the cluster." }
                }
                @if let Some(complaint) = complaint { p.callout.bad role="alert" { (wording::sentence(complaint)) } }
                @if let Some(provider) = &app.provider {
                    // The provider leads back to the external address, so the sign-in has to begin there.
                    @let query = String::from_iter(byte_serialize(next.as_bytes()));
                    a.button.primary href={ (app.signer.base_url) (PROVIDER) "?next=" (query) } autofocus {
                        "Sign in with " (provider.name())
                    }
                    p.or.small.soft { "or" }
                }
                input type="hidden" name="next" value=(next);
                label.field {
                    "Kubernetes token"
                    input #token type="password" name="token" required autofocus[needs_token] autocomplete="off";
                }
                button.primary[needs_token] { "Sign in" }
            }
            @if needs_token {
                div.stack.small.soft.advice {
                    p { "Use your OIDC token, or make one for a service account:" }
                    pre.callout { code { "kubectl create token NAME -n NAMESPACE" } }
                    p { "With a client certificate and no token, " code { "sightline open NAME" } " opens a review's report." }
                }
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
