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
    let placed = |columns: Range<usize>| after.left + columns.start..after.left + columns.end;
    let width = after.width().div_ceil(PROBES);
    let probes = (0..after.width()).step_by(width).map(|left| left..after.width().min(left + width));
    let probe = probes.map(|columns| Moved::within(before, after, placed(columns))).max_by_key(|moved| moved.detail)?;
    // A narrow probe is blank in many rows, so the columns that agree with it know better where the gaps are.
    let core = best_range(&probe.votes(before, after))?;
    let votes = Moved::within(before, after, placed(core)).votes(before, after);
    let best = best_range(&votes)?;
    let start = votes[..best.start].iter().rposition(|&vote| vote < 0).map_or(0, |column| column + 1);
    let end = votes[best.end..].iter().position(|&vote| vote < 0).map_or(votes.len(), |column| best.end + column);
    (end - start < votes.len()).then(|| placed(start..end))
}

/// The rows of some columns that moved and are otherwise the same.
struct Moved {
    /// From where to where.
    rows: Vec<(usize, usize)>,
    /// How many of them differ from the row above.
    detail: usize,
}

impl Moved {
    fn within(before: Strip, after: Strip, columns: Range<usize>) -> Self {
        let (before, after) = (before.narrowed(columns.clone()), after.narrowed(columns));
        let steps = align(before, after);
        let shifted = steps.iter().filter(|step| step.shift() != 0).flat_map(Step::pairs);
        let rows: Vec<_> = shifted.filter(|&(was, is)| before.bytes(was) == after.bytes(is)).collect();
        Self { detail: rows.iter().filter(|&&(_, is)| !after.repeats(is)).count(), rows }
    }

    /// For each column, how much speaks for its having moved in the same way.
    fn votes(&self, before: Strip, after: Strip) -> Vec<i64> {
        let mut votes = vec![0; after.width()];
        for &(was, is) in &self.rows {
            let (from, stayed) = (before.pixels(was), before.pixels(is.min(before.height() - 1)));
            for (((vote, now), from), stayed) in votes.iter_mut().zip(after.pixels(is)).zip(from).zip(stayed) {
                *vote += if now != from { -DISSENT } else { i64::from(now != stayed) };
            }
        }
        votes
    }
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
