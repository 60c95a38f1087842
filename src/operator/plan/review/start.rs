//! Takes a due run out of the queue.

use std::time::Duration;

use super::{Planner, rollout::Rollouts, steps::has_steps};
use crate::{
    api::{
        request::{RunRequest, WAIT_PREFIX},
        status::{FinishedRun, Inputs, Phase},
    },
    base::{Failure, Reason},
    operator::{
        numbers::Series,
        plan::{after, conditions::bounded},
    },
    store::Scope,
};

impl Planner<'_> {
    pub(super) fn start(&mut self) {
        if self.wait_for_fixer() {
            return;
        }
        let (due, now) = (self.due(), self.at.now);
        let Some(cause) = due.cause().filter(|_| !self.review.spec.recurrence.suspend) else { return self.withdraw() };
        self.plan.status.common.cause = Some(cause);
        let failed_rollout = match self.wait_for_rollouts() {
            Rollouts::Rolling => return,
            Rollouts::Settled => None,
            Rollouts::Failed(failure) => Some(failure),
        };
        if self.plan.status.common.phase == Some(Phase::Waiting) && failed_rollout.is_none() {
            return self.plan.enqueue(cause, now);
        }
        // A run that only records a failure takes nobody's turn.
        let (scope, needs_turn) = (Scope::of_review(self.review), failed_rollout.is_none());
        let Some(number) = self.plan.admit(&scope, Series::Runs, needs_turn, self.at) else { return };

        let request = due.request.map(RunRequest::from_annotation).transpose();
        self.plan.status.common.error = failed_rollout.or(request.clone().err()).as_ref().map(bounded);
        let mut request = request.ok().flatten().unwrap_or_default();
        if !due.is_only_requested() {
            request.pages.clear();
            request.reviewers.retain(|reviewer| reviewer == "all");
        }
        // Other reviews judge a shared snapshot too, so it has every page.
        if self.review.spec.capture.is_none() {
            request.pages.clear();
        }
        let earlier = self.plan.status.common.inputs.as_ref().and_then(|inputs| inputs.fresh_since);
        // An environment and a server's log are there only while their own snapshot is taken.
        let fleeting = self.spec.change.environment.is_some() || self.spec.change.logs().is_some();
        let is_fresh = due.needs_fresh_snapshot() || fleeting || self.own_capture_failed();
        let fresh_since = match earlier {
            Some(earlier) if !is_fresh => earlier,
            // Later than the last, even if a new leader's clock is behind.
            Some(earlier) => now.max(after(earlier, Duration::from_millis(1))),
            None => now,
        };
        if self.inputs().folder != self.present.folder {
            let message = "historyKey changed, so the review has another history and baseline from this run on.";
            self.plan.warn(&Failure::new(Reason::HistoryChanged, message));
        }
        // A run that makes up for a superseded one, or follows a fixer, or only judges again, still serves the request.
        let carries_on = self.last_was_superseded()
            || self.plan.status.fixing.is_some()
            || !(due.is_of_new_application() || due.new_snapshot);
        let past_request = due.request.is_none()
            && self.plan.status.common.last_handled_request.is_some()
            && (self.inputs().past_request || !carries_on);
        if let Some(other) = &self.observed.shares_key_with {
            let message =
                format!("{other} has the same historyKey, so the two share approvals and prune each other's runs.");
            self.plan.warn(&Failure::new(Reason::HistoryKeyShared, message));
        }
        let is_whole = request.is_whole();
        let RunRequest { label, pages, reviewers, .. } = request;
        let requested = due.request.is_some_and(|request| !request.starts_with(WAIT_PREFIX)) && !due.created;
        let after_fix = self.take_fix(self.last_was_superseded());
        let status = &mut self.plan.status;
        status.common.inputs = Some(Inputs {
            label,
            pages,
            reviewers,
            requested,
            past_request,
            after_fix,
            fresh_since: Some(fresh_since),
            ..self.present.clone()
        });
        status.revision.clone_from(&self.review.spec.revision);
        status.snapshot = None;
        status.steps = has_steps(&self.review.spec).then(Default::default);
        self.inherit_history();
        self.record_rollouts(is_fresh && is_whole);
        if due.scheduled {
            self.advance_schedule();
        }
        self.plan.begin(number, due.request, now);
        self.remember_commit();
        // With no claim on the number, what the store has under it may be another resource's.
        if let Some(failure) = self.at.store_is_lost() {
            self.finish(&self.unsealed(failure.clone()), &Default::default());
        }
    }

    /// Goes back to the last result, when the review was suspended or the edit undone before the run could start.
    fn withdraw(&mut self) {
        let started = self.plan.status.common.started_at;
        let own = self.observed.result.as_ref().filter(|index| Some(index.summary.started_at) == started);
        match (own, self.plan.status.common.run) {
            (_, None) => self.show_never_ran(),
            (Some(index), _) => self.show_result(&index.summary, &index.files),
            (None, Some(_)) if self.plan.setback(self.at).is_some() => {}
            (None, Some(_)) => {
                let message = "the store has no record of the latest run. Start a new run.";
                let summary = self.unsealed(Failure::new(Reason::ResultMissing, message));
                self.show_result(&summary, &Default::default());
            }
        }
    }

    fn inherit_history(&mut self) {
        if self.plan.status.history.is_empty() {
            let (rows, scope, signer) = (self.observed.inherited.iter().rev(), self.scope(), &self.at.setup.signer);
            self.plan.status.history = Vec::from_iter(rows.filter_map(|row| {
                Some(FinishedRun {
                    run: row.run?,
                    started_at: row.at,
                    finished_at: row.at,
                    revision: row.revision.clone(),
                    verdict: row.verdict,
                    partial: row.partial,
                    score: row.scores.first().map(|score| score.score),
                    report: row.verdict.and(row.run).map(|run| signer.run_url(&scope, run, "report.html")),
                    ..Default::default()
                })
            }));
        }
    }
}
