//! Starts a Job that sets the commit's status, for every way in which a run can end and after every approval.
//!
//! What is to be set stays in the review's status until its Job has ended, so that no crash or outage loses it.

use std::time::Duration;

use super::Planner;
use crate::{
    api::status::{ConditionType::Posted, DueStatus, Truth},
    base::Failure,
    evidence::run::RunSummary,
    operator::plan::{Effect, Launch, PodState, conditions::set, stage::Progress},
    pipeline::{change::commit_status::StatusOrder, order::Order},
    store::Files,
};

const TIMEOUT: Duration = Duration::from_secs(10 * 60);

fn encode(order: &StatusOrder) -> String {
    serde_json::to_string(order).expect("an order is plain data")
}

impl Planner<'_> {
    /// For a run that is starting. The spec may name another commit by the time it ends.
    pub(super) fn remember_commit(&mut self) {
        let pending = StatusOrder::pending(&self.review_order());
        if let Some(steps) = &mut self.plan.status.steps {
            steps.commit_status = pending.as_ref().map(encode);
        }
    }

    /// For the run that has just ended, and for one that has been approved.
    pub(super) fn queue_commit_status(&mut self, summary: &RunSummary, files: &Files) {
        let steps = self.plan.status.steps.as_ref().filter(|_| summary.run == self.number());
        let remembered = steps.and_then(|steps| serde_json::from_str(steps.commit_status.as_ref()?).ok());
        // A worker writes the summary, so it is never the source of the token or of where that is sent.
        let of_spec = || {
            let is_judged =
                |it: &StatusOrder| summary.commit.as_ref().is_some_and(|commit| commit.head == it.pull.head);
            StatusOrder::pending(&self.review_order()).filter(is_judged)
        };
        let link = self.report_link(summary.run, files);
        let order = remembered.or_else(of_spec).and_then(|pending| pending.result(summary, link));
        self.plan.status.due_statuses.extend(order.map(|order| DueStatus { order: encode(&order), since: None }));
    }

    /// They are set one at a time, so that they reach GitHub in order.
    pub(super) fn commit_status_launch(&self) -> Option<Launch> {
        let order: StatusOrder = serde_json::from_str(&self.plan.status.due_statuses.first()?.order).ok()?;
        Some(Launch { run: order.status.run, order: Order::Status(Box::new(order)), timeout: TIMEOUT })
    }

    pub(super) fn follow_commit_statuses(&mut self) {
        let Some(since) = self.plan.status.due_statuses.first().map(|due| due.since) else { return };
        let Some(launch) = self.commit_status_launch() else { return drop(self.plan.status.due_statuses.remove(0)) };
        let (name, run, scope) = (launch.order.name(), launch.run, launch.order.scope().clone());
        // Its time runs only while the store, which holds its order, works.
        let is_held_up = self.at.observed.setback.as_ref().is_some_and(|setback| setback.of_store);
        let Some(since) = since.filter(|_| !is_held_up) else {
            self.plan.status.due_statuses[0].since = (!is_held_up).then_some(self.at.now);
            return;
        };
        let progress = match self.at.pod(&name) {
            // A sidecar may keep the Job from completing.
            Some(pod) if pod.state == PodState::Succeeded => Progress::Succeeded,
            _ => self.plan.supervise(launch, since, self.at),
        };
        match progress {
            Progress::Going | Progress::HeldUp(_) => return,
            Progress::Succeeded => {}
            Progress::Failed(Failure { reason, message }) => {
                let message = format!("The commit status of run {run} was not set: {message}");
                set(&mut self.plan.status.common, Posted, Truth::False, reason.as_str(), &message, self.at.now);
                self.plan.warn(&Failure::new(reason, message));
            }
        }
        self.plan.status.due_statuses.remove(0);
        self.plan.effects.push(Effect::Release { scope, order: name });
    }
}
