//! Says what got worse since the baseline.
//!
//! A regression is a relation that held in the baseline and is now broken, between things whose content is the same.
//! Each rule has a direction, so that repairing a page is never a regression.

mod pair;
mod regression;
mod rules;
mod sight;
mod view;

use crate::{
    base::Failure,
    diff::shots::Revisit,
    evidence::{Finding, Severity, Shot, Snapshot, comparison::same_defect},
    inspect::scene::Scene,
};
use pair::Pair;
use regression::Regression;
use rules::RULES;

/// Places reported for one kind of regression on one shot.
const MAX_PLACES: usize = 100;
/// What goes wrong in a block of up to this height, such as a row of a form, is one defect with several effects.
const MAX_BLOCK_HEIGHT: f64 = 300.0;

pub fn rule_names() -> impl Iterator<Item = &'static str> {
    RULES.iter().map(|rule| rule.name)
}

/// The regressions of one shot that differs from its baseline.
pub fn findings(snapshot: &Snapshot, revisit: &Revisit) -> Result<Vec<Finding>, Failure> {
    let Revisit { shot, earlier, evidence: [then, now], layouts: [before, after], matching } = *revisit;
    let Some(matching) = matching.filter(|_| now.gathered.iter().any(|kind| kind == "layout")) else {
        return Ok(Vec::new());
    };
    let (old_image, image) = (snapshot.image(&earlier.image)?, snapshot.image(&shot.file)?);
    let old_shot = Shot { masks: earlier.masks.clone(), ..shot.clone() };
    let scenes = (Scene::new(&old_shot, then, before, &old_image), Scene::new(shot, now, after, &image));
    let Some(pair) = Pair::new(scenes.0, scenes.1, matching) else { return Ok(Vec::new()) };

    let mut relations = rules::relations::broken(&pair);
    let mut batches: Vec<(&rules::Rule, Vec<Regression>)> = Vec::new();
    for rule in RULES {
        batches.extend(rule.finders.iter().map(|find| (rule, find(&pair))));
        let of_relations = relations.extract_if(.., |(defect, _)| same_defect(rule.name).contains(defect));
        batches.push((rule, of_relations.map(|(_, found)| found).collect()));
    }
    let is_one_block = |a: usize, b: usize| {
        let (outer, inner) = (a.min(b), a.max(b));
        a == b || (before.holds(outer, inner) && before.elements[outer].rect.height <= MAX_BLOCK_HEIGHT)
    };
    let mut kept: Vec<(&rules::Rule, Regression)> = Vec::new();
    // A low one never speaks for a graver one.
    for least in [Severity::Medium, Severity::Low] {
        for (rule, found) in &mut batches {
            let is_news = |found: &Regression| kept.iter().all(|(_, graver)| !is_one_block(graver.scope, found.scope));
            let found = found.extract_if(.., |found| found.severity >= least);
            let found: Vec<Regression> = found.filter(is_news).take(MAX_PLACES).collect();
            kept.extend(found.into_iter().map(|found| (*rule, found)));
        }
    }
    Ok(kept.into_iter().map(|(rule, found)| found.into_finding(rule, &pair)).collect())
}
