//! Whose history a review gets when it, its namespace or its store is made again.

use std::{collections::BTreeSet, time::Duration};

use serde_json::{Value, json};

use super::world::{LONGEST_TIMEOUT, World};
use crate::{
    api::status::Phase,
    base::{Failure, Reason},
    pipeline::order::Order,
    store::{
        Scope,
        baseline::{Baseline, Series},
        orphans::Grace,
    },
};

const HOUR: Duration = Duration::from_secs(3600);
const GRACE: Grace = Grace { runs: HOUR, history: Duration::from_secs(30 * 86_400) };

fn both_kinds() -> [Value; 2] {
    [json!({}), json!({"historyKey": "shop"})]
}

impl World {
    /// A review that has run twice, and whose first run is approved.
    async fn approved(spec: &Value) -> Self {
        let mut world = Self::new(4).await;
        world.make("shop", spec).await;
        let baseline = Baseline { run: 1, approvals: ["a".into()].into(), ..Baseline::default() };
        world.storage.store.replace_baseline(&world.scope(), Series::Own, 0, &baseline).await.unwrap();
        world.run_again().await;
        world
    }

    async fn make(&mut self, name: &str, spec: &Value) {
        self.create(name, spec.clone());
        self.settle().await;
    }

    async fn run_again(&mut self) {
        let request = self.unique();
        self.annotate("shop", "run", &request);
        self.settle().await;
    }

    fn scope(&self) -> Scope {
        Scope::of_review(&self.cluster.reviews["shop"])
    }

    fn runs(&self) -> Vec<u32> {
        self.status("shop").history.iter().map(|finished| finished.run).collect()
    }

    async fn has_baseline(&self) -> Result<bool, Failure> {
        Ok(self.storage.store.baseline(&self.scope(), Series::Own).await?.1.is_some())
    }

    async fn sweep_after(&mut self, wait: Duration) {
        for wait in [Duration::ZERO, wait] {
            self.now += wait;
            let used = || BTreeSet::from_iter(self.cluster.reviews.values().map(|it| Scope::of_review(it)));
            self.storage.remove_orphans("ns", used, GRACE, self.now).await.unwrap();
        }
    }

    async fn hand_over(&self) -> Vec<String> {
        self.storage.store.hand_over("ns", &self.tenancy, self.now).await.unwrap()
    }
}

#[tokio::test]
async fn a_review_that_is_made_again_carries_on_and_is_then_never_swept() {
    for spec in both_kinds() {
        let mut world = World::approved(&spec).await;
        world.cluster.reviews.clear();
        world.sweep_after(GRACE.history - HOUR).await;
        world.make("shop", &spec).await;
        world.sweep_after(GRACE.history * 2).await;
        assert_eq!((world.runs(), world.has_baseline().await), (vec![3, 2, 1], Ok(true)), "{spec}");
    }
}

#[tokio::test]
async fn a_deleted_review_loses_its_runs_first_and_in_the_end_everything_unless_it_had_a_key() {
    for (spec, is_kept) in both_kinds().into_iter().zip([false, true]) {
        let mut world = World::approved(&spec).await;
        let (scope, store) = (world.scope(), world.storage.store.clone());
        world.cluster.reviews.clear();
        world.sweep_after(HOUR / 2).await;
        assert_eq!(store.numbers(&scope, "runs").await.unwrap(), [1, 2]);
        world.sweep_after(HOUR).await;
        assert_eq!(store.numbers(&scope, "runs").await.unwrap().is_empty(), !is_kept);
        world.sweep_after(GRACE.history).await;
        assert_eq!(store.list("ns").await.unwrap().is_empty(), !is_kept);
    }
}

#[tokio::test]
async fn a_new_namespace_gets_neither_the_runs_nor_an_open_gate_until_they_are_handed_over() {
    for spec in both_kinds() {
        let mut world = World::approved(&spec).await;
        let earlier = world.scope();
        // The second restore must not bury the history under the first one's empty folder.
        for uid in ["second", "third"] {
            world.tenancy.uid = uid.into();
            world.make("shop", &spec).await;
            assert!(world.scope() != earlier && world.runs() == [1], "{spec}");
            assert!(world.has_baseline().await.unwrap_err().message.contains("sightline store hand-over ns"));
        }
        assert!(world.events.iter().any(|event| event.reason == "HistoryWithheld"));
        world.sweep_after(HOUR * 2).await;

        assert_eq!([world.hand_over().await.len(), world.hand_over().await.len()], [1, 0]);
        world.run_again().await;
        assert_eq!((world.scope(), world.has_baseline().await), (earlier.clone(), Ok(true)));
        assert_eq!(world.storage.store.numbers(&earlier, "runs").await.unwrap(), [1, 2, 3]);
    }
}

#[tokio::test]
async fn histories_can_be_handed_over_before_the_reviews_are_restored() {
    let mut world = World::approved(&json!({})).await;
    world.tenancy.uid = "second".into();
    assert_eq!(world.hand_over().await, ["name-shop"]);
    world.make("shop", &json!({})).await;
    assert_eq!((world.runs(), world.has_baseline().await), (vec![3, 2, 1], Ok(true)));
}

#[tokio::test]
async fn a_history_that_was_handed_over_is_kept_until_its_review_runs_again() {
    let mut world = World::approved(&json!({})).await;
    let earlier = world.scope();
    world.tenancy.uid = "second".into();
    world.make("shop", &json!({})).await;
    world.hand_over().await;
    world.sweep_after(GRACE.history * 2).await;
    assert_eq!(world.storage.store.numbers(&earlier, "runs").await.unwrap(), [1, 2]);
}

#[tokio::test]
async fn a_history_under_a_key_can_be_handed_over_at_any_time() {
    let mut world = World::approved(&json!({"historyKey": "shop"})).await;
    world.tenancy.uid = "second".into();
    world.make("shop", &json!({"historyKey": "shop"})).await;
    world.sweep_after(GRACE.history * 2).await;
    world.hand_over().await;
    world.run_again().await;
    assert_eq!(world.has_baseline().await, Ok(true));
}

#[tokio::test]
async fn a_lost_title_neither_opens_the_gate_nor_gives_the_history_to_a_new_namespace() {
    for (spec, is_new) in both_kinds().into_iter().flat_map(|spec| [(spec.clone(), false), (spec, true)]) {
        let mut world = World::approved(&spec).await;
        let (earlier, store) = (world.scope(), world.storage.store.clone());
        store.delete_where("ns/titles", |_| true).await.unwrap();
        assert!(store.check(false).await.unwrap().iter().any(|fault| fault.key.starts_with("ns/titles/")));
        world.cluster.reviews.clear();
        if is_new {
            world.tenancy.uid = "second".into();
        }
        world.make("shop", &spec).await;
        assert_eq!((world.scope() == earlier, world.has_baseline().await.ok()), (!is_new, (!is_new).then_some(true)));
    }
}

#[tokio::test]
async fn a_new_namespace_simply_starts_again_where_no_gate_stood_on_the_baseline() {
    let mut world = World::new(4).await;
    world.make("shop", &json!({})).await;
    let unapproved = Baseline { run: 1, ..Baseline::default() };
    world.storage.store.replace_baseline(&world.scope(), Series::Own, 0, &unapproved).await.unwrap();
    world.tenancy.uid = "second".into();
    world.make("shop", &json!({})).await;
    assert_eq!((world.runs(), world.has_baseline().await), (vec![1], Ok(false)));
}

#[tokio::test]
async fn a_review_that_is_restored_before_its_profile_does_not_start_again() {
    let mut world = World::new(4).await;
    world.make("shop", &json!({})).await;
    let unapproved = Baseline { run: 1, ..Baseline::default() };
    world.storage.store.replace_baseline(&world.scope(), Series::Own, 0, &unapproved).await.unwrap();
    world.tenancy.uid = "second".into();
    world.make("shop", &json!({"profiles": [{"name": "web"}]})).await;
    assert_eq!(world.has_baseline().await.unwrap_err().reason, Reason::BaselineMissing);
}

#[tokio::test]
async fn a_lost_folder_or_a_whole_lost_store_is_a_missing_baseline() {
    for lost in [None, Some("ns")] {
        let mut world = World::approved(&json!({})).await;
        let scope = world.scope();
        world.storage.store.delete_where(lost.unwrap_or(scope.as_str()), |_| true).await.unwrap();
        world.run_again().await;
        assert_eq!((world.scope(), world.has_baseline().await.unwrap_err().reason), (scope, Reason::BaselineMissing));
    }
}

#[tokio::test]
async fn a_key_stays_with_the_review_that_has_it_until_that_is_deleted() {
    let keyed = json!({"historyKey": "shop"});
    let mut world = World::approved(&keyed).await;
    world.make("another", &keyed).await;
    assert_eq!(world.doing("another"), (Phase::Failed, "HistoryKeyShared"));
    world.run_again().await;
    assert_eq!(world.runs(), [3, 2, 1]);

    world.cluster.reviews.remove("shop");
    world.annotate("another", "run", "again");
    world.settle().await;
    assert_eq!((world.doing("another").1, world.outcome("another").0), ("Passed", Some(4)));
}

#[tokio::test]
async fn a_burst_of_edits_pushes_no_result_out_of_the_history() {
    let mut world = World::approved(&json!({})).await;
    for revision in 0..15 {
        world.edit("shop", json!({"revision": format!("v{revision}")}));
        world.reconcile_all().await;
    }
    world.settle().await;
    assert!(world.runs().len() == 10 && world.runs().ends_with(&[2, 1]), "{:?}", world.runs());
}

#[tokio::test]
async fn a_capture_gets_no_more_time_than_the_installation_allows() {
    let mut world = World::new(4).await;
    world.create("shop", json!({"capture": {"target": {"url": "http://shop"}, "timeout": "9999h"}}));
    world.reconcile_all().await;
    let order = world.storage.store.get_json(&world.scope().order("capture-1")).await.unwrap();
    assert!(matches!(order, Some(Order::Capture(order)) if order.spec.timeout.0 == LONGEST_TIMEOUT));
}
