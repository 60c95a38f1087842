//! Reads how far a workload has rolled out, by the tests of `kubectl rollout status`.

use std::collections::BTreeMap;

use k8s_openapi::api::{
    apps::v1::{DaemonSet, Deployment, StatefulSet},
    core::v1::PodTemplateSpec,
};
use kube::ResourceExt;

use crate::{
    api::{recurrence::WorkloadKind, status::WorkloadRef},
    operator::{
        digest::digest,
        plan::{Workload, WorkloadState},
    },
};

const ON_DELETE: &str = "OnDelete";

#[derive(Clone, Debug, PartialEq)]
pub struct WorkloadFacts {
    pub id: WorkloadRef,
    pub uid: String,
    /// As a trigger sees it.
    pub rollout: Workload,
    /// Its state behind a Service. That is settled once only new pods answer, even if some of them are not available.
    pub serving: WorkloadState,
    /// Whether any of its pods is available.
    pub available: bool,
    /// Its pods' labels.
    pub labels: BTreeMap<String, String>,
    pub port_names: Vec<String>,
}

/// What a workload's controller reports of its pods.
struct Pods {
    /// Whether the report is of the present spec.
    current: bool,
    wanted: i32,
    all: i32,
    updated: i32,
    available: i32,
    stuck: bool,
    /// Whether the controller has been told to replace no more pods.
    held: bool,
}

fn facts(kind: WorkloadKind, object: &impl ResourceExt, template: &PodTemplateSpec, pods: Pods) -> WorkloadFacts {
    let state = |settled: bool| match (pods.current && settled, pods.current && pods.stuck) {
        (true, _) => WorkloadState::Settled,
        (false, true) => WorkloadState::Stuck,
        (false, false) => WorkloadState::Rolling,
    };
    let replaced = pods.updated >= pods.all;
    let containers = || template.spec.iter().flat_map(|spec| &spec.containers);
    let sidecars = template.spec.iter().flat_map(|spec| spec.init_containers.iter().flatten());
    let ports = containers().chain(sidecars).flat_map(|container| container.ports.iter().flatten());
    WorkloadFacts {
        id: WorkloadRef { kind, name: object.name_any() },
        uid: object.uid().unwrap_or_default(),
        rollout: Workload {
            template: digest(template),
            images: containers().filter_map(|container| container.image.clone()).collect(),
            state: state(replaced && pods.updated >= pods.wanted && pods.available >= pods.wanted),
        },
        // A DaemonSet learns from its controller how many pods it wants.
        serving: match pods.wanted == 0 && (pods.current || kind != WorkloadKind::DaemonSet) {
            true => WorkloadState::Idle,
            false if pods.current && pods.held && !replaced && pods.available > 0 => WorkloadState::Held,
            false => state(replaced && pods.available > 0),
        },
        available: pods.available > 0,
        labels: template.metadata.as_ref().and_then(|meta| meta.labels.clone()).unwrap_or_default(),
        port_names: ports.filter_map(|port| port.name.clone()).collect(),
    }
}

pub fn of_deployment(deployment: &Deployment) -> Option<WorkloadFacts> {
    let (spec, status) = (deployment.spec.as_ref()?, deployment.status.clone().unwrap_or_default());
    let pods = Pods {
        current: status.observed_generation >= deployment.metadata.generation,
        wanted: spec.replicas.unwrap_or(1),
        all: count(status.replicas),
        updated: count(status.updated_replicas),
        available: count(status.available_replicas),
        stuck: status.conditions.iter().flatten().any(|it| it.reason.as_deref() == Some("ProgressDeadlineExceeded")),
        held: spec.paused == Some(true),
    };
    Some(facts(WorkloadKind::Deployment, deployment, &spec.template, pods))
}

/// Unlike kubectl, this does not call a rollout finished while the pods below a partition are old.
pub fn of_stateful_set(set: &StatefulSet) -> Option<WorkloadFacts> {
    let (spec, status) = (set.spec.as_ref()?, set.status.clone().unwrap_or_default());
    let (wanted, strategy) = (spec.replicas.unwrap_or(1), spec.update_strategy.clone().unwrap_or_default());
    let partition = count(strategy.rolling_update.and_then(|update| update.partition));
    let pods = Pods {
        current: status.observed_generation >= set.metadata.generation,
        wanted,
        all: status.replicas,
        updated: count(status.updated_replicas),
        available: count(status.available_replicas),
        stuck: false,
        held: strategy.type_.as_deref() == Some(ON_DELETE)
            || partition > 0 && count(status.updated_replicas) >= wanted - partition,
    };
    Some(facts(WorkloadKind::StatefulSet, set, &spec.template, pods))
}

pub fn of_daemon_set(set: &DaemonSet) -> Option<WorkloadFacts> {
    let (spec, status) = (set.spec.as_ref()?, set.status.clone().unwrap_or_default());
    let pods = Pods {
        current: status.observed_generation >= set.metadata.generation,
        wanted: status.desired_number_scheduled,
        all: status.current_number_scheduled,
        updated: count(status.updated_number_scheduled),
        available: count(status.number_available),
        stuck: false,
        held: spec.update_strategy.as_ref().is_some_and(|strategy| strategy.type_.as_deref() == Some(ON_DELETE)),
    };
    Some(facts(WorkloadKind::DaemonSet, set, &spec.template, pods))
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
            of_deployment(&object(2, status)).unwrap().rollout.state
        };
        assert_eq!(state(2, 2, 2, 2), Settled);
        assert_eq!([state(1, 2, 2, 2), state(2, 3, 2, 3), state(2, 2, 2, 1), state(2, 1, 1, 1)], [Rolling; 4]);
    }

    #[test]
    fn a_service_is_served_once_no_old_pod_is_left_and_a_new_one_is_available() {
        for (wanted, [all, updated, available], expected) in
            [(3, [3, 3, 1], Settled), (3, [4, 1, 3], Rolling), (3, [3, 3, 0], Rolling), (0, [0, 0, 0], Idle)]
        {
            let status = json!({
                "observedGeneration": 2, "replicas": all, "updatedReplicas": updated, "availableReplicas": available,
                "desiredNumberScheduled": wanted, "currentNumberScheduled": all,
                "updatedNumberScheduled": updated, "numberAvailable": available,
            });
            let kinds = [
                of_deployment(&object(wanted, status.clone())),
                of_stateful_set(&object(wanted, status.clone())),
                of_daemon_set(&object(wanted, status.clone())),
            ];
            assert_eq!(kinds.map(|facts| facts.unwrap().serving), [expected; 3], "{status}");
        }
    }

    #[test]
    fn a_rollout_is_held_once_its_controller_will_replace_no_more_pods() {
        fn with<K: DeserializeOwned>(mut spec: Value, updated: i32) -> K {
            (spec["replicas"], spec["template"]) = (json!(3), json!({}));
            let status = json!({
                "replicas": 3, "updatedReplicas": updated, "availableReplicas": 3, "desiredNumberScheduled": 3,
                "currentNumberScheduled": 3, "updatedNumberScheduled": updated, "numberAvailable": 3,
            });
            serde_json::from_value(json!({"spec": spec, "status": status})).unwrap()
        }
        let on_delete = || json!({"updateStrategy": {"type": "OnDelete"}});
        let partition = || json!({"updateStrategy": {"rollingUpdate": {"partition": 2}}});
        for (updated, held, partitioned) in [(0, Held, Rolling), (1, Held, Held), (3, Settled, Settled)] {
            let kinds = [
                of_deployment(&with(json!({"paused": true}), updated)),
                of_stateful_set(&with(on_delete(), updated)),
                of_daemon_set(&with(on_delete(), updated)),
                of_stateful_set(&with(partition(), updated)),
            ];
            assert_eq!(kinds.map(|facts| facts.unwrap().serving), [held, held, held, partitioned]);
        }
    }

    #[test]
    fn scaling_leaves_the_template_as_it_was() {
        let template = |replicas| of_deployment(&object(replicas, json!({}))).unwrap().rollout.template;
        assert_eq!(template(1), template(5));
    }

    #[test]
    fn stateful_and_daemon_sets_are_settled_when_every_pod_is_updated_and_available() {
        for (updated, available, expected) in [(2, 2, Settled), (1, 2, Rolling), (2, 1, Rolling)] {
            let stateful = json!({"observedGeneration": 2, "updatedReplicas": updated, "availableReplicas": available});
            assert_eq!(of_stateful_set(&object(2, stateful)).unwrap().rollout.state, expected);
            let daemon = json!({
                "observedGeneration": 2, "desiredNumberScheduled": 2,
                "updatedNumberScheduled": updated, "numberAvailable": available,
            });
            assert_eq!(of_daemon_set(&object(2, daemon)).unwrap().rollout.state, expected);
        }
    }
}
