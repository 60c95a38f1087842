//! Keeps `nextRunTime`. It moves on only when a run starts, so any number of missed times make one run.

use super::Planner;
use crate::{
    api::status::{ConditionType::Scheduled, Truth},
    operator::plan::conditions::{remove, set},
};

impl Planner<'_> {
    pub(super) fn track_schedule(&mut self) {
        let recurrence = &self.review.spec.recurrence;
        let schedule = recurrence.schedule.as_ref().filter(|_| !recurrence.suspend);
        let text = schedule.map(|schedule| format!("{} ({})", schedule.cron, schedule.time_zone));
        if text != self.plan.status.schedule {
            self.plan.status.schedule = text;
            self.advance_schedule();
        }
        if let Some(time) = self.plan.status.next_run_time.filter(|time| *time > self.at.now) {
            self.plan.wake_by(time);
        }
    }

    pub(super) fn advance_schedule(&mut self) {
        let (status, now) = (&mut self.plan.status, self.at.now);
        let schedule = self.review.spec.recurrence.schedule.as_ref().filter(|_| status.schedule.is_some());
        let next = schedule.map(|schedule| schedule.next_after(now)).transpose();
        status.next_run_time = next.clone().ok().flatten();
        match next {
            Ok(_) => remove(&mut status.common, Scheduled),
            Err(failure) => {
                set(&mut status.common, Scheduled, Truth::False, failure.reason.as_str(), &failure.message, now);
                self.plan.warn(&failure);
            }
        }
    }
}
