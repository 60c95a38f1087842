//! Notices a release beside the workloads that a review follows: a new backend, or pods that were replaced to read a
//! changed ConfigMap.

use jiff::Timestamp;
use k8s_openapi::api::core::v1::Pod;
use kube::ResourceExt;

/// A long-running pod of which no replica was there at `captured_at`. One more replica of the same is no release.
pub fn started_since(pods: &[Pod], captured_at: Timestamp) -> Option<String> {
    let owner = |pod: &Pod| pod.owner_references().iter().find(|owner| owner.kind != "Job").map(|it| it.uid.clone());
    let staying = pods.iter().filter(|pod| pod.metadata.deletion_timestamp.is_none() && owner(pod).is_some());
    let (new, old): (Vec<&Pod>, Vec<&Pod>) =
        staying.partition(|pod| pod.creation_timestamp().is_some_and(|created| created.0 > captured_at));
    new.into_iter().find(|pod| old.iter().all(|other| owner(other) != owner(pod))).map(ResourceExt::name_any)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_new_backend_and_replaced_pods_are_noticed_and_scaling_and_jobs_are_not() {
        let pod = |kind: &str, owner: &str, hour: u8| -> Pod {
            let owners = json!([{"apiVersion": "v1", "kind": kind, "name": owner, "uid": owner}]);
            let created = format!("2026-12-25T{hour}:00:00Z");
            let metadata = json!({"name": owner, "creationTimestamp": created, "ownerReferences": owners});
            serde_json::from_value(json!({"metadata": metadata})).unwrap()
        };
        for (pods, expected) in [
            ([pod("ReplicaSet", "web", 11), pod("ReplicaSet", "api", 13)], Some("api")),
            ([pod("ReplicaSet", "web", 13), pod("ReplicaSet", "web", 13)], Some("web")),
            ([pod("ReplicaSet", "web", 11), pod("ReplicaSet", "web", 13)], None),
            ([pod("ReplicaSet", "web", 11), pod("Job", "review", 13)], None),
        ] {
            assert_eq!(started_since(&pods, "2026-12-25T12:00:00Z".parse().unwrap()).as_deref(), expected);
        }
    }
}
