//! Chooses the one replica that reconciles. Every replica serves artifacts.

use kube::Client;
use kube_lease_manager::LeaseManagerBuilder;
use tokio::sync::watch;

use crate::base::{Failure, Reason};

const LEASE_SECONDS: u64 = 15;
const RENEW_BEFORE_SECONDS: u64 = 8;

/// Calls `changed` whenever this replica gains or loses the lead, until `stop`. Then it hands the lead over.
pub async fn contend(
    client: &Client,
    lease: Option<&str>,
    changed: impl Fn(bool),
    stop: impl Future<Output = ()>,
) -> Result<(), Failure> {
    let Some(lease) = lease else {
        changed(true);
        stop.await;
        return Ok(());
    };
    let unusable = |error: &dyn std::error::Error| {
        Failure::new(
            Reason::LeaseUnavailable,
            format!("Lease {lease} cannot be used: {error}. Check the operator's Role."),
        )
    };
    let mut manager = LeaseManagerBuilder::new(client.clone(), lease)
        .with_namespace(client.default_namespace())
        .with_duration(LEASE_SECONDS)
        .with_grace(RENEW_BEFORE_SECONDS);
    if let Ok(pod) = std::env::var("HOSTNAME") {
        manager = manager.with_identity(pod);
    }
    let (leading, task) = manager.build().await.map_err(|error| unusable(&error))?.watch().await;
    tokio::select! {
        () = stop => {}
        () = relay(leading, &changed) => {}
    }
    changed(false);
    // With its receiver dropped, the manager releases the Lease.
    task.await.map_err(|error| unusable(&error))?.map(drop).map_err(|error| unusable(&error))
}

async fn relay(mut leading: watch::Receiver<bool>, changed: &impl Fn(bool)) {
    while leading.changed().await.is_ok() {
        changed(*leading.borrow_and_update());
    }
}
