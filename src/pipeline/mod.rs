//! The stages of a run. [`sequence`] puts them in order, and a worker pod and a laptop run the same code on a [`Host`].
//!
//! Stages work on a plain folder, which ends up holding everything that a user gets, and then seal it in the store.

pub mod approve;
pub mod baseline;
pub mod capture;
pub mod collect;
pub mod conclude;
pub mod fix;
mod grant;
pub mod ledger;
pub mod migrate;
pub mod notify;
pub mod order;
pub mod panel;
pub mod portable;
pub mod program;
pub mod pull_request;
mod rejections;
pub mod review;
mod rules;
pub mod sequence;
pub mod step;
pub mod worker;

pub use crate::base::scratch;
use crate::{
    api::Sources,
    base::{Failure, Progress, Reason},
    store::Store,
};

/// What a stage is given by the place where it runs.
#[derive(Clone)]
pub struct Host {
    pub store: Store,
    pub sources: Sources,
    pub progress: Progress,
}

/// Runs CPU-bound work off the async threads. A panic ends the run with a reason, as any other failure does.
pub async fn compute<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Failure> + Send + 'static,
) -> Result<T, Failure> {
    let crashed = |error| {
        Failure::new(Reason::InternalError, format!("{error}. This is a fault in Sightline; please report it."))
    };
    tokio::task::spawn_blocking(work).await.map_err(crashed)?
}
