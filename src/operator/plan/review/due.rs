//! Whether a run is due, and why.

use std::time::Duration;

use jiff::Timestamp;

use super::{Given, ReviewPlan, finish, steps::has_new_snapshot};
use crate::{
    api::status::{Cause, Phase, ReviewStatus},
    operator::plan::{
        after,
        conditions::{Situation, show},
        inputs::new_request,
    },
};

/// How long a result stays in status before a scheduled run takes it away, so that a gate that polls sees it.
const ON_SHOW: Duration = Duration::from_secs(2);

/// Every reason for a run. Each holds until a run starts, so however many arrive meanwhile they make one run.
#[derive(Clone, Copy, Debug)]
pub struct Due<'a> {
    pub created: bool,
    fix: bool,
    recapture: bool,
    rollout: bool,
    rejudge: bool,
    /// Whether the application may have been replaced unseen since its snapshot was taken.
    untied: bool,
    approved: bool,
    pub request: Option<&'a str>,
    pub scheduled: bool,
    pub new_snapshot: bool,
}

impl<'a> Due<'a> {
    pub fn of(status: &ReviewStatus, given: Given<'a>) -> Self {
        let edits = given.edits(status);
        Self {
            created: status.common.inputs.is_none(),
            recapture: edits.capture,
            rollout: given.workloads.has_unreviewed_rollout(status),
            // A superseded run is made up for even if the edit has been undone.
            rejudge: edits.judgement || status.last_was_superseded(),
            untied: !status.is_tied_to_workloads(),
            approved: status.failure_predates_approval(),
            fix: status.memory.fixing.is_some(),
            request: new_request(&given.review.metadata, &status.common),
            scheduled: status.next_run_time.is_some_and(|time| time <= given.at.now),
            new_snapshot: has_new_snapshot(status, given.observed.referenced_capture.as_deref()),
        }
    }

    pub fn cause(&self) -> Option<Cause> {
        let causes = [
            (self.created, Cause::Created),
            (self.rollout, Cause::Rollout),
            (self.recapture || self.rejudge, Cause::SpecChanged),
            (self.request.is_some() || self.approved, Cause::Requested),
            (self.fix, Cause::Fix),
            (self.scheduled, Cause::Schedule),
            (self.new_snapshot, Cause::NewSnapshot),
        ];
        causes.into_iter().find(|(holds, _)| *holds).map(|(_, cause)| cause)
    }

    /// Whether the last result no longer stands for the application and the spec.
    pub fn outdates_result(&self) -> bool {
        self.created || self.recapture || self.rollout || self.rejudge || self.fix || self.approved
    }

    pub fn needs_fresh_snapshot(&self) -> bool {
        self.is_of_new_application() || self.approved || (self.rejudge && self.untied)
    }

    /// Whether the run is meant to look at the application again, as opposed to judging it by other rules.
    pub fn is_of_new_application(&self) -> bool {
        self.created || self.recapture || self.rollout || self.request.is_some() || self.scheduled || self.fix
    }

    /// Whether the run may leave out what its request leaves out, because nothing else counts on it.
    pub fn is_only_requested(&self) -> bool {
        Self { request: None, ..*self }.cause().is_none()
    }
}

pub fn enqueue(plan: &mut ReviewPlan, given: Given) {
    if given.review.spec.recurrence.suspend {
        if plan.status.common.run.is_none() {
            show_never_ran(plan, given.at.now);
        }
    } else if let Some(cause) = Due::of(&plan.status, given).cause() {
        let shown_until = after(plan.status.common.since(given.at.now), ON_SHOW);
        if cause == Cause::Schedule && given.at.now < shown_until {
            return plan.wake_by(shown_until);
        }
        finish::hide_verdict(&mut plan.status);
        plan.enqueue(cause, given.at.now);
        if plan.status.memory.fixing.is_none() {
            given.workloads.wait(plan, given.spec.revision.as_deref(), given.at.now);
        }
    }
}

pub fn show_never_ran(plan: &mut ReviewPlan, now: Timestamp) {
    plan.enter(Phase::Suspended, now);
    let message = "The review is suspended and has never run.";
    show(&mut plan.status.common, Situation::NeverRan, "Suspended", message, now);
}
