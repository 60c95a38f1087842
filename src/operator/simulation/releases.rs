//! A verdict speaks only for the release that its run saw.

use serde_json::{Value, json};

use super::{
    failures::advance,
    steps::with_environment,
    stories::{on_rollout, reviewed},
    user::target,
    world::World,
};
use crate::{
    api::status::{ConditionType::Ready, Phase, Question, Standing, Truth},
    evidence::Verdict::{self, Fail, Pass},
    operator::plan::WorkloadState::{Held, Idle, Rolling, Settled, Stuck},
};

const SOME_PAGES: &str = r#"{"pages": ["home"]}"#;

/// A target whose workloads the operator cannot know.
pub fn outside() -> Value {
    json!({"capture": target("https://shop.example.com")})
}

fn waiver() -> Value {
    json!({"waivers": [{"rule": "contrast", "reason": "known"}]})
}

impl World {
    /// What `kubectl get` shows, what Flux reads, and what `sightline wait` exits by.
    fn gates(&self) -> (Option<Standing>, Truth, Option<Verdict>) {
        let (review, status) = (&self.cluster.reviews["shop"], self.status("shop"));
        let answer = review.answer(&Question { revision: review.spec.revision.as_deref(), ..Default::default() });
        (status.standing, status.common.condition(Ready).unwrap().status, answer.and_then(|it| it.standing_verdict()))
    }

    async fn request(&mut self, value: &str) {
        self.annotate("shop", "run", value);
        self.settle().await;
    }

    async fn release(&mut self, version: &str) {
        self.deploy(version, Settled);
        self.settle().await;
    }
}

const OPEN: (Option<Standing>, Truth, Option<Verdict>) = (Some(Standing::Pass), Truth::True, Some(Pass));
const UNTIED: (Option<Standing>, Truth, Option<Verdict>) = (Some(Standing::Outdated), Truth::True, Some(Pass));
const SHUT: (Option<Standing>, Truth, Option<Verdict>) = (Some(Standing::Fail), Truth::False, Some(Fail));

#[tokio::test]
async fn the_workload_behind_the_target_is_followed_with_no_trigger_also_through_a_shared_capture() {
    for spec in [json!({}), json!({"capture": null, "captureRef": {"name": "shared"}}), on_rollout()] {
        let mut world = World::new(4).await;
        world.deploy("v1", Settled);
        world.create_capture("shared", "http://shop.ns.svc");
        world.create("shop", spec);
        world.settle().await;
        world.deploy("broken", Rolling);
        world.settle().await;
        assert_eq!(world.gates(), (None, Truth::Unknown, None));
        world.release("broken").await;
        assert_eq!((world.gates(), world.status("shop").common.run), (SHUT, Some(2)));
        assert_eq!(world.status("shop").history[0].images, ["shop:broken"]);
    }
}

#[tokio::test]
async fn old_pods_that_outlast_a_stuck_rollout_earn_no_pass() {
    let mut world = reviewed(json!({})).await;
    world.deploy("v2", Stuck);
    for seconds in [0, 30] {
        world.wait(seconds).await;
    }
    assert_eq!((world.doing("shop"), world.started.len()), ((Phase::Failed, "RolloutFailed"), 0));
    assert!(world.status("shop").common.error.as_ref().unwrap().message.starts_with("Deployment shop has passed"));
}

#[tokio::test]
async fn scaling_to_zero_starts_nothing_and_a_release_made_there_is_reviewed_once_it_has_pods() {
    let mut world = reviewed(json!({})).await;
    for state in [Idle, Rolling, Settled] {
        world.deploy("v1", state);
        world.settle().await;
    }
    assert_eq!((world.gates(), world.started.len()), (OPEN, 0));
    world.deploy("broken", Idle);
    world.settle().await;
    assert_eq!((world.gates(), world.started.len()), ((Some(Standing::Outdated), Truth::Unknown, None), 0));
    world.wait(86_400).await;
    world.deploy("broken", Rolling);
    world.settle().await;
    assert_eq!(world.doing("shop"), (Phase::Waiting, "WaitingForRollout"));
    world.release("broken").await;
    assert_eq!((world.gates(), world.status("shop").common.run), (SHUT, Some(2)));
}

#[tokio::test]
async fn a_held_rollout_holds_no_run_up_and_is_reviewed_again_when_it_finishes() {
    let mut world = reviewed(json!({})).await;
    world.deploy("broken", Held);
    world.settle().await;
    world.request("again").await;
    assert_eq!((world.gates(), world.status("shop").common.run), (UNTIED, Some(3)));
    world.release("broken").await;
    assert_eq!((world.gates(), world.status("shop").common.run), (SHUT, Some(4)));
}

#[tokio::test]
async fn the_old_pods_of_a_held_rollout_do_not_pass_for_the_image_that_the_revision_names() {
    let mut world = reviewed(json!({})).await;
    world.deploy("v2", Held);
    world.edit("shop", json!({"revision": "shop:v2"}));
    world.settle().await;
    assert_eq!((world.doing("shop"), world.started.len()), ((Phase::Waiting, "WaitingForRollout"), 0));
}

#[tokio::test]
async fn the_target_has_the_timeout_of_the_trigger_that_names_its_workload() {
    let mut world = reviewed(json!({"triggers": [{"rollout": {"name": "shop", "timeout": "2h"}}]})).await;
    // Only the target is left to wait for.
    world.bug = |observed| observed.workloads.iter_mut().flatten().for_each(|workload| workload.state = Settled);
    world.deploy("v2", Rolling);
    for (seconds, phase) in [(0, Phase::Waiting), (3600, Phase::Waiting), (3600, Phase::Failed)] {
        world.wait(seconds).await;
        assert_eq!(world.doing("shop").0, phase);
    }
}

#[tokio::test]
async fn a_waiver_reuses_the_snapshot_when_the_search_of_logs_is_turned_off() {
    let mut world = reviewed(json!({"serverLogs": {"enabled": false}})).await;
    world.edit("shop", waiver());
    world.settle().await;
    assert_eq!(
        (world.outcome("shop"), world.status("shop").snapshot.as_ref().unwrap().run),
        ((Some(2), Some(Pass)), 1)
    );
}

#[tokio::test]
async fn a_run_that_found_no_pods_is_made_again_when_they_are_back() {
    let mut world = reviewed(json!({})).await;
    world.deploy("v1", Idle);
    world.request("at night").await;
    world.release("v1").await;
    assert_eq!(world.outcome("shop"), (Some(3), Some(Pass)));
}

#[tokio::test]
async fn a_suspended_review_shows_a_verdict_that_has_missed_a_release_as_outdated() {
    for (enforce, ready) in [(true, Truth::Unknown), (false, Truth::True)] {
        let mut world = reviewed(json!({"gate": {"enforce": enforce}})).await;
        world.edit("shop", json!({"suspend": true}));
        world.release("broken").await;
        assert_eq!(world.gates(), (Some(Standing::Outdated), ready, None));
    }
}

#[tokio::test]
async fn a_verdict_from_before_the_target_was_followed_is_tied_only_by_a_whole_new_capture() {
    let mut world = reviewed(json!({})).await;
    world.change("shop", |review| review.status.as_mut().unwrap().target = None);
    world.settle().await;
    assert_eq!((world.gates(), world.started.len()), (UNTIED, 0));
    for (request, tied) in [(SOME_PAGES, false), (r#"{"reviewers": ["all", "ux-critic"]}"#, true)] {
        world.request(request).await;
        assert_eq!(world.status("shop").is_tied_to_workloads(), tied);
    }
    assert_eq!(world.gates(), OPEN);
}

#[tokio::test]
async fn a_waiver_that_comes_with_a_release_is_judged_on_that_release() {
    for (spec, steps_before_it) in [(json!({}), None), (outside(), None), (outside(), Some(2))] {
        let mut world = reviewed(spec).await;
        if let Some(steps) = steps_before_it {
            world.annotate("shop", "run", "before");
            world.reconcile_all().await;
            let capture = world.job("capture-2").facts.name.clone();
            for _ in 0..steps {
                world.work(&capture).await;
            }
        }
        world.edit("shop", waiver());
        world.release("broken").await;
        assert_eq!(world.gates(), SHUT);
    }
}

#[tokio::test]
async fn reviews_of_a_shared_capture_outside_the_cluster_come_to_rest_after_a_waiver() {
    let mut world = World::new(4).await;
    world.create_capture("shared", "https://shop.example.com");
    for name in ["shop", "other"] {
        world.create(name, json!({"capture": null, "captureRef": {"name": "shared"}}));
    }
    world.release("v1").await;
    world.edit("shop", waiver());
    world.release("broken").await;
    assert_eq!([world.outcome("shop").1, world.outcome("other").1], [Some(Fail); 2]);
}

#[tokio::test]
async fn a_pass_on_a_fixers_image_leaves_the_spec_failed_until_it_names_that_image() {
    let mut spec = with_environment("broken");
    (spec["fix"], spec["revision"]) = (json!({"image": "fixer"}), json!("v1"));
    let mut world = reviewed(spec).await;
    let unapplied = (Some(Standing::Unapplied), Truth::False, Some(Fail));
    assert_eq!((world.outcome("shop"), world.gates()), ((Some(2), Some(Pass)), unapplied));
    assert_eq!(world.doing("shop").1, "FixNotApplied");

    // As a version that did not mark such runs left it.
    world.change("shop", |review| review.status.as_mut().unwrap().history[0].unapplied_fix = false);
    world.settle().await;
    assert_eq!(world.gates(), unapplied);

    world.edit("shop", with_environment("mended"));
    world.settle().await;
    assert_eq!(world.gates(), OPEN);
}

#[tokio::test]
async fn no_gate_is_answered_while_an_approval_is_pending() {
    let mut world = reviewed(json!({"capture": target("http://broken")})).await;
    world.annotate("shop", "approve", "1");
    assert_eq!(world.gates().2, None, "before the operator has seen it");
    world.reconcile_all().await;
    assert_eq!(world.gates().2, None);
    world.settle().await;
    assert_eq!(world.gates(), OPEN);
}

#[tokio::test]
async fn approving_the_failed_whole_run_opens_the_gate_after_a_partial_pass() {
    let mut world = reviewed(outside()).await;
    world.edit("shop", json!({"revision": "v2"}));
    world.release("broken").await;
    world.release("v2").await;
    world.request(SOME_PAGES).await;
    assert_eq!(world.gates(), (Some(Standing::Partial), Truth::False, Some(Fail)));
    world.annotate("shop", "approve", "2");
    world.settle().await;
    assert_eq!((world.gates(), world.status("shop").common.run), (OPEN, Some(3)));
}

#[tokio::test]
async fn after_a_partial_failure_the_approval_is_followed_by_one_whole_run_which_decides() {
    for (served, expected) in [("v2", OPEN), ("broken", SHUT)] {
        let mut world = reviewed(outside()).await;
        world.deploy("broken", Settled);
        for request in ["whole", SOME_PAGES] {
            world.request(request).await;
        }
        world.deploy(served, Settled);
        world.annotate("shop", "approve", "2");
        world.reconcile_all().await;
        let approval = world.started.last().unwrap().clone();
        advance(&mut world, &approval, 2).await;
        assert_eq!(world.gates().2, None, "the old failure answers no gate");
        world.settle().await;
        assert_eq!((world.gates(), world.status("shop").common.run), (expected, Some(4)));
    }
}
