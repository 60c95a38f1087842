//! What a worker is to do. The operator stores an order before it creates the Job; the order also fixes
//! what that Job's pods may read and write.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{notify::NotifyOrder, pull_request::commit_status::StatusOrder, step::StepOrder};
use crate::{
    api::{CaptureSpec, ReviewSpec, request::RunRequest},
    base::Failure,
    evidence::{Approval, fix_loop::FixResult, ledger::Ledger},
    store::Scope,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    Capture(Box<CaptureOrder>),
    Review(Box<ReviewOrder>),
    Approve(ApproveOrder),
    Notify(Box<NotifyOrder>),
    #[serde(rename = "errand")]
    Step(Box<StepOrder>),
    Status(Box<StatusOrder>),
}

/// Take snapshot `number`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CaptureOrder {
    pub scope: Scope,
    pub number: u32,
    /// The resource's name, which labels the snapshot if nothing else does.
    pub name: String,
    pub started_at: Timestamp,
    pub spec: CaptureSpec,
    pub request: RunRequest,
}

/// Judge a snapshot as run `number`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReviewOrder {
    pub scope: Scope,
    pub number: u32,
    /// The review's name.
    pub name: String,
    pub started_at: Timestamp,
    pub spec: ReviewSpec,
    pub request: RunRequest,
    /// The review's own scope, or that of the VisualCapture in `captureRef`.
    pub snapshot_scope: Scope,
    pub snapshot: u32,
    /// The scope of the review in `baseline.review`; none if that is unset or no such review exists.
    pub borrowed_scope: Option<Scope>,
    #[serde(default, rename = "change")]
    pub context: RunContext,
}

/// What the host of a run knows beside its spec, for the stage that judges it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RunContext {
    /// A loop of fixes begins with this run.
    pub restart: bool,
    /// What the fixer said since the previous run.
    pub fix: Option<FixResult>,
    /// Why there is no snapshot to judge.
    pub stopped: Option<Failure>,
    /// How the application ended during the capture. The run has a verdict only if its log says why.
    pub crash: Option<Failure>,
    pub ledger: Option<Ledger>,
    /// The signed link that the report will have.
    pub report_link: Option<String>,
    /// The review's namespace, in a cluster.
    pub namespace: Option<String>,
}

/// Record an approval and judge its run again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ApproveOrder {
    pub scope: Scope,
    pub approval: Approval,
}

impl Order {
    pub fn scope(&self) -> &Scope {
        match self {
            Self::Capture(order) => &order.scope,
            Self::Review(order) => &order.scope,
            Self::Approve(order) => &order.scope,
            Self::Notify(order) => &order.scope,
            Self::Step(order) => &order.review.scope,
            Self::Status(order) => &order.scope,
        }
    }

    /// Unique within the scope.
    pub fn name(&self) -> String {
        match self {
            Self::Capture(order) => order.work_name(),
            Self::Review(order) => format!("review-{}", order.number),
            Self::Approve(order) => format!("approve-{}", order.approval.id),
            Self::Notify(order) => format!("notify-{}", order.id),
            Self::Step(order) => format!("{}-{}", order.kind(), order.review.number),
            Self::Status(order) => format!("status-{}-{}", order.status.run, order.judgement),
        }
    }

    /// Where the order is stored.
    pub fn key(&self) -> String {
        self.scope().order(&self.name())
    }

    /// The folder for the worker's unfinished state.
    pub fn work(&self) -> String {
        self.scope().work(&self.name())
    }

    /// Where a worker publishes its latest [`Update`](crate::base::Update).
    pub fn progress(&self, shard: u32) -> String {
        format!("{}/progress/{shard}.json", self.work())
    }
}

impl ReviewOrder {
    /// Where a step of this run leaves what it found.
    pub fn step_result(&self, name: &str) -> String {
        self.scope.step_result(self.number, name)
    }
}

impl CaptureOrder {
    fn work_name(&self) -> String {
        format!("capture-{}", self.number)
    }

    /// The key of `path` within the state that the shards share.
    pub fn work(&self, path: &str) -> String {
        format!("{}/{path}", self.scope.work(&self.work_name()))
    }
}
