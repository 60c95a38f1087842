//! Neighbouring boxes that had one height or one width, and no longer have.

use crate::{
    evidence::Rect,
    regress::{
        pair::{Both, Pair, side_by_side, size, stacked},
        regression::Regression,
    },
};

/// Lengths that differ by less than this are one length, rounded differently.
const SAME: f64 = 1.0;
/// A step between two boxes shows from this size, and nobody misses one of twice that.
const STEP: f64 = 2.0;
/// Padding and borders that were not counted make up to this much. More may be a width that was chosen.
const NEAR_MISS: f64 = 32.0;

pub fn find(pair: &Pair) -> Vec<Regression> {
    let of_family = |(block, items): (Both, Vec<Both>)| items.windows(2).find_map(|two| unmatched(pair, block, two));
    pair.families().filter_map(of_family).collect()
}

fn unmatched(pair: &Pair, block: Both, two: &[Both]) -> Option<Regression> {
    let face = |at: Both| {
        let face = pair.now(pair.before.face(at.was)?)?;
        let shows = pair.after.has_box(face.is) && pair.before.is_in_view(face.was) && pair.after.is_in_view(face.is);
        (shows && pair.has_same_markup(face) && !pair.after.style(face.is).is_inline()).then_some(face)
    };
    let (a, b) = (face(two[0])?, face(two[1])?);
    let ([a_was, a_is], [b_was, b_is]) = (pair.rects(a), pair.rects(b));
    let is_column = stacked(&a_was, &b_was) && stacked(&a_is, &b_is) && (a_was.x - b_was.x).abs() < SAME;
    let (length, words): (fn(&Rect) -> f64, _) = match () {
        _ if side_by_side(&a_was, &b_was) && side_by_side(&a_is, &b_is) => (|rect| rect.height, "tall"),
        _ if is_column => (|rect| rect.width, "wide"),
        _ => return None,
    };
    let step = (length(&a_is) - length(&b_is)).abs();
    if (length(&a_was) - length(&b_was)).abs() >= SAME || step < STEP || !pair.before.is_sound(block.was) {
        return None;
    }
    let change = |was: &Rect, is: &Rect| (length(was) - length(is)).abs();
    let (odd, other) = if change(&a_was, &a_is) > change(&b_was, &b_is) { (a, b) } else { (b, a) };
    let effect = format!("{} is no longer as {words} as {}", pair.name(odd), pair.name(other));
    let measurement = format!("{}, beside {}", size(&pair.rects(odd)[1]), size(&pair.rects(other)[1]));
    let found = Regression::new(pair, block.was, odd, effect).beside(pair.rects(other)[1]).measured(measurement);
    Some(found.low_if(step < STEP * 2.0 || (is_column && step > NEAR_MISS)))
}
