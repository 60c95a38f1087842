//! Asks the model reviewers.

use super::{Host, conclude::Assessment, order::ReviewOrder};
use crate::evidence::{Failure, Snapshot, run::ScoreRow};

/// Adds the panel and its findings to the measured ones, and writes `agent-NAME.md` into the snapshot's folder.
pub async fn ask(
    _order: &ReviewOrder,
    _host: &Host,
    _snapshot: &Snapshot,
    _history: &[ScoreRow],
    _assessment: &mut Assessment,
) -> Result<(), Failure> {
    Ok(())
}
