//! Reads how far a workload has rolled out, by the tests of `kubectl rollout status`.

use k8s_openapi::api::{
    apps::v1::{DaemonSet, Deployment, StatefulSet},
    core::v1::PodTemplateSpec,
};

use kube::{Api, Client, ResourceExt};

use super::view::Watched;
use crate::{
    api::{AcceptanceReview, recurrence::WorkloadKind},
    evidence::Failure,
    operator::{
        digest::digest,
        plan::{Workload, WorkloadState},
    },
};

/// Whether the status of `review` has taken in the templates that its workloads have at this moment. Just after a
/// deploy it has not, and still shows the verdict from before.
pub async fn rollouts_reviewed(client: &Client, review: &AcceptanceReview) -> Result<bool, Failure> {
    let namespace = review.namespace().unwrap_or_default();
    for record in review.status.iter().flat_map(|status| &status.rollouts) {
        let workload = match record.kind {
            WorkloadKind::Deployment => read(client, &namespace, &record.name, of_deployment).await,
            WorkloadKind::StatefulSet => read(client, &namespace, &record.name, of_stateful_set).await,
            WorkloadKind::DaemonSet => read(client, &namespace, &record.name, of_daemon_set).await,
        }?;
        let changed = |workload: Workload| {
            record.template != Some(workload.template) || record.unfinished && workload.state == WorkloadState::Settled
        };
        if workload.is_some_and(changed) {
            return Ok(false);
        }
    }
    Ok(true)
}

async fn read<K: Watched>(
    client: &Client,
    namespace: &str,
    name: &str,
    understand: fn(&K) -> Option<Workload>,
) -> Result<Option<Workload>, Failure> {
    let object = Api::<K>::namespaced(client.clone(), namespace).get_opt(name).await.map_err(|error| {
        let message = format!("{} {name}, which the review's triggers name, cannot be read: {error}", K::kind(&()));
        Failure::new("WorkloadUnreadable", message)
    })?;
    Ok(object.as_ref().and_then(understand))
}

fn workload(template: &PodTemplateSpec, settled: bool, stuck: bool) -> Workload {
    let containers = template.spec.iter().flat_map(|spec| &spec.containers);
    let state = match (settled, stuck) {
        (true, _) => WorkloadState::Settled,
        (false, true) => WorkloadState::Stuck,
        (false, false) => WorkloadState::Rolling,
    };
    Workload { template: digest(template), images: containers.filter_map(|it| it.image.clone()).collect(), state }
}

pub fn of_deployment(deployment: &Deployment) -> Option<Workload> {
    let (spec, status) = (deployment.spec.as_ref()?, deployment.status.clone().unwrap_or_default());
    let seen = status.observed_generation >= deployment.metadata.generation;
    let [all, updated, available] = [status.replicas, status.updated_replicas, status.available_replicas].map(count);
    let settled = updated >= spec.replicas.unwrap_or(1) && all == updated && available >= updated;
    let stuck = status.conditions.iter().flatten().any(|it| it.reason.as_deref() == Some("ProgressDeadlineExceeded"));
    Some(workload(&spec.template, seen && settled, seen && stuck))
}

/// Unlike kubectl, this waits for the pods below a partition too: half a rollout is not reviewed.
pub fn of_stateful_set(set: &StatefulSet) -> Option<Workload> {
    let (spec, status) = (set.spec.as_ref()?, set.status.clone().unwrap_or_default());
    let wanted = spec.replicas.unwrap_or(1);
    let settled = count(status.updated_replicas) >= wanted && count(status.available_replicas) >= wanted;
    Some(workload(&spec.template, status.observed_generation >= set.metadata.generation && settled, false))
}

pub fn of_daemon_set(set: &DaemonSet) -> Option<Workload> {
    let (spec, status) = (set.spec.as_ref()?, set.status.clone().unwrap_or_default());
    let wanted = status.desired_number_scheduled;
    let settled = count(status.updated_number_scheduled) >= wanted && count(status.number_available) >= wanted;
    Some(workload(&spec.template, status.observed_generation >= set.metadata.generation && settled, false))
}

fn count(number: Option<i32>) -> i32 {
    number.unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use serde::de::DeserializeOwned;
    use serde_json::{Value, json};

    use super::{WorkloadState::*, *};

    fn object<K: DeserializeOwned>(replicas: i32, status: Value) -> K {
        let template = json!({"spec": {"containers": [{"name": "web", "image": "shop:2"}]}});
        let spec = json!({"replicas": replicas, "template": template});
        serde_json::from_value(json!({"metadata": {"generation": 2}, "spec": spec, "status": status})).unwrap()
    }

    #[test]
    fn a_deployment_is_settled_only_when_its_controller_has_replaced_every_old_pod() {
        let state = |seen: i32, all: i32, updated: i32, available: i32| {
            let status = json!({
                "observedGeneration": seen, "replicas": all, "updatedReplicas": updated, "availableReplicas": available,
            });
            of_deployment(&object(2, status)).unwrap().state
        };
        assert_eq!(state(2, 2, 2, 2), Settled);
        assert_eq!([state(1, 2, 2, 2), state(2, 3, 2, 3), state(2, 2, 2, 1), state(2, 1, 1, 1)], [Rolling; 4]);
    }

    #[test]
    fn scaling_leaves_the_template_as_it_was() {
        let template = |replicas| of_deployment(&object(replicas, json!({}))).unwrap().template;
        assert_eq!(template(1), template(5));
    }

    #[test]
    fn stateful_and_daemon_sets_are_settled_when_every_pod_is_updated_and_available() {
        for (updated, available, expected) in [(2, 2, Settled), (1, 2, Rolling), (2, 1, Rolling)] {
            let stateful = json!({"observedGeneration": 2, "updatedReplicas": updated, "availableReplicas": available});
            assert_eq!(of_stateful_set(&object(2, stateful)).unwrap().state, expected);
            let daemon = json!({
                "observedGeneration": 2, "desiredNumberScheduled": 2,
                "updatedNumberScheduled": updated, "numberAvailable": available,
            });
            assert_eq!(of_daemon_set(&object(2, daemon)).unwrap().state, expected);
        }
    }
}
