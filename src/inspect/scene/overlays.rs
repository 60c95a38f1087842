//! Panels that lie over the page for a while, and that the user can close: menus, dialogs, drawers and notices.

use std::sync::LazyLock;

use regex::Regex;

use super::{Mark, OPAQUE, Paint, SLACK, Scene};
use crate::{
    evidence::page::{Position, Transform},
    inspect::wording::pattern,
};

static CLOSES: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)close|dismiss|collapse|toggle|\bhide\b|accept|agree|allow|reject|got it|no thanks|^ok(?:ay)?\b|^[×✕✖x]$",
    )
});
const OVERLAY_ROLES: [&str; 7] = ["dialog", "alertdialog", "menu", "listbox", "tooltip", "alert", "status"];

/// A box over this share of the window covers it, but for a bar or a margin.
const WHOLE_WINDOW: f64 = 0.9;
/// A menu or a notice that stops the page from scrolling takes at least this share of the window.
const LOCKING_PANEL: f64 = 0.1;
/// A bar spans at least this share of the window's width.
const BAR_WIDTH: f64 = 0.7;
/// A bar takes less than this share of the window's height, and a sidebar less than this of its width.
const BAR_THICKNESS: f64 = 0.4;
/// A side panel spans at least this share of the window's height.
const PANEL_HEIGHT: f64 = 0.8;
/// A box of one line, such as a badge, is no taller than this.
const ONE_LINE: f64 = 32.0;
/// A button in a corner, with no words, is no larger than this and no further from the corner.
const CORNER: f64 = 56.0;
/// A menu hangs no further than this from the control that opens it.
const ANCHOR_GAP: f64 = 24.0;
/// A menu shares its wrapper with no more siblings than this.
const COMPARED_SIBLINGS: usize = 12;
/// A panel shows what it is within its first elements.
const SEARCHED_ELEMENTS: usize = 300;

impl Scene<'_> {
    /// Whether its author put it somewhere other than where the flow would.
    pub fn is_placed(&self, index: usize) -> bool {
        let style = self.style(index);
        style.is_out_of_flow() || style.nudged || matches!(style.transform, Some(Transform::Moved | Transform::Turned))
    }

    /// Whether the user did something before this shot, and so may have opened what shows.
    pub fn follows_action(&self) -> bool {
        self.shot.step.is_some_and(|step| step > 0) || self.shot.state.is_some()
    }

    /// Whether `inner` is in something, no further out than `outer`, that opens over the page and closes again.
    pub fn is_in_overlay(&self, inner: usize, outer: usize) -> bool {
        let floats = |&index: &usize| self.style(index).is_out_of_flow() || self.is_open_drawer(index);
        let Some(floating) = self.path(inner, outer).filter(floats).last() else {
            return false;
        };
        let announces = |&child: &usize| self.is_declared_overlay(child) && !self.element(child).control;
        self.path(inner, floating).any(|at| *self.overlays[at].get_or_init(|| self.is_overlay(at)))
            || self.nodes[floating].children.iter().take(SEARCHED_ELEMENTS).any(announces)
    }

    /// A panel down the side of the window that is in the flow, but that a click has raised over the page.
    fn is_open_drawer(&self, index: usize) -> bool {
        self.follows_action()
            && self.style(index).z_index.is_some()
            && self.is_along_side(index)
            && !self.spans_window(index)
    }

    fn is_declared_overlay(&self, index: usize) -> bool {
        let element = self.element(index);
        element.top_layer
            || element.attribute("aria-modal") == "true"
            || OVERLAY_ROLES.contains(&element.attribute("role"))
    }

    /// Of a box that floats, or is in one.
    fn is_overlay(&self, index: usize) -> bool {
        let (element, style, window) = (self.element(index), self.style(index), self.layout.viewport);
        let is_disclosed =
            style.is_out_of_flow() && self.layout.parent(index).is_some_and(|up| self.element(up).tag == "details");
        let is_backdrop = style.is_out_of_flow()
            && style.is_painted()
            && element.rect.area() >= window.area() * WHOLE_WINDOW
            && (style.position == Position::Fixed || style.background.alpha() * self.nodes[index].opacity < OPAQUE);
        if self.is_declared_overlay(index)
            || self.has_opener(index)
            || self.is_expanded(index)
            || is_disclosed
            || is_backdrop
        {
            return true;
        }
        // Bare words are no panel, and a button is one only if it floats over the whole page.
        if style.background.alpha() < OPAQUE || (element.control && style.position != Position::Fixed) {
            return false;
        }
        let is_furniture =
            self.is_top_bar(index) || (self.is_side_panel(index) && element.rect.width < window.width * BAR_THICKNESS);
        // A menu may lack the border that it would share with its control.
        let is_outlined = style.box_shadow || style.border.iter().filter(|&&width| width == 0.0).count() <= 1;
        let is_raised = style.box_shadow && (element.rect.height > ONE_LINE || self.nodes[index].fixed);
        let is_menu =
            || self.within(index).take(SEARCHED_ELEMENTS).filter(|&at| self.element(at).control).nth(1).is_some();
        let is_on_backdrop =
            || self.backdrops().any(|backdrop| self.is_above(&Mark::of_content(index, element.rect), backdrop));
        let was_opened = self.follows_action() && (is_outlined || is_menu());
        (!is_furniture && (is_raised || (is_outlined && style.is_out_of_flow() && is_menu())))
            || (!self.is_top_bar(index) && (was_opened || self.has_close_button(index)))
            || is_on_backdrop()
    }

    /// Whether it floats beside a control that says that it has opened something.
    fn has_opener(&self, index: usize) -> bool {
        let opens = |other: &usize| self.element(*other).attribute("aria-expanded") == "true";
        let parent = self.layout.parent(index).filter(|_| self.style(index).is_out_of_flow());
        parent.is_some_and(|parent| {
            self.nodes[parent].children.iter().take(SEARCHED_ELEMENTS).chain([&parent]).any(opens)
        })
    }

    /// Whether it hangs from a control that says that it has opened something, or from any control after a click.
    pub fn is_expanded(&self, index: usize) -> bool {
        let (style, rect) = (self.style(index), self.element(index).rect);
        let Some(parent) = self.layout.parent(index).filter(|_| style.is_out_of_flow()) else { return false };
        // What slides may be waiting there for the pointer.
        let may_be_open = self.follows_action() && !style.slides && rect.height > ONE_LINE;
        let holds_it_open = |at: usize| {
            let anchor = self.element(at).rect;
            let gap = (rect.y - anchor.bottom()).max(anchor.y - rect.bottom());
            let opens = self.element(at).attribute("aria-expanded") == "true"
                || (may_be_open && self.nodes[at].control == Some(at));
            opens
                && gap.abs() <= ANCHOR_GAP
                && anchor.x < rect.right()
                && rect.x < anchor.right()
                && self.shown(at).is_some()
        };
        // The opener is its parent or a sibling, or is wrapped in a sibling.
        let siblings = self.nodes[parent].children.iter().take(COMPARED_SIBLINGS).filter(|&&at| at != index);
        let near = siblings.flat_map(|&at| [at].into_iter().chain(self.nodes[at].children.first().copied()));
        near.chain([parent]).any(holds_it_open)
    }

    /// Whether what shows of an element is behind a dialog or a drawer, so that the user does not have it before them.
    pub fn is_under_overlay(&self, index: usize) -> bool {
        let shown = self.shown(index).map(|shown| Mark::of_content(index, shown));
        let hides = |cover: &Mark| cover.fill >= OPAQUE && self.is_in_overlay(cover.element, 0);
        self.is_behind_dialog(index) || shown.is_some_and(|shown| self.covers(&shown, WHOLE_WINDOW).any(hides))
    }

    /// Whether a panel says that it is one that goes away, or has a control that seems to close it.
    pub fn can_be_closed(&self, panel: usize) -> bool {
        self.layout.lineage(panel).any(|at| self.is_declared_overlay(at)) || self.has_close_button(panel)
    }

    /// A control says so in its words, or is an icon in the panel's upper corner.
    fn has_close_button(&self, panel: usize) -> bool {
        let frame = self.element(panel).rect;
        let closes = |index: usize| {
            let (element, Some(control)) = (self.element(index), self.nodes[index].control) else { return false };
            let words = [element.text.as_str(), element.attribute("aria-label"), element.attribute("title")];
            let to_corner =
                if self.style(panel).rtl { element.rect.right() - frame.x } else { frame.right() - element.rect.x };
            let is_in_corner =
                to_corner <= CORNER && element.rect.bottom() - frame.y <= CORNER && frame.width > 2.0 * CORNER;
            control > panel
                && (words.iter().any(|it| CLOSES.is_match(it))
                    || (control == index && is_in_corner && !self.has_words(index)))
        };
        self.within(panel).take(SEARCHED_ELEMENTS).any(closes)
    }

    /// The painted boxes that are fixed across the whole window.
    pub fn backdrops(&self) -> impl Iterator<Item = &Mark> {
        let is_backdrop = |&at: &usize| {
            let mark = &self.marks[at];
            mark.paint == Paint::Box
                && mark.fill > 0.0
                && self.style(mark.element).position == Position::Fixed
                && mark.full.area() >= self.layout.viewport.area() * WHOLE_WINDOW
        };
        let found = self.backdrops.get_or_init(|| (0..self.marks.len()).filter(is_backdrop).collect());
        found.iter().map(|&at| &self.marks[at])
    }

    /// Whether something may be open that stops the page from scrolling until it is closed.
    pub fn may_be_locked_for_now(&self) -> bool {
        let is_panel = |mark: &Mark| {
            let is_large = mark.shown.area() >= self.layout.viewport.area() * LOCKING_PANEL;
            is_large && mark.fill > 0.0 && self.is_in_overlay(mark.element, 0)
        };
        self.modal.is_some() || self.marks.iter().any(is_panel)
    }

    pub fn is_dialog(&self, index: usize) -> bool {
        let element = self.element(index);
        element.tag == "dialog"
            || element.attribute("role").ends_with("dialog")
            || element.attribute("aria-modal") == "true"
    }

    /// Whether it has the shape of a bar across the window.
    pub fn is_bar(&self, index: usize) -> bool {
        let (rect, window) = (self.element(index).rect, self.layout.viewport);
        rect.width >= window.width * BAR_WIDTH && rect.height < window.height * BAR_THICKNESS
    }

    pub fn is_top_bar(&self, index: usize) -> bool {
        self.is_bar(index) && self.element(index).rect.y <= self.layout.viewport.y + SLACK
    }

    /// A positioned panel down the side of the window.
    pub fn is_side_panel(&self, index: usize) -> bool {
        self.style(index).is_out_of_flow() && self.is_along_side(index)
    }

    fn is_along_side(&self, index: usize) -> bool {
        let (rect, window) = (self.element(index).rect, self.layout.viewport);
        rect.height >= window.height * PANEL_HEIGHT && (rect.x <= window.x || rect.right() >= window.right())
    }

    /// Whether a dialog or a drawer has dimmed the page where this element is.
    pub fn is_behind_dialog(&self, index: usize) -> bool {
        self.modal.is_some_and(|dialog| !self.layout.holds(dialog, index))
    }
}
