//! What starts a run, and what does not.

use serde_json::{Value, json};

use super::{releases::outside, user::target, world::World};
use crate::{
    api::status::{ApprovalPhase, ConditionType, Phase, Question, Truth},
    evidence::Verdict::{Fail, Pass},
    operator::plan::WorkloadState::{Rolling, Settled, Stuck},
};

/// A world in which the review `shop` has finished its first run.
pub async fn reviewed(spec: Value) -> World {
    let mut world = World::new(4).await;
    world.deploy("v1", Settled);
    world.create("shop", spec);
    world.settle().await;
    world.started.clear();
    world
}

pub fn on_rollout() -> Value {
    json!({"triggers": [{"rollout": {"name": "shop"}}]})
}

#[tokio::test]
async fn a_new_review_is_captured_then_judged_and_its_events_tell_so() {
    let world = reviewed(json!({})).await;
    assert_eq!(world.outcome("shop"), (Some(1), Some(Pass)));
    let reasons: Vec<&str> = world.events.iter().map(|event| event.reason.as_str()).collect();
    assert_eq!(reasons, ["Started", "Started", "Captured", "Captured", "Passed"]);
}

#[tokio::test]
async fn each_edit_starts_what_the_design_says() {
    let (fresh, rejudge, nothing): (&[&str], &[&str], &[&str]) = (&["capture-2", "review-2"], &["review-2"], &[]);
    for (edit, started) in [
        (json!({"revision": "v2"}), fresh),
        (json!({"capture": target("http://other")}), fresh),
        (json!({"gate": {"failOn": "low"}}), rejudge),
        (json!({"waivers": [{"rule": "contrast", "reason": "known"}]}), rejudge),
        (json!({"baseline": {"review": "main"}}), rejudge),
        (json!({"suspend": true}), nothing),
        (json!({"schedule": {"cron": "@daily"}}), nothing),
        (on_rollout(), nothing),
        (json!({"notify": [{"webhook": {"url": "http://hook"}}]}), nothing),
        (json!({"keepRuns": 1}), nothing),
    ] {
        let mut world = reviewed(json!({})).await;
        world.edit("shop", edit.clone());
        world.settle().await;
        assert_eq!(world.started, started, "{edit}");
        assert!(world.cluster.reviews["shop"].answer(&Question::default()).is_some(), "{edit}");
    }
}

#[tokio::test]
async fn neither_a_default_that_an_upgrade_adds_nor_cleaning_up_jobs_starts_a_run() {
    let mut world = reviewed(json!({})).await;
    world.change("shop", |review| review.spec.capture.as_mut().unwrap().shards = 2);
    world.cluster.jobs.clear();
    world.settle().await;
    world.edit("shop", json!({"keepRuns": 5}));
    world.settle().await;
    assert_eq!(world.started, [""; 0]);
}

#[tokio::test]
async fn requests_during_a_run_become_one_more_run() {
    let mut world = reviewed(json!({})).await;
    for request in ["a", "b", "c"] {
        world.annotate("shop", "run", request);
        world.reconcile_all().await;
    }
    assert_eq!(world.status("shop").common.last_handled_request.as_deref(), Some("a"));
    world.settle().await;
    assert_eq!(world.started, ["capture-2", "review-2", "capture-3", "review-3"]);
    assert_eq!(world.status("shop").common.last_handled_request.as_deref(), Some("c"));
}

#[tokio::test]
async fn a_new_revision_supersedes_the_running_run_and_waits_for_its_pods_to_go() {
    let mut world = reviewed(json!({})).await;
    for revision in ["v2", "v3"] {
        world.edit("shop", json!({"revision": revision}));
        world.reconcile_all().await;
    }
    assert_eq!(world.started, ["capture-2"]);
    world.settle().await;
    let history = world
        .status("shop")
        .history
        .iter()
        .map(|run| (run.revision.as_deref(), run.reason.as_ref().map(crate::base::Reason::as_str)));
    assert_eq!(Vec::from_iter(history), [(Some("v3"), None), (Some("v2"), Some("Superseded")), (None, None)]);
}

#[tokio::test]
async fn a_request_for_some_pages_is_widened_when_a_new_revision_counts_on_the_run() {
    let mut world = reviewed(json!({})).await;
    world.annotate("shop", "run", r#"{"id": "1", "pages": ["home"]}"#);
    world.settle().await;
    assert!(world.status("shop").partial);
    world.annotate("shop", "run", r#"{"id": "2", "pages": ["home"]}"#);
    world.edit("shop", json!({"revision": "v2"}));
    world.settle().await;
    assert!(!world.status("shop").partial);
}

#[tokio::test]
async fn times_missed_during_downtime_make_one_run_and_those_missed_while_suspended_none() {
    let mut world = reviewed(json!({"schedule": {"cron": "0 * * * *"}})).await;
    world.wait(5 * 3600 + 60).await;
    world.settle().await;
    assert_eq!(world.outcome("shop"), (Some(2), Some(Pass)));
    assert_eq!(world.status("shop").next_run_time.unwrap().to_string(), "2026-12-25T18:00:00Z");
    for suspend in [true, false] {
        world.edit("shop", json!({"suspend": suspend}));
        world.reconcile_all().await;
        world.wait(if suspend { 3 * 3600 } else { 1 }).await;
        assert_eq!(world.outcome("shop"), (Some(2), Some(Pass)));
    }
}

#[tokio::test]
async fn a_schedule_that_cannot_fire_is_a_condition_until_it_is_corrected() {
    let mut world = reviewed(json!({"schedule": {"cron": "@daily", "timeZone": "Mars/Base"}})).await;
    assert_eq!(world.status("shop").common.condition(ConditionType::Scheduled).unwrap().reason, "InvalidSchedule");
    let ready = |world: &World| world.status("shop").common.condition(ConditionType::Ready).unwrap().reason.clone();
    assert_eq!(ready(&world), "InvalidSchedule");
    world.edit("shop", json!({"schedule": {"cron": "@daily"}}));
    world.settle().await;
    assert_eq!(world.status("shop").common.condition(ConditionType::Scheduled), None);
    assert_eq!(ready(&world), "Passed");
}

#[tokio::test]
async fn a_review_that_is_created_suspended_runs_when_it_is_resumed() {
    let mut world = reviewed(json!({"suspend": true})).await;
    assert_eq!(world.doing("shop"), (Phase::Suspended, "Suspended"));
    world.edit("shop", json!({"suspend": false}));
    world.settle().await;
    assert_eq!(world.outcome("shop"), (Some(1), Some(Pass)));
}

#[tokio::test]
async fn a_rollout_hides_the_old_verdict_and_holds_every_run_until_it_is_out() {
    let mut world = reviewed(on_rollout()).await;
    world.deploy("v1", Rolling);
    world.settle().await;
    assert_eq!(world.outcome("shop"), (Some(1), Some(Pass)), "scaling");
    world.deploy("broken", Rolling);
    world.annotate("shop", "run", "now");
    world.settle().await;
    assert_eq!((world.doing("shop"), world.outcome("shop")), ((Phase::Waiting, "WaitingForRollout"), (Some(1), None)));
    world.deploy("broken", Settled);
    world.settle().await;
    assert_eq!(world.outcome("shop"), (Some(2), Some(Fail)));
    assert_eq!(world.status("shop").history[0].images, ["shop:broken"]);
}

#[tokio::test]
async fn a_rollout_that_does_not_finish_fails_once_and_is_reviewed_if_it_ever_does() {
    for (state, seconds) in [(Rolling, 1800), (Stuck, 30)] {
        let mut world = reviewed(on_rollout()).await;
        world.deploy("v2", state);
        for wait in [0, seconds, 9999] {
            world.wait(wait).await;
        }
        assert_eq!((world.doing("shop"), world.outcome("shop")), ((Phase::Failed, "RolloutFailed"), (Some(2), None)));
        world.deploy("v2", Settled);
        world.settle().await;
        assert_eq!(world.outcome("shop"), (Some(3), Some(Pass)));
    }
}

#[tokio::test]
async fn suspending_a_review_that_waits_brings_its_last_result_back() {
    let mut world = reviewed(on_rollout()).await;
    world.deploy("v2", Rolling);
    world.settle().await;
    world.edit("shop", json!({"suspend": true}));
    world.settle().await;
    assert_eq!(world.outcome("shop"), (Some(1), Some(Pass)));
}

#[tokio::test]
async fn reviews_that_share_a_capture_judge_each_whole_snapshot_under_a_limit_of_one() {
    let mut world = World::new(1).await;
    world.create_capture("shared", "http://shop");
    for name in ["a", "b"] {
        world.create(name, json!({"capture": null, "captureRef": {"name": "shared"}}));
    }
    world.settle().await;
    for (request, started) in [("1", 3), (r#"{"pages": ["home"]}"#, 1)] {
        world.started.clear();
        world.annotate_capture("shared", request);
        world.settle().await;
        assert_eq!(world.started.len(), started, "{:?}", world.started);
        assert_eq!(world.status("a").snapshot, world.status("b").snapshot);
    }
}

#[tokio::test]
async fn runs_past_the_limit_wait_in_the_order_that_they_came() {
    let mut world = World::new(1).await;
    for name in ["c", "b", "a"] {
        world.create(name, json!({}));
        world.reconcile_all().await;
    }
    assert_eq!([world.doing("a"), world.doing("b")], [(Phase::Queued, "ConcurrencyLimit"); 2]);
    world.restart_operator();
    world.settle().await;
    assert!(["c", "b", "a"].map(|name| world.status(name).common.started_at).is_sorted());
}

#[tokio::test]
async fn an_approval_judges_its_run_again_and_changes_the_verdict_only_if_that_is_the_latest() {
    let mut world = reviewed(json!({"capture": target("http://broken")})).await;
    world.annotate("shop", "run", "again");
    world.settle().await;
    for (approval, verdict) in [("1", Fail), ("latest", Pass)] {
        world.started.clear();
        world.annotate("shop", "approve", approval);
        world.settle().await;
        assert_eq!((world.outcome("shop"), world.started.len()), ((Some(2), Some(verdict)), 1));
        assert_eq!(world.status("shop").history[1].verdict, Some(Pass));
    }
}

#[tokio::test]
async fn an_approval_that_a_review_is_created_with_approves_nothing() {
    let spec = json!({"capture": target("http://broken"), "historyKey": "shop"});
    let mut world = reviewed(spec.clone()).await;
    world.create("shop", spec);
    world.annotate("shop", "approve", "latest");
    world.settle().await;
    assert_eq!(world.status("shop").approval.as_ref().unwrap().phase, ApprovalPhase::Refused);
    assert!(world.status("shop").history.iter().all(|finished| finished.verdict == Some(Fail)));
}

#[tokio::test]
async fn only_the_jobs_of_kept_runs_stay() {
    let mut world = reviewed(json!({"keepRuns": 2})).await;
    for request in ["a", "b"] {
        world.annotate("shop", "run", request);
        world.settle().await;
    }
    let jobs = Vec::from_iter(world.cluster.jobs.values().map(|job| job.facts.order.as_str()));
    assert_eq!(jobs, ["review-2", "review-3", "capture-3"]);
}

#[tokio::test]
async fn a_pass_of_some_pages_does_not_end_a_failure() {
    let mut world = reviewed(outside()).await;
    for (served, request, shown) in [
        ("v1", r#"{"id": "1", "pages": ["home"]}"#, "Passed"),
        ("broken", "2", "GateFailed"),
        ("v1", r#"{"id": "3", "pages": ["home"]}"#, "PartialRun"),
        ("v1", "4", "Passed"),
    ] {
        world.deploy(served, Settled);
        world.annotate("shop", "run", request);
        world.settle().await;
        assert_eq!(world.doing("shop"), (Phase::Completed, shown));
    }
}

#[tokio::test]
async fn a_suspended_review_is_not_ready_for_a_release_that_it_has_not_seen() {
    let mut world = reviewed(json!({"revision": "v1"})).await;
    for (revision, ready) in [("v1", Truth::True), ("v2", Truth::Unknown), ("v1", Truth::True)] {
        world.edit("shop", json!({"suspend": true, "revision": revision}));
        world.settle().await;
        assert_eq!(world.outcome("shop"), (Some(1), Some(Pass)));
        assert_eq!(world.status("shop").common.condition(ConditionType::Ready).unwrap().status, ready);
    }
}

#[tokio::test]
async fn a_trigger_that_comes_with_a_release_waits_for_that_release() {
    let mut world = reviewed(outside()).await;
    world.deploy("broken", Rolling);
    world.edit("shop", json!({"revision": "v2", "triggers": on_rollout()["triggers"]}));
    world.settle().await;
    assert_eq!(world.doing("shop"), (Phase::Waiting, "WaitingForRollout"));
    world.deploy("broken", Settled);
    world.settle().await;
    assert_eq!(world.outcome("shop"), (Some(2), Some(Fail)));
}

#[tokio::test]
async fn a_revision_that_names_an_image_is_not_reviewed_before_that_is_deployed() {
    let mut world = reviewed(on_rollout()).await;
    world.edit("shop", json!({"revision": "shop:v2"}));
    world.settle().await;
    assert_eq!(world.doing("shop"), (Phase::Waiting, "WaitingForRollout"));
    world.deploy("v2", Settled);
    world.settle().await;
    assert_eq!(world.outcome("shop"), (Some(2), Some(Pass)));
}

#[tokio::test]
async fn editing_a_trigger_does_not_forget_an_unreviewed_rollout() {
    let mut world = reviewed(on_rollout()).await;
    world.deploy("broken", Settled);
    for edit in
        [json!({"suspend": true}), json!({"triggers": [{"rollout": {"name": "web"}}]}), json!({"suspend": false})]
    {
        world.edit("shop", edit);
        world.settle().await;
    }
    assert_eq!(world.outcome("shop"), (Some(2), Some(Fail)));
}

#[tokio::test]
async fn the_pass_of_a_later_rollout_does_not_answer_a_request_that_failed() {
    let mut world = reviewed(on_rollout()).await;
    world.annotate("shop", "run", "canary");
    for (version, expected) in [("broken", Some(Fail)), ("v2", None)] {
        world.deploy(version, Settled);
        world.settle().await;
        let answer = world.cluster.reviews["shop"].answer(&Question { request: Some("canary"), ..Default::default() });
        assert_eq!(answer.and_then(|status| status.verdict), expected);
    }
}
