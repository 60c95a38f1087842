//! On the shot of an open menu, tab, disclosure or dialog, only what was opened is judged.

use std::collections::{HashMap, HashSet};

use super::{defect::Defect, scene::Scene};
use crate::evidence::{Finding, Occurrence, Shot, Weight, page::SymptomKind, proof::Claim};

/// `defect` as it counts on this shot, if it does. The page's own shots answer for the rest, and for its proofs.
pub fn narrow(scene: &Scene, defect: Defect) -> Option<Defect> {
    let Some(state) = &scene.shot.state else { return Some(defect) };
    let root_of = |index: usize| scene.layout.lineage(index).find(|at| state.opened.contains(at));
    let floats = |index: usize, root: usize| scene.path(index, root).any(|at| scene.style(at).is_out_of_flow());
    // What floats is meant to cover the page.
    let is_to_blame = |(kind, elements): &(SymptomKind, Vec<usize>)| {
        elements.iter().any(|&at| root_of(at).is_some_and(|root| *kind != SymptomKind::Overlap || !floats(at, root)))
    };
    let is_about_it = defect.element.is_none_or(|at| root_of(at).is_some()) || defect.symptoms.iter().any(is_to_blame);
    match defect.weight {
        _ if !is_about_it => None,
        Weight::Disproves(Claim::Application) => None,
        Weight::Disproves(_) => Some(Defect { weight: Weight::BySeverity, ..defect }),
        _ => Some(defect),
    }
}

/// Takes from each state the places that the closed page has too, or that an earlier state of it has.
pub fn drop_repeats(findings: &mut Vec<Finding>, shots: &[Shot]) {
    let closed: HashMap<&str, &str> =
        shots.iter().filter_map(|shot| Some((shot.id.as_str(), shot.state.as_ref()?.closed_shot.as_str()))).collect();
    let key = |rule: &str, cause: &str, shot: &str, at: &Occurrence| {
        (rule.to_owned(), cause.to_owned(), shot.to_owned(), at.selector.clone())
    };
    let mut seen = HashSet::new();
    for Finding { rule, cause, occurrences, .. } in findings.iter().filter(|_| !closed.is_empty()) {
        let on_closed = occurrences.iter().filter(|at| !closed.contains_key(at.shot.as_str()));
        seen.extend(on_closed.map(|at| key(rule, cause, &at.shot, at)));
    }
    for Finding { rule, cause, occurrences, .. } in findings.iter_mut() {
        occurrences
            .retain(|at| closed.get(at.shot.as_str()).is_none_or(|shot| seen.insert(key(rule, cause, shot, at))));
    }
    findings.retain(|finding| !finding.occurrences.is_empty());
}
