//! Carries out a plan's effects, and writes status and Events.

use std::time::Duration;

use jiff::Timestamp;
use k8s_openapi::{
    api::{batch::v1::Job, core::v1},
    apimachinery::pkg::apis::meta::v1::{ObjectMeta, Time},
};
use kube::{
    Api, ResourceExt,
    api::{DeleteParams, Patch, PatchParams, PostParams, Preconditions},
};
use serde_json::json;

use super::{
    Operator,
    cluster::{job, job_facts, program, resources::Watched},
    plan::{Effect, Event, program::Purpose},
    storage::promptly,
};
use crate::{
    api::{AcceptanceReview, VisualCapture, lending::Voucher, status::WANTED_ANNOTATION},
    base::Failure,
    evidence::text::{clip, one_line},
    pipeline::{baseline::expected::Expected, order::Order},
};

/// The client's own timeouts must be long enough for watches.
const API_TIMEOUT: Duration = Duration::from_secs(30);

/// Why a reconcile stopped, by what should happen next.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Plan again: something changed after it was read.
    #[error("what was observed is out of date")]
    Outdated,
    /// Say so in status, and end the run if it lasts.
    #[error(transparent)]
    Store(#[from] Failure),
    /// The same.
    #[error(transparent)]
    Refused(Failure),
    /// Try again later. Status could not be written either.
    #[error("the API server failed: {0}")]
    Api(String),
}

/// Makes one request to the API server.
pub async fn call<T>(request: impl Future<Output = kube::Result<T>>) -> Result<Option<T>, Error> {
    match tokio::time::timeout(API_TIMEOUT, request).await {
        Ok(Ok(reply)) => Ok(Some(reply)),
        Ok(Err(kube::Error::Api(status))) => match status.code {
            // Already as the plan wants it, or gone along with the need for it.
            404 => Ok(None),
            409 if status.is_already_exists() => Ok(None),
            409 => Err(Error::Outdated),
            400 | 403 | 422 => Err(Error::Refused(job_facts::of_refusal(&status.message))),
            // An admission webhook that is down refuses with a 500.
            500 if status.message.contains("webhook") => Err(Error::Refused(job_facts::of_refusal(&status.message))),
            _ => Err(Error::Api(status.message)),
        },
        Ok(Err(error)) => Err(Error::Api(error.to_string())),
        Err(elapsed) => Err(Error::Api(elapsed.to_string())),
    }
}

pub fn as_operator() -> PostParams {
    PostParams { field_manager: Some("sightline".into()), ..Default::default() }
}

impl Operator {
    pub(super) fn api<K: Watched>(&self, namespace: &str) -> Api<K> {
        Api::namespaced(self.client.clone(), namespace)
    }

    pub(super) async fn apply(&self, resource: &impl Watched, effect: &Effect) -> Result<(), Error> {
        let owner = resource.controller_owner_ref(&()).ok_or(Error::Outdated)?;
        if !promptly(20, self.storage.write(effect, &owner.uid)).await? {
            return Err(Error::Outdated);
        }
        let namespace = resource.namespace().unwrap_or_default();
        let (jobs, captures) = (self.api::<Job>(&namespace), self.api::<VisualCapture>(&namespace));
        match effect {
            Effect::Start(launch) => {
                if let Order::Capture(order) = &launch.order {
                    let reviews = self.judges_of(&namespace, &resource.name_any()).await?;
                    promptly(20, Expected::leave_for(order, &reviews, &self.storage.store)).await?;
                }
                self.create_job(resource, job::build(launch, &owner, &self.settings, &self.setup.signer)).await?;
            }
            Effect::Run(launch) => {
                if let Purpose::Environment { service, .. } = &launch.purpose {
                    call(self.api(&namespace).create(&as_operator(), &program::service(service, &owner))).await?;
                }
                self.create_job(resource, program::build(launch, &owner, &self.settings)).await?;
            }
            Effect::DeleteService { name } => {
                call(self.api::<v1::Service>(&namespace).delete(name, &DeleteParams::background())).await?;
            }
            Effect::Stop { job, uid } => {
                // In the foreground, the Job stays until its pods are gone, which the next run waits for.
                let only_this = Preconditions { uid: Some(uid.clone()), resource_version: None };
                call(jobs.delete(job, &DeleteParams::foreground().preconditions(only_this))).await?;
            }
            Effect::PutCapture(capture) if capture.resource_version().is_none() => {
                call(captures.create(&as_operator(), capture)).await?;
            }
            Effect::PutCapture(capture) => {
                call(captures.replace(&capture.name_any(), &as_operator(), capture)).await?;
            }
            Effect::Want { capture, version, wanted } => {
                let annotations = json!({WANTED_ANNOTATION: json!(wanted).to_string()});
                let patch = Patch::Merge(json!({"metadata": {"resourceVersion": version, "annotations": annotations}}));
                call(captures.patch(capture, &PatchParams::apply("sightline"), &patch)).await?;
            }
            Effect::DeleteCapture { name } => {
                call(captures.delete(name, &DeleteParams::background())).await?;
            }
            Effect::Redeem(Voucher { namespace, lender, key, .. }) => {
                let patch = Patch::Merge(json!({"metadata": {"annotations": {key: null}}}));
                let reviews = self.api::<AcceptanceReview>(namespace);
                call(reviews.patch_metadata(lender, &PatchParams::apply("sightline"), &patch)).await?;
            }
            Effect::HandOn(_)
            | Effect::Claim { .. }
            | Effect::Release { .. }
            | Effect::SealSnapshot { .. }
            | Effect::SealRun { .. } => {}
        }
        Ok(())
    }

    async fn create_job(&self, resource: &impl Watched, job: Job) -> Result<(), Error> {
        if call(self.api(&resource.namespace().unwrap_or_default()).create(&as_operator(), &job)).await?.is_some() {
            let message = format!("Created Job {}.", job.name_any());
            self.publish(resource.object_ref(&()), &Event { warning: false, reason: "JobCreated".into(), message })
                .await;
        }
        Ok(())
    }

    /// Events only tell the story, so one that is lost fails nothing.
    pub(super) async fn publish(&self, about: v1::ObjectReference, event: &Event) {
        let (namespace, name) = (about.namespace.clone().unwrap_or_default(), about.name.clone().unwrap_or_default());
        let message = clip(&one_line(&event.message), 1000);
        tracing::info!(kind = about.kind, namespace, name, reason = event.reason, "{message}");
        let now = Timestamp::now();
        let record = v1::Event {
            metadata: ObjectMeta {
                name: Some(format!("{}.{:x}", crate::api::names::shorten(&name, 200), now.as_nanosecond())),
                ..Default::default()
            },
            involved_object: about,
            type_: Some(if event.warning { "Warning" } else { "Normal" }.into()),
            reason: Some(event.reason.clone()),
            message: Some(message),
            count: Some(1),
            first_timestamp: Some(Time(now)),
            last_timestamp: Some(Time(now)),
            source: Some(v1::EventSource { component: Some("sightline".into()), host: None }),
            ..Default::default()
        };
        if let Err(error) = call(self.api(&namespace).create(&as_operator(), &record)).await {
            tracing::warn!(namespace, name, %error, "an Event was not recorded");
        }
    }
}
