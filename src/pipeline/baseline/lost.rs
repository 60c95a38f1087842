//! Tells a review whose baseline has been lost from one that never had any. Only the second may pass uncompared.

use super::coverage;
use crate::{
    api::baseline::CompareTo,
    base::{Failure, Reason},
    evidence::{Manifest, manifest},
    pipeline::{conclude::Record, order::ReviewOrder},
    store::Store,
};

/// For a run that has found no baseline: fails if the latest earlier run that can tell had one or left one.
pub async fn refuse(order: &ReviewOrder, store: &Store) -> Result<(), Failure> {
    let scope = &order.scope;
    for run in store.numbers(scope, "runs").await?.into_iter().rev().filter(|run| *run < order.number) {
        let Some(index) = store.run(scope, run).await? else { continue };
        let found_it_lost = index.summary.error.is_some_and(|error| error.reason == Reason::BaselineMissing);
        if index.summary.verdict.is_none() && !found_it_lost {
            continue;
        }
        let Some(Record { order: earlier, assessment, .. }) =
            store.file_json(scope, &index.files, Record::FILE).await?
        else {
            continue;
        };
        if earlier.spec.baseline.compare_to == CompareTo::None || earlier.spec.baseline.review.is_some() {
            break;
        }
        // With `Previous`, a snapshot that is judged again is not its own baseline.
        let is_same_snapshot = (&earlier.snapshot_scope, earlier.snapshot) == (&order.snapshot_scope, order.snapshot);
        if order.spec.baseline.compare_to == CompareTo::Previous && is_same_snapshot && !found_it_lost {
            continue;
        }
        let manifest: Option<Manifest> = store.file_json(scope, &index.files, manifest::FILE).await?;
        let was_adopted = manifest.is_some_and(|mut manifest| {
            coverage::leave_out(&mut manifest, &earlier, &assessment.skipped);
            coverage::is_whole(&earlier, &manifest)
        });
        if found_it_lost || was_adopted || assessment.comparison.is_some() {
            let message = format!(
                "the store has run {run} but no longer has the baseline. Restore the store, or start again from the \
                 present look: run once with baseline.compareTo: None, then take that out."
            );
            return Err(Failure::new(Reason::BaselineMissing, message));
        }
    }
    Ok(())
}
