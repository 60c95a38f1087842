//! What a plan is made from.

use jiff::Timestamp;

use crate::{
    api::status::{Release, WorkloadRef},
    base::Failure,
    store::title::Tenancy,
};

/// What is observed for a resource of either kind.
#[derive(Clone, Debug, Default)]
pub struct Observed {
    /// The resource's Jobs. They are read before the store, so a Job that has succeeded has its result there.
    pub jobs: Vec<JobFacts>,
    pub pods: Vec<PodFacts>,
    pub turn: Turn,
    /// The number that the next run would get. Read only while one is queued.
    pub next_number: u32,
    /// The resource's namespace. Read only while a review looks for its history.
    pub tenancy: Option<Tenancy>,
    pub error: Option<ReconcileError>,
}

/// Where a run stands with the limit on concurrent runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Turn {
    #[default]
    NotAsked,
    Behind {
        limit: usize,
    },
    Granted,
}

/// Why the usual plan could not be read or applied just now. The plan that sees this must get by without starting
/// anything, so that status can say what is wrong and the run can end.
#[derive(Clone, Debug)]
pub struct ReconcileError {
    pub failure: Failure,
    /// Whether it is the store that fails, as opposed to the API server refusing an object.
    pub of_store: bool,
    /// Since when every attempt has failed.
    pub since: Timestamp,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct JobFacts {
    pub name: String,
    pub uid: String,
    /// The name of its order; for a user's program, its component and its run.
    pub order: String,
    pub run: u32,
    pub created: Timestamp,
    pub state: JobState,
    /// Why its pods cannot be created.
    pub refusal: Option<Failure>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum JobState {
    #[default]
    Active,
    Deleting,
    Succeeded,
    Failed(Failure),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PodFacts {
    pub job_uid: String,
    pub created: Timestamp,
    /// When its worker started.
    pub started: Option<Timestamp>,
    pub state: PodState,
    pub ready: bool,
    /// The termination message of a user's program.
    pub said: Option<String>,
    /// That of an environment's migration.
    pub migrations: Option<String>,
    /// What an environment's containers were started from.
    pub images: Vec<crate::evidence::ledger::StartedImage>,
}

/// The state of a pod's worker, whatever its sidecars are doing.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum PodState {
    #[default]
    Starting,
    /// It cannot start, for a reason that may clear.
    Blocked(Failure),
    /// It can never start.
    Unstartable(Failure),
    Running,
    Succeeded,
    /// It ended, and another pod may do better.
    Lost(Failure),
    /// It ended, and another pod would end the same way.
    Failed(Failure),
}

impl PodState {
    pub fn has_ended(&self) -> bool {
        matches!(self, Self::Succeeded | Self::Lost(_) | Self::Failed(_))
    }
}

/// A Deployment, StatefulSet or DaemonSet.
#[derive(Clone, Debug, PartialEq)]
pub struct Workload {
    /// A digest of its pod template.
    pub template: String,
    pub images: Vec<String>,
    pub state: WorkloadState,
}

impl Workload {
    /// Whether it has come to need a run that `recorded` does not know of.
    pub fn has_moved_on_from(&self, recorded: &Release) -> bool {
        recorded.template.as_ref() != Some(&self.template)
            || recorded.unfinished && self.state == WorkloadState::Settled
    }
}

/// From the worst to the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum WorkloadState {
    /// Its own controller has given up on it.
    Stuck,
    Rolling,
    /// It is behind a Service, and its owner keeps old pods on purpose: by a pause, a partition or `OnDelete`.
    Held,
    /// It is behind a Service, and is scaled to zero.
    Idle,
    /// Every pod has the template and is available.
    Settled,
}

/// What serves a Service.
#[derive(Clone, Debug, PartialEq)]
pub struct Backends {
    pub service: String,
    pub workloads: Vec<WorkloadRef>,
    /// The Service and its workloads as one workload, which is in the state of the `slowest`.
    pub whole: Workload,
    pub slowest: Option<WorkloadRef>,
    /// Whether each workload has an available pod.
    pub available: bool,
}
