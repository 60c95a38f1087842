//! Which of the shots that were approved on a borrower its lender can accept, and on what terms.

use std::collections::{BTreeMap, BTreeSet};

use super::effect::Approved;
use crate::{
    evidence::{
        Approval, Manifest, Run,
        comparison::{ChangeState, ShotChange},
        run::Accepted,
    },
    pipeline::{baseline::coverage, conclude::Record},
    store::{
        baseline::References,
        precedents::{Appearance, Precedents, Terms},
    },
};

/// An approval, with the judgement that its approver saw.
pub struct Decision<'a> {
    pub approval: &'a Approval,
    pub approved: &'a Approved<'a>,
    pub record: &'a Record,
    pub run: &'a Run,
    pub manifest: &'a Manifest,
    pub current: &'a References,
    /// The lender's records.
    pub known: &'a [Precedents],
}

#[derive(Default)]
pub struct Offer {
    pub shots: BTreeMap<String, Appearance>,
    pub terms: BTreeMap<String, Terms>,
    pub left: Left,
}

/// How much of what was approved does not reach the lender.
#[derive(Clone, Copy, Debug, Default)]
pub struct Left {
    /// Shots that were compared with a picture which none of the lender's approvers has seen.
    pub unfounded: usize,
    /// Shots that are as the lender had them earlier, as on a branch that lacks a merge.
    pub behind: usize,
    /// Pages with accepted findings, but no change by which the lender could tell that they have arrived.
    pub unchanged: usize,
}

impl Decision<'_> {
    pub fn offer(&self) -> Offer {
        let (mut offer, mut pages) = (Offer::default(), BTreeSet::new());
        for change in self.approved.included() {
            let (id, is_same) = (&change.shot, change.state == ChangeState::Same);
            if is_same && !self.is_overlaid(id) {
                continue;
            }
            let is_named = |record: &Precedents| change.precedent.as_ref().is_some_and(|it| it.id == record.id);
            if self.earlier_looks().any(|record| is_named(record) || (is_same && has_baseline_of(record, change))) {
                offer.left.behind += 1;
                continue;
            }
            let Some(terms) = self.terms(change) else {
                offer.left.unfounded += 1;
                continue;
            };
            let shown = self.current.get(id).map(|reference| Appearance::Shown(reference.clone().into()));
            if let Some(appearance) = shown.or_else(|| change.baseline_digest.clone().map(Appearance::Removed)) {
                offer.shots.insert(id.clone(), appearance);
                offer.terms.insert(id.clone(), terms);
                pages.insert(change.page.clone());
            }
        }
        if self.approved.is_whole() {
            let removed = self.record.assessment.overlaid.iter().filter(|&id| !self.current.contains_key(id));
            let is_offered = |id: &str| self.own_offers().any(|it| it.unspent(id).is_some_and(|it| it.is(None)));
            offer.left.unfounded += removed.filter(|id| !is_offered(id)).count();
        }
        let accepted = BTreeSet::from_iter(self.accepted(None).into_iter().flat_map(|it| it.pages));
        offer.left.unchanged = accepted.difference(&pages).count();
        offer
    }

    /// Whether the borrower has moved on from what `record`, one of its own, offers of `shot`.
    pub fn replaces(&self, record: &Precedents, shot: &str) -> bool {
        let Some(offered) = record.unspent(shot).filter(|it| !it.is(self.current.get(shot))) else { return false };
        match self.approved.included().find(|change| change.shot == shot) {
            Some(change) => change.state != ChangeState::Same || !self.is_overlaid(shot),
            None => {
                let is_gone = offered.reference().is_some_and(|it| coverage::is_removed(self.manifest, shot, &it.page));
                self.approved.is_whole() && !self.current.contains_key(shot) && is_gone
            }
        }
    }

    fn own_offers(&self) -> impl Iterator<Item = &Precedents> {
        self.known
            .iter()
            .filter(|record| record.borrower.as_ref().is_some_and(|it| it.scope == self.record.order.scope))
    }

    fn earlier_looks(&self) -> impl Iterator<Item = &Precedents> {
        self.known.iter().filter(|record| record.borrower.is_none())
    }

    fn is_overlaid(&self, shot: &str) -> bool {
        self.record.assessment.overlaid.contains(shot)
    }

    /// An approver is shown what differs. So there are none if the earlier picture was approved by somebody who has
    /// no say over the lender: the rest of the shot would get in unseen.
    fn terms(&self, change: &ShotChange) -> Option<Terms> {
        let (id, now) = (&change.shot, self.current.get(&change.shot));
        // A run that shows no change cannot renew an offer that is over.
        let is_open = |record: &&Precedents| change.state != ChangeState::Same || record.unspent(id).is_some();
        let mut terms = match self.own_offers().filter(is_open).find(|record| has_baseline_of(record, change)) {
            Some(record) if self.is_overlaid(id) => record.terms(id)?.clone(),
            _ if self.is_overlaid(id) && !self.earlier_looks().any(|it| has_baseline_of(it, change)) => return None,
            _ => Terms { from: change.baseline_digest.clone(), ..Terms::default() },
        };
        let thresholds = self.record.order.spec.baseline.thresholds_for(&change.page);
        if !terms.thresholds.contains(&thresholds) {
            terms.thresholds.push(thresholds);
        }
        for issue in &self.run.issues {
            let places = issue.occurrences.iter().filter(|at| at.shot == *id && !at.waived);
            terms.reported.extend(places.map(|at| (issue.rule.clone(), Accepted::element_of(at))));
        }
        // A run that is approved a second time no longer reports what the first approval settled.
        let repeated = self.own_offers().filter(|record| record.unspent(id).is_some_and(|it| it.is(now)));
        let mut accepted = self.accepted(Some(&change.page));
        for earlier in repeated.filter_map(|record| record.terms(id)) {
            terms.reported.extend(earlier.reported.iter().cloned());
            accepted.extend(earlier.accepted.iter().cloned());
        }
        accepted.into_iter().for_each(|finding| finding.add_to(&mut terms.accepted));
        Some(terms)
    }

    fn accepted(&self, page: Option<&str>) -> Vec<Accepted> {
        let mut accepted = Vec::new();
        if self.approval.accept_findings {
            self.approved.accept_into(&mut accepted, page);
        }
        accepted
    }
}

/// Whether `record` has the picture that the shot was compared with.
fn has_baseline_of(record: &Precedents, change: &ShotChange) -> bool {
    let then = record.shots.get(&change.shot).and_then(Appearance::reference);
    then.is_some_and(|then| Some(&then.image.digest) == change.baseline_digest.as_ref())
}
