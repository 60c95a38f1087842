//! Sends notifications.

mod due;
mod guard;
mod message;
mod post;
#[cfg(test)]
mod tests;

use futures::future::join_all;
use guard::Guard;
use post::Post;
use serde::{Deserialize, Serialize};

use super::{Host, order::Order};
use crate::{
    api::notify::{Occasion, Webhook},
    base::{Failure, Reason},
    evidence::{Verdict, run::RunSummary},
    store::{Blob, Scope},
};

/// Tell of one judgement of one run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NotifyOrder {
    pub scope: Scope,
    /// The run and its judgement.
    pub id: String,
    pub namespace: String,
    /// The review's name.
    pub name: String,
    pub run: RunSummary,
    pub previous_verdict: Option<Verdict>,
    pub report_url: Option<String>,
    pub recipients: Vec<Recipient>,
    /// Whether the administrator allows loopback and link-local addresses.
    pub allow_local: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recipient {
    /// Its place in `spec.notify`.
    pub position: usize,
    pub webhook: Webhook,
    /// Those of the run's occasions that it asked for.
    pub occasions: Vec<Occasion>,
}

impl NotifyOrder {
    /// The same for every attempt and every pod, so that a receiver can drop repeats.
    fn delivery_id(&self, recipient: &Recipient) -> String {
        let digest = Blob::of(format!("{} {} {}", self.scope, self.id, recipient.position).as_bytes()).digest;
        digest[digest.len() - 32..].to_owned()
    }
}

/// Tells every recipient that has not been told. One that fails does not keep the others from hearing.
pub async fn notify(order: &NotifyOrder, host: &Host) -> Result<(), Failure> {
    let outcomes = join_all(order.recipients.iter().map(|recipient| deliver(order, recipient, host))).await;
    let describe = |(recipient, outcome): (&Recipient, Result<(), Failure>)| {
        outcome.err().map(|failure| format!("notify[{}]: {}", recipient.position, failure.message))
    };
    let failures: Vec<String> = order.recipients.iter().zip(outcomes).filter_map(describe).collect();
    if failures.is_empty() { Ok(()) } else { Err(undelivered(failures.join(" "))) }
}

async fn deliver(order: &NotifyOrder, recipient: &Recipient, host: &Host) -> Result<(), Failure> {
    let receipt = format!("{}/delivered/{}", Order::Notify(order.clone().into()).work(), recipient.position);
    if host.store.exists(&receipt).await? {
        return Ok(());
    }
    let Webhook { url, url_from, authorization_from, .. } = &recipient.webhook;
    let text = |from: &Option<_>| from.as_ref().map(|from| host.sources.text(from)).transpose();
    let post = Post {
        url: text(url_from)?.or_else(|| url.clone()).unwrap_or_default(),
        authorization: text(authorization_from)?,
        delivery_id: order.delivery_id(recipient),
        body: message::body(order, recipient),
        guard: Guard::new(order.allow_local),
    };
    post.send().await?;
    host.store.put(&receipt, post.delivery_id.into()).await
}

fn undelivered(message: impl Into<String>) -> Failure {
    Failure::new(Reason::NotificationFailed, message)
}
