//! Like things should look alike. A page is read as a [`Structure`] of groups and neighbours, and each file in
//! `relations/` measures how far they are from one thing that they usually share.

mod pages;
mod relation;
mod relations;
mod structure;

use super::{defect::Defect, scene::Scene};
pub(super) use pages::{Sample, odd_pages, samples};
pub use relation::{Kind, Relation};
use structure::Structure;

/// Every relation of the scene, whether it holds or not.
pub fn relations(scene: &Scene) -> Vec<Relation> {
    let page = Structure::new(scene);
    relations::ALL.iter().flat_map(|(_, measure)| measure(&page)).collect()
}

/// The relations that are broken, and that nobody is likely to have meant so.
pub(super) fn check(scene: &Scene) -> Vec<Defect> {
    relations(scene).iter().filter_map(|relation| relation.defect(scene)).collect()
}

pub(super) fn rule_names() -> impl Iterator<Item = &'static str> {
    let mut names: Vec<_> = relations::ALL.iter().map(|(kind, _)| kind.rule).collect();
    names.dedup();
    names.into_iter().chain([pages::RULE])
}
