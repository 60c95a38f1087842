//! The model's Job controller, garbage collector and workers.

use std::time::Duration;

use jiff::Timestamp;
use kube::ResourceExt;

use super::world::World;
use crate::{
    base::{Failure, Reason},
    evidence::{Severity, Verdict},
    operator::plan::{JobFacts, JobState, PodFacts, PodState, WorkloadState},
    pipeline::{
        order::Order,
        pull_request::{choose::Choice, commit_status::StatusOrder},
        step::Task,
    },
    store::{Files, Index, SnapshotSummary},
};

#[derive(Clone)]
pub struct Job {
    pub owner: String,
    pub facts: JobFacts,
    pub pod: Option<PodFacts>,
    /// Where its order is; none for a user's program.
    key: Option<String>,
}

impl Job {
    pub fn new(owner: &str, order: String, run: u32, key: Option<String>) -> Self {
        Self { owner: owner.into(), facts: JobFacts { order, run, ..Default::default() }, pod: None, key }
    }

    /// An environment runs until it is removed.
    pub fn is_serving(&self) -> bool {
        self.facts.order.starts_with("environment")
            && self.pod.as_ref().is_some_and(|pod| pod.state == PodState::Running)
    }

    pub fn set_pod(&mut self, state: PodState, now: Timestamp) {
        let pod =
            self.pod.get_or_insert(PodFacts { job_uid: self.facts.uid.clone(), created: now, ..Default::default() });
        pod.started = pod.started.or((state == PodState::Running).then_some(now));
        pod.ready = state == PodState::Running;
        pod.state = state;
    }
}

impl World {
    /// The Job in progress whose order has this name.
    pub fn job(&mut self, order: &str) -> &mut Job {
        let mut active = self.cluster.jobs.values_mut().filter(|job| job.facts.state == JobState::Active);
        active.find(|job| job.facts.order == order).unwrap_or_else(|| panic!("{order} has no active Job"))
    }

    /// Lets everything run until nothing more happens without time passing.
    pub async fn settle(&mut self) {
        for _ in 0..200 {
            self.collect_garbage();
            self.reconcile_all().await;
            let unfinished = |job: &&Job| match job.facts.state {
                JobState::Active => !job.is_serving(),
                ref state => *state == JobState::Deleting,
            };
            let busy: Vec<String> =
                self.cluster.jobs.values().filter(unfinished).map(|job| job.facts.name.clone()).collect();
            if busy.is_empty() {
                return;
            }
            for name in busy {
                self.work(&name).await;
            }
        }
        panic!("Jobs are started for ever: {:?}", self.started);
    }

    /// Lets time pass for the operator, while no worker gets any further.
    pub async fn wait(&mut self, seconds: u64) {
        self.now += Duration::from_secs(seconds);
        self.reconcile_all().await;
    }

    pub fn collect_garbage(&mut self) {
        let mut owners: Vec<String> = self.cluster.reviews.values().filter_map(|it| it.uid()).collect();
        self.cluster.captures.retain(|_, it| it.owning_review().is_none_or(|owner| owners.contains(&owner.uid)));
        owners.extend(self.cluster.captures.values().filter_map(|it| it.uid()));
        self.cluster.jobs.retain(|_, job| owners.contains(&job.owner));
    }

    /// Takes one Job one step further.
    pub async fn work(&mut self, name: &str) {
        self.unique();
        let Some(mut job) = self.cluster.jobs.remove(name) else { return };
        match (&job.facts.state, job.pod.as_ref().map(|pod| &pod.state)) {
            (JobState::Deleting, _) => return,
            (JobState::Succeeded | JobState::Failed(_), _) => {}
            _ if job.is_serving() => {}
            (_, Some(PodState::Running)) if job.key.is_none() => {
                job.set_pod(PodState::Succeeded, self.now);
                job.pod.as_mut().unwrap().said = Some(r#"{"image": "mended"}"#.into());
            }
            (_, Some(PodState::Running)) => {
                let state = match self.storage.store.get_json(job.key.as_ref().unwrap()).await.unwrap() {
                    Some(Order::Step(order)) if order.is_following() => PodState::Running,
                    Some(order) => self.carry_out_order(order).await,
                    None => PodState::Failed(Failure::new(Reason::OrderMissing, "it was released")),
                };
                job.set_pod(state, self.now);
            }
            (_, Some(PodState::Succeeded)) => job.facts.state = JobState::Succeeded,
            (_, Some(PodState::Failed(failure))) => job.facts.state = JobState::Failed(failure.clone()),
            _ => job.set_pod(PodState::Running, self.now),
        }
        self.cluster.jobs.insert(name.into(), job);
    }

    /// A snapshot's name says what it shows: the target, and the version that was being served.
    pub fn shown_at(&self, url: Option<&String>) -> String {
        let settled = self.cluster.workload.as_ref().filter(|workload| workload.state == WorkloadState::Settled);
        format!("{} {}", url.unwrap(), settled.map_or("half", |workload| &workload.template))
    }

    /// A snapshot of anything `broken` fails, unless the gate is lenient or the run is approved.
    async fn carry_out_order(&mut self, order: Order) -> PodState {
        let store = &self.storage.store;
        match order {
            Order::Capture(order) => {
                let url = order.spec.target.url.as_ref();
                let behind = self.services.iter().find(|(service, _)| url.unwrap().contains(*service));
                let name = self.shown_at(behind.map(|(_, image)| image).or(url));
                let summary = SnapshotSummary { name, captured_at: self.now, shots: 1, error: None };
                store
                    .create_json(&order.scope.snapshot(order.number), &Index::new(summary, Files::new()))
                    .await
                    .unwrap();
            }
            Order::Review(order) if order.context.stopped.is_some() => {
                let summary = self.summary_of(&order, Err(order.context.stopped.clone().unwrap()));
                store.seal_run(&order.scope, Index::new(summary, Files::new())).await.unwrap();
            }
            Order::Review(order) => {
                let snapshot = store.snapshot(&order.snapshot_scope, order.snapshot).await.unwrap().unwrap().summary;
                let blocks = snapshot.name.contains("broken") && order.spec.policy.gate.fail_on != Severity::Critical;
                let summary = self.summary_of(&order, Ok(if blocks { Verdict::Fail } else { Verdict::Pass }));
                store.seal_run(&order.scope, Index::new(summary, Files::new())).await.unwrap();
            }
            Order::Approve(order) => {
                let index = store.run(&order.scope, order.approval.run).await.unwrap();
                let Some(mut index) = index.filter(|index| index.summary.verdict.is_some()) else {
                    return PodState::Failed(Failure::new(Reason::NotApprovable, "it has no verdict"));
                };
                index.summary.judgement += 1;
                index.summary.finished_at = self.now;
                index.summary.loop_stopped = None;
                (index.summary.verdict, index.summary.approval) = (Some(Verdict::Pass), Some(order.approval));
                store.seal_run(&order.scope, index).await.unwrap();
            }
            Order::Step(order) => {
                let pending = StatusOrder::pending(&order.review).filter(|_| order.task == Task::Choose);
                self.statuses.extend(pending.map(|pending| (pending.pull.head, pending.status.state)));
                store.put_json(&order.result(), &Choice::default()).await.unwrap();
            }
            Order::Notify(_) => {}
            Order::Status(order) => self.statuses.push((order.pull.head, order.status.state)),
        }
        PodState::Succeeded
    }
}
