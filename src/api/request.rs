//! Requests that are made by annotating a resource, so that its spec in Git need not change.

use jiff::Timestamp;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{
    base::Failure,
    evidence::{Approval, approval::Remark},
};

/// A new value starts a run. It is any text, or a [`RunRequest`] as JSON, and is echoed in `lastHandledRequest`.
pub const RUN_ANNOTATION: &str = "sightline.dev/run";

/// Starts the value that `sightline wait` sets. Nobody chose to make that run, so it restarts no loop of fixes.
pub const WAIT_PREFIX: &str = "sightline-wait-";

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
    /// Show the browser's window. Only a laptop has a screen, so it is never written or read.
    #[serde(skip)]
    pub headed: bool,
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
    /// Comments and rejections. With a rejection, only the shots that are named are approved.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub remarks: Vec<Remark>,
}

impl RunRequest {
    /// Whether it asks for every page and every reviewer of the spec.
    pub fn is_whole(&self) -> bool {
        self.pages.is_empty() && (self.reviewers.is_empty() || self.reviewers.iter().any(|name| name == "all"))
    }

    pub fn from_annotation(value: &str) -> Result<Self, Failure> {
        if value.trim_start().starts_with('{') { from_json(RUN_ANNOTATION, value) } else { Ok(Self::default()) }
    }
}

impl ApprovalRequest {
    pub fn into_approval(self, run: u32, at: Timestamp, by: Option<String>) -> Approval {
        let Self { id, shots, accept_findings, remarks, .. } = self;
        Approval { id, run, shots, accept_findings, at, by, remarks }
    }

    pub fn from_annotation(value: &str) -> Result<Self, Failure> {
        match (value.trim(), value.trim().parse()) {
            ("latest", _) => Ok(Self::default()),
            (_, Ok(run)) => Ok(Self { run: Some(run), ..Self::default() }),
            (json, _) if json.starts_with('{') => from_json(APPROVE_ANNOTATION, json),
            _ => Err(Failure::invalid(format!("{APPROVE_ANNOTATION} must be a run number, latest, or a JSON object"))),
        }
    }
}

fn from_json<T: DeserializeOwned>(annotation: &str, json: &str) -> Result<T, Failure> {
    serde_json::from_str(json)
        .map_err(|error| Failure::invalid(format!("the JSON in {annotation} cannot be used: {error}")))
}

/// An id that no earlier request has had. It is fit for names and keys.
pub fn new_id() -> String {
    format!("{}-{:08x}", Timestamp::now().as_second(), getrandom::u32().expect("the system has a source of randomness"))
}
