//! Finds where two pictures differ.
//!
//! Rows are aligned ([`align`]), lane by lane if only some columns moved ([`lanes`]). Rows that one side lacks are
//! [`gaps`]; paired rows are searched for [`changes`] that are more than [`antialias`]ing.

mod align;
mod antialias;
mod blot;
mod changes;
mod gaps;
mod lanes;
mod paint;
mod picture;
#[cfg(test)]
mod tests;

use std::ops::Range;

use align::{Step, align};
use gaps::Gap;
pub use paint::paint;
pub use picture::Picture;
use picture::{Pixel, Strip};

/// How often columns are split off: enough for a page of three that each move in their own way.
const MAX_SPLITS: usize = 2;

/// What each patch adds to the cost of an account, beside its pixels, so that few are preferred to many.
const PATCH_COST: usize = 32;

/// What does not count as a change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tolerance {
    /// How far each channel may differ.
    pub threshold: u8,
    pub max_changed_pixels: usize,
    pub ignore_antialiasing: bool,
    /// Whether a pixel that has been blotted out is the same as any other.
    pub ignore_blots: bool,
}

impl Tolerance {
    /// The patches, or none if together they are within the budget.
    pub fn exceeded_by(self, patches: Vec<Patch>) -> Vec<Patch> {
        let changed: usize = patches.iter().map(|patch| patch.pixels).sum();
        if changed > self.max_changed_pixels { patches } else { Vec::new() }
    }
}

impl Default for Tolerance {
    fn default() -> Self {
        Self { threshold: 3, max_changed_pixels: 0, ignore_antialiasing: true, ignore_blots: false }
    }
}

impl Tolerance {
    fn tells_apart(&self, a: Pixel, b: Pixel) -> bool {
        a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1])).max(a[2].abs_diff(b[2])) > self.threshold
            && !(self.ignore_blots && (a == blot::BLOT || b == blot::BLOT))
    }
}

/// What the bottom edge of the pictures is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Frame {
    /// The end of the page.
    Page,
    /// Perhaps the edge of a window, past which content moves without being removed. It is if the heights are equal.
    Window,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Changed,
    Inserted,
    Removed,
    /// Columns on the right that only the later picture has.
    Widened,
    /// Columns on the right that only the earlier picture has.
    Narrowed,
}

/// One difference, in image pixels. On the side that lacks it, its rows are an empty range at the place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Patch {
    pub kind: Kind,
    pub columns: Range<usize>,
    pub before: Range<usize>,
    pub after: Range<usize>,
    /// How many pixels differ.
    pub pixels: usize,
}

/// The differences from the top down; none if the pictures count as the same.
pub fn compare(before: &Picture, after: &Picture, tolerance: Tolerance, frame: Frame) -> Vec<Patch> {
    let shared = before.width.min(after.width);
    let search = Search { tolerance, window: frame == Frame::Window && before.height() == after.height() };
    let mut patches = search.best(before.strip(0..shared), after.strip(0..shared), &[], MAX_SPLITS).patches;
    if after.width > shared {
        let (columns, rows) = (shared..after.width, 0..after.height());
        let pixels = columns.len() * rows.len();
        patches.push(Patch { kind: Kind::Widened, columns, before: 0..0, after: rows, pixels });
    } else if before.width > shared {
        let (columns, rows) = (shared..before.width, 0..before.height());
        let pixels = columns.len() * rows.len();
        patches.push(Patch { kind: Kind::Narrowed, columns, before: rows, after: 0..0, pixels });
    }
    patches.sort_by_key(|patch| (patch.after.start, patch.columns.start));
    tolerance.exceeded_by(patches)
}

/// One way to account for the differences. Each is complete, and the cheapest is the one that a person would give.
#[derive(Default)]
struct Account {
    patches: Vec<Patch>,
    cost: usize,
}

impl Account {
    /// Adds a neighbouring lane. A block that was inserted across both is one patch.
    fn join(&mut self, lane: Account) {
        self.cost += lane.cost;
        let own = self.patches.len();
        for patch in lane.patches {
            let continues = |other: &&mut Patch| {
                patch.kind != Kind::Changed && (&other.before, &other.after) == (&patch.before, &patch.after)
            };
            match self.patches[..own].iter_mut().find(continues) {
                Some(other) => {
                    other.columns = changes::span(&other.columns, &patch.columns);
                    other.pixels += patch.pixels;
                    self.cost -= PATCH_COST;
                }
                None => self.patches.push(patch),
            }
        }
    }
}

struct Search {
    tolerance: Tolerance,
    window: bool,
}

impl Search {
    /// The cheapest account of a lane. `beside` are the shifts of the lane that it was split from.
    fn best(&self, before: Strip, after: Strip, beside: &[isize], splits: usize) -> Account {
        let steps = align(before, after);
        let mut best = self.account(before, after, &steps, beside);
        let is_plain = matches!(&best.patches[..], [] | [Patch { kind: Kind::Inserted | Kind::Removed, .. }]);
        if steps.len() > 1 && before.height() == after.height() {
            let unmoved = Step { before: 0..before.height(), after: 0..after.height() };
            let in_place = self.account(before, after, &[unmoved], beside);
            // A row taken from a list of lookalikes is one removal, though changing each of the rest takes fewer pixels.
            if in_place.patches.len() <= best.patches.len() {
                best = cheaper(best, in_place);
            }
        }
        // The commonest case, a few rows changed in place, is not worth a search for lanes.
        let rows = best.patches.iter().map(|patch| patch.after.clone()).reduce(|a, b| changes::span(&a, &b));
        if splits > 0
            && !is_plain
            && (steps.len() > 1 || rows.is_some_and(|rows| rows.len() > 24))
            && let Some(columns) = lanes::moving_columns(before, after)
        {
            best = cheaper(best, self.in_lanes(before, after, columns, splits - 1));
        }
        best
    }

    fn in_lanes(&self, before: Strip, after: Strip, moving: Range<usize>, splits: usize) -> Account {
        let sides = [after.left..moving.start, moving.end..after.right];
        let (old, new) = (before.narrowed(moving.clone()), after.narrowed(moving));
        let steps = align(old, new);
        let shifts: Vec<isize> = steps.iter().map(|step| step.shift() + step.growth()).collect();
        let mut account = self.account(old, new, &steps, &[]);
        for side in sides.into_iter().filter(|side| !side.is_empty()) {
            account.join(self.best(before.narrowed(side.clone()), after.narrowed(side), &shifts, splits));
        }
        account
    }

    fn account(&self, before: Strip, after: Strip, steps: &[Step], beside: &[isize]) -> Account {
        let (mut account, mut paired_above) = (Account::default(), 0);
        for step in steps {
            if step.growth() == 0 {
                let mut changes = changes::changes(before, after, step, self.tolerance);
                changes
                    .retain(|patch| step.shift() == 0 || !changes::is_rounding(before, after, patch, self.tolerance));
                account.cost += changes.iter().map(|patch| PATCH_COST + patch.pixels).sum::<usize>();
                account.patches.extend(changes);
                paired_above = step.after.len();
                continue;
            }
            // A gap is left out only where it follows from another, so the first cause is always reported.
            let gap = Gap::new(before, after, step);
            let keeps_up = beside.contains(&(step.shift() + step.growth()));
            let is_rounding = step.shift() != 0 && step.growth().abs() == 1;
            let stretches = gap.is_blank() && (gap.restores() || keeps_up || is_rounding);
            let crosses_edge = (self.window || gap.is_blank()) && gap.compensates() && gap.is_at_bottom();
            if !stretches && !crosses_edge {
                let (patch, detail) = gap.patch(paired_above);
                account.cost += PATCH_COST + detail;
                account.patches.push(patch);
            }
            paired_above = 0;
        }
        account
    }
}

fn cheaper(first: Account, second: Account) -> Account {
    if second.cost < first.cost { second } else { first }
}
