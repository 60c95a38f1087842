//! Signing in through an OpenID Connect provider: the way there, and the way back.

use axum::{
    extract::{Query, State},
    http::HeaderMap,
    response::{AppendHeaders, IntoResponse, Redirect, Response},
};
use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use super::{
    CALLBACK,
    cookie::Cookie,
    sign_in::{Fields, admit, destination, refused},
};
use crate::{
    evidence::text::clip,
    server::{
        App, Refusal,
        oidc::{Attempt, Provider},
        session::Identity,
    },
};

/// How long a person may take at the provider.
const PATIENCE: SignedDuration = SignedDuration::from_mins(30);

/// Waits in the browser that began the sign-in, so that no other can finish it.
#[derive(Serialize, Deserialize)]
struct Pending {
    attempt: Attempt,
    next: String,
    until: Timestamp,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Answer {
    state: String,
    code: String,
    error: String,
    error_description: String,
}

/// Each attempt has its own, so that two tabs can sign in at once.
fn cookie_name(state: &str) -> String {
    format!("sightline-state-{state}")
}

fn cookie(name: &str) -> Cookie<'_> {
    Cookie { name, path: CALLBACK, lifetime: PATIENCE }
}

fn provider(app: &App) -> Result<&Provider, Refusal> {
    app.provider.as_ref().ok_or_else(|| Refusal::not_found("no provider is set up, so sign in with a token."))
}

fn callback(app: &App) -> String {
    format!("{}{CALLBACK}", app.signer.base_url)
}

fn is_secure(app: &App) -> bool {
    app.signer.base_url.starts_with("https:")
}

pub async fn leave(State(app): State<App>, Query(fields): Query<Fields>) -> Response {
    let next = destination(&fields.next).to_owned();
    let pending = Pending { attempt: Attempt::random(), next, until: Timestamp::now() + PATIENCE };
    match async { provider(&app)?.address_for(&pending.attempt, &callback(&app)).await }.await {
        Ok(address) => {
            let set = cookie(&cookie_name(&pending.attempt.state)).set(&app.signer, &pending, is_secure(&app));
            ([set], Redirect::to(address.as_str())).into_response()
        }
        Err(refusal) => refused(&app, &pending.next, &refusal),
    }
}

pub async fn come_back(State(app): State<App>, request: HeaderMap, Query(answer): Query<Answer>) -> Response {
    let (name, now) = (cookie_name(&answer.state), Timestamp::now());
    let Some(pending) = cookie(&name).read::<Pending>(&app.signer, &request).filter(|it| now < it.until) else {
        let message = "this sign-in took too long, or did not begin in this browser. Please try again.";
        return refused(&app, "", &Refusal::unauthenticated(message));
    };
    let signed_in = async {
        if !answer.error.is_empty() {
            let said =
                clip(format!("{}: {}", answer.error, answer.error_description).trim_end_matches([':', ' ']), 300);
            return Err(Refusal::unauthenticated(format!("the provider did not sign you in ({said}).")));
        }
        let provider = provider(&app)?;
        let person = provider.redeem(&answer.code, &pending.attempt, &callback(&app)).await?;
        let user = provider.user(&person)?;
        let name = user.username.unwrap_or_default();
        tracing::info!(user = name, groups = ?user.groups.unwrap_or_default(), "a person signed in");
        admit(&app, &request, &name, &Identity::Person(person), is_secure(&app), &pending.next).await
    };
    let response = signed_in.await.unwrap_or_else(|refusal| refused(&app, &pending.next, &refusal));
    (AppendHeaders([cookie(&name).remove()]), response).into_response()
}
