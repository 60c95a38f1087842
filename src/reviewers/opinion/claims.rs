//! Turns a reviewer's claims into findings.

use std::collections::{BTreeMap, BTreeSet};

use super::citation::{Place, given, locate};
use crate::{
    evidence::{
        Finding, Occurrence, Severity, Weight,
        text::{clip, one_line},
    },
    reviewers::{criteria, reply::Claim, screen::Screen},
};

/// `claim` as a finding, unverified unless its citation checks out on one of the screens that the model was `shown`.
/// Its cause is what it cites, never its wording, so that it is the same issue in the next run.
pub fn check(reviewer: &str, claim: &Claim, shown: &[&Screen], criteria: &[String]) -> Finding {
    let screen = shown.iter().find(|screen| Some(screen.shot.id.as_str()) == given(&claim.shot));
    let place = screen.ok_or_else(|| "it names no shot that the reviewer was given".to_owned()).and_then(|screen| {
        let is_cited = |&(index, _): &(usize, &String)| given(&claim.criterion) == Some(&criteria::id(index));
        let absent = criteria
            .iter()
            .enumerate()
            .find(is_cited)
            .map(|(_, criterion)| Place { at: Occurrence::on(screen.shot), anchor: criterion.clone() });
        let place = locate(screen, given(&claim.element), given(&claim.quote))?.or(absent);
        place.ok_or_else(|| "it cites no element, text or criterion".to_owned())
    });
    let (weight, cause, measurement, at) = match place {
        Ok(Place { at, anchor }) => (Weight::BySeverity, anchor, None, Some(at)),
        Err(why) => {
            let cited = [&claim.shot, &claim.element, &claim.quote].map(|field| given(field).unwrap_or_default());
            let at = screen.map(|screen| Occurrence::on(screen.shot));
            (Weight::Unverified, clip(&format!("unverified {cited:?}"), 300), Some(format!("unverified: {why}")), at)
        }
    };
    Finding {
        reviewer: reviewer.to_owned(),
        rule: format!("review/{}", claim.category),
        cause,
        category: claim.category,
        severity: claim.severity,
        weight,
        description: tidy(&claim.description),
        measurement,
        recommendation: tidy(&claim.recommendation),
        agreed_by: Vec::new(),
        occurrences: at.into_iter().collect(),
    }
}

/// A model's sentence, fit to keep.
pub fn tidy(text: &str) -> String {
    clip(&one_line(text), 600)
}

/// One finding for each cause. Its severity is the median of the samples', where a sample that did not report it
/// counts as the mildest; what only a minority saw is kept, and is at most medium.
pub fn across_samples(samples: Vec<Vec<Finding>>) -> Vec<Finding> {
    let total = samples.len();
    let mut causes: BTreeMap<(String, String), Vec<(usize, Finding)>> = BTreeMap::new();
    for (sample, findings) in samples.into_iter().enumerate() {
        for finding in findings {
            causes.entry((finding.rule.clone(), finding.cause.clone())).or_default().push((sample, finding));
        }
    }
    let merge = |mut reports: Vec<(usize, Finding)>| {
        reports.sort_by_key(|(_, finding)| std::cmp::Reverse(finding.severity));
        let mut seen = BTreeSet::new();
        let votes: Vec<Severity> =
            reports.iter().filter(|(sample, _)| seen.insert(*sample)).map(|(_, found)| found.severity).collect();
        let mut reports = reports.into_iter().map(|(_, finding)| finding);
        let mut merged = reports.next().expect("each cause has a report");
        reports.for_each(|other| add_places(&mut merged, other));
        merged.severity = votes.get((total - 1) / 2).copied().unwrap_or(merged.severity.min(Severity::Medium));
        if total > 1 && merged.weight != Weight::Unverified {
            merged.measurement = Some(format!("in {} of {total} samples", votes.len()));
        }
        merged
    };
    let mut findings: Vec<Finding> = causes.into_values().map(merge).collect();
    findings.sort_by_key(|finding| std::cmp::Reverse((finding.weight, finding.severity)));
    findings
}

/// Adds the places of `other` that `finding` lacks, each with its own words.
pub fn add_places(finding: &mut Finding, other: Finding) {
    for mut place in other.occurrences {
        if !finding.occurrences.iter().any(|at| at.shot == place.shot && at.selector == place.selector) {
            place.detail =
                place.detail.or_else(|| Some(other.description.clone()).filter(|words| *words != finding.description));
            finding.occurrences.push(place);
        }
    }
}
