//! Controls and labels that stand side by side on the screen, though they are in different columns of the markup.

use std::collections::{HashMap, HashSet};

use super::{Item, Row, Shape, Structure, middle};
use crate::inspect::scene::SLACK;

/// The widest gutter between a form's columns.
const GUTTER: f64 = 32.0;
/// Neighbours' middles are less than the height of a control apart, so they are in the same band or the next.
const BAND: f64 = 40.0;

/// A row of two for each such pair that no element's own rows have.
pub fn find(page: &Structure) -> Vec<Row> {
    let scene = page.scene;
    let known: HashSet<usize> = page
        .neighbours()
        .filter(|(_, left, right)| left.one_line && right.one_line)
        .map(|(_, _, right)| right.left.element)
        .collect();
    let controls = || page.boxes().filter(|part| part.is_control()).filter_map(|part| page.items[part.element]);
    let labels = page.items.iter().flatten().filter(|item| item.one_line && scene.element(item.element).tag == "label");
    let band = |item: &Item| (middle(&item.rect).1 / BAND) as i64;
    let mut bands = HashMap::<i64, Vec<Item>>::new();
    controls().chain(labels.copied()).for_each(|item| bands.entry(band(&item)).or_default().push(item));
    let row = |right: Item| {
        let is_beside = |left: &&Item| {
            (-SLACK..=GUTTER).contains(&(right.rect.x - left.rect.right()))
                && left.rect.y < right.rect.bottom()
                && right.rect.y < left.rect.bottom()
                && (left.main.is_control() || right.main.shape == Shape::Field)
                && page.surfaces[left.element].frame == page.surfaces[right.element].frame
        };
        let mut near = (-1..=1).filter_map(|step| bands.get(&(band(&right) + step))).flatten().filter(is_beside);
        // Beside two that are stacked, it cannot be level with both.
        let left = *near.next().filter(|_| near.next().is_none())?;
        let (from_left, from_right) = scene.branches(left.element, right.element)?;
        let mut between = scene.path(left.element, from_left).chain(scene.path(right.element, from_right));
        let parent = scene.layout.parent(from_left).filter(|_| !between.any(|at| scene.style(at).is_out_of_flow()))?;
        Some(Row { parent, items: vec![left, right] })
    };
    controls().filter(|item| !known.contains(&item.element)).filter_map(row).collect()
}
