//! Starts and follows the errands of a run: the one that reads the pull request, and the one that follows the logs.

use std::{collections::BTreeMap, time::Duration};

use kube::ResourceExt;

use super::Planner;
use crate::{
    api::{change::LOGS_LABEL, status::Steps},
    base::{Failure, Reason},
    operator::{
        labels,
        plan::{Effect, Launch, PodState, after, program::ENVIRONMENT, stage::Progress},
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

const TIMEOUT: Duration = Duration::from_secs(5 * 60);

impl Planner<'_> {
    fn errand(&self, task: Task) -> Launch {
        let review = self.review_order();
        let follows = matches!(task, Task::Collect { logs: Some(_) });
        Launch {
            run: review.number,
            timeout: if follows { self.longest_use() + TIMEOUT } else { TIMEOUT },
            order: Order::Errand(Box::new(ErrandOrder { task, review })),
        }
    }

    fn collecting(&self) -> Task {
        Task::Collect { logs: self.spec.change.logs().map(|logs| self.log_source(&logs.selector)) }
    }

    pub(super) fn dismiss(&mut self, task: Task) {
        let order = self.errand(task).order.name();
        self.plan.stop(&order, self.at);
        self.plan.effects.push(Effect::Release { scope: self.scope(), order });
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

    pub(super) fn choose_flows(&mut self, steps: &mut Steps) -> Progress {
        if !Choice::is_needed(&self.spec) {
            return Progress::Succeeded;
        }
        // This errand posts `pending`, which an earlier run's result must not overwrite.
        if !self.plan.status.due_statuses.is_empty() && self.at.job(&self.errand(Task::Choose).order.name()).is_none() {
            self.plan.wake_by(after(self.at.now, TIMEOUT));
            return Progress::Going;
        }
        steps.skipped_flows = self.observed.choice.iter().flat_map(|choice| choice.skipped.clone()).collect();
        match self.run_errand(Task::Choose, self.observed.choice.is_some()) {
            Progress::Failed(failure) => {
                self.plan.warn(&Failure::new(Reason::FlowsNotChosen, format!("Every flow runs, because of {failure}")));
                Progress::Succeeded
            }
            progress => progress,
        }
    }

    /// Succeeds once the errand runs, so that the application logs nothing before it is followed.
    pub(super) fn follow_logs(&mut self) -> Progress {
        if self.spec.change.logs().is_none() {
            return Progress::Succeeded;
        }
        let errand = self.errand(self.collecting());
        match self.at.pod(&errand.order.name()) {
            Some(pod) if pod.state == PodState::Running => Progress::Succeeded,
            _ => self.plan.supervise(errand, self.since(), self.at),
        }
    }

    /// Why the errand that follows the logs has given up.
    pub(super) fn logs_lost(&self) -> Option<Failure> {
        self.spec.change.logs()?;
        match &self.at.pod(&self.errand(self.collecting()).order.name())?.state {
            PodState::Failed(failure) => Some(failure.clone()),
            _ => None,
        }
    }

    pub(super) fn collect(&mut self, steps: &mut Steps) -> Progress {
        if !Collected::is_needed(&self.spec) {
            return Progress::Succeeded;
        }
        let (follows, done, deadline) =
            (self.spec.change.logs().is_some(), self.observed.collected, after(self.since(), TIMEOUT));
        if follows && !done {
            if self.at.now >= deadline {
                let message = "the server's log was not read to its end in time. Make it log less.";
                return Progress::Failed(Failure::new(Reason::ServerLogUnavailable, message));
            }
            self.plan.wake_by(deadline);
            // Its order is stored again, now with the snapshot's number, and that tells it to finish.
            if !steps.logs_ending && self.at.observed.setback.is_none() {
                steps.logs_ending = true;
                self.plan.effects.push(Effect::Start(Box::new(self.errand(self.collecting()))));
                return Progress::Going;
            }
        }
        match self.run_errand(self.collecting(), done) {
            // Source maps only make a diagnosis better. A log that was not searched could hide an exception.
            Progress::Failed(failure) if !follows => {
                self.plan.warn(&failure);
                Progress::Succeeded
            }
            progress => progress,
        }
    }

    fn log_source(&self, selector: &BTreeMap<String, String>) -> LogSource {
        let own = selector.is_empty();
        let (labels, since) = if own {
            let mut labels = labels::selecting(ENVIRONMENT, &self.review.uid().unwrap_or_default());
            labels.insert(labels::RUN.into(), self.number().to_string());
            // From its start, whatever the node's clock says.
            (labels, jiff::Timestamp::UNIX_EPOCH)
        } else {
            let labels = selector.clone().into_iter().chain([(LOGS_LABEL.into(), "allowed".into())]).collect();
            (labels, self.inputs().fresh_since.unwrap_or_default())
        };
        LogSource { labels, container: own.then(|| labels::PROGRAM_CONTAINER.into()), since, own }
    }
}
