//! Records an approval and judges its run again.

use std::path::Path;

use super::{Host, order::ApproveOrder};
use crate::{evidence::Failure, store::RunIndex};

/// Returns the judgement that the approval made. `folder` is empty, and gets the run's files.
pub async fn approve(_order: &ApproveOrder, _host: &Host, _folder: &Path) -> Result<RunIndex, Failure> {
    Err(Failure::new("NotApprovable", "no run"))
}
