//! A column's heading stands over its cells.

use std::collections::HashMap;

use super::least;
use crate::{
    evidence::Category,
    inspect::consistency::{
        Kind, Relation,
        structure::{Item, Structure, middle},
    },
};

pub static KIND: Kind = Kind {
    name: "column",
    rule: "misaligned",
    category: Category::Layout,
    fault: "Out of line: the column heading {element} does not stand over its cells, such as {other}",
    unit: " px from a shared edge or centre",
    advice: "Give the heading the text-align and padding that the cells of its column have.",
};

/// A heading may be set in by a sorting arrow or other padding, up to about this much.
const TOLERANCE: f64 = 32.0;
/// With fewer cells, there is no edge to line up with.
const MIN_CELLS: usize = 2;

pub fn measure(page: &Structure) -> Vec<Relation> {
    let scene = page.scene;
    let column_of = |cell: usize| {
        let rect = scene.element(cell).rect;
        let table = scene.layout.lineage(cell).find(|&up| scene.element(up).tag == "table");
        (table, rect.x.round() as i64, rect.width.round() as i64)
    };
    let filled =
        |tag: &'static str| page.contents.iter().flatten().filter(move |cell| scene.element(cell.element).tag == tag);
    let mut columns = HashMap::<_, Vec<&Item>>::new();
    filled("td").for_each(|cell| columns.entry(column_of(cell.element)).or_default().push(cell));
    let relation = |heading: &Item| {
        let cells = columns.remove(&column_of(heading.element)).filter(|cells| cells.len() >= MIN_CELLS)?;
        let own = heading.rect;
        let offsets = |cell: &&Item| {
            [own.x - cell.rect.x, middle(&own).0 - middle(&cell.rect).0, own.right() - cell.rect.right()]
        };
        let is_over_one = cells.iter().any(|cell| cell.rect.x < own.right() && own.x < cell.rect.right());
        // Rules between the columns often make up for it.
        let relation = KIND.between(heading.element, cells[0].element, own.union(&cells[0].rect));
        Some(
            relation
                .off_by(least(cells.iter().flat_map(offsets)), TOLERANCE)
                .meant_if(is_over_one || own.y > cells[0].rect.y)
                .low_if(true),
        )
    };
    filled("th").filter_map(relation).collect()
}
