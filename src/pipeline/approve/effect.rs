//! What an approval does to the baseline and to its run.

use std::collections::BTreeSet;

use crate::{
    base::{Failure, Reason},
    evidence::{
        Approval, Finding, INSPECTOR, Issue, Manifest, Occurrence, Run,
        approval::Rejection,
        comparison::{ChangeState, ShotChange, VISUAL_CHANGE, is_regression},
        run::{Accepted, Standing},
        text::one_line,
    },
    pipeline::{baseline::coverage, conclude::Assessment},
    proof::{stand_in, unchecked::MISSING_SHOT},
    store::{
        baseline::{Baseline, References, Series},
        precedents::Precedents,
    },
    verdict::cuts_flow_short,
};

/// An approval whose shots are all known to its run.
pub struct Approved<'a> {
    approval: &'a Approval,
    run: &'a Run,
    manifest: &'a Manifest,
    current: References,
    /// The shots that failed their proof, which no approval makes a baseline.
    unproven: BTreeSet<String>,
    /// The shots that show a rejected change, and that the approval does not name.
    rejected: BTreeSet<String>,
}

impl<'a> Approved<'a> {
    pub fn new(
        approval: &'a Approval,
        run: &'a Run,
        manifest: &'a Manifest,
        mut current: References,
        rejections: &[Rejection],
    ) -> Result<Self, Failure> {
        current.values_mut().for_each(|reference| reference.approved = true);
        let mut unproven = BTreeSet::new();
        for refusal in run.proofs.iter().flat_map(|proof| &proof.refusals) {
            match approval.shots.iter().find(|&id| refusal.shots.contains(id)) {
                Some(id) if refusal.reason != stand_in::RULE => {
                    let message = format!("{id} failed its proof, so nothing was approved. {}", refusal.message);
                    return Err(Failure::new(Reason::NotApprovable, message));
                }
                // Naming a shot is how one says that a page is meant to be nothing like its baseline.
                _ => unproven.extend(refusal.shots.iter().filter(|&id| !approval.shots.contains(id)).cloned()),
            }
        }
        let mut rejected = run.comparison.as_ref().map(|comparison| comparison.held_by(rejections)).unwrap_or_default();
        rejected.retain(|id| !approval.shots.contains(id));
        let approved = Self { approval, run, manifest, current, unproven, rejected };
        let known = || approved.current.keys().chain(approved.changes().map(|change| &change.shot));
        let Some(unknown) = approval.shots.iter().find(|&id| known().all(|known| known != id)) else {
            return Ok(approved);
        };
        let nearest = known().min_by_key(|known| strsim::levenshtein(known, unknown));
        let hint = nearest.map(|id| format!(" The nearest is {id}.")).unwrap_or_default();
        let message = format!("run {} has no shot {}, so nothing was approved.{hint}", run.run, one_line(unknown));
        Err(Failure::new(Reason::NotApprovable, message))
    }

    fn changes(&self) -> impl Iterator<Item = &ShotChange> {
        self.run.comparison.iter().flat_map(|comparison| &comparison.shots)
    }

    pub fn is_whole(&self) -> bool {
        self.approval.is_whole()
    }

    /// Whether a test that shows `page` did not run.
    fn is_unchecked(&self, page: &str) -> bool {
        let missing = self.run.issues.iter().filter(|issue| issue.rule == MISSING_SHOT);
        missing.flat_map(|issue| &issue.occurrences).any(|at| at.page == page)
    }

    pub fn includes(&self, shot: &str) -> bool {
        (self.is_whole() || self.approval.shots.iter().any(|id| id == shot))
            && !self.unproven.contains(shot)
            && !self.rejected.contains(shot)
    }

    /// The approved shots, changed or not.
    pub fn included(&self) -> impl Iterator<Item = &ShotChange> {
        self.changes().filter(|change| self.includes(&change.shot))
    }

    /// Whether the run shows the appearance that `record` has of `shot`, and that is rejected.
    pub fn rejects(&self, record: &Precedents, shot: &str) -> bool {
        let is_named = |it: &ShotChange| it.shot == shot && it.precedent.as_ref().is_some_and(|it| it.id == record.id);
        self.rejected.contains(shot)
            && (record.shots.get(shot).is_some_and(|it| it.is(self.current.get(shot))) || self.changes().any(is_named))
    }

    /// The shots of `baseline` that give way to a later appearance. Those of a later run are being undone instead.
    pub fn superseded(&self, baseline: &References) -> Vec<&String> {
        let is_earlier = |id: &&String| baseline.get(*id).is_some_and(|reference| reference.run < self.run.run);
        let changed = self.included().filter(|change| change.state != ChangeState::Same);
        changed.map(|change| &change.shot).filter(is_earlier).collect()
    }

    /// An appearance that is rejected, or whose approval is undone, is no longer one to go back to.
    pub fn amend_precedents(&self, record: &mut Precedents) {
        let before = record.clone();
        record.shots.retain(|id, appearance| {
            let is_later = appearance.reference().is_some_and(|then| then.run > self.run.run);
            !(self.rejects(&before, id) || (before.borrower.is_none() && self.includes(id) && is_later))
        });
    }

    /// What becomes of a borrower's offers when this approval takes its lender from `before` to `after`.
    pub fn amend_offers(&self, record: &mut Precedents, before: &Baseline, after: &References) {
        let offered = Vec::from_iter(record.borrower.iter().flat_map(|it| it.terms.keys().cloned()));
        for id in offered.iter().filter(|id| self.includes(id)) {
            let pictures @ [old, new] = [before.shots.get(id), after.get(id)];
            let [old_digest, new_digest] = pictures.map(|it| it.map(|reference| reference.image.digest.clone()));
            let is_same =
                |it: &ShotChange| it.shot == *id && it.state == ChangeState::Same && it.baseline_digest == old_digest;
            let stays = old_digest == new_digest
                || old.zip(new).is_some_and(|(old, new)| old.is_same_picture(new, true))
                || self.changes().any(is_same);
            // To name a shot that has not changed says that it is to stay so.
            let is_withdrawn = if stays { self.approval.shots.contains(id) } else { before.run > self.run.run };
            if is_withdrawn {
                record.shots.remove(id);
            } else if !stays {
                record.spend(id, pictures);
            } else if let Some(terms) = record.borrower.as_mut().and_then(|it| it.terms.get_mut(id))
                && terms.from == old_digest
            {
                terms.from = new_digest;
            }
        }
    }

    /// Makes the approved shots what this run shows, even if it is older than `shots`.
    pub fn amend_shots(&self, shots: &mut References) {
        if self.is_whole() {
            return coverage::update(shots, self.manifest, self.current.clone(), &(&self.unproven | &self.rejected));
        }
        for id in &self.approval.shots {
            shots.remove(id);
            shots.extend(self.current.get(id).map(|reference| (id.clone(), reference.clone())));
        }
    }

    /// Puts the rejected shots of `latest` back as they were, so that the next run does not take them for its baseline.
    pub fn take_back_rejected(&self, earlier: &References, latest: &mut References) {
        for id in &self.rejected {
            latest.remove(id);
            latest.extend(earlier.get(id).map(|reference| (id.clone(), reference.clone())));
        }
    }

    /// Replaces those of `shots` that were kept from before this run, as a regression makes them be.
    pub fn release_shots(&self, shots: &mut References) {
        for (id, approved) in self.current.iter().filter(|(id, _)| self.includes(id)) {
            if let Some(kept) = shots.get_mut(id).filter(|kept| kept.run < approved.run) {
                kept.clone_from(approved);
            }
        }
    }

    pub fn amend_baseline(&self, baseline: &mut Baseline, series: Series) {
        match series {
            Series::Own => self.amend_shots(&mut baseline.shots),
            Series::Overlay => self.amend_overlay(baseline),
        }
        baseline.awaited = coverage::awaited(&baseline.shots, self.manifest, &baseline.awaited, &self.unproven);
        if self.approval.accept_findings {
            // A whole run says what is still wrong, so a finding that has been fixed is not excused if it returns.
            if self.is_whole() && !self.run.partial {
                baseline.accepted.retain_mut(|accepted| {
                    accepted.pages.retain(|page| !coverage::covers(self.manifest, page) || self.is_unchecked(page));
                    !accepted.pages.is_empty()
                });
            }
            self.accept_into(&mut baseline.accepted, None);
        }
        let (run, day) = (self.run.run, self.approval.at.strftime("%Y-%m-%d"));
        baseline.origin = match self.is_whole() && self.manifest.selection.is_none() {
            true => format!("run {run}, approved on {day}"),
            false => format!("approved shots, the latest from run {run} on {day}"),
        };
        baseline.run = run;
    }

    /// A borrower keeps only the shots that differ, so that the rest go on following the lender.
    ///
    /// What a later run's approval put there gives way too, or approving an older run could not take it back.
    fn amend_overlay(&self, overlay: &mut Baseline) {
        if self.is_whole() {
            overlay.shots.retain(|id, held| {
                self.current.contains_key(id) || !coverage::is_removed(self.manifest, id, &held.page)
            });
        }
        for change in self.included() {
            let id = change.shot.clone();
            overlay.removed.remove(&id);
            if overlay.shots.remove(&id).is_none() && change.state == ChangeState::Same {
                continue;
            }
            match self.current.get(&id) {
                Some(reference) => overlay.shots.extend([(id, reference.clone())]),
                None => overlay.removed.extend([id]),
            }
        }
    }

    pub fn amend_assessment(&self, assessment: &mut Assessment) {
        for change in assessment.comparison.iter_mut().flat_map(|comparison| &mut comparison.shots) {
            change.approved |= change.state != ChangeState::Same && self.includes(&change.shot);
        }
        drop_findings(&mut assessment.findings, |_, at| self.includes(&at.shot));
        if self.approval.accept_findings {
            self.accept_into(&mut assessment.accepted, None);
        }
        assessment.approvals.push(self.approval.clone());
    }

    /// Adds the issues that show on the approved shots, of `page` or of all. A waived one is left out, so that its
    /// waiver can expire.
    pub fn accept_into(&self, accepted: &mut Vec<Accepted>, page: Option<&str>) {
        let counts = |issue: &&Issue| {
            !is_change(&issue.reviewer, &issue.rule)
                && !matches!(issue.standing, Standing::Waived | Standing::Unverified)
                && !cuts_flow_short(&issue.rule, &issue.occurrences, self.manifest)
        };
        for issue in self.run.issues.iter().filter(counts) {
            let places = issue.occurrences.iter().filter(|at| !at.waived && self.includes(&at.shot));
            let places = places.filter(|at| page.is_none_or(|page| at.page == page));
            let elements = places.clone().filter_map(Accepted::element_of).collect();
            let pages: Vec<String> = places.map(|at| at.page.clone()).collect();
            if !pages.is_empty() || (self.is_whole() && page.is_none()) {
                let (fingerprint, severity) = (issue.fingerprint.clone(), issue.severity);
                Accepted { fingerprint, severity, pages, elements }.add_to(accepted);
            }
        }
    }
}

/// Takes the findings of the comparison off the places for which `is_settled`, given their rule and the place.
pub fn drop_findings(findings: &mut Vec<Finding>, is_settled: impl Fn(&str, &Occurrence) -> bool) {
    findings.retain_mut(|Finding { reviewer, rule, occurrences, .. }| {
        if !is_change(reviewer, rule) && rule != stand_in::RULE {
            return true;
        }
        occurrences.retain(|at| !is_settled(rule, at));
        !occurrences.is_empty()
    });
}

fn is_change(reviewer: &str, rule: &str) -> bool {
    reviewer == INSPECTOR && (rule == VISUAL_CHANGE || is_regression(rule))
}
