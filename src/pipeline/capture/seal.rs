//! Gathers what the shards did into a manifest, and makes the snapshot exist.

use std::{
    collections::{BTreeMap, HashSet},
    path::Path,
};

use futures::{StreamExt, TryStreamExt, stream};

use super::worklist::{Done, Worklist};
use crate::{
    base::{Failure, Reason},
    evidence::{FORMAT_VERSION, Manifest, manifest, text::clip},
    pipeline::order::CaptureOrder,
    store::{Files, SnapshotIndex},
};

const PARALLEL_READS: usize = 8;

/// Why a capture ended before its tasks did.
pub enum Stop {
    /// With the picture that shows it, if one does, and all the files that it left.
    Failed(Failure, Option<String>, Vec<String>),
    TimedOut,
}

pub async fn seal(
    worklist: Worklist<'_>,
    folder: &Path,
    stop: Option<Stop>,
    note: Option<String>,
) -> Result<(), Failure> {
    let Worklist { order, store, .. } = worklist;
    let outline = worklist.outline().await?.unwrap_or_default();
    let mut manifest = Manifest {
        browser: outline.browser,
        pages: outline.pages,
        coverage: outline.coverage,
        failures: outline.failures,
        notes: outline.notes,
        ..blank(order)
    };
    let reads: Vec<_> = (0..outline.tasks.len()).map(|task| worklist.done(task)).collect();
    let tasks: Vec<_> = stream::iter(reads).buffered(PARALLEL_READS).try_collect().await?;
    let (mut files, mut missing, mut masks) = (Files::new(), Vec::new(), BTreeMap::<String, bool>::new());
    for (name, done) in outline.tasks.iter().zip(tasks) {
        let Some(Done { outcome, reloads, files: stored }) = done else {
            missing.push(name.as_str());
            continue;
        };
        manifest.shots.extend(outcome.shots);
        manifest.reloads.extend(reloads);
        manifest.notes.extend(outcome.notes);
        manifest.failures.extend(outcome.failure);
        files.extend(stored);
        outcome.masks.into_iter().for_each(|(selector, matched)| *masks.entry(selector).or_default() |= matched);
    }
    if manifest.failures.is_empty() && missing.is_empty() {
        note_unmatched(&mut manifest, &masks);
    }
    manifest.notes.extend(note);
    match stop {
        Some(Stop::Failed(failure, picture, left)) => {
            files.extend(store.upload(&order.scope, folder, left).await?);
            (manifest.error, manifest.error_file) = (Some(failure), picture);
        }
        Some(Stop::TimedOut) => manifest.error = Some(timed_out(order, &missing, outline.tasks.len())),
        None => {}
    }
    self::store(worklist, folder, manifest, files).await
}

/// `masks` says of each selector whether it matched.
pub fn note_unmatched(manifest: &mut Manifest, masks: &BTreeMap<String, bool>) {
    // It may be meant for a page that this capture did not take.
    let unmatched = masks.iter().filter(|(_, matched)| !**matched && manifest.selection.is_none());
    let note = |(selector, _)| format!("The mask {selector} matched nothing on any page, so it hid nothing. Check it.");
    manifest.notes.extend(unmatched.map(note));
}

/// Makes the snapshot exist. Its `files` are already in the store.
pub async fn store(
    Worklist { order, store, .. }: Worklist<'_>,
    folder: &Path,
    mut manifest: Manifest,
    mut files: Files,
) -> Result<(), Failure> {
    order.unique().take_out(&mut manifest);
    let mut noted = HashSet::new();
    manifest.notes.retain(|note| noted.insert(note.clone()));
    let path = folder.join(manifest::FILE);
    let json = serde_json::to_vec_pretty(&manifest).expect("a manifest has only text keys");
    tokio::fs::write(&path, json).await.map_err(Failure::file(&path))?;
    files.extend(store.upload(&order.scope, folder, vec![manifest::FILE.to_owned()]).await?);
    store
        .create_json(&order.scope.snapshot(order.number), &SnapshotIndex::new((&manifest).into(), files))
        .await
        .map(drop)
}

pub fn blank(order: &CaptureOrder) -> Manifest {
    let label = order.request.label.as_ref().or(order.spec.label.as_ref()).unwrap_or(&order.name);
    let mut target = order.spec.target.url.clone().unwrap_or_default();
    // Such an address is refused, and its password must not be repeated.
    if let Some(url) = url::Url::parse(&target).ok().filter(|url| url.password().is_some()) {
        target = url.origin().ascii_serialization();
    }
    Manifest {
        format_version: FORMAT_VERSION,
        name: format!("{}-{label}", order.started_at.strftime("%F")),
        target,
        captured_at: order.started_at,
        selection: Some(order.selection().to_vec()).filter(|names| !names.is_empty()),
        ..Manifest::default()
    }
}

fn timed_out(order: &CaptureOrder, missing: &[&str], total: usize) -> Failure {
    let state = match total {
        0 => "it was still waiting for the target, a login or discovery".to_owned(),
        _ => format!("{} of {total} were not taken ({})", missing.len(), clip(&missing.join(", "), 300)),
    };
    let limit = order.spec.timeout;
    Failure::new(
        Reason::Timeout,
        format!("the capture did not end within {limit}: {state}. Raise `timeout` or `shards`, or capture less."),
    )
}
