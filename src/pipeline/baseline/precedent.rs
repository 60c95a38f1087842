//! Finds the changes that need no new approval, because a person has settled that appearance before.
//!
//! One that was approved on a borrower is approved here too. One that the baseline had earlier only warns.

use std::collections::{BTreeMap, BTreeSet};

use super::coverage;
use crate::{
    api::baseline::CompareTo,
    base::Failure,
    diff::{Side, shots},
    evidence::{
        Snapshot,
        comparison::{Precedent, ShotChange, VISUAL_CHANGE},
        text::count,
    },
    pipeline::{approve::drop_findings, compute, conclude::Assessment, order::ReviewOrder, scratch},
    store::{
        Blob, Files, Scope, Store,
        baseline::{Reference, References},
        precedents::{Appearance, PICTURES_KEPT, Precedents},
    },
};

const APPROVE_AGAIN: &str = "If it is meant to stay, approve the run, so that it is the baseline again.";

/// Call once `assessment` has its comparison and its rejections, which no precedent overrules.
pub async fn recognise(
    order: &ReviewOrder,
    store: &Store,
    snapshot: &Snapshot,
    files: &Files,
    assessment: &mut Assessment,
) -> Result<(), Failure> {
    let is_gate = order.spec.baseline.compare_to == CompareTo::Approved;
    let Some(comparison) = assessment.comparison.as_mut().filter(|_| is_gate) else { return Ok(()) };
    let rejected = comparison.held_by(&assessment.rejections);
    let open = Vec::from_iter(comparison.shots.iter_mut().filter(|it| it.is_pending() && !rejected.contains(&it.shot)));
    if open.is_empty() {
        return Ok(());
    }
    let mut known = Vec::new();
    for scope in BTreeSet::from_iter(order.borrowed_scope.iter().chain([&order.scope])) {
        known.extend(store.precedents(scope).await?.into_iter().map(|record| (scope.clone(), record)));
    }
    known.sort_by_key(|(_, record)| std::cmp::Reverse(record.at));
    let current = coverage::references(order.number, &snapshot.manifest, files)?;
    let search = Search { order, store, snapshot, known: &known, current: &current };

    let (mut approved, mut returned, mut told) = (BTreeSet::new(), BTreeMap::new(), BTreeMap::<_, usize>::new());
    for change in open {
        let Some((record, reference)) = search.find(change).await? else { continue };
        let words = match (&record.borrower, reference) {
            (Some(borrower), _) => {
                change.approved = true;
                approved.insert(change.shot.clone());
                assessment
                    .accepted
                    .extend(borrower.accepted.iter().filter(|it| it.pages.contains(&change.page)).cloned());
                format!("approved {}", borrower.words)
            }
            (None, Some(Reference { run, unapproved, .. })) => {
                returned.insert(change.shot.clone(), !unapproved);
                let was = if *unapproved { "was the first baseline" } else { "was approved" };
                let whose = known.iter().any(|(scope, it)| it.id == record.id && *scope != order.scope);
                let lender = order.spec.baseline.lender_name().filter(|_| whose);
                format!("back as in run {run}{}, which {was}", lender.map(|it| format!(" of {it}")).unwrap_or_default())
            }
            (None, None) => continue,
        };
        *told.entry(words.clone()).or_default() += 1;
        change.precedent = Some(Precedent { id: record.id.clone(), words });
    }

    drop_findings(&mut assessment.findings, |rule, shot| {
        // Nobody has looked at a first baseline, so what is worse in it still counts.
        approved.contains(shot) || (rule != VISUAL_CHANGE && returned.get(shot) == Some(&true))
    });
    for finding in assessment.findings.iter_mut().filter(|finding| finding.rule == VISUAL_CHANGE) {
        if finding.occurrences.iter().all(|at| returned.contains_key(&at.shot)) {
            finding.recommendation = format!("The baseline has looked like this before. {APPROVE_AGAIN}");
        }
    }
    let note = |(words, shots): (String, usize)| {
        format!("{} {} {words}.", count(shots, "changed screenshot"), if shots == 1 { "is" } else { "are" })
    };
    assessment.notes.extend(told.into_iter().map(note));
    Ok(())
}

struct Search<'a> {
    order: &'a ReviewOrder,
    store: &'a Store,
    snapshot: &'a Snapshot,
    /// The latest first, each with the scope that has its files.
    known: &'a [(Scope, Precedents)],
    current: &'a References,
}

impl<'a> Search<'a> {
    async fn find(&self, change: &ShotChange) -> Result<Option<(&'a Precedents, Option<&'a Reference>)>, Failure> {
        let (now, mut seen) = (self.current.get(&change.shot), BTreeMap::<_, usize>::new());
        let ignores_text = self.order.spec.baseline.ignores_volatile_text(&change.page);
        for (scope, record) in self.known {
            let is_it = match (record.unspent(&change.shot), now) {
                (Some(Appearance::Removed(digest)), None) => change.baseline_digest.as_ref() == Some(digest),
                (Some(Appearance::Shown(then)), Some(now)) => {
                    let place = *seen.entry(scope).and_modify(|count| *count += 1).or_insert(1);
                    now.is_same_picture(then, ignores_text)
                        || (place <= PICTURES_KEPT && self.looks_like(&change.shot, scope, then).await?)
                }
                _ => false,
            };
            if is_it {
                return Ok(Some((record, record.shots[&change.shot].reference())));
            }
        }
        Ok(None)
    }

    /// Whether the shot would be no change if `then` were its baseline.
    async fn looks_like(&self, id: &str, scope: &Scope, then: &Reference) -> Result<bool, Failure> {
        let (folder, mut files) = (scratch()?, Files::new());
        let mut path = |blob: &Blob| {
            files.insert(blob.digest.clone(), blob.clone());
            folder.path().join(&blob.digest)
        };
        let mut side = |image: &Blob, evidence: &Option<Blob>, masks: &[_]| Side {
            image: path(image),
            evidence: evidence.as_ref().map(&mut path),
            masks: masks.to_vec(),
        };
        let shown = side(&then.image, &then.evidence, &then.masks);
        let neutral = then.neutral.as_ref().map(|it| side(&it.image, &it.evidence, &it.masks));
        let (snapshot, spec, id) = (self.snapshot.clone(), self.order.spec.baseline.clone(), id.to_owned());
        let compared = async {
            self.store.download(scope, &files, folder.path()).await?;
            compute(move || shots::looks_like(&snapshot, &id, &shown, neutral.as_ref(), &spec)).await
        };
        // A precedent that is damaged excuses nothing.
        compared.await.or_else(|failure| if failure.is_transient() { Err(failure) } else { Ok(false) })
    }
}

/// Keeps the appearances of `shots` that `baseline` is about to lose.
pub async fn remember<'a>(
    occasion: &str,
    shots: impl IntoIterator<Item = &'a String>,
    baseline: &References,
    scope: &Scope,
    store: &Store,
) -> Result<(), Failure> {
    let shown = |id: &String| Some((id.clone(), Appearance::Shown(baseline.get(id)?.clone().into())));
    let record =
        Precedents::new(&format!("{scope} before {occasion}"), None, shots.into_iter().filter_map(shown).collect());
    store.add_precedents(scope, &record).await
}
