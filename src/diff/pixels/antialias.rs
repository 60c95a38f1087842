//! Tells a change from a difference in how an edge was smoothed.
//!
//! Smoothing acts only on edges, moves a pixel only part of the way across the edge's contrast, and makes no new
//! colours: if a thin stroke grows fainter, a pixel beside it grows darker. Recoloured text breaks the last rule.

use super::picture::Pixel;

/// Places in a square of three by three pixels.
const LEFT: usize = 3;
const MIDDLE: usize = 4;
const RIGHT: usize = 5;

/// What a pixel that differs says, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sign {
    Smoothing,
    /// An edge has a colour that was not there. A few such pixels are noise; more are a recoloured stroke.
    Tint,
    Change,
}

/// Judges the pixel at `x` in the middle of three rows.
pub fn judge(before: &[&[Pixel]; 3], after: &[&[Pixel]; 3], x: usize, threshold: u8) -> Sign {
    let columns = [x.saturating_sub(1), x, (x + 1).min(after[1].len() - 1)];
    let around = |rows: &[&[Pixel]; 3], channel: usize| -> [i32; 9] {
        std::array::from_fn(|at| rows[at / 3][columns[at % 3]][channel].into())
    };
    let channels = (0..3).filter(|&channel| before[1][x][channel].abs_diff(after[1][x][channel]) > threshold);
    let signs =
        channels.map(|channel| judge_channel(around(before, channel), around(after, channel), threshold.into()));
    signs.max().unwrap_or(Sign::Smoothing)
}

fn judge_channel(before: [i32; 9], after: [i32; 9], threshold: i32) -> Sign {
    let (was, is) = (before[MIDDLE], after[MIDDLE]);
    let step = (is - was).abs();
    let [(old_low, old_high), (new_low, new_high)] =
        [before, after].map(|values| values.iter().fold((255, 0), |(low, high), &v| (v.min(low), v.max(high))));
    let (old_contrast, new_contrast) = (old_high - old_low, new_high - new_low);
    // How far the pixel at `at` went the other way.
    let countered = |at: usize| (before[at] - after[at]) * (is - was).signum();
    // Browsers place text at fractions of a pixel sideways, which moves more ink than other smoothing does.
    let percent = if 3 * countered(LEFT).max(countered(RIGHT)) >= step { 80 } else { 67 };
    if step > 2 * old_contrast.min(new_contrast) || 100 * step > percent * old_contrast.max(new_contrast) {
        return Sign::Change;
    }
    let new_colour = (old_low - is).max(is - old_high).max(new_low - was).max(was - new_high) > threshold;
    if new_colour && (0..9).all(|at| countered(at) <= 0) { Sign::Tint } else { Sign::Smoothing }
}
