//! Plans an AcceptanceReview: a run becomes due, starts, gets its snapshot, is judged and is reported.

mod approval;
mod commit_status;
mod due;
mod environment;
mod errands;
mod finish;
mod fix;
mod judge;
mod notify;
mod rollout;
mod schedule;
mod snapshot;
mod standing;
mod start;
mod steps;

use std::{borrow::Cow, sync::Arc};

use jiff::Timestamp;
use kube::ResourceExt;
pub use snapshot::own_capture_name;

use super::{
    Backends, Observed, Plan, Setup, Workload,
    inputs::{Edits, compare},
    program::{CLEANUP, ENVIRONMENT, FIX, of_run},
    stage::Moment,
};
use crate::{
    api::{
        AcceptanceReview, ReviewSpec, VisualCapture,
        status::{Inputs, Phase, ReviewStatus},
    },
    evidence::run::ScoreRow,
    operator::digest::digest,
    pipeline::change::{choose::Choice, fixer},
    store::{RunIndex, Scope},
};

/// How many finished runs status lists.
pub const HISTORY: usize = 10;

#[derive(Clone, Debug, Default)]
pub struct ObservedReview {
    pub common: Observed,
    /// The capture that the review has made for itself.
    pub own_capture: Option<Arc<VisualCapture>>,
    /// The capture that `captureRef` names.
    pub referenced_capture: Option<Arc<VisualCapture>>,
    /// The workload of each trigger, in order.
    pub workloads: Vec<Option<Workload>>,
    /// What serves the target, if that names a Service in the namespace.
    pub backends: Option<Backends>,
    /// The scope of the review that `baseline.review` names.
    pub borrowed_scope: Option<Scope>,
    /// The name of another review with the same `historyKey`. Looked for only while a run is due.
    pub shares_key_with: Option<String>,
    /// The latest judgement of `status.run`. Read only while a run is due or in progress.
    pub result: Option<RunIndex>,
    /// The latest judgement of the run that is being approved.
    pub approved: Option<RunIndex>,
    /// What the errand of the step in hand has stored.
    pub choice: Option<Choice>,
    pub collected: bool,
    /// The history that an earlier resource left under the same key, the oldest first.
    pub inherited: Vec<ScoreRow>,
}

pub fn plan(review: &AcceptanceReview, observed: &ObservedReview, setup: &Setup, now: Timestamp) -> Plan<ReviewStatus> {
    let mut plan = Plan::observing(review.status.as_ref(), review.metadata.generation, setup);
    let (spec, generation) = (&review.spec, plan.status.common.observed_generation);
    let present = Inputs {
        generation,
        capture: digest(&(&spec.capture, &spec.capture_ref, &spec.revision, &spec.change)),
        judgement: digest(&(&spec.panel, &spec.policy, &spec.baseline)),
        folder: Scope::of_review(review).folder().into(),
        ..Default::default()
    };
    let edits = plan.status.common.inputs.as_mut().map(|recorded| compare(recorded, &present)).unwrap_or_default();
    // An edit may have lowered `keepRuns`.
    plan.prune = review
        .status
        .as_ref()
        .is_some_and(|old| old.common.run.is_some() && old.common.observed_generation != generation);
    let at = Moment { observed: &observed.common, setup, now };
    let mut spec = Cow::Borrowed(spec);
    plan.status.fix.iter().for_each(|fix| fixer::follow(spec.to_mut(), fix));
    let mut planner = Planner { review, spec, observed, present, edits, at, plan };

    planner.track_schedule();
    planner.track_rollouts();
    planner.follow_deliveries();
    planner.follow_commit_statuses();
    planner.approve();
    match planner.plan.status.common.phase {
        Some(phase) if phase.is_running() => planner.run(),
        Some(phase) if phase.is_pending() => planner.start(),
        _ => planner.enqueue_if_due(),
    }
    planner.show_standing();
    planner.tidy();
    planner.plan
}

struct Planner<'a> {
    review: &'a AcceptanceReview,
    /// The spec, with the image and the commit that a fixer has made.
    spec: Cow<'a, ReviewSpec>,
    observed: &'a ObservedReview,
    /// The inputs that a run would start with now.
    present: Inputs,
    edits: Edits,
    at: Moment<'a>,
    plan: Plan<ReviewStatus>,
}

impl Planner<'_> {
    /// What the latest run was started with.
    fn inputs(&self) -> &Inputs {
        self.plan.status.common.inputs.as_ref().unwrap_or(&self.present)
    }

    /// The number of the latest run.
    fn number(&self) -> u32 {
        self.plan.status.common.run.unwrap_or_default()
    }

    /// When the phase or the step in hand began.
    fn since(&self) -> Timestamp {
        self.plan.status.common.phase_since.unwrap_or(self.at.now)
    }

    fn scope_of(&self, folder: &str) -> Scope {
        Scope::of_folder(&self.review.namespace().unwrap_or_default(), folder)
    }

    /// Where the latest run is kept.
    fn scope(&self) -> Scope {
        self.scope_of(&self.inputs().folder)
    }

    fn tidy(&mut self) {
        let status = &self.plan.status;
        let components: &[&str] = match status.common.phase {
            Some(Phase::Capturing) => &["choose", ENVIRONMENT, "collect", CLEANUP],
            Some(Phase::Reviewing) => &["review"],
            _ if status.fixing.as_ref().is_some_and(|fixing| !fixing.ended) => &[FIX],
            _ => &[],
        };
        let mut current: Vec<String> = components.iter().map(|component| of_run(component, self.number())).collect();
        current.extend(self.approval_launch().map(|launch| launch.order.name()));
        current.extend(self.commit_status_launch().map(|launch| launch.order.name()));
        current.extend(status.deliveries.iter().map(|delivery| delivery.order.clone()));
        let keep_runs = self.review.spec.recurrence.keep_runs;
        self.plan.tidy(&current, keep_runs, self.at);
        for pruned in self.plan.status.history.iter_mut().skip(keep_runs as usize) {
            pruned.report = None;
        }
    }
}
