//! Compares paired rows, and gathers the pixels that changed into patches.

use std::ops::Range;

use super::{
    Kind, Patch, Tolerance,
    align::Step,
    antialias::{Sign, judge},
    picture::Strip,
};

/// Changes in neighbouring squares of this size are one patch, so a word is one patch and not one for each letter.
const CELL: usize = 16;

/// Fewer tinted pixels than this in a patch are noise from the rasteriser.
const MIN_TINTED: usize = 4;

/// Past this, neighbouring patches are joined: nobody reads a longer list.
const MAX_PATCHES: usize = 64;

/// The pixels that differ within a cell, or within several.
#[derive(Clone)]
struct Spot {
    columns: Range<usize>,
    /// Counted from the start of the step.
    rows: Range<usize>,
    pixels: usize,
    tinted: usize,
    changed: bool,
}

impl Spot {
    fn joined(self, other: Self) -> Self {
        Self {
            columns: span(&self.columns, &other.columns),
            rows: span(&self.rows, &other.rows),
            pixels: self.pixels + other.pixels,
            tinted: self.tinted + other.tinted,
            changed: self.changed || other.changed,
        }
    }

    fn is_suspect(&self) -> bool {
        self.changed || self.tinted > 0
    }
}

/// The smallest range that holds both.
pub fn span(a: &Range<usize>, b: &Range<usize>) -> Range<usize> {
    a.start.min(b.start)..a.end.max(b.end)
}

/// Rows of cells. A row with no difference in it is left empty.
type Grid = Vec<Vec<Option<Spot>>>;

/// What changed within the paired rows of `step`.
pub fn changes(before: Strip, after: Strip, step: &Step, tolerance: Tolerance) -> Vec<Patch> {
    let mut spots = clusters(grid(before, after, step, tolerance));
    spots.retain(|spot| spot.changed || spot.tinted >= MIN_TINTED);
    let offset = |range: &Range<usize>, by: usize| range.start + by..range.end + by;
    spots
        .chunks(spots.len().div_ceil(MAX_PATCHES).max(1))
        .filter_map(|neighbours| neighbours.iter().cloned().reduce(Spot::joined))
        .map(|spot| Patch {
            kind: Kind::Changed,
            columns: offset(&spot.columns, after.left),
            before: offset(&spot.rows, step.before.start),
            after: offset(&spot.rows, step.after.start),
            pixels: spot.pixels,
        })
        .collect()
}

/// Whether what is in `patch` only lies a pixel higher or lower than the rows around it.
///
/// Content that is pushed by a fraction, such as a row of 64.5 px, has each of its parts rounded on its own.
pub fn is_rounding(before: Strip, after: Strip, patch: &Patch, tolerance: Tolerance) -> bool {
    let (before, after) = (before.narrowed(patch.columns.clone()), after.narrowed(patch.columns.clone()));
    let same = |was: usize, is: usize| {
        was < before.height()
            && is < after.height()
            && before.pixels(was).iter().zip(after.pixels(is)).all(|(&old, &new)| !tolerance.tells_apart(old, new))
    };
    let mut rows = patch.before.clone().zip(patch.after.clone());
    rows.clone().all(|(was, is)| same(was, is + 1) && same(was.wrapping_sub(1), is))
        || rows.all(|(was, is)| same(was + 1, is) && same(was, is.wrapping_sub(1)))
}

fn grid(before: Strip, after: Strip, step: &Step, tolerance: Tolerance) -> Grid {
    let (width, height) = (after.width(), step.after.len());
    let mut grid: Grid = vec![Vec::new(); height.div_ceil(CELL)];
    for (row, (was, is)) in step.pairs().enumerate() {
        if before.bytes(was) == after.bytes(is) {
            continue;
        }
        let near = [row.saturating_sub(1), row, (row + 1).min(height - 1)];
        let old = near.map(|row| before.pixels(step.before.start + row));
        let new = near.map(|row| after.pixels(step.after.start + row));
        let cells = &mut grid[row / CELL];
        cells.resize(width.div_ceil(CELL), None);
        for (cell, left) in cells.iter_mut().zip((0..width).step_by(CELL)) {
            let columns = left..width.min(left + CELL);
            if old[1][columns.clone()].as_flattened() == new[1][columns.clone()].as_flattened() {
                continue;
            }
            for x in columns.filter(|&x| tolerance.tells_apart(old[1][x], new[1][x])) {
                let spot =
                    cell.get_or_insert(Spot { columns: x..x, rows: row..row, pixels: 0, tinted: 0, changed: false });
                spot.columns = span(&spot.columns, &(x..x + 1));
                spot.rows.end = row + 1;
                spot.pixels += 1;
                // Judging a pixel is the costly part, and one change settles the cell.
                if !spot.changed {
                    let sign = tolerance.ignore_antialiasing.then(|| judge(&old, &new, x, tolerance.threshold));
                    spot.tinted += usize::from(sign == Some(Sign::Tint));
                    spot.changed = sign.is_none_or(|sign| sign == Sign::Change);
                }
            }
        }
    }
    grid
}

/// Joins each suspect cell with the cells around it, from the top.
fn clusters(mut grid: Grid) -> Vec<Spot> {
    let mut clusters = Vec::new();
    for row in 0..grid.len() {
        for column in 0..grid[row].len() {
            let Some(mut cluster) = grid[row][column].take_if(|spot| spot.is_suspect()) else { continue };
            let mut edge = vec![(row, column)];
            while let Some((row, column)) = edge.pop() {
                for y in row.saturating_sub(1)..grid.len().min(row + 2) {
                    for x in column.saturating_sub(1)..grid[y].len().min(column + 2) {
                        let Some(spot) = grid[y][x].take() else { continue };
                        edge.extend(spot.is_suspect().then_some((y, x)));
                        cluster = cluster.joined(spot);
                    }
                }
            }
            clusters.push(cluster);
        }
    }
    clusters
}
