//! The AcceptanceReview resource: what to capture, who judges it, and when.

use kube::CustomResource;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    CaptureSpec,
    baseline::BaselineSpec,
    change::{self, ChangeSpec},
    gate::Policy,
    notify::Notifications,
    panel::{self, PanelSpec},
    recurrence::Recurrence,
    schema::rule,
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
#[serde(rename_all = "camelCase")]
#[schemars(
    transform = rule("has(self.capture) != has(self.captureRef)", "give one of capture and captureRef"),
    transform = change::rules,
    transform = panel::rules
)]
pub struct ReviewSpec {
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
    /// Keeps run numbers, history and baselines under this key in the namespace, so that they outlive the resource.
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
    #[serde(flatten)]
    pub change: ChangeSpec,
}

impl ReviewSpec {
    /// Finds what the schema cannot.
    pub fn check(&self) -> Result<(), Failure> {
        self.change.check()?;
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
