//! The fields of a review that say whom to tell.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{ValueFrom, schema::rule};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Notifications {
    /// Whom to tell when a run ends. A Job in this namespace sends them; `sightline run` sends none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 16))]
    pub notify: Vec<Notification>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Notification {
    /// Where to post.
    pub webhook: Webhook,
    /// What to be told of: Finished (every run), Failed (the verdict is fail), Errored (there is no verdict),
    /// VerdictChanged, NewFindings, Escalated (a person is needed) or Approved. A run sends one message at most.
    #[serde(default = "changes")]
    #[schemars(length(min = 1, max = 7))]
    pub when: Vec<Occasion>,
}

fn changes() -> Vec<Occasion> {
    vec![Occasion::VerdictChanged, Occasion::Escalated]
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Occasion {
    Finished,
    Failed,
    Errored,
    VerdictChanged,
    NewFindings,
    Escalated,
    Approved,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(transform = rule("has(self.url) != has(self.urlFrom)", "give one of url and urlFrom"))]
pub struct Webhook {
    /// An http or https address. Use `urlFrom` for one that is itself a credential, as Slack's are.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 2048), transform = rule("self.matches('^https?://[^/]')", "must start with http:// or https://"))]
    pub url: Option<String>,
    /// Where the address is kept.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub url_from: Option<ValueFrom>,
    /// Generic (JSON that describes the run) or Slack (a message for an incoming webhook).
    #[serde(default)]
    pub format: WebhookFormat,
    /// Where the value of the Authorization header is kept, such as `Bearer abc`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub authorization_from: Option<ValueFrom>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum WebhookFormat {
    #[default]
    Generic,
    Slack,
}
