//! The cache of one of Sightline's own kinds, and the queue of those that need reconciling.

use std::{fmt::Debug, sync::Arc};

use futures::channel::mpsc;
use k8s_openapi::NamespaceResourceScope;
use kube::{
    Resource, ResourceExt,
    core::{DeserializeGuard, error_boundary::InvalidObject},
    runtime::{
        reflector::{self, ObjectRef, store::Writer},
        watcher::Event,
    },
};
use serde::de::DeserializeOwned;

use super::facts::Facts;
use crate::server::{Cached, Outlined};

pub trait Watched:
    Resource<DynamicType = (), Scope = NamespaceResourceScope> + Clone + Debug + DeserializeOwned + Send + Sync + 'static
{
}

impl<K> Watched for K where
    K: Resource<DynamicType = (), Scope = NamespaceResourceScope>
        + Clone
        + Debug
        + DeserializeOwned
        + Send
        + Sync
        + 'static
{
}

/// A resource that the API server took but that cannot be read, such as one with a date that does not exist.
#[derive(Clone, Debug, PartialEq)]
pub struct Unreadable {
    pub namespace: String,
    pub name: String,
    pub uid: String,
    pub generation: i64,
    pub error: String,
}

/// The resources of one of our kinds.
pub struct Resources<K: Watched + Outlined> {
    pub cache: reflector::Store<Cached<K>>,
    unreadable: Facts<Unreadable>,
    wakes: mpsc::UnboundedSender<ObjectRef<Cached<K>>>,
}

/// The resources that need reconciling.
pub type Wakes<K> = mpsc::UnboundedReceiver<ObjectRef<Cached<K>>>;

impl<K: Watched + Outlined> Resources<K> {
    pub(super) fn new() -> (Self, Writer<Cached<K>>, Wakes<K>) {
        let ((cache, writer), (wakes, woken)) = (reflector::store(), mpsc::unbounded());
        (Self { cache, unreadable: Facts::default(), wakes }, writer, woken)
    }

    pub fn cached(&self, namespace: &str, name: &str) -> Option<Arc<Cached<K>>> {
        self.cache.get(&ObjectRef::new(name).within(namespace))
    }

    pub fn get(&self, namespace: &str, name: &str) -> Option<Arc<K>> {
        self.cached(namespace, name).map(|cached| cached.open().into())
    }

    /// Opens only those that are `wanted`.
    pub fn select(&self, wanted: impl Fn(&Cached<K>) -> bool) -> Vec<K> {
        self.cache.state_filter(wanted).iter().map(|cached| cached.open()).collect()
    }

    pub fn unreadable(&self) -> Vec<Unreadable> {
        self.unreadable.group("")
    }

    pub fn wake(&self, namespace: &str, name: &str) {
        // The receiver is gone only when the operator is stopping.
        self.wakes.unbounded_send(ObjectRef::new(name).within(namespace)).ok();
    }

    pub fn wake_where(&self, concerned: impl Fn(&Cached<K>) -> bool) {
        for resource in self.cache.state_filter(concerned) {
            self.wake(&resource.namespace().unwrap_or_default(), &resource.name_any());
        }
    }

    /// Takes in a watch event. Returns the namespace and name of what changed; none after a whole new listing.
    pub(super) fn apply(&self, writer: &mut Writer<Cached<K>>, event: Event<DeserializeGuard<K>>) -> Option<Option<K>> {
        let key = |guard: &DeserializeGuard<K>| (String::new(), guard.uid().unwrap_or_default());
        self.unreadable.apply(&event, key, |guard| guard.0.as_ref().err().map(unreadable));
        let event = match event {
            Event::Init => Event::Init,
            Event::InitDone => Event::InitDone,
            Event::InitApply(guard) => Event::InitApply(slim(guard.0.ok()?)),
            Event::Apply(DeserializeGuard(Ok(resource))) => Event::Apply(slim(resource)),
            // What was last readable must not be acted on any more.
            Event::Apply(guard) | Event::Delete(guard) => {
                Event::Delete(self.cached(&guard.namespace()?, &guard.name_any())?.open())
            }
        };
        writer.apply_watcher_event(&match &event {
            Event::Init => Event::Init,
            Event::InitDone => Event::InitDone,
            Event::InitApply(resource) => Event::InitApply(Cached::of(resource)),
            Event::Apply(resource) => Event::Apply(Cached::of(resource)),
            Event::Delete(resource) => Event::Delete(Cached::of(resource)),
        });
        match event {
            Event::Init | Event::InitApply(_) => None,
            Event::InitDone => {
                self.wake_where(|_| true);
                Some(None)
            }
            Event::Apply(resource) | Event::Delete(resource) => {
                self.wake(&resource.namespace()?, &resource.name_any());
                Some(Some(resource))
            }
        }
    }
}

fn unreadable(invalid: &InvalidObject) -> Unreadable {
    let meta = invalid.metadata.clone();
    Unreadable {
        namespace: meta.namespace.unwrap_or_default(),
        name: meta.name.unwrap_or_default(),
        uid: meta.uid.unwrap_or_default(),
        generation: meta.generation.unwrap_or_default(),
        error: invalid.error.clone(),
    }
}

fn slim<K: Watched>(mut resource: K) -> K {
    resource.meta_mut().managed_fields = None;
    if let Some(annotations) = &mut resource.meta_mut().annotations {
        annotations.remove("kubectl.kubernetes.io/last-applied-configuration");
    }
    resource
}
