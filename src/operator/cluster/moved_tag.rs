//! Notices a release that changed no template: a tag was pushed again, and the pods were deleted so as to pull it.

use jiff::Timestamp;
use k8s_openapi::api::core::v1::{Container, Pod};

/// An image that is pulled at each start, and of which some container runs a build that none ran at `captured_at`.
pub fn pulled_since(pods: &[Pod], captured_at: Timestamp) -> Option<String> {
    let running = Vec::from_iter(pods.iter().flat_map(pulling_containers));
    let was_captured = |digest| running.iter().any(|it| it.digest == digest && it.started_at <= captured_at);
    running.iter().find(|container| !was_captured(container.digest)).map(|container| container.image.into())
}

/// Whether the pods that were captured are gone, and one that replaces them has yet to pull its image.
pub fn is_pulling(pods: &[Pod], captured_at: Timestamp) -> bool {
    let staying = || pods.iter().filter(|pod| pod.metadata.deletion_timestamp.is_none());
    let is_starting = |pod: &Pod| {
        pod.status.as_ref().is_some_and(|status| status.phase.as_deref() == Some("Pending"))
            && pod.metadata.creation_timestamp.as_ref().is_some_and(|created| created.0 > captured_at)
            && pod.spec.iter().flat_map(|spec| &spec.containers).any(|container| pulled_tag(container).is_some())
    };
    staying().any(is_starting) && staying().flat_map(pulling_containers).all(|it| it.started_at > captured_at)
}

fn pulled_tag(container: &Container) -> Option<&str> {
    let pulls = container.image_pull_policy.as_deref() == Some("Always");
    container.image.as_deref().filter(|image| pulls && !image.contains('@'))
}

struct Running<'a> {
    image: &'a str,
    digest: &'a str,
    started_at: Timestamp,
}

fn pulling_containers(pod: &Pod) -> impl Iterator<Item = Running<'_>> {
    pod.spec.iter().flat_map(|spec| &spec.containers).filter_map(|container| {
        let image = pulled_tag(container)?;
        let status = pod.status.as_ref()?.container_statuses.as_ref()?.iter().find(|it| it.name == container.name)?;
        let started_at = status.state.as_ref()?.running.as_ref()?.started_at.as_ref()?.0;
        Some(Running { image, digest: &status.image_id, started_at })
    })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    const BEFORE: &str = "2026-12-25T11:00:00Z";
    const AFTER: &str = "2026-12-25T13:00:00Z";

    fn pod(image: &str, policy: &str, digest: &str, started_at: &str) -> Pod {
        let status = json!({"name": "web", "imageID": digest, "state": {"running": {"startedAt": started_at}}});
        let container = json!({"name": "web", "image": image, "imagePullPolicy": policy});
        let pod = json!({"spec": {"containers": [container]}, "status": {"containerStatuses": [status]}});
        serde_json::from_value(pod).unwrap()
    }

    #[test]
    fn a_pod_that_may_have_pulled_another_build_is_noticed_and_one_more_of_the_same_is_not() {
        let latest = |digest, started_at| pod("shop:latest", "Always", digest, started_at);
        for (pods, expected) in [
            (vec![latest("a", AFTER)], Some("shop:latest")),
            (vec![latest("a", BEFORE), latest("b", AFTER)], Some("shop:latest")),
            (vec![latest("a", BEFORE), latest("a", AFTER)], None),
            (vec![pod("shop:v2", "IfNotPresent", "a", AFTER)], None),
            (vec![pod("shop@sha256:a", "Always", "a", AFTER)], None),
        ] {
            assert_eq!(pulled_since(&pods, "2026-12-25T12:00:00Z".parse().unwrap()).as_deref(), expected, "{pods:?}");
        }
    }
}
