//! Tells a gate whether a finished verdict is about what is deployed at this moment.
//!
//! Just after a deploy, or while the operator is down, status still shows the verdict from before. So this reads the
//! workloads themselves, with the caller's rights.

use std::collections::BTreeMap;

use jiff::Timestamp;
use k8s_openapi::api::{
    apps::v1::{DaemonSet, Deployment, StatefulSet},
    core::v1::{Pod, Service},
};
use kube::{Api, Client, ResourceExt, api::ListParams, core::Selector};

use super::{
    moved_tag::{is_pulling, pulled_since},
    new_pods::started_since,
    resources::Watched,
    service::{ServiceFacts, backends},
    workload::{WorkloadFacts, of_daemon_set, of_deployment, of_stateful_set},
};
use crate::{
    api::{
        AcceptanceReview,
        recurrence::WorkloadKind,
        status::{ReviewStatus, TargetStatus, WorkloadRef},
    },
    base::Reason,
    operator::plan::WorkloadState,
};

/// From the strongest to the weakest.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tie {
    Holds,
    /// The operator follows the target's workloads, but the caller may not read them.
    Unreadable(String),
    /// Nothing says whether the application is still the one that was reviewed, for this reason.
    Missing(String),
    /// Something else is deployed, for this reason, and the operator will not start a run for it.
    Broken(String),
    /// Something else is on its way, so it is too early to ask for a run.
    Changed,
}

/// `captured_at` is when the run in question looked at the application.
pub async fn tie(client: &Client, review: &AcceptanceReview, captured_at: Option<Timestamp>) -> kube::Result<Tie> {
    let Some(status) = &review.status else { return Ok(Tie::Changed) };
    let reader = Reader { client, namespace: &review.namespace().unwrap_or_default(), captured_at };
    let mut ties = vec![recorded(review, status)];
    for trigger in &status.rollouts {
        ties.push(match reader.workload(&trigger.workload).await? {
            Some(live) if live.rollout.has_moved_on_from(&trigger.release) => Tie::Changed,
            Some(live) if live.serving == WorkloadState::Idle => Tie::Holds,
            Some(live) => reader.compare_pods(live.labels).await?.max(match live.available {
                true => Tie::Holds,
                false => Tie::Missing(format!("{} has no available pod", trigger.workload)),
            }),
            None => Tie::Missing(format!("{} does not exist", trigger.workload)),
        });
    }
    if let Some(target) = &status.target {
        ties.push(match reader.compare(target).await {
            Err(kube::Error::Api(error)) if error.is_forbidden() && status.target_beyond_triggers().is_none() => {
                Tie::Holds
            }
            Err(kube::Error::Api(error)) if error.is_forbidden() => {
                Tie::Unreadable(format!("you may not read Service {} and its workloads", target.service))
            }
            compared => compared?,
        });
    }
    if review.spec.environment.is_none() {
        ties.push(reader.compare_neighbours().await?);
    }
    // Another run would only wait for the same rollout.
    if status.common.error.as_ref().is_some_and(|error| error.reason == Reason::RolloutFailed) {
        ties.retain(|tie| !matches!(tie, Tie::Missing(_)));
    }
    Ok(ties.into_iter().max().unwrap_or(Tie::Holds))
}

/// The tie as the review itself tells it.
fn recorded(review: &AcceptanceReview, status: &ReviewStatus) -> Tie {
    if let Some(environment) = &review.spec.environment {
        let pinned = environment.program.image.as_ref().is_some_and(|image| image.contains('@'));
        return match pinned || review.spec.pull_request.is_some() {
            true => Tie::Holds,
            false => Tie::Missing("its environment's image is named by a tag, which may have moved".into()),
        };
    }
    Tie::Missing(match &status.target {
        _ if status.is_tied_to_workloads() => return Tie::Holds,
        _ if status.follows_workloads() => "no whole capture has seen its workloads fully rolled out".into(),
        Some(target) => format!("no Deployment, StatefulSet or DaemonSet serves a Service {}", target.service),
        None => "its target is not a Service in its namespace, and it has no triggers".into(),
    })
}

struct Reader<'a> {
    client: &'a Client,
    namespace: &'a str,
    captured_at: Option<Timestamp>,
}

type Understand<K> = fn(&K) -> Option<WorkloadFacts>;

impl Reader<'_> {
    fn api<K: Watched>(&self) -> Api<K> {
        Api::namespaced(self.client.clone(), self.namespace)
    }

    async fn workload(&self, WorkloadRef { kind, name }: &WorkloadRef) -> kube::Result<Option<WorkloadFacts>> {
        match kind {
            WorkloadKind::Deployment => self.get::<Deployment>(name, of_deployment).await,
            WorkloadKind::StatefulSet => self.get::<StatefulSet>(name, of_stateful_set).await,
            WorkloadKind::DaemonSet => self.get::<DaemonSet>(name, of_daemon_set).await,
        }
    }

    async fn compare(&self, target: &TargetStatus) -> kube::Result<Tie> {
        let service = self.api::<Service>().get_opt(&target.service).await?.as_ref().and_then(ServiceFacts::of);
        let live = backends(&target.service, service.as_ref(), self.candidates(target).await?);
        if live.whole.has_moved_on_from(&target.release) {
            return Ok(Tie::Changed);
        }
        let Some(service) = service.filter(|_| !live.workloads.is_empty()) else { return Ok(Tie::Holds) };
        let of_workloads = match (target.release.unfinished && self.captured_at.is_some(), live.whole.state) {
            // A rollout that was held, or had no pods, has gone on since the capture.
            (true, WorkloadState::Rolling) => Tie::Changed,
            (true, WorkloadState::Stuck) => {
                Tie::Broken(format!("a rollout behind Service {} is stuck", target.service))
            }
            _ if live.available => Tie::Holds,
            _ => Tie::Missing(format!("a workload behind Service {} has no available pod", target.service)),
        };
        Ok(self.compare_pods(service.selector).await?.max(of_workloads))
    }

    /// Looks for a moved tag in the pods with these labels, if the caller may list them.
    async fn compare_pods(&self, labels: BTreeMap<String, String>) -> kube::Result<Tie> {
        let Some(captured_at) = self.captured_at else { return Ok(Tie::Holds) };
        let selected = ListParams::default().labels_from(&Selector::from_iter(labels));
        let pods = self.pods(&selected).await?;
        if is_pulling(&pods, captured_at) {
            return Ok(Tie::Changed);
        }
        let pulled = pulled_since(&pods, captured_at);
        Ok(pulled.map_or(Tie::Holds, |image| Tie::Broken(format!("a pod has since pulled {image} again"))))
    }

    /// The application may well be more than the workloads that are followed, so any in the namespace raises a doubt.
    async fn compare_neighbours(&self) -> kube::Result<Tie> {
        let Some(captured_at) = self.captured_at else { return Ok(Tie::Holds) };
        let started = started_since(&self.pods(&ListParams::default()).await?, captured_at);
        Ok(started.map_or(Tie::Holds, |pod| Tie::Missing(format!("the pod {pod} has started since"))))
    }

    /// None, if the caller may not list them.
    async fn pods(&self, selected: &ListParams) -> kube::Result<Vec<Pod>> {
        match self.api::<Pod>().list(selected).await {
            Err(kube::Error::Api(error)) if error.is_forbidden() => Ok(Vec::new()),
            pods => Ok(pods?.items),
        }
    }

    /// The workloads that may serve the target.
    async fn candidates(&self, target: &TargetStatus) -> kube::Result<Vec<WorkloadFacts>> {
        let mut workloads = Vec::new();
        for (kind, listed) in [
            (WorkloadKind::Deployment, self.list::<Deployment>(of_deployment).await),
            (WorkloadKind::StatefulSet, self.list::<StatefulSet>(of_stateful_set).await),
            (WorkloadKind::DaemonSet, self.list::<DaemonSet>(of_daemon_set).await),
        ] {
            match listed {
                // A gate's role often covers only the kinds and the names that its application has.
                Err(kube::Error::Api(error)) if error.is_forbidden() => {
                    for known in target.workloads.iter().filter(|known| known.kind == kind) {
                        workloads.extend(self.workload(known).await?);
                    }
                }
                listed => workloads.extend(listed?),
            }
        }
        Ok(workloads)
    }

    async fn get<K: Watched>(&self, name: &str, understand: Understand<K>) -> kube::Result<Option<WorkloadFacts>> {
        Ok(self.api().get_opt(name).await?.as_ref().and_then(understand))
    }

    async fn list<K: Watched>(&self, understand: Understand<K>) -> kube::Result<Vec<WorkloadFacts>> {
        Ok(self.api().list(&ListParams::default()).await?.iter().filter_map(understand).collect())
    }
}

#[cfg(test)]
mod tests;
