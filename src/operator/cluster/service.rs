//! Finds the Service that a review's target names, and the workloads that serve it.

use std::collections::BTreeMap;

use k8s_openapi::{api::core::v1::Service, apimachinery::pkg::util::intstr::IntOrString};
use kube::ResourceExt;
use url::Url;

use super::workload::WorkloadFacts;
use crate::{
    api::{AcceptanceReview, VisualCapture},
    operator::{
        digest::digest,
        plan::{Backends, Workload, WorkloadState},
    },
};

/// The Service of the review's own namespace that its target would be. `shared` is the capture in its `captureRef`.
pub fn target_of(review: &AcceptanceReview, shared: Option<&VisualCapture>) -> Option<String> {
    // An environment's Service lives for one run, and is no release.
    if review.spec.environment.is_some() {
        return None;
    }
    match review.spec.capture.as_ref().or(shared.map(|capture| &capture.spec)) {
        Some(capture) => named_by(capture.target.url.as_ref()?, &review.namespace()?),
        // A rollout is not forgotten while a shared capture is made anew.
        None => Some(review.status.as_ref()?.target.as_ref()?.service.clone()),
    }
}

fn named_by(url: &str, namespace: &str) -> Option<String> {
    let url = Url::parse(url).ok()?;
    match url.domain()?.trim_end_matches('.').split('.').collect::<Vec<_>>()[..] {
        [service] => Some(service.into()),
        [service, within] | [service, within, "svc", ..] | [_, service, within, "svc", ..] => {
            (within == namespace).then(|| service.into())
        }
        _ => None,
    }
}

/// Where a Service sends its requests.
#[derive(Clone, Debug, PartialEq)]
pub struct ServiceFacts {
    pub selector: BTreeMap<String, String>,
    /// Each port, and the pods' port that it leads to.
    ports: Vec<(i32, Option<IntOrString>)>,
    external_name: Option<String>,
}

impl ServiceFacts {
    pub fn of(service: &Service) -> Option<Self> {
        let spec = service.spec.as_ref()?;
        let external_name = spec.external_name.clone().filter(|_| spec.type_.as_deref() == Some("ExternalName"));
        Some(Self {
            selector: spec.selector.clone().filter(|_| external_name.is_none()).unwrap_or_default(),
            ports: spec.ports.iter().flatten().map(|port| (port.port, port.target_port.clone())).collect(),
            external_name,
        })
    }

    /// Whether the workload's pods become endpoints. A named port leaves out those that do not have it.
    pub fn selects(&self, workload: &WorkloadFacts) -> bool {
        let has = |(_, port): &(i32, Option<IntOrString>)| match port {
            Some(IntOrString::String(name)) => workload.port_names.contains(name),
            _ => true,
        };
        !self.selector.is_empty()
            && self.selector.iter().all(|(key, value)| workload.labels.get(key) == Some(value))
            && (self.ports.is_empty() || self.ports.iter().any(has))
    }
}

/// Those of `workloads` that serve the Service `name`, taken as one.
pub fn backends(name: &str, service: Option<&ServiceFacts>, mut workloads: Vec<WorkloadFacts>) -> Backends {
    workloads.retain(|workload| service.is_some_and(|service| service.selects(workload)));
    // Scaling one workload down and another up is a release. Scaling all of them to zero and back is not.
    if workloads.iter().any(|workload| workload.serving != WorkloadState::Idle) {
        workloads.retain(|workload| workload.serving != WorkloadState::Idle);
    }
    workloads.sort_by(|a, b| a.id.cmp(&b.id));
    let slowest = workloads.iter().min_by_key(|workload| workload.serving);
    let route = service.map(|service| (&service.selector, &service.ports, &service.external_name));
    let templates = Vec::from_iter(workloads.iter().map(|workload| (&workload.uid, &workload.rollout.template)));
    Backends {
        service: name.into(),
        workloads: workloads.iter().map(|workload| workload.id.clone()).collect(),
        slowest: slowest.map(|workload| workload.id.clone()),
        available: !workloads.is_empty() && workloads.iter().all(|workload| workload.available),
        whole: Workload {
            template: digest(&(route, templates)),
            images: workloads.iter().flat_map(|workload| workload.rollout.images.clone()).collect(),
            state: slowest.map_or(WorkloadState::Settled, |workload| workload.serving),
        },
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::{super::workload::of_deployment, *};

    fn deployment(colour: &str, replicas: i32) -> WorkloadFacts {
        let container = json!({"name": "web", "image": colour, "ports": [{"name": colour, "containerPort": 80}]});
        let labels = json!({"app": "shop", "colour": colour});
        let template = json!({"metadata": {"labels": labels}, "spec": {"containers": [container]}});
        let object = json!({
            "metadata": {"name": colour, "uid": colour},
            "spec": {"replicas": replicas, "template": template},
            "status": {"replicas": replicas, "updatedReplicas": replicas, "availableReplicas": replicas},
        });
        of_deployment(&serde_json::from_value(object).unwrap()).unwrap()
    }

    fn behind(spec: &Value, [blue, green]: [i32; 2]) -> Backends {
        let service = ServiceFacts::of(&serde_json::from_value(json!({"spec": spec})).unwrap());
        backends("shop", service.as_ref(), vec![deployment("green", green), deployment("blue", blue)])
    }

    #[test]
    fn every_dns_name_of_a_service_in_the_namespace_is_known_and_no_other() {
        for host in ["shop", "SHOP:8080/a", "shop.qa", "shop.qa.svc", "shop.qa.svc.corp.local.", "web-0.shop.qa.svc"] {
            assert_eq!(named_by(&format!("http://{host}"), "qa").as_deref(), Some("shop"), "{host}");
        }
        for host in ["shop.prod", "shop.prod.svc", "shop.qa.example.com", "10.0.0.1", "[::1]"] {
            assert_eq!(named_by(&format!("http://{host}"), "qa"), None, "{host}");
        }
    }

    #[test]
    fn a_service_is_served_by_the_workloads_that_have_pods_its_labels_and_its_named_port() {
        let app = json!({"app": "shop"});
        for (spec, replicas, expected) in [
            (json!({"selector": app}), [1, 1], &["blue", "green"][..]),
            (json!({"selector": app}), [0, 1], &["green"]),
            (json!({"selector": {"app": "shop", "colour": "blue"}}), [1, 1], &["blue"]),
            (json!({"selector": app, "ports": [{"port": 80, "targetPort": "blue"}]}), [1, 1], &["blue"]),
            (json!({"selector": {"app": "shop", "rollouts-pod-template-hash": "abc"}}), [1, 1], &[]),
            (json!({"selector": app, "type": "ExternalName", "externalName": "example.com"}), [1, 1], &[]),
            (json!({}), [1, 1], &[]),
        ] {
            let names = Vec::from_iter(behind(&spec, replicas).workloads.into_iter().map(|workload| workload.name));
            assert_eq!(names, expected, "{spec}");
        }
    }

    #[test]
    fn a_release_is_a_change_in_what_answers_and_not_in_how_many() {
        let release = |spec: &Value, replicas| behind(spec, replicas).whole.template;
        let [blue, green] = ["blue", "green"].map(|colour| json!({"selector": {"colour": colour}}));
        assert_eq!(release(&blue, [1, 1]), release(&blue, [5, 0]));
        assert_eq!(release(&blue, [1, 1]), release(&blue, [0, 1]));
        assert_ne!(release(&blue, [1, 1]), release(&green, [1, 1]));
        let both = json!({"selector": {"app": "shop"}});
        assert_ne!(release(&both, [1, 0]), release(&both, [0, 1]));
        let to_port = |port: i32| json!({"selector": {"app": "shop"}, "ports": [{"port": 80, "targetPort": port}]});
        assert_ne!(release(&to_port(80), [1, 0]), release(&to_port(81), [1, 0]));
    }

    #[test]
    fn a_workload_that_is_made_anew_is_a_release_since_its_tag_may_have_moved() {
        let service = json!({"spec": {"selector": {"app": "shop"}}});
        let service = ServiceFacts::of(&serde_json::from_value(service).unwrap());
        let release = |uid: &str| {
            let workload = WorkloadFacts { uid: uid.into(), ..deployment("blue", 1) };
            backends("shop", service.as_ref(), vec![workload]).whole.template
        };
        assert_ne!(release("first"), release("second"));
    }
}
