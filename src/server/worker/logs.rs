//! Hands an errand the logs that its order names. The operator keeps none: it cannot redact them.

use axum::{
    extract::State,
    http::{HeaderMap, StatusCode},
};
use jiff::Timestamp;
use k8s_openapi::api::core::v1::Pod;
use kube::{
    Api, ResourceExt,
    api::{ListParams, LogParams},
    core::Selector,
};

use super::identity::refused;
use crate::{
    api::change::LOGS_LABEL,
    diagnose::MAX_LOG_BYTES,
    pipeline::{
        change::errand::{ErrandOrder, LogSource, Task},
        order::Order,
    },
    server::{App, Refusal},
};

pub async fn read(State(app): State<App>, headers: HeaderMap) -> Result<String, Refusal> {
    let order = app.order(&headers).await?;
    let Order::Errand(errand) = &*order else { return Err(refused("only an errand reads logs")) };
    let ErrandOrder { task: Task::Collect { logs: Some(source) }, review } = &**errand else {
        return Err(refused("this errand has no logs to read"));
    };
    logs(&Api::namespaced(app.client.clone(), review.scope.namespace()), source).await
}

fn unavailable(message: String) -> Refusal {
    Refusal::new(StatusCode::UNPROCESSABLE_ENTITY, "ServerLogUnavailable", message)
}

fn unreadable(error: kube::Error) -> Refusal {
    match error {
        kube::Error::Api(status) if status.is_forbidden() => {
            unavailable("the operator may not read pods' logs. Install the chart with serverLogs.enabled=true.".into())
        }
        error => unavailable(format!("the server's log could not be read: {error}. Start a new run.")),
    }
}

/// The text stops just past the limit, so that the errand can tell.
async fn logs(pods: &Api<Pod>, source: &LogSource) -> Result<String, Refusal> {
    let consent = (!source.own).then(|| (LOGS_LABEL.to_owned(), "allowed".to_owned()));
    let selector: Selector = source.labels.clone().into_iter().chain(consent.clone()).collect();
    let mut found = pods.list(&ListParams::default().labels_from(&selector)).await.map_err(unreadable)?.items;
    // A label's value is free text, so the consent is checked on the pod and not left to the selector.
    found.retain(|pod| consent.as_ref().is_none_or(|(label, value)| pod.labels().get(label) == Some(value)));
    let mut requests = Vec::new();
    for pod in &found {
        let containers = pod.status.iter().flat_map(|status| status.container_statuses.iter().flatten());
        for container in
            containers.filter(|container| source.container.as_ref().is_none_or(|only| *only == container.name))
        {
            let ended = container.last_state.as_ref().and_then(|state| state.terminated.as_ref()?.finished_at.as_ref());
            // A container that crashed during the capture has its exception in its previous log.
            let crashed = ended.is_some_and(|time| time.0.as_second() >= source.since.as_second());
            let waiting = container.state.as_ref().is_none_or(|state| state.waiting.is_some());
            let instances = [(true, crashed), (false, !waiting)].into_iter().filter(|(_, wanted)| *wanted);
            requests.extend(instances.map(|(previous, _)| (pod.name_any(), container.name.clone(), previous)));
        }
    }
    if requests.is_empty() {
        return Err(unavailable(format!(
            "no running pod has the labels {selector}. Check serverLogs.selector, and label the pods."
        )));
    }
    let mut text = String::new();
    for (pod, container, previous) in requests {
        let Some(room) = MAX_LOG_BYTES.checked_sub(text.len()) else { break };
        let params = LogParams {
            container: Some(container),
            previous,
            since_time: Timestamp::from_second(source.since.as_second()).ok(),
            timestamps: true,
            limit_bytes: Some(room as i64 + 1),
            ..LogParams::default()
        };
        let mut bytes = Vec::new();
        let mut stream = Box::pin(pods.log_stream(&pod, &params).await.map_err(unreadable)?);
        futures::AsyncReadExt::read_to_end(&mut stream, &mut bytes)
            .await
            .map_err(|error| unreadable(kube::Error::ReadEvents(error)))?;
        text += &String::from_utf8_lossy(&bytes);
        text.push('\n');
    }
    Ok(text)
}
