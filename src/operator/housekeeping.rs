//! What the leader does for resources that no reconcile sees: the deleted, the unreadable and the expired.

use std::{collections::BTreeSet, sync::Arc, time::Duration};

use jiff::Timestamp;
use k8s_openapi::api::core::v1::{Namespace, ObjectReference};
use kube::{
    Api, Client, ResourceExt,
    api::{DeleteParams, Patch, PatchParams, Preconditions},
    core::DeserializeGuard,
};
use serde_json::json;

use super::{
    Operator,
    apply::call,
    cluster::{resources::Unreadable, view::View},
    plan::{
        Event,
        conditions::{Situation, bounded, show},
    },
    reconciled::Reconciled,
};
use crate::{
    api::{AcceptanceReview, VisualCapture, status::RunStatus},
    base::Failure,
    store::{Scope, Store, orphans::Grace, title::Tenancy, usage::Usage},
};

const TICK: Duration = Duration::from_secs(1);
/// How often the store is measured. Listing a bucket is slow, and is paid for.
const MEASURE_VOLUME: Duration = Duration::from_secs(300);
const MEASURE_BUCKET: Duration = Duration::from_secs(3600);

/// The scopes that the resources of `namespace` use.
fn used_scopes(view: &View, namespace: &str) -> BTreeSet<Scope> {
    let (reviews, captures) = (
        view.reviews.cache.state_filter(|it| it.is_in(namespace)),
        view.captures.cache.state_filter(|it| it.is_in(namespace)),
    );
    let outlines = reviews.iter().map(|it| &it.outline).chain(captures.iter().map(|it| &it.outline));
    let mut used = BTreeSet::from_iter(outlines.flat_map(|outline| outline.scopes.clone()));
    // What a review had before it was given a `historyKey` is there if the key is taken away.
    used.extend(reviews.iter().map(|review| Scope::of_uid(namespace, &review.uid().unwrap_or_default())));
    used.extend(view.captures.unreadable().iter().map(|it| Scope::of_uid(&it.namespace, &it.uid)));
    used
}

/// The present life of `namespace`; none if it does not exist.
pub async fn tenancy(client: &Client, namespace: &str) -> kube::Result<Option<Tenancy>> {
    let found = Api::<Namespace>::all(client.clone()).get_metadata_opt(namespace).await?;
    Ok(found.and_then(|it| Some(Tenancy { uid: it.metadata.uid?, created: it.metadata.creation_timestamp?.0 })))
}

pub async fn keep_measuring(store: Store, usage: Arc<Usage>) {
    loop {
        if let Err(failure) = usage.measure_all(&store).await {
            tracing::warn!(%failure, "the store was not measured");
        }
        tokio::time::sleep(if store.is_on_disk() { MEASURE_VOLUME } else { MEASURE_BUCKET }).await;
    }
}

impl Operator {
    pub(super) async fn mind_strays(&self) {
        let mut reported = BTreeSet::new();
        loop {
            tokio::time::sleep(TICK).await;
            self.lead.forget_deleted(&self.views);
            self.lead.share_out(&self.settings, &self.views);
            for view in self.views.iter().filter(|_| self.lead.is_held()) {
                self.report_unreadable::<AcceptanceReview>(view, &mut reported).await;
                self.report_unreadable::<VisualCapture>(view, &mut reported).await;
                self.delete_expired(view).await;
            }
        }
    }

    pub(super) async fn keep_removing_orphans(&self) {
        let grace = Grace { runs: self.settings.keep_deleted.0, history: self.settings.keep_history.0 };
        loop {
            tokio::time::sleep((grace.runs / 4).clamp(TICK, Duration::from_secs(600))).await;
            // Cut off from the API server, a leader would take every new resource for a deleted one.
            if !self.lead.is_held() || call(self.client.apiserver_version()).await.is_err() {
                continue;
            }
            if let Err(failure) = self.remove_orphans(grace).await {
                tracing::warn!(%failure, "the artifacts of deleted resources were not swept");
            }
        }
    }

    async fn remove_orphans(&self, grace: Grace) -> Result<(), Failure> {
        for namespace in self.storage.store.namespaces().await? {
            let Some(view) = self.views.iter().find(|view| view.is_listed() && view.covers(&namespace)) else {
                continue;
            };
            // Nothing says which scope an unreadable review uses.
            if view.reviews.unreadable().iter().all(|review| review.namespace != namespace) {
                self.storage
                    .remove_orphans(&namespace, || used_scopes(view, &namespace), grace, Timestamp::now())
                    .await?;
            }
        }
        Ok(())
    }

    /// Deletes the reviews that the API made for a check, once their time is up.
    async fn delete_expired(&self, view: &View) {
        let (now, cached) = (Timestamp::now(), AcceptanceReview::among(view).cache.state());
        let due = cached.iter().filter(|it| it.outline.expires.is_some_and(|at| at <= now));
        let mut reviews = Vec::from_iter(due.map(|it| it.open()));
        reviews.retain(|it| it.metadata.deletion_timestamp.is_none() && self.setup.signer.has_expired(it, now));
        for review in reviews {
            let (namespace, name) = (review.namespace().unwrap_or_default(), review.name_any());
            let only_this =
                DeleteParams::background().preconditions(Preconditions { uid: review.uid(), resource_version: None });
            if let Err(error) = call(self.api::<AcceptanceReview>(&namespace).delete(&name, &only_this)).await {
                tracing::warn!(namespace, name, %error, "an expired check was not deleted");
            }
        }
    }

    /// Fails each unreadable resource once, so that its last verdict does not stand for a spec that never ran.
    async fn report_unreadable<K: Reconciled>(&self, view: &View, reported: &mut BTreeSet<(String, i64)>) {
        for Unreadable { namespace, name, uid, generation, error } in K::among(view).unreadable() {
            if reported.contains(&(uid.clone(), generation)) {
                continue;
            }
            let failure =
                bounded(&Failure::invalid(format!("the resource cannot be read: {error}. Correct its spec.")));
            let mut status = RunStatus { observed_generation: generation, ..Default::default() };
            let situation = Situation::NotPassed { enforced: true };
            show(&mut status, situation, failure.reason.as_str(), &failure.message, Timestamp::now());
            // With no inputs on record, it runs again once it is corrected.
            let patch = Patch::Merge(json!({"metadata": {"uid": uid}, "status": {
                "observedGeneration": generation, "phase": "Failed", "error": failure, "conditions": status.conditions,
                "verdict": null, "score": null, "scores": null, "findings": null, "topFindings": null, "artifacts": null,
                "inputs": null, "needsApproval": null,
            }}));
            let api = self.api::<DeserializeGuard<K>>(&namespace);
            if let Err(error) = call(api.patch_status(&name, &PatchParams::default(), &patch)).await {
                tracing::warn!(namespace, name, %error, "an unreadable resource was not marked");
                continue;
            }
            reported.insert((uid.clone(), generation));
            let about = ObjectReference {
                api_version: Some(K::api_version(&()).into()),
                kind: Some(K::kind(&()).into()),
                namespace: Some(namespace),
                name: Some(name),
                uid: Some(uid),
                ..Default::default()
            };
            self.publish(about, &Event { warning: true, reason: failure.reason.to_string(), message: failure.message })
                .await;
        }
    }
}
