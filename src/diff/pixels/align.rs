//! Lines up the rows of two strips, so that content which only moved is compared with itself.
//!
//! Hashes only propose the pairing. Every pair of rows is compared afterwards, so a poor pairing can make a change
//! look larger than it is but cannot hide one.

use std::ops::Range;

use super::picture::Strip;
use crate::diff::sequence::{self, Match};

/// Rows of both strips: as many on each side, which are paired, or none on one side, which is a gap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub before: Range<usize>,
    pub after: Range<usize>,
}

impl Step {
    /// How many rows it adds; negative for a removal, and 0 for paired rows.
    pub fn growth(&self) -> isize {
        self.after.len() as isize - self.before.len() as isize
    }

    /// How far down the content has moved where the step starts.
    pub fn shift(&self) -> isize {
        self.after.start as isize - self.before.start as isize
    }

    pub fn pairs(&self) -> impl DoubleEndedIterator<Item = (usize, usize)> + use<> {
        self.before.clone().zip(self.after.clone())
    }
}

/// Steps that take in every row of both strips, from the top.
pub fn align(before: Strip, after: Strip) -> Vec<Step> {
    let mut steps = Steps::default();
    for found in matches(before, after) {
        let (old, new) = (steps.end.0..found.before, steps.end.1..found.after);
        let paired = old.len().min(new.len());
        let above = if old.len() == new.len() { paired } else { best_split(before, after, &old, &new) };
        steps.advance(above, above);
        steps.advance(old.len() - paired, new.len() - paired);
        steps.advance(paired - above + found.length, paired - above + found.length);
    }
    steps.list
}

#[derive(Default)]
struct Steps {
    list: Vec<Step>,
    end: (usize, usize),
}

impl Steps {
    fn advance(&mut self, old_rows: usize, new_rows: usize) {
        let (start, end) = (self.end, (self.end.0 + old_rows, self.end.1 + new_rows));
        self.end = end;
        match self.list.last_mut() {
            _ if start == end => {}
            Some(last) if last.growth() == 0 && old_rows == new_rows => (last.before.end, last.after.end) = end,
            _ => self.list.push(Step { before: start.0..end.0, after: start.1..end.1 }),
        }
    }
}

/// Runs of equal rows. The first starts at the top and the last ends at the bottom, though either may be empty.
fn matches(before: Strip, after: Strip) -> Vec<Match> {
    let same = |&(b, a): &(usize, usize)| before.bytes(b) == after.bytes(a);
    let head = (0..before.height()).zip(0..after.height()).take_while(same).count();
    let tail = (head..before.height()).rev().zip((head..after.height()).rev()).take_while(same).count();
    let (old, new) = (head..before.height() - tail, head..after.height() - tail);

    let mut kept = vec![Match { before: 0, after: 0, length: head }];
    let mut shift = 0;
    for found in sequence::common(&hashes(before, old.clone()), &hashes(after, new.clone())) {
        let found = Match { before: head + found.before, after: head + found.after, ..found };
        if found.shift() == shift || has_moved(before, after, &found, shift) {
            shift = found.shift();
            kept.push(found);
        }
    }
    kept.push(Match { before: old.end, after: new.end, length: tail });
    kept
}

/// Whether `found` has enough detail that does not fit at the `shift` of the rows above it. Blank rows and single
/// lines match all over a page by chance.
fn has_moved(before: Strip, after: Strip, found: &Match, shift: isize) -> bool {
    let fits = |y: usize| {
        y.checked_add_signed(-shift).is_some_and(|was| was < before.height() && before.bytes(was) == after.bytes(y))
    };
    let needed = if found.length >= 16 { 2 } else { 3 };
    let details = (found.after..found.after + found.length).filter(|&y| !after.repeats(y) && !fits(y));
    details.take(needed).count() == needed
}

/// Where, among rows that match nothing, the gap leaves the least difference: the number of pairs above it.
fn best_split(before: Strip, after: Strip, old: &Range<usize>, new: &Range<usize>) -> usize {
    let distance = |b: usize, a: usize| -> i64 {
        let sum: u32 = before.bytes(b).iter().zip(after.bytes(a)).map(|(x, y)| u32::from(x.abs_diff(*y))).sum();
        sum.into()
    };
    let paired = old.len().min(new.len());
    let (mut cost, mut best) = (0, (0, 0));
    for row in 0..paired {
        cost += distance(old.start + row, new.start + row) - distance(old.end - paired + row, new.end - paired + row);
        if cost <= best.0 {
            best = (cost, row + 1);
        }
    }
    best.1
}

fn hashes(strip: Strip, rows: Range<usize>) -> Vec<u64> {
    let mut last = None;
    rows.map(|y| *last.insert(last.filter(|_| strip.repeats(y)).unwrap_or_else(|| hash(strip.bytes(y))))).collect()
}

/// Sixteen bytes to a multiplication, which is several times quicker than the standard library's hash.
fn hash(bytes: &[u8]) -> u64 {
    let mix = |state: u64, block: &[u8; 16]| {
        let block = u128::from_le_bytes(*block) ^ 0x9e37_79b9_7f4a_7c15_d1b5_4a32_d192_ed03;
        let product = u128::from(block as u64 ^ state) * (block >> 64);
        product as u64 ^ (product >> 64) as u64
    };
    let (blocks, rest) = bytes.as_chunks();
    let mut last = [0; 16];
    last[..rest.len()].copy_from_slice(rest);
    mix(blocks.iter().fold(0, mix), &last)
}
