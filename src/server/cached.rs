//! A resource as the operator's caches keep it: compressed, beside the few facts that searches and metrics need.
//!
//! Nearly all resources are at rest. Unpacked, a review and its capture take about 25 KiB.

use std::{borrow::Cow, marker::PhantomData};

use jiff::Timestamp;
use kube::{Resource, api::ObjectMeta};
use miniz_oxide::{deflate::compress_to_vec, inflate::decompress_to_vec};
use serde::{Deserialize, Deserializer, Serialize, de::DeserializeOwned};

use crate::{
    api::{
        AcceptanceReview, VisualCapture,
        profile::ProfileRef,
        status::{Phase, ReviewerScore, WorkloadRef},
    },
    evidence::{Verdict, run::Counts},
    store::Scope,
};

const COMPRESSION_LEVEL: u8 = 3;

#[derive(Clone, Debug)]
pub struct Cached<K> {
    /// Without labels, annotations and owners.
    metadata: ObjectMeta,
    pub outline: Outline,
    json: Box<[u8]>,
    kind: PhantomData<K>,
}

#[derive(Clone, Debug, Default)]
pub struct Outline {
    pub phase: Option<Phase>,
    /// Those that it has runs in.
    pub scopes: Box<[Scope]>,
    /// Whether a review made this capture.
    pub is_owned: bool,
    pub capture_ref: Option<String>,
    pub history_key: Option<String>,
    pub profiles: Box<[ProfileRef]>,
    /// The Service that its target names.
    pub service: Option<String>,
    /// Those in its triggers, and those behind that Service.
    pub workloads: Box<[WorkloadRef]>,
    /// The verdict of its standing run, and when that finished.
    pub standing: Option<(Option<Verdict>, Timestamp)>,
    pub scores: Vec<ReviewerScore>,
    pub findings: Option<Counts>,
    /// When it says that it expires.
    pub expires: Option<Timestamp>,
}

pub trait Outlined: Resource<DynamicType = ()> + Clone + Serialize + DeserializeOwned {
    fn outline(&self) -> Outline;
}

impl Outlined for AcceptanceReview {
    fn outline(&self) -> Outline {
        let (unseen, spec) = (Default::default(), &self.spec);
        let (status, scope) = (self.status.as_ref().unwrap_or(&unseen), Scope::of_review(self));
        let latest = status.common.inputs.as_ref().and_then(|inputs| Scope::named(scope.namespace(), &inputs.folder));
        let rollouts = spec.recurrence.triggers.iter().map(|trigger| &trigger.rollout);
        let triggers = rollouts.map(|rollout| WorkloadRef { kind: rollout.kind, name: rollout.name.clone() });
        Outline {
            phase: status.common.phase,
            scopes: latest.filter(|latest| *latest != scope).into_iter().chain([scope]).collect(),
            is_owned: false,
            capture_ref: spec.capture_ref.as_ref().map(|capture| capture.name.clone()),
            history_key: spec.history_key.clone(),
            profiles: spec.profiles.clone().into(),
            service: status.target.as_ref().map(|target| target.service.clone()),
            workloads: triggers.chain(status.target.iter().flat_map(|target| target.workloads.clone())).collect(),
            standing: status.standing_run().map(|run| (run.verdict, run.finished_at)),
            scores: status.scores.clone(),
            findings: status.findings,
            expires: self.expiry().map(|(at, _)| at),
        }
    }
}

impl Outlined for VisualCapture {
    fn outline(&self) -> Outline {
        Outline {
            phase: self.status.as_ref().and_then(|status| status.common.phase),
            scopes: [Scope::of_capture(self)].into(),
            is_owned: self.owning_review().is_some(),
            ..Outline::default()
        }
    }
}

impl<K: Outlined> Cached<K> {
    pub fn of(resource: &K) -> Self {
        let (meta, json) = (resource.meta(), serde_json::to_vec(resource).expect("a resource is plain data"));
        let metadata = ObjectMeta {
            name: meta.name.clone(),
            namespace: meta.namespace.clone(),
            uid: meta.uid.clone(),
            resource_version: meta.resource_version.clone(),
            deletion_timestamp: meta.deletion_timestamp.clone(),
            ..ObjectMeta::default()
        };
        // A copy has no room to spare.
        let json = compress_to_vec(&json, COMPRESSION_LEVEL).as_slice().into();
        Self { metadata, outline: resource.outline(), json, kind: PhantomData }
    }

    pub fn open(&self) -> K {
        let json = decompress_to_vec(&self.json).expect("it was compressed here");
        serde_json::from_slice(&json).expect("a resource reads back as it was written")
    }

    pub fn is_in(&self, namespace: &str) -> bool {
        self.metadata.namespace.as_deref() == Some(namespace)
    }
}

/// A controller asks this of what it reconciles.
impl<'de, K: Outlined> Deserialize<'de> for Cached<K> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        K::deserialize(deserializer).map(|resource| Self::of(&resource))
    }
}

impl<K: Outlined> Resource for Cached<K> {
    type DynamicType = ();
    type Scope = K::Scope;

    fn kind(kind: &()) -> Cow<'_, str> {
        K::kind(kind)
    }

    fn group(kind: &()) -> Cow<'_, str> {
        K::group(kind)
    }

    fn version(kind: &()) -> Cow<'_, str> {
        K::version(kind)
    }

    fn plural(kind: &()) -> Cow<'_, str> {
        K::plural(kind)
    }

    fn meta(&self) -> &ObjectMeta {
        &self.metadata
    }

    fn meta_mut(&mut self) -> &mut ObjectMeta {
        &mut self.metadata
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_finished_review_opens_as_it_was_from_a_few_kilobytes() {
        let stored = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored/1/acceptancereview.json"));
        let review: AcceptanceReview = serde_json::from_str(stored).unwrap();
        let cached = Cached::of(&review);
        assert_eq!(cached.open(), review);
        assert!(cached.json.len() + size_of_val(&cached) < 4 << 10, "{}", cached.json.len());
    }
}
