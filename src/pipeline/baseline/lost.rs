//! Tells a review whose baseline has been lost from one that never had any. Only the second may pass uncompared.
//!
//! The store's marks show most losses. The runs show the rest: that of the previous run's shots, or of a mark too.

use super::{choose, coverage};
use crate::{
    api::baseline::CompareTo,
    base::{Failure, Reason},
    evidence::{Manifest, manifest},
    pipeline::{conclude::Record, order::ReviewOrder},
    store::{
        Files, RunIndex, Scope, Store,
        baseline::{Series, baseline_lost},
    },
};

fn is_loss(failure: &Failure) -> bool {
    failure.reason == Reason::BaselineMissing
}

/// The earlier runs' numbers, the latest first.
async fn earlier_runs(order: &ReviewOrder, store: &Store) -> Result<Vec<u32>, Failure> {
    Ok(store.numbers(&order.scope, "runs").await?.into_iter().rev().filter(|run| *run < order.number).collect())
}

/// The run, if it got as far as the baseline.
async fn witness(scope: &Scope, run: u32, store: &Store) -> Result<Option<RunIndex>, Failure> {
    let index = Store::unless_damaged(store.run(scope, run).await, &mut Vec::new())?;
    Ok(index.filter(|index| index.summary.verdict.is_some() || index.summary.error.as_ref().is_some_and(is_loss)))
}

/// For a run that has found no baseline: fails if the latest earlier run that can tell had one or left one.
pub async fn refuse(order: &ReviewOrder, store: &Store) -> Result<(), Failure> {
    let (scope, damage) = (&order.scope, &mut Vec::new());
    let is_previous = order.spec.baseline.compare_to == CompareTo::Previous;
    let mut has_witness = false;
    for run in earlier_runs(order, store).await? {
        let Some(index) = witness(scope, run, store).await? else { continue };
        has_witness = true;
        let lost = || baseline_lost(&format!("the store has run {run} but no longer has the baseline"));
        let record = Store::unless_damaged(store.file_json(scope, &index.files, Record::FILE).await, damage)?;
        let Some(Record { order: earlier, assessment, .. }) = record else {
            if damage.is_empty() {
                continue;
            }
            return Err(lost());
        };
        if earlier.spec.baseline.compare_to == CompareTo::None || earlier.spec.baseline.review.is_some() {
            return Ok(());
        }
        // With `Previous`, a snapshot that is judged again is not its own baseline.
        let found_it_lost = index.summary.verdict.is_none();
        let is_same_snapshot = (&earlier.snapshot_scope, earlier.snapshot) == (&order.snapshot_scope, order.snapshot);
        if is_previous && is_same_snapshot && !found_it_lost {
            continue;
        }
        let manifest: Option<Manifest> = store.file_json(scope, &index.files, manifest::FILE).await?;
        let was_adopted = manifest.is_some_and(|mut manifest| {
            coverage::leave_out(&mut manifest, &earlier, &assessment.skipped);
            coverage::is_whole(&earlier, &manifest)
        });
        if found_it_lost || was_adopted || assessment.comparison.is_some() {
            return Err(lost());
        }
    }
    // A run that is adopted leaves its shots for both ways of comparing. Only the runs can show that an approved one
    // was not adopted first.
    let approved = choose::approved(scope, Some(order), store).await?.1;
    let adopted = approved.filter(|baseline| baseline.approvals.is_empty() || !has_witness);
    if is_previous && adopted.is_some() && store.recent_shots(scope).await?.is_none() {
        return Err(baseline_lost("the store no longer has the shots of the previous run"));
    }
    Ok(())
}

/// Writes a baseline's `files` into `folder`.
pub async fn fetch(store: &Store, scope: &Scope, files: &Files, folder: &std::path::Path) -> Result<(), Failure> {
    store.download(scope, files, folder).await.map_err(|failure| match failure.reason {
        Reason::StoreCorrupt => baseline_lost(&format!("a picture of the baseline is lost: {}", failure.message)),
        _ => failure,
    })
}

/// For a run that compares nothing: gives up a baseline that is lost, wholly or in part. Returns a note if it did.
pub async fn start_again(order: &ReviewOrder, store: &Store) -> Result<Option<String>, Failure> {
    let (scope, mut was_reported, mut note) = (&order.scope, false, None);
    for run in earlier_runs(order, store).await? {
        if let Some(index) = witness(scope, run, store).await? {
            // A borrower may have missed its lender's baseline, which says nothing of its own.
            let record =
                Store::unless_damaged(store.file_json(scope, &index.files, Record::FILE).await, &mut Vec::new())?;
            let is_own = record.is_some_and(|Record { order, .. }| order.spec.baseline.review.is_none());
            was_reported = index.summary.verdict.is_none() && is_own;
            break;
        }
    }
    for damaged in store.read_rejections(scope).await?.1 {
        store.set_aside(&damaged).await?;
    }
    for series in Series::ALL {
        let is_lost = match store.baseline(scope, series).await {
            Err(failure) if !is_loss(&failure) => return Err(failure),
            read => read.is_err() || (was_reported && series == Series::Own),
        };
        if is_lost {
            store.give_up_baseline(scope, series).await?;
            note = Some("The lost baseline is given up. The next complete run that compares will replace it.".into());
        }
    }
    Ok(note)
}
