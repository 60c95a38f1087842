//! Builds a worker's Job. It runs under Pod Security `restricted`, with no API token. Its root is read-only, unless
//! it runs a team's tests.

use std::{collections::BTreeMap, time::Duration};

use k8s_openapi::{
    api::{batch::v1::Job, core::v1::ResourceRequirements},
    apimachinery::pkg::apis::meta::v1::OwnerReference,
};
use kube::ResourceExt;
use serde_json::{Value, json};

use super::program::{pull_policy, resources_of};
use crate::{
    api::{capture::Browser, names::shorten, sources::SourceKind},
    base::Signer,
    operator::{
        digest::digest,
        labels,
        plan::Launch,
        settings::{Settings, given},
    },
    pipeline::{order::Order, portable},
    server::TOKEN_AUDIENCE,
};

pub const WORKER: &str = "worker";
pub const INSTALLER: &str = "install";
pub const MIGRATION: &str = "migrate";
/// The `app.kubernetes.io/name` of pods that talk to the operator.
pub const WORKERS: &str = "sightline-worker";
/// The worker's exit code for a failure that another attempt would repeat.
pub const EXIT_FINAL: i32 = 2;
const EXIT_KILLED: i32 = 137;

/// Which resource to reconcile when a Job or its pod changes, as `KIND/NAME`. A name may not fit a label.
pub const RESOURCE_ANNOTATION: &str = "sightline.dev/resource";

const MOUNT: &str = "/var/run/sightline";
/// Where the worker is put when it runs in a user's image.
const PORTABLE: &str = "/tmp/.sightline";

/// What differs from one kind of Job to another.
pub struct Template<'a> {
    pub application: &'static str,
    pub component: &'static str,
    pub run: u32,
    /// Tells apart the Jobs of one component and run.
    pub unique: &'a str,
    /// The resource's name as its user knows it.
    pub shown_name: &'a str,
    pub timeout: Duration,
    /// Fields of the Job's spec and of its pod's.
    pub job: Value,
    pub pod: Value,
}

impl Template<'_> {
    /// The same template always gives the same name, so that creating its Job twice makes one.
    pub fn fill(self, owner: &OwnerReference, settings: &Settings) -> Job {
        let (component, run, mut job, mut pod, jobs) = (self.component, self.run, self.job, self.pod, &settings.jobs);
        // A shard's host name adds its index to this, and may have no dot.
        let stem = shorten(&owner.name.replace('.', "-"), 30);
        let name = format!("{stem}-{component}-{run}-{}", &digest(&(&owner.uid, self.unique))[..6]);

        let mut labels = jobs.labels.clone();
        labels.extend(labels::of_child(self.shown_name, &owner.uid));
        labels.extend(labels::selecting(component, &owner.uid));
        labels.insert("app.kubernetes.io/name".into(), self.application.into());
        labels.insert(labels::RUN.into(), run.to_string());
        // A mesh's proxy then starts before the worker and stops with it.
        let native_sidecars = ["sidecar.istio.io/nativeSidecar", "config.linkerd.io/proxy-enable-native-sidecar"];
        let mut annotations = BTreeMap::from(native_sidecars.map(|key| (key.to_owned(), "true".to_owned())));
        annotations.extend(jobs.annotations.clone());
        annotations.insert(RESOURCE_ANNOTATION.into(), format!("{}/{}", owner.kind, owner.name));

        let usual_security = json!({
            "runAsNonRoot": true,
            "runAsUser": 1001,
            "runAsGroup": 1001,
            "fsGroup": 1001,
            "seccompProfile": {"type": "RuntimeDefault"},
        });
        let own_security = jobs.pod_security_context.as_ref().filter(|context| **context != Default::default());
        add(
            &mut pod,
            json!({
                "restartPolicy": "Never",
                "automountServiceAccountToken": false,
                // A Service called sightline-something would otherwise set the worker's variables.
                "enableServiceLinks": false,
                "terminationGracePeriodSeconds": 5,
                "securityContext": own_security.map_or(usual_security, |context| json!(context)),
                "imagePullSecrets": jobs.image_pull_secrets,
                "nodeSelector": jobs.node_selector,
                "tolerations": jobs.tolerations,
                "affinity": jobs.affinity,
                "priorityClassName": given(&jobs.priority_class_name),
                "runtimeClassName": given(&jobs.runtime_class_name),
            }),
        );
        add(
            &mut job,
            json!({
                // The operator's deadline comes first. This one ends the Job if the operator is gone.
                "activeDeadlineSeconds": (self.timeout + settings.start_timeout.0).as_secs() + 120,
                // Long enough for the operator to read why a Job failed.
                "ttlSecondsAfterFinished": settings.job_ttl.0.as_secs().clamp(30, i32::MAX as u64),
                "template": {"metadata": {"labels": labels, "annotations": annotations}, "spec": pod},
            }),
        );
        let metadata = json!({"name": name, "labels": labels, "annotations": annotations, "ownerReferences": [owner]});
        serde_json::from_value(json!({"metadata": metadata, "spec": job})).expect("the template is a Job")
    }
}

fn add(object: &mut Value, fields: Value) {
    if let (Value::Object(object), Value::Object(fields)) = (object, fields) {
        object.extend(fields);
    }
}

fn append(list: &mut Value, more: &[impl serde::Serialize]) {
    if let Value::Array(list) = list {
        list.extend(more.iter().map(|item| json!(item)));
    }
}

pub fn build(launch: &Launch, owner: &OwnerReference, settings: &Settings, signer: &Signer) -> Job {
    let (shards, shown_name) = match &launch.order {
        Order::Capture(order) => (Some(order.spec.shards), &order.name),
        _ => (None, &owner.name),
    };
    let pods = shards.unwrap_or(1);
    let job = json!({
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
    });
    let template = Template {
        application: WORKERS,
        component: launch.component(),
        run: launch.run,
        unique: &launch.order.key(),
        shown_name,
        timeout: launch.timeout,
        job,
        pod: pod(launch, settings),
    };
    let mut job = template.fill(owner, settings);
    let grant = signer.job_annotations(&launch.order, &job.name_any());
    job.annotations_mut().extend(grant);
    job
}

/// A container of one of Sightline's own images.
pub fn container(
    name: &str,
    image: &str,
    resources: &Option<ResourceRequirements>,
    args: Value,
    settings: &Settings,
) -> Value {
    json!({
        "name": name,
        "image": image,
        "imagePullPolicy": given(&settings.jobs.image_pull_policy),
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
}

fn pod(launch: &Launch, settings: &Settings) -> Value {
    let (image, resources) = match &launch.order {
        Order::Capture(order) => {
            let firefox = settings.firefox_image.as_ref().filter(|_| order.spec.browser == Browser::Firefox);
            (firefox.unwrap_or(&settings.browser_image), &settings.jobs.capture_resources)
        }
        _ => (&settings.image, &settings.jobs.review_resources),
    };
    let mut worker = container(WORKER, image, resources, json!(["worker"]), settings);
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
    append(&mut worker["env"], &settings.jobs.env);
    append(&mut worker["volumeMounts"], &settings.jobs.volume_mounts);
    let mut volumes =
        json!([{"name": "scratch", "emptyDir": {}}, {"name": "given", "projected": {"sources": sources(launch)}}]);
    append(&mut volumes, &settings.jobs.volumes);
    let tests = match &launch.order {
        Order::Capture(order) => order.spec.tests.as_ref().map(|tests| &tests.program),
        _ => None,
    };
    let users_image = match &launch.order {
        Order::Review(order) => order.spec.panel.command_image(),
        _ => tests.and_then(|tests| tests.image.as_deref()),
    };
    let mut installers = Vec::new();
    if let Some(users_image) = users_image {
        let install = json!(["worker", "--install-to", PORTABLE]);
        installers.push(container(INSTALLER, &settings.image, &settings.jobs.review_resources, install, settings));
        worker["image"] = users_image.into();
        worker["command"] = portable::command(PORTABLE).into();
    }
    if let Some(tests) = tests {
        worker["imagePullPolicy"] = json!(pull_policy(tests, settings.jobs.image_pull_policy.as_deref()));
        worker["resources"] = resources_of(tests).unwrap_or(json!(resources));
        worker["securityContext"]["runAsUser"] = tests.run_as_user.into();
        // Playwright writes its results beside the tests.
        worker["securityContext"]["readOnlyRootFilesystem"] = false.into();
    }
    json!({
        "initContainers": installers,
        "containers": [worker],
        "volumes": volumes,
        "serviceAccountName": given(&settings.jobs.service_account_name),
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
