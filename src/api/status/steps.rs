//! How far a run is with the steps before it is judged.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{base::Failure, evidence::ledger::StartedImage};

/// The steps around a capture, in order. Those that the spec does not need are left out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub enum Step {
    #[default]
    ChoosingFlows,
    CheckingReviewers,
    FollowingLogs,
    Provisioning,
    Capturing,
    Collecting,
    CleaningUp,
    TearingDown,
}

crate::display_as_serialized!(Step);

impl Step {
    pub const ALL: [Self; 8] = [
        Self::ChoosingFlows,
        Self::CheckingReviewers,
        Self::FollowingLogs,
        Self::Provisioning,
        Self::Capturing,
        Self::Collecting,
        Self::CleaningUp,
        Self::TearingDown,
    ];

    /// Whether it undoes what an earlier step did, and so is taken whatever has stopped the run.
    pub fn is_closing(self) -> bool {
        self >= Self::CleaningUp
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Steps {
    /// ChoosingFlows, CheckingReviewers, FollowingLogs, Provisioning, Capturing, Collecting, CleaningUp or TearingDown.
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
    /// How the application ended, if it did so by itself after it was ready.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub crash: Option<Failure>,
    /// Whether the Job that follows the logs has been told that the capture is over.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub logs_ending: bool,
    /// The Job that runs the cleanup, once it has been seen.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cleanup_job: Option<String>,
    /// Whether the cleanup succeeded.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub cleaned_up: bool,
    /// Why the cleanup failed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cleanup_error: Option<String>,
    /// Whether the environment's Job could not be seen to go.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub left_behind: bool,
}
