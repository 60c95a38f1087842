//! Keeps other origins, stored reports among them, from acting with a visitor's cookie.

use axum::{
    extract::Request,
    http::{HeaderMap, HeaderValue, header},
    middleware::Next,
    response::{IntoResponse, Response},
};

use super::problem::Problem;
use crate::server::Refusal;

pub async fn guard(request: Request, next: Next) -> Response {
    let mut response = if request.method().is_safe() || from_own_page(request.headers()) {
        next.run(request).await
    } else {
        Problem::from(Refusal::forbidden("this request did not come from a page of the dashboard")).into_response()
    };
    // The rest of the policy is in each page; this directive works only as a header.
    let headers = [
        (header::CONTENT_SECURITY_POLICY, "frame-ancestors 'none'"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    response.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

/// No script can set these headers. Browsers send the first only over HTTPS and to loopback.
fn from_own_page(headers: &HeaderMap) -> bool {
    let text = |name| headers.get(name).and_then(|value: &HeaderValue| value.to_str().ok());
    match (text("sec-fetch-site"), text("origin").and_then(|origin| origin.split_once("://"))) {
        (Some(site), _) => site == "same-origin",
        (None, Some((_, host))) => Some(host) == text("host"),
        (None, None) => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_request_from_the_same_origin_may_change_anything() {
        let allowed = |headers: &[(&'static str, &'static str)]| {
            let headers = headers.iter().chain(&[("host", "dash.test:8080")]);
            from_own_page(&headers.map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap())).collect())
        };
        assert!(allowed(&[("sec-fetch-site", "same-origin")]));
        assert!(allowed(&[("origin", "http://dash.test:8080")]));
        assert!(!allowed(&[("sec-fetch-site", "same-site"), ("origin", "http://dash.test:8080")]));
        assert!(!allowed(&[("origin", "http://dash.test:8081")]));
        assert!(!allowed(&[("origin", "null")]));
        assert!(!allowed(&[]));
    }
}
