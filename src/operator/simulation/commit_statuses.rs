//! A commit's status ends with its run, however that ends.

use serde_json::{Value, json};

use super::{
    failures::{advance, capturing, set_pod},
    stories::reviewed,
    user::target,
    world::World,
};
use crate::{
    api::status::ConditionType::Posted,
    base::{Failure, Reason},
    operator::plan::{PodState, ReconcileError},
    pipeline::pull_request::forge::State::{self, Error, Pending, Success},
};

pub fn pull_request(head: char, url: &str) -> Value {
    let (head, token) = (head.to_string().repeat(40), json!({"secretKeyRef": {"name": "github", "key": "token"}}));
    let pull = json!({"repository": "a/b", "number": 1, "head": head, "tokenFrom": token, "commitStatus": {}});
    json!({"capture": target(url), "pullRequest": pull})
}

fn posted(world: &World) -> Vec<(&str, State)> {
    assert!(world.status("shop").memory.due_statuses.is_empty());
    world.statuses.iter().map(|(head, state)| (&head[..1], *state)).collect()
}

#[tokio::test]
async fn the_result_follows_the_stored_run_and_then_its_approval() {
    let mut world = reviewed(pull_request('a', "http://broken")).await;
    world.annotate("shop", "approve", "1");
    world.settle().await;
    assert_eq!(posted(&world), [("a", Pending), ("a", State::Failure), ("a", Success)]);
}

#[tokio::test]
async fn a_superseded_run_ends_the_status_of_its_own_commit_before_the_next_is_announced() {
    let mut world = capturing(pull_request('a', "http://broken")).await;
    advance(&mut world, "choose-1", 3).await;
    world.edit("shop", pull_request('b', "http://broken"));
    world.settle().await;
    assert_eq!(posted(&world), [("a", Pending), ("a", Error), ("b", Pending), ("b", State::Failure)]);
}

#[tokio::test]
async fn the_approval_of_an_earlier_commit_says_nothing_of_the_present_one() {
    let mut world = reviewed(pull_request('a', "http://broken")).await;
    world.edit("shop", pull_request('b', "http://broken"));
    world.settle().await;
    world.annotate("shop", "approve", "1");
    world.settle().await;
    assert_eq!(posted(&world).last(), Some(&("b", State::Failure)));
}

#[tokio::test]
async fn a_run_whose_worker_dies_ends_in_error_and_a_status_that_is_refused_is_reported() {
    let mut world = capturing(pull_request('a', "http://shop")).await;
    for order in ["choose-1", "capture-1", "collect-1"] {
        advance(&mut world, order, 3).await;
    }
    set_pod(&mut world, "review-1", PodState::Failed(Failure::new(Reason::OutOfMemory, "Give it more."))).await;
    advance(&mut world, "status-1-1", 1).await;
    let name = world.job("status-1-1").facts.name.clone();
    world.work(&name).await;
    set_pod(&mut world, "status-1-1", PodState::Failed(Failure::new(Reason::GitHubForbidden, "Allow it."))).await;
    assert_eq!(posted(&world), [("a", Pending), ("a", Error)]);
    assert_eq!(world.status("shop").common.condition(Posted).unwrap().reason, "GitHubForbidden");
}

#[tokio::test]
async fn a_run_that_loses_its_store_ends_in_error_once_that_is_back() {
    let mut world = capturing(pull_request('a', "http://shop")).await;
    advance(&mut world, "choose-1", 3).await;
    let failure = Failure::new(Reason::StoreUnavailable, "It is down.");
    world.error = Some(ReconcileError { failure, of_store: true, since: world.now });
    world.wait(3600).await;
    world.wait(3600).await;
    world.error = None;
    world.settle().await;
    assert_eq!(posted(&world), [("a", Pending), ("a", Error)]);
}
