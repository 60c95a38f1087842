//! Finds the columns that moved as one, where others, such as a fixed sidebar, did not move with them.

use std::ops::Range;

use super::{
    align::{Step, align},
    picture::Strip,
};

/// So many narrow strips are aligned in search of one that lies wholly within the moving content.
const PROBES: usize = 12;

/// A pixel that did not move with the probe outweighs this many that did, since a footer moves below a sidebar too.
const DISSENT: i64 = 8;

/// The columns whose content moved, unless that is all or none of them.
pub fn moving_columns(before: Strip, after: Strip) -> Option<Range<usize>> {
    let moved_rows = best_probe(before, after)?;
    let mut votes = vec![0; after.width()];
    for (was, is) in moved_rows {
        let (from, stayed) = (before.pixels(was), before.pixels(is.min(before.height() - 1)));
        for (((vote, now), from), stayed) in votes.iter_mut().zip(after.pixels(is)).zip(from).zip(stayed) {
            *vote += if now != from { -DISSENT } else { i64::from(now != stayed) };
        }
    }
    let best = best_range(&votes)?;
    let start = votes[..best.start].iter().rposition(|&vote| vote < 0).map_or(0, |column| column + 1);
    let end = votes[best.end..].iter().position(|&vote| vote < 0).map_or(votes.len(), |column| best.end + column);
    (end - start < votes.len()).then_some(after.left + start..after.left + end)
}

/// The rows that moved, from where to where, in the probe that saw the most detail move.
fn best_probe(before: Strip, after: Strip) -> Option<Vec<(usize, usize)>> {
    let width = after.width().div_ceil(PROBES);
    let probes = (after.left..after.right).step_by(width).map(|left| {
        let columns = left..after.right.min(left + width);
        let (before, after) = (before.narrowed(columns.clone()), after.narrowed(columns));
        let steps = align(before, after);
        let moved = steps.iter().filter(|step| step.shift() != 0).flat_map(Step::pairs);
        let rows: Vec<_> = moved.filter(|&(was, is)| before.bytes(was) == after.bytes(is)).collect();
        (rows.iter().filter(|&&(_, is)| !after.repeats(is)).count(), rows)
    });
    probes.max_by_key(|(detail, _)| *detail).filter(|(detail, _)| *detail > 0).map(|(_, rows)| rows)
}

/// The range with the greatest sum, if any is positive.
fn best_range(votes: &[i64]) -> Option<Range<usize>> {
    let (mut best, mut best_sum, mut start, mut sum) = (None, 0, 0, 0);
    for (column, vote) in votes.iter().enumerate() {
        sum += vote;
        if sum <= 0 {
            (start, sum) = (column + 1, 0);
        } else if sum > best_sum {
            (best, best_sum) = (Some(start..column + 1), sum);
        }
    }
    best
}
