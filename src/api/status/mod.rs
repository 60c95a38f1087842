//! What the operator reports on each resource.

mod answer;
mod capture;
mod condition;
mod memory;
mod review;
mod rollout;
mod standing;
mod steps;

pub use answer::Question;
pub use capture::{CaptureStatus, WANTED_ANNOTATION, Wanted};
pub use condition::{Condition, ConditionType, Truth};
use jiff::Timestamp;
pub use memory::{Delivery, DueStatus, Fixing, Inputs, Memory};
pub use review::{ApprovalPhase, ApprovalStatus, FinishedRun, Home, ReviewStatus, ReviewerScore, SnapshotStatus};
pub use rollout::{Release, RolloutStatus, TargetStatus, WorkloadRef};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
pub use standing::Standing;
pub use steps::{Step, Steps};

use crate::base::Failure;

/// Where a resource is in the life of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
pub enum Phase {
    /// A run is due, and waits for a rollout or a fixer to finish.
    Waiting,
    /// A run is due, and waits for its turn.
    Queued,
    /// The application is being captured.
    Capturing,
    /// The snapshot is being judged.
    Reviewing,
    /// The run reached a verdict, whichever it is; for a capture, every page was taken.
    Completed,
    /// The run ended without a verdict, or without a whole snapshot.
    Failed,
    /// The review is suspended and has never run.
    Suspended,
}

crate::display_as_serialized!(Phase);

impl Phase {
    /// Whether a run is due but has no number yet.
    pub fn is_pending(self) -> bool {
        matches!(self, Self::Waiting | Self::Queued)
    }

    pub fn is_running(self) -> bool {
        matches!(self, Self::Capturing | Self::Reviewing)
    }

    pub fn is_finished(self) -> bool {
        matches!(self, Self::Completed | Self::Failed)
    }
}

/// The fields that both kinds have.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct RunStatus {
    /// The reason and message of the condition Ready. `kubectl describe` sorts by name, and so shows this first.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub answer: String,
    /// The `metadata.generation` that this status describes; -1 until the operator has seen the resource.
    #[serde(default = "unobserved")]
    pub observed_generation: i64,
    /// Waiting (for a rollout or a fixer), Queued, Capturing, Reviewing, Completed (with any verdict), Failed (with none), or
    /// Suspended (and never run).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub phase: Option<Phase>,
    /// The number of the latest run that has started, from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub run: Option<u32>,
    /// The value of the annotation `sightline.dev/run` when that run started.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub last_handled_request: Option<String>,
    /// Why the run in hand was asked for: Created, SpecChanged, Requested, Schedule, Rollout, NewSnapshot, Fix or
    /// Review.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cause: Option<Cause>,
    /// When the run in hand became due. Runs start in this order.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub queued_at: Option<Timestamp>,
    /// When the latest run started.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub started_at: Option<Timestamp>,
    /// When the present phase or step began, which its deadline is counted from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub phase_since: Option<Timestamp>,
    /// Why the run ended without a result, and what to do about it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<Failure>,
    /// Files of the finished run. Each link is signed, and works for as long as the run is kept.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub artifacts: Vec<Artifact>,
    /// The address of the operator's Service, which serves the artifacts inside the cluster.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub service: String,
    /// Reconciling, Complete, Passed, Ready and Stalled; Notified once a notification has been tried; Scheduled
    /// and Posted when those fail; Escalated while a loop of fixes is stopped.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(transform = super::schema::keyed_by("type"))]
    pub conditions: Vec<Condition>,
    /// What the latest run was started with, by which the operator tells which edits need another.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub inputs: Option<Inputs>,
}

fn unobserved() -> i64 {
    -1
}

impl Default for RunStatus {
    fn default() -> Self {
        Self {
            answer: String::new(),
            observed_generation: unobserved(),
            phase: None,
            run: None,
            last_handled_request: None,
            cause: None,
            queued_at: None,
            started_at: None,
            phase_since: None,
            error: None,
            artifacts: Vec::new(),
            service: String::new(),
            conditions: Vec::new(),
            inputs: None,
        }
    }
}

impl RunStatus {
    /// The number of the latest run; 0 before the first.
    pub fn number(&self) -> u32 {
        self.run.unwrap_or_default()
    }

    /// When the phase or the step in hand began.
    pub fn since(&self, now: Timestamp) -> Timestamp {
        self.phase_since.unwrap_or(now)
    }

    pub fn condition(&self, kind: ConditionType) -> Option<&Condition> {
        self.conditions.iter().find(|condition| condition.kind == kind)
    }

    /// What is happening or how it ended, as a reason and a message.
    pub fn progress(&self) -> Option<&Condition> {
        self.condition(ConditionType::Complete)
    }

    pub fn artifact(&self, name: &str) -> Option<&Artifact> {
        self.artifacts.iter().find(|artifact| artifact.name == name)
    }
}

/// Why a run is due.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Cause {
    /// The resource has not run before.
    Created,
    /// The inputs in the spec were edited.
    SpecChanged,
    /// The annotation `sightline.dev/run` has a new value.
    Requested,
    /// A time in the schedule has come.
    Schedule,
    /// A workload behind the target or in `triggers` has been rolled out.
    Rollout,
    /// The VisualCapture in `captureRef` has a new snapshot.
    NewSnapshot,
    /// A fixer has worked on the last run's findings.
    Fix,
    /// A review needs a fresh snapshot.
    Review,
}

impl Cause {
    pub fn explanation(self) -> &'static str {
        match self {
            Self::Created => "the resource is new",
            Self::SpecChanged => "the spec changed",
            Self::Requested => "it was requested",
            Self::Schedule => "it was scheduled",
            Self::Rollout => "a new release was rolled out",
            Self::NewSnapshot => "the referenced capture has a new snapshot",
            Self::Fix => "a fixer has worked on the last run's findings",
            Self::Review => "a review needs a fresh snapshot",
        }
    }
}

/// A file and a link to it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Artifact {
    /// `report`, `run`, `brief`, `manifest`, `ledger`, or a screenshot's file name.
    pub name: String,
    /// A signed link. Other files of the run lie beside it, under the names that the manifest gives.
    pub url: String,
    /// `sha256:` and the digest of the content.
    pub digest: String,
    /// The size in bytes.
    pub size: u64,
}
