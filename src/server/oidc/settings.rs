//! What an administrator says of the provider.

use serde::Deserialize;

/// The chart's `oidc` values, which also give the defaults.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Settings {
    pub issuer: String,
    pub client_id: String,
    /// What the sign-in page calls the provider.
    pub name: String,
    pub scopes: Vec<String>,
    pub username_claim: String,
    /// Empty for no groups.
    pub groups_claim: String,
    /// Begins the name of every user and group.
    pub prefix: String,
    /// PEM, trusted beside the system's authorities.
    pub certificate_authority: String,
}

impl Settings {
    pub fn parse(json: &str) -> Result<Self, String> {
        let settings: Self = serde_json::from_str(json).map_err(|error| error.to_string())?;
        if !settings.issuer.starts_with("https://") {
            return Err("oidc.issuer must be an https address".into());
        }
        // Otherwise the provider could name Kubernetes' own users and groups, such as `system:masters`.
        if !settings.prefix.ends_with(':') || settings.prefix.starts_with("system:") {
            return Err("oidc.prefix must end with a colon, and must not begin with `system:`".into());
        }
        Ok(settings)
    }
}
