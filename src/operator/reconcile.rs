//! One reconcile, of either kind: observe, plan, apply, and write status if it changed.

use std::{sync::Arc, time::Duration};

use futures::{StreamExt, stream};
use jiff::{SignedDuration, Timestamp};
use k8s_openapi::api::core::v1::Event;
use kube::{
    ResourceExt,
    api::ListParams,
    runtime::{
        Controller,
        controller::{self, Action},
    },
};

use super::{
    Operator,
    apply::{Error, as_operator, call},
    cluster::{job_facts, resources::Wakes, view::View},
    plan::{self, Effect, JobState, Observed, Plan, ReconcileError},
    reconciled::Reconciled,
    storage::promptly,
};
use crate::{
    api::status::Phase,
    base::{Failure, Reason},
    server::Cached,
};

const PARALLEL_RECONCILES: u16 = 8;
const RETRY_AFTER_CONFLICT: Duration = Duration::from_millis(250);
const RETRY_AFTER_ERROR: Duration = Duration::from_secs(5);

/// A Job that has had no pod for this long is asked why.
const POD_OVERDUE: SignedDuration = SignedDuration::from_secs(3);

/// Reconciles each resource that is woken, for as long as the operator runs.
pub async fn control<K: Reconciled>(operator: Arc<Operator>, view: Arc<View>, wakes: Wakes<K>) {
    let on_error = |resource: Arc<Cached<K>>, error: &Error, operator: Arc<Operator>| {
        if matches!(error, Error::Outdated) {
            return Action::requeue(RETRY_AFTER_CONFLICT);
        }
        operator.note_error(&resource.open(), error);
        Action::requeue(RETRY_AFTER_ERROR)
    };
    Controller::for_stream(stream::pending(), K::among(&view).cache.clone())
        .reconcile_on(wakes)
        .with_config(controller::Config::default().concurrency(PARALLEL_RECONCILES))
        .run(
            move |resource, operator| {
                let view = view.clone();
                async move { operator.reconcile(&resource.open(), &view).await }
            },
            on_error,
            operator,
        )
        .for_each(|_| async {})
        .await;
}

impl Operator {
    async fn reconcile<K: Reconciled>(&self, resource: &K, view: &View) -> Result<Action, Error> {
        if !view.is_listed() {
            return Ok(Action::await_change());
        }
        // There are no finalizers: a deleted resource's Jobs go by their owner references, its artifacts by housekeeping.
        let Some(turn) = self.lead.turn(resource, &self.views).filter(|_| resource.meta().deletion_timestamp.is_none())
        else {
            return Ok(Action::await_change());
        };
        let (namespace, uid) = (resource.namespace().unwrap_or_default(), resource.uid().unwrap_or_default());
        let (jobs, pods) = view.children(&namespace, &uid);
        let mut common = Observed { jobs, pods, turn, ..Default::default() };
        self.read_refusals(&namespace, &mut common).await;
        let (written, in_effect) = (resource, resource.in_effect(view));
        let resource = &*in_effect;
        let mut observed = resource.observe(common, view);

        let plan = match self.attempt(resource, view, &mut observed).await {
            Ok(plan) => {
                self.lead.clear_error(resource);
                plan
            }
            Err(error) => {
                let (failure, of_store) = match &error {
                    Error::Store(failure) => (failure.clone(), true),
                    Error::Refused(failure) => (failure.clone(), false),
                    Error::Outdated | Error::Api(_) => return Err(error),
                };
                self.note_error(resource, &error);
                self.make_do(resource, &mut observed, failure, of_store).await
            }
        };
        self.conclude(written, view, plan).await
    }

    async fn attempt<K: Reconciled>(
        &self,
        resource: &K,
        view: &View,
        observed: &mut K::Observed,
    ) -> Result<Plan<K::Status>, Error> {
        resource.look_up(self, view, observed).await?;
        if resource.needs_tenancy() {
            let found = call(super::tenancy(&self.client, &resource.namespace().unwrap_or_default())).await?;
            K::common(observed).tenancy = Some(found.flatten().ok_or(Error::Outdated)?);
        }
        promptly(10, resource.read(&self.storage, observed)).await?;
        let plan = resource.plan(observed, &self.setup, Timestamp::now());
        for effect in &plan.effects {
            self.apply(resource, effect).await?;
        }
        Ok(plan)
    }

    /// Plans around a store that fails or an object that is refused. This plan's effects may fail too.
    async fn make_do<K: Reconciled>(
        &self,
        resource: &K,
        observed: &mut K::Observed,
        failure: Failure,
        of_store: bool,
    ) -> Plan<K::Status> {
        let now = Timestamp::now();
        K::common(observed).error =
            Some(ReconcileError { failure, of_store, since: self.lead.failing_since(resource, now) });
        let mut plan = resource.plan(observed, &self.setup, now);
        for effect in plan.effects.iter().filter(|effect| !matches!(effect, Effect::Start(_) | Effect::Run(_))) {
            if let Err(error) = self.apply(resource, effect).await {
                tracing::debug!(%error, "an effect failed during a reconcile's error");
            }
        }
        plan.wake_at = Some(now + RETRY_AFTER_ERROR);
        plan
    }

    async fn conclude<K: Reconciled>(&self, resource: &K, view: &View, plan: Plan<K::Status>) -> Result<Action, Error> {
        let namespace = resource.namespace().unwrap_or_default();
        if resource.status() != Some(&plan.status) {
            let (api, changed) = (self.api::<K>(&namespace), resource.with_status(plan.status));
            if call(api.replace_status(&resource.name_any(), &as_operator(), &changed)).await?.is_none() {
                return Ok(Action::await_change());
            }
            for event in &plan.events {
                self.publish(resource.object_ref(&()), event).await;
            }
            if let Some(summary) = &plan.finished {
                self.metrics.run_finished(&namespace, summary);
            }
            if plan.prune {
                self.prune(resource, view).await;
            }
        }
        let wait = |time: Timestamp| Timestamp::now().duration_until(time).try_into().unwrap_or(Duration::ZERO);
        // A timer cannot be set years ahead.
        let day = Duration::from_secs(86_400);
        Ok(plan.wake_at.map_or(Action::await_change(), |time| Action::requeue(wait(time).min(day))))
    }

    /// What fails here is made up for after the next run.
    async fn prune<K: Reconciled>(&self, resource: &K, view: &View) {
        let (scope, mut keep) = resource.in_effect(view).retention();
        for review in
            view.reviews.select(|it| it.is_in(scope.namespace()) && it.outline.phase.is_some_and(Phase::is_running))
        {
            let snapshot = review.status.as_ref().and_then(|status| status.snapshot.as_ref());
            keep.pinned_snapshots.extend(snapshot.filter(|it| it.folder == scope.folder()).map(|it| it.run));
        }
        match promptly(120, self.storage.prune(&scope, &keep)).await {
            Ok(damaged) if !damaged.is_empty() => {
                let message = format!("Damaged records were set aside: {}.", damaged.join(", "));
                let event = plan::Event { warning: true, reason: Reason::StoreCorrupt.to_string(), message };
                self.publish(resource.object_ref(&()), &event).await;
            }
            // The run itself has said so.
            Err(failure) if failure.reason != Reason::BaselineMissing => {
                self.note_error(resource, &Error::Store(failure))
            }
            _ => {}
        }
    }

    /// The only trace of a pod that a quota or a policy refuses is an Event on its Job.
    async fn read_refusals(&self, namespace: &str, observed: &mut Observed) {
        for job in observed.jobs.iter_mut().filter(|job| job.state == JobState::Active) {
            let overdue = Timestamp::now().duration_since(job.created) > POD_OVERDUE;
            if overdue && !observed.pods.iter().any(|pod| pod.job_uid == job.uid) {
                let about_job =
                    ListParams::default().fields(&format!("involvedObject.uid={},reason=FailedCreate", job.uid));
                let events = call(self.api::<Event>(namespace).list(&about_job)).await.ok().flatten();
                let latest = events.into_iter().flatten().max_by_key(|event| event.last_timestamp.clone());
                job.refusal = latest.and_then(|event| event.message).map(|message| job_facts::of_refusal(&message));
            }
        }
    }

    fn note_error<K: Reconciled>(&self, resource: &K, error: &Error) {
        let (kind, namespace, name) = (K::kind(&()), resource.namespace(), resource.name_any());
        tracing::warn!(%kind, namespace, name, %error, "a reconcile failed");
        self.metrics.reconcile_error(&kind);
    }
}
