//! A shot as it is painted: what shows, what lies over what, and in which pixels. Every check reads one.

mod content;
mod grid;
mod looks;
mod marks;
mod nodes;
mod overlays;
mod pixels;
mod reach;
mod retrieval;
mod stacking;
mod visibility;
mod window;

use std::sync::OnceLock;

use crate::evidence::{
    Image, Rect, Shot,
    page::{Element, Layout, PageEvidence, Style},
    proof::Content,
};
use grid::Grid;
pub use looks::SAME_COLOUR;
pub use marks::{Mark, Paint};
pub use nodes::{MAX_CONTROL_HEIGHT, Node, is_field, padding_at};
pub use pixels::commonest;
pub use reach::{Cut, Side};
pub use visibility::{MOSTLY, OPAQUE, Visibility};

pub use crate::evidence::page::SLACK;

/// A box that is thinner than this is a rule, a sliver or a stand-in within a widget, and nobody reads or aims at it.
pub const LEAST_SIZE: f64 = 8.0;
/// What lies over this share of a mark decides how it looks.
const HALF: f64 = 0.5;
/// Words are looked for in this many of an element's first descendants.
const SEARCHED_FOR_WORDS: usize = 60;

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
    headline: Option<usize>,
    stacking: stacking::Stacking,
    grid: Grid,
    /// Only the marks that hide or tint what is below them.
    fills: Grid,
    /// Answers that many elements share, each worked out when it is first asked for.
    backdrops: OnceLock<Vec<usize>>,
    overlays: Vec<OnceLock<bool>>,
    means: Vec<[OnceLock<bool>; 4]>,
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
        let (grid, fills) =
            (Grid::new(&marks, &picture, |_| true), Grid::new(&marks, &picture, |mark| mark.fill > 0.0));
        let stacking = stacking::Stacking::new(layout);
        let modal = layout.elements.iter().rposition(|element| element.top_layer && element.tag == "dialog");
        let content = shot.content.clone().unwrap_or_else(|| content::of_layout(layout));
        let (backdrops, overlays, means) =
            (OnceLock::new(), vec![OnceLock::new(); nodes.len()], vec![Default::default(); nodes.len()]);
        Self {
            content,
            modal,
            headline: layout.elements.iter().rposition(|element| element.tag == "h1"),
            shot,
            evidence,
            layout,
            nodes,
            marks,
            picture,
            image,
            scale,
            stacking,
            grid,
            fills,
            backdrops,
            overlays,
            means,
        }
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
    pub fn marks_in(&self, area: Rect) -> impl DoubleEndedIterator<Item = &Mark> {
        self.among(&self.grid, area)
    }

    /// Those of them that have a fill.
    pub fn fills_in(&self, area: Rect) -> impl DoubleEndedIterator<Item = &Mark> {
        self.among(&self.fills, area)
    }

    fn among<'s>(&'s self, grid: &'s Grid, area: Rect) -> impl DoubleEndedIterator<Item = &'s Mark> {
        let near = grid.near(&area).map(|index| &self.marks[index]);
        near.filter(move |mark| mark.shown.intersection(&area).is_some())
    }

    pub fn is_above(&self, upper: &Mark, lower: &Mark) -> bool {
        self.stacking.of(upper.element, upper.paint) > self.stacking.of(lower.element, lower.paint)
    }

    /// The boxes of other elements that are painted over half of `mark` or more, hiding or tinting it.
    pub fn veils<'s>(&'s self, mark: &'s Mark) -> impl Iterator<Item = &'s Mark> {
        self.covers(mark, HALF)
    }

    /// The same, over this share of it.
    pub fn covers<'s>(&'s self, mark: &'s Mark, share: f64) -> impl Iterator<Item = &'s Mark> {
        self.fills_in(mark.shown).filter(move |other| {
            other.shown.intersection(&mark.shown).is_some_and(|part| part.area() >= mark.shown.area() * share)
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

    /// Whether it or something in it has letters or digits that are drawn.
    pub fn has_words(&self, outer: usize) -> bool {
        self.within(outer)
            .take(SEARCHED_FOR_WORDS)
            .any(|at| self.is_words(at) && !self.nodes[at].hidden && self.element(at).rect.width > SLACK)
    }

    /// Whether its own text has letters or digits, as opposed to ornaments or the name of an icon.
    pub fn is_words(&self, index: usize) -> bool {
        // Unicode counts the letters in circles as letters.
        let is_letter = |it: char| it.is_alphanumeric() && !('①'..='⓿').contains(&it);
        self.element(index).text.contains(is_letter) && !self.style(index).has_icon_font()
    }

    /// The field whose value or placeholder this element's text is.
    pub fn field_of(&self, index: usize) -> Option<usize> {
        let element = self.element(index);
        if element.tag == "::placeholder" { element.parent } else { is_field(element).then_some(index) }
    }

    /// Whether the element's tag, id or classes match. Only for what the page's look cannot tell, such as a logo.
    pub fn is_named(&self, index: usize, names: &regex::Regex) -> bool {
        let element = self.element(index);
        names.is_match(&element.tag) || ["class", "id"].iter().any(|name| names.is_match(element.attribute(name)))
    }

    /// Whether it is a label in a drawing.
    pub fn is_in_drawing(&self, index: usize) -> bool {
        self.layout.parent(index).is_some_and(|up| self.element(up).tag == "svg")
    }
}
