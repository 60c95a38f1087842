//! How far a run has come, for a terminal or a dashboard.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Update {
    /// What is being done, such as `Capturing`.
    pub stage: String,
    /// The item in hand. It may come from a page, so it is untrusted text.
    pub detail: String,
    pub done: usize,
    /// Zero when the amount of work is not known.
    pub total: usize,
}

/// Receives updates. The default drops them.
#[derive(Clone, Default)]
pub struct Progress(Option<Arc<dyn Fn(Update) + Send + Sync>>);

impl Progress {
    pub fn new(receive: impl Fn(Update) + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(receive)))
    }

    pub fn stage(&self, stage: &str) {
        self.step(stage, "", 0, 0);
    }

    pub fn step(&self, stage: &str, detail: &str, done: usize, total: usize) {
        if let Some(receive) = &self.0 {
            receive(Update { stage: stage.into(), detail: detail.into(), done, total });
        }
    }
}
