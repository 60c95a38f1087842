//! Describes rows that only one picture has, and knows those that merely follow from a change elsewhere.

use std::ops::Range;

use super::{Kind, Patch, align::Step, changes::span, picture::Strip};

/// Rows that were inserted or removed.
pub struct Gap<'a> {
    step: &'a Step,
    /// The strip that has the rows, and which they are.
    strip: Strip<'a>,
    rows: Range<usize>,
}

impl<'a> Gap<'a> {
    pub fn new(before: Strip<'a>, after: Strip<'a>, step: &'a Step) -> Self {
        let (strip, rows) = if step.growth() > 0 { (after, &step.after) } else { (before, &step.before) };
        Self { step, strip, rows: rows.clone() }
    }

    /// Whether it only lengthens or shortens a stretch in which every row is the same.
    pub fn is_blank(&self) -> bool {
        let Range { start, end } = self.rows;
        let continues = self.strip.repeats(start) || (end < self.strip.height() && self.strip.repeats(end));
        continues && (start + 1..end).all(|y| self.strip.repeats(y))
    }

    /// Whether what is below it is back where it was, as a sticky footer is.
    pub fn restores(&self) -> bool {
        self.step.shift() + self.step.growth() == 0
    }

    /// Whether it gives back some of what the gaps above it took.
    pub fn compensates(&self) -> bool {
        let (shift, growth) = (self.step.shift(), self.step.growth());
        shift.signum() == -growth.signum() && growth.abs() <= shift.abs()
    }

    /// Whether there is nothing to see below it.
    pub fn is_at_bottom(&self) -> bool {
        (self.rows.end + 1..self.strip.height()).all(|y| self.strip.repeats(y))
    }

    /// The gap, narrowed to the columns that have something in them, and the number of pixels on its edges.
    /// `slack` is how many paired rows lie directly above it.
    pub fn patch(&self, slack: usize) -> (Patch, usize) {
        let lift = self.lift(slack);
        let (start, end) = (self.rows.start - lift, self.rows.end - lift);
        let (mut columns, mut detail) = (None, 0);
        let last = if start == 0 { end.min(self.strip.height() - 1) } else { end - 1 };
        for y in (start.max(1)..=last).filter(|&y| !self.strip.repeats(y)) {
            let pixels = (self.strip.left..).zip(self.strip.pixels(y).iter().zip(self.strip.pixels(y - 1)));
            for (x, _) in pixels.filter(|(_, (pixel, above))| pixel != above) {
                columns = Some(span(&columns.unwrap_or(x..x), &(x..x + 1)));
                detail += 1;
            }
        }
        let whole = self.strip.left..self.strip.right;
        let columns = if self.is_blank() { whole } else { columns.unwrap_or(whole) };
        let lifted = |rows: &Range<usize>| rows.start - lift..rows.end - lift;
        let patch = Patch {
            kind: if self.step.growth() > 0 { Kind::Inserted } else { Kind::Removed },
            pixels: columns.len() * self.rows.len(),
            columns,
            before: lifted(&self.step.before),
            after: lifted(&self.step.after),
        };
        (patch, detail)
    }

    /// A new row of a list starts as its neighbour does, so the gap can land partway through a line of text.
    /// This is how far it can move up, to the same effect, to start below blank space.
    fn lift(&self, slack: usize) -> usize {
        let Range { start, end } = self.rows;
        let can_lift = |&by: &usize| by == 0 || self.strip.bytes(start - by) == self.strip.bytes(end - by);
        let below_blank = |&by: &usize| start == by || self.strip.repeats(start - by - 1);
        (0..=slack.min(self.rows.len())).take_while(can_lift).find(below_blank).unwrap_or(0)
    }
}
