//! Puts a run's result into status.

use std::collections::BTreeSet;

use super::{HISTORY, Planner};
use crate::{
    api::status::{FinishedRun, Phase, ReviewerScore},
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

pub(super) fn reason_for(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Pass => "Passed",
        Verdict::Warn => "PassedWithWarnings",
        Verdict::Fail => Reason::GateFailed.as_str(),
    }
}

impl Planner<'_> {
    pub(super) fn finish(&mut self, summary: &RunSummary, files: &Files) {
        let reason = summary.error.as_ref().map(|error| bounded(error).reason);
        if reason != Some(Reason::Superseded) {
            let previous = self.plan.status.standing_run().map(|run| run.verdict);
            self.notify(summary, files, previous);
            self.plan.finished = Some(summary.clone());
        }
        let report = self.report_link(summary.run, files);
        let unapplied_fix = self.reviews_unapplied_fix();
        let status = &mut self.plan.status;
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
        status.history.truncate(HISTORY);

        self.show_result(summary, files);
        let message = format!("Run {}: {}", summary.run, summary.summary);
        match (summary.verdict, self.plan.status.common.error.clone()) {
            (Some(Verdict::Fail), _) => self.plan.warn(&Failure::new(Reason::GateFailed, message)),
            (Some(verdict), _) => self.plan.tell(reason_for(verdict), message),
            (None, Some(error)) => self.plan.report(&error),
            (None, None) => {}
        }
        self.queue_commit_status(summary, files);
        self.plan.status.steps = None;
        if !self.last_was_superseded() {
            self.continue_loop(summary);
        }
        self.plan.prune = true;
        // A result that is already out of date is never shown. One that only has a run queued behind it is, or a
        // busy review would never answer a gate.
        if self.due().outdates_result() {
            self.enqueue_if_due();
        }
    }

    pub(super) fn show_result(&mut self, summary: &RunSummary, files: &Files) {
        let (scope, now) = (self.scope(), self.at.now);
        self.plan.enter(if summary.verdict.is_some() { Phase::Completed } else { Phase::Failed }, now);
        self.show_escalation(summary);
        let score = |it: &Score| ReviewerScore { reviewer: it.reviewer.clone(), score: it.score, delta: it.delta };
        let status = &mut self.plan.status;
        status.verdict = summary.verdict;
        status.partial = summary.partial;
        status.score = summary.score;
        status.tokens = (summary.tokens > 0 || summary.scores.len() > 1).then_some(summary.tokens);
        status.scores = summary.scores.iter().map(score).collect();
        // No count is better than a zero for an application that was not seen.
        status.findings = (summary.verdict.is_some() || summary.counts.total > 0).then_some(summary.counts);
        status.coverage = summary.coverage.map(|coverage| coverage.to_string());
        status.top_findings.clone_from(&summary.top_findings);
        status.common.error = summary.error.as_ref().map(bounded);
        status.common.artifacts = artifacts(files, |file| self.at.setup.signer.run_url(&scope, summary.run, file));

        let situation = match summary.verdict.is_some_and(Verdict::passes) {
            true => Situation::Passed,
            false => Situation::NotPassed { enforced: self.review.spec.policy.gate.enforce },
        };
        let (reason, message) = match &summary.error {
            Some(error) => (error.reason.as_str(), &error.message),
            None => (summary.verdict.map_or("NoVerdict", reason_for), &summary.summary),
        };
        show(&mut status.common, situation, reason, message, now);
    }

    pub(super) fn report_link(&self, run: u32, files: &Files) -> Option<String> {
        files.contains_key("report.html").then(|| self.at.setup.signer.run_url(&self.scope(), run, "report.html"))
    }

    pub(super) fn hide_verdict(&mut self) {
        let status = &mut self.plan.status;
        (status.verdict, status.partial, status.score, status.findings) = (None, false, None, None);
        status.tokens = None;
        status.scores.clear();
        status.coverage = None;
        status.top_findings.clear();
    }

    /// The latest run as a failure that the store does not have.
    pub(super) fn unsealed(&self, failure: Failure) -> RunSummary {
        let status = &self.plan.status;
        RunSummary {
            run: status.common.run.unwrap_or_default(),
            revision: status.revision.clone(),
            started_at: status.common.started_at.unwrap_or_default(),
            finished_at: self.at.now,
            error: Some(failure),
            ..Default::default()
        }
    }
}
