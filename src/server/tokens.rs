//! Asks Kubernetes whose a token is.

use axum::http::{HeaderMap, header::AUTHORIZATION};
use k8s_openapi::api::authentication::v1::{TokenReview, TokenReviewSpec, UserInfo};
use kube::{Api, Client, api::PostParams};
use sha2::{Digest, Sha256};
use tokio::sync::Semaphore;

use super::Refusal;

/// Anyone can send made-up tokens, and that must not become a flood on the API server.
const REVIEWS_AT_ONCE: usize = 8;
const LONGEST_TOKEN: usize = 16 << 10;

pub struct Tokens {
    reviews: Api<TokenReview>,
    /// None for the API server's own.
    audience: Option<&'static str>,
    turns: Semaphore,
}

impl Tokens {
    pub fn new(client: Client, audience: Option<&'static str>) -> Self {
        Self { reviews: Api::all(client), audience, turns: Semaphore::new(REVIEWS_AT_ONCE) }
    }

    pub async fn owner(&self, token: &str) -> Result<UserInfo, Refusal> {
        let refusal = || {
            let audience = self.audience.unwrap_or("the Kubernetes API");
            Refusal::unauthenticated(format!("the token has expired, or is not one for {audience}"))
        };
        if token.is_empty() || token.len() > LONGEST_TOKEN {
            return Err(refusal());
        }
        let _turn = self.turns.acquire().await;
        let audiences = self.audience.map(|audience| vec![audience.to_owned()]);
        let review =
            TokenReview { spec: TokenReviewSpec { audiences, token: Some(token.into()) }, ..Default::default() };
        let status = self.reviews.create(&PostParams::default(), &review).await?.status.unwrap_or_default();
        // An authenticator that knows nothing of audiences accepts a token that was meant for someone else.
        let meant = self.audience.is_none_or(|audience| status.audiences.iter().flatten().any(|it| it == audience));
        status.user.filter(|_| meant && status.authenticated == Some(true)).ok_or_else(refusal)
    }
}

pub fn bearer(headers: &HeaderMap) -> Result<&str, Refusal> {
    let credentials = headers.get(AUTHORIZATION).and_then(|value| value.to_str().ok()?.split_once(' '));
    let token = credentials.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")).map(|(_, token)| token.trim());
    token.ok_or_else(|| Refusal::unauthenticated("send a Kubernetes token, as `Authorization: Bearer TOKEN`"))
}

/// Stands for a token in a cache, which then holds no credentials.
pub type Fingerprint = [u8; 32];

pub fn fingerprint(token: &str) -> Fingerprint {
    Sha256::digest(token).into()
}
