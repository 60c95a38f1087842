//! What people do to the model, and what they see of it.

use std::sync::Arc;

use kube::ResourceExt;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

use super::world::World;
use crate::{
    api::{
        AcceptanceReview,
        status::{Phase, ReviewStatus},
    },
    evidence::Verdict,
    operator::plan::{Workload, WorkloadState},
};

pub fn target(url: &str) -> Value {
    json!({"target": {"url": url}})
}

/// `spec` with each top-level field of `steps` replaced, or removed if that is null.
fn edited<T: Serialize + DeserializeOwned>(spec: &T, changes: Value) -> T {
    let Value::Object(mut fields) = json!(spec) else { unreachable!() };
    fields.extend(changes.as_object().unwrap().clone());
    fields.retain(|_, value| !value.is_null());
    serde_json::from_value(fields.into()).unwrap()
}

impl World {
    /// Creates a review of `http://shop`, or makes it anew, with these changes to its spec.
    pub fn create(&mut self, name: &str, changes: Value) {
        let uid = self.unique();
        let metadata = json!({"name": name, "namespace": "ns", "uid": uid, "resourceVersion": uid, "generation": 1});
        let spec = edited(&json!({"capture": target("http://shop")}), changes);
        let review = serde_json::from_value(json!({"metadata": metadata, "spec": spec})).unwrap();
        self.cluster.reviews.insert(name.into(), Arc::new(review));
    }

    pub fn create_capture(&mut self, name: &str, url: &str) {
        self.cluster.captures.remove(name);
        let capture = json!({"metadata": {"name": name, "namespace": "ns"}, "spec": target(url)});
        self.put_capture(serde_json::from_value(capture).unwrap());
    }

    pub fn annotate_capture(&mut self, name: &str, value: &str) {
        let mut capture = Arc::unwrap_or_clone(self.cluster.captures[name].clone());
        capture.annotations_mut().insert("sightline.dev/run".into(), value.into());
        self.put_capture(capture);
    }

    pub fn change(&mut self, name: &str, change: impl FnOnce(&mut AcceptanceReview)) {
        let version = self.unique();
        let review = Arc::make_mut(self.cluster.reviews.get_mut(name).unwrap());
        review.metadata.resource_version = Some(version);
        change(review);
    }

    pub fn edit(&mut self, name: &str, changes: Value) {
        self.change(name, |review| {
            let spec = edited(&review.spec, changes);
            review.metadata.generation = review.metadata.generation.map(|it| it + i64::from(spec != review.spec));
            review.spec = spec;
        });
    }

    /// Sets `sightline.dev/KEY`.
    pub fn annotate(&mut self, name: &str, key: &str, value: &str) {
        self.change(name, |review| drop(review.annotations_mut().insert(format!("sightline.dev/{key}"), value.into())));
    }

    pub fn deploy(&mut self, version: &str, state: WorkloadState) {
        self.cluster.workload =
            Some(Workload { template: version.into(), images: vec![format!("shop:{version}")], state });
    }

    pub fn status(&self, name: &str) -> &ReviewStatus {
        self.cluster.reviews[name].status.as_ref().unwrap()
    }

    pub fn outcome(&self, name: &str) -> (Option<u32>, Option<Verdict>) {
        (self.status(name).common.run, self.status(name).verdict)
    }

    /// The phase, and the reason in the conditions.
    pub fn doing(&self, name: &str) -> (Phase, &str) {
        let status = &self.status(name).common;
        (status.phase.unwrap(), &status.progress().unwrap().reason)
    }
}
