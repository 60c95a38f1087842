//! The steps that a worker of their own takes: reading the pull request, checking the reviewers and following the logs.

use std::{collections::BTreeMap, time::Duration};

use kube::ResourceExt;

use super::environment::longest_use;
use crate::{
    api::{
        server_logs::LOGS_LABEL,
        status::{ReviewStatus, Step, Steps},
    },
    base::{Failure, Reason},
    operator::{
        labels,
        plan::{
            Effect, Launch, PodState, after,
            program::ENVIRONMENT,
            review::{Given, ReviewPlan},
            stage::{Moment, Progress},
        },
    },
    pipeline::{
        collect::Collected,
        order::Order,
        sequence::Event,
        step::{LogSource, StepOrder, Task},
    },
};

const TIMEOUT: Duration = Duration::from_secs(5 * 60);

fn launch(status: &ReviewStatus, given: Given, task: Task) -> Launch {
    let follows = matches!(task, Task::Collect { logs: Some(_) });
    Launch {
        run: status.common.number(),
        timeout: if follows { longest_use(given.spec) + TIMEOUT } else { TIMEOUT },
        order: Order::Step(Box::new(StepOrder { task, review: given.order(status) })),
    }
}

fn collector(status: &ReviewStatus, given: Given) -> Launch {
    let logs = given.spec.logs().map(|logs| log_source(status, given, &logs.selector));
    launch(status, given, Task::Collect { logs })
}

fn release(launch: &Launch) -> Effect {
    Effect::Release { scope: launch.order.scope().clone(), order: launch.order.name() }
}

/// Stops the worker that `step` may have running.
pub fn dismiss(plan: &mut ReviewPlan, given: Given, step: Step) {
    let worker = match step {
        Step::ChoosingFlows => launch(&plan.status, given, Task::Choose),
        Step::CheckingReviewers => launch(&plan.status, given, Task::Check),
        _ => collector(&plan.status, given),
    };
    if step != Step::Capturing || Collected::is_needed(given.spec) || given.at.job(&worker.order.name()).is_some() {
        plan.stop(&worker.order.name(), given.at);
        plan.effects.push(release(&worker));
    }
}

fn see_through(plan: &mut ReviewPlan, worker: Launch, is_done: bool, at: Moment) -> Progress {
    let release = release(&worker);
    let progress =
        if is_done { Progress::Succeeded } else { plan.supervise(worker, plan.status.common.since(at.now), at) };
    if matches!(progress, Progress::Succeeded | Progress::Failed(_)) {
        plan.effects.push(release);
    }
    progress
}

pub fn choose_flows(plan: &mut ReviewPlan, given: Given, steps: &mut Steps) -> Progress {
    let (worker, choice) = (launch(&plan.status, given, Task::Choose), given.observed.choice.as_ref());
    // This worker posts `pending`, which an earlier run's result must not overwrite.
    if !plan.status.memory.due_statuses.is_empty() && given.at.job(&worker.order.name()).is_none() {
        plan.wake_by(after(given.at.now, TIMEOUT));
        return Progress::Going;
    }
    steps.skipped_flows = choice.map(|choice| choice.skipped.clone()).unwrap_or_default();
    see_through(plan, worker, choice.is_some(), given.at)
}

pub fn check_reviewers(plan: &mut ReviewPlan, given: Given) -> Progress {
    let worker = launch(&plan.status, given, Task::Check);
    see_through(plan, worker, given.observed.step_is_done, given.at)
}

/// Succeeds once the worker runs, so that the application logs nothing before it is followed.
pub fn follow_logs(plan: &mut ReviewPlan, given: Given) -> Progress {
    let worker = collector(&plan.status, given);
    match given.at.pod(&worker.order.name()) {
        Some(pod) if pod.state == PodState::Running => Progress::Succeeded,
        _ => plan.supervise(worker, plan.status.common.since(given.at.now), given.at),
    }
}

/// Stops the run if the worker that follows the logs has given up.
pub fn logs_lost(status: &ReviewStatus, given: Given) -> Option<Event> {
    given.spec.logs()?;
    match &given.at.pod(&collector(status, given).order.name())?.state {
        PodState::Failed(failure) => Some(Event::Stopped(failure.clone())),
        _ => None,
    }
}

pub fn collect(plan: &mut ReviewPlan, given: Given, steps: &mut Steps) -> Progress {
    let (worker, at, is_done) = (collector(&plan.status, given), given.at, given.observed.step_is_done);
    if given.spec.logs().is_some() && !is_done {
        let deadline = after(plan.status.common.since(at.now), TIMEOUT);
        if at.now >= deadline {
            let message = "the server's log was not read to its end in time. Make it log less.";
            return Progress::Failed(Failure::new(Reason::ServerLogUnavailable, message));
        }
        plan.wake_by(deadline);
        // Its order is stored again, now with the snapshot's number, and that tells it to finish.
        if !steps.logs_ending && at.observed.error.is_none() {
            steps.logs_ending = true;
            plan.effects.push(Effect::Start(Box::new(worker)));
            return Progress::Going;
        }
    }
    see_through(plan, worker, is_done, at)
}

fn log_source(status: &ReviewStatus, given: Given, selector: &BTreeMap<String, String>) -> LogSource {
    let own = selector.is_empty();
    let (labels, since) = if own {
        let mut labels = labels::selecting(ENVIRONMENT, &given.review.uid().unwrap_or_default());
        labels.insert(labels::RUN.into(), status.common.number().to_string());
        // From its start, whatever the node's clock says.
        (labels, jiff::Timestamp::UNIX_EPOCH)
    } else {
        let labels = selector.clone().into_iter().chain([(LOGS_LABEL.into(), "allowed".into())]).collect();
        (labels, given.inputs(status).fresh_since.unwrap_or_default())
    };
    LogSource { labels, container: own.then(|| labels::PROGRAM_CONTAINER.into()), since, own }
}
