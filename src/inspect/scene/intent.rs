//! Patterns in which overlap and overflow are meant: menus, dialogs, carousels, drawers.

use std::sync::LazyLock;

use regex::Regex;

use super::{Mark, Paint, SLACK, Scene};
use crate::{
    evidence::page::{Element, Position, Transform},
    inspect::wording::pattern,
};

static OVERLAY: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        "(?i)modal|dialog|drop-?down|popover|popup|popper|tooltip|toast|snackbar|drawer|off-?canvas|backdrop",
        r"|scrim|shade\b|dimmer|lightbox|flyout|sub-?menu|suggest|autocomplete|picker|cookie|consent|notification"
    ))
});
static DIALOG: LazyLock<Regex> = LazyLock::new(|| pattern("(?i)modal|dialog"));
static BADGE: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)\b(?:badge|chip|pill|tag)\b"));
static CLOSES: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)close|dismiss|collapse|toggle|\bhide\b|accept|agree|allow|reject|got it|no thanks|^ok(?:ay)?\b|^[×✕✖x]$",
    )
});
static CAROUSEL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        "(?i)carousel|slider|slideshow|slides|swiper|slick|splide|glide|flickity|marquee|ticker",
        // These scroll by script.
        "|scrollbar|^ps |monaco-|ace_scroller"
    ))
});
const MAX_STRIP_HEIGHT: f64 = 80.0;
const OVERLAY_ROLES: [&str; 7] = ["dialog", "alertdialog", "menu", "listbox", "tooltip", "alert", "status"];

impl Scene<'_> {
    /// Whether the element's tag, id, classes or stated purpose match.
    pub fn is_named(&self, index: usize, names: &Regex) -> bool {
        let element = self.element(index);
        names.is_match(&element.tag)
            || ["class", "id", "aria-roledescription"].iter().any(|name| names.is_match(element.attribute(name)))
    }

    /// Whether its author put it somewhere other than where the flow would.
    pub fn is_placed(&self, index: usize) -> bool {
        let style = self.style(index);
        style.is_out_of_flow() || style.nudged || matches!(style.transform, Some(Transform::Moved | Transform::Turned))
    }

    /// Whether `inner` is in something, no further out than `outer`, that opens over the page and closes again.
    pub fn is_in_overlay(&self, inner: usize, outer: usize) -> bool {
        let Some(floating) = self.path(inner, outer).filter(|&index| self.style(index).is_out_of_flow()).last() else {
            return false;
        };
        // Bare words are no panel, whatever their class is called.
        let has_panel = self.element(inner).text.is_empty()
            || self.path(inner, floating).any(|index| self.style(index).is_painted());
        let says_so = |index: usize| {
            let element = self.element(index);
            element.top_layer
                || element.attribute("aria-modal") == "true"
                || OVERLAY_ROLES.contains(&element.attribute("role"))
                || (has_panel && self.is_named(index, &OVERLAY))
        };
        let is_raised = |index: usize| {
            let style = self.style(index);
            style.box_shadow
                && style.background.alpha() > 0.9
                && (!self.element(index).control || style.position == Position::Fixed)
                && !self.is_top_bar(index)
                && !self.is_named(index, &BADGE)
                && !(self.is_side_panel(index) && self.element(index).rect.width < self.layout.viewport.width * 0.4)
        };
        let fills_window = |index: usize| {
            let style = self.style(index);
            style.position == Position::Fixed
                && style.is_painted()
                && self.element(index).rect.area() >= self.layout.viewport.area() * 0.9
        };
        let was_opened = |index: usize| {
            let is_named = |parent: usize| self.element(parent).tag != "body" && self.is_named(parent, &OVERLAY);
            let parent = self.layout.parent(index).filter(|_| self.style(index).is_out_of_flow());
            self.is_expanded(index)
                || parent.is_some_and(|up| self.element(up).tag == "details" || (has_panel && is_named(up)))
        };
        self.path(inner, floating)
            .any(|index| says_so(index) || is_raised(index) || fills_window(index) || was_opened(index))
            || self.nodes[floating].children.iter().any(|&child| says_so(child) && !self.element(child).control)
    }

    /// Whether it floats beside a control that says that it has opened something.
    pub fn is_expanded(&self, index: usize) -> bool {
        let opens = |other: &usize| self.element(*other).attribute("aria-expanded") == "true";
        let parent = self.layout.parent(index).filter(|_| self.style(index).is_out_of_flow());
        parent.is_some_and(|parent| self.nodes[parent].children.iter().chain([&parent]).any(opens))
    }

    /// Whether a panel is named as one that goes away, or has a control that seems to close it.
    pub fn can_be_closed(&self, panel: usize) -> bool {
        let closes = |index: usize| {
            let element = self.element(index);
            let words = [
                element.text.as_str(),
                element.attribute("aria-label"),
                element.attribute("title"),
                element.attribute("class"),
            ];
            self.is_named(index, &OVERLAY)
                || (self.path(index, panel).any(|at| self.element(at).control)
                    && words.iter().any(|it| CLOSES.is_match(it)))
        };
        let says_so = |index: usize| {
            self.element(index).top_layer || OVERLAY_ROLES.contains(&self.element(index).attribute("role"))
        };
        self.layout.lineage(panel).any(says_so) || self.within(panel).any(closes)
    }

    /// The painted boxes that are fixed across the whole window.
    pub fn backdrops(&self) -> impl Iterator<Item = &Mark> {
        self.marks.iter().filter(|mark| {
            mark.paint == Paint::Box
                && mark.fill > 0.0
                && self.style(mark.element).position == Position::Fixed
                && mark.full.area() >= self.layout.viewport.area() * 0.9
        })
    }

    pub fn is_dialog(&self, index: usize) -> bool {
        self.element(index).attribute("role").ends_with("dialog") || self.is_named(index, &DIALOG)
    }

    /// A bar across the top of the window.
    pub fn is_top_bar(&self, index: usize) -> bool {
        let (rect, window) = (self.element(index).rect, self.layout.viewport);
        rect.y <= window.y + SLACK && rect.width >= window.width * 0.7 && rect.height < window.height * 0.4
    }

    /// A positioned panel down the side of the window.
    pub fn is_side_panel(&self, index: usize) -> bool {
        let (rect, window) = (self.element(index).rect, self.layout.viewport);
        self.style(index).is_out_of_flow()
            && rect.height >= window.height * 0.8
            && (rect.x <= window.x || rect.right() >= window.right())
    }

    /// Whether `upper` is in something that stays put while the page scrolls, and `lower` can be scrolled out from
    /// under it. `outer` is as far out as to look.
    pub fn can_scroll_clear(&self, upper: usize, outer: usize, lower: &Mark) -> bool {
        let stays = |&index: &usize| matches!(self.style(index).position, Position::Sticky | Position::Fixed);
        let Some(pinned) = self.path(upper, outer).find(stays) else { return false };
        let (cover, window, page, rect) =
            (self.element(pinned).rect, self.layout.viewport, self.layout.document, lower.shown);
        let clears_above =
            cover.y - window.y >= rect.height && page.bottom() - window.bottom() >= rect.bottom() - cover.y;
        let clears_below = window.y - page.y >= cover.bottom() - rect.y;
        let is_in_scroller = |index: usize| {
            let Element { rect, content, .. } = self.element(index);
            self.nodes[index].clips
                && self.style(index).scrolls()
                && content.is_some_and(|content| content.height > rect.height + SLACK)
        };
        // At the top of the page, a sticky header has already moved as far out of the way as it can.
        let is_home = self.is_top_bar(pinned)
            && window.y <= page.y + SLACK
            && lower.paint == Paint::Text
            && cover.intersection(&rect).is_some();
        (self.style(pinned).position == Position::Sticky && !is_home)
            || clears_above
            || clears_below
            || self.layout.lineage(lower.element).any(is_in_scroller)
    }

    /// Whether a dialog or a drawer has dimmed the page where this element is.
    pub fn is_behind_dialog(&self, index: usize) -> bool {
        self.modal.is_some_and(|dialog| !self.layout.holds(dialog, index))
    }

    /// Whether two siblings are slides, which a carousel may lay over each other.
    pub fn are_slides(&self, a: usize, b: usize) -> bool {
        let kind = |index: usize| self.element(index).attribute("class").split(' ').next();
        kind(a) == kind(b)
            && [a, b].into_iter().all(|index| self.is_named(index, &CAROUSEL) && self.style(index).transform.is_some())
    }

    /// Whether `inner` is on a track that moves through `window`.
    pub fn is_in_carousel(&self, inner: usize, window: usize) -> bool {
        let width = self.element(window).rect.width;
        let is_slide = |index: usize| {
            let (slide, Some(track)) = (self.element(index), self.layout.parent(index)) else { return false };
            let is_next = |&other: &usize| {
                let other = self.element(other);
                other.tag == slide.tag
                    && (other.rect.width - slide.rect.width).abs() < SLACK
                    && ((other.rect.x - slide.rect.x).abs() >= slide.rect.width - SLACK)
                    && (other.rect.y - slide.rect.y).abs() < slide.rect.height / 2.0
            };
            let moves = [index, track]
                .iter()
                .any(|&part| self.style(part).transform.is_some() || self.style(part).is_out_of_flow());
            // Slides have a window of their own. A row of cards that only the page cuts off is too wide.
            let has_window = !matches!(self.element(window).tag.as_str(), "html" | "body");
            index > window
                && (moves || (has_window && slide.rect.width >= width * 0.6))
                && self.nodes[track].children.iter().any(is_next)
        };
        // A strip of tabs has items of many widths, and arrows that shift it.
        let is_strip = |index: usize| {
            let (style, items) = (self.style(index), &self.nodes[index].children);
            let span = items.iter().map(|&item| self.element(item).rect).reduce(|all, next| all.union(&next));
            index > window
                && matches!(style.transform, Some(Transform::Identity | Transform::Moved))
                && items.len() >= 3
                && span.is_some_and(|span| span.width > width + SLACK && span.height <= MAX_STRIP_HEIGHT)
        };
        let is_called_one = |index: usize| self.element(index).tag != "body" && self.is_named(index, &CAROUSEL);
        self.path(inner, window)
            .any(|index| self.style(index).looping || is_called_one(index) || is_slide(index) || is_strip(index))
            || self.layout.parent(window).is_some_and(is_called_one)
    }
}
