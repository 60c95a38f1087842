//! The sides of the window, and the boxes that stand in for them.

use super::{Cut, Mark, Paint, SLACK, Scene, Side};
use crate::evidence::{Rect, page::Overflow};

/// The page beside a sidebar takes at least these shares of the window's width and height.
const PANE: (f64, f64) = (0.6, 0.8);
/// How much of the picture stands for something that is beside it.
const EDGE_STRIP: f64 = 8.0;
/// A picture that passes its column by less than this lies in the column's margin.
const MARGIN: f64 = 24.0;
/// A column of text is wider than this. Anything narrower is the frame of a thumbnail.
const LEAST_COLUMN: f64 = 200.0;

impl Scene<'_> {
    /// Where the window's sides are when it is not scrolled sideways.
    pub fn window_sides(&self) -> (f64, f64) {
        (self.layout.document.x, self.layout.document.x + self.layout.viewport.width)
    }

    pub fn spans_window(&self, index: usize) -> bool {
        let ((left, right), rect) = (self.window_sides(), self.element(index).rect);
        rect.x <= left + SLACK && rect.right() >= right - SLACK
    }

    /// Some applications scroll this in place of the window.
    pub fn is_page(&self, index: usize) -> bool {
        matches!(self.element(index).tag.as_str(), "body" | "main")
    }

    /// Whether it fills the window, but for a sidebar at its left and a bar.
    pub fn is_pane(&self, index: usize) -> bool {
        let (rect, window) = (self.element(index).rect, self.layout.viewport);
        rect.right() >= self.window_sides().1 - SLACK
            && rect.width >= window.width * PANE.0
            && rect.height >= window.height * PANE.1
    }

    /// Whether the page's headline is in it.
    pub fn has_headline(&self, index: usize) -> bool {
        self.headline.is_some_and(|headline| self.layout.holds(index, headline))
    }

    /// Whether an element is cut at the left or right of the window, by the window or by a wrapper of the page.
    pub fn is_at_window_side(&self, index: usize, cut: &Cut) -> bool {
        let is_wrapper = |by: usize| {
            let is_pane = cut.side == Side::Right && self.is_pane(by);
            by != index
                && (self.style(by).overflow_x == Overflow::Hidden || self.is_page(by))
                && (self.spans_window(by) || is_pane)
        };
        cut.side.is_across() && cut.by.is_none_or(is_wrapper)
    }

    pub fn is_phone(&self) -> bool {
        self.shot.viewport.width <= crate::evidence::manifest::Viewport::PHONE
    }

    /// The part of `rect` on the picture; for a box beside the picture, the strip at that edge.
    pub fn nearest_on_picture(&self, rect: &Rect) -> Option<Rect> {
        let x = rect.x.min(self.picture.right() - EDGE_STRIP).max(EDGE_STRIP - rect.width);
        Rect { x, ..*rect }
            .intersection(&self.picture)
            .map(|part| Rect::from_edges(part.x.floor(), part.y.floor(), part.right().ceil(), part.bottom().ceil()))
    }

    /// The column of text that a picture begins in and is too wide for, and by how much. Nothing scrolls or places it.
    pub fn outgrown_column(&self, picture: &Mark) -> Option<(usize, f64)> {
        let (index, rect) = (picture.element, picture.full);
        let end = if self.style(index).rtl { Side::Left } else { Side::Right };
        let is_narrower = |&at: &usize| {
            let frame = self.element(at).rect;
            !self.style(at).is_inline() && frame.width >= LEAST_COLUMN && rect.width - frame.width >= MARGIN
        };
        let mut narrower =
            self.layout.lineage(index).skip(1).filter(|_| picture.paint == Paint::Picture).filter(is_narrower);
        let column = narrower.find(|&at| self.has_words(at))?;
        let frame = self.element(column).rect;
        let is_handled = |at: usize| {
            (at != column && self.is_placed(at)) || (at != index && self.style(at).overflow_x == Overflow::Scroll)
        };
        // A frame that crops a picture's height as well was given its size on purpose.
        let is_cropped = self.nodes[index].reach.cuts(rect).any(|cut| !cut.side.is_across() && cut.past > SLACK);
        let is_scrolled = self
            .holders(column)
            .take_while(|&at| !self.is_page(at))
            .any(|at| self.nodes[at].travel[end as usize] > SLACK);
        let begins_in_it = end.opposite().of(&rect) <= end.opposite().of(&frame) + SLACK;
        (begins_in_it
            && !is_cropped
            && !is_scrolled
            && !self.nodes[index].decorative
            && !self.path(index, column).any(is_handled))
        .then(|| (column, end.of(&rect) - end.of(&frame)))
    }
}
