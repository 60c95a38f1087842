//! Marks by the cells of the picture that they touch, so that finding the neighbours of one does not mean looking at all.

use std::{borrow::Cow, ops::RangeInclusive};

use super::Mark;
use crate::evidence::Rect;

/// About a word by two lines of text, so that a cell holds few marks and a mark spans few cells.
const CELL: (f64, f64) = (96.0, 48.0);
/// A mark that spans more columns is kept once for each row.
const WIDEST: usize = 4;
/// Up to this many cells are read side by side, so that a search can stop at its first answer. More are sorted.
const MERGED_LAZILY: usize = 12;
/// A cell with more marks is a pile. Only its last are found, which bounds the cost of every search.
const FULLEST: usize = 256;

pub struct Grid {
    /// Each row has a cell for each column, and then one for its wide marks. A cell's indexes ascend.
    rows: Vec<Vec<Vec<usize>>>,
    columns: usize,
}

/// Indexes of marks, ascending and each once.
pub struct Near<'g>(Vec<(Cow<'g, [usize]>, std::ops::Range<usize>)>);

/// The first and the last of `count` cells hold all that is beside the picture.
fn span(from: f64, to: f64, cell: f64, count: usize) -> RangeInclusive<usize> {
    let place = |at: f64| ((at / cell + 1.0) as usize).min(count - 1);
    place(from)..=place(to.max(from))
}

impl Grid {
    pub fn new(marks: &[Mark], picture: &Rect, wanted: impl Fn(&Mark) -> bool) -> Self {
        let columns = (picture.width / CELL.0) as usize + 3;
        let mut grid =
            Self { rows: vec![vec![Vec::new(); columns + 1]; (picture.height / CELL.1) as usize + 3], columns };
        for (index, mark) in marks.iter().enumerate().filter(|(_, mark)| wanted(mark)) {
            let (rows, across) = grid.cells(&mark.shown);
            let across = if across.end() - across.start() < WIDEST { across } else { columns..=columns };
            grid.rows[rows].iter_mut().flat_map(|row| &mut row[across.clone()]).for_each(|cell| cell.push(index));
        }
        grid
    }

    fn cells(&self, area: &Rect) -> (RangeInclusive<usize>, RangeInclusive<usize>) {
        (span(area.y, area.bottom(), CELL.1, self.rows.len()), span(area.x, area.right(), CELL.0, self.columns))
    }

    /// Every mark that touches `area`, unless that is in a pile, and some that are only near it.
    pub fn near(&self, area: &Rect) -> Near<'_> {
        let (rows, across) = self.cells(area);
        let cells = self.rows[rows].iter().flat_map(|row| row[across.clone()].iter().chain([&row[self.columns]]));
        let cells: Vec<&[usize]> =
            cells.filter(|cell| !cell.is_empty()).map(|cell| &cell[cell.len().saturating_sub(FULLEST)..]).collect();
        if cells.len() <= MERGED_LAZILY {
            return Near(cells.into_iter().map(|cell| (cell.into(), 0..cell.len())).collect());
        }
        let mut all = cells.concat();
        all.sort_unstable();
        all.dedup();
        let whole = 0..all.len();
        Near(vec![(all.into(), whole)])
    }
}

impl Iterator for Near<'_> {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        self.0.retain(|(_, left)| left.start < left.end);
        let first = self.0.iter().map(|(cell, left)| cell[left.start]).min()?;
        self.0.iter_mut().for_each(|(cell, left)| left.start += usize::from(cell[left.start] == first));
        Some(first)
    }
}

impl DoubleEndedIterator for Near<'_> {
    fn next_back(&mut self) -> Option<usize> {
        self.0.retain(|(_, left)| left.start < left.end);
        let last = self.0.iter().map(|(cell, left)| cell[left.end - 1]).max()?;
        self.0.iter_mut().for_each(|(cell, left)| left.end -= usize::from(cell[left.end - 1] == last));
        Some(last)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn rect() -> impl Strategy<Value = Rect> {
        (-200.0..1200.0, -200.0..900.0, 1.0..700.0, 1.0..200.0)
            .prop_map(|(x, y, width, height)| Rect::new(x, y, width, height))
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn it_finds_what_looking_at_every_mark_finds_in_either_order(boxes in prop::collection::vec(rect(), 0..40), area in rect()) {
            let marks = Vec::from_iter(boxes.iter().map(|shown| Mark::of_content(0, *shown)));
            let grid = Grid::new(&marks, &Rect::new(0.0, 0.0, 1000.0, 700.0), |_| true);
            let touches = |index: &usize| boxes[*index].intersection(&area).is_some();
            let all = || (0..boxes.len()).filter(touches);
            prop_assert!(grid.near(&area).filter(touches).eq(all()));
            prop_assert!(grid.near(&area).rev().filter(touches).eq(all().rev()));
        }
    }
}
