//! Reads bodies and queries, and refuses bad ones in the API's own form.

use axum::{
    extract::{FromRequest, FromRequestParts, Query, Request},
    http::request::Parts,
};
use serde::{Deserialize, de::DeserializeOwned};

use crate::server::{App, Refusal, transfer::Upload};

const LARGEST_BODY: u64 = 64 << 10;
const LARGEST_PAGE: usize = 500;

/// A JSON body, whatever its `Content-Type` says. No body means `{}`.
pub struct Input<T>(pub T);

impl<T: DeserializeOwned> FromRequest<App> for Input<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, _: &App) -> Result<Self, Refusal> {
        let bytes = Upload::new(request.into_body()).bytes(LARGEST_BODY).await?;
        parse(&bytes).map(Self)
    }
}

pub fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Refusal> {
    let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).trim_ascii();
    serde_json::from_slice(if json.is_empty() { b"{}" } else { json })
        .map_err(|error| Refusal::invalid(format!("the body cannot be used: {error}")))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Paging {
    #[serde(default = "fifty")]
    limit: usize,
    /// The `next` of the page before.
    pub after: Option<String>,
}

fn fifty() -> usize {
    50
}

impl Paging {
    pub fn bad_cursor() -> Refusal {
        Refusal::invalid("after must be the `next` of an earlier page")
    }

    /// Cuts `items` to one page, and gives its last item if more follow.
    pub fn cut<'a, T>(&self, items: &'a mut Vec<T>) -> Option<&'a T> {
        let more = items.len() > self.limit;
        items.truncate(self.limit);
        items.last().filter(|_| more)
    }
}

impl FromRequestParts<App> for Paging {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self, Refusal> {
        let Query(paging) = Query::<Self>::try_from_uri(&parts.uri)?;
        let out_of_range = || Refusal::invalid(format!("limit must be from 1 to {LARGEST_PAGE}"));
        (1..=LARGEST_PAGE).contains(&paging.limit).then_some(paging).ok_or_else(out_of_range)
    }
}
