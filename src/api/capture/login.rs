//! How a role signs in.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Credentials, NAME, PATH, Step, root};
use crate::api::{ValueFrom, schema::rule};

/// The role of a visitor who has not signed in.
pub const ANONYMOUS: &str = "anonymous";

/// How one role signs in: by steps, headers, cookies, basic authentication, a stored browser state, or several of them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(
    transform = rule("self.name != 'anonymous'", "anonymous is the role that does not sign in; choose another name"),
    transform = rule(
        "has(self.steps) || has(self.headers) || has(self.cookies) || has(self.basicAuth) || has(self.storageStateFrom)",
        "give steps, headers, cookies, basicAuth or storageStateFrom"
    )
)]
pub struct Login {
    /// The role, which pages and flows name in `as`.
    #[schemars(length(max = 32), pattern(NAME))]
    pub name: String,
    /// Where the login starts. It may lead through a single sign-on provider on another origin.
    #[serde(default = "root")]
    #[schemars(length(max = 2048), pattern(PATH))]
    pub path: String,
    /// What a user does to sign in. The steps run once for the whole capture.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 32))]
    pub steps: Vec<Step>,
    #[serde(flatten)]
    pub credentials: Credentials,
    /// A browser state to start from: the JSON that Playwright's `storageState` saves.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub storage_state_from: Option<ValueFrom>,
    /// Something that shows only after a successful login. Unset, the login's form must go away.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 1024))]
    pub success_selector: Option<String>,
    /// A pattern such as `**/login*`. A page that is sent there fails, since the login has expired. The default is the
    /// address at which the form was shown.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 1024))]
    pub logged_out_url: Option<String>,
    /// Where the signed-in page keeps a bearer token, for `requires`, `resolve` and `api` where cookies do not serve.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub api_token_from: Option<TokenSource>,
}

/// Where a page keeps a token.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(transform = rule(
    "[has(self.localStorage), has(self.sessionStorage), has(self.cookie)].exists_one(given, given)",
    "give one of localStorage, sessionStorage and cookie"
))]
pub struct TokenSource {
    /// A key of localStorage.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 512))]
    pub local_storage: Option<String>,
    /// A key of sessionStorage.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 512))]
    pub session_storage: Option<String>,
    /// The name of a cookie.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 512))]
    pub cookie: Option<String>,
    /// If the stored value is a JSON object, the field that holds the token, such as `access_token`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 256))]
    pub field: Option<String>,
}
