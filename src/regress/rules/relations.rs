//! The inspector's relations between like things, where they held in the baseline and are broken now.

use std::collections::HashMap;

use super::look;
use crate::{
    inspect::consistency::{self, Relation},
    regress::{pair::Pair, regression::Regression},
};

/// Kinds of relation that nobody breaks on purpose once they have held, although a page may never have had them.
const NEVER_GIVEN_UP: [&str; 5] = ["level", "centre", "caption", "list", "squeeze"];
/// Kinds that a design sometimes gives up. They are low, and count only where the markup is as it was.
const SELDOM_GIVEN_UP: [&str; 7] = ["column", "gap", "height", "width", "icon", "wrap", "theme"];

/// Each with the inspector's rule for it.
pub fn broken(pair: &Pair) -> Vec<(&'static str, Regression)> {
    let is_sure = |it: &Relation| it.severity.is_some() || NEVER_GIVEN_UP.contains(&it.kind.name);
    let counts = |it: &Relation| it.is_broken() && (is_sure(it) || SELDOM_GIVEN_UP.contains(&it.kind.name));
    let broken: Vec<Relation> = consistency::relations(&pair.after).into_iter().filter(counts).collect();
    if broken.is_empty() {
        return Vec::new();
    }
    let mut held: HashMap<(&str, usize), bool> = HashMap::new();
    for relation in consistency::relations(&pair.before) {
        *held.entry((relation.kind.name, relation.element)).or_insert(true) &= relation.holds();
    }
    let report = |relation: &Relation| {
        let (at, other) = (pair.then(relation.element)?, pair.then(relation.other)?);
        held.get(&(relation.kind.name, at.was)).filter(|&&held| held)?;
        pair.shared_block(at, other).filter(|_| is_sure(relation) || pair.has_same_markup(at))?;
        let found = Regression::new(pair, at.was, at, relation.describe(&pair.after)).measured(relation.measurement());
        // Links lose their look together, through one rule of a style sheet.
        let cause = (relation.kind.name == "link").then(|| look::link_cause(pair, at));
        Some((relation.kind.rule, Regression { rect: relation.area, cause, ..found }.low_if(!is_sure(relation))))
    };
    broken.iter().filter_map(report).collect()
}
