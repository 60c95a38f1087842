//! Compares a snapshot with the review's baseline.

use super::{Host, conclude::Assessment, order::ReviewOrder};
use crate::{
    evidence::{Failure, Snapshot},
    store::{Files, RunIndex},
};

/// Adds the comparison, its findings and what approvals have accepted. `files` are the snapshot's.
pub async fn compare(
    _order: &ReviewOrder,
    _host: &Host,
    _snapshot: &Snapshot,
    _files: &Files,
    _assessment: &mut Assessment,
) -> Result<(), Failure> {
    Ok(())
}

/// Called just before a run's first judgement is sealed, so that the first complete run can become the baseline.
pub async fn adopt(_order: &ReviewOrder, _host: &Host, _snapshot: &Snapshot, _index: &RunIndex) -> Result<(), Failure> {
    Ok(())
}
