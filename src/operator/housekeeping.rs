//! What the leader does for resources that no reconcile sees: the deleted and the unreadable.

use std::{collections::BTreeSet, time::Duration};

use jiff::Timestamp;
use k8s_openapi::api::core::v1::ObjectReference;
use kube::{
    ResourceExt,
    api::{Patch, PatchParams},
    core::DeserializeGuard,
};
use serde_json::json;

use super::{
    Operator,
    apply::call,
    cluster::{resources::Unreadable, view::View},
    orphans::remove_orphans,
    plan::{
        Event,
        conditions::{Situation, bounded, show},
    },
    reconciled::Reconciled,
};
use crate::{
    api::{AcceptanceReview, VisualCapture, status::RunStatus},
    base::Failure,
};

const TICK: Duration = Duration::from_secs(1);

fn uids<K: Reconciled>(view: &View) -> Vec<String> {
    let (readable, unreadable) = (K::among(view).cache.state(), K::among(view).unreadable());
    readable.iter().filter_map(|it| it.uid()).chain(unreadable.into_iter().map(|it| it.uid)).collect()
}

impl Operator {
    pub(super) async fn mind_strays(&self) {
        let mut reported = BTreeSet::new();
        loop {
            tokio::time::sleep(TICK).await;
            self.lead.forget_deleted(&self.views);
            for view in self.views.iter().filter(|_| self.lead.is_held()) {
                self.report_unreadable::<AcceptanceReview>(view, &mut reported).await;
                self.report_unreadable::<VisualCapture>(view, &mut reported).await;
            }
        }
    }

    pub(super) async fn keep_removing_orphans(&self) {
        let keep_for = self.settings.keep_deleted.0;
        loop {
            tokio::time::sleep((keep_for / 4).clamp(TICK, Duration::from_secs(600))).await;
            // Cut off from the API server, a leader would take every new resource for a deleted one.
            if !self.lead.is_held() || call(self.client.apiserver_version()).await.is_err() {
                continue;
            }
            let listed = Vec::from_iter(self.views.iter().filter(|view| view.is_listed()));
            let all = listed.iter().flat_map(|view| [uids::<AcceptanceReview>(view), uids::<VisualCapture>(view)]);
            let uids = all.flatten().collect();
            let watched = |namespace: &str| listed.iter().any(|view| view.covers(namespace));
            if let Err(failure) = remove_orphans(&self.storage.store, watched, &uids, keep_for, Timestamp::now()).await
            {
                tracing::warn!(%failure, "the artifacts of deleted resources were not swept");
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
                "inputs": null,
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
