//! Starts a Job that sets the commit's status, for every way in which a run can end and after every approval.
//!
//! What is to be set stays in the review's status until its Job has ended, so that no crash or outage loses it.

use std::time::Duration;

use super::{Given, ReviewPlan};
use crate::{
    api::status::{ConditionType::Posted, DueStatus, Memory, ReviewStatus, Truth},
    base::Failure,
    evidence::run::RunSummary,
    operator::plan::{
        Effect, Launch, PodState,
        conditions::set,
        stage::{Moment, Progress},
    },
    pipeline::{order::Order, pull_request::commit_status::StatusOrder},
    store::Files,
};

const TIMEOUT: Duration = Duration::from_secs(10 * 60);

fn encode(order: &StatusOrder) -> String {
    serde_json::to_string(order).expect("an order is plain data")
}

/// For a run that is starting. The spec may name another commit by the time it ends.
pub fn remember(status: &mut ReviewStatus, given: Given) {
    let pending = StatusOrder::pending(&given.order(status));
    if let Some(steps) = &mut status.memory.steps {
        steps.commit_status = pending.as_ref().map(encode);
    }
}

/// For the run that has just ended, and for one that has been approved.
pub fn queue(status: &mut ReviewStatus, given: Given, summary: &RunSummary, files: &Files) {
    let steps = status.memory.steps.as_ref().filter(|_| summary.run == status.common.number());
    let remembered = steps.and_then(|steps| serde_json::from_str(steps.commit_status.as_ref()?).ok());
    // A worker writes the summary, so it is never the source of the token or of where that is sent.
    let of_spec = || {
        let is_judged = |it: &StatusOrder| summary.commit.as_ref().is_some_and(|commit| commit.head == it.pull.head);
        StatusOrder::pending(&given.order(status)).filter(is_judged)
    };
    let link = given.report_link(status, summary.run, files);
    let order = remembered.or_else(of_spec).and_then(|pending| pending.result(summary, link));
    status.memory.due_statuses.extend(order.map(|order| DueStatus { order: encode(&order), since: None }));
}

/// They are set one at a time, so that they reach the forge in order.
pub fn launch(memory: &Memory) -> Option<Launch> {
    let order: StatusOrder = serde_json::from_str(&memory.due_statuses.first()?.order).ok()?;
    Some(Launch { run: order.status.run, order: Order::Status(Box::new(order)), timeout: TIMEOUT })
}

pub fn follow(plan: &mut ReviewPlan, at: Moment) {
    let Some(since) = plan.status.memory.due_statuses.first().map(|due| due.since) else { return };
    let Some(launch) = launch(&plan.status.memory) else { return drop(plan.status.memory.due_statuses.remove(0)) };
    let (name, run, scope) = (launch.order.name(), launch.run, launch.order.scope().clone());
    // Its time runs only while the store, which holds its order, works.
    let is_held_up = at.observed.error.as_ref().is_some_and(|error| error.of_store);
    let Some(since) = since.filter(|_| !is_held_up) else {
        plan.status.memory.due_statuses[0].since = (!is_held_up).then_some(at.now);
        return;
    };
    let progress = match at.pod(&name) {
        // A sidecar may keep the Job from completing.
        Some(pod) if pod.state == PodState::Succeeded => Progress::Succeeded,
        _ => plan.supervise(launch, since, at),
    };
    match progress {
        Progress::Going | Progress::HeldUp(_) => return,
        Progress::Succeeded => {}
        Progress::Failed(Failure { reason, message }) => {
            let message = format!("The commit status of run {run} was not set: {message}");
            set(&mut plan.status.common, Posted, Truth::False, reason.as_str(), &message, at.now);
            plan.warn(&Failure::new(reason, message));
        }
    }
    plan.status.memory.due_statuses.remove(0);
    plan.effects.push(Effect::Release { scope, order: name });
}
