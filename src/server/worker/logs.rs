//! Passes on to a step's worker the logs that its order names. The operator keeps none: it cannot redact them.

use axum::{
    Json,
    body::Body,
    extract::{Query, State},
    http::{HeaderMap, StatusCode},
};
use futures::{AsyncReadExt, StreamExt, stream};
use jiff::Timestamp;
use k8s_openapi::api::core::v1::{ContainerStatus, Pod};
use kube::{
    Api, ResourceExt,
    api::{ListParams, LogParams},
    core::Selector,
};
use serde::Deserialize;

use super::identity::refused;
use crate::{
    api::server_logs::LOGS_LABEL,
    base::Reason,
    pipeline::{
        order::Order,
        step::{StepOrder, Task},
    },
    server::{App, Refusal},
};

/// One start of a container.
struct Instance {
    id: String,
    pod: String,
    container: String,
    /// Whether it has been started again since, or waits to be.
    previous: bool,
}

#[derive(Deserialize)]
pub struct Wanted {
    container: String,
    /// Follow the log from this time. Without it, only the last line is wanted.
    since: Option<Timestamp>,
}

/// The ids of the containers whose logs the worker may read.
pub async fn list(State(app): State<App>, headers: HeaderMap) -> Result<Json<Vec<String>>, Refusal> {
    Ok(Json(instances(&app, &headers).await?.1.into_iter().map(|instance| instance.id).collect()))
}

pub async fn read(State(app): State<App>, Query(wanted): Query<Wanted>, headers: HeaderMap) -> Result<Body, Refusal> {
    let (pods, all) = instances(&app, &headers).await?;
    let instance = all.into_iter().find(|instance| instance.id == wanted.container);
    let Instance { pod, container, previous, .. } = instance.ok_or_else(gone)?;
    let params = LogParams {
        container: Some(container),
        previous,
        timestamps: true,
        follow: wanted.since.is_some(),
        since_time: wanted.since.and_then(|since| Timestamp::from_second(since.as_second()).ok()),
        tail_lines: wanted.since.is_none().then_some(1),
        ..LogParams::default()
    };
    let log = Box::pin(pods.log_stream(&pod, &params).await.map_err(unreadable)?);
    let chunks = stream::try_unfold(log, |mut log| async {
        let mut chunk = vec![0; 32 << 10];
        let length = log.read(&mut chunk).await?;
        chunk.truncate(length);
        std::io::Result::Ok((length > 0).then_some((chunk, log)))
    });
    Ok(Body::from_stream(chunks.take_until(app.stopping.clone().cancelled_owned()).chain(cut_off(app))))
}

/// An operator that stops breaks the connection, so that the worker does not take that for the end of the log.
fn cut_off(app: App) -> impl futures::Stream<Item = std::io::Result<Vec<u8>>> {
    let error = async move { app.stopping.is_cancelled().then(|| Err(std::io::ErrorKind::Interrupted.into())) };
    stream::once(error).filter_map(std::future::ready)
}

async fn instances(app: &App, headers: &HeaderMap) -> Result<(Api<Pod>, Vec<Instance>), Refusal> {
    let order = app.order(headers).await?;
    let Order::Step(step) = &*order else { return Err(refused("only a step's worker reads logs")) };
    let StepOrder { task: Task::Collect { logs: Some(source) }, review } = &**step else {
        return Err(refused("this worker has no logs to read"));
    };
    let pods = Api::<Pod>::namespaced(app.client.clone(), review.scope.namespace());
    let consent = (!source.own).then(|| (LOGS_LABEL.to_owned(), "allowed".to_owned()));
    let selector: Selector = source.labels.clone().into_iter().chain(consent.clone()).collect();
    let mut found = pods.list(&ListParams::default().labels_from(&selector)).await.map_err(unreadable)?.items;
    // A label's value is free text, so the consent is checked on the pod and not left to the selector.
    found.retain(|pod| consent.as_ref().is_none_or(|(label, value)| pod.labels().get(label) == Some(value)));
    let of_pod = |pod: &Pod| {
        let containers = pod.status.iter().flat_map(|status| status.container_statuses.iter().flatten());
        let wanted =
            containers.filter(|container| source.container.as_ref().is_none_or(|only| *only == container.name));
        wanted.flat_map(|container| of_container(pod, container, source.since)).collect::<Vec<_>>()
    };
    Ok((pods, found.iter().flat_map(of_pod).collect()))
}

fn of_container(pod: &Pod, container: &ContainerStatus, since: Timestamp) -> impl Iterator<Item = Instance> {
    // A container that crashed during the run has its exception in its previous log.
    let ended = container.last_state.as_ref().and_then(|state| state.terminated.as_ref());
    let crashed =
        ended.filter(|ended| ended.finished_at.as_ref().is_some_and(|at| at.0.as_second() >= since.as_second()));
    let has_started = container.state.as_ref().is_some_and(|state| state.waiting.is_none());
    let ids = [
        (crashed.and_then(|ended| ended.container_id.clone()), true),
        (container.container_id.clone().filter(|_| has_started), false),
    ];
    ids.into_iter().filter_map(|(id, previous)| {
        Some(Instance { id: id?, pod: pod.name_any(), container: container.name.clone(), previous })
    })
}

fn gone() -> Refusal {
    Refusal::not_found("that container is gone")
}

fn unreadable(error: kube::Error) -> Refusal {
    let refusal = |status, message: String| Refusal::new(status, Reason::ServerLogUnavailable, message);
    match error {
        kube::Error::Api(status) if status.is_forbidden() => {
            let message = "the operator may not read pods' logs. Install the chart with serverLogs.enabled=true, or \
                           give the review `serverLogs: {enabled: false}`.";
            refusal(StatusCode::UNPROCESSABLE_ENTITY, message.into())
        }
        kube::Error::Api(status) if status.code == 404 => gone(),
        // The worker tries again, as it does when a container was caught between two starts.
        error => {
            refusal(StatusCode::BAD_GATEWAY, format!("the server's log could not be read: {error}. Start a new run."))
        }
    }
}
