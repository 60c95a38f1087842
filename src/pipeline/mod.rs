//! The stages of a run, in order. A worker pod and a laptop run the same code on a [`Host`].
//!
//! Stages work on a plain folder, which ends up holding everything that a user gets, and then seal it in the store.

pub mod approve;
pub mod baseline;
pub mod capture;
pub mod conclude;
pub mod notify;
pub mod order;
pub mod panel;
pub mod review;

use crate::{api::Sources, evidence::Progress, store::Store};

/// What a stage is given by the place where it runs.
#[derive(Clone)]
pub struct Host {
    pub store: Store,
    pub sources: Sources,
    pub progress: Progress,
}
