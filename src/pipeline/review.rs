//! Judges a snapshot: inspect, compare, ask the panel, conclude.

use std::path::Path;

use super::{
    Host, baseline, collect, compute,
    conclude::{Record, conclude},
    order::ReviewOrder,
    panel,
    pull_request::{self, choose::Choice},
    rejections, rules,
};
use crate::{
    base::{Failure, Reason},
    evidence::Snapshot,
    inspect,
    proof::{self, same_page, unchecked},
    store::{Files, RunIndex},
};

/// Reviews in the empty `folder` and seals the run. A run with no verdict is a result too;
/// an `Err` means that nothing was sealed.
pub async fn review(order: &ReviewOrder, host: &Host, folder: &Path) -> Result<RunIndex, Failure> {
    if let Some(sealed) = host.store.run(&order.scope, order.number).await? {
        return Ok(sealed);
    }
    let mut record = Record::begin(order, &host.store).await?;
    // Only a review that starts by talking to the forge has a choice, and only its worker may read one.
    if Choice::is_needed(&order.spec) {
        let choice: Choice = host.store.get_json(&Choice::key(order)).await?.unwrap_or_default();
        record.assessment.skipped = choice.skipped;
        record.assessment.notes.extend(choice.notes);
    }
    let assessed = async {
        order.context.stopped.clone().map_or(Ok(()), Err)?;
        let (mut snapshot, files) = fetch(order, host, folder).await?;
        baseline::coverage::leave_out(&mut snapshot.manifest, order, &record.assessment.skipped);
        assess(&mut record, host, &snapshot, &files).await.map(|()| snapshot)
    };
    let assessed = match assessed.await {
        Ok(snapshot) => Some(snapshot),
        Err(failure) if failure.is_transient() => return Err(failure),
        Err(failure) => {
            record.assessment.error = Some(failure);
            None
        }
    };
    if order.spec.pull_request.is_some() {
        let run = record.judge(Snapshot::open(folder).ok().as_ref());
        record.assessment.pull_request = pull_request::publish(&record, host, &run).await;
    }
    let index = conclude(&record, host, folder).await?;
    if let Some(snapshot) = &assessed {
        baseline::adopt(order, host, snapshot, &index).await?;
        rejections::settle(order.number, &record.assessment, &order.scope, &host.store).await?;
    }
    host.store.seal_run(&order.scope, index).await
}

async fn fetch(order: &ReviewOrder, host: &Host, folder: &Path) -> Result<(Snapshot, Files), Failure> {
    let missing = || {
        Failure::new(
            Reason::SnapshotMissing,
            format!("snapshot {} is not in the store. Start a new run.", order.snapshot),
        )
    };
    let index = host.store.snapshot(&order.snapshot_scope, order.snapshot).await?.ok_or_else(missing)?;
    // A capture whose pods never finished is sealed with its reason and no files.
    if let (true, Some(failure)) = (index.files.is_empty(), index.summary.error) {
        return Err(failure);
    }
    host.store.download(&order.snapshot_scope, &index.files, folder).await?;
    Ok((Snapshot::open(folder)?, index.files))
}

async fn assess(record: &mut Record, host: &Host, snapshot: &Snapshot, files: &Files) -> Result<(), Failure> {
    let Record { order, assessment, .. } = record;
    collect::account_for_crash(order, host, &snapshot.manifest).await?;
    if let Some(stopped) = &snapshot.manifest.error {
        return Err(stopped.clone());
    }
    assessment.notes.extend(rules::unknown(&order.spec.policy.rules));
    host.progress.stage("Inspecting");
    let inspected = snapshot.clone();
    assessment.findings = compute(move || inspect::inspect(&inspected)).await?;
    let digest = |file: &str| files.get(file).map(|blob| blob.digest.as_str());
    proof::add_unexplained(&mut assessment.findings, same_page::findings(&snapshot.manifest, digest));
    assessment.findings.extend(unchecked::skipped_tests(&snapshot.manifest));
    if collect::Collected::is_needed(&order.spec) {
        collect::explain(order, host, snapshot, assessment).await?;
    }
    host.progress.stage("Comparing with the baseline");
    baseline::compare(order, host, snapshot, files, assessment).await?;
    // With a page missing the run cannot pass, so nothing is spent on a model.
    if snapshot.manifest.failures.is_empty() {
        panel::ask(record, host, snapshot).await?;
    }
    // Last, since someone may reject a change while the models are at work.
    record.assessment.rejections = host.store.rejections(&record.order.scope).await?;
    baseline::precedent::recognise(&record.order, &host.store, snapshot, files, &mut record.assessment).await
}
