//! Puts a run's result into status.

use std::collections::BTreeSet;

use jiff::Timestamp;

use super::{
    Given, HISTORY, ReviewPlan, commit_status,
    due::{self, Due},
    fix, notify,
};
use crate::{
    api::status::{FinishedRun, Phase, ReviewStatus, ReviewerScore},
    base::{Failure, Reason},
    evidence::{
        Verdict,
        run::{RunSummary, Score},
    },
    operator::plan::{
        artifacts,
        conditions::{Situation, bounded, show},
    },
    store::Files,
};

pub fn reason_for(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Pass => "Passed",
        Verdict::Warn => "PassedWithWarnings",
        Verdict::Fail => Reason::GateFailed.as_str(),
    }
}

pub fn finish(plan: &mut ReviewPlan, given: Given, summary: &RunSummary, files: &Files) {
    let reason = summary.error.as_ref().map(|error| bounded(error).reason);
    if reason != Some(Reason::Superseded) {
        let previous = plan.status.standing_run().map(|run| run.verdict);
        notify::send(plan, given, summary, files, previous);
        plan.finished = Some(summary.clone());
    }
    let report = given.report_link(&plan.status, summary.run, files);
    let unapplied_fix = fix::is_unapplied(&plan.status, given);
    let status = &mut plan.status;
    let images = BTreeSet::from_iter(status.releases().flat_map(|release| release.images.clone()));
    let finished = FinishedRun {
        run: summary.run,
        started_at: summary.started_at,
        finished_at: summary.finished_at,
        revision: summary.revision.clone(),
        verdict: summary.verdict,
        partial: summary.partial,
        unapplied_fix,
        score: summary.score,
        reason,
        report,
        images: images.into_iter().collect(),
    };
    status.history.insert(0, finished);
    if status.history.len() > HISTORY {
        // Superseded runs make room first, but for the latest.
        let superseded = status.history.iter().rposition(FinishedRun::was_superseded).filter(|at| *at > 0);
        status.history.remove(superseded.unwrap_or(HISTORY));
    }

    show_result(plan, given, summary, files);
    let message = format!("Run {}: {}", summary.run, summary.summary);
    match (summary.verdict, plan.status.common.error.clone()) {
        (Some(Verdict::Fail), _) => plan.warn(&Failure::new(Reason::GateFailed, message)),
        (Some(verdict), _) => plan.tell(reason_for(verdict), message),
        (None, Some(error)) => plan.report(&error),
        (None, None) => {}
    }
    commit_status::queue(&mut plan.status, given, summary, files);
    plan.status.memory.steps = None;
    if !plan.status.last_was_superseded() {
        fix::continue_loop(plan, given, summary);
    }
    plan.prune = true;
    // A result that is already out of date is never shown. One that only has a run queued behind it is, or a
    // busy review would never answer a gate.
    if Due::of(&plan.status, given).outdates_result() {
        due::enqueue(plan, given);
    }
}

pub fn show_result(plan: &mut ReviewPlan, given: Given, summary: &RunSummary, files: &Files) {
    let (scope, now) = (given.scope(&plan.status), given.at.now);
    plan.enter(if summary.verdict.is_some() { Phase::Completed } else { Phase::Failed }, now);
    fix::show_escalation(&mut plan.status.common, summary, now);
    let score = |it: &Score| ReviewerScore { reviewer: it.reviewer.clone(), score: it.score, delta: it.delta };
    let status = &mut plan.status;
    status.verdict = summary.verdict;
    status.needs_approval = summary.needs_approval;
    status.partial = summary.partial;
    status.score = summary.score;
    status.tokens = (summary.tokens > 0 || summary.scores.len() > 1).then_some(summary.tokens);
    status.scores = summary.scores.iter().map(score).collect();
    // No count is better than a zero for an application that was not seen.
    status.findings = (summary.verdict.is_some() || summary.counts.total > 0).then_some(summary.counts);
    status.coverage = summary.coverage.map(|coverage| coverage.to_string());
    status.top_findings.clone_from(&summary.top_findings);
    status.common.error = summary.error.as_ref().map(bounded);
    status.common.artifacts = artifacts(files, |file| given.at.setup.signer.run_url(&scope, summary.run, file));

    let situation = match summary.verdict.is_some_and(Verdict::passes) {
        true => Situation::Passed,
        false => Situation::NotPassed { enforced: given.review.spec.policy.gate.enforce },
    };
    let (reason, message) = match &summary.error {
        Some(error) => (error.reason.as_str(), &error.message),
        None => (summary.verdict.map_or("NoVerdict", reason_for), &summary.summary),
    };
    show(&mut status.common, situation, reason, message, now);
}

pub fn hide_verdict(status: &mut ReviewStatus) {
    (status.verdict, status.partial, status.score, status.findings) = (None, false, None, None);
    (status.tokens, status.needs_approval) = (None, false);
    status.scores.clear();
    status.coverage = None;
    status.top_findings.clear();
}

/// Ends the latest run with a failure that cannot be stored.
pub fn finish_unsealed(plan: &mut ReviewPlan, given: Given, failure: &Failure) {
    let summary = unsealed(&plan.status, failure.clone(), given.at.now);
    finish(plan, given, &summary, &Files::new());
}

/// The latest run as a failure that the store does not have.
pub fn unsealed(status: &ReviewStatus, failure: Failure, now: Timestamp) -> RunSummary {
    RunSummary {
        run: status.common.run.unwrap_or_default(),
        revision: status.revision.clone(),
        started_at: status.common.started_at.unwrap_or_default(),
        finished_at: now,
        error: Some(failure),
        ..Default::default()
    }
}
