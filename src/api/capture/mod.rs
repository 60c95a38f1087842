//! The VisualCapture resource: what to photograph, and how to get there.

use kube::CustomResource;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Duration, schema::rule, status::CaptureStatus};

/// Screenshots of a running web application, with the evidence needed to judge them.
#[derive(CustomResource, Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[kube(
    group = "sightline.dev",
    version = "v1alpha1",
    kind = "VisualCapture",
    namespaced,
    status = "CaptureStatus",
    shortname = "vcap",
    category = "sightline",
    derive = "PartialEq",
    doc = "Screenshots of a running web application, with the evidence needed to judge them.",
    printcolumn(name = "Phase", type_ = "string", json_path = ".status.phase"),
    printcolumn(name = "Shots", type_ = "integer", json_path = ".status.shots"),
    printcolumn(name = "Snapshot", type_ = "string", json_path = ".status.snapshot"),
    printcolumn(name = "Run", type_ = "integer", json_path = ".status.run"),
    printcolumn(name = "Age", type_ = "date", json_path = ".metadata.creationTimestamp")
)]
#[serde(rename_all = "camelCase")]
pub struct CaptureSpec {
    /// Names the snapshot, after its date: `before-launch` gives `2026-12-25-before-launch`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 63))]
    pub label: Option<String>,
    /// The application to capture.
    #[serde(default)]
    pub target: Target,
    /// How many pods share the pages.
    #[serde(default = "one")]
    #[schemars(range(min = 1, max = 32))]
    pub shards: u32,
    /// How long the whole capture may take.
    #[serde(default = "ten_minutes")]
    pub timeout: Duration,
}

/// The application to capture.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Target {
    /// The application's address.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 2048), transform = rule("self.matches('^https?://[^/]')", "must start with http:// or https://"))]
    pub url: Option<String>,
}

fn one() -> u32 {
    1
}

fn ten_minutes() -> Duration {
    Duration::from_secs(600)
}
