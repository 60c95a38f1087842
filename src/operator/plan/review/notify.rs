//! Starts a Job for the notifications that a result makes due, and reports how it went. Verdicts never wait for it.

use std::time::Duration;

use jiff::Timestamp;

use super::{Given, ReviewPlan};
use crate::{
    api::status::{ConditionType::Notified, Delivery, Truth},
    base::{Failure, Reason},
    evidence::{
        Verdict,
        run::{RunSummary, ScoreRow},
    },
    operator::plan::{
        Effect, Launch, PodState,
        conditions::set,
        stage::{Moment, Progress},
    },
    pipeline::{notify::NotifyOrder, order::Order},
    store::{Files, Scope},
};

const TIMEOUT: Duration = Duration::from_secs(10 * 60);

/// `previous` is the verdict before this one, if there was a run before it.
pub fn send(
    plan: &mut ReviewPlan,
    given: Given,
    summary: &RunSummary,
    files: &Files,
    previous: Option<Option<Verdict>>,
) {
    let (scope, setup) = (given.scope(&plan.status), given.at.setup);
    let previous = previous.map(|verdict| ScoreRow { verdict, ..Default::default() });
    let report = given.report_link(&plan.status, summary.run, files);
    let due = NotifyOrder::due(given.review, &scope, summary, previous.as_ref(), report, setup.allow_local_webhooks);
    let Some(order) = due.map(|order| Order::Notify(Box::new(order))) else { return };
    if let Some(error) = &given.at.observed.error {
        return not_notified(plan, summary.run, &error.failure, given.at.now);
    }
    plan.status.memory.deliveries.push(Delivery { run: summary.run, order: order.name(), since: given.at.now });
    plan.effects.push(Effect::Start(Box::new(Launch { order, run: summary.run, timeout: TIMEOUT })));
}

pub fn follow(plan: &mut ReviewPlan, scope: &Scope, at: Moment) {
    for delivery in std::mem::take(&mut plan.status.memory.deliveries) {
        let progress = match at.pod(&delivery.order) {
            // A sidecar may keep the Job from completing.
            Some(pod) if pod.state == PodState::Succeeded => Progress::Succeeded,
            _ => plan.follow(&delivery.order, delivery.since, TIMEOUT, at),
        };
        match progress {
            Progress::Going | Progress::HeldUp(_) => {
                plan.status.memory.deliveries.push(delivery);
                continue;
            }
            Progress::Succeeded => {
                let message = format!("The notifications of run {} were delivered.", delivery.run);
                set(&mut plan.status.common, Notified, Truth::True, "Delivered", &message, at.now);
                plan.tell("Notified", message);
            }
            Progress::Failed(failure) => not_notified(plan, delivery.run, &failure, at.now),
        }
        plan.effects.push(Effect::Release { scope: scope.clone(), order: delivery.order });
    }
}

fn not_notified(plan: &mut ReviewPlan, run: u32, failure: &Failure, now: Timestamp) {
    let message = format!("Run {run}: {}", failure.message);
    set(&mut plan.status.common, Notified, Truth::False, failure.reason.as_str(), &message, now);
    plan.warn(&Failure::new(Reason::NotificationFailed, message));
}
