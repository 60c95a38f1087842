//! The application, and what it takes to be let in.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::PATH;
use crate::api::{Duration, ValueFrom, schema::rule};

const HOST: &str = r"^(\*\.)?([-_.a-zA-Z0-9]+|\[[0-9a-fA-F:]+\])(:[0-9]+)?$";

/// The application to capture.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Target {
    /// The application's address. Every path in the spec is below it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 2048), transform = rule("self.matches('^https?://[^/]')", "must start with http:// or https://"))]
    pub url: Option<String>,
    /// A path that must answer 2xx within readyTimeout, or nothing is captured. Unset, `url` must answer below 502.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 2048), pattern(PATH))]
    pub health_path: Option<String>,
    /// How long to wait for the application to answer, and for `requires` to hold.
    #[serde(default = "one_minute")]
    pub ready_timeout: Duration,
    /// The data that the pages need, asked for as the first login. Nothing is captured without it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 32))]
    pub requires: Vec<Requirement>,
    #[serde(flatten)]
    pub credentials: Credentials,
    /// Other hosts that the browser may ask, such as `cdn.example.com`, `*.example.com` or `localhost:8080`. An empty
    /// list means none, and unset means any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 64), inner(length(max = 260), pattern(HOST)))]
    pub allowed_hosts: Option<Vec<String>>,
    /// Hosts that are the application's own, beside the target's site with its subdomains and ports. A script, a style
    /// sheet or data that fails to come from one of them blocks.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 64), inner(length(max = 260), pattern(HOST)))]
    pub own_hosts: Vec<String>,
    /// PEM certificates of a private certificate authority, trusted beside the usual ones.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ca_from: Option<ValueFrom>,
    /// The name that the target's certificate was made for, if that is not the host of `url`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 253), pattern(r"^(\*\.)?[-_.a-zA-Z0-9]+$"))]
    pub certificate_name: Option<String>,
}

impl Default for Target {
    fn default() -> Self {
        serde_json::from_str("{}").expect("every field has a default")
    }
}

/// What is sent to the target's origin and no other.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Credentials {
    /// HTTP headers, sent to the target's origin and no other.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 32))]
    pub headers: Vec<NamedValue>,
    /// Cookies, set for the target's host.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 32))]
    pub cookies: Vec<NamedValue>,
    /// HTTP basic authentication, sent to the target's origin and no other.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub basic_auth: Option<BasicAuth>,
}

/// A header or a cookie.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(transform = rule("has(self.value) != has(self.valueFrom)", "give one of value and valueFrom"))]
pub struct NamedValue {
    /// Its name.
    #[schemars(length(max = 256), pattern(r"^[-!#$%&'*+.^_`|~a-zA-Z0-9]+$"))]
    pub name: String,
    /// Its value, if that is no secret.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 8192))]
    pub value: Option<String>,
    /// Where its value is kept.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub value_from: Option<ValueFrom>,
}

/// A user name and password for HTTP basic authentication.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(transform = rule("has(self.username) != has(self.usernameFrom)", "give one of username and usernameFrom"))]
pub struct BasicAuth {
    /// The user name, if that is no secret.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 256))]
    pub username: Option<String>,
    /// Where the user name is kept.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub username_from: Option<ValueFrom>,
    /// Where the password is kept.
    pub password_from: ValueFrom,
}

/// Something that must be true of the application's data.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Requirement {
    /// A path that answers with JSON.
    #[schemars(length(max = 2048), pattern(PATH))]
    pub path: String,
    /// CEL over the reply, which is `body`: `size(body.items) > 0`.
    #[schemars(length(min = 1, max = 1024))]
    pub expression: String,
}

fn one_minute() -> Duration {
    Duration::from_secs(60)
}
