//! Who is looking.

use axum::{
    extract::FromRequestParts,
    http::{StatusCode, request::Parts},
    response::{IntoResponse, Redirect, Response},
};
use kube::ResourceExt;
use url::form_urlencoded::byte_serialize;

use super::{SIGN_IN, cookie::SESSION, problem::Problem};
use crate::{
    api::AcceptanceReview,
    server::{App, Caller, Credential, Refusal},
};

/// Someone who has signed in. Kubernetes is asked about a token again, so a revoked one ends the session.
pub struct Visitor {
    pub caller: Caller,
    pub credential: Credential,
}

impl Visitor {
    /// Whether to offer the button. The action checks again.
    pub async fn may_start(&self, app: &App, review: &AcceptanceReview) -> Result<bool, Refusal> {
        let (namespace, name) = (review.namespace(), review.name_any());
        app.may::<AcceptanceReview>(&self.caller, "patch", namespace.as_deref(), Some(&name)).await
    }
}

impl FromRequestParts<App> for Visitor {
    type Rejection = Response;

    async fn from_request_parts(request: &mut Parts, app: &App) -> Result<Self, Response> {
        // An action lies below the page that has its button.
        let here = match request.uri.path().rsplit_once('/').filter(|_| !request.method.is_safe()) {
            Some((page, action)) => format!("{page}?unsent={action}"),
            None => request.uri.path_and_query().map(ToString::to_string).unwrap_or_default(),
        };
        let next: String = byte_serialize(here.as_bytes()).collect();
        let sign_in = || Redirect::to(&format!("{SIGN_IN}?next={next}")).into_response();
        let credential = Credential::Session(SESSION.read(&app.signer, &request.headers).ok_or_else(sign_in)?);
        match app.authenticate(&credential).await {
            Ok(caller) => Ok(Self { caller, credential }),
            Err(refusal) if refusal.status == StatusCode::UNAUTHORIZED => Err(sign_in()),
            Err(refusal) => Err(Problem::from(refusal).into_response()),
        }
    }
}
