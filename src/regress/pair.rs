//! A shot and its baseline, and the things that are the same in both.

use super::{
    sight::Sight,
    view::{Thing, View},
};
use crate::{
    diff::Matching,
    evidence::Rect,
    inspect::scene::{SLACK, Scene},
};

/// Contents that differ by no more than one part in this many, as a long page with a new date does, are the same.
const SAME_CONTENTS: usize = 50;
/// A scroll bar takes up to this much of the window.
const SCROLL_BAR: f64 = 20.0;
/// A class that gives an element its state is on it, or within this many levels around it.
const STATE_DEPTH: usize = 3;

/// One element, by its index in the baseline and now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Both {
    pub was: usize,
    pub is: usize,
}

/// A thing that showed whole in the baseline, and has the same words in the same type now.
#[derive(Clone, Copy)]
pub struct Kept {
    pub at: Both,
    pub was: Thing,
    pub is: Thing,
}

pub struct Pair<'a> {
    pub before: View<'a>,
    pub after: View<'a>,
    matching: &'a Matching,
    /// In the baseline's order.
    pub kept: Vec<Kept>,
    unedited: Vec<Both>,
}

impl<'a> Pair<'a> {
    /// None if the window's width or scale has changed, so that nothing can be expected to keep its place.
    pub fn new(before: Scene<'a>, after: Scene<'a>, matching: &'a Matching) -> Option<Self> {
        let widens = |width: fn(&Scene) -> f64| (width(&before) - width(&after)).abs() > SCROLL_BAR;
        let is_rescaled = after.shot.element.is_none()
            && widens(|scene| scene.picture.width)
            && !widens(|scene| scene.layout.document.width);
        if is_rescaled || widens(|scene| scene.layout.viewport.width) {
            return None;
        }
        let mut pair = Self {
            before: View::new(before),
            after: View::new(after),
            matching,
            kept: Vec::new(),
            unedited: Vec::new(),
        };
        pair.kept = pair.elements().filter_map(|at| pair.keep(at)).collect();
        pair.unedited = pair.elements().filter(|&at| pair.is_unedited(at)).collect();
        Some(pair)
    }

    fn keep(&self, at: Both) -> Option<Kept> {
        let (was, is) = (self.before.things[at.was]?, self.after.things[at.is]?);
        let is_same = self.before.element(at.was).text == self.after.element(at.is).text
            && (self.before.style(at.was).font_size - self.after.style(at.is).font_size).abs() < SLACK;
        (is_same && was.sight == Sight::Whole).then_some(Kept { at, was, is })
    }

    /// The baseline's element `was`, if it is still there.
    pub fn now(&self, was: usize) -> Option<Both> {
        self.matching.in_after[was].map(|is| Both { was, is })
    }

    /// The element `is`, if the baseline has it.
    pub fn then(&self, is: usize) -> Option<Both> {
        self.matching.in_before[is].map(|was| Both { was, is })
    }

    pub fn elements(&self) -> impl Iterator<Item = Both> {
        (0..self.before.nodes.len()).filter_map(|was| self.now(was))
    }

    /// The kept things that still show whole.
    pub fn whole(&self) -> impl Iterator<Item = &Kept> {
        self.kept.iter().filter(|kept| kept.is.sight == Sight::Whole)
    }

    /// Things that follow each other, with the nearest element of the baseline around both, if that holds what it did.
    pub fn neighbours(&self) -> Vec<(Kept, Kept, usize)> {
        let things: Vec<Kept> = self.whole().filter(|kept| !kept.was.is_part && !kept.is.is_part).copied().collect();
        things.windows(2).filter_map(|two| Some((two[0], two[1], self.shared_block(two[0].at, two[1].at)?))).collect()
    }

    /// The nearest element of the baseline around both, if the one around them now holds the same.
    pub fn shared_block(&self, a: Both, b: Both) -> Option<usize> {
        let around = |view: &View, a: usize, b: usize| view.layout.lineage(a).find(|&up| view.layout.holds(up, b));
        let block = Both { was: around(&self.before, a.was, b.was)?, is: around(&self.after, a.is, b.is)? };
        self.has_same_contents(block).then_some(block.was)
    }

    /// The children with something to see, of each element that holds what it did, in that order. They are in the flow.
    pub fn families(&self) -> impl Iterator<Item = (Both, Vec<Both>)> {
        self.elements().filter(|&parent| self.has_same_contents(parent)).filter_map(|parent| {
            let shows = |view: &View, at: usize| view.contents[at].extent.is_some() && !view.style(at).is_out_of_flow();
            let children = self.before.nodes[parent.was].children.iter().filter_map(|&was| self.now(was));
            let shown: Vec<Both> =
                children.filter(|at| shows(&self.before, at.was) && shows(&self.after, at.is)).collect();
            shown.is_sorted_by_key(|at| at.is).then_some((parent, shown))
        })
    }

    /// Whether as much is in it as was, so that new text or data cannot be what moved things in it.
    pub fn has_same_contents(&self, at: Both) -> bool {
        let (was, is) = (self.before.contents[at.was], self.after.contents[at.is]);
        let is_near = |was: usize, is: usize| was.abs_diff(is) * SAME_CONTENTS <= was;
        is_near(was.things, is.things) && is_near(was.letters, is.letters)
    }

    /// Whether its classes and its state are what they were, so that nobody asked for this one to look different.
    pub fn has_same_markup(&self, at: Both) -> bool {
        let (was, is) = (self.before.element(at.was), self.after.element(at.is));
        let names = ["class", "type", "aria-current", "aria-selected", "aria-pressed", "aria-expanded"];
        was.disabled == is.disabled && names.iter().all(|name| was.attribute(name) == is.attribute(name))
    }

    /// The elements that are in plain view both times, with the same markup around the same contents.
    pub fn unedited(&self) -> impl Iterator<Item = Both> {
        self.unedited.iter().copied()
    }

    fn is_unedited(&self, at: Both) -> bool {
        let mut around = self.after.layout.lineage(at.is).take(STATE_DEPTH).map(|up| self.then(up));
        around.all(|up| up.is_some_and(|up| self.has_same_markup(up)))
            && self.has_same_contents(at)
            && self.before.is_in_view(at.was)
            && self.after.is_in_view(at.is)
    }

    /// Whether the two are of one kind, before and now.
    pub fn are_alike(&self, a: Both, b: Both) -> bool {
        let alike = |view: &View, a: usize, b: usize| {
            let (a, b) = (view.element(a), view.element(b));
            a.tag == b.tag && a.attribute("class").split(' ').next() == b.attribute("class").split(' ').next()
        };
        alike(&self.before, a.was, b.was) && alike(&self.after, a.is, b.is)
    }

    /// Its box before and now.
    pub fn rects(&self, at: Both) -> [Rect; 2] {
        [self.before.element(at.was).rect, self.after.element(at.is).rect]
    }

    /// The baseline names it, since what is hidden now has no words.
    pub fn name(&self, at: Both) -> String {
        self.before.layout.plain_name(at.was)
    }
}

/// The room between two boxes from side to side; negative where they share columns.
pub fn gap_across(a: &Rect, b: &Rect) -> f64 {
    a.x.max(b.x) - a.right().min(b.right())
}

/// The room between two boxes from top to bottom; negative where they share rows.
pub fn gap_down(a: &Rect, b: &Rect) -> f64 {
    a.y.max(b.y) - a.bottom().min(b.bottom())
}

pub fn side_by_side(a: &Rect, b: &Rect) -> bool {
    gap_across(a, b) >= -SLACK && -gap_down(a, b) * 2.0 >= a.height.min(b.height)
}

pub fn stacked(a: &Rect, b: &Rect) -> bool {
    gap_down(a, b) >= -SLACK && gap_across(a, b) < 0.0
}

pub fn size(rect: &Rect) -> String {
    format!("{:.0} x {:.0} px", rect.width, rect.height)
}

pub fn middle(rect: &Rect) -> f64 {
    rect.y + rect.height / 2.0
}

pub fn centre(rect: &Rect) -> f64 {
    rect.x + rect.width / 2.0
}

/// How far the two are from sharing a side or a centre.
pub fn off_plumb(a: &Rect, b: &Rect) -> f64 {
    (a.x - b.x).abs().min((a.right() - b.right()).abs()).min((centre(a) - centre(b)).abs())
}
