//! Starts a Job for the notifications that a result makes due, and reports how it went. Verdicts never wait for it.

use std::time::Duration;

use super::Planner;
use crate::{
    api::status::{ConditionType::Notified, Delivery, Truth},
    base::{Failure, Reason},
    evidence::{
        Verdict,
        run::{RunSummary, ScoreRow},
    },
    operator::plan::{Effect, Launch, PodState, conditions::set, stage::Progress},
    pipeline::{notify::NotifyOrder, order::Order},
    store::Files,
};

const TIMEOUT: Duration = Duration::from_secs(10 * 60);

impl Planner<'_> {
    /// `previous` is the verdict before this one, if there was a run before it.
    pub(super) fn notify(&mut self, summary: &RunSummary, files: &Files, previous: Option<Option<Verdict>>) {
        let (scope, setup) = (self.scope(), self.at.setup);
        let previous = previous.map(|verdict| ScoreRow { verdict, ..Default::default() });
        let report = self.report_link(summary.run, files);
        let due = NotifyOrder::due(self.review, &scope, summary, previous.as_ref(), report, setup.allow_local_webhooks);
        let Some(order) = due.map(|order| Order::Notify(Box::new(order))) else { return };
        if let Some(setback) = &self.at.observed.setback {
            return self.not_notified(summary.run, &setback.failure);
        }
        self.plan.status.deliveries.push(Delivery { run: summary.run, order: order.name(), since: self.at.now });
        self.plan.effects.push(Effect::Start(Box::new(Launch { order, run: summary.run, timeout: TIMEOUT })));
    }

    pub(super) fn follow_deliveries(&mut self) {
        for delivery in std::mem::take(&mut self.plan.status.deliveries) {
            let progress = match self.at.pod(&delivery.order) {
                // A sidecar may keep the Job from completing.
                Some(pod) if pod.state == PodState::Succeeded => Progress::Succeeded,
                _ => self.plan.follow(&delivery.order, delivery.since, TIMEOUT, self.at),
            };
            match progress {
                Progress::Going | Progress::HeldUp(_) => {
                    self.plan.status.deliveries.push(delivery);
                    continue;
                }
                Progress::Succeeded => {
                    let message = format!("The notifications of run {} were delivered.", delivery.run);
                    set(&mut self.plan.status.common, Notified, Truth::True, "Delivered", &message, self.at.now);
                    self.plan.tell("Notified", message);
                }
                Progress::Failed(failure) => self.not_notified(delivery.run, &failure),
            }
            self.plan.effects.push(Effect::Release { scope: self.scope(), order: delivery.order });
        }
    }

    fn not_notified(&mut self, run: u32, failure: &Failure) {
        let message = format!("Run {run}: {}", failure.message);
        set(&mut self.plan.status.common, Notified, Truth::False, failure.reason.as_str(), &message, self.at.now);
        self.plan.warn(&Failure::new(Reason::NotificationFailed, message));
    }
}
