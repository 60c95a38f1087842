//! The steps that get a worker of their own in a cluster, since they need what the browser's pod must not have: a
//! forge's token, a model's key or pods' logs.

use std::{
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{
    Host,
    collect::{Collected, LOG_LAG, collect, follow::follow},
    order::{Order, ReviewOrder},
    pull_request::choose::{Choice, choose},
};
use crate::{
    api::{request::new_id, sources::Reference},
    base::Failure,
    diagnose::{LogSearch, log_unavailable},
    reviewers,
    store::Store,
};

/// The name of the empty result that says that the reviewers can be asked.
pub const CHECKED: &str = "checked";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StepOrder {
    pub task: Task,
    /// The run that it serves, as far as that is known yet.
    pub review: ReviewOrder,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Task {
    Choose,
    Check,
    Collect { logs: Option<LogSource> },
}

/// The pods, in the run's namespace, whose logs the operator hands to the worker.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LogSource {
    pub labels: BTreeMap<String, String>,
    /// Only this container; by default every one.
    pub container: Option<String>,
    pub since: Timestamp,
    /// Whether they are the run's own environment.
    pub own: bool,
}

impl StepOrder {
    /// One word, for the names of the order and its Job.
    pub fn kind(&self) -> &'static str {
        match self.task {
            Task::Choose => "choose",
            Task::Check => "check",
            Task::Collect { .. } => "collect",
        }
    }

    /// Whether it is to go on following logs, since the run has no snapshot yet.
    pub fn is_following(&self) -> bool {
        matches!(self.task, Task::Collect { logs: Some(_) }) && self.review.snapshot == 0
    }

    /// Where its result is stored.
    pub fn result(&self) -> String {
        match self.task {
            Task::Choose => Choice::key(&self.review),
            Task::Check => self.review.step_result(CHECKED),
            Task::Collect { .. } => Collected::key(&self.review),
        }
    }

    /// The values that its Job is given. Those of the capture and the environment are only for redacting them.
    pub fn references(&self) -> BTreeSet<Reference> {
        let spec = &self.review.spec;
        match self.task {
            Task::Choose => Reference::all_in(&spec.pull_request),
            Task::Check => Reference::all_in(&crate::api::panel::PanelSpec { source: None, ..spec.panel.clone() }),
            Task::Collect { .. } => Reference::all_in(&(&spec.capture, &spec.environment)),
        }
    }
}

pub async fn run(order: &StepOrder, host: &Host) -> Result<(), Failure> {
    match (&order.task, &host.store) {
        (Task::Choose, _) => choose(&order.review, host).await.map(drop),
        (Task::Check, _) => {
            reviewers::check(&order.review.spec.panel, &order.review.request.reviewers, &host.sources)?;
            host.store.put_json(&order.result(), &()).await
        }
        (Task::Collect { logs: Some(source) }, Store::Remote(operator)) => {
            let redactor = host.sources.log_redactor(order.review.spec.capture.as_ref());
            let search = LogSearch::new(&order.review.spec.logs().unwrap_or_default(), redactor)?;
            let stored = Order::Step(Box::new(order.clone()));
            if !host.store.create(&format!("{}/following", stored.work()), new_id().into()).await? {
                let message =
                    "the pod that followed the server's log was replaced, so a part may be lost. Start a new run.";
                return Err(log_unavailable(message));
            }
            let review = follow(operator, source, &search, capture_ended(&stored.key(), host)).await?;
            collect(&review, host, Some(search.finish()), source.own).await.map(drop)
        }
        (Task::Collect { .. }, _) => collect(&order.review, host, None, false).await.map(drop),
    }
}

/// The operator stores the order again once the run has its snapshot.
async fn capture_ended(key: &str, host: &Host) -> Result<ReviewOrder, Failure> {
    loop {
        match host.store.get_json(key).await? {
            Some(Order::Step(order)) if !order.is_following() => {
                tokio::time::sleep(LOG_LAG).await;
                return Ok(order.review);
            }
            _ => tokio::time::sleep(Duration::from_millis(500)).await,
        }
    }
}
