//! What shows of each element, and the rows in which an element's children stand.

use super::{Part, Shape, Structure};
use crate::{evidence::Rect, inspect::scene::SLACK};

/// Letters reach about this share of a capital's height above and below it.
const OVERSHOOT: f64 = 0.15;

/// An element with all that is in it, or one line of an element's own text.
#[derive(Clone, Copy, Debug)]
pub struct Item {
    pub element: usize,
    /// Around all of its parts.
    pub rect: Rect,
    /// The parts at the two ends of its first line.
    pub left: Part,
    pub right: Part,
    /// The first part of that line that is more than an icon, if there is one.
    pub main: Part,
    pub one_line: bool,
}

/// Two or more items side by side in one element, from left to right.
pub struct Row {
    pub parent: usize,
    pub items: Vec<Item>,
}

impl Item {
    fn of(part: Part) -> Self {
        let one_line = !matches!(part.shape, Shape::Panel | Shape::Picture);
        Self { element: part.element, rect: part.rect, left: part, right: part, main: part, one_line }
    }

    /// From where to where it takes up the height of its row.
    fn band(&self) -> (f64, f64) {
        let reach = if self.main.shape == Shape::Text { self.main.rect.height * OVERSHOOT } else { -SLACK };
        (self.rect.y - reach, self.rect.bottom() + reach)
    }
}

impl Structure<'_> {
    /// Its children must have been read.
    pub(super) fn read_item(&mut self, index: usize) {
        let (scene, node) = (self.scene, &self.scene.nodes[index]);
        // The labels of a chart stand where its data puts them.
        let is_drawn = scene.layout.parent(index).is_some_and(|up| scene.element(up).tag == "svg");
        if node.hidden || node.turned || is_drawn || (scene.is_behind_dialog(index) && node.children.is_empty()) {
            return;
        }
        let in_flow = node.children.iter().filter(|&&child| !scene.style(child).is_out_of_flow());
        let mut items: Vec<Item> = in_flow.filter_map(|&child| self.items[child]).collect();
        if !scene.is_behind_dialog(index) {
            items.extend(self.lines(index).map(Item::of));
        }
        let rows = into_rows(items);
        let content = join(index, &rows);
        self.items[index] = self.part(index, content.as_ref()).map(Item::of).or(content);
        self.contents[index] = content;
        let plain = rows.into_iter().filter(|row| row.len() > 1 && is_side_by_side(row));
        self.rows.extend(plain.map(|items| Row { parent: index, items }));
    }
}

/// From top to bottom, each from left to right.
pub(super) fn into_rows(mut items: Vec<Item>) -> Vec<Vec<Item>> {
    items.sort_by(|a, b| a.band().0.total_cmp(&b.band().0));
    let (mut rows, mut end) = (Vec::<Vec<Item>>::new(), f64::MIN);
    for item in items {
        let (top, bottom) = item.band();
        match rows.last_mut() {
            Some(row) if top < end => row.push(item),
            _ => rows.push(vec![item]),
        }
        end = end.max(bottom);
    }
    rows.iter_mut().for_each(|row| row.sort_by(|a, b| a.rect.x.total_cmp(&b.rect.x)));
    rows
}

/// False if a tall item has several others stacked beside it.
pub(super) fn is_side_by_side(row: &[Item]) -> bool {
    row.windows(2).all(|pair| pair[1].rect.x >= pair[0].rect.right() - 2.0 * SLACK)
}

fn join(element: usize, rows: &[Vec<Item>]) -> Option<Item> {
    let first = rows.first()?;
    let rect = rows.iter().flatten().map(|item| item.rect).reduce(|all, next| all.union(&next))?;
    let (left, right) = (first.first()?, first.last()?);
    let main = first.iter().find(|item| item.main.shape != Shape::Icon).unwrap_or(left).main;
    let one_line = rows.len() == 1 && is_side_by_side(first) && first.iter().all(|item| item.one_line);
    Some(Item { element, rect, left: left.left, right: right.right, main, one_line })
}
