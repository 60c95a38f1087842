//! A patch on the page, and how well an edit accounts for it.

use std::ops::Range;

use super::edits::{Edit, NOTICEABLE, What};
use crate::{
    diff::pixels::{Kind, Patch, Picture},
    evidence::{Rect, page::Layout},
};

/// A shot with more patches than this has the rest reported as one.
const MAX_AREAS: usize = 200;

/// A patch in CSS pixels. On the side that lacks it, its box has no height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub kind: Kind,
    pub before: Rect,
    pub after: Rect,
}

impl Area {
    /// The areas of pictures with `scale` image pixels to a CSS pixel.
    pub fn all(patches: &[Patch], scale: f64) -> Vec<Self> {
        let mut areas: Vec<Self> = patches.iter().map(|patch| Self::of(patch, scale)).collect();
        if areas.len() > MAX_AREAS {
            let join = |a: Self, b: Self| Self {
                kind: Kind::Changed,
                before: a.before.union(&b.before),
                after: a.after.union(&b.after),
            };
            let rest = areas.drain(MAX_AREAS - 1..).reduce(join);
            areas.extend(rest);
        }
        areas
    }

    pub fn of(patch: &Patch, scale: f64) -> Self {
        let Range { start: left, end: right } = patch.columns;
        let rect = |rows: &Range<usize>| {
            Rect::from_edges(left as f64, rows.start as f64, right as f64, rows.end as f64).scaled(scale.recip())
        };
        Self { kind: patch.kind, before: rect(&patch.before), after: rect(&patch.after) }
    }

    /// The patch that marks it on a diff image of these pictures, if it is on them.
    pub fn patch(&self, [before, after]: [&Picture; 2], scale: f64) -> Option<Patch> {
        let pixels = |from: f64, to: f64, limit: usize| {
            ((from * scale).round() as usize).min(limit)..((to * scale).round() as usize).min(limit)
        };
        let width = if self.kind == Kind::Changed { before.width.min(after.width) } else { after.width };
        let columns = pixels(self.after.x, self.after.right(), width);
        let mut old = pixels(self.before.y, self.before.bottom(), before.height());
        let mut new = pixels(self.after.y, self.after.bottom(), after.height());
        if self.kind == Kind::Changed {
            let rows = new.len().min(before.height());
            let start = old.start.min(before.height() - rows);
            (old, new) = (start..start + rows, new.start..new.start + rows);
        }
        let is_on_them = self.kind != Kind::Changed || !(columns.is_empty() || new.is_empty());
        is_on_them.then_some(Patch { kind: self.kind, columns, before: old, after: new, pixels: 0 })
    }

    /// The innermost element of the later layout that holds most of it. Glyphs and shadows spill, and text that keeps
    /// changing has another width by the time that the layout is read.
    pub fn holder(&self, layout: &Layout) -> Option<usize> {
        let holds = |rect: Rect| {
            rect.contains(&self.after)
                || rect.intersection(&self.after).is_some_and(|shared| shared.area() > 0.7 * self.after.area())
        };
        let holders = layout.elements.iter().enumerate().filter(|(_, at)| holds(at.rect.grown(3.0)));
        holders.rev().min_by(|(_, a), (_, b)| a.rect.area().total_cmp(&b.rect.area())).map(|(index, _)| index)
    }

    /// How far right and down an element went, less the way that the rows around it went.
    pub(super) fn travel(&self, was: &Rect, is: &Rect) -> (f64, f64) {
        (is.x - was.x, is.y - was.y - (self.after.y - self.before.y))
    }

    /// How well `edit` and this coincide, from 0 for not at all to 1.
    pub(super) fn fit(&self, edit: &Edit) -> f64 {
        let fits = edit.rects().into_iter().zip([self.before, self.after]).filter_map(|(rect, own)| {
            // Blank rows are alike, so new space may be found at either end of the margin that it belongs to.
            let own = if self.kind != Kind::Changed && edit.what == What::Moved { own.grown(32.0) } else { own };
            let shared = rect.intersection(&own)?.area();
            Some(shared / (rect.area() + own.area() - shared))
        });
        if self.may_come_from(edit) { fits.fold(0.0, f64::max) } else { 0.0 }
    }

    fn may_come_from(&self, edit: &Edit) -> bool {
        let [was, is] = edit.rects();
        let (right, down) = self.travel(&was, &is);
        match (self.kind, &edit.what) {
            (Kind::Changed, What::Moved) => right.abs().max(down.abs()) >= NOTICEABLE,
            (Kind::Changed, What::Resized) => {
                !(was.grown(-2.0).contains(&self.before) && is.grown(-2.0).contains(&self.after))
            }
            (Kind::Changed, _) | (Kind::Inserted | Kind::Removed, What::Padding { .. }) => true,
            (Kind::Inserted, What::Moved) => down >= NOTICEABLE,
            (Kind::Removed, What::Moved) => down <= -NOTICEABLE,
            (Kind::Inserted, _) => is.height - was.height >= NOTICEABLE,
            (Kind::Removed, _) => was.height - is.height >= NOTICEABLE,
            (Kind::Widened | Kind::Narrowed, _) => false,
        }
    }
}
