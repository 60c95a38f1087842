//! Records an approval and judges its run again.

mod effect;
pub mod hand_on;
mod offer;

use std::path::Path;

use effect::Approved;
pub(super) use effect::drop_findings;

use super::{
    Host,
    baseline::{choose, coverage, precedent},
    conclude::{Record, conclude},
    order::ApproveOrder,
    rejections,
};
use crate::{
    base::{Failure, Reason},
    evidence::{Approval, Run, Snapshot, run},
    store::{RunIndex, Scope, Store, baseline::Recent},
};

/// How often an approval starts again because another was recorded at the same moment.
const ATTEMPTS: usize = 5;

/// Returns the run as it is judged with the approval. `folder` is empty, and gets the run's files.
///
/// The baseline is written before the seal and remembers the approval's id, so an approval that is delivered again,
/// or resumed after a crash, takes effect once.
pub async fn approve(order: &ApproveOrder, host: &Host, folder: &Path) -> Result<RunIndex, Failure> {
    for _ in 0..ATTEMPTS {
        if let Some(judgement) = attempt(&order.scope, &order.approval, host, folder).await? {
            return Ok(judgement);
        }
    }
    Err(Failure::new(Reason::ApprovalConflict, "other approvals kept being recorded at the same time. Approve again."))
}

/// None if another approval got in between.
async fn attempt(scope: &Scope, approval: &Approval, host: &Host, folder: &Path) -> Result<Option<RunIndex>, Failure> {
    let (store, number) = (&host.store, approval.run);
    let index = approvable(store, scope, number).await?;
    store.download(scope, &index.files, folder).await?;
    let mut snapshot = Snapshot::open(folder)?;
    let (mut record, run): (Record, Run) = (snapshot.json(Record::FILE)?, snapshot.json(run::FILE)?);
    if record.assessment.approvals.iter().any(|earlier| earlier.id == approval.id) {
        return Ok(Some(index));
    }
    coverage::leave_out(&mut snapshot.manifest, &record.order, &record.assessment.skipped);
    let current = coverage::references(number, &snapshot.manifest, &index.files)?;
    let (made, mut standing) =
        (rejections::made_by(approval, &run, scope, store).await?, store.rejections(scope).await?);
    standing.retain(|earlier| made.iter().all(|new| new.change != earlier.change));
    standing.extend(made.clone());
    let approved = Approved::new(approval, &run, &snapshot.manifest, current, &standing)?;
    for rejection in &made {
        store.put_rejection(scope, rejection).await?;
    }

    let series = choose::series(&record.order);
    let (version, baseline) = store.baseline(scope, series).await?;
    let mut baseline = baseline.unwrap_or_default();
    if !baseline.approvals.contains(&approval.id) {
        store.amend_precedents(scope, |record| approved.amend_precedents(record)).await?;
    }
    if !approval.only_rejects() && baseline.approvals.insert(approval.id.clone()) {
        precedent::remember(&approval.id, approved.superseded(&baseline.shots), &baseline.shots, scope, store).await?;
        let before = baseline.clone();
        approved.amend_baseline(&mut baseline, series);
        store.amend_precedents(scope, |record| approved.amend_offers(record, &before, &baseline.shots)).await?;
        if !store.replace_baseline(scope, series, version, &baseline).await? {
            return Ok(None);
        }
    }
    if let Some(Recent { mut latest, earlier: Some(mut earlier) }) = store.recent_shots(scope).await? {
        // With `compareTo: Previous`, judging this snapshot again would otherwise bring its changes back.
        let is_latest = latest.snapshot == choose::snapshot_key(&record.order);
        for shots in [&mut earlier.shots, &mut latest.shots] {
            if is_latest { approved.amend_shots(shots) } else { approved.release_shots(shots) }
        }
        if is_latest {
            approved.take_back_rejected(&earlier.shots, &mut latest.shots);
        }
        store.put_recent_shots(scope, &Recent { latest, earlier: Some(earlier) }).await?;
    }

    approved.amend_assessment(&mut record.assessment);
    (record.assessment.rejections, record.assessment.first_finished_at) = (standing, Some(run.ended_at()));
    rejections::settle(number, &record.assessment, scope, store).await?;
    let sealed = store.seal_run(scope, conclude(&record, host, folder).await?).await?;
    Ok(sealed.summary.approval.as_ref().is_some_and(|made| made.id == approval.id).then_some(sealed))
}

/// The latest judgement of `run`, if it has a verdict.
async fn approvable(store: &Store, scope: &Scope, run: u32) -> Result<RunIndex, Failure> {
    let refusal = |why: String| Err(Failure::new(Reason::NotApprovable, format!("run {run} {why}")));
    match store.run(scope, run).await? {
        Some(index) if index.summary.verdict.is_some() => Ok(index),
        Some(index) => {
            let reason = index.summary.error.map(|error| format!(" ({})", error.reason)).unwrap_or_default();
            refusal(format!("is incomplete{reason}, so it cannot be approved. Fix the cause and start a new run."))
        }
        None => refusal(match store.last_run(scope).await? {
            0 => "does not exist: no run has finished.".into(),
            last if (1..last).contains(&run) => format!("is no longer kept. The latest is run {last}."),
            last => format!("does not exist or has not finished. The latest is run {last}."),
        }),
    }
}
