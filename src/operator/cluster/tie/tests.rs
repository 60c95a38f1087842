use axum::{Json, Router, http::Uri};
use serde_json::{Value, json};

use super::*;

const BEFORE: &str = "2026-12-25T11:00:00Z";
const CAPTURED: &str = "2026-12-25T12:00:00Z";
const AFTER: &str = "2026-12-25T13:00:00Z";

fn pod_spec() -> Value {
    json!({"containers": [{"name": "web", "image": "shop:latest", "imagePullPolicy": "Always"}]})
}

fn running(since: &str) -> Value {
    let container = json!({"name": "web", "imageID": since, "state": {"running": {"startedAt": since}}});
    json!({"spec": pod_spec(), "status": {"phase": "Running", "containerStatuses": [container]}})
}

fn starting() -> Value {
    json!({"metadata": {"creationTimestamp": AFTER}, "spec": pod_spec(), "status": {"phase": "Pending"}})
}

fn deployment(paused: bool, updated: i32, available: i32) -> Value {
    let template = json!({"metadata": {"labels": {"app": "shop"}}, "spec": pod_spec()});
    let status = json!({"replicas": 1, "updatedReplicas": updated, "availableReplicas": available});
    json!({"metadata": {"name": "shop"}, "spec": {"paused": paused, "template": template}, "status": status})
}

#[derive(Clone, Copy, Debug)]
enum Followed {
    Trigger,
    Target { unfinished: bool },
}

/// The tie of a review that has captured this Deployment's template.
async fn tie_to(followed: Followed, deployment: Value, pods: Vec<Value>) -> Tie {
    let service = json!({"spec": {"selector": {"app": "shop"}}});
    let workload = of_deployment(&serde_json::from_value(deployment.clone()).unwrap()).unwrap();
    let status = match followed {
        Followed::Trigger => {
            let template = workload.rollout.template;
            json!({"rollouts": [{"kind": "Deployment", "name": "shop", "template": template, "images": ["shop"]}]})
        }
        Followed::Target { unfinished } => {
            let service = ServiceFacts::of(&serde_json::from_value(service.clone()).unwrap());
            let live = backends("shop", service.as_ref(), vec![workload]);
            json!({"target": {
                "service": "shop", "workloads": live.workloads, "template": live.whole.template, "images": ["shop"],
                "unfinished": unfinished,
            }})
        }
    };
    let review = json!({"metadata": {"namespace": "ns"}, "spec": {"captureRef": {"name": "shop"}}, "status": status});
    let api = Router::new().fallback(move |uri: Uri| {
        let list = |items: &[Value]| json!({"metadata": {}, "items": items});
        std::future::ready(Json(match uri.path().split_once("/ns/").unwrap().1 {
            "services/shop" => service.clone(),
            "deployments/shop" => deployment.clone(),
            "deployments" => list(std::slice::from_ref(&deployment)),
            "pods" if uri.query().unwrap_or_default().contains("labelSelector=app%3Dshop") => list(&pods),
            _ => list(&[]),
        }))
    });
    tie(&Client::new(api, "ns"), &serde_json::from_value(review).unwrap(), CAPTURED.parse().ok()).await.unwrap()
}

#[tokio::test]
async fn a_tag_that_is_pulled_again_is_noticed_behind_the_target_and_in_a_trigger() {
    let pulled = || Tie::Broken("a pod has since pulled shop:latest again".into());
    for followed in [Followed::Trigger, Followed::Target { unfinished: false }] {
        for (pods, available, expected) in [
            (vec![running(BEFORE)], 1, Tie::Holds),
            (vec![running(BEFORE), starting()], 1, Tie::Holds),
            (vec![starting()], 0, Tie::Changed),
            (vec![running(AFTER)], 0, pulled()),
            (vec![running(AFTER)], 1, pulled()),
        ] {
            assert_eq!(tie_to(followed, deployment(false, 1, available), pods).await, expected, "{followed:?}");
        }
    }
}

#[tokio::test]
async fn a_verdict_on_a_held_rollout_is_untied_and_answers_nothing_once_that_goes_on() {
    let tie = |paused| tie_to(Followed::Target { unfinished: true }, deployment(paused, 0, 1), vec![running(BEFORE)]);
    assert!(matches!(tie(true).await, Tie::Missing(_)));
    assert_eq!(tie(false).await, Tie::Changed);
}
