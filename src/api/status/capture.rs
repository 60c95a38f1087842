//! The status of a VisualCapture.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::RunStatus;

/// How the latest capture went.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct CaptureStatus {
    #[serde(flatten)]
    pub common: RunStatus,
    /// The snapshot's name: its date and its label.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub snapshot: Option<String>,
    /// When the snapshot was taken.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub captured_at: Option<Timestamp>,
    /// The number of screenshots.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shots: Option<u32>,
}

/// The operator sets this on a VisualCapture, to a [`Wanted`] as JSON, when a review needs a fresh snapshot.
/// It is not `sightline.dev/run`, whose value may belong to Git.
pub const WANTED_ANNOTATION: &str = "sightline.dev/wanted";

/// What the reviews of a capture need of its next snapshot.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Wanted {
    /// A capture that starts after seeing this echoes it in `status.inputs.freshSince`.
    pub since: Timestamp,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// Empty means all.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pages: Vec<String>,
    /// The folder of the review that owns the capture.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub folder: Option<String>,
    /// What an earlier version gave in place of `folder`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub history_key: Option<String>,
}

impl Wanted {
    pub fn on(capture: &crate::api::VisualCapture) -> Option<Self> {
        serde_json::from_str(capture.metadata.annotations.as_ref()?.get(WANTED_ANNOTATION)?).ok()
    }
}
