//! Takes a due run out of the queue.

use std::time::Duration;

use super::{
    Given, ReviewPlan, commit_status,
    due::{Due, show_never_ran},
    finish, fix,
    rollout::Rollouts,
    schedule,
    steps::own_capture_phase,
};
use crate::{
    api::{
        request::{RunRequest, WAIT_PREFIX},
        status::{FinishedRun, Inputs, Phase, ReviewStatus},
    },
    base::{Failure, Reason},
    operator::{
        numbers::Series,
        plan::{after, conditions::bounded},
    },
};

pub fn start(plan: &mut ReviewPlan, given: Given) {
    if fix::wait_for_fixer(plan, given) {
        return;
    }
    let (due, now) = (Due::of(&plan.status, given), given.at.now);
    let Some(cause) = due.cause().filter(|_| !given.review.spec.recurrence.suspend) else {
        return withdraw(plan, given);
    };
    plan.status.common.cause = Some(cause);
    let waited = match given.spec.origin.failure() {
        Some(failure) => wait_for_profile(plan, given, failure),
        None => given.workloads.wait(plan, given.spec.revision.as_deref(), now),
    };
    let failed_rollout = match waited {
        Rollouts::Rolling => return,
        Rollouts::Settled => None,
        Rollouts::Failed(failure) => Some(failure),
    };
    if plan.status.common.phase == Some(Phase::Waiting) && failed_rollout.is_none() {
        return plan.enqueue(cause, now);
    }
    // A run that only records a failure takes nobody's turn.
    let refusal = failed_rollout.or(given.observed.shares_key_with.as_ref().map(|other| {
        let message = format!("{other} has the same historyKey. Give this review another, or delete that one.");
        Failure::new(Reason::HistoryKeyShared, message)
    }));
    let (scope, needs_turn) = (given.observed.scope_of(given.review), refusal.is_none());
    let Some(number) = plan.admit(&scope, Series::Runs, needs_turn, given.at) else { return };

    let request = due.request.map(RunRequest::from_annotation).transpose();
    plan.status.common.error = refusal.or(request.clone().err()).as_ref().map(bounded);
    let mut request = request.ok().flatten().unwrap_or_default();
    if !due.is_only_requested() {
        request.pages.clear();
        request.reviewers.retain(|reviewer| reviewer == "all");
    }
    // Other reviews judge a shared snapshot too, so it has every page.
    if given.review.spec.capture.is_none() {
        request.pages.clear();
    }
    let earlier = plan.status.common.inputs.as_ref().and_then(|inputs| inputs.fresh_since);
    // An environment and a server's log are there only while their own snapshot is taken.
    let fleeting = given.spec.environment.is_some() || given.spec.logs().is_some();
    let is_fresh = due.needs_fresh_snapshot() || fleeting || own_capture_phase(given.observed) == Some(Phase::Failed);
    let fresh_since = match earlier {
        Some(earlier) if !is_fresh => earlier,
        // Later than the last, even if a new leader's clock is behind.
        Some(earlier) => now.max(after(earlier, Duration::from_millis(1))),
        None => now,
    };
    if given.inputs(&plan.status).folder != given.present.folder {
        let message = "the review has another history and baseline from this run on, as when its historyKey changes.";
        plan.warn(&Failure::new(Reason::HistoryChanged, message));
    }
    // A run that makes up for a superseded one, or follows a fixer, or only judges again, still serves the request.
    let carries_on = plan.status.last_was_superseded()
        || plan.status.memory.fixing.is_some()
        || !(due.is_of_new_application() || due.new_snapshot);
    let past_request = due.request.is_none()
        && plan.status.common.last_handled_request.is_some()
        && (given.inputs(&plan.status).past_request || !carries_on);
    let is_whole = request.is_whole();
    let RunRequest { label, pages, reviewers, .. } = request;
    let requested = due.request.is_some_and(|request| !request.starts_with(WAIT_PREFIX)) && !due.created;
    let after_fix = fix::take(&mut plan.status, given);
    let status = &mut plan.status;
    status.common.inputs = Some(Inputs {
        label,
        pages,
        reviewers,
        requested,
        past_request,
        after_fix,
        fresh_since: Some(fresh_since),
        ..given.present.clone()
    });
    status.revision.clone_from(&given.review.spec.revision);
    status.snapshot = None;
    status.memory.steps = Some(given.sequence(status).begin());
    inherit_history(status, given);
    given.workloads.record(status, is_fresh && is_whole);
    if due.scheduled {
        schedule::advance(plan, &given.spec.recurrence, now);
    }
    plan.begin(number, due.request, now);
    commit_status::remember(&mut plan.status, given);
    // With no claim on the number, what the store has under it may be another resource's.
    if let Some(failure) = given.at.store_is_lost() {
        finish::finish_unsealed(plan, given, failure);
    }
}

/// A profile that is applied together with its review may arrive after it.
fn wait_for_profile(plan: &mut ReviewPlan, given: Given, failure: Failure) -> Rollouts {
    let now = given.at.now;
    plan.enter(Phase::Waiting, now);
    let deadline = after(plan.status.common.since(now), given.at.setup.start_timeout);
    if failure.reason != Reason::ProfileNotFound || now >= deadline {
        return Rollouts::Failed(failure);
    }
    plan.wake_by(deadline);
    plan.held_up(&failure, now);
    Rollouts::Rolling
}

/// Goes back to the last result, when the review was suspended or the edit undone before the run could start.
fn withdraw(plan: &mut ReviewPlan, given: Given) {
    let started = plan.status.common.started_at;
    let own = given.observed.result.as_ref().filter(|index| Some(index.summary.started_at) == started);
    match (own, plan.status.common.run) {
        (_, None) => show_never_ran(plan, given.at.now),
        (Some(index), _) => finish::show_result(plan, given, &index.summary, &index.files),
        (None, Some(_)) if plan.wait_out_error(given.at).is_some() => {}
        (None, Some(_)) => {
            let message = "the store has no record of the latest run. Start a new run.";
            let summary = finish::unsealed(&plan.status, Failure::new(Reason::ResultMissing, message), given.at.now);
            finish::show_result(plan, given, &summary, &Default::default());
        }
    }
}

fn inherit_history(status: &mut ReviewStatus, given: Given) {
    if status.history.is_empty() {
        status.history = Vec::from_iter(given.observed.inherited.iter().rev().filter_map(|row| {
            Some(FinishedRun {
                run: row.run?,
                started_at: row.at,
                finished_at: row.at,
                revision: row.revision.clone(),
                verdict: row.verdict,
                partial: row.partial,
                score: row.scores.iter().map(|score| score.score).min(),
                report: row.verdict.and(row.run).map(|run| given.report_url(status, run)),
                ..Default::default()
            })
        }));
    }
}
