//! Whether a run is due, and why.

use std::time::Duration;

use super::Planner;
use crate::{
    api::status::{Cause, Phase},
    base::Reason,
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

impl Due<'_> {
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

impl<'a> Planner<'a> {
    pub(super) fn last_was_superseded(&self) -> bool {
        let last = self.plan.status.history.first();
        last.is_some_and(|last| last.run == self.number() && last.reason == Some(Reason::Superseded))
    }

    pub(super) fn due(&self) -> Due<'a> {
        let status = &self.plan.status;
        Due {
            created: status.common.inputs.is_none(),
            recapture: self.edits.capture,
            rollout: self.has_unreviewed_rollout(),
            // A superseded run is made up for even if the edit has been undone.
            rejudge: self.edits.judgement || self.last_was_superseded(),
            untied: !status.is_tied_to_workloads(),
            approved: status.failure_predates_approval(),
            fix: status.fixing.is_some(),
            request: new_request(&self.review.metadata, &status.common),
            scheduled: status.next_run_time.is_some_and(|time| time <= self.at.now),
            new_snapshot: self.has_new_snapshot(),
        }
    }

    pub(super) fn enqueue_if_due(&mut self) {
        if self.review.spec.recurrence.suspend {
            if self.plan.status.common.run.is_none() {
                self.show_never_ran();
            }
        } else if let Some(cause) = self.due().cause() {
            let shown_until = after(self.since(), ON_SHOW);
            if cause == Cause::Schedule && self.at.now < shown_until {
                return self.plan.wake_by(shown_until);
            }
            self.hide_verdict();
            self.plan.enqueue(cause, self.at.now);
            if self.plan.status.fixing.is_none() {
                self.wait_for_rollouts();
            }
        }
    }

    pub(super) fn show_never_ran(&mut self) {
        self.plan.enter(Phase::Suspended, self.at.now);
        let message = "The review is suspended and has never run.";
        show(&mut self.plan.status.common, Situation::NeverRan, "Suspended", message, self.at.now);
    }
}
