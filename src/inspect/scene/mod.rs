//! A shot as it is painted: what shows, what lies over what, and in which pixels. Every check reads one.

mod content;
mod intent;
mod marks;
mod nodes;
mod pixels;
mod stacking;

use crate::evidence::{
    Image, Rect, Shot,
    page::{Element, Layout, Overflow, PageEvidence, Style},
    proof::Content,
};
pub use marks::{Mark, Paint};
pub use nodes::Node;
pub use pixels::commonest;

pub use crate::evidence::page::SLACK;

pub struct Scene<'a> {
    pub shot: &'a Shot,
    pub evidence: &'a PageEvidence,
    pub layout: &'a Layout,
    pub content: Content,
    /// What each element inherits, by index.
    pub nodes: Vec<Node>,
    /// The lines of text and the boxes that show, in document order.
    pub marks: Vec<Mark>,
    /// The picture's extent, in CSS pixels.
    pub picture: Rect,
    image: &'a Image,
    scale: f64,
    /// The open modal dialog, whose backdrop is not an element.
    modal: Option<usize>,
    stacking: stacking::Stacking,
    rows: marks::Rows,
}

impl<'a> Scene<'a> {
    pub fn new(shot: &'a Shot, evidence: &'a PageEvidence, layout: &'a Layout, image: &'a Image) -> Self {
        let scale = if shot.viewport.scale > 0.0 { shot.viewport.scale } else { 1.0 };
        let picture = image.bounds().scaled(1.0 / scale);
        let nodes = nodes::derive(layout);
        // Content beside the picture is what overflows it, and counts, unless the picture is of one element.
        let judged = match shot.element {
            Some(_) => picture,
            None => Rect::new(nodes::EVERYWHERE.x, 0.0, nodes::EVERYWHERE.width, picture.height),
        };
        let marks = marks::gather(layout, &nodes, &judged);
        let (rows, stacking) = (marks::Rows::new(&marks, picture.height), stacking::Stacking::new(layout));
        let modal = layout.elements.iter().rposition(|element| element.top_layer && element.tag == "dialog");
        let content = shot.content.clone().unwrap_or_else(|| content::of_layout(layout));
        Self { content, modal, shot, evidence, layout, nodes, marks, picture, image, scale, stacking, rows }
    }

    pub fn element(&self, index: usize) -> &'a Element {
        &self.layout.elements[index]
    }

    pub fn style(&self, index: usize) -> &'a Style {
        self.layout.style(index)
    }

    pub fn texts(&self) -> impl Iterator<Item = &Mark> {
        self.marks.iter().filter(|mark| mark.paint == Paint::Text)
    }

    /// The lines that show of each element that has any.
    pub fn paragraphs(&self) -> impl Iterator<Item = &[Mark]> {
        let runs = self.marks.chunk_by(|a, b| a.element == b.element && a.paint == b.paint);
        runs.filter(|run| run[0].paint == Paint::Text)
    }

    /// The marks that share pixels with `area`.
    pub fn marks_in(&self, area: Rect) -> impl Iterator<Item = &Mark> {
        let near = self.rows.near(&area).into_iter().map(|index| &self.marks[index]);
        near.filter(move |mark| mark.shown.intersection(&area).is_some())
    }

    pub fn is_above(&self, upper: &Mark, lower: &Mark) -> bool {
        self.stacking.of(upper.element, upper.paint) > self.stacking.of(lower.element, lower.paint)
    }

    /// The boxes of other elements that are painted over half of `mark` or more, hiding or tinting it.
    pub fn veils<'s>(&'s self, mark: &'s Mark) -> impl Iterator<Item = &'s Mark> {
        self.covers(mark, 0.5)
    }

    /// The same, over this share of it.
    pub fn covers<'s>(&'s self, mark: &'s Mark, share: f64) -> impl Iterator<Item = &'s Mark> {
        self.marks_in(mark.shown).filter(move |other| {
            other.fill > 0.0
                && other.shown.intersection(&mark.shown).is_some_and(|part| part.area() >= mark.shown.area() * share)
                && self.is_above(other, mark)
                && !self.layout.holds(other.element, mark.element)
                && (self.element(other.element).is_pseudo() || !self.layout.holds(mark.element, other.element))
        })
    }

    /// The part of an element's box that shows on the picture, if any does. The index may come straight from a file.
    pub fn shown(&self, index: usize) -> Option<Rect> {
        let node = self.nodes.get(index).filter(|node| !node.hidden && !self.style(index).invisible)?;
        self.element(index).rect.intersection(&node.clip)?.intersection(&self.picture)
    }

    /// The children of the nearest common ancestor that lead to `a` and to `b`; none if one holds the other.
    pub fn branches(&self, mut a: usize, mut b: usize) -> Option<(usize, usize)> {
        loop {
            let (up_a, up_b) = (self.layout.parent(a)?, self.layout.parent(b)?);
            if up_a == up_b {
                return (a != b).then_some((a, b));
            }
            if up_a > up_b { a = up_a } else { b = up_b }
        }
    }

    /// `inner` and its ancestors, as far as `outer`.
    pub fn path(&self, inner: usize, outer: usize) -> impl Iterator<Item = usize> {
        self.layout.lineage(inner).take_while(move |&index| index >= outer)
    }

    /// `outer` and what is in it, but for the contents of frames.
    pub fn within(&self, outer: usize) -> impl Iterator<Item = usize> {
        (outer..self.nodes.len()).take_while(move |&index| self.layout.holds(outer, index))
    }

    /// Where the window's sides are when it is not scrolled sideways.
    pub fn window_sides(&self) -> (f64, f64) {
        (self.layout.document.x, self.layout.document.x + self.layout.viewport.width)
    }

    pub fn spans_window(&self, index: usize) -> bool {
        let ((left, right), rect) = (self.window_sides(), self.element(index).rect);
        rect.x <= left + SLACK && rect.right() >= right - SLACK
    }

    /// Whether it is the page beside a sidebar, and hides what passes the right side of the window.
    pub fn is_page_pane(&self, index: usize) -> bool {
        let (rect, window) = (self.element(index).rect, self.layout.viewport);
        self.style(index).overflow_x == Overflow::Hidden
            && rect.right() >= self.window_sides().1 - SLACK
            && rect.width >= window.width * 0.6
            && rect.height >= window.height * 0.8
    }

    pub fn is_phone(&self) -> bool {
        self.shot.viewport.width <= 480
    }

    /// The part of `rect` on the picture; for a box beside the picture, the strip at that edge.
    pub fn nearest_on_picture(&self, rect: &Rect) -> Option<Rect> {
        let x = rect.x.min(self.picture.right() - 8.0).max(8.0 - rect.width);
        Rect { x, ..*rect }
            .intersection(&self.picture)
            .map(|part| Rect::from_edges(part.x.floor(), part.y.floor(), part.right().ceil(), part.bottom().ceil()))
    }
}
