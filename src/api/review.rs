//! The AcceptanceReview resource: what to capture, who judges it, and when.

use kube::CustomResource;
use schemars::{JsonSchema, Schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use serde_json::Value;

use super::{
    CaptureSpec,
    baseline::BaselineSpec,
    environment::{Environment, Migrate},
    fix::{DEFAULT_ITERATIONS, Fix},
    gate::Policy,
    notify::Notifications,
    panel::{self, PanelSpec},
    profile::{Origin, ProfileRef},
    pull_request::PullRequest,
    recurrence::Recurrence,
    schema::rule,
    server_logs::ServerLogs,
    status::ReviewStatus,
};
use crate::base::Failure;

/// What to capture, how to judge it, and when to do so again.
#[allow(clippy::duplicated_attributes, reason = "each column has its own type")]
#[derive(CustomResource, Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[kube(
    group = "sightline.dev",
    version = "v1alpha1",
    kind = "AcceptanceReview",
    namespaced,
    status = "ReviewStatus",
    shortname = "arev",
    category = "sightline",
    derive = "PartialEq",
    doc = "A standing review of a web application. Each run captures it, judges it and ends in a verdict.",
    printcolumn(name = "Phase", type_ = "string", json_path = ".status.phase"),
    printcolumn(name = "Verdict", type_ = "string", json_path = ".status.standing"),
    printcolumn(name = "Score", type_ = "integer", json_path = ".status.score"),
    printcolumn(name = "Findings", type_ = "integer", json_path = ".status.findings.total"),
    printcolumn(name = "Run", type_ = "integer", json_path = ".status.run"),
    printcolumn(name = "Age", type_ = "date", json_path = ".metadata.creationTimestamp")
)]
#[serde(rename_all = "camelCase", remote = "Self")]
#[schemars(
    rename = "ReviewSpec",
    transform = rule("has(self.capture) != has(self.captureRef)", "give one of capture and captureRef"),
    transform = environment_rules,
    transform = panel::rules
)]
pub struct ReviewSpec {
    /// Shared settings. Each comes from the last profile that gives it, unless the review does. Lists add up, except
    /// viewports, colorSchemes and evidence. `sightline settings` prints the result.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 8))]
    pub profiles: Vec<ProfileRef>,
    /// What to capture. The review owns a VisualCapture with this spec.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub capture: Option<CaptureSpec>,
    /// Judge the latest snapshot of an existing VisualCapture, in place of `capture`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub capture_ref: Option<CaptureRef>,
    /// What is being reviewed, such as a version or a commit. A new value starts a run and is echoed in status.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 256))]
    pub revision: Option<String>,
    /// Keeps run numbers, history and baselines under this key and not the review's name, and for ever. Two reviews in a
    /// namespace cannot have the same key.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 253), pattern(r"^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$"))]
    pub history_key: Option<String>,
    /// Which earlier run the screenshots are compared with.
    #[serde(default)]
    pub baseline: BaselineSpec,
    #[serde(flatten)]
    pub panel: PanelSpec,
    #[serde(flatten)]
    pub policy: Policy,
    #[serde(flatten)]
    pub recurrence: Recurrence,
    #[serde(flatten)]
    pub notifications: Notifications,
    /// The pull request under review, on GitHub, Gitea or Forgejo. It chooses the flows to run, and gets a review with the findings.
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
    #[serde(skip)]
    pub origin: Origin,
}

impl<'de> Deserialize<'de> for ReviewSpec {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (written, mut track) = (Value::deserialize(deserializer)?, serde_path_to_error::Track::new());
        let read = Self::deserialize(serde_path_to_error::Deserializer::new(&written, &mut track));
        let spec = read.map_err(|error| D::Error::custom(serde_path_to_error::Error::new(track.path(), error)))?;
        Ok(if spec.profiles.is_empty() { spec } else { Self { origin: Origin::Written(written.into()), ..spec } })
    }
}

impl Serialize for ReviewSpec {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.origin {
            Origin::Written(written) => written.serialize(serializer),
            _ => Self::serialize(self, serializer),
        }
    }
}

/// How `environment` and `serverLogs` go with the other fields.
fn environment_rules(spec: &mut Schema) {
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

impl ReviewSpec {
    /// How the server's log is searched, if it is.
    pub fn logs(&self) -> Option<ServerLogs> {
        let by_default = || self.environment.as_ref().map(|_| ServerLogs::default());
        self.server_logs.clone().or_else(by_default).filter(|logs| logs.enabled != Some(false))
    }

    pub fn max_iterations(&self) -> u32 {
        self.fix.as_ref().map_or(DEFAULT_ITERATIONS, |fix| fix.max_iterations)
    }

    /// Finds what the schema cannot.
    pub fn check(&self) -> Result<(), Failure> {
        self.server_logs.as_ref().map(ServerLogs::pattern).transpose()?;
        let migrate = self.environment.as_ref().and_then(|environment| environment.migrate.as_ref());
        migrate.map(Migrate::destructive).transpose()?;
        self.recurrence.schedule.as_ref().map(|schedule| schedule.next_after(jiff::Timestamp::now())).transpose()?;
        self.capture.as_ref().map_or(Ok(()), CaptureSpec::check)
    }
}

/// A VisualCapture in the same namespace.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct CaptureRef {
    /// Name of the VisualCapture.
    #[schemars(length(min = 1, max = 253))]
    pub name: String,
}
