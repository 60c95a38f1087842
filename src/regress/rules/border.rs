//! Lines that have gone from part of an outline, or from between the rows of a table.

use crate::{
    evidence::Rect,
    inspect::scene::Side,
    regress::{
        pair::{Both, Pair},
        regression::Regression,
        view::View,
    },
};

/// An edge is looked for this far to either side of where it should be.
const REACH: f64 = 2.5;
/// A box with this many borders is outlined. With fewer it has rules or dividers.
const OUTLINE: usize = 3;

pub fn find(pair: &Pair) -> Vec<Regression> {
    pair.unedited().filter_map(|at| lost_line(pair, at)).collect()
}

fn shows_side(view: &View, at: usize, side: Side) -> bool {
    let rect = view.element(at).rect;
    let edge = if matches!(side, Side::Top | Side::Left) { -side.of(&rect) } else { side.of(&rect) } - REACH;
    let strip = match side.is_across() {
        true => Rect { x: edge, width: 2.0 * REACH, ..rect },
        false => Rect { y: edge, height: 2.0 * REACH, ..rect },
    };
    view.shows_edge(&strip, &Rect::default())
}

fn lost_line(pair: &Pair, at: Both) -> Option<Regression> {
    let (before, after) = (&pair.before, &pair.after);
    let (old, new) = (before.style(at.was), after.style(at.is));
    let is_lost = |&side: &Side| {
        old.border[side as usize] > 0.0
            && (new.border[side as usize] == 0.0 || !after.shows_border(at.is))
            && shows_side(before, at.was, side)
            && !shows_side(after, at.is, side)
    };
    let side = Side::ALL.into_iter().find(is_lost)?;
    let left = if after.shows_border(at.is) { new.border.iter().filter(|&&width| width > 0.0).count() } else { 0 };
    let had = old.border.iter().filter(|&&width| width > 0.0).count();
    let table = before.layout.lineage(at.was).find(|&up| before.element(up).tag == "table");
    // To take all of a border away is often a new design, unless the others of its kind have kept theirs.
    let has_kept_it = |other: Both| {
        other != at
            && before.element(other.was).style == before.element(at.was).style
            && pair.are_alike(at, other)
            && after.style(other.is).border == old.border
            && after.shows_border(other.is)
    };
    let mut siblings = before.nodes[before.layout.parent(at.was)?].children.iter().filter_map(|&was| pair.now(was));
    let (scope, what, is_sure) = match table {
        // With one line left, a box has become an underline.
        _ if had >= OUTLINE && left > 1 => (at.was, format!("the {} of its outline", side.name()), true),
        Some(table) if !side.is_across() => (table, "the lines between its rows".into(), false),
        _ if siblings.any(has_kept_it) => (at.was, "the border that the others like it have".into(), false),
        _ => return None,
    };
    let found = Regression::new(pair, scope, at, format!("{} has lost {what}", before.layout.plain_name(scope)));
    Some(Regression { rect: after.element(at.is).rect, ..found }.low_if(!is_sure))
}
