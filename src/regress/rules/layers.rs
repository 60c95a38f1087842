//! Things that lay over the page, and have sunk under part of it or let it show through.

use crate::{
    inspect::scene::{Mark, OPAQUE, Paint},
    regress::{
        pair::{Both, Pair},
        regression::Regression,
        view::View,
    },
};

/// Boxes share a border by less than this.
const MIN_DEPTH: f64 = 3.0;
/// Through a fill that is weaker than this, what is behind can be read.
const SEE_THROUGH: f64 = 0.5;

pub fn find(pair: &Pair) -> Vec<Regression> {
    let floats = |&at: &Both| pair.after.is_placed(at.is) && pair.before.has_box(at.was);
    pair.unedited().filter(floats).filter_map(|at| sunk(pair, at).or_else(|| see_through(pair, at))).collect()
}

fn box_of<'v>(view: &'v View, at: usize) -> Option<&'v Mark> {
    view.marks_in(view.element(at).rect).find(|mark| mark.element == at && mark.paint != Paint::Text)
}

fn sunk(pair: &Pair, at: Both) -> Option<Regression> {
    let (before, after) = (&pair.before, &pair.after);
    let (old, new) = (box_of(before, at.was)?, box_of(after, at.is)?);
    let has_risen = |cover: &&Mark| {
        let was_under = |cover: Both| {
            let mut marks = before.marks_in(old.shown.grown(-MIN_DEPTH));
            marks.any(|mark| mark.element == cover.was && before.is_above(old, mark))
        };
        // To raise a menu or a dialog over a badge is a repair.
        let is_repair = || after.is_in_overlay(cover.element, 0) && !after.is_in_overlay(at.is, 0);
        (cover.paint == Paint::Text || cover.fill >= OPAQUE)
            && after.branches(cover.element, at.is).is_some()
            && after.is_above(cover, new)
            && pair.then(cover.element).is_some_and(was_under)
            && !is_repair()
    };
    let cover = after.marks_in(new.shown.grown(-MIN_DEPTH)).find(has_risen)?;
    let effect = format!("{} now lies under {}, and was over it", pair.name(at), pair.name(pair.then(cover.element)?));
    Some(Regression { rect: cover.shown.intersection(&new.shown)?, ..Regression::new(pair, at.was, at, effect) })
}

fn see_through(pair: &Pair, at: Both) -> Option<Regression> {
    let (after, rect) = (&pair.after, pair.after.element(at.is).rect);
    let fill = |view: &View, at: usize| {
        let whole = view.marks_in(view.element(at).rect).filter(|mark| view.layout.holds(at, mark.element));
        whole
            .filter(|mark| mark.full.area() * 2.0 >= view.element(at).rect.area())
            .map(|mark| mark.fill)
            .fold(0.0, f64::max)
    };
    let own = Mark::of_content(at.is, rect);
    let is_behind = |mark: &Mark| {
        mark.paint != Paint::Box && after.branches(mark.element, at.is).is_some() && after.is_above(&own, mark)
    };
    let counts = after.contents[at.is].letters > 0
        && fill(&pair.before, at.was) >= OPAQUE
        && fill(after, at.is) < SEE_THROUGH
        && after.marks_in(rect.grown(-MIN_DEPTH)).any(is_behind);
    counts.then(|| {
        let effect = format!("{} has lost its background, and the page shows through it", pair.name(at));
        Regression { rect, ..Regression::new(pair, at.was, at, effect) }
    })
}
