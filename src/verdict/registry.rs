//! The life cycle of a review's issues: the ids that it has given out, and what has become of each.
//!
//! An issue is new in the run that finds it and open while it is found again. Once it is gone, it is not checked
//! until each of its places has been examined, and then it is fixed.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Case, examined::Examination, place::Place, waivers::Extent};
use crate::api::gate::Waiver;
use crate::evidence::{
    Category, Finding, Issue, Occurrence, Run, Severity, Weight,
    comparison::{VISUAL_CHANGE, is_regression},
    memory::{Basis, REVIEW, Sighting, pinned},
    run::{FixedIssue, UncheckedIssue},
    text::clip,
};

/// An issue that comes back within this many runs gets its old id.
const REMEMBERED_RUNS: u32 = 200;

/// For how many runs an issue is listed as not checked. One whose page was removed would otherwise stay for good.
const LISTED_RUNS: u32 = 20;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Registry {
    issued: u32,
    /// By fingerprint.
    known: BTreeMap<String, Known>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Known {
    id: String,
    first_run: u32,
    /// The run since which it has not been fixed.
    open_since: u32,
    fixed_in: Option<u32>,
    #[serde(default)]
    unchecked_since: Option<u32>,
    /// It is a regression that ended with an approval.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    approved: bool,
    pub reviewer: String,
    pub rule: String,
    #[serde(default)]
    pub category: Option<Category>,
    severity: Severity,
    description: String,
    /// Where it was seen, and has not been seen to be gone.
    #[serde(default)]
    places: Vec<Place>,
    /// What each model reviewer who holds it to be open has said.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    sightings: Vec<Sighting>,
    /// What a model's finding was when a waiver first named it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    waived: Option<Extent>,
    /// What earlier versions stored in place of `places`.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pages: BTreeSet<String>,
}

impl Registry {
    /// The model reviewers' open findings, each with its issue's id.
    pub fn recall(&mut self) -> Vec<(String, Sighting)> {
        let mut open = Vec::new();
        for (fingerprint, known) in &mut self.known {
            if known.fixed_in.is_some() {
                known.sightings.clear();
            } else if known.sightings.is_empty() && known.rule.starts_with(REVIEW) {
                known.sightings = known.sightings_from_pages(fingerprint);
            }
            open.extend(known.sightings.iter().map(|sighting| (known.id.clone(), sighting.clone())));
        }
        open
    }

    /// How much each of the `waivers` that names a model's finding excuses, by fingerprint. Every defect of one element
    /// has the same fingerprint, so the waiver of a small one would otherwise excuse any that came later.
    pub(super) fn extents(&mut self, waivers: &[Waiver]) -> BTreeMap<String, Extent> {
        let mut extents = BTreeMap::new();
        for (fingerprint, known) in self.known.iter_mut().filter(|(_, known)| known.rule.starts_with(REVIEW)) {
            let naming = waivers.iter().filter(|waiver| waiver.fingerprint.as_ref() == Some(fingerprint));
            let reasons = Vec::from_iter(naming.map(|waiver| waiver.reason.clone()));
            let categories = known.sightings.iter().map(|it| it.finding.category).chain(known.category);
            let now =
                Extent { severity: known.severity, is_serious: categories.clone().any(Category::is_serious), reasons };
            let earlier = known.waived.take().filter(|earlier| earlier.reasons == now.reasons);
            known.waived = earlier.or((!now.reasons.is_empty()).then_some(now));
            extents.extend(known.waived.clone().map(|extent| (fingerprint.clone(), extent)));
        }
        extents
    }

    /// Gives the run's issues their ids, and lists the earlier ones that are fixed or were not checked.
    /// Doing so again for the same run changes nothing.
    pub(super) fn advance(&mut self, run: &mut Run, case: &Case) {
        let (number, mut issues) = (run.run, std::mem::take(&mut run.issues));
        let examination = Examination::new(run, case);
        let reasons = self.strike_places(&issues, &examination);
        for issue in &mut issues {
            let mut places = Place::all_of(issue, case.manifest, &examination.broken);
            for place in places.iter_mut().filter(|_| is_regression(&issue.rule)) {
                place.baseline = examination.change_at(place).and_then(|change| change.baseline_digest.clone());
            }
            let sightings = case.memory.iter().flat_map(|memory| &memory.sightings);
            let sightings = sightings.filter(|it| it.fingerprint() == issue.fingerprint).cloned().collect();
            self.record(issue, places, sightings, number);
        }

        let found: BTreeSet<&String> = issues.iter().map(|issue| &issue.fingerprint).collect();
        let (mut fixed, mut unchecked) = (Vec::new(), Vec::new());
        for fingerprint in found.iter().filter(|fingerprint| case.is_unruled(fingerprint)) {
            let reason = "Its reviewer gave no ruling on it, so it still blocks.";
            unchecked.push(self.known[*fingerprint].as_unchecked(number, reason));
        }
        for (fingerprint, known) in self.known.iter_mut().filter(|(fingerprint, _)| !found.contains(fingerprint)) {
            // Nobody rules on a claim that was never verified, so it is neither fixed nor open.
            let was_unverified = known.rule.starts_with(REVIEW) && known.sightings.is_empty() && case.memory.is_some();
            // A change that was approved or undone was never a defect.
            let is_defect = known.rule != VISUAL_CHANGE && !known.approved && !was_unverified;
            if let Some(reason) = reasons.get(fingerprint) {
                let since = *known.unchecked_since.get_or_insert(number);
                unchecked
                    .extend((is_defect && number < since + LISTED_RUNS).then(|| known.as_unchecked(since, reason)));
            } else if *known.fixed_in.get_or_insert(number) == number && is_defect {
                fixed.push(known.as_fixed());
            }
        }
        self.known.retain(|_, known| {
            known.fixed_in.or(known.unchecked_since).is_none_or(|run| number < run + REMEMBERED_RUNS)
        });

        fixed.sort_by(|a, b| (b.severity, &a.id).cmp(&(a.severity, &b.id)));
        unchecked.sort_by(|a, b| (b.severity, &a.id).cmp(&(a.severity, &b.id)));
        (run.issues, run.fixed, run.unchecked) = (issues, fixed, unchecked);
    }

    pub(super) fn is_fixed(&self, id: &str) -> bool {
        self.known.values().any(|known| known.id == id && known.fixed_in.is_some())
    }

    /// Leaves each open issue only the places that were not examined, and returns by fingerprint why they were not.
    fn strike_places(&mut self, found: &[Issue], examination: &Examination) -> BTreeMap<String, &'static str> {
        let mut reasons = BTreeMap::new();
        for (fingerprint, known) in self.known.iter_mut().filter(|(_, known)| known.fixed_in.is_none()) {
            let mut places = std::mem::take(&mut known.places);
            places.extend(std::mem::take(&mut known.pages).into_iter().map(Place::on_page));
            known.approved = !places.is_empty() && places.iter().all(|place| examination.was_approved(place));
            let why_not = |place: Option<&Place>| examination.examined(fingerprint, known, place).err();
            let mut reason = if places.is_empty() { why_not(None) } else { None };
            let seen =
                found.iter().filter(|issue| issue.fingerprint == *fingerprint).flat_map(|issue| &issue.occurrences);
            places.retain(|place| !seen.clone().any(|at| place.holds(at)));
            places.retain(|place| why_not(Some(place)).inspect(|why| _ = reason.get_or_insert(why)).is_some());
            known.places = places;
            reasons.extend(reason.map(|reason| (fingerprint.clone(), reason)));
        }
        reasons
    }

    fn record(&mut self, issue: &mut Issue, mut places: Vec<Place>, sightings: Vec<Sighting>, number: u32) {
        let earlier = self.known.remove(&issue.fingerprint);
        let still_open = earlier.as_ref().filter(|known| known.fixed_in.is_none());
        places.extend(still_open.iter().flat_map(|known| &known.places).cloned());
        let known = Known {
            id: earlier.as_ref().map_or_else(|| self.next_id(), |known| known.id.clone()),
            first_run: earlier.as_ref().map_or(number, |known| known.first_run),
            open_since: still_open.map_or(number, |known| known.open_since),
            fixed_in: None,
            unchecked_since: None,
            approved: false,
            reviewer: issue.reviewer.clone(),
            rule: issue.rule.clone(),
            category: Some(issue.category),
            severity: issue.severity,
            description: clip(&issue.description, 300),
            places,
            sightings,
            waived: earlier.as_ref().and_then(|known| known.waived.clone()),
            pages: BTreeSet::new(),
        };
        (issue.id, issue.first_run, issue.new) = (known.id.clone(), known.first_run, known.open_since == number);
        self.known.insert(issue.fingerprint.clone(), known);
    }

    fn next_id(&mut self) -> String {
        self.issued += 1;
        format!("VIS-{:03}", self.issued)
    }
}

impl Known {
    /// Version 0.1 kept only the pages of a model's finding, and not whether it was verified.
    fn sightings_from_pages(&self, fingerprint: &str) -> Vec<Sighting> {
        let moved = self.places.iter().filter(|place| place.shot.is_none()).map(|place| &place.page);
        let sighting = |page: &String| {
            let finding = Finding {
                reviewer: self.reviewer.clone(),
                rule: self.rule.clone(),
                cause: pinned(fingerprint),
                category: serde_json::from_value(self.rule[REVIEW.len()..].into()).unwrap_or(Category::Content),
                severity: self.severity,
                weight: Weight::Unverified,
                description: self.description.clone(),
                measurement: None,
                recommendation: "Mend what the reviewer describes.".into(),
                agreed_by: Vec::new(),
                occurrences: vec![Occurrence { page: page.clone(), ..Occurrence::default() }],
            };
            Sighting {
                finding,
                page: page.clone(),
                basis: Basis::Page,
                criterion: None,
                mark: String::new(),
                labels: Vec::new(),
            }
        };
        self.pages.iter().chain(moved).map(sighting).collect()
    }

    fn as_fixed(&self) -> FixedIssue {
        let Self { id, rule, severity, description, .. } = self;
        FixedIssue { id: id.clone(), rule: rule.clone(), severity: *severity, description: description.clone() }
    }

    fn as_unchecked(&self, since_run: u32, reason: &str) -> UncheckedIssue {
        let FixedIssue { id, rule, severity, description } = self.as_fixed();
        let pages: BTreeSet<String> = self.places.iter().map(|place| place.page.clone()).collect();
        let pages = pages.into_iter().collect();
        UncheckedIssue { id, rule, severity, description, pages, since_run, reason: reason.into() }
    }
}
