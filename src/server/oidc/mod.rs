//! An OpenID Connect provider, asked by the authorization code flow with PKCE.

mod claims;
mod settings;
#[cfg(test)]
mod tests;

use std::{sync::Arc, time::Duration};

use axum::http::{StatusCode, header::CONTENT_TYPE};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
pub use claims::Person;
use k8s_openapi::api::authentication::v1::UserInfo;
use reqwest::{Certificate, RequestBuilder, redirect::Policy};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;
pub use settings::Settings;
use sha2::{Digest, Sha256};
use tokio::sync::Semaphore;
use url::{Url, form_urlencoded};

use super::{Refusal, memo::Memo, sealed};
use crate::{
    base::{Failure, Reason},
    evidence::text::clip,
    store::root_cause,
};

/// Anyone can bring made-up codes, and that must not become a flood on the provider.
const REQUESTS_AT_ONCE: usize = 8;

pub struct Provider {
    settings: Settings,
    /// None for a public client.
    secret: Option<String>,
    http: reqwest::Client,
    metadata: Memo<(), Arc<Metadata>>,
    turns: Semaphore,
}

#[derive(Deserialize)]
struct Metadata {
    issuer: String,
    authorization_endpoint: Url,
    token_endpoint: Url,
    jwks_uri: Url,
    userinfo_endpoint: Option<Url>,
    token_endpoint_auth_methods_supported: Option<Vec<String>>,
}

#[derive(Deserialize)]
struct Tokens {
    id_token: String,
    access_token: String,
}

/// The secrets of one sign-in.
#[derive(Serialize, Deserialize)]
pub struct Attempt {
    pub state: String,
    nonce: String,
    verifier: String,
}

impl Attempt {
    pub fn random() -> Self {
        Self { state: sealed::secret(), nonce: sealed::secret(), verifier: sealed::secret() }
    }
}

impl Provider {
    /// Asks nothing yet, so that the operator starts while the provider is down.
    pub fn new(settings: Settings, secret: Option<&str>) -> Result<Self, Failure> {
        let authorities = Certificate::from_pem_bundle(settings.certificate_authority.as_bytes()).unwrap_or_default();
        if authorities.is_empty() && !settings.certificate_authority.is_empty() {
            return Err(Failure::invalid("oidc.certificateAuthority holds no certificate in PEM"));
        }
        let http = reqwest::Client::builder()
            .user_agent(concat!("sightline/", env!("CARGO_PKG_VERSION")))
            .https_only(true)
            .redirect(Policy::none())
            .tls_certs_merge(authorities)
            .timeout(Duration::from_secs(15))
            .build()
            .map_err(|error| Failure::invalid(format!("oidc cannot be set up: {}", root_cause(&error))))?;
        let secret = secret.map(|secret| secret.trim_start_matches('\u{feff}').trim().to_owned());
        let (metadata, turns) = (Memo::new(Duration::from_secs(300), 1), Semaphore::new(REQUESTS_AT_ONCE));
        Ok(Self { settings, secret, http, metadata, turns })
    }

    pub fn name(&self) -> &str {
        &self.settings.name
    }

    pub fn user(&self, person: &Person) -> Result<UserInfo, Refusal> {
        self.settings.user(person).ok_or_else(|| Refusal::unauthenticated("the provider has changed"))
    }

    /// Where to send a person, who then comes back to `callback`.
    pub async fn address_for(&self, attempt: &Attempt, callback: &str) -> Result<Url, Refusal> {
        let more = self.settings.scopes.iter().map(String::as_str).filter(|&scope| scope != "openid");
        let mut address = self.metadata().await?.authorization_endpoint.clone();
        address
            .query_pairs_mut()
            .append_pair("response_type", "code")
            .append_pair("client_id", &self.settings.client_id)
            .append_pair("redirect_uri", callback)
            .append_pair("scope", &Vec::from_iter(["openid"].into_iter().chain(more)).join(" "))
            .append_pair("state", &attempt.state)
            .append_pair("nonce", &attempt.nonce)
            .append_pair("code_challenge", &BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(&attempt.verifier)))
            .append_pair("code_challenge_method", "S256");
        Ok(address)
    }

    /// The person who has come back with `code`.
    pub async fn redeem(&self, code: &str, attempt: &Attempt, callback: &str) -> Result<Person, Refusal> {
        let metadata = self.metadata().await?;
        let tokens: Tokens = self.ask("tokens", self.token_request(&metadata, code, attempt, callback)).await?;
        // Sign-ins are rare, so the keys are read each time and a new one works at once.
        let keys = self.ask("keys", self.http.get(metadata.jwks_uri.clone())).await?;
        let mut sources = vec![self.settings.verify(&tokens.id_token, &keys, &attempt.nonce).map_err(untrusted)?];
        if let Some(endpoint) = metadata.userinfo_endpoint.clone().filter(|_| !self.settings.is_complete(&sources[0])) {
            sources.push(self.ask("user info", self.http.get(endpoint).bearer_auth(tokens.access_token)).await?);
        }
        self.settings.person(&sources).map_err(untrusted)
    }

    fn token_request(&self, metadata: &Metadata, code: &str, attempt: &Attempt, callback: &str) -> RequestBuilder {
        let mut request = self.http.post(metadata.token_endpoint.clone());
        let mut form = form_urlencoded::Serializer::new(String::new());
        form.extend_pairs([("grant_type", "authorization_code"), ("code", code), ("redirect_uri", callback)]);
        form.append_pair("code_verifier", &attempt.verifier);
        let id = &self.settings.client_id;
        let methods = metadata.token_endpoint_auth_methods_supported.as_ref();
        let encoded = |text: &str| form_urlencoded::byte_serialize(text.as_bytes()).collect::<String>();
        match &self.secret {
            Some(secret) if methods.is_none_or(|all| all.iter().any(|method| method == "client_secret_basic")) => {
                request = request.basic_auth(encoded(id), Some(encoded(secret)));
            }
            Some(secret) => _ = form.append_pair("client_id", id).append_pair("client_secret", secret),
            None => _ = form.append_pair("client_id", id),
        }
        request.header(CONTENT_TYPE, "application/x-www-form-urlencoded").body(form.finish())
    }

    async fn metadata(&self) -> Result<Arc<Metadata>, Refusal> {
        let issuer = &self.settings.issuer;
        let discover = async {
            let address = format!("{}/.well-known/openid-configuration", issuer.trim_end_matches('/'));
            let metadata: Metadata = self.ask("configuration", self.http.get(address)).await?;
            if metadata.issuer != *issuer {
                let own = &metadata.issuer;
                return Err(failed(format!("oidc.issuer is {issuer:?}, but the provider calls itself {own:?}")));
            }
            Ok(Arc::new(metadata))
        };
        self.metadata.get((), discover).await
    }

    async fn ask<T: DeserializeOwned>(&self, what: &str, request: RequestBuilder) -> Result<T, Refusal> {
        let _turn = self.turns.acquire().await;
        let lacking = |cause: String| failed(format!("the provider did not give its {what}: {}", clip(&cause, 300)));
        let response = request.send().await.map_err(|error| lacking(root_cause(&error).to_string()))?;
        let status = response.status();
        if !status.is_success() {
            let body: Value = response.json().await.unwrap_or_default();
            let said = ["error", "error_description"].into_iter().filter_map(|field| body[field].as_str());
            return Err(lacking(said.fold(status.to_string(), |all, part| format!("{all}, {part}"))));
        }
        response.json().await.map_err(|error| lacking(root_cause(&error).to_string()))
    }
}

fn failed(message: String) -> Refusal {
    Refusal { status: StatusCode::BAD_GATEWAY, ..untrusted(message) }
}

fn untrusted(message: String) -> Refusal {
    tracing::warn!(cause = message, "a sign-in failed");
    Refusal::new(StatusCode::UNAUTHORIZED, Reason::Unauthenticated, message + ".")
}
