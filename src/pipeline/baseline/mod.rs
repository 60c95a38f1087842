//! Compares a snapshot with the review's baseline.

mod adopt;
pub(super) mod choose;
pub(super) mod coverage;
pub mod expected;
mod lost;
#[cfg(test)]
mod merges;
pub(super) mod precedent;
mod reloads;
#[cfg(test)]
mod rig;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

pub use adopt::adopt;
use choose::{Basis, Held};

use super::{Host, compute, conclude::Assessment, order::ReviewOrder, scratch};
use crate::{
    api::baseline::{BaselineSpec, CompareTo},
    base::Failure,
    diff::{
        Side, shots,
        shots::{Compared, Earlier, Fetched, Revisit},
        unstable,
    },
    evidence::{Finding, Manifest, Snapshot, text::review_argument},
    proof,
    proof::{stand_in, unchecked},
    regress,
    store::{Blob, Files, Scope, baseline::Reference},
};

/// Adds the comparison, its findings and what approvals have accepted. `files` are the snapshot's.
pub async fn compare(
    order: &ReviewOrder,
    host: &Host,
    snapshot: &Snapshot,
    files: &Files,
    assessment: &mut Assessment,
) -> Result<(), Failure> {
    let (taken, spec) = (snapshot.clone(), order.spec.baseline.clone());
    assessment.findings.extend(compute(move || unstable::findings(&taken, &spec)).await?);
    assessment.notes.extend(unused_thresholds(&order.spec.baseline, &snapshot.manifest));
    if !snapshot.manifest.reloads.is_empty() {
        let (taken, known) = (snapshot.clone(), assessment.findings.clone());
        assessment.findings.extend(compute(move || reloads::defects(&taken, &known)).await?);
    }
    let compares_nothing = order.spec.baseline.compare_to == CompareTo::None;
    if compares_nothing {
        assessment.notes.extend(lost::start_again(order, &host.store).await?);
    }
    assessment.accepted = choose::accepted(order, &host.store).await?;
    if compares_nothing {
        return Ok(());
    }
    let current = coverage::references(order.number, &snapshot.manifest, files)?;
    let Some(Basis { origin, mut shots, awaited, overlaid }) = choose::basis(order, &host.store, &current).await?
    else {
        lost::refuse(order, &host.store).await?;
        assessment.notes.push(adopt::first_run_note(order, &snapshot.manifest));
        return Ok(());
    };
    let manifest = &snapshot.manifest;
    let is_lacking = |id: &String, held: &mut Held| {
        !current.contains_key(id) && !coverage::is_removed(manifest, id, &held.reference.page)
    };
    let lacking: Vec<_> = shots.extract_if(.., is_lacking).collect();
    let lacking = lacking.iter().map(|(id, held)| (id.as_str(), held.reference.page.as_str()));
    // A test's shot that failed its proof has no picture yet, and to leave that test out must not pass it.
    let untaken = awaited.iter().filter(|&id| manifest.tests.is_some() && !current.contains_key(id));
    let untaken = untaken.map(|id| (id.as_str(), coverage::page_of_call(id)));
    let lacking = lacking.chain(untaken.filter(|(id, page)| !coverage::is_removed(manifest, id, page)));
    assessment.findings.extend(unchecked::missing_shots(lacking.filter(|(_, page)| coverage::covers(manifest, page))));

    assessment.overlaid = overlaid;
    let mut digests: BTreeMap<_, _> =
        shots.iter().map(|(id, held)| (id.clone(), held.reference.image.digest.clone())).collect();
    let (mut baseline, working) = (BTreeMap::new(), scratch()?);
    baseline.extend(awaited.into_iter().map(|id| (id, Earlier::Awaited)));
    let mut wanted: BTreeMap<Scope, [Files; 2]> = BTreeMap::new();
    for (id, Held { scope, reference }) in shots {
        let now = current.get(&id);
        let ignores_text = order.spec.baseline.ignores_volatile_text(&reference.page);
        if now.is_some_and(|now| now.is_same_picture(&reference, ignores_text)) {
            baseline.insert(id, Earlier::Identical);
            continue;
        }
        let [shown, unseen] = wanted.entry(scope).or_default();
        let image = now
            .map_or_else(|| shots::companion(&reference.file, "removed"), |now| shots::companion(&now.file, "before"));
        shown.insert(image.clone(), reference.image);
        let mut fetch = |blob: Blob| {
            let path = working.path().join(&blob.digest);
            unseen.insert(blob.digest.clone(), blob);
            path
        };
        let evidence = reference.evidence.filter(|_| now.is_some()).map(&mut fetch);
        let neutral = reference.neutral.filter(|_| now.is_some()).map(|neutral| Side {
            image: fetch(neutral.image),
            evidence: neutral.evidence.map(&mut fetch),
            masks: neutral.masks,
        });
        let Reference { page, browser, masks, .. } = reference;
        baseline.insert(id, Earlier::Fetched(Box::new(Fetched { page, image, evidence, browser, masks, neutral })));
    }
    for (scope, [shown, unseen]) in &wanted {
        lost::fetch(&host.store, scope, shown, &snapshot.folder).await?;
        lost::fetch(&host.store, scope, unseen, working.path()).await?;
    }

    let (taken, spec) = (snapshot.clone(), order.spec.baseline.clone());
    let name = review_argument(&order.name, order.context.namespace.as_deref());
    let compare = move || shots::compare(&taken, baseline, &spec, |revisit| examine(&name, &taken, revisit));
    let Compared { mut comparison, changes, found } = compute(compare).await?;
    proof::add_unexplained(&mut assessment.findings, found);
    comparison.shots.iter_mut().for_each(|change| change.baseline_digest = digests.remove(&change.shot));
    comparison.baseline = origin;
    assessment.notes.extend(comparison.notes.clone());
    assessment.comparison = Some(comparison);
    assessment.findings.extend(changes);
    Ok(())
}

/// Another page in the baseline's place has no regressions: nothing in it is the same.
fn examine(review: &str, snapshot: &Snapshot, revisit: &Revisit) -> Result<Vec<Finding>, Failure> {
    let [before, now] = revisit.layouts;
    match stand_in::finding(review, revisit.shot, before, now) {
        Some(stand_in) => Ok(vec![stand_in]),
        None => regress::findings(snapshot, revisit),
    }
}

/// A note for each entry of `baseline.pages` that names no page, as a misspelt one would.
fn unused_thresholds(spec: &BaselineSpec, manifest: &Manifest) -> Vec<String> {
    let names = spec.pages.iter().map(|page| &page.name);
    let unused =
        names.filter(|&name| coverage::covers(manifest, name) && manifest.shots.iter().all(|shot| shot.page != *name));
    unused
        .map(|name| format!("baseline.pages sets thresholds for {name}, but no page or flow has that name."))
        .collect()
}
