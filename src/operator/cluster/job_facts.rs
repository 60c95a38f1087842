//! Reads Jobs, pods and refusals as named reasons, each with what to do about it.

use k8s_openapi::api::{
    batch::v1::Job,
    core::v1::{ContainerStateTerminated, ContainerStatus, Pod, PodStatus},
};
use kube::ResourceExt;

use super::job::{EXIT_FINAL, INSTALLER, MIGRATION, WORKER};
use crate::{
    base::{Failure, Reason},
    evidence::text::clip,
    operator::{
        labels,
        labels::PROGRAM_CONTAINER,
        plan::{JobFacts, JobState, PodFacts, PodState, program::of_run},
    },
};

const SEE_POD: &str = "See the log of its pod.";

pub fn of_job(job: &Job) -> Option<JobFacts> {
    let conditions = job.status.iter().flat_map(|status| status.conditions.iter().flatten());
    let end = conditions.filter(|it| it.status == "True").find(|it| it.type_ == "Complete" || it.type_ == "Failed");
    let state = match end {
        _ if job.metadata.deletion_timestamp.is_some() => JobState::Deleting,
        None => JobState::Active,
        Some(end) if end.type_ == "Complete" => JobState::Succeeded,
        Some(end) => {
            let reason =
                if end.reason.as_deref() == Some("DeadlineExceeded") { Reason::Timeout } else { Reason::WorkerFailed };
            let detail = end.message.as_deref().unwrap_or_default();
            JobState::Failed(Failure::new(reason, format!("Job {} failed: {detail}. {SEE_POD}", job.name_any())))
        }
    };
    let run = job.labels().get(labels::RUN)?.parse().ok()?;
    let order = match job.annotations().get("sightline.dev/order") {
        Some(key) => key.rsplit('/').next()?.strip_suffix(".json")?.into(),
        None => of_run(job.labels().get(labels::COMPONENT)?, run),
    };
    Some(JobFacts {
        name: job.name_any(),
        uid: job.uid()?,
        order,
        run,
        created: job.creation_timestamp()?.0,
        state,
        refusal: None,
    })
}

pub fn of_pod(pod: &Pod) -> Option<PodFacts> {
    let status = pod.status.clone().unwrap_or_default();
    let containers = || status.container_statuses.iter().chain(&status.init_container_statuses).flatten();
    let named = |name: &str| containers().find(|container| container.name == name);
    let said = |name: &str| named(name)?.state.as_ref()?.terminated.as_ref()?.message.clone();
    let worker = named(WORKER).or(named(PROGRAM_CONTAINER));
    let state = worker.and_then(|worker| worker.state.as_ref());
    let started = state.and_then(|state| {
        state.running.as_ref().and_then(|it| it.started_at.as_ref()).or(state.terminated.as_ref()?.started_at.as_ref())
    });
    Some(PodFacts {
        job_uid: pod.owner_references().iter().find(|owner| owner.kind == "Job")?.uid.clone(),
        created: pod.creation_timestamp()?.0,
        started: started.map(|time| time.0),
        state: state_of(pod, &status, worker),
        ready: status.conditions.iter().flatten().any(|it| it.type_ == "Ready" && it.status == "True"),
        said: said(PROGRAM_CONTAINER),
        migrations: said(MIGRATION),
        images: super::program::started_images(pod),
    })
}

fn state_of(pod: &Pod, status: &PodStatus, worker: Option<&ContainerStatus>) -> PodState {
    let name = pod.name_any();
    let condition = |kind: &str, value: &str| {
        status.conditions.iter().flatten().find(|condition| condition.type_ == kind && condition.status == value)
    };
    let ended = worker.and_then(|worker| worker.state.as_ref()?.terminated.as_ref());
    if ended.is_some_and(|ended| ended.exit_code == 0) {
        return PodState::Succeeded;
    }
    let disruption = condition("DisruptionTarget", "True").map(|it| &it.message);
    let removal = disruption.or(status.reason.as_ref().map(|_| &status.message));
    if removal.is_some() || pod.metadata.deletion_timestamp.is_some() {
        let why = removal.and_then(Option::as_deref).unwrap_or("it was deleted").trim_end_matches([' ', '.']);
        let advice = "Check the node's resources, and the requests and limits in the chart's jobs values.";
        return PodState::Lost(Failure::new(Reason::Evicted, format!("pod {name} was removed: {why}. {advice}")));
    }
    // An init container that failed stands for the pod. A supporting container is restarted, and has no last word.
    let before = || status.init_container_statuses.iter().flatten();
    let failed = status.phase.as_deref() == Some("Failed");
    let last = worker.into_iter().chain(before().rev().filter(|_| failed)).find_map(|container| {
        Some((container, container.state.as_ref()?.terminated.as_ref().filter(|ended| ended.exit_code != 0)?))
    });
    if let Some((container, ended)) = last {
        return exit_of(&name, &container.name, ended);
    }
    if let Some(unplaced) = condition("PodScheduled", "False") {
        let why = unplaced.message.as_deref().unwrap_or_default().trim_end_matches('.');
        let advice = "Add capacity, or change the resources, nodeSelector or tolerations in the chart's jobs values.";
        return PodState::Blocked(Failure::new(
            Reason::Unschedulable,
            format!("no node can take pod {name}: {why}. {advice}"),
        ));
    }
    match before().chain(worker).find_map(waiting_of) {
        Some(state) => state,
        None if worker.is_some_and(|it| it.state.as_ref().is_some_and(|it| it.running.is_some())) => PodState::Running,
        None => PodState::Starting,
    }
}

fn exit_of(pod: &str, container: &str, ended: &ContainerStateTerminated) -> PodState {
    let (said, ours) = (ended.message.as_deref().unwrap_or_default().trim(), [WORKER, INSTALLER].contains(&container));
    if ended.reason.as_deref() == Some("OOMKilled") {
        let advice = match ours {
            true => "Raise the memory limit in the chart's jobs values, or spread the pages over more shards.",
            false => "Raise its resources.memory.",
        };
        return PodState::Failed(Failure::new(Reason::OutOfMemory, format!("pod {pod} ran out of memory. {advice}")));
    }
    let last_words = said.lines().last().map(|line| format!(", saying: {}", clip(line, 500))).unwrap_or_default();
    let exit = format!("container {container} of pod {pod} exited with code {}{last_words}.", ended.exit_code);
    if !ours {
        return PodState::Failed(Failure::new(Reason::ProgramFailed, exit));
    }
    let failure =
        serde_json::from_str(said).unwrap_or_else(|_| Failure::new(Reason::WorkerFailed, format!("{exit} {SEE_POD}")));
    if ended.exit_code == EXIT_FINAL { PodState::Failed(failure) } else { PodState::Lost(failure) }
}

fn waiting_of(container: &ContainerStatus) -> Option<PodState> {
    let waiting = container.state.as_ref()?.waiting.as_ref()?;
    let detail = clip(waiting.message.as_deref().unwrap_or_default(), 600);
    let no_image = || {
        let advice = "Check its name, and the image pull secrets in the chart's values.";
        Failure::new(Reason::ImagePullFailed, format!("image {} cannot be pulled: {detail}. {advice}", container.image))
    };
    match waiting.reason.as_deref()? {
        "InvalidImageName" | "ErrImageNeverPull" => Some(PodState::Unstartable(no_image())),
        "ErrImagePull" | "ImagePullBackOff" | "RegistryUnavailable" => Some(PodState::Blocked(no_image())),
        "CreateContainerConfigError" if detail.contains("not found") || detail.contains("couldn't find key") => {
            let reason = if detail.to_lowercase().contains("configmap") {
                Reason::ConfigMapMissing
            } else {
                Reason::SecretMissing
            };
            let message = format!("{detail}. Create it in the resource's namespace.");
            Some(PodState::Blocked(Failure::new(reason, message)))
        }
        "CreateContainerConfigError" | "CreateContainerError" => Some(PodState::Blocked(Failure::new(
            Reason::ContainerNotCreated,
            format!("the node cannot create the worker: {detail}. Check the chart's jobs values against its image."),
        ))),
        _ => None,
    }
}

/// The API server's refusal of a pod, a Job or a VisualCapture.
pub fn of_refusal(message: &str) -> Failure {
    let (reason, advice) = if message.contains("exceeded quota") || message.contains("failed quota") {
        (
            Reason::QuotaExceeded,
            "Raise the namespace's ResourceQuota, or change the resources in the chart's jobs values.",
        )
    } else {
        (Reason::AdmissionRefused, "Change the chart's jobs values, or the policy that refuses it.")
    };
    Failure::new(reason, format!("{}. {advice}", clip(message, 1200).trim_end_matches('.')))
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn state(status: Value) -> PodState {
        let owner = json!({"apiVersion": "batch/v1", "kind": "Job", "name": "j", "uid": "1"});
        let metadata = json!({"name": "p", "creationTimestamp": "2026-12-25T00:00:00Z", "ownerReferences": [owner]});
        of_pod(&serde_json::from_value(json!({"metadata": metadata, "status": status})).unwrap()).unwrap().state
    }

    fn exited(code: i32, message: &str) -> Value {
        json!({"name": WORKER, "state": {"terminated": {"exitCode": code, "message": message}}})
    }

    #[test]
    fn a_worker_that_has_exited_has_ended_though_its_sidecar_runs_on() {
        let containers = json!([{"name": "proxy", "state": {"running": {}}}, exited(0, "")]);
        assert_eq!(state(json!({"phase": "Running", "containerStatuses": containers})), PodState::Succeeded);
    }

    #[test]
    fn a_workers_own_reason_is_kept_and_its_exit_code_says_whether_to_retry() {
        let failure = Failure::new(Reason::SecretMissing, "create it");
        let said = serde_json::to_string(&failure).unwrap();
        assert_eq!(state(json!({"containerStatuses": [exited(2, &said)]})), PodState::Failed(failure.clone()));
        assert_eq!(state(json!({"containerStatuses": [exited(3, &said)]})), PodState::Lost(failure));
    }

    #[test]
    fn a_crash_is_told_by_the_last_line_of_its_log() {
        let crashed = state(json!({"containerStatuses": [exited(101, "starting\nthread panicked\n")]}));
        assert!(matches!(crashed, PodState::Lost(it) if it.message.contains("code 101, saying: thread panicked")));
    }

    #[test]
    fn an_evicted_pod_is_not_blamed_for_how_it_exited() {
        let conditions = json!([{"type": "DisruptionTarget", "status": "True", "message": "the node is drained"}]);
        let evicted = state(json!({"conditions": conditions, "containerStatuses": [exited(137, "")]}));
        assert!(
            matches!(evicted, PodState::Lost(it) if it.reason == Reason::Evicted && it.message.contains("drained"))
        );
    }
}
