//! Who a caller is, which Kubernetes or a provider says, and what it may do, which is always Kubernetes' answer.

use std::{sync::Arc, time::Duration};

use axum::{
    extract::FromRequestParts,
    http::{HeaderMap, request::Parts},
};
use jiff::Timestamp;
use k8s_openapi::api::{
    authentication::v1::UserInfo,
    authorization::v1::{ResourceAttributes, SubjectAccessReview, SubjectAccessReviewSpec},
};
use kube::{Api, Client, api::PostParams};
use serde_json::json;

use super::{
    App, Refusal, Server,
    memo::Memo,
    rate::Rate,
    served::Served,
    session::{Identity, Ticket},
    tokens::{Fingerprint, Tokens, bearer, fingerprint},
};
use crate::api::AcceptanceReview;

/// How long a token or a right outlasts its removal.
pub const TRUSTED_FOR: Duration = Duration::from_secs(10);

#[derive(Clone, Debug)]
pub struct Caller {
    pub name: String,
    user: Arc<UserInfo>,
    /// Of the user with its groups.
    fingerprint: Fingerprint,
}

/// What a caller shows.
#[derive(Clone)]
pub enum Credential {
    Token(String),
    Session(Ticket),
}

impl Credential {
    pub fn bearer(headers: &HeaderMap) -> Result<Self, Refusal> {
        Ok(Self::Token(bearer(headers)?.into()))
    }
}

pub struct Callers {
    tokens: Tokens,
    known: Memo<Fingerprint, Arc<UserInfo>>,
    rights: Memo<(Fingerprint, String), bool>,
    pub rate: Rate,
}

impl Callers {
    pub fn new(client: Client, requests_per_second: u32) -> Self {
        Self {
            tokens: Tokens::new(client, None),
            known: Memo::new(TRUSTED_FOR, 1024),
            rights: Memo::new(TRUSTED_FOR, 8192),
            rate: Rate::per_second(requests_per_second),
        }
    }
}

impl Server {
    /// The owner of `credential`, whose rate this request counts against.
    pub(super) async fn authenticate(&self, credential: &Credential) -> Result<Caller, Refusal> {
        let caller = self.identify(credential).await?;
        self.callers.rate.admit(&caller.name)?;
        Ok(caller)
    }

    pub(super) async fn identify(&self, credential: &Credential) -> Result<Caller, Refusal> {
        let identity = match credential {
            Credential::Token(token) => Identity::Token(token.clone()),
            Credential::Session(ticket) => self.session(ticket, Timestamp::now()).await?,
        };
        let user = match (identity, &self.provider) {
            (Identity::Token(token), _) => {
                let look_up = async { self.callers.tokens.owner(&token).await.map(Arc::new) };
                self.callers.known.get(fingerprint(&token), look_up).await?
            }
            (Identity::Person(person), Some(provider)) => provider.user(&person)?.into(),
            (Identity::Person(_), None) => return Err(Refusal::unauthenticated("the provider has been removed")),
        };
        let fingerprint = fingerprint(&json!(user).to_string());
        Ok(Caller { name: user.username.clone().unwrap_or_default(), user, fingerprint })
    }

    /// Whether RBAC lets `caller` use `verb`. No namespace means every one, and no name likewise.
    pub(super) async fn may<K: Served>(
        &self,
        caller: &Caller,
        verb: &str,
        namespace: Option<&str>,
        name: Option<&str>,
    ) -> Result<bool, Refusal> {
        self.is_allowed::<K>(caller, verb, None, namespace, name).await
    }

    /// Whether `caller` may approve and reject the review's runs. The subresource `approval` exists only in RBAC.
    /// Whoever may patch the review could write the approval's annotation anyway.
    pub(super) async fn may_approve(&self, caller: &Caller, namespace: &str, name: &str) -> Result<bool, Refusal> {
        let (namespace, name) = (Some(namespace), Some(name));
        Ok(self.is_allowed::<AcceptanceReview>(caller, "create", Some("approval"), namespace, name).await?
            || self.may::<AcceptanceReview>(caller, "patch", namespace, name).await?)
    }

    async fn is_allowed<K: Served>(
        &self,
        caller: &Caller,
        verb: &str,
        subresource: Option<&str>,
        namespace: Option<&str>,
        name: Option<&str>,
    ) -> Result<bool, Refusal> {
        if let Some(odd) = namespace.into_iter().chain(name).find(|name| !is_name(name)) {
            return Err(Refusal::invalid(format!("{odd:?} is not a Kubernetes name")));
        }
        let look_up = async {
            let UserInfo { username: user, groups, uid, extra } = UserInfo::clone(&caller.user);
            let resource_attributes = Some(ResourceAttributes {
                group: Some(K::group(&()).into()),
                version: Some(K::version(&()).into()),
                resource: Some(K::plural(&()).into()),
                subresource: subresource.map(Into::into),
                verb: Some(verb.into()),
                namespace: namespace.map(Into::into),
                name: name.map(Into::into),
                ..Default::default()
            });
            let spec = SubjectAccessReviewSpec { user, groups, uid, extra, resource_attributes, ..Default::default() };
            let review = SubjectAccessReview { spec, ..Default::default() };
            let review = Api::all(self.client.clone()).create(&PostParams::default(), &review).await?;
            Ok(review.status.is_some_and(|status| status.allowed))
        };
        let question = format!("{verb} {} {subresource:?} {namespace:?} {name:?}", K::ROUTE);
        self.callers.rights.get((caller.fingerprint, question), look_up).await
    }

    pub(super) async fn require<K: Served>(
        &self,
        caller: &Caller,
        verb: &str,
        namespace: &str,
        name: Option<&str>,
    ) -> Result<(), Refusal> {
        self.may::<K>(caller, verb, Some(namespace), name).await?.then_some(()).ok_or_else(|| {
            let (user, plural) = (&caller.name, K::plural(&()));
            Refusal::forbidden(format!("{user} may not {verb} {plural} in {namespace}. Ask for a Role that allows it."))
        })
    }
}

/// Names go into the paths of the operator's own requests.
fn is_name(name: &str) -> bool {
    name.len() <= 253
        && name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'.'))
}

impl FromRequestParts<App> for Caller {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Refusal> {
        app.authenticate(&Credential::bearer(&parts.headers)?).await
    }
}
