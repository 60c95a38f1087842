//! The steps around a capture, for a review with a pull request, an environment or server logs.
//!
//! A failure is noted in `status.error` and skips to the cleanup, so that the run ends only after its teardown.

use std::{collections::BTreeMap, time::Duration};

use kube::ResourceExt;

use super::Planner;
use crate::{
    api::{
        ReviewSpec,
        change::LOGS_LABEL,
        status::{Phase, Step, Steps},
    },
    evidence::Failure,
    operator::{
        labels,
        plan::{Effect, Launch, SUPERSEDED, conditions::bounded, program::ENVIRONMENT, stage::Progress},
    },
    pipeline::{
        change::{
            choose::Choice,
            collect::Collected,
            errand::{ErrandOrder, LogSource, Task},
        },
        order::Order,
    },
};

const ERRAND_TIMEOUT: Duration = Duration::from_secs(5 * 60);

pub fn has_steps(spec: &ReviewSpec) -> bool {
    spec.change.environment.is_some() || Collected::is_needed(spec)
}

impl Planner<'_> {
    /// Takes the run one step further. It has failed only when it is ready to be sealed.
    pub(super) fn take_step(&mut self, mut steps: Steps, superseded: Option<Failure>) -> Progress {
        self.note_migrations(&mut steps);
        let step = steps.current;
        let abort = superseded.clone().or_else(|| self.plan.status.common.error.clone());
        let progress = match (step, abort.or_else(|| self.environment_lost(&steps))) {
            (Step::CleaningUp, _) => self.clean_up(&mut steps),
            (Step::TearingDown, _) => self.tear_down(&mut steps),
            (_, Some(failure)) => Progress::Failed(failure),
            (Step::ChoosingFlows, None) => self.choose_flows(&mut steps),
            (Step::Provisioning, None) => self.provision(&mut steps),
            (Step::Capturing, None) => self.get_snapshot(),
            (Step::Collecting, None) => self.collect(),
        };
        steps.current = match (&progress, step) {
            (Progress::Going | Progress::HeldUp(_), _) | (_, Step::TearingDown) => step,
            (Progress::Failed(failure), _) => {
                self.abort(step, failure);
                Step::CleaningUp
            }
            (_, Step::ChoosingFlows) => Step::Provisioning,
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
        match step {
            Step::ChoosingFlows => self.dismiss(&self.errand(Task::Choose)),
            Step::Collecting => self.dismiss(&self.errand(Task::Collect { logs: None })),
            // Its flows must not go on behind the cleanup.
            Step::Capturing if self.plan.status.snapshot.is_none() => self.drop_own_capture(),
            _ => {}
        }
    }

    /// A pull request hears of a run that failed too, and only the review's Job has the token to tell it.
    fn after_teardown(&mut self, superseded: Option<Failure>) -> Progress {
        let told = |failure: &Failure| self.spec.change.pull_request.is_some() && failure.reason != SUPERSEDED;
        match superseded.or(self.plan.status.common.error.clone()).filter(|failure| !told(failure)) {
            Some(failure) => Progress::Failed(failure),
            None => {
                self.plan.enter(Phase::Reviewing, self.at.now);
                Progress::Going
            }
        }
    }

    fn errand(&self, task: Task) -> Launch {
        let review = self.review_order();
        Launch {
            run: review.number,
            timeout: ERRAND_TIMEOUT,
            order: Order::Errand(Box::new(ErrandOrder { task, review })),
        }
    }

    fn dismiss(&mut self, errand: &Launch) {
        self.plan.stop(&errand.order.name(), self.at);
        self.plan.effects.push(Effect::Release { scope: self.scope(), order: errand.order.name() });
    }

    fn run_errand(&mut self, task: Task, done: bool) -> Progress {
        let errand = self.errand(task);
        let order = errand.order.name();
        let progress = if done { Progress::Succeeded } else { self.plan.supervise(errand, self.since(), self.at) };
        if matches!(progress, Progress::Succeeded | Progress::Failed(_)) {
            self.plan.effects.push(Effect::Release { scope: self.scope(), order });
        }
        progress
    }

    fn choose_flows(&mut self, steps: &mut Steps) -> Progress {
        if !Choice::is_needed(&self.spec) {
            return Progress::Succeeded;
        }
        steps.skipped_flows = self.observed.choice.iter().flat_map(|choice| choice.skipped.clone()).collect();
        match self.run_errand(Task::Choose, self.observed.choice.is_some()) {
            Progress::Failed(failure) => {
                self.plan.warn(&Failure::new("FlowsNotChosen", format!("Every flow runs, because of {failure}")));
                Progress::Succeeded
            }
            progress => progress,
        }
    }

    fn collect(&mut self) -> Progress {
        if !Collected::is_needed(&self.spec) {
            return Progress::Succeeded;
        }
        let logs = self.spec.change.server_logs.as_ref().map(|logs| self.log_source(&logs.selector));
        let optional = logs.is_none();
        match self.run_errand(Task::Collect { logs }, self.observed.collected) {
            // Source maps only make a diagnosis better. A log that was not searched could hide an exception.
            Progress::Failed(failure) if optional => {
                self.plan.warn(&failure);
                Progress::Succeeded
            }
            progress => progress,
        }
    }

    fn log_source(&self, selector: &BTreeMap<String, String>) -> LogSource {
        let (own, since) = (selector.is_empty(), self.inputs().fresh_since.unwrap_or_default());
        let labels = if own {
            let mut labels = labels::selecting(ENVIRONMENT, &self.review.uid().unwrap_or_default());
            labels.insert(labels::RUN.into(), self.number().to_string());
            labels
        } else {
            selector.clone().into_iter().chain([(LOGS_LABEL.into(), "allowed".into())]).collect()
        };
        LogSource { labels, container: own.then(|| labels::PROGRAM_CONTAINER.into()), since, own }
    }
}
