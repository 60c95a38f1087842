//! Whether a user can see something, once they have scrolled as far as they can and closed what can be closed.

use std::iter::successors;

use super::{Cut, LEAST_SIZE, Mark, SLACK, Scene, Side, marks::ink_of};
use crate::evidence::{Rect, page::Position};

/// With this share of something cut away or covered, what is left can no longer be read or recognised.
pub const MOSTLY: f64 = 0.6;
/// A fill this strong hides what is below it.
pub const OPAQUE: f64 = 0.85;
/// Nobody reads a list by scrolling it past a gap that is narrower than this, about three lines.
const SLIT: f64 = 64.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Visibility {
    /// It shows, or scrolling or closing something would show it.
    Visible,
    /// It is transparent, invisible, or has no size.
    Hidden,
    /// Most of it is beyond an edge that does not scroll. [`Scene::can_bring_back`] says whether it was put away there.
    Cut(Cut),
    /// Most of it is under this element, which neither closes nor scrolls away.
    Covered(usize),
}

impl Scene<'_> {
    /// Of an element's own text, or else of its box.
    pub fn visibility(&self, index: usize) -> Visibility {
        let (element, style, node) = (self.element(index), self.style(index), &self.nodes[index]);
        let (area, reach, clip) = match self.text_area(index) {
            Some(text) => (text, &node.inner_reach, &node.inner_clip),
            None => (element.rect, &node.reach, &node.clip),
        };
        if node.hidden || style.invisible || area.width.min(area.height) <= SLACK {
            return Visibility::Hidden;
        }
        if let Some(cut) = reach.worst_cut(area).filter(|cut| cut.share >= MOSTLY) {
            return Visibility::Cut(cut);
        }
        let Some(content) = area.intersection(clip).map(|shown| Mark::of_content(index, shown)) else {
            return Visibility::Visible;
        };
        let stays = |cover: &&Mark| {
            let branch = self.branches(cover.element, index).map_or(cover.element, |(branch, _)| branch);
            // A picture may be transparent there.
            cover.fill * self.style(cover.element).background.alpha() >= OPAQUE
                && !self.can_uncover(cover.element, branch, &content)
        };
        self.covers(&content, MOSTLY)
            .find(stays)
            .map_or(Visibility::Visible, |cover| Visibility::Covered(cover.element))
    }

    /// The words, and the controls without words, that are drawn but that no scrolling shows.
    pub fn out_of_reach(&self) -> impl Iterator<Item = (usize, Cut)> {
        (0..self.nodes.len()).filter_map(|index| {
            let (element, node) = (self.element(index), &self.nodes[index]);
            let (area, reach) = match self.text_area(index) {
                Some(text) if self.is_words(index) && self.field_of(index).is_none() => (text, &node.inner_reach),
                _ if node.control == Some(index) => (element.rect, &node.reach),
                _ => return None,
            };
            let cut = reach.worst_cut(area).filter(|cut| cut.share >= MOSTLY)?;
            let is_drawn =
                !node.hidden && !self.style(index).invisible && area.width.min(area.height) >= LEAST_SIZE / 2.0;
            // A control's words speak for it. What is cut at two sides is in something that was put away at one.
            let is_itself =
                self.is_words(index) || (!self.has_words(index) && area.width.min(area.height) >= LEAST_SIZE);
            let is_put_away = || reach.cuts(area).any(|other| other != cut && other.share >= MOSTLY);
            (is_drawn && is_itself && !node.decorative && !node.turned && !node.disabled && !is_put_away())
                .then_some((index, cut))
        })
    }

    /// The box around the letters of an element's own text, before any clipping.
    pub fn text_area(&self, index: usize) -> Option<Rect> {
        let lines = self.element(index).lines.iter().map(|line| ink_of(line, self.style(index)));
        lines.reduce(|all, next| all.union(&next))
    }

    /// Whether the user can get `upper` off `lower`, by scrolling or by closing it. `outer` is as far out as to look.
    pub fn can_uncover(&self, upper: usize, outer: usize, lower: &Mark) -> bool {
        self.can_scroll_clear(upper, outer, lower) || self.is_in_overlay(upper, outer)
    }

    /// Whether some scrolling moves `lower` out from under `upper` and leaves it in view.
    pub fn can_scroll_clear(&self, upper: usize, outer: usize, lower: &Mark) -> bool {
        let stays = |&at: &usize| matches!(self.style(at).position, Position::Sticky | Position::Fixed);
        let pinned = self.path(upper, outer).find(stays);
        let (cover, area) = (self.element(pinned.unwrap_or(upper)).rect, lower.shown);
        let of_window = Side::ALL.map(|side| self.nodes[0].reach.limit(side) - side.of(&self.layout.viewport));
        if let Some(sticky) = pinned.map(|at| self.style(at)).filter(|style| style.position == Position::Sticky) {
            // Once stuck it has left its own place, and scrolling back there uncovers what it has slid over.
            let scroller = self
                .holders(pinned.unwrap_or(upper))
                .skip(1)
                .find(|&at| self.nodes[at].clips && self.style(at).scrolls());
            let travel = scroller.map_or(of_window, |at| self.nodes[at].travel);
            let start = if sticky.rtl { Side::Right } else { Side::Left };
            let is_stuck = |side: Side| sticky.sticks_to_end || side == Side::Top || side == start;
            if Side::ALL.into_iter().any(|side| is_stuck(side) && travel[side as usize] > SLACK) {
                return true;
            }
        }
        // Only the scrolling that leaves the cover where it is can help.
        let own = self.holders(lower.element).filter(|&at| !self.holders(upper).any(|shared| shared == at));
        let mut travels: Vec<[f64; 4]> = own.map(|at| self.nodes[at].travel).collect();
        let mut view = self.nodes[lower.element].clip;
        if self.nodes[upper].fixed {
            view = view.intersection(&self.layout.viewport).unwrap_or(view);
            travels.extend((!self.nodes[lower.element].fixed).then_some(of_window));
        }
        Side::ALL.into_iter().any(|exit| {
            let room = exit.of(&view) - exit.of(&cover);
            let needed = exit.of(&cover) + exit.opposite().of(&area);
            let range: f64 = travels.iter().map(|travel| travel[exit.opposite() as usize]).sum();
            // What is larger than the room beside the cover is seen a part at a time.
            range > SLACK
                && range >= needed - SLACK
                && room >= exit.length(&area).max(SLIT).min(exit.length(&view) / 2.0)
        })
    }

    /// The element, and those whose clipping and scrolling apply to it, from the inside out.
    pub fn holders(&self, index: usize) -> impl Iterator<Item = usize> {
        successors(Some(index), |&at| self.nodes[at].holder)
    }
}
