//! One root cause is one issue.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet, HashMap},
};

use super::{Case, gate, region, waivers::Waived};
pub use crate::evidence::memory::{digest, fingerprint};
use crate::evidence::{Issue, Occurrence, Weight, memory::CRITERION};

/// The pages on which the issue shows and is not waived.
pub fn pages(issue: &Issue) -> BTreeSet<&str> {
    issue.occurrences.iter().filter(|at| !at.waived).map(|at| at.page.as_str()).collect()
}

/// Issues that have a standing but no id yet.
pub fn merge(findings: impl Iterator<Item = Waived>, case: &Case) -> Vec<Issue> {
    let mut causes: BTreeMap<String, Vec<Waived>> = BTreeMap::new();
    for found in findings {
        causes.entry(fingerprint(&found.finding)).or_default().push(found);
    }
    let order: HashMap<&str, usize> =
        case.manifest.shots.iter().enumerate().map(|(n, shot)| (shot.id.as_str(), n)).collect();
    causes.into_iter().map(|(fingerprint, group)| issue(fingerprint, group, &order, case)).collect()
}

fn issue(fingerprint: String, mut group: Vec<Waived>, order: &HashMap<&str, usize>, case: &Case) -> Issue {
    // The worst finding that counts speaks for the group, and its places come first.
    group.sort_by_cached_key(|Waived { finding, whole, .. }| {
        let first = finding.occurrences.first();
        let place =
            first.map(|at| (order.get(at.shot.as_str()).copied(), at.rect.map(|rect| (rect.y as i64, rect.x as i64))));
        let gravity = (finding.weight == Weight::Unverified, Reverse(finding.severity), finding.rule != CRITERION);
        (*whole, gravity, place, finding.description.clone())
    });
    let Waived { finding: lead, whole: waived, .. } = &group[0];
    let weight = group.iter().filter(|other| !other.whole).map(|other| other.finding.weight).max().unwrap_or_default();
    let mut seen = BTreeSet::new();
    let places = group.iter().flat_map(|other| &other.finding.occurrences);
    let mut occurrences: Vec<Occurrence> = places.filter(|at| seen.insert(format!("{at:?}"))).cloned().collect();
    occurrences.sort_by_key(|at| at.waived);
    let reviewers = group.iter().flat_map(|other| other.finding.agreed_by.iter().chain([&other.finding.reviewer]));
    let agreed_by: BTreeSet<&String> = reviewers.filter(|reviewer| **reviewer != lead.reviewer).collect();
    let mut issue = Issue {
        id: String::new(),
        category: lead.category,
        severity: lead.severity,
        description: lead.description.clone(),
        screenshot_region: region::in_words(&occurrences, case.manifest),
        recommendation: lead.recommendation.clone(),
        measurement: lead.measurement.clone(),
        rule: lead.rule.clone(),
        reviewer: lead.reviewer.clone(),
        agreed_by: agreed_by.into_iter().cloned().collect(),
        fingerprint,
        standing: crate::evidence::run::Standing::Waived,
        new: false,
        first_run: 0,
        waiver: group.iter().find_map(|other| other.by.clone()),
        occurrences,
    };
    if !waived {
        issue.standing = gate::standing(&issue, weight, case);
    }
    issue
}
