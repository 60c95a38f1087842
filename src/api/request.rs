//! Requests that are made by annotating a resource, so that its spec in Git need not change.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

/// A new value starts a run. It is any text, or a [`RunRequest`] as JSON, and is echoed in `lastHandledRequest`.
pub const RUN_ANNOTATION: &str = "sightline.dev/run";

/// A new value approves a run. It is a run number, `latest`, or an [`ApprovalRequest`] as JSON.
pub const APPROVE_ANNOTATION: &str = "sightline.dev/approve";

/// What one run does differently from the spec.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct RunRequest {
    /// Makes the annotation's value new.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub id: String,
    /// Names the snapshot, in place of the spec's label.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// Only these pages and flows; empty means the spec's.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub pages: Vec<String>,
    /// Only these reviewers, or `all` for every built-in one too; empty means the spec's.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub reviewers: Vec<String>,
}

/// What to approve.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct ApprovalRequest {
    /// Makes the annotation's value new.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub id: String,
    /// The run; the latest when unset.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub run: Option<u32>,
    /// Only these shots, by id; empty means the whole run.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub shots: Vec<String>,
    /// Also accept the run's findings other than visual changes, which `gate.newOnly` then excuses.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub accept_findings: bool,
}

/// An approval as it is recorded.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Approval {
    /// Identifies the request, so that it takes effect once however often it is delivered.
    pub id: String,
    pub run: u32,
    /// The approved shots, by id; empty means the whole run.
    pub shots: Vec<String>,
    pub accept_findings: bool,
    pub at: Timestamp,
    /// Known only if the caller was authenticated; an annotation cannot prove who wrote it.
    pub by: Option<String>,
}
