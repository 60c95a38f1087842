//! What a profile's edit, absence and return do to the reviews that name it.

use serde_json::{Value, json};

use super::world::{START_TIMEOUT, World};
use crate::{
    api::status::{Phase, Question},
    evidence::Verdict::Pass,
    operator::plan::WorkloadState::Settled,
};

impl World {
    fn put_profile(&mut self, settings: Value) {
        self.cluster.profiles.insert("web".into(), settings.as_object().unwrap().clone());
    }
}

async fn with_review(mut spec: Value) -> World {
    let mut world = World::new(4).await;
    world.deploy("v1", Settled);
    spec["profiles"] = json!([{"name": "web"}]);
    world.create("shop", spec);
    world
}

async fn reviewed(spec: Value) -> World {
    let mut world = with_review(spec).await;
    world.put_profile(json!({}));
    world.settle().await;
    world.started.clear();
    world
}

#[tokio::test]
async fn an_edit_of_a_profile_starts_what_the_same_edit_of_the_review_would() {
    let (fresh, rejudge, nothing): (&[&str], &[&str], &[&str]) = (&["capture-2", "review-2"], &["review-2"], &[]);
    for (settings, started) in [
        (json!({"capture": {"locale": "de-DE"}}), fresh),
        (json!({"gate": {"failOnChange": true}}), rejudge),
        (json!({"gate": {"failOn": "low"}}), nothing),
        (json!({"keepRuns": 5, "baseline": {"lendTo": {"namespaces": ["pr-*"]}}}), nothing),
    ] {
        let mut world = reviewed(json!({"gate": {"failOn": "high"}})).await;
        world.put_profile(settings.clone());
        world.settle().await;
        assert_eq!(world.started, started, "{settings}");
        assert!(world.cluster.reviews["shop"].answer(&Question::default()).is_some(), "{settings}");
    }
}

#[tokio::test]
async fn a_review_waits_for_its_profile_then_fails_and_runs_once_it_exists() {
    let mut world = with_review(json!({})).await;
    world.reconcile_all().await;
    assert_eq!(world.doing("shop"), (Phase::Waiting, "ProfileNotFound"));
    world.wait(START_TIMEOUT.as_secs() + 1).await;
    world.settle().await;
    assert_eq!((world.doing("shop"), world.started.len()), ((Phase::Failed, "ProfileNotFound"), 0));
    world.put_profile(json!({}));
    world.settle().await;
    assert_eq!(world.outcome("shop"), (Some(2), Some(Pass)));
}

#[tokio::test]
async fn no_pass_stands_or_is_reached_once_the_profile_is_deleted() {
    for is_running in [false, true] {
        let mut world = reviewed(json!({})).await;
        if is_running {
            world.annotate("shop", "run", "again");
            world.reconcile_all().await;
        }
        world.cluster.profiles.clear();
        world.settle().await;
        assert_eq!((world.doing("shop"), world.status("shop").verdict), ((Phase::Waiting, "ProfileNotFound"), None));
        assert!(!world.started.contains(&"review-2".into()));
    }
}

#[tokio::test]
async fn a_suspended_review_does_not_answer_for_a_profile_that_it_has_not_run() {
    let mut world = reviewed(json!({})).await;
    world.edit("shop", json!({"suspend": true}));
    world.put_profile(json!({"gate": {"failOn": "low"}}));
    world.settle().await;
    assert_eq!(world.cluster.reviews["shop"].answer(&Question::default()), None);
}
