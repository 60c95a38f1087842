//! Builds the Job of a user's own program, and an environment's Service.
//!
//! The pod gets no token and no Secret but those in the program's `env`. Its root is writable, as most images need.

use std::path::Path;

use k8s_openapi::{
    api::{
        batch::v1::Job,
        core::v1::{Pod, Service},
    },
    apimachinery::pkg::apis::meta::v1::OwnerReference,
};
use serde_json::{Value, json};

use super::job::{self, INSTALLER, MIGRATION, Template, WORKER};
use crate::{
    api::environment::{Environment, Program, PullPolicy},
    evidence::ledger::StartedImage,
    operator::{
        labels::{self, PROGRAM_CONTAINER},
        plan::program::{ENVIRONMENT, ProgramLaunch, Purpose},
        settings::{Settings, given},
    },
    pipeline::{fix, portable},
};

/// Where an init container leaves Sightline's binary, or a fixer's findings.
const MOUNT: &str = "/var/run/sightline";
const PORT: &str = "application";

pub fn service(name: &str, owner: &OwnerReference) -> Service {
    let mut labels = labels::of_child(&owner.name, &owner.uid);
    let selector = labels::selecting(ENVIRONMENT, &owner.uid);
    labels.extend(selector.clone());
    let service = json!({
        "metadata": {"name": name, "labels": labels, "ownerReferences": [owner]},
        "spec": {"selector": selector, "ports": [{"name": "http", "port": 80, "targetPort": PORT}]},
    });
    serde_json::from_value(service).expect("the template is a Service")
}

pub fn build(launch: &ProgramLaunch, owner: &OwnerReference, settings: &Settings) -> Job {
    let ours = |name: &str, args: Value| {
        let mut container = job::container(name, &settings.image, &settings.jobs.review_resources, args, settings);
        container["volumeMounts"] = json!([{"name": "scratch", "mountPath": "/tmp"}, given_mount()]);
        container
    };
    let mut volumes = vec![json!({"name": "scratch", "emptyDir": {}}), json!({"name": "given", "emptyDir": {}})];
    let mut before = Vec::new();
    let main = match &launch.purpose {
        Purpose::Environment { spec, .. } => {
            volumes.extend(shared(spec).map(|(name, _)| json!({"name": name, "emptyDir": {}})));
            before.extend(supporting(spec, settings));
            if let Some(migration) = migration(spec, settings) {
                before.extend([ours(INSTALLER, json!(["worker", "--install-to", MOUNT])), migration]);
            }
            let mut main = container(PROGRAM_CONTAINER, &spec.program, spec.variables(), settings);
            main["volumeMounts"] = shared_mounts(spec).collect();
            main["ports"] = json!([{"name": PORT, "containerPort": spec.port}]);
            // Probed only until it is ready: probes would fill the log, and a slow flow must not unready the pod.
            main["startupProbe"] = until_it_passes(json!({"httpGet": {"path": spec.ready_path, "port": PORT}}));
            main
        }
        Purpose::Cleanup { spec, url } => {
            let variables = spec.variables().into_iter().chain([("SIGHTLINE_URL".into(), url.clone())]);
            container(PROGRAM_CONTAINER, &spec.program, variables, settings)
        }
        Purpose::Fix { program, findings } => {
            let folder = format!("{MOUNT}/findings");
            before.push(ours(INSTALLER, json!(["worker", "--fetch", findings, "--into", folder])));
            let variables = fix::variables(Path::new(&folder), Path::new("/dev/termination-log"));
            let mut main = container(PROGRAM_CONTAINER, program, variables, settings);
            main["volumeMounts"] = json!([given_mount()]);
            // A fixer is a tool, and not what is under review.
            if program.image_pull_policy.is_none() {
                main["imagePullPolicy"] = given(&settings.jobs.image_pull_policy).into();
            }
            main
        }
    };
    let template = Template {
        // Only a fixer's pod has to pass a NetworkPolicy that admits workers to the operator.
        application: if matches!(launch.purpose, Purpose::Fix { .. }) { job::WORKERS } else { "sightline-environment" },
        component: launch.component(),
        run: launch.run,
        unique: "",
        shown_name: &owner.name,
        timeout: launch.timeout,
        job: json!({"backoffLimit": 0}),
        pod: json!({"initContainers": before, "containers": [main], "volumes": volumes}),
    };
    template.fill(owner, settings)
}

fn given_mount() -> Value {
    json!({"name": "given", "mountPath": MOUNT})
}

fn shared(spec: &Environment) -> impl Iterator<Item = (String, &String)> {
    spec.shared_paths.iter().enumerate().map(|(index, path)| (format!("shared-{index}"), path))
}

fn shared_mounts(spec: &Environment) -> impl Iterator<Item = Value> {
    shared(spec).map(|(name, path)| json!({"name": name, "mountPath": path}))
}

/// The operator's deadline decides when to give up.
fn until_it_passes(mut probe: Value) -> Value {
    (probe["periodSeconds"], probe["timeoutSeconds"], probe["failureThreshold"]) = (1.into(), 5.into(), 86_400.into());
    probe
}

/// Native sidecars, which start in order and stop with the application.
fn supporting(spec: &Environment, settings: &Settings) -> Vec<Value> {
    let sidecars = spec.containers.iter().map(|supporting| {
        // The prefix keeps a user's name apart from ours.
        let mut sidecar = container(&format!("with-{}", supporting.name), &supporting.program, [], settings);
        sidecar["restartPolicy"] = "Always".into();
        sidecar["startupProbe"] =
            supporting.port.map(|port| until_it_passes(json!({"tcpSocket": {"port": port}}))).into();
        sidecar
    });
    sidecars.collect()
}

fn migration(spec: &Environment, settings: &Settings) -> Option<Value> {
    // The kubelet would otherwise expand `$(NAME)` inside the JSON.
    let migrate = json!(spec.migrate.as_ref()?).to_string().replace('$', "$$");
    let mut command = portable::command(MOUNT);
    command.extend(["worker".into(), format!("--migrate={migrate}"), format!("--timeout={}", spec.ready_timeout)]);
    command.extend(secret_names(&spec.program).map(|name| format!("--redact={name}")));
    let mut migration = container(MIGRATION, &spec.program, spec.variables(), settings);
    migration["command"] = command.into();
    migration["terminationMessagePolicy"] = "File".into();
    migration["volumeMounts"] = shared_mounts(spec).chain([given_mount()]).collect();
    Some(migration)
}

fn secret_names(program: &Program) -> impl Iterator<Item = &str> {
    let secret =
        program.env.iter().filter(|it| it.value_from.as_ref().is_some_and(|from| from.secret_key_ref.is_some()));
    secret.map(|variable| variable.name.as_str())
}

fn container(
    name: &str,
    program: &Program,
    ours: impl IntoIterator<Item = (String, String)>,
    settings: &Settings,
) -> Value {
    let ours = ours.into_iter().filter(|(name, _)| program.env.iter().all(|variable| variable.name != *name));
    let env =
        ours.map(|(name, value)| json!({"name": name, "value": value})).chain(program.env.iter().map(|it| json!(it)));
    let resources = resources_of(program).unwrap_or(json!(settings.jobs.review_resources));
    json!({
        "name": name,
        "image": program.image,
        "imagePullPolicy": pull_policy(program, settings.jobs.image_pull_policy.as_deref()),
        "command": program.command,
        "env": Vec::from_iter(env),
        "resources": resources,
        // The operator cannot redact, so a program's last words reach status only if it was given no Secret.
        "terminationMessagePolicy": if secret_names(program).next().is_some() { "File" } else { "FallbackToLogsOnError" },
        "securityContext": {
            "runAsUser": program.run_as_user,
            "allowPrivilegeEscalation": false,
            "capabilities": {"drop": ["ALL"]},
        },
    })
}

pub fn resources_of(program: &Program) -> Option<Value> {
    let it = program.resources.as_ref()?;
    Some(json!({"requests": {"cpu": it.cpu, "memory": it.memory}, "limits": {"memory": it.memory}}))
}

/// A tag may have moved since the node pulled it, and the run would then judge an older release. `installed` is the
/// chart's policy, of which `Never` says that the cluster has no registry.
pub fn pull_policy(program: &Program, installed: Option<&str>) -> PullPolicy {
    let image = program.image.as_deref().unwrap_or_default();
    match program.image_pull_policy {
        Some(chosen) => chosen,
        None if installed == Some("Never") => PullPolicy::Never,
        // Podman and buildah name an image `localhost/…` when it is in no registry.
        None if image.contains('@') || image.starts_with("localhost/") => PullPolicy::IfNotPresent,
        None => PullPolicy::Always,
    }
}

/// The user's images that the pod's node has resolved so far.
pub fn started_images(pod: &Pod) -> Vec<StartedImage> {
    let (Some(spec), Some(status)) = (&pod.spec, &pod.status) else { return Vec::new() };
    let containers = spec.containers.iter().chain(spec.init_containers.iter().flatten());
    let started = containers.filter(|it| ![WORKER, INSTALLER].contains(&it.name.as_str())).filter_map(|container| {
        let mut statuses = status.container_statuses.iter().chain(&status.init_container_statuses).flatten();
        let id = &statuses.find(|status| status.name == container.name)?.image_id;
        let digest = id[id.find("sha256:")?..].to_owned();
        Some(StartedImage { container: container.name.clone(), image: container.image.clone()?, digest })
    });
    started.collect()
}

#[cfg(test)]
mod tests {
    use super::{PullPolicy::*, *};

    #[test]
    fn an_image_whose_tag_can_move_is_pulled_unless_it_is_known_to_be_in_no_registry() {
        for (image, chosen, installed, policy) in [
            ("registry.example.com/shop:pr-42", None, "IfNotPresent", Always),
            ("localhost:5000/shop:pr-42", None, "IfNotPresent", Always),
            ("shop@sha256:0a1b", None, "IfNotPresent", IfNotPresent),
            ("localhost/shop:dev", None, "IfNotPresent", IfNotPresent),
            ("shop:dev", None, "Never", Never),
            ("shop:dev", Some(IfNotPresent), "Always", IfNotPresent),
        ] {
            let program = Program { image: Some(image.into()), image_pull_policy: chosen, ..Program::default() };
            assert_eq!(pull_policy(&program, Some(installed)), policy, "{image}");
        }
    }
}
