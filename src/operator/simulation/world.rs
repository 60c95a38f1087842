//! The model's API server, and the operator's loop over it.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use jiff::Timestamp;
use kube::ResourceExt;

use super::{promises, workers::Job};
use crate::{
    api::{
        AcceptanceReview, VisualCapture,
        profile::{ProfileRef, Settings},
        recurrence::WorkloadKind,
        status::{WANTED_ANNOTATION, WorkloadRef},
    },
    base::{Failure, Reason, Signer},
    evidence::run::RunSummary,
    operator::{
        cluster::service::target_of,
        home,
        plan::{
            Backends, Effect, Event, JobState, Observed, Plan, ReconcileError, Setup, Workload, WorkloadState,
            capture::ObservedCapture,
            program::{Purpose, of_run},
            review::{ObservedReview, own_capture_name},
        },
        queue::Queue,
        reconciled::Reconciled,
        storage::Storage,
    },
    store::{Files, Index, Store, title::Tenancy},
};

pub const START_TIMEOUT: Duration = Duration::from_secs(180);
pub const LONGEST_TIMEOUT: Duration = Duration::from_secs(7200);

/// One namespace, as it is or as the operator last heard.
#[derive(Clone, Default)]
pub struct Objects {
    pub reviews: BTreeMap<String, Arc<AcceptanceReview>>,
    pub captures: BTreeMap<String, Arc<VisualCapture>>,
    pub jobs: BTreeMap<String, Job>,
    /// The one Deployment, which serves the application.
    pub workload: Option<Workload>,
    pub profiles: BTreeMap<String, Settings>,
}

impl Objects {
    /// The Deployment serves the Service `shop`, and no other.
    fn backends(&self, service: String) -> Backends {
        let workload = self.workload.clone().filter(|_| service == "shop");
        let id = workload.as_ref().map(|_| WorkloadRef { kind: WorkloadKind::Deployment, name: "shop".into() });
        let nothing = Workload { template: "none".into(), images: Vec::new(), state: WorkloadState::Settled };
        let whole = workload.unwrap_or(nothing);
        Backends { service, workloads: Vec::from_iter(id.clone()), slowest: id, available: true, whole }
    }
}

pub struct World {
    pub now: Timestamp,
    pub cluster: Objects,
    pub cache: Objects,
    /// The image behind each environment's Service.
    pub services: BTreeMap<String, String>,
    pub storage: Storage,
    pub tenancy: Tenancy,
    pub limit: usize,
    pub error: Option<ReconcileError>,
    /// How many more writes the operator makes before it is killed.
    pub writes_left: Option<usize>,
    /// Alters each observation of a review, to show that a bug would be caught.
    pub bug: fn(&mut ObservedReview),
    pub writes: usize,
    pub events: Vec<Event>,
    /// The order of every Job that was ever created.
    pub started: Vec<String>,
    /// Every commit status that was set, with its commit.
    pub statuses: Vec<(String, crate::pipeline::pull_request::forge::State)>,
    setup: Setup,
    queue: Queue<String>,
    version: u64,
}

impl World {
    pub async fn new(limit: usize) -> Self {
        let store = Store::memory();
        let signer = Signer::open(&store, "http://sightline").await.unwrap();
        let service_url = "http://sightline".into();
        Self {
            now: "2026-12-25T12:00:00Z".parse().unwrap(),
            cluster: Objects::default(),
            cache: Objects::default(),
            services: BTreeMap::new(),
            storage: Storage::new(store),
            tenancy: Tenancy { uid: "first".into(), created: Timestamp::UNIX_EPOCH },
            limit,
            error: None,
            writes_left: None,
            bug: |_| {},
            writes: 0,
            events: Vec::new(),
            statuses: Vec::new(),
            started: Vec::new(),
            setup: Setup {
                signer,
                service_url,
                start_timeout: START_TIMEOUT,
                longest_timeout: LONGEST_TIMEOUT,
                allow_local_webhooks: false,
            },
            queue: Queue::new(limit, |_| "", []),
            version: 0,
        }
    }

    /// Something that has not been given out before. The clock moves too, as a real one would.
    pub fn unique(&mut self) -> String {
        self.version += 1;
        self.now += Duration::from_millis(1);
        format!("{:05}", self.version)
    }

    pub fn restart_operator(&mut self) {
        self.cache = self.cluster.clone();
        let reviews = self.cache.reviews.values().filter_map(|it| Some((it.uid()?, it.ticket()?)));
        let captures = self.cache.captures.values().filter_map(|it| Some((it.uid()?, it.ticket()?)));
        self.queue = Queue::new(self.limit, |_| "", reviews.chain(captures));
        self.writes_left = None;
    }

    /// Reconciles everything, with caches that are up to date, until that changes nothing.
    pub async fn reconcile_all(&mut self) {
        for _ in 0..50 {
            let before = self.writes;
            for name in Vec::from_iter(self.cluster.reviews.keys().chain(self.cluster.captures.keys()).cloned()) {
                self.cache = self.cluster.clone();
                self.reconcile(&name).await;
            }
            if self.writes == before {
                return;
            }
        }
        panic!("the operator writes for ever; its last Event was {:?}", self.events.last());
    }

    /// Reconciles the review or the capture `name`, as the cache has it.
    pub async fn reconcile(&mut self, name: &str) {
        let uids =
            self.cache.reviews.values().map(|it| it.uid()).chain(self.cache.captures.values().map(|it| it.uid()));
        let uids: Vec<String> = uids.flatten().collect();
        for gone in self.queue.members().iter().filter(|uid| !uids.contains(uid)) {
            self.queue.update(gone, None);
        }
        if let Some(review) = self.cache.reviews.get(name).cloned() {
            let (written, find) = (review.spec.clone(), |it: &ProfileRef| self.cache.profiles.get(&it.name).cloned());
            let review = Arc::new(AcceptanceReview { spec: written.with_profiles(find), ..(*review).clone() });
            let capture = |name: &str| self.cache.captures.get(name).cloned();
            let shared = review.spec.capture_ref.as_ref().and_then(|it| capture(&it.name));
            let mut observed = ObservedReview {
                own_capture: capture(&own_capture_name(&*review)),
                backends: target_of(&review, shared.as_deref()).map(|service| self.cache.backends(service)),
                referenced_capture: shared,
                shares_key_with: home::rival_of(&review, || {
                    self.cache.reviews.values().map(|it| (**it).clone()).collect()
                }),
                workloads: vec![self.cache.workload.clone(); review.spec.recurrence.triggers.len()],
                ..Default::default()
            };
            (self.bug)(&mut observed);
            if let Some(new) = self.carry_out(&*review, observed, |objects| &mut objects.reviews).await {
                promises::of_review(self, &review, &new).await;
                // A write of the status changes no spec.
                self.cluster.reviews.entry(name.into()).and_modify(|stored| Arc::make_mut(stored).spec = written);
            }
        } else if let Some(capture) = self.cache.captures.get(name).cloned()
            && let Some(new) =
                self.carry_out(&*capture, ObservedCapture::default(), |objects| &mut objects.captures).await
        {
            promises::of_capture(&new);
        }
    }

    /// Returns the resource if its status was written.
    async fn carry_out<K: Reconciled>(
        &mut self,
        resource: &K,
        mut observed: K::Observed,
        all: fn(&mut Objects) -> &mut BTreeMap<String, Arc<K>>,
    ) -> Option<K> {
        let uid = resource.uid()?;
        let jobs: Vec<&Job> = self.cache.jobs.values().filter(|job| job.owner == uid).collect();
        *K::common(&mut observed) = Observed {
            jobs: jobs.iter().map(|job| job.facts.clone()).collect(),
            pods: jobs.iter().filter_map(|job| job.pod.clone()).collect(),
            turn: self.queue.update(&uid, resource.ticket()).0,
            tenancy: resource.needs_tenancy().then(|| self.tenancy.clone()),
            error: self.error.clone(),
            ..Default::default()
        };
        if !self.store_is_down() {
            resource.read(&self.storage, &mut observed).await.unwrap();
        }
        let Plan { effects, status, events, wake_at, .. } = resource.plan(&observed, &self.setup, self.now);
        for effect in effects {
            self.survive()?;
            self.apply(effect, &uid).await?;
        }
        if resource.status() == Some(&status) {
            let running = resource.ticket().is_some_and(|ticket| ticket.running);
            assert!(!running || wake_at.is_some(), "a run in progress has no deadline");
            return None;
        }
        self.survive()?;
        let (mut new, version) = (resource.with_status(status), self.unique());
        let stored = all(&mut self.cluster).get_mut(&resource.name_any())?;
        (stored.resource_version() == resource.resource_version()).then_some(())?;
        new.meta_mut().resource_version = Some(version);
        *stored = Arc::new(new.clone());
        self.writes += 1;
        self.events.extend(events);
        Some(new)
    }

    fn store_is_down(&self) -> bool {
        self.error.as_ref().is_some_and(|error| error.of_store)
    }

    fn survive(&mut self) -> Option<()> {
        self.writes_left = self.writes_left.map(|left| left.checked_sub(1).ok_or(())).transpose().ok()?;
        Some(())
    }

    /// Returns nothing if the reconcile ends here, as on a conflict.
    async fn apply(&mut self, effect: Effect, owner: &str) -> Option<()> {
        let to_store = matches!(effect, Effect::SealRun { .. } | Effect::SealSnapshot { .. } | Effect::Release { .. });
        if to_store && self.store_is_down() {
            return Some(());
        }
        self.writes += 1;
        match &effect {
            // Sealing it properly would also render a report, which thousands of histories have no time for.
            Effect::SealRun { order, failure } => {
                let summary = self.summary_of(order, Err(failure.clone()));
                self.storage.store.seal_run(&order.scope, Index::new(summary, Files::new())).await.unwrap();
            }
            _ => self.storage.write(&effect, owner).await.unwrap().then_some(())?,
        }
        self.survive()?;
        let version = self.unique();
        match effect {
            Effect::Start(launch) => {
                let name = format!("{owner}/{}", launch.order.key());
                if !self.cluster.jobs.contains_key(&name) {
                    promises::of_new_job(self, &launch.order).await;

                    let job = Job::new(owner, launch.order.name(), launch.run, Some(launch.order.key()));
                    self.add_job(name, version, job);
                }
            }
            Effect::Run(launch) => {
                let order = of_run(launch.component(), launch.run);
                let name = format!("{owner}/{order}");
                if let Purpose::Environment { service, spec } = launch.purpose {
                    self.services.insert(service, spec.program.image.unwrap());
                }
                if !self.cluster.jobs.contains_key(&name) {
                    self.add_job(name, version, Job::new(owner, order, launch.run, None));
                }
            }
            Effect::DeleteService { name } => drop(self.services.remove(&name)),
            Effect::Stop { job, uid } => {
                if let Some(job) = self.cluster.jobs.get_mut(&job) {
                    (job.facts.uid == uid).then_some(())?;
                    job.facts.state = JobState::Deleting;
                }
            }
            Effect::PutCapture(capture) => self.put_capture(*capture)?,
            Effect::Want { capture, version, wanted } => {
                let mut capture = VisualCapture::clone(self.cluster.captures.get(&capture)?);
                capture.metadata.resource_version = version;
                capture.annotations_mut().insert(WANTED_ANNOTATION.into(), serde_json::to_string(&wanted).unwrap());
                self.put_capture(capture)?;
            }
            Effect::DeleteCapture { name } => drop(self.cluster.captures.remove(&name)),
            Effect::HandOn(_)
            | Effect::Redeem(_)
            | Effect::Claim { .. }
            | Effect::Release { .. }
            | Effect::SealSnapshot { .. }
            | Effect::SealRun { .. } => {}
        }
        Some(())
    }

    fn add_job(&mut self, name: String, uid: String, mut job: Job) {
        (job.facts.name, job.facts.uid, job.facts.created) = (name.clone(), uid, self.now);
        self.started.push(job.facts.order.clone());
        self.cluster.jobs.insert(name, job);
    }

    /// Creates or replaces, unless the version is out of date.
    pub fn put_capture(&mut self, mut capture: VisualCapture) -> Option<()> {
        let (version, old) = (self.unique(), self.cluster.captures.get(&capture.name_any()));
        (old.and_then(|old| old.resource_version()) == capture.resource_version()).then_some(())?;
        let edited = old.is_none_or(|old| old.spec != capture.spec);
        capture.metadata.generation =
            Some(old.and_then(|old| old.metadata.generation).unwrap_or(0) + i64::from(edited));
        capture.status = old.and_then(|old| old.status.clone());
        capture.metadata.uid.get_or_insert(version.clone());
        capture.metadata.resource_version = Some(version);
        self.cluster.captures.insert(capture.name_any(), Arc::new(capture));
        Some(())
    }

    pub fn summary_of(
        &self,
        order: &crate::pipeline::order::ReviewOrder,
        outcome: Result<crate::evidence::Verdict, Failure>,
    ) -> RunSummary {
        RunSummary {
            run: order.number,
            judgement: 1,
            revision: order.spec.revision.clone(),
            started_at: order.started_at,
            finished_at: self.now,
            verdict: outcome.clone().ok(),
            error: outcome.clone().err(),
            partial: !order.request.pages.is_empty(),
            summary: "Judged.".into(),
            commit: order
                .spec
                .pull_request
                .as_ref()
                .map(|pull| crate::evidence::pull_request::JudgedCommit { head: pull.head.clone(), withheld: None }),
            // One fix is all that a loop gets here.
            loop_stopped: order
                .context
                .fix
                .as_ref()
                .filter(|_| outcome != Ok(crate::evidence::Verdict::Pass))
                .map(|_| Failure::new(Reason::NothingFixed, "It is as it was.")),
            ..Default::default()
        }
    }
}
