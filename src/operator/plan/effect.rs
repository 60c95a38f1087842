//! The changes that a plan can ask for.

use std::{collections::BTreeSet, time::Duration};

use super::program::ProgramLaunch;
use crate::{
    api::{VisualCapture, lending::Voucher, sources::Reference, status::Wanted},
    base::Failure,
    operator::numbers::Series,
    pipeline::{
        approve::hand_on::HandOn,
        order::{Order, ReviewOrder},
    },
    store::Scope,
};

#[derive(Debug)]
pub enum Effect {
    /// Reserves a run's number, so that no other resource with the same history key takes it.
    Claim {
        scope: Scope,
        series: Series,
        number: u32,
    },
    /// Stores an order and creates its Job.
    Start(Box<Launch>),
    /// Creates the Job of a user's program, and before it an environment's Service.
    Run(Box<ProgramLaunch>),
    DeleteService {
        name: String,
    },
    /// Deletes a Job and its pods.
    Stop {
        job: String,
        uid: String,
    },
    /// Removes an order and its unfinished state, which also ends its workers' access.
    Release {
        scope: Scope,
        order: String,
    },
    /// Ends a capture that its workers will not end.
    SealSnapshot {
        scope: Scope,
        number: u32,
        failure: Failure,
        at: jiff::Timestamp,
    },
    /// Ends a run that its worker will not end.
    SealRun {
        order: Box<ReviewOrder>,
        failure: Failure,
    },
    /// Creates a review's own capture, or replaces it at the version that it carries.
    PutCapture(Box<VisualCapture>),
    /// Asks someone else's capture for a snapshot, if it is still at `version`.
    Want {
        capture: String,
        version: Option<String>,
        wanted: Wanted,
    },
    DeleteCapture {
        name: String,
    },
    /// Tells a lender what was approved on its borrower.
    HandOn(Box<HandOn>),
    /// Takes a voucher off a lender.
    Redeem(Voucher),
}

/// A worker Job to run.
#[derive(Debug)]
pub struct Launch {
    pub order: Order,
    pub run: u32,
    pub timeout: Duration,
}

impl Launch {
    pub fn component(&self) -> &'static str {
        match &self.order {
            Order::Capture(_) => "capture",
            Order::Review(_) => "review",
            Order::Approve(_) => "approve",
            Order::Notify(_) => "notify",
            Order::Status(_) => "status",
            Order::Step(order) => order.kind(),
        }
    }

    /// The only values that the Job is given, so that the pod with the browser never holds the model's key.
    pub fn references(&self) -> BTreeSet<Reference> {
        match &self.order {
            Order::Capture(order) => Reference::all_in(&order.spec),
            Order::Review(order) => Reference::all_in(&(&order.spec.panel, &order.spec.pull_request)),
            Order::Approve(_) => BTreeSet::new(),
            Order::Notify(order) => Reference::all_in(order),
            Order::Step(order) => order.references(),
            Order::Status(order) => Reference::all_in(&order.pull),
        }
    }
}

/// A Kubernetes Event on the resource.
#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub warning: bool,
    pub reason: String,
    pub message: String,
}
