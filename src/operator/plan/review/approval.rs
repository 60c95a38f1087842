//! Turns a new value of `sightline.dev/approve` into a Job that records the approval and judges its run again.

use std::time::Duration;

use super::{Given, ReviewPlan, commit_status, finish, notify};
use crate::{
    api::{
        request::{APPROVE_ANNOTATION, ApprovalRequest},
        status::{ApprovalPhase, ApprovalStatus, Phase, ReviewStatus},
    },
    base::{Failure, Reason},
    evidence::Approval,
    operator::{
        digest::digest,
        plan::{Effect, Launch, conditions::bounded, inputs::annotation, stage::Progress},
    },
    pipeline::order::{ApproveOrder, Order},
    store::{RunIndex, Scope},
};

const TIMEOUT: Duration = Duration::from_secs(10 * 60);

pub fn follow(plan: &mut ReviewPlan, given: Given) {
    if let Some(launch) = launch(&plan.status, &given.scope(&plan.status)) {
        return see_through(plan, given, launch);
    }
    match annotation(&given.review.metadata, APPROVE_ANNOTATION) {
        None => plan.status.approval = None,
        Some(value) if plan.status.approval.as_ref().is_some_and(|known| known.request == value) => {}
        Some(value) => receive(plan, given, value),
    }
}

/// Fixes which run is meant, so that `latest` cannot slide to one that the approver has not seen.
fn receive(plan: &mut ReviewPlan, given: Given, value: &str) {
    let latest = plan.status.history.first().map(|finished| finished.run);
    let run = ApprovalRequest::from_annotation(value).and_then(|request| {
        // This also keeps an annotation in Git from approving what a re-created resource finds.
        let message = "no run had finished when the annotation was set. Set it again, to a new value, after one has.";
        latest.map(|latest| request.run.unwrap_or(latest)).ok_or_else(|| Failure::new(Reason::NotApprovable, message))
    });
    plan.status.approval = Some(ApprovalStatus {
        request: value.into(),
        phase: ApprovalPhase::Pending,
        run: run.clone().ok(),
        at: given.at.now,
        by: given.at.setup.signer.approver(given.review),
        verdict: None,
        lender: None,
        error: None,
    });
    if let Err(failure) = run {
        refuse(plan, &failure);
    }
}

pub fn pending_approval(status: &ReviewStatus) -> Option<Approval> {
    let pending = status.approval.as_ref().filter(|approval| approval.phase == ApprovalPhase::Pending)?;
    let (request, run) = (ApprovalRequest::from_annotation(&pending.request).ok()?, pending.run?);
    Some(Approval {
        id: digest(&(&pending.request, run)),
        ..request.into_approval(run, pending.at, pending.by.clone())
    })
}

/// The Job of the approval in progress, if there is one.
pub fn launch(status: &ReviewStatus, scope: &Scope) -> Option<Launch> {
    let approval = pending_approval(status)?;
    let run = approval.run;
    Some(Launch { order: Order::Approve(ApproveOrder { scope: scope.clone(), approval }), run, timeout: TIMEOUT })
}

fn see_through(plan: &mut ReviewPlan, given: Given, launch: Launch) {
    let Order::Approve(ApproveOrder { approval, .. }) = &launch.order else { return };
    let (name, approved) = (launch.order.name(), given.observed.approved.as_ref());
    let sealed = approved.and_then(|index| index.summary.approval.as_ref()).is_some_and(|it| it.id == approval.id);
    let since = approval.at;
    let progress = if sealed { Progress::Succeeded } else { plan.supervise(launch, since, given.at) };
    match (progress, approved) {
        (Progress::Going | Progress::HeldUp(_), _) => return,
        // Effects that fail are not repeated once the status has moved on.
        (Progress::Succeeded, _) if given.observed.hand_on.is_some() && plan.wait_out_error(given.at).is_some() => {
            return;
        }
        (Progress::Succeeded, Some(index)) => apply(plan, given, index),
        (Progress::Succeeded, None) if plan.wait_out_error(given.at).is_some() => return,
        (Progress::Succeeded, None) => refuse(plan, &Failure::new(Reason::NotApprovable, "the run is not kept.")),
        (Progress::Failed(failure), _) => refuse(plan, &failure),
    }
    plan.effects.push(Effect::Release { scope: given.scope(&plan.status), order: name });
    plan.effects.extend(given.observed.voucher.clone().map(Effect::Redeem));
}

fn apply(plan: &mut ReviewPlan, given: Given, index: &RunIndex) {
    let (summary, status) = (&index.summary, &mut plan.status);
    let Some(approval) = &mut status.approval else { return };
    (approval.phase, approval.verdict) = (ApprovalPhase::Applied, summary.verdict);
    if let Some((hand_on, lender)) = given.observed.hand_on.as_ref().zip(given.spec.baseline.lender_name()) {
        approval.lender = hand_on.words(&lender);
        plan.effects.push(Effect::HandOn(hand_on.clone().into()));
    }
    let lender = approval.lender.as_ref().map(|words| format!(" {words}")).unwrap_or_default();
    let by = approval.by.as_ref().map(|name| format!(" by {name}")).unwrap_or_default();
    let effect = approval.effect();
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
            finish::show_result(plan, given, summary, &index.files);
        }
        if former.is_some() && (is_latest || stands) {
            notify::send(plan, given, summary, &index.files, former);
        }
    }
    commit_status::queue(&mut plan.status, given, summary, &index.files);
    plan.tell("Approved", format!("{effect}{by}. {}{lender}", summary.summary));
}

fn refuse(plan: &mut ReviewPlan, failure: &Failure) {
    if let Some(approval) = &mut plan.status.approval {
        (approval.phase, approval.error) = (ApprovalPhase::Refused, Some(bounded(failure)));
    }
    plan.warn(&Failure::new(Reason::ApprovalRefused, failure.to_string()));
}
