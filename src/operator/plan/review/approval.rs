//! Turns a new value of `sightline.dev/approve` into a Job that records the approval and judges its run again.

use std::time::Duration;

use super::Planner;
use crate::{
    api::{
        request::{APPROVE_ANNOTATION, ApprovalRequest},
        status::{ApprovalPhase, ApprovalStatus, Phase},
    },
    base::{Failure, Reason},
    evidence::Approval,
    operator::{
        digest::digest,
        plan::{Effect, Launch, conditions::bounded, inputs::annotation, stage::Progress},
    },
    pipeline::order::{ApproveOrder, Order},
    store::RunIndex,
};

const TIMEOUT: Duration = Duration::from_secs(10 * 60);

impl Planner<'_> {
    pub(super) fn approve(&mut self) {
        if let Some(launch) = self.approval_launch() {
            return self.follow_approval(launch);
        }
        match annotation(&self.review.metadata, APPROVE_ANNOTATION) {
            None => self.plan.status.approval = None,
            Some(value) if self.plan.status.approval.as_ref().is_some_and(|known| known.request == value) => {}
            Some(value) => self.receive_approval(value),
        }
    }

    /// Fixes which run is meant, so that `latest` cannot slide to one that the approver has not seen.
    fn receive_approval(&mut self, value: &str) {
        let latest = self.plan.status.history.first().map(|finished| finished.run);
        let run = ApprovalRequest::from_annotation(value).and_then(|request| {
            // This also keeps an annotation in Git from approving what a re-created resource finds.
            let message =
                "no run had finished when the annotation was set. Set it again, to a new value, after one has.";
            latest
                .map(|latest| request.run.unwrap_or(latest))
                .ok_or_else(|| Failure::new(Reason::NotApprovable, message))
        });
        self.plan.status.approval = Some(ApprovalStatus {
            request: value.into(),
            phase: ApprovalPhase::Pending,
            run: run.clone().ok(),
            at: self.at.now,
            by: self.at.setup.signer.approver(self.review),
            verdict: None,
            error: None,
        });
        if let Err(failure) = run {
            self.refuse_approval(&failure);
        }
    }

    /// The Job of the approval in progress, if there is one.
    pub(super) fn approval_launch(&self) -> Option<Launch> {
        let pending = self.plan.status.approval.as_ref().filter(|approval| approval.phase == ApprovalPhase::Pending)?;
        let (request, run) = (ApprovalRequest::from_annotation(&pending.request).ok()?, pending.run?);
        let approval = Approval {
            id: digest(&(&pending.request, run)),
            run,
            shots: request.shots,
            accept_findings: request.accept_findings,
            at: pending.at,
            by: pending.by.clone(),
        };
        Some(Launch { order: Order::Approve(ApproveOrder { scope: self.scope(), approval }), run, timeout: TIMEOUT })
    }

    fn follow_approval(&mut self, launch: Launch) {
        let Order::Approve(ApproveOrder { approval, .. }) = &launch.order else { return };
        let (name, approved) = (launch.order.name(), self.observed.approved.as_ref());
        let sealed = approved.and_then(|index| index.summary.approval.as_ref()).is_some_and(|it| it.id == approval.id);
        let since = approval.at;
        let progress = if sealed { Progress::Succeeded } else { self.plan.supervise(launch, since, self.at) };
        match (progress, approved) {
            (Progress::Going | Progress::HeldUp(_), _) => return,
            (Progress::Succeeded, Some(index)) => self.apply_approval(index),
            (Progress::Succeeded, None) if self.plan.setback(self.at).is_some() => return,
            (Progress::Succeeded, None) => {
                self.refuse_approval(&Failure::new(Reason::NotApprovable, "the run is not kept."))
            }
            (Progress::Failed(failure), _) => self.refuse_approval(&failure),
        }
        self.plan.effects.push(Effect::Release { scope: self.scope(), order: name });
    }

    fn apply_approval(&mut self, index: &RunIndex) {
        let (summary, status) = (&index.summary, &mut self.plan.status);
        let Some(approval) = &mut status.approval else { return };
        (approval.phase, approval.verdict) = (ApprovalPhase::Applied, summary.verdict);
        let by = approval.by.as_ref().map(|name| format!(" by {name}")).unwrap_or_default();
        let mut former = None;
        if let Some(finished) = status.history.iter_mut().find(|finished| finished.run == summary.run) {
            former = Some(finished.verdict).filter(|_| finished.finished_at != summary.finished_at);
            (finished.verdict, finished.score) = (summary.verdict, summary.score);
            finished.finished_at = summary.finished_at;
        }
        if status.common.phase.is_some_and(Phase::is_finished) {
            let stands = status.standing_run().is_some_and(|standing| standing.run == summary.run);
            let is_latest = status.common.run == Some(summary.run);
            if is_latest {
                self.show_result(summary, &index.files);
            }
            if former.is_some() && (is_latest || stands) {
                self.notify(summary, &index.files, former);
            }
        }
        self.queue_commit_status(summary, &index.files);
        self.plan.tell("Approved", format!("Run {} was approved{by}. {}", summary.run, summary.summary));
    }

    fn refuse_approval(&mut self, failure: &Failure) {
        if let Some(approval) = &mut self.plan.status.approval {
            (approval.phase, approval.error) = (ApprovalPhase::Refused, Some(bounded(failure)));
        }
        self.plan.warn(&Failure::new(Reason::ApprovalRefused, failure.to_string()));
    }
}
