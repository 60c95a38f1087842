//! The steps around a capture, and the loop of fixes.

use serde_json::{Value, json};

use super::{
    failures::{advance, capturing, set_pod},
    stories::reviewed,
    user::target,
    world::World,
};
use crate::{
    api::status::{ConditionType, Phase},
    base::{Failure, Reason},
    evidence::Verdict,
    operator::plan::PodState,
};

pub fn with_environment(image: &str) -> Value {
    let environment = json!({"image": image, "port": 80, "cleanup": {"command": ["tidy"], "confirm": true}});
    json!({"capture": {}, "captureRef": null, "environment": environment})
}

/// The environment starts only once its log is being followed.
async fn provisioning() -> World {
    let mut world = capturing(with_environment("shop")).await;
    assert_eq!(world.started, ["collect-1"]);
    advance(&mut world, "collect-1", 1).await;
    world
}

fn assert_torn_down(world: &World) {
    assert!(world.services.is_empty());
    assert!(world.cluster.jobs.values().all(|job| !job.facts.order.starts_with("environment")));
}

#[tokio::test]
async fn an_environment_is_captured_read_cleaned_and_removed_before_the_review() {
    let mut world = provisioning().await;
    world.settle().await;
    assert_eq!(world.started, ["collect-1", "environment-1", "capture-1", "cleanup-1", "review-1"]);
    assert_eq!(world.outcome("shop"), (Some(1), Some(Verdict::Pass)));
    assert_torn_down(&world);
}

#[tokio::test]
async fn an_environment_that_is_lost_ends_the_run_and_is_not_started_again() {
    let mut world = provisioning().await;
    advance(&mut world, "environment-1", 1).await;
    world.cluster.jobs.retain(|_, job| job.facts.order != "environment-1");
    world.settle().await;
    assert_eq!(world.doing("shop"), (Phase::Failed, "EnvironmentFailed"));
    assert_eq!(world.started, ["collect-1", "environment-1", "capture-1", "cleanup-1"]);
    assert_torn_down(&world);
}

#[tokio::test]
async fn an_application_that_exits_has_its_log_collected_and_is_left_to_the_judge() {
    let mut world = provisioning().await;
    advance(&mut world, "environment-1", 1).await;
    set_pod(&mut world, "environment-1", PodState::Failed(Failure::new(Reason::ProgramFailed, "It exited."))).await;
    assert_eq!(world.doing("shop"), (Phase::Capturing, "Capturing"));
    assert!(world.status("shop").memory.steps.as_ref().unwrap().crash.is_some());
    world.settle().await;
    assert_eq!(world.started, ["collect-1", "environment-1", "capture-1", "cleanup-1", "review-1"]);
    assert_torn_down(&world);
}

#[tokio::test]
async fn a_log_that_cannot_be_followed_ends_the_run_at_once() {
    let mut world = provisioning().await;
    set_pod(&mut world, "collect-1", PodState::Failed(Failure::new(Reason::ServerLogUnavailable, "Allow it."))).await;
    world.settle().await;
    assert_eq!((world.doing("shop"), world.started.len()), ((Phase::Failed, "ServerLogUnavailable"), 2));
    assert_torn_down(&world);
}

#[tokio::test]
async fn an_environment_that_never_answers_is_removed_with_no_cleanup() {
    let mut world = provisioning().await;
    set_pod(&mut world, "environment-1", PodState::Starting).await;
    world.wait(300).await;
    world.settle().await;
    assert_eq!((world.doing("shop"), world.started.len()), ((Phase::Failed, "EnvironmentNotReady"), 2));
    assert_torn_down(&world);
}

#[tokio::test]
async fn a_superseded_run_is_cleaned_up_and_torn_down_before_the_next_starts() {
    let mut world = provisioning().await;
    advance(&mut world, "environment-1", 1).await;
    world.edit("shop", with_environment("shop:2"));
    world.settle().await;
    assert_eq!(world.started[..5], ["collect-1", "environment-1", "capture-1", "cleanup-1", "collect-2"]);
    assert_eq!(world.outcome("shop"), (Some(2), Some(Verdict::Pass)));
}

#[tokio::test]
async fn the_image_that_a_fixer_names_is_reviewed_once() {
    let mut spec = with_environment("broken");
    spec["fix"] = json!({"image": "fixer"});
    let mut world = reviewed(spec).await;
    assert_eq!(world.outcome("shop"), (Some(2), Some(Verdict::Pass)));
    world.annotate("shop", "run", "again");
    world.settle().await;
    let verdicts = world.status("shop").history.iter().map(|run| run.verdict.unwrap());
    assert_eq!(Vec::from_iter(verdicts), [Verdict::Pass, Verdict::Fail, Verdict::Pass, Verdict::Fail]);
}

#[tokio::test]
async fn gates_see_no_verdict_while_a_fixer_works_and_one_that_fails_is_not_started_again() {
    let mut world = capturing(json!({"capture": target("http://broken"), "fix": {"image": "fixer"}})).await;
    advance(&mut world, "capture-1", 3).await;
    advance(&mut world, "review-1", 3).await;
    assert_eq!((world.doing("shop"), world.status("shop").verdict), ((Phase::Waiting, "Fixing"), None));
    set_pod(&mut world, "fix-1", PodState::Lost(Failure::new(Reason::Evicted, "It was drained."))).await;
    world.settle().await;
    assert_eq!(world.started, ["capture-1", "review-1", "fix-1", "capture-2", "review-2"]);
    assert!(world.status("shop").fix.as_ref().unwrap().error.is_some());
    assert!(world.status("shop").common.condition(ConditionType::Escalated).is_some());
    world.annotate("shop", "approve", "latest");
    world.settle().await;
    assert_eq!(world.outcome("shop"), (Some(2), Some(Verdict::Pass)));
    assert!(world.status("shop").common.condition(ConditionType::Escalated).is_none());
}

#[tokio::test]
async fn reviewers_that_are_corrected_while_they_are_checked_get_a_run_of_their_own() {
    let mut spec = with_environment("shop");
    spec["model"] = json!({"provider": "Command", "command": ["wrong"]});
    let mut world = capturing(spec).await;
    assert_eq!(world.started, ["check-1"]);
    world.edit("shop", json!({"model": {"provider": "Command", "command": ["right"]}}));
    world.settle().await;
    assert_eq!(world.started[..2], ["check-1", "check-2"]);
    assert_eq!(world.outcome("shop"), (Some(2), Some(Verdict::Pass)));
}
