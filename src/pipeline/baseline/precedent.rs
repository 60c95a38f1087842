//! Finds the changes that need no new approval, because a person has settled that appearance before.
//!
//! One that was approved on a borrower is approved here too. An approved one that the baseline had earlier only warns.

use std::collections::BTreeMap;

use super::coverage;
use crate::{
    api::baseline::CompareTo,
    base::Failure,
    diff::{Side, is_as_strict, shots},
    evidence::{
        Occurrence, Snapshot,
        comparison::{Precedent, ShotChange, VISUAL_CHANGE, same_defect},
        run::Accepted,
        text::count,
    },
    pipeline::{approve::drop_findings, compute, conclude::Assessment, order::ReviewOrder, scratch},
    store::{
        Blob, Files, Scope, Store,
        baseline::{Reference, References},
        precedents::{Appearance, Borrower, PICTURES_KEPT, Precedents, Terms},
    },
};

const APPROVE_AGAIN: &str = "If it is meant to stay, approve the run, so that it is the baseline.";

/// What a record of the same appearance does for a change, from the least to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Worth {
    /// It blocks like a new one.
    Nothing,
    Warns,
    Approves,
}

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
    let mut known =
        Vec::from_iter(store.precedents(&order.scope).await?.into_iter().map(|it| (order.scope.clone(), it)));
    if let Some(lender) = order.borrowed_scope.as_ref().filter(|&lender| *lender != order.scope) {
        known.extend(store.lent_precedents(lender).await?.into_iter().map(|it| (lender.clone(), it)));
    }
    known.sort_by_key(|(_, record)| std::cmp::Reverse(record.at));
    let current = coverage::references(order.number, &snapshot.manifest, files)?;
    let search = Search { order, store, snapshot, known: &known, current: &current };

    let (mut settled, mut told) = (BTreeMap::new(), BTreeMap::<_, usize>::new());
    for change in open {
        let Some((worth, scope, record)) = search.find(change).await? else { continue };
        let (terms, words) = (record.terms(&change.shot), search.words(worth, scope, record, &change.shot));
        match worth {
            Worth::Nothing => {}
            Worth::Warns => {
                assessment.returned.insert(change.shot.clone());
            }
            Worth::Approves => {
                change.approved = true;
                for accepted in terms.into_iter().flat_map(|terms| &terms.accepted) {
                    accepted.clone().add_to(&mut assessment.accepted);
                }
            }
        }
        settled.insert(change.shot.clone(), (worth, terms));
        *told.entry(words.clone()).or_default() += 1;
        change.precedent = Some(Precedent { id: record.id.clone(), words });
    }

    drop_findings(&mut assessment.findings, |rule, at| match settled.get(&at.shot) {
        None | Some((Worth::Nothing, _)) => false,
        Some((worth, _)) if rule == VISUAL_CHANGE => *worth == Worth::Approves,
        Some((_, terms)) => terms.is_none_or(|terms| was_reported(terms, rule, at)),
    });
    for finding in assessment.findings.iter_mut().filter(|finding| finding.rule == VISUAL_CHANGE) {
        if finding.occurrences.iter().all(|at| assessment.returned.contains(&at.shot)) {
            finding.recommendation = format!("This look has been approved before. {APPROVE_AGAIN}");
        }
    }
    let note = |(words, shots): (String, usize)| {
        format!("{} {} {words}.", count(shots, "changed screenshot"), if shots == 1 { "is" } else { "are" })
    };
    assessment.notes.extend(told.into_iter().map(note));
    Ok(())
}

/// A report gives a regression's place to the inspector's finding of the same defect.
pub(super) fn was_reported(terms: &Terms, rule: &str, at: &Occurrence) -> bool {
    let element = Accepted::element_of(at);
    let is_it = |other: &str| other == rule || same_defect(rule).contains(&other);
    terms.reported.iter().any(|(other, on)| is_it(other) && *on == element)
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
    /// Of the records that have the shot's present appearance, the latest that is worth most.
    async fn find(&self, change: &ShotChange) -> Result<Option<(Worth, &'a Scope, &'a Precedents)>, Failure> {
        let (now, mut seen) = (self.current.get(&change.shot), BTreeMap::<_, usize>::new());
        let ignores_text = self.order.spec.baseline.ignores_volatile_text(&change.page);
        let mut best: Option<(Worth, _, _)> = None;
        for (scope, record) in self.known {
            let Some(appearance) = record.unspent(&change.shot) else { continue };
            let worth = self.worth(record, appearance, change);
            let is_better = best.is_none_or(|(best, _, _)| worth > best);
            let is_it = match (appearance, now) {
                (Appearance::Removed(digest), None) => change.baseline_digest.as_ref() == Some(digest),
                (Appearance::Shown(then), Some(now)) => {
                    let place = *seen.entry(scope).and_modify(|count| *count += 1).or_insert(1);
                    now.is_same_picture(then, ignores_text)
                        || (is_better && place <= PICTURES_KEPT && self.looks_like(&change.shot, scope, then).await?)
                }
                _ => false,
            };
            if is_it && is_better {
                best = Some((worth, scope, record));
            }
        }
        Ok(best)
    }

    fn worth(&self, record: &Precedents, appearance: &Appearance, change: &ShotChange) -> Worth {
        let wanted = self.order.spec.baseline.thresholds_for(&change.page);
        match record.terms(&change.shot) {
            Some(terms) if !terms.thresholds.iter().all(|&used| is_as_strict(used, wanted)) => Worth::Nothing,
            Some(terms) if terms.from == change.baseline_digest => Worth::Approves,
            Some(_) => Worth::Warns,
            None if appearance.reference().is_some_and(|then| then.approved) => Worth::Warns,
            None => Worth::Nothing,
        }
    }

    fn words(&self, worth: Worth, scope: &Scope, record: &Precedents, shot: &str) -> String {
        if let Some(Borrower { words, .. }) = &record.borrower {
            return match worth {
                Worth::Approves => format!("approved {words}"),
                Worth::Warns => format!("as approved {words}, but the baseline has changed since"),
                Worth::Nothing => {
                    format!("as approved {words}, which does not count, since its thresholds were looser")
                }
            };
        }
        let run = record.shots[shot].reference().map_or(0, |then| then.run);
        let lender = self.order.spec.baseline.lender_name().filter(|_| *scope != self.order.scope);
        let was = if worth == Worth::Nothing { "has no approval on record" } else { "was approved" };
        format!("back as in run {run}{}, which {was}", lender.map(|it| format!(" of {it}")).unwrap_or_default())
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
