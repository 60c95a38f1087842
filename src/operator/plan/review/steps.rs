//! The steps around a capture, for a review with a pull request, an environment or server logs.
//!
//! A failure is noted in `status.error` and skips to the cleanup, so that the run ends only after its teardown.

use super::Planner;
use crate::{
    api::{
        ReviewSpec,
        status::{Phase, Step, Steps},
    },
    base::{Failure, Reason},
    operator::plan::{conditions::bounded, stage::Progress},
    pipeline::change::{collect::Collected, errand::Task},
};

pub fn has_steps(spec: &ReviewSpec) -> bool {
    spec.change.environment.is_some() || Collected::is_needed(spec)
}

impl Planner<'_> {
    /// Takes the run one step further. It has failed only when it is ready to be sealed.
    pub(super) fn take_step(&mut self, mut steps: Steps, superseded: Option<Failure>) -> Progress {
        self.note_environment(&mut steps);
        let step = steps.current;
        let abort = superseded.clone().or_else(|| self.plan.status.common.error.clone());
        let progress = match (step, abort.or_else(|| self.environment_lost(&steps)).or_else(|| self.logs_lost())) {
            (Step::CleaningUp, _) => self.clean_up(&mut steps),
            (Step::TearingDown, _) => self.tear_down(&mut steps),
            (_, Some(failure)) => Progress::Failed(failure),
            (Step::ChoosingFlows, None) => self.choose_flows(&mut steps),
            (Step::FollowingLogs, None) => self.follow_logs(),
            (Step::Provisioning, None) => self.provision(&mut steps),
            (Step::Capturing, None) => self.get_snapshot(),
            (Step::Collecting, None) => self.collect(&mut steps),
        };
        steps.current = match (&progress, step) {
            (Progress::Going | Progress::HeldUp(_), _) | (_, Step::TearingDown) => step,
            (Progress::Failed(failure), _) => {
                self.abort(step, failure);
                Step::CleaningUp
            }
            (_, Step::ChoosingFlows) => Step::FollowingLogs,
            (_, Step::FollowingLogs) => Step::Provisioning,
            (_, Step::Provisioning) => Step::Capturing,
            (_, Step::Capturing) => Step::Collecting,
            (_, Step::Collecting) => Step::CleaningUp,
            (_, Step::CleaningUp) => Step::TearingDown,
        };
        let moved = steps.current != step;
        self.plan.status.steps = Some(steps);
        match progress {
            _ if moved => {
                self.plan.status.common.phase_since = Some(self.at.now);
                Progress::Going
            }
            Progress::Succeeded => self.after_teardown(superseded),
            waiting => waiting,
        }
    }

    fn abort(&mut self, step: Step, failure: &Failure) {
        self.plan.status.common.error = Some(bounded(failure));
        self.dismiss(if step == Step::ChoosingFlows { Task::Choose } else { Task::Collect { logs: None } });
        // Its flows must not go on behind the cleanup.
        if step == Step::Capturing && self.plan.status.snapshot.is_none() {
            self.drop_own_capture();
        }
    }

    /// A pull request hears of a run that failed too, and only the review's Job has the token to tell it.
    fn after_teardown(&mut self, superseded: Option<Failure>) -> Progress {
        let told = |failure: &Failure| self.spec.change.pull_request.is_some() && failure.reason != Reason::Superseded;
        match superseded.or(self.plan.status.common.error.clone()).filter(|failure| !told(failure)) {
            Some(failure) => Progress::Failed(failure),
            None => {
                self.plan.enter(Phase::Reviewing, self.at.now);
                Progress::Going
            }
        }
    }
}
