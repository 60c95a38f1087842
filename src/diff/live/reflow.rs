//! What live content pushes about when it changes size. The comparison of pixels allows only for a push up or down.

use std::collections::{BTreeMap, BTreeSet};

use super::{drawing, structure::Structure};
use crate::{
    diff::explain::{Matching, edits::NOTICEABLE},
    evidence::{Rect, page::Layout},
};

/// Only a block of up to this many elements, such as a tile with a figure, is taken to be as wide as its contents.
const SMALL_BLOCK: usize = 12;

/// An element in the earlier and the later layout.
pub type Pair = [usize; 2];

/// A box beside one that has grown or shrunk.
pub struct Column {
    pub pair: Pair,
    /// It, for the whole height of its parent.
    pub boxes: [Rect; 2],
    /// Whether all that is in it has kept its place there.
    pub is_rigid: bool,
}

pub struct Reflow<'a> {
    pub layouts: [&'a Layout; 2],
    pub matching: &'a Matching,
    pub structure: &'a Structure<'a>,
}

fn differ(a: f64, b: f64) -> bool {
    // Even a fraction of a pixel changes how the text after it is smoothed.
    (a - b).abs() >= NOTICEABLE / 10.0
}

impl Reflow<'_> {
    /// The boxes, before and after, of what the `live` elements have pushed.
    pub fn boxes(&self, live: &[Pair]) -> Vec<[Rect; 2]> {
        let growth = |pair: Pair| (self.breadth(0, pair[0]) - self.breadth(1, pair[1])).abs();
        let slack = live.iter().map(|&pair| growth(pair)).sum::<f64>() + 1.0;
        let pushing = live.iter().filter(|&&pair| differ(growth(pair), 0.0) || self.is_in_table(pair[1]));
        let mut scopes: Vec<Pair> = pushing.filter_map(|&pair| self.scope(pair[1], slack)).collect();
        scopes.sort_unstable();
        scopes.dedup();
        let sideways = scopes.into_iter().flat_map(|scope| self.pushed_sideways(scope));
        sideways.chain(live.iter().filter_map(|pair| Some(self.rects(self.grown(pair[1]).next()?)))).collect()
    }

    /// The element and all that is in it.
    pub fn within(&self, side: usize, index: usize) -> Vec<usize> {
        let (mut all, mut next) = (vec![index], 0);
        while let Some(&parent) = all.get(next) {
            all.extend(self.structure.children(side, parent));
            next += 1;
        }
        all
    }

    pub fn rects(&self, pair: Pair) -> [Rect; 2] {
        [0, 1].map(|side| self.layouts[side].elements[pair[side]].rect)
    }

    /// The box around the element's own text on each side.
    pub fn lines(&self, pair: Pair) -> Option<[Rect; 2]> {
        let of = |side: usize| self.layouts[side].elements[pair[side]].lines.iter().copied().reduce(|a, b| a.union(&b));
        Some([of(0)?, of(1)?])
    }

    fn pair(&self, is: usize) -> Option<Pair> {
        Some([self.matching.in_before[is]?, is])
    }

    fn lineage(&self, is: usize) -> impl Iterator<Item = Pair> {
        self.layouts[1].lineage(is).map_while(|up| self.pair(up))
    }

    fn is_in_table(&self, is: usize) -> bool {
        self.layouts[1].lineage(is).any(|up| self.layouts[1].style(up).display.contains("table"))
    }

    /// How much room its words and pictures ask for.
    fn breadth(&self, side: usize, index: usize) -> f64 {
        let (layout, all) = (self.layouts[side], self.within(side, index));
        let own = |&at: &usize| match &layout.elements[at] {
            it if it.lines.is_empty() && self.structure.children(side, at).is_empty() => it.rect.width,
            it => it.lines.iter().map(|line| line.width).sum(),
        };
        if all.len() <= SMALL_BLOCK { all.iter().map(own).sum() } else { own(&index) }
    }

    /// The nearest box around `is` that has kept its width. None if one has changed by more than live content can
    /// account for. A table shares out its room in ways of its own.
    fn scope(&self, is: usize, slack: f64) -> Option<Pair> {
        for pair in self.lineage(is) {
            let ([old, new], display) = (self.rects(pair), &self.layouts[1].style(pair[1]).display);
            let passes_on = display.starts_with("inline") || display.starts_with("table-") || display == "contents";
            if !passes_on && !differ(old.width, new.width) {
                return Some(pair);
            }
            if (old.width - new.width).abs() > slack && display != "inline" && !self.is_in_table(pair[1]) {
                return None;
            }
        }
        None
    }

    fn pushed_sideways(&self, scope: Pair) -> Vec<[Rect; 2]> {
        let (after, origins) = (self.layouts[1], self.rects(scope));
        let is_pushed =
            |[old, new]: &[Rect; 2]| differ(old.x - origins[0].x, new.x - origins[1].x) || differ(old.width, new.width);
        let mut boxes = Vec::new();
        for pair @ [was, is] in self.within(1, scope[1]).into_iter().filter_map(|is| self.pair(is)) {
            let (element, style) = (&after.elements[is], after.style(is));
            let shows = style.is_painted() || style.box_shadow || style.display == "list-item" || element.adorned;
            if shows || element.control || element.masked || drawing::is_picture(after, is) {
                boxes.extend(Some(self.rects(pair)).filter(is_pushed));
            }
            let mut lines = self.layouts[0].elements[was].lines.iter().zip(&element.lines);
            boxes.extend(self.lines(pair).filter(|_| lines.any(|(&old, &new)| is_pushed(&[old, new]))));
        }
        boxes
    }

    /// The block that has gained or lost lines, and each around it that has grown with it.
    fn grown(&self, is: usize) -> impl Iterator<Item = Pair> {
        let blocks = self.lineage(is).filter(|pair| !self.layouts[1].style(pair[1]).is_inline());
        blocks.take_while(|&pair| matches!(self.rects(pair), [old, new] if differ(old.height, new.height)))
    }

    /// The columns beside those that `live` elements have made longer or shorter, so that the rows of the two pictures
    /// no longer pair up. Each is given once.
    pub fn columns(&self, live: &[Pair]) -> Vec<Column> {
        let (after, mut columns) = (self.layouts[1], BTreeMap::new());
        for own in live.iter().flat_map(|pair| self.grown(pair[1])).collect::<BTreeSet<_>>() {
            let Some(parent) = after.parent(own[1]).and_then(|up| self.pair(up)) else { continue };
            let (own, origins) = (self.rects(own)[1], self.rects(parent));
            for pair in self.structure.children(1, parent[1]).iter().filter_map(|&is| self.pair(is)) {
                let rects @ [_, it] = self.rects(pair);
                let is_apart = it.x.max(own.x) > it.right().min(own.right()) - NOTICEABLE;
                if is_apart && it.y < own.bottom() && it.bottom() > own.y {
                    let reach = |side: usize| {
                        rects[side].union(&Rect { y: origins[side].y, height: origins[side].height, ..rects[side] })
                    };
                    columns.entry(pair).or_insert_with(|| Column {
                        pair,
                        boxes: [reach(0), reach(1)],
                        is_rigid: self.is_rigid(pair),
                    });
                }
            }
        }
        columns.into_values().collect()
    }

    fn is_rigid(&self, root: Pair) -> bool {
        let origins = self.rects(root);
        let has_moved =
            |[old, new]: [Rect; 2]| differ(old.y - origins[0].y, new.y - origins[1].y) || differ(old.x, new.x);
        let mut inner = self.within(1, root[1]).into_iter().filter_map(|is| self.pair(is));
        !inner.any(|pair| has_moved(self.rects(pair)) || self.lines(pair).is_some_and(has_moved))
    }
}
