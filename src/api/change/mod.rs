//! The fields of a review that prove a change: its pull request, an environment for it, server logs and a fixer.

mod environment;
mod pull_request;

use std::collections::BTreeMap;

pub use environment::{Cleanup, Environment, Migrate, Program, PullPolicy, Resources, Supporting};
pub use pull_request::{CommitStatus, PullRequest};
use regex::Regex;
use schemars::{JsonSchema, Schema};
use serde::{Deserialize, Serialize};

use super::{Duration, schema::rule};
use crate::base::Failure;

/// Pods must have this label, with the value `allowed`, for `serverLogs.selector` to read their logs.
pub const LOGS_LABEL: &str = "sightline.dev/logs";

/// How many reviews a loop of fixes gets unless `fix` says otherwise.
pub const DEFAULT_ITERATIONS: u32 = 3;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ChangeSpec {
    /// The GitHub pull request under review. It chooses the flows to run, and gets a review with the findings.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pull_request: Option<PullRequest>,
    /// Start the application for this run alone. Its address becomes `capture.target.url`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub environment: Option<Environment>,
    /// Search the server's log, so that an exception behind a success message is caught. An environment's log is
    /// searched without this.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub server_logs: Option<ServerLogs>,
    /// Your own fixer. A failing verdict starts it, and the application is then reviewed again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fix: Option<Fix>,
}

/// CEL rules across these fields. They sit on the whole spec, into which the fields are flattened.
pub(super) fn rules(spec: &mut Schema) {
    rule(
        "!has(self.capture) || has(self.environment) != (has(self.capture.target) && has(self.capture.target.url))",
        "give one of capture.target.url and environment",
    )(spec);
    rule(
        "!has(self.captureRef) || !(has(self.environment) || has(self.serverLogs))",
        "environment and serverLogs need capture, not captureRef",
    )(spec);
    rule(
        "!has(self.serverLogs) || has(self.environment) || has(self.serverLogs.selector)",
        "serverLogs needs a selector when there is no environment",
    )(spec);
}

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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Fix {
    #[serde(flatten)]
    pub program: Program,
    /// How many reviews the loop may take, the first included.
    #[serde(default = "default_iterations")]
    #[schemars(range(min = 1, max = 10))]
    pub max_iterations: u32,
    /// How long the fixer may take.
    #[serde(default = "half_an_hour")]
    pub timeout: Duration,
}

fn default_iterations() -> u32 {
    DEFAULT_ITERATIONS
}

fn half_an_hour() -> Duration {
    Duration::from_secs(1800)
}

fn pattern(field: &str, text: &str) -> Result<Regex, Failure> {
    Regex::new(text).map_err(|error| {
        Failure::invalid(format!(
            "{field} is not a regular expression: {}",
            error.to_string().lines().last().unwrap_or_default()
        ))
    })
}

impl ServerLogs {
    pub fn pattern(&self) -> Result<Option<Regex>, Failure> {
        self.exception_pattern.as_ref().map(|text| pattern("serverLogs.exceptionPattern", text)).transpose()
    }
}

impl ChangeSpec {
    /// How the server's log is searched, if it is.
    pub fn logs(&self) -> Option<ServerLogs> {
        let by_default = || self.environment.as_ref().map(|_| ServerLogs::default());
        self.server_logs.clone().or_else(by_default).filter(|logs| logs.enabled != Some(false))
    }

    /// Finds what the schema cannot.
    pub fn check(&self) -> Result<(), Failure> {
        self.server_logs.as_ref().map(ServerLogs::pattern).transpose()?;
        let migrate = self.environment.as_ref().and_then(|environment| environment.migrate.as_ref());
        migrate.map(Migrate::destructive).transpose().map(drop)
    }

    pub fn max_iterations(&self) -> u32 {
        self.fix.as_ref().map_or(DEFAULT_ITERATIONS, |fix| fix.max_iterations)
    }
}
