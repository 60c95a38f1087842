//! What one reviewer holds to be wrong with one page, from its samples and its open findings.

use std::{cmp::Reverse, collections::BTreeMap};

use super::{
    Answer,
    claims::{is_same_place, tidy},
};
use crate::{
    evidence::{Severity, Weight, memory::Sighting},
    reviewers::material::{Material, Open},
};

/// A finding as this run reports it.
pub struct Settled<'a> {
    pub sighting: Sighting,
    /// The open finding that it is, if the reviewer owed a ruling on that and gave none.
    pub unruled: Option<&'a Open>,
}

/// Each sample's reports of one finding.
type Reports<'a> = Vec<(usize, &'a Sighting)>;

/// `samples` has each sample's answers about the page, which are several if it came in parts.
pub fn settle<'a>(samples: &[Vec<&Answer>], open: &[&'a Open], material: &Material) -> Vec<Settled<'a>> {
    let total = samples.len();
    let is_cleared = |fingerprint: &String| {
        // One part of a long page cannot speak for the others.
        let clears = |answers: &&Vec<&Answer>| {
            answers.iter().any(|answer| answer.cleared.contains(fingerprint))
                && answers.iter().all(|it| it.cleared.contains(fingerprint) || !it.asked.contains(fingerprint))
                && answers.iter().flat_map(|answer| &answer.upheld).all(|it| it.fingerprint() != *fingerprint)
        };
        samples.iter().filter(clears).count() * 2 > total
            && !open.iter().any(|it| it.held && it.fingerprint == *fingerprint)
    };
    let mut reports: BTreeMap<String, Reports> = BTreeMap::new();
    for (sample, answer) in samples.iter().enumerate().flat_map(|(index, it)| it.iter().map(move |it| (index, it))) {
        for sighting in answer.upheld.iter().filter(|it| !is_cleared(&it.fingerprint())).chain(&answer.found) {
            reports.entry(sighting.fingerprint()).or_default().push((sample, sighting));
        }
    }
    let mut now: BTreeMap<String, Sighting> =
        reports.iter().map(|(fingerprint, reports)| (fingerprint.clone(), vote(reports, total, material))).collect();
    if let Some((fingerprint, severity)) = scattered(&reports, total) {
        now.entry(fingerprint).and_modify(|it| it.finding.severity = it.finding.severity.max(severity));
    }

    let mut settled = Vec::new();
    for &open in open.iter().filter(|open| !is_cleared(&open.fingerprint)) {
        let (earlier, seen) = (material.relocated(&open.sighting), now.remove(&open.fingerprint));
        let unruled = (seen.is_none() && !open.held).then_some(open);
        let sighting = match seen {
            Some(graver) if gravity(&graver) > gravity(&earlier) => graver,
            // It keeps its words and its severity, and moves to where it was seen.
            Some(mut seen) if !open.held => {
                seen.finding = crate::evidence::Finding { occurrences: seen.finding.occurrences, ..earlier.finding };
                seen
            }
            _ => earlier,
        };
        settled.push(Settled { sighting, unruled });
    }
    settled.extend(now.into_values().map(|sighting| Settled { sighting, unruled: None }));
    settled
}

/// The gravest report gives a finding its rule, and the serious rules are the least likely to have been switched off.
fn gravity(sighting: &Sighting) -> (Severity, bool) {
    (sighting.finding.severity, sighting.finding.category.is_serious())
}

/// The median of each sample's gravest report, where a sample that has none counts as the mildest.
fn median<'a>(reports: impl Iterator<Item = &'a (usize, &'a Sighting)>, total: usize) -> (Option<Severity>, usize) {
    let mut gravest = vec![None; total];
    reports.for_each(|(sample, it)| gravest[*sample] = gravest[*sample].max(Some(it.finding.severity)));
    gravest.sort_by_key(|severity| Reverse(*severity));
    (gravest[(total - 1) / 2], gravest.iter().flatten().count())
}

/// One finding with all the places of its reports. What only a minority saw is kept, and is at most medium.
fn vote(reports: &Reports, total: usize, material: &Material) -> Sighting {
    let mut ranked = reports.clone();
    ranked.sort_by_key(|(_, it)| Reverse(gravity(it)));
    let mut merged = material.relocated(ranked[0].1);
    let finding = &mut merged.finding;
    for (sample, other) in ranked[1..].iter().map(|(sample, other)| (*sample, material.relocated(other))) {
        merged.basis = merged.basis.max(other.basis);
        let words = Some(other.finding.description).filter(|words| *words != finding.description);
        for mut place in other.finding.occurrences {
            match finding.occurrences.iter_mut().find(|at| is_same_place(at, &place)) {
                Some(known) => {
                    known.source = known.source.take().or(place.source);
                    // Other samples put the same defect in other words. One that reports an element twice means two.
                    let told = known.detail.clone().unwrap_or_default();
                    if let Some(words) = words.as_ref().filter(|it| sample == ranked[0].0 && !told.contains(*it)) {
                        known.detail = Some(tidy(&format!("{told} {words}")));
                    }
                }
                None => {
                    place.detail = place.detail.or_else(|| words.clone());
                    finding.occurrences.push(place);
                }
            }
        }
    }
    let (severity, votes) = median(reports.iter(), total);
    finding.severity = severity.unwrap_or(finding.severity.min(Severity::Medium));
    if total > 1 && finding.weight != Weight::Unverified {
        finding.measurement = Some(format!("in {votes} of {total} samples"));
    }
    merged
}

/// Samples may see one defect and each cite another element, so that each report is outvoted. If most of them have such
/// a report, the gravest one's finding is given the severity that most of them reach.
fn scattered(reports: &BTreeMap<String, Reports>, total: usize) -> Option<(String, Severity)> {
    let mut outvoted = Vec::new();
    for (fingerprint, reports) in reports.iter().filter(|(_, it)| it[0].1.finding.weight != Weight::Unverified) {
        let voted = median(reports.iter(), total).0;
        outvoted.extend(reports.iter().filter(|(_, it)| Some(it.finding.severity) > voted).map(|it| (fingerprint, it)));
    }
    let severity = median(outvoted.iter().map(|(_, report)| *report), total).0?;
    let (fingerprint, _) = outvoted.iter().max_by_key(|(_, (_, it))| gravity(it))?;
    Some((fingerprint.to_string(), severity))
}
