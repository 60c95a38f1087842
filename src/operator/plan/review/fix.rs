//! The loop of fixes: a failing verdict starts the user's fixer, and its end makes another run due.

use super::Planner;
use crate::{
    api::status::{
        ConditionType::{Escalated, Posted},
        Fixing, Phase, Truth,
    },
    base::{Failure, Reason},
    evidence::{Verdict, change::FixResult, run, run::RunSummary},
    operator::plan::{
        conditions::{bounded, remove, set},
        program::{FIX, ProgramLaunch, Purpose, of_run},
        stage::Progress,
    },
    pipeline::change::fixer,
};

impl Planner<'_> {
    /// An approval can end an escalation too, so the condition follows whichever judgement is shown.
    pub(super) fn show_escalation(&mut self, summary: &RunSummary) {
        let status = &mut self.plan.status.common;
        match &summary.loop_stopped {
            Some(it) => set(status, Escalated, Truth::True, it.reason.as_str(), &it.message, self.at.now),
            None => remove(status, Escalated),
        }
    }

    /// Reports what a finished run means for its pull request and the loop, and calls the fixer if that goes on.
    pub(super) fn continue_loop(&mut self, summary: &RunSummary) {
        let now = self.at.now;
        match &summary.posting_error {
            Some(it) => set(&mut self.plan.status.common, Posted, Truth::False, it.reason.as_str(), &it.message, now),
            None => remove(&mut self.plan.status.common, Posted),
        }
        let escalation = summary.escalation.as_ref().map(|message| Failure::new(Reason::Escalated, message));
        summary.posting_error.iter().chain(&escalation).for_each(|failure| self.plan.warn(failure));
        self.plan.status.iteration = Some(summary.iteration).filter(|_| self.spec.change.fix.is_some());

        let goes_on = summary.verdict == Some(Verdict::Fail) && summary.loop_stopped.is_none();
        if goes_on && self.spec.change.fix.is_some() && !self.due().outdates_result() {
            self.plan.status.fixing = Some(Fixing::default());
        }
    }

    /// Whether the latest run is of an image or a commit that a fixer made, and that the spec does not name.
    pub(super) fn reviews_unapplied_fix(&self) -> bool {
        self.inputs().after_fix && self.plan.status.fixing.is_none() && self.spec.change != self.review.spec.change
    }

    /// Whether the due run has to wait for the fixer.
    pub(super) fn wait_for_fixer(&mut self) -> bool {
        let Some(mut fixing) = self.plan.status.fixing.clone().filter(|fixing| !fixing.ended) else { return false };
        let (run, now, setup) = (self.number(), self.at.now, self.at.setup);
        let name = of_run(FIX, run);
        let Some(fix) = self.spec.change.fix.clone() else {
            self.plan.status.fixing = None;
            self.plan.stop(&name, self.at);
            return false;
        };
        if self.spec.recurrence.suspend && fixing.job.is_none() && self.at.job(&name).is_none() {
            return false;
        }
        // Waiting holds no place among the concurrent runs.
        self.plan.enter(Phase::Waiting, now);
        let findings = format!("{}{}", setup.service_url, setup.signer.run_path(&self.scope(), run, run::FILE));
        let launch =
            ProgramLaunch { purpose: Purpose::Fix { program: fix.program, findings }, run, timeout: fix.timeout.0 };
        let progress = self.plan.run_once(launch, &mut fixing.job, self.since(), self.at);
        let written = self.at.pod(&name).and_then(|pod| pod.said.as_deref()).unwrap_or_default();
        let result = match progress {
            Progress::Going => {
                self.plan.working("Fixing", &format!("The fixer is working on the findings of run {run}."), now);
                None
            }
            Progress::HeldUp(by) => {
                self.plan.held_up(&by, now);
                None
            }
            Progress::Succeeded => Some(fixer::result(written, None)),
            Progress::Failed(failure) => Some(fixer::result(written, Some(bounded(&failure).to_string()))),
        };
        if let Some(result) = result {
            fixing.ended = true;
            self.record_fix(result);
        }
        self.plan.status.fixing = Some(fixing);
        true
    }

    fn record_fix(&mut self, result: FixResult) {
        match &result.error {
            Some(error) => self.plan.warn(&Failure::new(Reason::FixerFailed, error)),
            None => self.plan.tell("FixerEnded", "The fixer has ended, and its work is reviewed next."),
        }
        // A fixer that names no image or commit has left the last ones standing.
        let earlier = self.plan.status.fix.take().unwrap_or_default();
        let (image, head) = (result.image.or(earlier.image), result.head.or(earlier.head));
        self.plan.status.fix = Some(FixResult { image, head, ..result });
        // The wait for a rollout that the fixer began starts now.
        self.plan.status.common.phase_since = Some(self.at.now);
    }

    /// For a run that is starting: whether it reviews a fixer's work. What a fixer said holds for that
    /// run alone, and an edited spec outranks it.
    pub(super) fn take_fix(&mut self, last_was_superseded: bool) -> bool {
        let unreviewed = self.plan.status.fixing.take().is_some() || (last_was_superseded && self.inputs().after_fix);
        if self.edits.capture || !unreviewed {
            let fix = self.plan.status.fix.take().filter(|_| unreviewed);
            self.plan.status.fix = fix.map(|fix| FixResult { image: None, head: None, ..fix });
        }
        unreviewed
    }
}
