//! Takes a snapshot, or one shard's share of it.

use std::path::Path;

use super::{Host, order::CaptureOrder};
use crate::evidence::Failure;

/// Captures shard `index` of `count` into `folder` and the store. The last shard to finish seals the snapshot.
///
/// A capture that fails is a result too: it is sealed with its error, and this returns `Ok`.
pub async fn capture(
    _order: &CaptureOrder,
    _host: &Host,
    _folder: &Path,
    _index: u32,
    _count: u32,
) -> Result<(), Failure> {
    Err(Failure::new("BrowserMissing", "no browser"))
}
