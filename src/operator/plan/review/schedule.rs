//! Keeps `nextRunTime`. It moves on only when a run starts, so any number of missed times make one run.

use jiff::Timestamp;

use super::ReviewPlan;
use crate::{
    api::{
        recurrence::Recurrence,
        status::{ConditionType::Scheduled, Truth},
    },
    operator::plan::conditions::{remove, set},
};

pub fn track(plan: &mut ReviewPlan, recurrence: &Recurrence, now: Timestamp) {
    let schedule = recurrence.schedule.as_ref().filter(|_| !recurrence.suspend);
    let text = schedule.map(|schedule| format!("{} ({})", schedule.cron, schedule.time_zone));
    if text != plan.status.memory.schedule {
        plan.status.memory.schedule = text;
        advance(plan, recurrence, now);
    }
    if let Some(time) = plan.status.next_run_time.filter(|time| *time > now) {
        plan.wake_by(time);
    }
}

pub fn advance(plan: &mut ReviewPlan, recurrence: &Recurrence, now: Timestamp) {
    let status = &mut plan.status;
    let schedule = recurrence.schedule.as_ref().filter(|_| status.memory.schedule.is_some());
    let next = schedule.map(|schedule| schedule.next_after(now)).transpose();
    status.next_run_time = next.clone().ok().flatten();
    match next {
        Ok(_) => remove(&mut status.common, Scheduled),
        Err(failure) => {
            set(&mut status.common, Scheduled, Truth::False, failure.reason.as_str(), &failure.message, now);
            plan.warn(&failure);
        }
    }
}
