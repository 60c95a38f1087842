//! Tells a gate whether a finished verdict is about what is deployed at this moment.
//!
//! Just after a deploy, or while the operator is down, status still shows the verdict from before. So this reads the
//! workloads themselves, with the caller's rights.

use k8s_openapi::api::{
    apps::v1::{DaemonSet, Deployment, StatefulSet},
    core::v1::Service,
};
use kube::{Api, Client, ResourceExt, api::ListParams};

use super::{
    service::{ServiceFacts, backends},
    view::Watched,
    workload::{WorkloadFacts, of_daemon_set, of_deployment, of_stateful_set},
};
use crate::{
    api::{
        AcceptanceReview,
        recurrence::WorkloadKind,
        status::{ROLLOUT_FAILED, TargetStatus, WorkloadRef},
    },
    operator::plan::Backends,
};

#[derive(Debug, PartialEq)]
pub enum Tie {
    Holds,
    /// Something else is deployed, and the operator will start a run when it sees that.
    Changed,
    /// The operator follows the target's workloads, but the caller may not read them.
    Unreadable(String),
    /// Nothing says whether the application is still the one that was reviewed, for this reason.
    Missing(String),
}

pub async fn tie(client: &Client, review: &AcceptanceReview) -> kube::Result<Tie> {
    let Some(status) = &review.status else { return Ok(Tie::Changed) };
    let reader = Reader { client, namespace: &review.namespace().unwrap_or_default() };
    let mut down = None;
    for record in &status.rollouts {
        match reader.workload(&record.workload).await? {
            Some(live) if live.rollout.has_moved_on_from(&record.release) => return Ok(Tie::Changed),
            Some(_) => {}
            None => down = Some(format!("{} does not exist", record.workload)),
        }
    }
    let mut unreadable = None;
    if let Some(target) = &status.target {
        match reader.backends(target).await {
            Ok(live) if live.whole.has_moved_on_from(&target.release) => return Ok(Tie::Changed),
            Ok(live) if live.available || live.workloads.is_empty() => {}
            Ok(_) => down = Some(format!("a workload behind Service {} has no available pod", target.service)),
            Err(error) if is_forbidden(&error) => unreadable = status.target_beyond_triggers(),
            Err(error) => return Err(error),
        }
    }

    let rollout_failed = status.common.error.as_ref().is_some_and(|error| error.reason == ROLLOUT_FAILED);
    Ok(if let Some(environment) = &review.spec.change.environment {
        let pinned = environment.program.image.as_ref().is_some_and(|image| image.contains('@'));
        match pinned || review.spec.change.pull_request.is_some() {
            true => Tie::Holds,
            false => Tie::Missing("its environment's image is named by a tag, which may have moved".into()),
        }
    } else if let Some(why) = down.filter(|_| !rollout_failed) {
        Tie::Missing(why)
    } else if !status.is_tied_to_workloads() && !rollout_failed {
        Tie::Missing(match &status.target {
            _ if !status.rollouts.is_empty() || status.target_beyond_triggers().is_some() => {
                "its workloads were not followed when it was captured".into()
            }
            Some(target) => format!("no Deployment, StatefulSet or DaemonSet serves a Service {}", target.service),
            None => "its target is not a Service in its namespace, and it has no triggers".into(),
        })
    } else if let Some(target) = unreadable {
        Tie::Unreadable(format!("you may not read Service {} and its workloads", target.service))
    } else {
        Tie::Holds
    })
}

fn is_forbidden(error: &kube::Error) -> bool {
    matches!(error, kube::Error::Api(status) if status.code == 403)
}

struct Reader<'a> {
    client: &'a Client,
    namespace: &'a str,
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

    async fn backends(&self, target: &TargetStatus) -> kube::Result<Backends> {
        let service = self.api::<Service>().get_opt(&target.service).await?;
        let mut workloads = Vec::new();
        for (kind, listed) in [
            (WorkloadKind::Deployment, self.list::<Deployment>(of_deployment).await),
            (WorkloadKind::StatefulSet, self.list::<StatefulSet>(of_stateful_set).await),
            (WorkloadKind::DaemonSet, self.list::<DaemonSet>(of_daemon_set).await),
        ] {
            match listed {
                // A gate's role often covers only the kinds and the names that its application has.
                Err(error) if is_forbidden(&error) => {
                    for known in target.workloads.iter().filter(|known| known.kind == kind) {
                        workloads.extend(self.workload(known).await?);
                    }
                }
                listed => workloads.extend(listed?),
            }
        }
        Ok(backends(&target.service, service.as_ref().and_then(ServiceFacts::of).as_ref(), workloads))
    }

    async fn get<K: Watched>(&self, name: &str, understand: Understand<K>) -> kube::Result<Option<WorkloadFacts>> {
        Ok(self.api().get_opt(name).await?.as_ref().and_then(understand))
    }

    async fn list<K: Watched>(&self, understand: Understand<K>) -> kube::Result<Vec<WorkloadFacts>> {
        Ok(self.api().list(&ListParams::default()).await?.iter().filter_map(understand).collect())
    }
}
