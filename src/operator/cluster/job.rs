//! Builds a worker's Job. It runs under Pod Security `restricted`, with a read-only root and no API token.

use std::collections::BTreeMap;

use k8s_openapi::{api::batch::v1::Job, apimachinery::pkg::apis::meta::v1::OwnerReference};
use serde_json::{Value, json};

use crate::{
    api::{names::shorten, sources::SourceKind},
    operator::{
        digest::digest,
        labels,
        plan::Launch,
        settings::{Settings, given},
    },
    pipeline::order::Order,
    server::{Signer, TOKEN_AUDIENCE},
};

pub const WORKER: &str = "worker";
pub const INSTALLER: &str = "install";
/// The worker's exit code for a failure that another attempt would repeat.
pub const EXIT_FINAL: i32 = 2;
const EXIT_KILLED: i32 = 137;

/// Which resource to reconcile when a Job or its pod changes, as `KIND/NAME`. A name may not fit a label.
pub const RESOURCE_ANNOTATION: &str = "sightline.dev/resource";

const MOUNT: &str = "/var/run/sightline";

/// The same order always gives the same name, so that creating its Job twice makes one.
pub fn name(launch: &Launch, owner: &OwnerReference) -> String {
    // A shard's host name adds its index to this, and may have no dot.
    let stem = shorten(&owner.name.replace('.', "-"), 32);
    let unique = digest(&(&owner.uid, launch.order.key()));
    format!("{stem}-{}-{}-{}", launch.component(), launch.run, &unique[..6])
}

pub fn build(launch: &Launch, owner: &OwnerReference, settings: &Settings, signer: &Signer) -> Job {
    let name = name(launch, owner);
    let (shards, shown_name) = match &launch.order {
        Order::Capture(order) => (Some(order.spec.shards), &order.name),
        _ => (None, &owner.name),
    };
    let mut labels = settings.jobs.labels.clone();
    labels.extend(labels::of_child(shown_name, &owner.uid));
    labels.insert("app.kubernetes.io/name".into(), "sightline-worker".into());
    labels.insert("app.kubernetes.io/component".into(), launch.component().into());
    labels.insert(labels::RUN.into(), launch.run.to_string());

    // A mesh's proxy then starts before the worker and stops with it.
    let native_sidecars = ["sidecar.istio.io/nativeSidecar", "config.linkerd.io/proxy-enable-native-sidecar"];
    let mut annotations = BTreeMap::from(native_sidecars.map(|key| (key.to_owned(), "true".to_owned())));
    annotations.extend(settings.jobs.annotations.clone());
    annotations.insert(RESOURCE_ANNOTATION.into(), format!("{}/{}", owner.kind, owner.name));
    let mut job_annotations = annotations.clone();
    job_annotations.extend(signer.job_annotations(&launch.order, &name));

    let pods = shards.unwrap_or(1);
    let job = json!({
        "metadata": {"name": name, "labels": labels, "annotations": job_annotations, "ownerReferences": [owner]},
        "spec": {
            "completionMode": shards.map(|_| "Indexed"),
            "completions": pods,
            "parallelism": pods,
            "backoffLimit": pods + 1,
            "podFailurePolicy": {"rules": [
                {"action": "Ignore", "onPodConditions": [{"type": "DisruptionTarget", "status": "True"}]},
                {
                    "action": "FailJob",
                    "onExitCodes": {"containerName": WORKER, "operator": "In", "values": [EXIT_FINAL, EXIT_KILLED]},
                },
            ]},
            // The operator's deadline comes first. This one ends the Job if the operator is gone.
            "activeDeadlineSeconds": (launch.timeout + settings.start_timeout.0).as_secs() + 120,
            // Long enough for the operator to read why a Job failed.
            "ttlSecondsAfterFinished": settings.job_ttl.0.as_secs().clamp(30, i32::MAX as u64),
            "template": {"metadata": {"labels": labels, "annotations": annotations}, "spec": pod(launch, settings)},
        },
    });
    serde_json::from_value(job).expect("the template is a Job")
}

fn pod(launch: &Launch, settings: &Settings) -> Value {
    let jobs = &settings.jobs;
    let (image, resources) = match launch.order {
        Order::Capture(_) => (&settings.browser_image, &jobs.capture_resources),
        _ => (&settings.image, &jobs.review_resources),
    };
    let container = |name: &str, args: Value| {
        json!({
            "name": name,
            "image": image,
            "imagePullPolicy": given(&jobs.image_pull_policy),
            "args": args,
            "resources": resources,
            "terminationMessagePolicy": "FallbackToLogsOnError",
            "volumeMounts": [{"name": "scratch", "mountPath": "/tmp"}],
            "securityContext": {
                "allowPrivilegeEscalation": false,
                "readOnlyRootFilesystem": true,
                "capabilities": {"drop": ["ALL"]},
            },
        })
    };
    let mut worker = container(WORKER, json!(["worker"]));
    worker["env"] = json!([
        {"name": "HOME", "value": "/tmp"},
        {"name": "TMPDIR", "value": "/tmp"},
        {"name": "SIGHTLINE_STORE_URL", "value": settings.service_url},
        {"name": "SIGHTLINE_ORDER", "value": launch.order.key()},
        {"name": "SIGHTLINE_TOKEN_FILE", "value": format!("{MOUNT}/token")},
        {"name": "SIGHTLINE_SOURCES", "value": format!("{MOUNT}/sources")},
    ]);
    worker["volumeMounts"] = json!([
        {"name": "scratch", "mountPath": "/tmp"},
        {"name": "given", "mountPath": MOUNT, "readOnly": true},
    ]);
    let mut installers = Vec::new();
    if let Order::Review(order) = &launch.order
        && let Some(users_image) = order.spec.panel.command_image()
    {
        installers.push(container(INSTALLER, json!(["worker", "--install-to", "/tmp/.sightline-worker"])));
        worker["image"] = users_image.into();
        worker["command"] = json!(["/tmp/.sightline-worker"]);
    }
    let usual_security = json!({
        "runAsNonRoot": true,
        "runAsUser": 1001,
        "runAsGroup": 1001,
        "fsGroup": 1001,
        "seccompProfile": {"type": "RuntimeDefault"},
    });
    let own_security = jobs.pod_security_context.as_ref().filter(|context| **context != Default::default());
    json!({
        "restartPolicy": "Never",
        "automountServiceAccountToken": false,
        // A Service called sightline-something would otherwise set the worker's variables.
        "enableServiceLinks": false,
        "terminationGracePeriodSeconds": 10,
        "securityContext": own_security.map_or(usual_security, |context| json!(context)),
        "initContainers": installers,
        "containers": [worker],
        "volumes": [{"name": "scratch", "emptyDir": {}}, {"name": "given", "projected": {"sources": sources(launch)}}],
        "imagePullSecrets": jobs.image_pull_secrets,
        "nodeSelector": jobs.node_selector,
        "tolerations": jobs.tolerations,
        "affinity": jobs.affinity,
        "priorityClassName": given(&jobs.priority_class_name),
        "runtimeClassName": given(&jobs.runtime_class_name),
        "serviceAccountName": given(&jobs.service_account_name),
    })
}

/// The token for the artifact API, and each referenced key. They are optional, so that the worker starts and can
/// name the one that is missing.
fn sources(launch: &Launch) -> Vec<Value> {
    let token =
        json!({"serviceAccountToken": {"audience": TOKEN_AUDIENCE, "expirationSeconds": 3600, "path": "token"}});
    let keys = launch.references().into_iter().map(|reference| {
        let kind = match reference.kind {
            SourceKind::Secret => "secret",
            SourceKind::ConfigMap => "configMap",
        };
        let item = json!({"key": reference.at.key, "path": format!("sources/{}", reference.mount_path())});
        json!({kind: {"name": reference.at.name, "optional": true, "items": [item]}})
    });
    [token].into_iter().chain(keys).collect()
}
