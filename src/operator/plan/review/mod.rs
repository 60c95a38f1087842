//! Plans an AcceptanceReview: a run becomes due, starts, takes its steps, is judged and is reported.
//!
//! Each module is a few functions. They read what is [`Given`] or a part of it, and add to the plan.

mod approval;
mod commit_status;
mod due;
mod finish;
mod fix;
mod given;
mod notify;
mod rollout;
mod run;
mod schedule;
mod standing;
mod start;
mod steps;

use std::{borrow::Cow, collections::BTreeMap, sync::Arc, time::Duration};

pub use approval::pending_approval;
use jiff::Timestamp;
pub use steps::own_capture_name;

use self::{given::Given, rollout::Workloads};
use super::{
    Backends, Observed, Plan, Setup, Workload,
    inputs::catch_up,
    program::{CLEANUP, ENVIRONMENT, FIX, of_run},
    stage::Moment,
};
use crate::{
    api::{
        AcceptanceReview, VisualCapture,
        baseline::BaselineSpec,
        lending::Voucher,
        status::{Home, Inputs, Phase, ReviewStatus},
    },
    base::{Failure, Reason},
    evidence::run::ScoreRow,
    operator::digest::digest,
    pipeline::{self, approve::hand_on::HandOn, pull_request::choose::Choice},
    store::{RunIndex, Scope},
};

/// How many finished runs status lists.
pub const HISTORY: usize = 10;
/// How often a review that waits for an earlier namespace's baseline looks whether it has been handed over.
const HAND_OVER_CHECK: Duration = Duration::from_secs(10);

type ReviewPlan = Plan<ReviewStatus>;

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
    /// Why the pods of a workload do not come up, by its kind and name. Read only while a run waits.
    pub pod_troubles: BTreeMap<String, String>,
    /// The scope of the review that `baseline.review` names, if that lends to this one.
    pub borrowed_scope: Option<Scope>,
    /// The voucher that the lender has for the latest approval.
    pub voucher: Option<Voucher>,
    /// What the approval in progress means for the lender, once its run has been judged again.
    pub hand_on: Option<HandOn>,
    /// Where its history is, if that was looked up.
    pub home: Option<Home>,
    /// The name of another review that has its `historyKey`. Looked for only while a run is due, or it has no home.
    pub shares_key_with: Option<String>,
    /// The latest judgement of `status.run`. Read only while a run is due or in progress.
    pub result: Option<RunIndex>,
    /// The latest judgement of the run that is being approved.
    pub approved: Option<RunIndex>,
    /// The choice of flows, once its step has stored it.
    pub choice: Option<Choice>,
    /// Whether the worker of any other step in hand has stored its result.
    pub step_is_done: bool,
    /// The history that an earlier resource left in the same home, the oldest first.
    pub inherited: Vec<ScoreRow>,
}

impl ObservedReview {
    /// Where the review's next run goes.
    pub fn scope_of(&self, review: &AcceptanceReview) -> Scope {
        let known = Scope::of_review(review);
        self.home.as_ref().map(|home| Scope::of_folder(known.namespace(), &home.folder)).unwrap_or(known)
    }
}

pub fn plan(review: &AcceptanceReview, observed: &ObservedReview, setup: &Setup, now: Timestamp) -> ReviewPlan {
    let mut plan = Plan::observing(review.status.as_ref(), review.metadata.generation, setup);
    move_in(&mut plan, observed);
    let (spec, generation) = (&review.spec, plan.status.common.observed_generation);
    let around_capture = (&spec.pull_request, &spec.environment, &spec.server_logs, &spec.fix);
    let present = Inputs {
        generation,
        // With a profile missing, no run may go on, as one could with an edit that only concerns its judgement.
        capture: spec.origin.failure().map_or_else(
            || digest(&(&spec.capture, &spec.capture_ref, &spec.revision, around_capture)),
            |failure| digest(&(failure, &spec.revision)),
        ),
        judgement: digest(&(&spec.panel, &spec.policy, BaselineSpec { lend_to: None, ..spec.baseline.clone() })),
        profiles: spec.origin.stamp().into(),
        folder: observed.scope_of(review).folder().into(),
        ..Default::default()
    };
    plan.status.common.inputs.iter_mut().for_each(|recorded| catch_up(recorded, &present));
    // An edit may have lowered `keepRuns`.
    plan.prune = review
        .status
        .as_ref()
        .is_some_and(|old| old.common.run.is_some() && old.common.observed_generation != generation);
    let mut fixed = Cow::Borrowed(spec);
    plan.status.fix.iter().for_each(|fix| pipeline::fix::follow(fixed.to_mut(), fix));
    let given = Given {
        review,
        spec: &fixed,
        present: &present,
        observed,
        workloads: Workloads::new(&spec.recurrence.triggers, observed),
        at: Moment { observed: &observed.common, setup, now },
    };

    schedule::track(&mut plan, &spec.recurrence, now);
    given.workloads.track(&mut plan.status, now);
    let scope = given.scope(&plan.status);
    notify::follow(&mut plan, &scope, given.at);
    commit_status::follow(&mut plan, given.at);
    approval::follow(&mut plan, given);
    match plan.status.common.phase {
        Some(phase) if phase.is_running() => run::follow(&mut plan, given),
        Some(phase) if phase.is_pending() => start::start(&mut plan, given),
        _ => due::enqueue(&mut plan, given),
    }
    standing::show_standing(&mut plan.status, given);
    if plan.status.awaits_hand_over() {
        plan.wake_by(super::after(now, HAND_OVER_CHECK));
    }
    // A full store may be what holds the run up.
    plan.prune |= observed.common.error.as_ref().is_some_and(|error| error.of_store) && !is_running(&plan.status);
    let scope = given.scope(&plan.status);
    tidy(&mut plan, &scope, spec.recurrence.keep_runs, given.at);
    plan
}

fn is_running(status: &ReviewStatus) -> bool {
    status.common.phase.is_some_and(Phase::is_running)
}

fn move_in(plan: &mut ReviewPlan, observed: &ObservedReview) {
    let Some(home) = &observed.home else { return };
    let former = plan.status.home.replace(home.clone());
    if home.withheld && former.is_none_or(|former| former.folder != home.folder) {
        let message = "an earlier namespace of the same name left a history for this review, which starts without it. \
                       After a restore, an administrator can hand it over with `sightline store hand-over`.";
        plan.warn(&Failure::new(Reason::HistoryWithheld, message));
    }
}

/// Removes the Jobs that nothing waits for, and the links to runs that are no longer kept.
fn tidy(plan: &mut ReviewPlan, scope: &Scope, keep_runs: u32, at: Moment) {
    let status = &plan.status;
    let components: &[&str] = match status.common.phase {
        Some(Phase::Capturing) => &["choose", "check", ENVIRONMENT, "collect", CLEANUP],
        Some(Phase::Reviewing) => &["review"],
        _ if status.memory.fixing.as_ref().is_some_and(|fixing| !fixing.ended) => &[FIX],
        _ => &[],
    };
    let mut current = Vec::from_iter(components.iter().map(|component| of_run(component, status.common.number())));
    current.extend(approval::launch(status, scope).map(|launch| launch.order.name()));
    current.extend(commit_status::launch(&status.memory).map(|launch| launch.order.name()));
    current.extend(status.memory.deliveries.iter().map(|delivery| delivery.order.clone()));
    plan.tidy(&current, keep_runs, at);
    for superseded in [false, true] {
        let counted = plan.status.history.iter_mut().filter(|run| run.was_superseded() == superseded);
        counted.skip(keep_runs as usize).for_each(|pruned| pruned.report = None);
    }
}
