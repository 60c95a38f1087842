//! Refusals as pages, for people.

use axum::{
    extract::Request,
    http::{StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Redirect, Response},
};
use maud::html;

use super::{HOME, layout};
use crate::{
    report::{look, wording},
    server::Refusal,
};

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
                    p { (look::prose(&wording::sentence(&failure.message))) }
                    a.button href=(HOME) { "Go to the reviews" }
                }
            }
        };
        (status, layout::page(title, None, html! {}, body)).into_response()
    }
}

/// Gives a browser a page wherever a program would get JSON or a parser's message.
pub async fn for_people(request: Request, next: Next) -> Response {
    let is_html = |value: &header::HeaderValue| value.as_bytes().starts_with(b"text/html");
    let (path, is_safe) = (request.uri().path().to_owned(), request.method().is_safe());
    if !request.headers().get(header::ACCEPT).is_some_and(is_html) || path.starts_with("/api/") {
        return next.run(request).await;
    }
    if is_safe && path.starts_with("/ui/") && path.ends_with('/') {
        return Redirect::to(path.trim_end_matches('/')).into_response();
    }
    let response = next.run(request).await;
    if response.status().as_u16() < 400 || response.headers().get(header::CONTENT_TYPE).is_some_and(is_html) {
        return response;
    }
    let (mut parts, _) = response.into_parts();
    let lost = || Refusal::not_found("nothing is at this address. If it is a link, it may have been cut short.");
    let refusal = parts
        .extensions
        .remove::<Refusal>()
        .filter(|it| it.status != StatusCode::NOT_FOUND || path.starts_with("/artifacts/"));
    let mut page = Problem(refusal.unwrap_or_else(lost)).into_response();
    for name in [header::CONTENT_TYPE, header::CONTENT_LENGTH] {
        parts.headers.remove(name);
    }
    page.headers_mut().extend(parts.headers);
    page
}
