//! What a run leaves for later runs to be compared with, without anybody's approval.

use super::{choose, coverage};
use crate::{
    api::baseline::CompareTo,
    base::Failure,
    evidence::{Manifest, Run, Snapshot, comparison::is_regression, run},
    pipeline::{Host, order::ReviewOrder},
    proof,
    store::{
        RunIndex,
        baseline::{Baseline, Recent, Seen, Series},
    },
};

/// Called just before a run's first judgement is sealed, so that the first complete run can become the baseline.
/// A shot that failed its proof is left out, and the first later one that does not takes its place.
///
/// What it writes counts only once the run has a verdict, so a crash before the seal leaves nothing behind.
pub async fn adopt(order: &ReviewOrder, host: &Host, snapshot: &Snapshot, index: &RunIndex) -> Result<(), Failure> {
    let (spec, store, scope, run) = (&order.spec.baseline, &host.store, &order.scope, order.number);
    if spec.compare_to == CompareTo::None || spec.review.is_some() || index.summary.verdict.is_none() {
        return Ok(());
    }
    let current = coverage::references(run, &snapshot.manifest, &index.files)?;
    let is_whole = coverage::is_whole(order, &snapshot.manifest);
    let judged: Run = snapshot.json(run::FILE)?;
    let unproven = proof::unproven(&judged.proofs);

    let (version, existing) = choose::approved(scope, order, store).await?;
    let first = || Baseline { run, origin: format!("run {run}, the first complete run"), ..Baseline::default() };
    if let Some(mut baseline) = existing.clone().or_else(|| is_whole.then(first)) {
        let is_wanted = |id: &String| !unproven.contains(id) && (existing.is_none() || baseline.awaited.contains(id));
        let adopted: Vec<_> = current
            .clone()
            .into_iter()
            .filter(|(id, shot)| is_wanted(id) && coverage::covers(&snapshot.manifest, &shot.page))
            .collect();
        baseline.shots.extend(adopted);
        baseline.awaited = coverage::awaited(&baseline.shots, &baseline.awaited, &unproven);
        if existing.as_ref() != Some(&baseline) {
            // If an approval got there first, it stands.
            store.replace_baseline(scope, Series::Own, version, &baseline).await?;
        }
    }

    let earlier = choose::previous(scope, order, store).await?;
    if is_whole || earlier.is_some() {
        let mut shots = earlier.as_ref().map(|seen| seen.shots.clone()).unwrap_or_default();
        // Compared with itself, a page that has got worse would look repaired.
        let regressions = judged.issues.iter().filter(|issue| is_regression(&issue.rule));
        let worse = regressions.flat_map(|issue| &issue.occurrences).map(|at| at.shot.clone());
        let worse = worse.chain(judged.rejected_shots());
        coverage::update(&mut shots, &snapshot.manifest, current, &worse.chain(unproven.clone()).collect());
        let awaited = earlier.as_ref().map(|seen| seen.awaited.clone()).unwrap_or_default();
        let awaited = coverage::awaited(&shots, &awaited, &unproven);
        let latest = Seen { run, snapshot: choose::snapshot_key(order), shots, awaited };
        store.put_recent_shots(scope, &Recent { latest, earlier }).await?;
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
