//! The operator's picture of one namespace, or of all, and which resource each change in it concerns.

use std::{collections::BTreeMap, fmt::Debug, sync::Arc};

use futures::{StreamExt, future::join_all};
use k8s_openapi::api::{
    apps::v1::{DaemonSet, Deployment, StatefulSet},
    batch::v1::Job,
    core::v1::{Pod, Service},
};
use kube::{
    Api, Client, Resource, ResourceExt,
    runtime::{
        WatchStreamExt,
        watcher::{self, Event, watcher},
    },
};
use serde::de::DeserializeOwned;
use tokio::sync::{SetOnce, oneshot};

use super::{
    facts::Facts,
    job::RESOURCE_ANNOTATION,
    job_facts,
    resources::{Resources, Wakes, Watched},
    service::{self, ServiceFacts},
    workload::{self, WorkloadFacts},
};
use crate::{
    api::{
        AcceptanceReview, VisualCapture,
        profile::{ClusterReviewProfile, ProfileKind, ProfileRef, ReviewProfile, Settings},
        recurrence::WorkloadKind,
        status::WorkloadRef,
    },
    operator::{
        labels,
        plan::{Backends, JobFacts, PodFacts, Workload, WorkloadState},
    },
};

/// Listing holds a page of whole objects in memory at once.
const PAGE_SIZE: u32 = 100;

fn by_name(object: &impl ResourceExt) -> (String, String) {
    (object.namespace().unwrap_or_default(), object.name_any())
}

/// Facts about a Job or a pod, with the `KIND/NAME` of the resource that they concern.
type Child<T> = (String, T);

pub struct View {
    /// None for all.
    pub namespace: Option<String>,
    pub reviews: Resources<AcceptanceReview>,
    pub captures: Resources<VisualCapture>,
    jobs: Facts<Child<JobFacts>>,
    pods: Facts<Child<PodFacts>>,
    workloads: [Facts<WorkloadFacts>; 3],
    services: Facts<ServiceFacts>,
    /// Of each [`ProfileKind`]. The cluster's have no namespace.
    profiles: [Facts<Settings>; 2],
    /// Set once every kind has been listed. Until then, the absence of an object means nothing.
    pub listed: SetOnce<()>,
}

pub struct Watching {
    pub view: Arc<View>,
    pub review_wakes: Wakes<AcceptanceReview>,
    pub capture_wakes: Wakes<VisualCapture>,
}

impl View {
    pub fn watch(client: &Client, namespace: Option<String>) -> Watching {
        let (reviews, mut review_writer, review_wakes) = Resources::new();
        let (captures, mut capture_writer, capture_wakes) = Resources::new();
        let (jobs, pods, workloads, services, profiles, listed) = Default::default();
        let view = Arc::new(Self { namespace, reviews, captures, jobs, pods, workloads, services, profiles, listed });
        let ours = Some(labels::SELECTOR);
        let listings = vec![
            view.follow(client, None, move |view, event| drop(view.reviews.apply(&mut review_writer, event))),
            view.follow(client, None, move |view, event| {
                if let Some(changed) = view.captures.apply(&mut capture_writer, event) {
                    view.capture_changed(changed.as_ref());
                }
            }),
            view.follow::<Job>(client, ours, |view, event| view.child(&view.jobs, &event, job_facts::of_job)),
            view.follow::<Pod>(client, ours, |view, event| view.child(&view.pods, &event, job_facts::of_pod)),
            view.follow_workloads::<Deployment>(client, WorkloadKind::Deployment, workload::of_deployment),
            view.follow_workloads::<StatefulSet>(client, WorkloadKind::StatefulSet, workload::of_stateful_set),
            view.follow_workloads::<DaemonSet>(client, WorkloadKind::DaemonSet, workload::of_daemon_set),
            view.follow::<Service>(client, None, |view, event| view.service_changed(&event)),
            view.follow::<ReviewProfile>(client, None, |view, event| {
                view.profile_changed(ProfileKind::ReviewProfile, &event, |it| Some(it.spec.0.clone()))
            }),
            view.follow_all(Api::<ClusterReviewProfile>::all(client.clone()), None, |view, event| {
                view.profile_changed(ProfileKind::ClusterReviewProfile, &event, |it| Some(it.spec.0.clone()))
            }),
        ];
        let whole = view.clone();
        tokio::spawn(async move {
            join_all(listings).await;
            whole.listed.set(()).ok();
            whole.wake_all();
        });
        Watching { view, review_wakes, capture_wakes }
    }

    pub fn is_listed(&self) -> bool {
        self.listed.initialized()
    }

    pub fn wake_all(&self) {
        self.reviews.wake_where(|_| true);
        self.captures.wake_where(|_| true);
    }

    pub fn covers(&self, namespace: &str) -> bool {
        self.namespace.as_deref().is_none_or(|own| own == namespace)
    }

    pub fn children(&self, namespace: &str, owner_uid: &str) -> (Vec<JobFacts>, Vec<PodFacts>) {
        fn facts<T>(children: Vec<Child<T>>) -> Vec<T> {
            children.into_iter().map(|(_, facts)| facts).collect()
        }
        let group = format!("{namespace}/{owner_uid}");
        (facts(self.jobs.group(&group)), facts(self.pods.group(&group)))
    }

    pub fn workload(&self, namespace: &str, kind: WorkloadKind, name: &str) -> Option<Workload> {
        self.workloads[kind as usize].get(&(namespace.into(), name.into())).map(|facts| facts.rollout)
    }

    /// The labels of a workload's pods, unless it is fully rolled out.
    pub fn labels_while_rolling(&self, namespace: &str, workload: &WorkloadRef) -> Option<BTreeMap<String, String>> {
        let facts = self.workloads[workload.kind as usize].get(&(namespace.into(), workload.name.clone()))?;
        (facts.rollout.state != WorkloadState::Settled).then_some(facts.labels)
    }

    pub fn profile(&self, namespace: &str, profile: &ProfileRef) -> Option<Settings> {
        let namespace = if profile.kind == ProfileKind::ReviewProfile { namespace } else { "" };
        self.profiles[profile.kind as usize].get(&(namespace.into(), profile.name.clone()))
    }

    pub fn backends(&self, namespace: &str, name: &str) -> Backends {
        let service = self.services.get(&(namespace.into(), name.into()));
        let selected = |workload: &WorkloadFacts| service.as_ref().is_some_and(|service| service.selects(workload));
        let workloads = self.workloads.iter().flat_map(|of_kind| of_kind.members(namespace, selected));
        service::backends(name, service.as_ref(), workloads.collect())
    }

    fn follow<K: Watched>(
        self: &Arc<Self>,
        client: &Client,
        selector: Option<&str>,
        handle: impl FnMut(&Self, Event<K>) + Send + 'static,
    ) -> oneshot::Receiver<()> {
        let api: Api<K> = match &self.namespace {
            Some(namespace) => Api::namespaced(client.clone(), namespace),
            None => Api::all(client.clone()),
        };
        self.follow_all(api, selector, handle)
    }

    fn follow_all<K: Resource<DynamicType = ()> + Clone + Debug + DeserializeOwned + Send + 'static>(
        self: &Arc<Self>,
        api: Api<K>,
        selector: Option<&str>,
        mut handle: impl FnMut(&Self, Event<K>) + Send + 'static,
    ) -> oneshot::Receiver<()> {
        let config = watcher::Config { label_selector: selector.map(Into::into), ..Default::default() };
        let mut events = watcher(api, config.page_size(PAGE_SIZE)).default_backoff().boxed();
        let (view, (listed, listing)) = (self.clone(), oneshot::channel());
        tokio::spawn(async move {
            let mut listed = Some(listed);
            while let Some(event) = events.next().await {
                match event {
                    Ok(event) => {
                        let done = matches!(event, Event::InitDone);
                        handle(&view, event);
                        listed.take_if(|_| done).map(|listed| listed.send(()));
                    }
                    // A release with `crds.install=false` may use definitions from before there were profiles.
                    Err(watcher::Error::InitialListFailed(kube::Error::Api(status)))
                        if status.code == 404 && K::kind(&()).ends_with("ReviewProfile") =>
                    {
                        handle(&view, Event::InitDone);
                        listed.take().map(|listed| listed.send(()));
                    }
                    Err(error) => tracing::warn!(kind = %K::kind(&()), %error, "a watch failed, and will be retried"),
                }
            }
        });
        listing
    }

    fn follow_workloads<K: Watched>(
        self: &Arc<Self>,
        client: &Client,
        kind: WorkloadKind,
        read: fn(&K) -> Option<WorkloadFacts>,
    ) -> oneshot::Receiver<()> {
        self.follow(client, None, move |view, event| {
            let of_kind = &view.workloads[kind as usize];
            for (key, changed) in of_kind.apply(&event, by_name, read) {
                let (namespace, now) = (&key.0, of_kind.get(&key));
                let is_selected_by = |service: &String| {
                    let service = view.services.get(&(namespace.clone(), service.clone()));
                    service.zip(now.as_ref()).is_some_and(|(service, now)| service.selects(now))
                };
                view.reviews.wake_where(|review| {
                    review.is_in(namespace)
                        && (review.outline.workloads.contains(&changed.id)
                            || review.outline.service.as_ref().is_some_and(is_selected_by))
                });
            }
        })
    }

    fn profile_changed<K: ResourceExt>(&self, kind: ProfileKind, event: &Event<K>, read: fn(&K) -> Option<Settings>) {
        for ((namespace, name), _) in self.profiles[kind as usize].apply(event, by_name, read) {
            let changed = ProfileRef { kind, name };
            self.reviews.wake_where(|review| {
                (namespace.is_empty() || review.is_in(&namespace)) && review.outline.profiles.contains(&changed)
            });
        }
    }

    fn service_changed(&self, event: &Event<Service>) {
        for ((namespace, name), _) in self.services.apply(event, by_name, ServiceFacts::of) {
            self.reviews
                .wake_where(|review| review.is_in(&namespace) && review.outline.service.as_ref() == Some(&name));
        }
    }

    fn child<K: Watched, T: Clone + PartialEq>(
        &self,
        facts: &Facts<Child<T>>,
        event: &Event<K>,
        read: fn(&K) -> Option<T>,
    ) {
        let key = |object: &K| {
            let owner = object.labels().get(labels::OWNER).map_or("", String::as_str);
            (format!("{}/{owner}", object.namespace().unwrap_or_default()), object.name_any())
        };
        let read = |object: &K| Some((object.annotations().get(RESOURCE_ANNOTATION)?.clone(), read(object)?));
        for ((group, _), (resource, _)) in facts.apply(event, key, read) {
            let namespace = group.split('/').next().unwrap_or_default();
            match resource.split_once('/') {
                Some((kind, name)) if kind == VisualCapture::kind(&()) => self.captures.wake(namespace, name),
                Some((_, name)) => self.reviews.wake(namespace, name),
                None => {}
            }
        }
    }

    fn capture_changed(&self, capture: Option<&VisualCapture>) {
        let Some(capture) = capture else { return self.reviews.wake_where(|_| true) };
        if let Some(owner) = capture.owning_review() {
            self.reviews.wake(&capture.namespace().unwrap_or_default(), &owner.name);
        }
        self.reviews.wake_where(|review| {
            review.outline.capture_ref == capture.metadata.name && review.meta().namespace == capture.metadata.namespace
        });
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use axum::{
        Router,
        http::{StatusCode, Uri},
    };
    use tokio::net::TcpListener;

    use super::*;

    #[tokio::test]
    async fn a_cluster_that_lacks_the_definitions_of_profiles_has_no_profiles() {
        let answer = |uri: Uri| async move {
            match uri.path().ends_with("reviewprofiles") {
                true => (StatusCode::NOT_FOUND, "404 page not found"),
                false => (StatusCode::OK, r#"{"metadata": {"resourceVersion": "1"}, "items": []}"#),
            }
        };
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let config = kube::Config::new(format!("http://{}", listener.local_addr().unwrap()).parse().unwrap());
        tokio::spawn(axum::serve(listener, Router::new().fallback(answer)).into_future());
        let watching = View::watch(&Client::try_from(config).unwrap(), None);
        assert!(tokio::time::timeout(Duration::from_secs(60), watching.view.listed.wait()).await.is_ok());
    }
}
