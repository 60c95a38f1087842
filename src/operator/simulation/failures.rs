//! Every run ends, with a reason.

use serde_json::{Value, json};

use super::{
    stories::reviewed,
    user::target,
    world::{START_TIMEOUT, World},
};
use crate::{
    api::status::{ConditionType, Phase, Truth},
    base::{Failure, Reason},
    evidence::Verdict,
    operator::plan::{JobState, PodState, ReconcileError},
};

const PATIENCE: u64 = START_TIMEOUT.as_secs();

/// A world in which the review `shop` has just been given its first Job.
pub async fn capturing(spec: Value) -> World {
    let mut world = World::new(4).await;
    world.create("shop", spec);
    world.reconcile_all().await;
    world
}

pub async fn set_pod(world: &mut World, order: &str, state: PodState) {
    let now = world.now;
    world.job(order).set_pod(state, now);
    world.reconcile_all().await;
}

/// Takes the Job of `order` through `steps` of: start, seal its result, complete.
pub async fn advance(world: &mut World, order: &str, steps: usize) {
    let name = world.job(order).facts.name.clone();
    for _ in 0..steps {
        world.work(&name).await;
    }
    world.reconcile_all().await;
}

fn because(reason: Reason) -> Failure {
    Failure::new(reason, "Do something about it.")
}

#[tokio::test]
async fn an_obstacle_is_shown_at_once_and_ends_the_run_if_it_lasts() {
    let mut world = capturing(json!({})).await;
    set_pod(&mut world, "capture-1", PodState::Blocked(because(Reason::ImagePullFailed))).await;
    world.wait(PATIENCE - 1).await;
    assert_eq!(world.doing("shop"), (Phase::Capturing, "ImagePullFailed"));
    world.wait(1).await;
    assert_eq!(world.doing("shop"), (Phase::Failed, "ImagePullFailed"));
    assert!(world.cluster.jobs.values().all(|job| job.facts.state == JobState::Deleting));
}

#[tokio::test]
async fn an_obstacle_that_clears_costs_nothing() {
    let mut world = capturing(json!({})).await;
    world.job("capture-1").facts.refusal = Some(because(Reason::QuotaExceeded));
    world.wait(10).await;
    assert_eq!(world.doing("shop"), (Phase::Capturing, "QuotaExceeded"));
    world.settle().await;
    assert_eq!(world.outcome("shop"), (Some(1), Some(Verdict::Pass)));
}

#[tokio::test]
async fn neither_a_final_failure_nor_a_failing_verdict_is_tried_again() {
    let mut world = capturing(json!({"gate": {"enforce": false}})).await;
    set_pod(&mut world, "capture-1", PodState::Failed(because(Reason::OutOfMemory))).await;
    world.wait(86_400).await;
    assert_eq!((world.doing("shop"), world.started.len()), ((Phase::Failed, "OutOfMemory"), 1));

    let mut world = reviewed(json!({"capture": target("http://broken")})).await;
    world.wait(86_400).await;
    assert_eq!((world.doing("shop"), world.started.len()), ((Phase::Completed, "GateFailed"), 0));
}

#[tokio::test]
async fn the_timeout_counts_from_the_start_of_the_worker() {
    let mut world = capturing(json!({})).await;
    world.wait(100).await;
    advance(&mut world, "capture-1", 1).await;
    world.wait(600).await;
    assert_eq!(world.doing("shop").0, Phase::Capturing);
    world.wait(30).await;
    assert_eq!(world.doing("shop"), (Phase::Failed, "Timeout"));
}

#[tokio::test]
async fn a_deleted_job_is_replaced_but_not_for_ever() {
    let mut world = capturing(json!({})).await;
    for _ in 0..10 {
        world.cluster.jobs.clear();
        world.wait(100).await;
    }
    assert_eq!(world.doing("shop"), (Phase::Failed, "Timeout"));
    assert!(world.started.len() > 1);
}

#[tokio::test]
async fn a_job_that_succeeds_with_no_result_is_no_pass() {
    let mut world = capturing(json!({})).await;
    advance(&mut world, "capture-1", 3).await;
    world.job("review-1").facts.state = JobState::Succeeded;
    world.reconcile_all().await;
    assert_eq!(world.doing("shop"), (Phase::Failed, "ResultMissing"));
}

#[tokio::test]
async fn a_sidecar_that_never_exits_delays_nothing_and_its_job_is_removed() {
    let mut world = capturing(json!({})).await;
    advance(&mut world, "capture-1", 2).await;
    advance(&mut world, "review-1", 2).await;
    assert_eq!(world.outcome("shop"), (Some(1), Some(Verdict::Pass)));
    world.wait(30).await;
    assert!(world.cluster.jobs.values().all(|job| job.facts.state == JobState::Deleting));
}

#[tokio::test]
async fn a_store_that_stays_down_ends_runs_whether_queued_or_started() {
    let mut world = capturing(json!({})).await;
    world.create("queued", json!({}));
    world.error = Some(ReconcileError { failure: because(Reason::StoreUnavailable), of_store: true, since: world.now });
    world.wait(1).await;
    assert_eq!(world.doing("queued"), (Phase::Queued, "StoreUnavailable"));
    world.wait(PATIENCE).await;
    assert_eq!([world.doing("shop"), world.doing("queued")], [(Phase::Failed, "StoreUnavailable"); 2]);
}

#[tokio::test]
async fn a_missing_capture_is_an_error_and_its_first_snapshot_repairs_the_review() {
    let mut world = capturing(json!({"capture": null, "captureRef": {"name": "shared"}})).await;
    world.wait(PATIENCE).await;
    assert_eq!(world.doing("shop"), (Phase::Failed, "CaptureNotFound"));
    world.create_capture("shared", "http://shop");
    world.settle().await;
    assert_eq!(world.status("shop").verdict, Some(Verdict::Pass));

    world.annotate_capture("shared", "again");
    world.reconcile_all().await;
    let order = world.started.last().unwrap().clone();
    set_pod(&mut world, &order, PodState::Failed(because(Reason::TargetUnreachable))).await;
    assert_eq!(world.doing("shop"), (Phase::Failed, "TargetUnreachable"));
}

#[tokio::test]
async fn a_request_that_cannot_be_read_is_answered_with_an_error() {
    let mut world = reviewed(json!({})).await;
    world.annotate("shop", "run", r#"{"page": ["home"]}"#);
    world.settle().await;
    assert_eq!((world.doing("shop"), world.started.len()), ((Phase::Failed, "InvalidInput"), 0));
}

#[tokio::test]
async fn a_notification_that_fails_is_shown_and_leaves_the_verdict_alone() {
    let mut world = capturing(json!({"notify": [{"webhook": {"url": "http://hook"}, "when": ["Finished"]}]})).await;
    advance(&mut world, "capture-1", 3).await;
    advance(&mut world, "review-1", 3).await;
    let order = world.started.last().unwrap().clone();
    set_pod(&mut world, &order, PodState::Failed(because(Reason::NotificationFailed))).await;
    assert_eq!(world.status("shop").common.condition(ConditionType::Notified).unwrap().status, Truth::False);
    assert_eq!(world.doing("shop"), (Phase::Completed, "Passed"));
}

#[tokio::test]
async fn a_recreated_review_that_starts_without_the_store_does_not_take_an_old_runs_verdict() {
    let mut world = reviewed(json!({"historyKey": "shop"})).await;
    world.create("shop", json!({"historyKey": "shop", "capture": target("http://broken")}));
    world.error = Some(ReconcileError { failure: because(Reason::StoreUnavailable), of_store: true, since: world.now });
    world.wait(1).await;
    world.now += START_TIMEOUT;
    world.reconcile("shop").await;
    assert_eq!(world.doing("shop"), (Phase::Failed, "StoreUnavailable"));
    world.error = None;
    world.settle().await;
    assert_eq!(world.doing("shop"), (Phase::Completed, "GateFailed"));
}
