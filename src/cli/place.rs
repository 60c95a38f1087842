//! Where a named review is: in a cluster, or in a store on this machine.

use std::path::PathBuf;

use crate::evidence::{Failure, run::ScoreRow};

#[derive(Clone, clap::Args)]
pub struct Place {
    /// Use this store on this machine, as `sightline run` wrote it, and no cluster.
    #[arg(long, value_name = "DIR")]
    pub store: Option<PathBuf>,
}

impl Place {
    /// Every score row of the review `name`, the oldest first.
    pub async fn history(&self, name: &str) -> Result<Vec<ScoreRow>, Failure> {
        Err(Failure::invalid(name))
    }

    /// Adds earlier scores to the review's history.
    pub async fn import_history(&self, name: &str, _rows: &[ScoreRow]) -> Result<(), Failure> {
        Err(Failure::invalid(name))
    }
}
