//! A regression is also a change, and may be a defect that the inspector reports. It is one finding all the same.

use super::{Case, fingerprint, waivers::Waived};
use crate::{
    api::gate::Gate,
    evidence::{
        Finding, INSPECTOR, Occurrence, Weight,
        comparison::{VISUAL_CHANGE, is_regression, same_defect},
    },
};

/// Two boxes are at one place if they share this much of the smaller.
const SHARED_AREA: f64 = 0.5;
/// A changed region reaches a little past its element.
const MARGIN: f64 = 8.0;

/// Leaves each place to one finding: the graver of a regression and a defect, and a regression before a mere change.
/// Between equals the defect stays, since it outlasts an approval.
pub fn resolve(found: &mut Vec<Waived>, case: &Case) {
    let regressions: Vec<usize> = (0..found.len()).filter(|&at| is_regression(&found[at].finding.rule)).collect();
    if regressions.is_empty() {
        return;
    }
    let had_places: Vec<bool> = found.iter().map(|it| !it.finding.occurrences.is_empty()).collect();
    for &regression in &regressions {
        for other in 0..found.len() {
            let Ok([own, other]) = found.get_disjoint_mut([regression, other]) else { continue };
            if !may_be_same(&own.finding, &other.finding) {
                continue;
            }
            let (graver, lesser) =
                if own.finding.severity > other.finding.severity { (own, other) } else { (other, own) };
            // What blocks whatever its severity stays.
            if lesser.finding.weight <= Weight::BySeverity {
                give_way(&mut lesser.finding, &graver.finding, case);
            }
        }
    }
    for &regression in &regressions {
        for other in 0..found.len() {
            if let Ok([own, change]) = found.get_disjoint_mut([regression, other])
                && change.finding.rule == VISUAL_CHANGE
            {
                take_over(&mut own.finding, &mut change.finding, &case.policy.gate);
            }
        }
    }
    let mut had_places = had_places.into_iter();
    found.retain_mut(|it| {
        let (had_places, places) = (had_places.next() == Some(true), &it.finding.occurrences);
        it.whole |= had_places && places.iter().all(|at| at.waived);
        !had_places || !places.is_empty()
    });
}

fn may_be_same(regression: &Finding, other: &Finding) -> bool {
    other.reviewer == INSPECTOR && same_defect(&regression.rule).contains(&other.rule.as_str())
}

/// An excused finding speaks only for its own element, or an old defect would hide each new one in its box.
fn give_way(lesser: &mut Finding, graver: &Finding, case: &Case) {
    let own = fingerprint(graver);
    let is_accepted = case.accepted.iter().any(|accepted| accepted.fingerprint == own);
    let coincide = |told: &Occurrence, at: &Occurrence| {
        let shares_area = told.rect.zip(at.rect).is_some_and(|(a, b)| {
            a.intersection(&b).is_some_and(|shared| shared.area() >= a.area().min(b.area()) * SHARED_AREA)
        });
        let is_same_element = at.selector.is_some() && told.selector == at.selector;
        (&told.shot, &told.image) == (&at.shot, &at.image)
            && (is_same_element || (shares_area && !told.waived && !is_accepted))
    };
    lesser.occurrences.retain(|at| !graver.occurrences.iter().any(|told| coincide(told, at)));
}

/// A regression that counts speaks for the change at its place, and blocks if that would have.
fn take_over(regression: &mut Finding, change: &mut Finding, gate: &Gate) {
    let is_told = |at: &Occurrence| {
        regression.occurrences.iter().filter(|own| !own.waived && own.shot == at.shot).any(|own| {
            let is_within = own.rect.zip(at.rect).is_some_and(|(own, changed)| {
                own.grown(MARGIN).intersection(&changed).is_some_and(|part| part.area() >= changed.area() * SHARED_AREA)
            });
            is_within || own.selector == at.selector
        })
    };
    let told: Vec<Occurrence> = change.occurrences.extract_if(.., |at| is_told(at)).collect();
    if gate.fail_on_change && told.iter().any(|at| !at.waived) {
        regression.weight = Weight::Blocking;
    }
}
