//! Tells a change from a difference in how an edge was smoothed.
//!
//! Smoothing acts only on edges, moves a pixel only part of the way across the edge's contrast, and makes no new
//! colours: if a thin stroke grows fainter, a pixel beside it grows darker. Recoloured text breaks the last rule.

use std::array::from_fn;

use super::picture::Pixel;

/// Places in a square of three by three pixels.
const LEFT: usize = 3;
const MIDDLE: usize = 4;
const RIGHT: usize = 5;

/// How far a colour may lie from every blend of a pixel with its neighbours, and still be taken for one.
const HUE_SLACK: i64 = 32;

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
    let [old, new]: [[Pixel; 9]; 2] = [before, after].map(|rows| from_fn(|at| rows[at / 3][columns[at % 3]]));
    let (mut sign, mut ink_moved) = (Sign::Smoothing, false);
    for index in (0..3).filter(|&index| old[MIDDLE][index].abs_diff(new[MIDDLE][index]) > threshold) {
        let channel =
            Channel { before: old.map(|pixel| pixel[index].into()), after: new.map(|pixel| pixel[index].into()) };
        sign = sign.max(channel.judge(threshold.into()));
        ink_moved |= channel.ink_moved();
    }
    // Text for LCD screens has coloured fringes, which are no blends but do pass ink to their neighbours.
    if ink_moved || (is_blend(new[MIDDLE], &old) && is_blend(old[MIDDLE], &new)) { sign } else { Sign::Change }
}

/// One of red, green and blue, around a pixel.
struct Channel {
    before: [i32; 9],
    after: [i32; 9],
}

impl Channel {
    fn step(&self) -> i32 {
        self.after[MIDDLE] - self.before[MIDDLE]
    }

    /// How far the pixel at `at` went the other way.
    fn countered(&self, at: usize) -> i32 {
        (self.before[at] - self.after[at]) * self.step().signum()
    }

    fn ink_moved(&self) -> bool {
        (0..9).any(|at| self.countered(at) > 0)
    }

    fn judge(&self, threshold: i32) -> Sign {
        let (was, is, step) = (self.before[MIDDLE], self.after[MIDDLE], self.step().abs());
        let [(old_low, old_high), (new_low, new_high)] = [self.before, self.after]
            .map(|values| values.iter().fold((255, 0), |(low, high), &value| (value.min(low), value.max(high))));
        let (old_contrast, new_contrast) = (old_high - old_low, new_high - new_low);
        // Browsers place text at fractions of a pixel sideways, which moves more ink than other smoothing does.
        let percent = if 3 * self.countered(LEFT).max(self.countered(RIGHT)) >= step { 80 } else { 67 };
        if step > 2 * old_contrast.min(new_contrast) || 100 * step > percent * old_contrast.max(new_contrast) {
            return Sign::Change;
        }
        let new_colour = (old_low - is).max(is - old_high).max(new_low - was).max(was - new_high) > threshold;
        if new_colour && !self.ink_moved() { Sign::Tint } else { Sign::Smoothing }
    }
}

/// Whether `colour` is near the line from the middle of `square` through one of its neighbours.
fn is_blend(colour: Pixel, square: &[Pixel; 9]) -> bool {
    let towards = |to: Pixel| -> [i64; 3] { from_fn(|index| i64::from(to[index]) - i64::from(square[MIDDLE][index])) };
    let dot = |a: [i64; 3], b: [i64; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
    let step = towards(colour);
    let excess = dot(step, step) - HUE_SLACK.pow(2);
    excess <= 0
        || square.iter().map(|&other| towards(other)).any(|edge| dot(step, edge).pow(2) > excess * dot(edge, edge))
}
