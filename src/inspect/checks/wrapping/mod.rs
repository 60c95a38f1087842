//! Lines that break in the wrong place.

mod label;
mod lone_item;
mod words;

use crate::inspect::{defect::Defect, scene::Scene};

pub fn check(scene: &Scene) -> Vec<Defect> {
    let items = (0..scene.nodes.len()).filter_map(|row| lone_item::check(scene, row));
    items
        .chain(scene.paragraphs().filter_map(|lines| words::check(scene, lines).or_else(|| label::check(scene, lines))))
        .collect()
}
