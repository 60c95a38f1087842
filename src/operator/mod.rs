//! The reconcilers. Each observes, calls a pure planner in [`plan`], applies the plan, and writes status once.
//!
//! The API server and the artifact store hold all state, so the operator can be killed at any moment.

mod apply;
mod cluster;
mod digest;
mod home;
mod housekeeping;
mod judges;
mod labels;
mod lead;
mod lending;
mod numbers;
mod orphans;
mod plan;
mod queue;
mod reconcile;
mod reconciled;
mod settings;
#[cfg(test)]
mod simulation;
mod storage;
#[cfg(test)]
mod stored;

use std::{sync::Arc, time::Duration};

pub use cluster::tie::{Tie, tie};
use futures::future::join_all;
pub use housekeeping::tenancy;
use kube::Client;
pub use settings::Settings;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

use self::{
    cluster::{leader, view::View},
    lead::Lead,
    plan::Setup,
    reconcile::control,
    settings::given,
    storage::Storage,
};
use crate::{
    base::{Failure, Signer},
    server::{Metrics, Parts},
    store::{Store, remove_unfinished_writes, usage::Usage},
};

/// The queue is fair only if it knows everybody, but a namespace that cannot be listed must not stop the others.
const LISTING_PATIENCE: Duration = Duration::from_secs(20);

pub struct Operator {
    client: Client,
    settings: Settings,
    setup: Setup,
    storage: Storage,
    metrics: Metrics,
    /// One for each watched namespace, or one for all.
    views: Vec<Arc<View>>,
    lead: Lead,
}

/// Starts watching. Returns what the HTTP server shares with the operator, and the operator's work, which goes on
/// until `stop`.
pub async fn start(
    client: Client,
    settings: Settings,
    stop: CancellationToken,
) -> Result<(Parts, impl Future<Output = Result<(), Failure>>), Failure> {
    let store = Store::open(&settings.store)?;
    if store.is_on_disk() {
        // A volume has one writer, which has not begun.
        remove_unfinished_writes(settings.store.as_ref());
    }
    let usage = Arc::new(Usage::new(&settings.store, settings.namespace_mib.map(|mib| mib.get() << 20)));
    let signer = Signer::open(&store, given(&settings.external_url).unwrap_or(&settings.service_url)).await?;
    let named: std::collections::BTreeSet<_> = settings.namespaces.iter().filter(|name| !name.is_empty()).collect();
    let namespaces = if named.is_empty() { vec![None] } else { named.into_iter().cloned().map(Some).collect() };
    let watches: Vec<_> = namespaces.into_iter().map(|namespace| View::watch(&client, namespace)).collect();
    let views: Vec<_> = watches.iter().map(|watch| watch.view.clone()).collect();
    let metrics = Metrics::default();
    let parts = Parts {
        client: client.clone(),
        store: store.clone(),
        signer: signer.clone(),
        metrics: metrics.clone(),
        usage: usage.clone(),
        reviews: views.iter().map(|view| view.reviews.cache.clone()).collect(),
        captures: views.iter().map(|view| view.captures.cache.clone()).collect(),
    };
    let setup = Setup {
        signer,
        service_url: settings.service_url.clone(),
        start_timeout: settings.start_timeout.0,
        longest_timeout: settings.longest_timeout.0,
        allow_local_webhooks: settings.allow_local_webhooks,
    };
    let (storage, lead) = (Storage::new(store), Lead::default());
    let operator = Arc::new(Operator { client, settings, setup, storage, metrics, views, lead });

    tokio::spawn(housekeeping::keep_measuring(operator.storage.store.clone(), usage));
    for watch in watches {
        tokio::spawn(control(operator.clone(), watch.view.clone(), watch.review_wakes));
        tokio::spawn(control(operator.clone(), watch.view, watch.capture_wakes));
    }
    let work = async move {
        let listed = timeout(LISTING_PATIENCE, join_all(operator.views.iter().map(|view| view.listed.wait())));
        match stop.run_until_cancelled(listed).await {
            Some(_) => operator.contend(stop).await,
            None => Ok(()),
        }
    };
    Ok((parts, work))
}

impl Operator {
    async fn contend(&self, stop: CancellationToken) -> Result<(), Failure> {
        let changed = |leading: bool| {
            tracing::info!(leading, "{}", if leading { "reconciling" } else { "not reconciling" });
            if leading { self.lead.take(&self.settings, &self.views) } else { self.lead.give_up() }
        };
        tokio::select! {
            ended = leader::contend(&self.client, given(&self.settings.lease), changed, stop.cancelled()) => ended,
            _ = async { tokio::join!(self.mind_strays(), self.keep_removing_orphans()) } => Ok(()),
        }
    }
}
