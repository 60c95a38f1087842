//! The ways, other than scrolling, in which a user gets at what an edge cuts off.

use std::sync::LazyLock;

use regex::Regex;

use super::{Cut, Mark, Paint, SLACK, Scene, Side, nodes::padding_at, reach::overhang};
use crate::{
    evidence::{Rect, page::Transform},
    inspect::wording::pattern,
};

static EXPANDS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?i)^.{0,16}\b(?:(?:read|show|see|view) (?:more|all|full)|expand|continue reading)|^more\b")
});

/// A panel with this share beyond the edge was put away there. What is left of it is a handle or a shadow.
const PARKED: f64 = 0.8;
/// A box that fills this share of a frame is a slide or a pane of it, and takes turns with others.
const FILLS_FRAME: f64 = 0.6;
/// The first few items of a row show whether they are alike.
const COMPARED_ITEMS: usize = 6;
/// A "Read more" or an arrow is no further than this from the edge that it belongs to.
const NEAR_EDGE: f64 = 64.0;
/// No scrollbar is thicker than this, and no arrow's button is wider than [`NEAR_EDGE`].
const MAX_SCROLLBAR: f64 = 24.0;
/// A widget keeps its scrollbars within this many levels of the box that they move.
const WIDGET_DEPTH: usize = 3;
/// An ellipsis still reads as one with this much of it cut off, in ems.
const ELLIPSIS_MARGIN: f64 = 0.5;

impl Scene<'_> {
    /// Whether the page offers a way to see what `cut` takes from an element, or says that it is shortened.
    pub fn can_bring_back(&self, index: usize, cut: &Cut) -> bool {
        let has_means = |by: usize| {
            let means = || self.scrolls_by_script(by, cut.side) || (cut.side == Side::Bottom && self.can_expand(by));
            self.style(by).shaped || *self.means[by][cut.side as usize].get_or_init(means)
        };
        self.is_shortened(index, cut)
            || self.is_parked(index, cut)
            || self.is_on_track(index, cut.by.unwrap_or(0), cut.side)
            || cut.by.is_some_and(has_means)
    }

    /// Whether an ellipsis ends the text, and is itself in view.
    fn is_shortened(&self, index: usize, cut: &Cut) -> bool {
        let ends_it = |at: usize| {
            let style = self.style(at);
            let is_line =
                |part: usize| ["inline", "contents"].iter().any(|it| self.style(part).display.starts_with(it));
            let applies = match cut.side {
                Side::Top => false,
                Side::Bottom => style.line_clamp,
                side => {
                    let has_lines = !style.display.ends_with("flex") && !style.display.ends_with("grid");
                    style.ellipsis
                        && has_lines
                        && style.rtl == (side == Side::Left)
                        && self.path(index, at + 1).all(is_line)
                }
            };
            let edge = || cut.side.of(&self.element(at).rect) - padding_at(style, cut.side);
            applies && self.nodes[at].clips && edge() - cut.edge <= style.font_size * ELLIPSIS_MARGIN
        };
        self.holders(index).take_while(|&at| Some(at) >= cut.by).any(ends_it)
    }

    /// Whether it is in a closed drawer or a waiting pane: something that was moved out as a whole, and comes back so.
    fn is_parked(&self, index: usize, cut: &Cut) -> bool {
        let (side, edge) = (cut.side, cut.edge);
        let frame = cut.by.map_or(self.layout.viewport, |by| self.element(by).rect);
        self.path(index, cut.by.unwrap_or(0) + 1).any(|at| {
            let rect = self.element(at).rect;
            let is_pane = side.is_across() && rect.width >= frame.width * FILLS_FRAME && self.element(at).tag != "td";
            (self.is_placed(at) || is_pane)
                && side.of(&rect) - edge >= side.length(&rect) * PARKED
                && !self.is_expanded(at)
        })
    }

    /// Whether `inner` is on a track that moves through `frame` towards `side`, as in a carousel or a strip of tabs.
    pub fn is_on_track(&self, inner: usize, frame: usize, side: Side) -> bool {
        let is_page = matches!(self.element(frame).tag.as_str(), "html" | "body");
        let port = if is_page { self.layout.viewport } else { self.element(frame).rect };
        let moves = |at: usize| self.style(at).transform.is_some() || self.style(at).is_out_of_flow();
        let is_slide = |index: usize| {
            let (slide, Some(track)) = (self.element(index), self.layout.parent(index)) else { return false };
            let length = side.length(&slide.rect);
            let is_next = |&other: &usize| {
                let other = self.element(other);
                let (across, down) = ((other.rect.x - slide.rect.x).abs(), (other.rect.y - slide.rect.y).abs());
                let is_level = if side.is_across() { down < slide.rect.height / 2.0 } else { across < SLACK };
                other.tag == slide.tag
                    && (side.length(&other.rect) - length).abs() < SLACK
                    && is_level
                    && across.max(down) >= length - SLACK
            };
            let (fills, is_moved) = (length >= side.length(&port) * FILLS_FRAME, moves(index) || moves(track));
            // Slides have a frame of their own. A row of cards that only the page cuts off is too wide.
            let takes_turns = match side.is_across() {
                true => is_moved || (fills && !is_page),
                false => {
                    fills && (is_moved || self.style(track).slides || length >= self.layout.viewport.height - SLACK)
                }
            };
            takes_turns && self.nodes[track].children.iter().take(COMPARED_ITEMS).any(is_next)
        };
        let is_strip = |index: usize| {
            let [first, _, .., last] = self.nodes[index].children[..] else { return false };
            let span = self.element(first).rect.union(&self.element(last).rect);
            let is_shifted = matches!(self.style(index).transform, Some(Transform::Identity | Transform::Moved));
            side.is_across()
                && span.width > port.width + SLACK
                && self.element(last).rect.y < self.element(first).rect.bottom()
                && (is_shifted || (!is_page && self.has_arrow(index, &port)))
        };
        let says_so = |at: usize| !self.element(at).attribute("aria-roledescription").is_empty();
        self.path(inner, frame).any(|at| self.style(at).looping || is_strip(at) || (at > frame && is_slide(at)))
            || self.path(inner, frame).chain(self.layout.parent(frame)).any(says_so)
    }

    /// Whether a small button that is not part of `track` stands at the end of its frame.
    fn has_arrow(&self, track: usize, frame: &Rect) -> bool {
        let x = if self.style(track).rtl { frame.x } else { frame.right() };
        let end = Rect::new(x - NEAR_EDGE, frame.y + frame.height / 2.0 - SLACK, 2.0 * NEAR_EDGE, 2.0 * SLACK);
        self.marks_in(end)
            .filter_map(|mark| self.nodes[mark.element].control)
            .any(|control| self.element(control).rect.width <= NEAR_EDGE && !self.layout.holds(track, control))
    }

    /// Whether a script scrolls it: it has been scrolled, has a drawn scrollbar, or follows a box beside it that scrolls.
    fn scrolls_by_script(&self, frame: usize, side: Side) -> bool {
        let (port, style) = (self.element(frame).rect, self.style(frame));
        let start = match side.is_across() {
            true if style.rtl => Side::Right,
            true => Side::Left,
            false => Side::Top,
        };
        if !style.scrolls() && overhang(self.element(frame), style.border)[start as usize] > SLACK {
            return true;
        }
        let is_scrollbar = |&at: &usize| {
            let (rect, node) = (self.element(at).rect, &self.nodes[at]);
            let (length, thickness) =
                if side.is_across() { (rect.width, rect.height) } else { (rect.height, rect.width) };
            let runs_along =
                side.of(&rect).min(side.of(&port)) + side.opposite().of(&rect).min(side.opposite().of(&port));
            let has_thumb =
                || node.children.iter().any(|&thumb| side.length(&self.element(thumb).rect) < length - SLACK);
            let is_drawn = self.style(at).is_out_of_flow() && thickness <= MAX_SCROLLBAR && has_thumb();
            let is_real = node.travel[side as usize] + node.travel[side.opposite() as usize] > SLACK;
            runs_along >= side.length(&port) * FILLS_FRAME
                && rect.grown(MAX_SCROLLBAR).intersection(&port).is_some()
                && (is_real || (is_drawn && self.element(at).text.is_empty()))
                && !self.layout.holds(at, frame)
                && !(is_real && self.layout.holds(frame, at))
        };
        let around = self.layout.lineage(frame).take(WIDGET_DEPTH);
        let mut level =
            Vec::from_iter(around.take_while(|&at| !matches!(self.element(at).tag.as_str(), "main" | "body")).last());
        (0..WIDGET_DEPTH).any(|_| {
            level = level.iter().flat_map(|&at| &self.nodes[at].children).copied().collect();
            level.iter().any(is_scrollbar)
        })
    }

    /// Whether a "Read more" is at the bottom of it, or a gradient fades its last line.
    fn can_expand(&self, frame: usize) -> bool {
        let port = self.element(frame).rect;
        let offers = |mark: &Mark| {
            let is_closed = |control: usize| self.element(control).attribute("aria-expanded") == "false";
            let is_apart = !self.layout.holds(frame, mark.element)
                || self.path(mark.element, frame + 1).any(|at| self.is_placed(at));
            let control = self.nodes[mark.element].control;
            let is_its_own =
                |control: usize| self.layout.parent(frame).is_some_and(|up| self.layout.holds(up, control));
            is_apart
                && (EXPANDS.is_match(&self.element(mark.element).text)
                    || control.is_some_and(|it| is_closed(it) && is_its_own(it)))
        };
        let fades = |mark: &Mark| {
            let style = self.style(mark.element);
            mark.paint == Paint::Box
                && style.background_image
                && mark.shown.y < port.bottom()
                && mark.shown.width >= port.width / 2.0
                && (style.is_out_of_flow() || style.nudged)
                && !self.layout.holds(mark.element, frame)
        };
        let near = Rect { y: port.bottom() - NEAR_EDGE / 2.0, height: NEAR_EDGE * 1.5, ..port };
        self.marks_in(near).any(|mark| offers(mark) || fades(mark))
    }

    /// Whether a gradient lies over the end of a line, which says that there is more.
    pub fn is_faded(&self, line: &Mark) -> bool {
        let mut over = self.marks_in(line.shown).filter(|mark| mark.paint == Paint::Box && self.is_above(mark, line));
        over.any(|mark| self.style(mark.element).background_image)
    }
}
