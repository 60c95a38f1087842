//! Finds what two sequences have in common, in the manner of a patience diff. Rows and elements both use it.

use std::{
    collections::HashMap,
    hash::{DefaultHasher, Hash, Hasher},
    ops::Range,
};

/// Each level of nesting reads its part of the input once, so this bound keeps the time linear.
const MAX_NESTING: usize = 8;

/// Items that are the same in both sequences.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Match {
    pub before: usize,
    pub after: usize,
    pub length: usize,
}

impl Match {
    /// How much later the items come than they did.
    pub fn shift(&self) -> isize {
        self.after as isize - self.before as isize
    }
}

/// A value as an item of a sequence.
pub fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Matches in the order of both sequences. None is empty, and no two could be joined.
pub fn common(before: &[u64], after: &[u64]) -> Vec<Match> {
    let mut search = Search { before, after, found: Vec::new() };
    search.within(0..before.len(), 0..after.len(), MAX_NESTING);
    search.found
}

struct Search<'a> {
    before: &'a [u64],
    after: &'a [u64],
    found: Vec<Match>,
}

impl Search<'_> {
    fn within(&mut self, old: Range<usize>, new: Range<usize>, nesting: usize) {
        let (before, after) = (self.before, self.after);
        let same = |&(b, a): &(usize, usize)| before[b] == after[a];
        let head = old.clone().zip(new.clone()).take_while(same).count();
        self.add(old.start, new.start, head);
        let (mut b, mut a) = (old.start + head, new.start + head);
        let tail = (b..old.end).rev().zip((a..new.end).rev()).take_while(same).count();
        let (old_end, new_end) = (old.end - tail, new.end - tail);
        if nesting > 0 && b < old_end && a < new_end {
            let (anchors, old_start, new_start) = (anchors(&before[b..old_end], &after[a..new_end]), b, a);
            for anchor in &anchors {
                let (at_old, at_new) = (old_start + anchor.before, new_start + anchor.after);
                self.within(b..at_old, a..at_new, nesting - 1);
                self.add(at_old, at_new, anchor.length);
                (b, a) = (at_old + anchor.length, at_new + anchor.length);
            }
            if !anchors.is_empty() {
                self.within(b..old_end, a..new_end, nesting - 1);
            }
        }
        self.add(old_end, new_end, tail);
    }

    fn add(&mut self, before: usize, after: usize, length: usize) {
        match self.found.last_mut() {
            Some(last) if (last.before + last.length, last.after + last.length) == (before, after) => {
                last.length += length;
            }
            _ if length > 0 => self.found.push(Match { before, after, length }),
            _ => {}
        }
    }
}

/// Pairs the runs of equal items that are rarest, and as frequent on one side as on the other.
fn anchors(before: &[u64], after: &[u64]) -> Vec<Match> {
    let mut places: HashMap<(u64, usize), [Vec<usize>; 2]> = HashMap::new();
    for (side, items) in [before, after].into_iter().enumerate() {
        let mut at = 0;
        for run in items.chunk_by(PartialEq::eq) {
            places.entry((run[0], run.len())).or_default()[side].push(at);
            at += run.len();
        }
    }
    places.retain(|_, [old, new]| old.len() == new.len());
    let rarest = places.values().map(|[old, _]| old.len()).min();
    let mut pairs: Vec<Match> = places
        .iter()
        .filter(|(_, [old, _])| Some(old.len()) == rarest)
        .flat_map(|(&(_, length), [old, new])| {
            old.iter().zip(new).map(move |(&before, &after)| Match { before, after, length })
        })
        .collect();
    pairs.sort_unstable_by_key(|pair| pair.after);
    longest_in_order(&pairs)
}

/// The most of `pairs`, which ascend in `after`, that ascend in `before` too.
fn longest_in_order(pairs: &[Match]) -> Vec<Match> {
    let (mut ends, mut previous) = (Vec::<usize>::new(), Vec::with_capacity(pairs.len()));
    for (index, pair) in pairs.iter().enumerate() {
        let length = ends.partition_point(|&end| pairs[end].before < pair.before);
        previous.push(length.checked_sub(1).map(|shorter| ends[shorter]));
        match ends.get_mut(length) {
            Some(end) => *end = index,
            None => ends.push(index),
        }
    }
    let backwards = std::iter::successors(ends.last().copied(), |&index| previous[index]);
    let mut chain: Vec<Match> = backwards.map(|index| pairs[index]).collect();
    chain.reverse();
    chain
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*};

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn matches_are_equal_items_in_order(before in vec(0..6u64, 0..60), after in vec(0..6u64, 0..60)) {
            let mut reached = (0, 0);
            for found in common(&before, &after) {
                prop_assert!(found.length > 0 && found.before >= reached.0 && found.after >= reached.1);
                reached = (found.before + found.length, found.after + found.length);
                prop_assert_eq!(&before[found.before..reached.0], &after[found.after..reached.1]);
            }
        }
    }
}
