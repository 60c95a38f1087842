//! Which server's log a review searches, and for what.

use std::collections::BTreeMap;

use regex::Regex;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::schema::pattern;
use crate::base::Failure;

/// Pods must have this label, with the value `allowed`, for `serverLogs.selector` to read their logs.
pub const LOGS_LABEL: &str = "sightline.dev/logs";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ServerLogs {
    /// With false, no log is read, not even the environment's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub enabled: Option<bool>,
    /// Labels of the pods to read, in this namespace. Each must also have the label `sightline.dev/logs: allowed`.
    /// For `sightline run`, give the log with `--server-log`.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[schemars(extend("minProperties" = 1, "maxProperties" = 16))]
    pub selector: BTreeMap<String, String>,
    /// A regular expression for a log line that belongs to an exception. The default knows the stack traces of
    /// JavaScript, Python, Ruby, Go, Java, PHP and .NET, and lines that start with the name of an exception.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 1024))]
    pub exception_pattern: Option<String>,
}

impl ServerLogs {
    pub fn pattern(&self) -> Result<Option<Regex>, Failure> {
        self.exception_pattern.as_ref().map(|text| pattern("serverLogs.exceptionPattern", text)).transpose()
    }
}
