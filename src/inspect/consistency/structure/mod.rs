//! A page as a user reads it: parts, the rows that they stand in, and groups of like things.

mod beside;
mod groups;
mod ink;
mod items;
mod parts;
mod surfaces;

use crate::inspect::scene::Scene;
pub use groups::{Direction, Group, usual};
pub use ink::ink_in;
pub use items::{Item, Row};
pub use parts::{Letters, Part, Shape, middle};
pub use surfaces::{ROUND, Surface};

pub struct Structure<'a> {
    pub scene: &'a Scene<'a>,
    /// By element.
    pub surfaces: Vec<Surface>,
    /// What shows of each element.
    pub items: Vec<Option<Item>>,
    /// What is in the flow of each element, without the element's own box.
    pub contents: Vec<Option<Item>>,
    pub rows: Vec<Row>,
    pub groups: Vec<Group>,
}

impl<'a> Structure<'a> {
    pub fn new(scene: &'a Scene<'a>) -> Self {
        let none = vec![None; scene.nodes.len()];
        let surfaces = surfaces::derive(scene);
        let mut page = Self { scene, surfaces, items: none.clone(), contents: none, rows: vec![], groups: vec![] };
        // Children come after their parents.
        (0..scene.nodes.len()).rev().for_each(|index| page.read_item(index));
        let across_columns = beside::find(&page);
        page.rows.extend(across_columns);
        page.groups = groups::find(&page);
        page
    }

    /// The elements that are one part each: fields, buttons, pictures and other boxes.
    pub fn boxes(&self) -> impl Iterator<Item = &Part> {
        let own = |item: &&Item| item.main.element == item.element && item.main.shape != Shape::Text;
        self.items.iter().flatten().filter(own).map(|item| &item.main)
    }

    /// The items that are positioned outside the flow, and so are in no row or group.
    pub fn placed(&self) -> impl Iterator<Item = &Item> {
        self.items.iter().flatten().filter(|item| self.scene.style(item.element).is_out_of_flow())
    }

    /// Items that stand side by side, the left one first, with their row.
    pub fn neighbours(&self) -> impl Iterator<Item = (&Row, &Item, &Item)> {
        self.rows.iter().flat_map(|row| row.items.windows(2).map(move |pair| (row, &pair[0], &pair[1])))
    }

    /// Whether the element is in one with any of these tags.
    pub fn is_in(&self, index: usize, tags: &[&str]) -> bool {
        self.scene.layout.lineage(index).any(|up| tags.contains(&self.scene.element(up).tag.as_str()))
    }
}
