//! Keeps a finished result from speaking for more than its run saw.

use jiff::Timestamp;

use super::{Given, due::Due, finish::reason_for, fix};
use crate::{
    api::status::{
        Condition,
        ConditionType::{Passed, Ready, Scheduled, Stalled},
        Phase, ReviewStatus, Standing, Truth,
    },
    base::Reason,
    operator::plan::conditions::{Situation, remove, set, show},
};

pub fn show_standing(status: &mut ReviewStatus, given: Given) {
    (status.standing, status.missed_change) = (None, false);
    if status.common.phase.is_some_and(Phase::is_finished) {
        // The run's own inputs say so too, which covers a status that an earlier version wrote.
        if given.inputs(status).generation == given.present.generation && fix::is_unapplied(status, given) {
            status.history.iter_mut().take(1).for_each(|latest| latest.unapplied_fix = true);
        }
        withhold_pass(status, given.spec.policy.gate.enforce, given.at.now);
        mark_outdated(status, given);
        mark_unscheduled(status, given.at.now);
    }
}

/// A review whose schedule cannot be read would never run again, and GitOps tools look only at Ready.
fn mark_unscheduled(status: &mut ReviewStatus, now: Timestamp) {
    let status = &mut status.common;
    let is_ready = status.condition(Ready).is_some_and(|ready| ready.status == Truth::True);
    if let Some(Condition { reason, message, .. }) = status.condition(Scheduled).cloned().filter(|_| is_ready) {
        set(status, Ready, Truth::False, &reason, &message, now);
        set(status, Stalled, Truth::True, &reason, &message, now);
    }
}

/// A pass of some pages, or of a fixer's image, is Ready only while the standing run has passed too.
fn withhold_pass(status: &mut ReviewStatus, enforced: bool, now: Timestamp) {
    let run = status.common.number();
    status.standing = status.verdict.map(|it| if status.needs_approval { Standing::Unapproved } else { it.into() });
    let Some(verdict) = status.verdict.filter(|verdict| verdict.passes()) else { return };
    let not_passed = Situation::NotPassed { enforced };
    let (situation, reason, message) = if status.standing_verdict().is_some_and(|it| it.passes()) {
        let standing = status.standing_run().map_or(run, |standing| standing.run);
        let message = format!("Run {run} passed, and so has run {standing}, which reviewed the whole spec.");
        (Situation::Passed, reason_for(verdict), message)
    } else if status.is_of_unapplied_fix() {
        status.standing = Some(Standing::Unapplied);
        let fix = status.fix.iter().flat_map(|fix| [&fix.image, &fix.head]).flatten();
        let made = Vec::from_iter(fix.map(String::as_str)).join(" and ");
        let message = format!("Run {run} passed with the fixer's {made}. The spec fails until it names that.");
        (not_passed, "FixNotApplied", message)
    } else {
        status.standing = Some(Standing::Partial);
        let message = format!("Run {run} passed, but left out pages or reviewers. Only a whole run ends a failure.");
        (not_passed, "PartialRun", message)
    };
    if status.common.condition(Passed).is_none_or(|shown| shown.reason != reason) {
        show(&mut status.common, situation, reason, &message, now);
    }
}

/// A review that cannot run keeps its last result, but that must neither admit nor block a release that it did not
/// see. A verdict that is merely not tied to the workloads only looks outdated, so that an upgrade shuts no gate.
fn mark_outdated(status: &mut ReviewStatus, given: Given) {
    let (enforced, now) = (given.review.spec.policy.gate.enforce, given.at.now);
    let missed = if given.review.spec.recurrence.suspend && Due::of(status, given).outdates_result() {
        Some(("Suspended", Standing::WHY_OUTDATED))
    } else {
        given.workloads.release_awaits_pods(status).then_some(("WaitingForRollout", Standing::WHY_NO_PODS))
    };
    status.missed_change = missed.is_some();
    let stands = status.standing.is_some_and(|standing| standing.caveat().is_none());
    if status.missed_change || stands && status.follows_workloads() && !status.is_tied_to_workloads() {
        status.standing = Some(Standing::Outdated);
    }
    let status = &mut status.common;
    let is_scheduled = status.condition(Scheduled).is_none();
    let is_mended = |ready: &Condition| is_scheduled && ready.reason == Reason::InvalidSchedule.as_str();
    let Some(passed) = status.condition(Passed).cloned() else { return };
    if let Some((reason, message)) = missed.filter(|_| enforced) {
        set(status, Ready, Truth::Unknown, reason, message, now);
        remove(status, Stalled);
    } else if status.condition(Ready).is_some_and(|ready| ready.status == Truth::Unknown || is_mended(ready)) {
        let situation =
            if passed.status == Truth::True { Situation::Passed } else { Situation::NotPassed { enforced } };
        show(status, situation, &passed.reason, &passed.message, now);
    }
}
