//! Carries out one stored order, as a Job's pod does.

use std::{path::Path, time::Duration};

use tokio::sync::watch;

use super::{Host, approve, capture, notify, order::Order, review, scratch, step};
use crate::{
    api::{Sources, sources::Reference},
    base::{Failure, Progress, Reason, Update},
    store::Store,
};

/// Progress is for people to watch, so it need not be written more often than this.
const PROGRESS_INTERVAL: Duration = Duration::from_secs(1);

/// `mount` holds the Secrets and ConfigMaps that this pod was given.
pub async fn work(store: Store, order_key: &str, mount: &Path, shard: u32) -> Result<(), Failure> {
    let missing = || Failure::new(Reason::OrderMissing, format!("{order_key} is not in the store. Start a new run."));
    let order: Order = store.get_json(order_key).await?.ok_or_else(missing)?;
    let (sender, updates) = watch::channel(Update::default());
    let host = Host {
        store: store.clone(),
        sources: Sources::mounted(mount, Reference::all_in(&order)),
        progress: Progress::new(move |update| {
            tracing::info!(stage = update.stage, detail = update.detail, done = update.done, total = update.total);
            sender.send_replace(update);
        }),
    };
    let publisher = tokio::spawn(publish(store, order.progress(shard), updates));
    let result = carry_out(&order, &host, shard).await;
    publisher.abort();
    result
}

async fn carry_out(order: &Order, host: &Host, shard: u32) -> Result<(), Failure> {
    let folder = scratch()?;
    let judged = match order {
        Order::Capture(order) => return capture::capture(order, host, folder.path(), shard, order.spec.shards).await,
        Order::Notify(order) => return notify::notify(order, host).await,
        Order::Step(order) => return step::run(order, host).await,
        Order::Status(order) => return order.post(&host.sources).await,
        Order::Review(order) => review::review(order, host, folder.path()).await?,
        Order::Approve(order) => approve::approve(order, host, folder.path()).await?,
    };
    tracing::info!(run = judged.summary.run, "{}", judged.summary.summary);
    Ok(())
}

async fn publish(store: Store, key: String, mut updates: watch::Receiver<Update>) {
    while updates.changed().await.is_ok() {
        let update = updates.borrow_and_update().clone();
        if let Err(failure) = store.put_json(&key, &update).await {
            tracing::debug!(%failure, "progress was not published");
        }
        tokio::time::sleep(PROGRESS_INTERVAL).await;
    }
}
