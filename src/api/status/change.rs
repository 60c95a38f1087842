//! What a review's status says of its environment and its loop of fixes.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::evidence::change::StartedImage;

/// The steps around a capture, in order. Those that the spec does not need pass at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub enum Step {
    #[default]
    ChoosingFlows,
    FollowingLogs,
    Provisioning,
    Capturing,
    Collecting,
    CleaningUp,
    TearingDown,
}

crate::display_as_serialized!(Step);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Steps {
    /// ChoosingFlows, FollowingLogs, Provisioning, Capturing, Collecting, CleaningUp or TearingDown.
    pub current: Step,
    /// The flows that the pull request does not touch.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub skipped_flows: Vec<String>,
    /// The commit whose status the run sets, as JSON.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub commit_status: Option<String>,
    /// The Job that runs the environment, once it has been seen.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub environment_job: Option<String>,
    /// The images that the environment's containers were started from.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub images: Vec<StartedImage>,
    /// What the migration reported, as JSON.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub migrations: Option<String>,
    /// Whether the application became ready.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub was_ready: bool,
    /// Whether the Job that follows the logs has been told that the capture is over.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub logs_ending: bool,
    /// The Job that runs the cleanup, once it has been seen.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cleanup_job: Option<String>,
    /// Why the cleanup failed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cleanup_error: Option<String>,
    /// Whether the environment's Job could not be seen to go.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub left_behind: bool,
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
