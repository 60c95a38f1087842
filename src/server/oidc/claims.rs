//! What a provider says of a person, and who that is to Kubernetes.

use jsonwebtoken::{AlgorithmFamily, DecodingKey, Validation, jwk::JwkSet};
use k8s_openapi::api::authentication::v1::UserInfo;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Settings;

/// In the provider's own words, with no prefix.
#[derive(Debug, Serialize, Deserialize)]
pub struct Person {
    issuer: String,
    name: String,
    groups: Vec<String>,
}

impl Settings {
    /// The claims of an ID token that the provider signed for this client and for the attempt with `nonce`.
    pub(super) fn verify(&self, token: &str, keys: &JwkSet, nonce: &str) -> Result<Value, String> {
        let invalid = |cause: &dyn std::fmt::Display| format!("the provider's ID token is not valid: {cause}");
        let header = jsonwebtoken::decode_header(token).map_err(|error| invalid(&error))?;
        if header.alg.family() == AlgorithmFamily::Hmac {
            return Err(invalid(&"it is signed with a shared secret. Have the provider use RS256 or ES256"));
        }
        // A provider with one key need not name it.
        let key = header.kid.as_ref().map_or(keys.keys.first(), |id| keys.find(id));
        let key = DecodingKey::from_jwk(key.ok_or_else(|| invalid(&"the provider does not publish its key"))?);
        let mut rules = Validation::new(header.alg);
        rules.set_required_spec_claims(&["iss", "aud", "sub", "exp"]);
        rules.set_issuer(&[&self.issuer]);
        rules.set_audience(&[&self.client_id]);
        rules.validate_nbf = true;
        let decoded = key.and_then(|key| jsonwebtoken::decode::<Value>(token, &key, &rules));
        let claims = decoded.map_err(|error| invalid(&error))?.claims;
        if claims["nonce"] != nonce || claims.get("azp").is_some_and(|client| *client != self.client_id) {
            return Err(invalid(&"it was made for another sign-in"));
        }
        Ok(claims)
    }

    /// Some providers leave claims out of the token, and give them only as user info.
    pub(super) fn is_complete(&self, claims: &Value) -> bool {
        let verified = if self.username_claim == "email" { "email_verified" } else { "" };
        [self.username_claim.as_str(), &self.groups_claim, verified]
            .iter()
            .all(|name| name.is_empty() || !claims[*name].is_null())
    }

    /// Each claim is taken from the first of `sources` that has it. All must speak of one subject.
    pub(super) fn person(&self, sources: &[Value]) -> Result<Person, String> {
        if sources.iter().any(|source| source["sub"] != sources[0]["sub"]) {
            return Err("the provider's user info is about someone else".into());
        }
        let claim = &self.username_claim;
        let name = sources.iter().find_map(|source| source[claim].as_str().filter(|name| !name.is_empty()));
        let name = name.ok_or_else(|| {
            format!("the provider gave no claim {claim:?}. An administrator can set oidc.scopes or oidc.usernameClaim")
        })?;
        // Otherwise anyone could type an approver's address into their profile.
        let mut verified = sources.iter().map(|source| &source["email_verified"]);
        if claim == "email" && !verified.all(|it| it.is_null() || *it == true || *it == "true") {
            return Err(format!("the provider has not verified the address {name}"));
        }
        let groups = match sources.iter().map(|source| &source[&self.groups_claim]).find(|it| !it.is_null()) {
            Some(Value::Array(groups)) => groups.iter().filter_map(Value::as_str).map(Into::into).collect(),
            Some(Value::String(group)) => vec![group.clone()],
            _ => Vec::new(),
        };
        Ok(Person { issuer: self.issuer.clone(), name: name.into(), groups })
    }

    /// None for a person from an earlier provider. Nobody is put into `system:authenticated`: a provider may have
    /// accounts for the whole world.
    pub(super) fn user(&self, person: &Person) -> Option<UserInfo> {
        let prefixed = |name: &String| format!("{}{name}", self.prefix);
        (person.issuer == self.issuer).then(|| UserInfo {
            username: Some(prefixed(&person.name)),
            groups: Some(person.groups.iter().map(prefixed).collect()),
            ..Default::default()
        })
    }
}
