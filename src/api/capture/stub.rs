//! Answers that stand in for the application's, to show a state that it is not in.

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::Method;
use crate::api::{Duration, ValueFrom, schema::rule};

/// Answers, delays or patches the requests that match. The first stub that matches a request is used.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(
    transform = rule(
        "[has(self.status) || has(self.body) || has(self.bodyFrom), has(self.patch), has(self.fail) && self.fail]\
         .filter(given, given).size() == 1 || (has(self.delay) && !has(self.status) && !has(self.body) && \
         !has(self.bodyFrom) && !has(self.patch))",
        "give one of an answer (status, body or bodyFrom), patch and fail, or only a delay"
    ),
    transform = rule("!has(self.body) || !has(self.bodyFrom)", "give only one of body and bodyFrom")
)]
pub struct Stub {
    /// A pattern for the address, such as `/api/orders` or `**/search/**`.
    #[schemars(length(min = 1, max = 1024), pattern(r"^(/|\*|https?://)"))]
    pub url: String,
    /// Only requests with this method. Unset means any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub method: Option<Method>,
    /// The answer's status. The default is 200. An error that a stub gives is no finding.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 200, max = 599))]
    pub status: Option<u16>,
    /// The answer's text.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 65536))]
    pub body: Option<String>,
    /// Where the answer's bytes are kept.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub body_from: Option<ValueFrom>,
    /// The answer's type. The default is `application/json`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 128), pattern(r"^[ -~]+$"))]
    pub content_type: Option<String>,
    /// Values to put into the application's own JSON reply, by JSON Pointer. `*` stands for every item:
    /// `{"/items/*/name": A very long name}`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(schema_with = "any_object")]
    pub patch: Option<Map<String, Value>>,
    /// The request fails, as it would with no network.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub fail: bool,
    /// How long to hold the request back. From the page's `settleTimeout` up, it is never answered, and the shot shows the
    /// page while it waits.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub delay: Option<Duration>,
    /// It is no error if no request matches. That always holds for the stubs of `pageDefaults`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub optional: bool,
}

fn any_object(_: &mut SchemaGenerator) -> Schema {
    json_schema!({"type": "object", "x-kubernetes-preserve-unknown-fields": true, "minProperties": 1, "maxProperties": 64})
}
