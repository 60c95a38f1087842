//! Seeded histories with stale reads, crashes between any two writes, and edits and deletions in the middle of runs.

use std::{ops::Range, panic::catch_unwind, time::Duration};

use rayon::{ThreadPoolBuilder, prelude::*};
use serde_json::{Value, json};

use super::{commit_statuses::pull_request, steps::with_environment, user::target, workers::Job, world::World};
use crate::{
    api::status::{ApprovalPhase, Question},
    base::{Failure, Reason},
    operator::plan::{JobState, PodState, WorkloadState, review::ObservedReview},
};

const REVIEWS: [&str; 3] = ["a", "b", "c"];
const SHARED: &str = "shared";
const STEPS_A_REVIEW: usize = 60;

/// SplitMix64.
struct Dice(u64);

impl Dice {
    fn roll(&mut self, sides: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        (mixed ^ (mixed >> 31)) as usize % sides
    }

    fn pick<T>(&mut self, items: impl IntoIterator<Item = T>) -> Option<T> {
        let mut items = Vec::from_iter(items);
        (!items.is_empty()).then(|| items.swap_remove(self.roll(items.len())))
    }

    fn edit(&mut self, world: &World) -> Value {
        match self.roll(12) {
            0 => {
                json!({"capture": target(["http://shop", "http://broken"][self.roll(2)]), "captureRef": null, "environment": null, "serverLogs": null})
            }
            1 => json!({"capture": null, "captureRef": {"name": SHARED}, "environment": null, "serverLogs": null}),
            2 | 3 => json!({"revision": world.now}),
            4 => json!({"gate": {"failOn": (["high", "critical"][self.roll(2)]), "enforce": self.roll(2) == 0}}),
            5 => json!({"suspend": self.roll(2) == 0}),
            6 => json!({"historyKey": ([None, Some("one"), Some("two")][self.roll(3)])}),
            7 => json!({"schedule": {"cron": "*/10 * * * *"}, "keepRuns": 1}),
            8 => with_environment(["sound", "broken"][self.roll(2)]),
            9 => json!({"fix": {"image": "fixer"}}),
            10 => json!({"pullRequest": pull_request(['a', 'b'][self.roll(2)], "")["pullRequest"]}),
            _ => json!({"notify": [{"webhook": {"url": "http://hook"}, "when": ["Finished"]}]}),
        }
    }
}

fn create(world: &mut World, name: &str, dice: &mut Dice) {
    world.create(name, if name == "a" { json!({"triggers": [{"rollout": {"name": "shop"}}]}) } else { json!({}) });
    world.edit(name, dice.edit(world));
}

fn meddle(world: &mut World, reviews: &[&str], dice: &mut Dice) {
    let (name, unique) = (reviews[dice.roll(reviews.len())], world.unique());
    let job = dice.pick(world.cluster.jobs.keys().cloned()).unwrap_or_default();
    match dice.roll(13) {
        0..=2 => world.edit(name, dice.edit(world)),
        3 => world.annotate(name, "run", &unique),
        4 => world.annotate(name, "run", &json!({"id": unique, "pages": ["home"]}).to_string()),
        5 => world.annotate(name, "approve", &json!({"id": unique}).to_string()),
        6 => create(world, name, dice),
        7 => world.deploy(&unique, WorkloadState::Rolling),
        8 => drop(world.cluster.jobs.remove(&job)),
        9 => match dice.pick(world.cluster.captures.keys().cloned()) {
            Some(own) if own != SHARED => drop(world.cluster.captures.remove(&own)),
            _ => world.create_capture(SHARED, "http://shop"),
        },
        10 => world.annotate_capture(SHARED, &unique),
        11 => world.now += Duration::from_secs(dice.roll(900) as u64),
        _ => {
            let failure = Failure::new(Reason::named("Injected"), "a fault");
            let state = dice.pick([PodState::Blocked, PodState::Lost, PodState::Failed]).unwrap()(failure);
            if let Some(job) = world.cluster.jobs.get_mut(&job).filter(|job| job.facts.state == JobState::Active) {
                job.set_pod(state, world.now);
            }
        }
    }
}

async fn history(seed: u64, bug: fn(&mut ObservedReview)) {
    let mut dice = Dice(seed);
    let mut world = World::new(1 + dice.roll(3)).await;
    world.bug = bug;
    world.deploy("first", WorkloadState::Settled);
    world.create_capture(SHARED, "http://shop");
    // Three reviews take several times as long as one, and most bugs need only one.
    let reviews = if dice.roll(10) == 0 { &REVIEWS[..] } else { std::slice::from_ref(&REVIEWS[dice.roll(2)]) };
    reviews.iter().for_each(|name| create(&mut world, name, &mut dice));
    if dice.roll(2) == 0 {
        world.settle().await;
    }
    for _ in 0..STEPS_A_REVIEW * reviews.len() {
        match dice.roll(40) {
            0..=1 => meddle(&mut world, reviews, &mut dice),
            2..=7 => world.cache.reviews = world.cluster.reviews.clone(),
            8..=11 => world.cache.captures = world.cluster.captures.clone(),
            12..=13 => world.cache.jobs = world.cluster.jobs.clone(),
            14 => world.cache.workload = world.cluster.workload.clone(),
            15 => world.collect_garbage(),
            16 => world.cluster.workload.as_mut().unwrap().state = WorkloadState::Settled,
            17..=23 => {
                let busy = world.cluster.jobs.iter().filter(|(_, job)| job.facts.state != JobState::Succeeded);
                let name = dice.pick(busy.map(|(name, _)| name.clone()));
                world.work(&name.unwrap_or_default()).await;
            }
            roll => {
                let crashes = roll == 24;
                world.writes_left = crashes.then(|| dice.roll(4));
                let name = dice.pick(world.cache.reviews.keys().chain(world.cache.captures.keys()).cloned());
                world.reconcile(&name.unwrap_or_default()).await;
                if crashes {
                    world.restart_operator();
                }
            }
        }
    }
    comes_to_rest(&mut world, reviews).await;
}

/// Once the faults stop every run ends, the last word is on what is there now, and nothing more is written.
async fn comes_to_rest(world: &mut World, reviews: &[&str]) {
    world.cluster.workload.as_mut().unwrap().state = WorkloadState::Settled;
    reviews.iter().for_each(|name| world.edit(name, json!({"suspend": false, "schedule": null})));
    for _ in 0..2 {
        world.settle().await;
        // A delivery whose Job was deleted is only given up at its deadline.
        world.wait(3600).await;
    }
    for &name in reviews {
        let review = &world.cluster.reviews[name];
        let answer = review.answer(&Question::default()).unwrap_or_else(|| panic!("{:#?}", review.status));
        assert!(answer.memory.deliveries.is_empty());
        let serving = |job: &Job| Some(&job.owner) == review.metadata.uid.as_ref() && job.is_serving();
        assert!(
            !world.cluster.jobs.values().any(|job| serving(job) && job.facts.state == JobState::Active),
            "an environment runs on"
        );
        let service = format!("env-{name}-{}", review.metadata.uid.as_ref().unwrap());
        assert!(!world.services.contains_key(&service), "an environment is left");
        assert!(answer.memory.due_statuses.is_empty(), "a commit status was never set");
        assert!(answer.approval.as_ref().is_none_or(|approval| approval.phase != ApprovalPhase::Pending));
        if (!review.spec.recurrence.triggers.is_empty() || answer.is_tied_to_workloads()) && answer.verdict.is_some() {
            let (shown, live) =
                (&answer.snapshot.as_ref().unwrap().name, &world.cluster.workload.as_ref().unwrap().template);
            assert!(shown.ends_with(live), "the verdict is of {shown}, and {live} is being served");
        }
    }
    world.settle().await;
    let writes = world.writes;
    world.wait(86_400).await;
    assert_eq!(world.writes, writes, "written at rest");
}

fn first_broken(seeds: Range<u64>, bug: fn(&mut ObservedReview)) -> Option<u64> {
    let runtime = || tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap();
    let breaks = |seed: &u64| catch_unwind(|| runtime().block_on(history(*seed, bug))).is_err();
    // Threads of its own, so that the tests beside it do not wait for rayon's.
    ThreadPoolBuilder::new().build().unwrap().install(|| seeds.into_par_iter().find_first(breaks))
}

#[test]
fn every_promise_holds_through_random_faults() {
    let histories = std::env::var("SIGHTLINE_HISTORIES").map_or(400, |count| count.parse().unwrap());
    assert_eq!(first_broken(0..histories, |_| {}), None, "the seed of a history that breaks a promise");
}

#[test]
fn a_planner_that_took_any_finished_snapshot_for_a_fresh_one_would_be_caught() {
    let every_snapshot_looks_fresh = |observed: &mut ObservedReview| {
        let status =
            observed.own_capture.as_mut().and_then(|capture| std::sync::Arc::make_mut(capture).status.as_mut());
        if let Some(inputs) = status.and_then(|status| status.common.inputs.as_mut()) {
            inputs.fresh_since = Some("2100-01-01T00:00:00Z".parse().unwrap());
        }
    };
    assert!(first_broken(0..400, every_snapshot_looks_fresh).is_some());
}
