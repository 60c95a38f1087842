//! What a run leaves for later runs to be compared with, without anybody's approving it.

use std::collections::BTreeMap;

use super::{choose, coverage, precedent};
use crate::{
    api::baseline::CompareTo,
    base::Failure,
    evidence::{Manifest, Run, Snapshot, comparison::is_regression, run, run::Standing},
    pipeline::{Host, order::ReviewOrder},
    proof,
    store::{
        RunIndex, Store,
        baseline::{Baseline, Recent, Reference, References, Seen, Series},
        precedents::Precedents,
    },
};

/// Called just before a run's first judgement is sealed, so that the first complete run can become the baseline.
/// A shot that failed its proof is left out, and the first later one that does not takes its place.
///
/// A first baseline and the latest shots count only once the run is sealed with a verdict. What was approved on a
/// borrower counts at once, as any approval does.
pub async fn adopt(order: &ReviewOrder, host: &Host, snapshot: &Snapshot, index: &RunIndex) -> Result<(), Failure> {
    let (spec, store, scope, run) = (&order.spec.baseline, &host.store, &order.scope, order.number);
    if spec.compare_to == CompareTo::None || spec.review.is_some() || index.summary.verdict.is_none() {
        return Ok(());
    }
    let current = coverage::references(run, &snapshot.manifest, &index.files)?;
    let is_whole = coverage::is_whole(order, &snapshot.manifest);
    let judged: Run = snapshot.json(run::FILE)?;
    let unproven = proof::unproven(&judged.proofs);

    let (version, existing) = choose::approved(scope, Some(order), store).await?;
    let first = || Baseline { run, origin: format!("run {run}, the first complete run"), ..Baseline::default() };
    if let Some(mut baseline) = existing.clone().or_else(|| is_whole.then(first)) {
        let is_wanted = |id: &String| !unproven.contains(id) && (existing.is_none() || baseline.awaited.contains(id));
        let adopted: Vec<_> = current
            .clone()
            .into_iter()
            .filter(|(id, shot)| is_wanted(id) && coverage::covers(&snapshot.manifest, &shot.page))
            .collect();
        baseline.shots.extend(adopted);
        baseline.awaited = coverage::awaited(&baseline.shots, &snapshot.manifest, &baseline.awaited, &unproven);
        if existing.as_ref() != Some(&baseline) {
            // If an approval got there first, it stands.
            store.replace_baseline(scope, Series::Own, version, &baseline).await?;
        }
    }

    adopt_merged(order, store, &judged, &current).await?;

    let earlier = choose::previous(scope, Some(order), store).await?;
    if is_whole || earlier.is_some() {
        let mut shots = earlier.as_ref().map(|seen| seen.shots.clone()).unwrap_or_default();
        // Compared with itself, a page that has got worse would look repaired.
        let regressions = judged.issues.iter().filter(|issue| is_regression(&issue.rule));
        let worse = regressions.flat_map(|issue| &issue.occurrences).map(|at| at.shot.clone());
        let worse = worse.chain(judged.rejected_shots());
        coverage::update(&mut shots, &snapshot.manifest, current, &worse.chain(unproven.clone()).collect());
        let awaited = earlier.as_ref().map(|seen| seen.awaited.clone()).unwrap_or_default();
        let awaited = coverage::awaited(&shots, &snapshot.manifest, &awaited, &unproven);
        let latest = Seen { run, snapshot: choose::snapshot_key(order), shots, awaited };
        store.put_recent_shots(scope, &Recent { latest, earlier }).await?;
    }
    Ok(())
}

/// Makes the shots that were approved on a borrower the baseline, now that they have arrived.
async fn adopt_merged(order: &ReviewOrder, store: &Store, judged: &Run, current: &References) -> Result<(), Failure> {
    let (scope, run, mut held_back) = (&order.scope, order.number, proof::unproven(&judged.proofs));
    // Compared with itself, a regression that the approver was not shown would be gone from the next run.
    let worse = judged.issues.iter().filter(|it| is_regression(&it.rule) && it.standing == Standing::Blocking);
    held_back.extend(worse.flat_map(|issue| &issue.occurrences).filter(|at| !at.waived).map(|at| at.shot.clone()));
    let changes = judged.comparison.iter().flat_map(|comparison| &comparison.shots);
    let merged = changes.filter(|change| change.approved && !held_back.contains(&change.shot));
    let merged = BTreeMap::from_iter(merged.filter_map(|it| Some((&it.shot, &it.precedent.as_ref()?.id))));
    if merged.is_empty() {
        return Ok(());
    }
    let (version, Some(mut baseline)) = store.baseline(scope, Series::Own).await? else { return Ok(()) };
    let (occasion, known) = (format!("run {run}"), store.precedents(scope).await?);
    let replaced = Vec::from_iter(merged.keys().copied());
    precedent::remember(&occasion, replaced, &baseline.shots, scope, store).await?;
    let before = baseline.shots.clone();
    for (&shot, &id) in &merged {
        baseline.shots.remove(shot);
        baseline.shots.extend(current.get(shot).map(|it| (shot.clone(), Reference { approved: true, ..it.clone() })));
        baseline.approvals.insert(id.clone());
        let terms = known.iter().find(|record| record.id == *id).and_then(|record| record.terms(shot));
        for accepted in terms.into_iter().flat_map(|terms| &terms.accepted) {
            accepted.clone().add_to(&mut baseline.accepted);
        }
    }
    (baseline.run, baseline.origin) = (run, format!("approved shots, the latest from run {run}"));
    // If an approval got there first, the next run does this.
    if store.replace_baseline(scope, Series::Own, version, &baseline).await? {
        let spend = |record: &mut Precedents| {
            for (&shot, &id) in &merged {
                record.spend(shot, [before.get(shot), current.get(shot)]);
                if record.id == *id {
                    record.spent.insert(shot.clone());
                }
            }
        };
        store.amend_precedents(scope, spend).await?;
    }
    Ok(())
}

/// What a run with no baseline says.
pub fn first_run_note(order: &ReviewOrder, manifest: &Manifest) -> String {
    let note = if coverage::is_whole(order, manifest) {
        "There was no baseline to compare with. The first complete run becomes the baseline, for pixels only: \
         its findings are not accepted, and a page that fails its proof is left out."
    } else {
        "There is no baseline to compare with yet, and this run does not become it, since it lacks some pages or steps."
    };
    note.into()
}
