//! What only the leader keeps in memory. All of it can be lost at any moment.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, MutexGuard},
};

use jiff::Timestamp;
use kube::{Resource, ResourceExt};

use super::{
    cluster::view::View,
    plan::Turn,
    queue::{Queue, Ticket},
    reconciled::Reconciled,
    settings::Settings,
};
use crate::api::{AcceptanceReview, VisualCapture};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Id {
    is_review: bool,
    namespace: String,
    name: String,
    uid: String,
}

impl Id {
    fn of<K: Reconciled>(resource: &K) -> Self {
        Self {
            is_review: K::kind(&()) == AcceptanceReview::kind(&()),
            namespace: resource.namespace().unwrap_or_default(),
            name: resource.name_any(),
            uid: resource.uid().unwrap_or_default(),
        }
    }

    fn exists(&self, views: &[Arc<View>]) -> bool {
        views
            .iter()
            .any(|view| if self.is_review { self.is::<AcceptanceReview>(view) } else { self.is::<VisualCapture>(view) })
    }

    fn is<K: Reconciled>(&self, view: &View) -> bool {
        let resource = K::among(view).cached(&self.namespace, &self.name);
        resource.is_some_and(|it| it.meta().uid.as_ref() == Some(&self.uid) && it.meta().deletion_timestamp.is_none())
    }

    fn wake(&self, views: &[Arc<View>]) {
        for view in views.iter().filter(|view| view.covers(&self.namespace)) {
            match self.is_review {
                true => view.reviews.wake(&self.namespace, &self.name),
                false => view.captures.wake(&self.namespace, &self.name),
            }
        }
    }
}

/// By default one place is kept free of any single namespace, if there is another that could want it.
fn tenant_limit(settings: &Settings, views: &[Arc<View>]) -> usize {
    let limit = settings.max_concurrent_runs.get();
    let shared = || {
        let one = views.iter().find_map(|view| view.reviews.cache.find(|_| true))?;
        views.iter().find_map(|view| view.reviews.cache.find(|other| other.meta().namespace != one.meta().namespace))
    };
    let usual = || if shared().is_some() { (limit - 1).max(1) } else { limit };
    settings.max_runs_per_namespace.map_or_else(usual, Into::into)
}

struct Term {
    queue: Queue<Id>,
    /// Since when each resource's reconciles have all met a reconcile's error.
    failing: BTreeMap<Id, Timestamp>,
}

#[derive(Default)]
pub struct Lead(Mutex<Option<Term>>);

impl Lead {
    fn term(&self) -> MutexGuard<'_, Option<Term>> {
        self.0.lock().expect("no panic under this lock")
    }

    pub fn is_held(&self) -> bool {
        self.term().is_some()
    }

    pub fn take(&self, settings: &Settings, views: &[Arc<View>]) {
        fn tickets<K: Reconciled>(view: &View) -> Vec<(Id, Ticket)> {
            let busy =
                K::among(view).cache.state_filter(|it| it.outline.phase.is_some_and(|phase| !phase.is_finished()));
            busy.iter().map(|it| it.open()).filter_map(|it| Some((Id::of(&it), it.ticket()?))).collect()
        }
        let all = views.iter().flat_map(|view| [tickets::<AcceptanceReview>(view), tickets::<VisualCapture>(view)]);
        let mut queue = Queue::new(settings.max_concurrent_runs.get(), |id: &Id| &id.namespace, all.flatten());
        queue.limit_tenants(tenant_limit(settings, views));
        *self.term() = Some(Term { queue, failing: BTreeMap::new() });
        views.iter().for_each(|view| view.wake_all());
    }

    /// Keeps up with namespaces that gain their first review or lose their last.
    pub fn share_out(&self, settings: &Settings, views: &[Arc<View>]) {
        let limit = tenant_limit(settings, views);
        let called = self.term().as_mut().map(|term| term.queue.limit_tenants(limit));
        called.iter().flatten().for_each(|id| id.wake(views));
    }

    pub fn give_up(&self) {
        *self.term() = None;
    }

    /// Where `resource` stands in the queue; none if this replica does not lead.
    pub fn turn<K: Reconciled>(&self, resource: &K, views: &[Arc<View>]) -> Option<Turn> {
        let (turn, called) = self.term().as_mut()?.queue.update(&Id::of(resource), resource.ticket());
        called.iter().for_each(|id| id.wake(views));
        Some(turn)
    }

    pub fn failing_since<K: Reconciled>(&self, resource: &K, now: Timestamp) -> Timestamp {
        self.term().as_mut().map_or(now, |term| *term.failing.entry(Id::of(resource)).or_insert(now))
    }

    pub fn clear_error<K: Reconciled>(&self, resource: &K) {
        self.term().as_mut().map(|term| term.failing.remove(&Id::of(resource)));
    }

    /// Frees the places of resources that have been deleted, for which no reconcile is run.
    pub fn forget_deleted(&self, views: &[Arc<View>]) {
        let mut term = self.term();
        let Some(term) = term.as_mut() else { return };
        term.failing.retain(|id, _| id.exists(views));
        for gone in term.queue.members().iter().filter(|id| !id.exists(views)) {
            term.queue.update(gone, None).1.iter().for_each(|id| id.wake(views));
        }
    }
}
