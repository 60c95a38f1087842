//! What the operator writes into status for itself, so that it can be killed at any moment and go on.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Steps;

/// A review's work in hand. None of it is there while a review without a schedule is at rest.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Memory {
    /// The schedule that `nextRunTime` was worked out from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub schedule: Option<String>,
    /// How far the run in progress is with the steps before it is judged.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub steps: Option<Steps>,
    /// The fixer that the latest run's verdict called for, until the next run starts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fixing: Option<Fixing>,
    /// Notifications that are being sent.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub deliveries: Vec<Delivery>,
    /// Commit statuses that have yet to be set, the oldest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub due_statuses: Vec<DueStatus>,
}

/// What a run was started with.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Inputs {
    /// The latest generation that is known to have these inputs.
    pub generation: i64,
    /// A digest of the fields whose change needs a new snapshot.
    pub capture: String,
    /// A digest of the fields whose change needs the snapshot judged again.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub judgement: String,
    /// A digest of the latest profiles that are known to give these inputs.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub profiles: String,
    /// The folder that holds the run, within the namespace's part of the artifact store.
    #[serde(default)]
    pub folder: String,
    /// The label that a request gave the snapshot.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// The pages and flows that a request limited the run to.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pages: Vec<String>,
    /// The reviewers that a request chose.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reviewers: Vec<String>,
    /// Whether someone asked for the run, which starts the count of fixes again.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub requested: bool,
    /// Whether `lastHandledRequest` was for an earlier run, which may have seen another application.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub past_request: bool,
    /// Whether the run reviews a fixer's work.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub after_fix: bool,
    /// The snapshot is no older than this.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fresh_since: Option<Timestamp>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Fixing {
    /// The fixer's Job, once it has been seen.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub job: Option<String>,
    /// Whether it has ended, so that its work is due to be reviewed.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub ended: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct DueStatus {
    /// The commit and its status, as JSON.
    pub order: String,
    /// When its turn came.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub since: Option<Timestamp>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Delivery {
    /// The run that it tells of.
    pub run: u32,
    /// Identifies the delivery.
    pub order: String,
    /// When it became due.
    pub since: Timestamp,
}
