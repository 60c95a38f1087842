//! The inspector: measured findings, with no baseline and no model.

mod checks;
pub mod consistency;
mod defect;
pub mod scene;
mod states;
mod widths;
mod wording;

use std::{
    cmp::Reverse,
    collections::{BTreeMap, btree_map::Entry},
};

use rayon::prelude::*;

use crate::{
    base::Failure,
    evidence::{Finding, Shot, Snapshot, Weight},
};
use checks::{CHECKS, Needs};
use scene::Scene;

/// Runs every check on every shot. There is one finding for each rule, cause and grade, in that order.
pub fn inspect(snapshot: &Snapshot) -> Result<Vec<Finding>, Failure> {
    let by_shot = snapshot.manifest.shots.par_iter().map(|shot| {
        let (mut findings, samples) = inspect_shot(snapshot, shot)?;
        findings.extend(widths::inspect(snapshot, shot)?);
        Ok((merge(findings), samples))
    });
    let (findings, samples): (Vec<_>, Vec<_>) = by_shot.collect::<Result<_, Failure>>()?;
    let odd_pages = consistency::odd_pages(samples.into_iter().flatten());
    let mut findings = merge(findings.into_iter().flatten().chain(odd_pages));
    states::drop_repeats(&mut findings, &snapshot.manifest.shots);
    Ok(findings)
}

/// The inspector's rules. `axe/` stands for those of axe-core.
pub fn rule_names() -> impl Iterator<Item = &'static str> {
    let names = CHECKS.iter().map(|check| if check.rule == "axe" { "axe/" } else { check.rule });
    names.filter(|&name| name != checks::CONSISTENCY.rule).chain(consistency::rule_names())
}

fn inspect_shot(snapshot: &Snapshot, shot: &Shot) -> Result<(Vec<Finding>, Vec<consistency::Sample>), Failure> {
    let (evidence, image) = (snapshot.evidence(shot)?, snapshot.image(&shot.file)?);
    let no_layout = Default::default();
    let scene = Scene::new(shot, &evidence, evidence.layout.as_ref().unwrap_or(&no_layout), &image);
    let has_layout = evidence.gathered.iter().any(|kind| kind == "layout");
    let checks = CHECKS.iter().filter(|check| has_layout || check.needs == Needs::Nothing);
    let found = checks.flat_map(|check| check.run(&scene).map(move |defect| (check, defect))).collect();
    let findings = defect::fold_requests(found).into_iter().map(|(check, defect)| defect.into_finding(check, &scene));
    Ok((findings.collect(), if has_layout { consistency::samples(&scene) } else { Vec::new() }))
}

/// Joins findings with the same rule, cause and grade, the worst grade first. Grades stay apart so that a waiver of the
/// worst place leaves the others at their own.
fn merge(findings: impl IntoIterator<Item = Finding>) -> Vec<Finding> {
    let mut merged = BTreeMap::<_, Finding>::new();
    for mut finding in findings {
        // What would make a failed proof meant is a line for each page.
        let remedy = matches!(finding.weight, Weight::Disproves(_)).then(|| finding.recommendation.clone());
        let grade = Reverse((finding.severity, finding.weight));
        match merged.entry((finding.rule.clone(), finding.cause.clone(), grade, remedy)) {
            Entry::Vacant(slot) => drop(slot.insert(finding)),
            Entry::Occupied(slot) => slot.into_mut().occurrences.append(&mut finding.occurrences),
        }
    }
    merged.into_values().collect()
}
