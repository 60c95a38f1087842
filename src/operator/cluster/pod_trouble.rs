//! Says why the pods of a rollout do not come up.

use std::collections::BTreeMap;

use k8s_openapi::api::core::v1::{ContainerStatus, Pod};
use kube::{Api, ResourceExt, api::ListParams};

use crate::{evidence::text::clip, operator::apply::call};

/// The trouble of the newest pod with these `labels` that has any. It only explains, so an error gives none.
pub async fn among(pods: Api<Pod>, labels: &BTreeMap<String, String>) -> Option<String> {
    let selector = Vec::from_iter(labels.iter().map(|(key, value)| format!("{key}={value}"))).join(",");
    let mut pods = call(pods.list(&ListParams::default().labels(&selector).limit(200))).await.ok()??.items;
    pods.retain(|pod| pod.metadata.deletion_timestamp.is_none());
    pods.sort_by_key(|pod| std::cmp::Reverse(pod.creation_timestamp()));
    pods.iter().find_map(|pod| Some(format!("Pod {} {}.", pod.name_any(), of_pod(pod)?.trim_end_matches('.'))))
}

fn of_pod(pod: &Pod) -> Option<String> {
    let status = pod.status.as_ref()?;
    let lacks = |kind: &str| status.conditions.iter().flatten().find(|it| it.type_ == kind && it.status == "False");
    if let Some(unplaced) = lacks("PodScheduled") {
        return Some(format!("is Unschedulable: {}", clip(unplaced.message.as_deref().unwrap_or_default(), 300)));
    }
    let mut containers = status.init_container_statuses.iter().chain(&status.container_statuses).flatten();
    let is_unready = status.phase.as_deref() == Some("Running") && lacks("Ready").is_some();
    containers.find_map(of_container).or_else(|| is_unready.then(|| "is running, but is not ready".into()))
}

/// A container passes through several states with each retry. They get the same words, or each would be a write.
fn of_container(container: &ContainerStatus) -> Option<String> {
    let (name, state) = (&container.name, container.state.as_ref().filter(|_| !container.ready)?);
    let ended = state.terminated.as_ref().or(container.last_state.as_ref().and_then(|last| last.terminated.as_ref()));
    let waiting = state.waiting.as_ref().and_then(|it| Some((it.reason.as_deref()?, it.message.as_deref())));
    match (waiting, ended) {
        (Some(("ErrImagePull" | "ImagePullBackOff", _)), _) => {
            Some(format!("cannot pull the image {} (ImagePullBackOff)", container.image))
        }
        (_, Some(ended)) if ended.reason.as_deref() == Some("OOMKilled") => {
            Some(format!("runs out of memory in the container {name} (OOMKilled)"))
        }
        (_, Some(ended)) if ended.exit_code != 0 => {
            Some(format!("keeps exiting with code {} in the container {name} (CrashLoopBackOff)", ended.exit_code))
        }
        (None | Some(("ContainerCreating" | "PodInitializing", _)), _) => None,
        (Some((reason, message)), _) => {
            Some(format!("cannot start the container {name} ({reason}): {}", clip(message.unwrap_or_default(), 300)))
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    #[test]
    fn a_pod_that_does_not_come_up_is_explained_and_one_that_is_starting_is_not() {
        let web = |state: Value, last: Value| json!({"containerStatuses": [{"name": "web", "image": "shop:9", "state": state, "lastState": last}]});
        let waiting = |reason: &str| json!({"waiting": {"reason": reason, "message": "secret \"db\" not found"}});
        let ended = |reason: &str| json!({"terminated": {"exitCode": 3, "reason": reason}});
        let lacking = |kind: &str| json!([{"type": kind, "status": "False", "message": "Insufficient cpu"}]);
        for (status, expected) in [
            (web(waiting("ErrImagePull"), json!({})), Some("cannot pull the image shop:9")),
            (web(waiting("CrashLoopBackOff"), ended("Error")), Some("code 3 in the container web")),
            (web(waiting("CrashLoopBackOff"), ended("OOMKilled")), Some("OOMKilled")),
            (web(waiting("CreateContainerConfigError"), json!({})), Some("secret \"db\" not found")),
            (json!({"conditions": lacking("PodScheduled")}), Some("Unschedulable: Insufficient cpu")),
            (json!({"phase": "Running", "conditions": lacking("Ready")}), Some("is not ready")),
            (web(waiting("ContainerCreating"), json!({})), None),
        ] {
            let said = of_pod(&serde_json::from_value(json!({"status": status})).unwrap());
            assert_eq!(said.is_some(), expected.is_some(), "{status}");
            assert!(said.unwrap_or_default().contains(expected.unwrap_or_default()), "{status}");
        }
    }
}
