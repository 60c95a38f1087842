//! What must hold whenever the operator writes, whatever has happened before.

use jiff::Timestamp;
use kube::ResourceExt;

use super::world::World;
use crate::{
    api::{
        AcceptanceReview, VisualCapture,
        status::{ConditionType::*, Phase, Question, RunStatus, Truth},
    },
    evidence::Verdict,
    operator::reconciled::Reconciled,
    pipeline::order::Order,
    store::Scope,
};

/// The design's table. `enforced` is unknown for a result that a suspended review keeps across an edit.
fn keeps_the_table(status: &RunStatus, passed: bool, enforced: Option<bool>) {
    let truth = |kind| status.condition(kind).map_or("absent".into(), |it| format!("{:?}", it.status));
    let row = [Reconciling, Complete, Passed, Ready, Stalled].map(truth).join(" ");
    let (stalled, reported) = ("absent True False False True", "absent True False True absent");
    let allowed: &[&str] = match (status.phase.unwrap(), enforced) {
        (Phase::Waiting | Phase::Queued | Phase::Capturing | Phase::Reviewing, _) => {
            &["True False Unknown Unknown absent"]
        }
        (Phase::Suspended, _) => &["absent False Unknown Unknown absent"],
        _ if status
            .condition(Ready)
            .is_some_and(|ready| ["Suspended", "WaitingForRollout"].contains(&&*ready.reason)) =>
        {
            &["absent True True Unknown absent", "absent True False Unknown absent"]
        }
        _ if status.condition(Ready).is_some_and(|ready| ready.reason == "InvalidSchedule") => {
            &["absent True True False True", stalled]
        }
        _ if passed => &["absent True True True absent"],
        (_, Some(true)) => &[stalled],
        (_, Some(false)) => &[reported],
        (_, None) => &[stalled, reported],
    };
    assert!(allowed.contains(&row.as_str()), "{row} in {status:#?}");
    for condition in &status.conditions {
        assert!(!condition.reason.is_empty() && !condition.message.is_empty(), "{condition:?}");
        assert_eq!(condition.observed_generation, status.observed_generation);
    }
    assert!(status.phase != Some(Phase::Failed) || status.error.is_some(), "a failed run says why");
}

pub fn of_capture(capture: &VisualCapture) {
    let status = &capture.status.as_ref().unwrap().common;
    keeps_the_table(status, status.phase == Some(Phase::Completed), Some(true));
}

pub async fn of_review(world: &World, before: &AcceptanceReview, review: &AcceptanceReview) {
    let (old, status) = (before.status.clone().unwrap_or_default(), review.status.as_ref().unwrap());
    let current = status.common.inputs.as_ref().map(|inputs| inputs.generation) == review.metadata.generation;
    let whole =
        !(status.partial || status.is_of_unapplied_fix()) || status.standing_run().is_some_and(|run| run.passed());
    let passed = whole && matches!(status.verdict, Some(Verdict::Pass | Verdict::Warn));
    let ready = status.common.condition(Ready).is_some_and(|ready| ready.status == Truth::True);
    let seen = current && status.releases().all(|release| release.pending_since.is_none());
    assert!(!ready || seen || !review.spec.policy.gate.enforce, "ready, with a change that has not been reviewed");
    keeps_the_table(&status.common, passed, current.then_some(review.spec.policy.gate.enforce));
    assert_eq!(status.verdict.is_some(), status.common.phase == Some(Phase::Completed));
    assert!(status.common.run >= old.common.run, "run numbers only rise");
    assert!(status.history.is_sorted_by(|a, b| a.run > b.run), "each run is in the history once");
    if status.common.phase.is_some_and(Phase::is_finished) && !review.spec.recurrence.suspend {
        assert!(current, "a result is shown for a spec that has not run");
    }
    for finished in &old.history {
        let approved = status.approval.as_ref().is_some_and(|approval| approval.run == Some(finished.run));
        let now = status.history.iter().find(|it| it.run == finished.run);
        assert!(approved || now.is_none_or(|it| it.verdict == finished.verdict), "a verdict changed by itself");
    }
    let running = world.cluster.reviews.values().filter(|it| {
        it.ticket().is_some_and(|ticket| ticket.running)
            && it.status.as_ref().is_some_and(|it| it.common.error.is_none())
    });
    assert!(running.count() <= world.limit, "more runs than the limit");

    if review.answer(&Question::default()).is_some_and(|answer| answer.verdict.is_some()) {
        was_reviewed(world, review).await;
    }
}

/// Nothing passes unreviewed: the verdict is sealed, and is of a snapshot of this target, taken since this revision.
async fn was_reviewed(world: &World, review: &AcceptanceReview) {
    let status = review.status.as_ref().unwrap();
    let sealed = world.storage.store.run(&Scope::of_review(review), status.common.run.unwrap()).await.unwrap().unwrap();
    assert_eq!(sealed.summary.revision, review.spec.revision, "{}", review.name_any());
    assert!(sealed.summary.judgement > 1 || sealed.summary.verdict == status.verdict);
    let snapshot = status.snapshot.as_ref().unwrap();
    if let Some(url) = review.spec.capture.as_ref().and_then(|capture| capture.target.url.as_ref()) {
        assert!(snapshot.name.starts_with(&format!("{url} ")), "{} stands for {url}", snapshot.name);
    }
    // Random histories name each revision after the time of its release.
    if let Some(released) = review.spec.revision.as_ref().and_then(|it| it.parse::<Timestamp>().ok()) {
        assert!(snapshot.captured_at > released, "an old snapshot stands for a new revision");
    }
}

/// Nothing is done again once its result is stored.
pub async fn of_new_job(world: &World, order: &Order) {
    let store = &world.storage.store;
    let done = match order {
        Order::Capture(order) => store.snapshot(&order.scope, order.number).await.unwrap().is_some(),
        Order::Review(order) => store.run(&order.scope, order.number).await.unwrap().is_some(),
        Order::Step(order) => store.exists(&order.result()).await.unwrap(),
        Order::Approve(_) | Order::Notify(_) | Order::Status(_) => false,
    };
    assert!(!done, "{} was started again", order.name());
}
