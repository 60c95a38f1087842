//! Things that were in line with each other, and are now in line in no way.

use std::collections::HashMap;

use crate::{
    evidence::Rect,
    inspect::scene::MAX_CONTROL_HEIGHT,
    regress::{
        pair::{Both, Kept, Pair, centre, gap_across, gap_down, middle, off_plumb, side_by_side, stacked},
        regression::Regression,
        view::{Kind, Thing, View, letters},
    },
};

/// Up to this far apart, two edges or middles look level.
const LEVEL: f64 = 2.0;
/// Nobody misses an offset of this size. A smaller one is low.
pub const ASKEW: f64 = 4.0;
/// Rounding and another font move things by less than this.
const MIN_GROWTH: f64 = 1.9;
/// Beside anything taller, a label may as well be at the top as in the middle.
pub const MAX_LINE_HEIGHT: f64 = 56.0;
/// Things whose nearest shared element is further out than this line up by chance.
const MAX_DEPTH: usize = 5;
/// So do things that are further apart than this, unless they are in one row.
const GUTTER: f64 = 48.0;
/// A block that is set in by this much may have been indented on purpose.
const INDENT: f64 = 16.0;
/// From the bottom of the band of letters up to their baseline, as a share of the band.
const DESCENT: f64 = 0.1;

pub fn find(pair: &Pair) -> Vec<Regression> {
    let neighbours = pair.neighbours().into_iter().filter(|&(a, b, block)| is_close(pair, [a, b], block));
    let mut found: Vec<Regression> = neighbours
        .filter_map(|(a, b, block)| on_a_line(pair, a, b, block).or_else(|| centred(pair, a, b, block)))
        .collect();
    found.extend(in_a_column(pair));
    for (row, items) in pair.families() {
        found.extend(items.windows(2).find_map(|two| cards(pair, row, two[0], two[1])));
        found.extend(items.windows(2).find_map(|two| blocks(pair, row, two[0], two[1])));
    }
    for control in pair.whole().filter(|kept| kept.is.kind == Kind::Control) {
        found.extend(icon_in_control(pair, control));
    }
    found
}

fn is_close(pair: &Pair, things: [Kept; 2], block: usize) -> bool {
    let [a, b] = things.map(|kept| kept.was.rect);
    let is_one_row = pair.before.element(block).rect.height <= MAX_CONTROL_HEIGHT;
    (is_one_row || (gap_across(&a, &b) <= GUTTER && gap_down(&a, &b) <= MAX_CONTROL_HEIGHT))
        && things.iter().all(|kept| pair.before.path(kept.at.was, block).count() <= MAX_DEPTH + 1)
}

/// Whether an offset that did not show has at least doubled, and shows now.
pub fn has_broken(was: f64, is: f64) -> bool {
    was < ASKEW && is >= was * 2.0 && is - was >= MIN_GROWTH
}

/// How far the two are from sharing a top or a bottom.
fn off_level(a: &Rect, b: &Rect) -> f64 {
    (a.y - b.y).abs().min((a.bottom() - b.bottom()).abs())
}

fn report(pair: &Pair, block: usize, [a, b]: [Both; 2], relation: &str, by: f64) -> Regression {
    // The one that moved further within the block is out of place.
    let [old, new] = pair.now(block).map_or([Rect::default(); 2], |block| pair.rects(block));
    let travel = |at: Both| {
        let (was, is) = (pair.before.extent(at.was), pair.after.extent(at.is));
        let (across, down) = (is.x - new.x - was.x + old.x, is.y - new.y - was.y + old.y);
        if stacked(&pair.before.extent(a.was), &pair.before.extent(b.was)) { across.abs() } else { down.abs() }
    };
    let (odd, other) = if travel(a) > travel(b) { (a, b) } else { (b, a) };
    let effect = format!("{} is no longer {relation} {}", pair.name(odd), pair.name(other));
    Regression::new(pair, block, odd, effect)
        .beside(pair.after.extent(other.is))
        .measured(format!("{by:.0} px off"))
        .low_if(by < ASKEW)
}

fn on_a_line(pair: &Pair, a: Kept, b: Kept, row: usize) -> Option<Regression> {
    let is_one_line = |kept: &Kept| {
        let is_raised = |up: usize| matches!(pair.after.element(up).tag.as_str(), "sup" | "sub");
        kept.was.rect.height.max(kept.is.rect.height) <= MAX_LINE_HEIGHT
            && pair.before.line_count(kept.at.was).max(pair.after.line_count(kept.at.is)) <= 1
            && !pair.after.layout.lineage(kept.at.is).take(2).any(is_raised)
    };
    let is_still_beside = gap_across(&a.is.rect, &b.is.rect) >= -LEVEL
        && gap_down(&a.is.rect, &b.is.rect) < a.is.rect.height.min(b.is.rect.height) / 2.0
        && (a.was.rect.x < b.was.rect.x) == (a.is.rect.x < b.is.rect.x);
    if !(side_by_side(&a.was.rect, &b.was.rect) && is_still_beside && is_one_line(&a) && is_one_line(&b)) {
        return None;
    }
    let was = offset(&pair.before, [(a.at.was, a.was), (b.at.was, b.was)], true);
    // Boxes of one height that now share only an edge have come apart too.
    let were_twins = (a.was.rect.height - b.was.rect.height).abs() <= LEVEL;
    let is = offset(&pair.after, [(a.at.is, a.is), (b.at.is, b.is)], !were_twins);
    has_broken(was, is).then(|| report(pair, row, [a.at, b.at], "level with", is))
}

/// How far two things on a line are from sharing their middle, their baseline or, if they are boxes, an edge.
fn offset(view: &View, things: [(usize, Thing); 2], edges_count: bool) -> f64 {
    let [a, b] = things.map(|(_, thing)| thing.rect);
    let baselines = things.map(|(at, _)| {
        let band = letters(view, view.within(at).find(|&inner| view.line_count(inner) > 0)?);
        Some(band.bottom() - band.height * DESCENT)
    });
    let by_baseline = baselines[0].zip(baselines[1]).map_or(f64::MAX, |(a, b)| (a - b).abs());
    let are_boxes = things.iter().all(|(_, thing)| thing.kind != Kind::Text);
    let by_edge = if are_boxes && edges_count { off_level(&a, &b) } else { f64::MAX };
    (middle(&a) - middle(&b)).abs().min(by_baseline).min(by_edge)
}

/// A picture and its caption, or a heading and its button.
fn centred(pair: &Pair, a: Kept, b: Kept, block: usize) -> Option<Regression> {
    let (was, is) = ([a.was.rect, b.was.rect], [a.is.rect, b.is.rect]);
    let room = pair.after.element(pair.now(block)?.is).rect;
    let were_centred = stacked(&was[0], &was[1]) && (was[0].width - was[1].width).abs() >= ASKEW * 4.0;
    let one_still_is = is.iter().any(|rect| (centre(rect) - centre(&room)).abs() <= LEVEL && rect.x - room.x >= ASKEW);
    let by = off_plumb(&is[0], &is[1]);
    let counts = were_centred && one_still_is && gap_down(&is[0], &is[1]) >= 0.0;
    (counts && has_broken((centre(&was[0]) - centre(&was[1])).abs(), by))
        .then(|| report(pair, block, [a.at, b.at], "centred with", (centre(&is[0]) - centre(&is[1])).abs()))
}

/// The fields of a form, or the items of a list: each thing against the one of its kind before it.
fn in_a_column(pair: &Pair) -> Vec<Regression> {
    let mut latest: HashMap<(&str, &str, usize), Kept> = HashMap::new();
    let judge = |&b: &Kept| {
        let element = pair.before.element(b.at.was);
        let kind = (element.tag.as_str(), element.attribute("class"), pair.before.layout.lineage(b.at.was).count());
        let a = latest.insert(kind, b)?;
        let (was, is) = ((a.was.rect.x - b.was.rect.x).abs(), off_plumb(&a.is.rect, &b.is.rect));
        let depth = |kept: &Kept| pair.after.layout.lineage(kept.at.is).count();
        let counts = has_broken(was, is)
            && stacked(&a.was.rect, &b.was.rect)
            && stacked(&a.is.rect, &b.is.rect)
            && pair.are_alike(a.at, b.at)
            && depth(&a) == depth(&b)
            && !b.was.is_part
            && [a, b].iter().all(|kept| !is_in_sentence(&pair.before, kept.at.was));
        let block = counts.then(|| pair.shared_block(a.at, b.at))?.filter(|&block| is_close(pair, [a, b], block))?;
        Some(report(pair, block, [a.at, b.at], "in line with", (a.is.rect.x - b.is.rect.x).abs()))
    };
    pair.whole().filter_map(judge).collect()
}

fn is_in_sentence(view: &View, at: usize) -> bool {
    let is_prose = |up: usize| view.line_count(up) > 0 && view.things[at].is_some_and(|it| it.kind == Kind::Text);
    view.style(at).is_inline() && view.layout.parent(at).is_some_and(is_prose)
}

fn cards(pair: &Pair, row: Both, a: Both, b: Both) -> Option<Regression> {
    let ([a_was, a_is], [b_was, b_is]) = (pair.rects(a), pair.rects(b));
    let is_card = |at: Both| pair.after.has_box(at.is) && pair.before.element(at.was).rect.height > MAX_LINE_HEIGHT;
    let by = off_level(&a_is, &b_is).min((middle(&a_is) - middle(&b_is)).abs());
    let counts =
        side_by_side(&a_was, &b_was) && side_by_side(&a_is, &b_is) && has_broken((a_was.y - b_was.y).abs(), by);
    (counts && pair.are_alike(a, b) && is_card(a) && is_card(b))
        .then(|| report(pair, row.was, [a, b], "level with", (a_is.y - b_is.y).abs()))
}

/// A label over its field, or a heading over its text: blocks of any kind that began at one edge.
fn blocks(pair: &Pair, block: Both, a: Both, b: Both) -> Option<Regression> {
    let [a_was, b_was] = [a, b].map(|at| pair.before.extent(at.was));
    let [a_is, b_is] = [a, b].map(|at| pair.after.extent(at.is));
    let is_rtl = pair.after.style(block.is).rtl;
    let step = |a: &Rect, b: &Rect| if is_rtl { a.right() - b.right() } else { a.x - b.x }.abs();
    // A block that has gained or lost its box has another edge to go by.
    let is_as_it_was = |at: Both| pair.has_same_markup(at) && pair.before.has_box(at.was) == pair.after.has_box(at.is);
    // Lists and quotations are meant to be indented.
    let is_set_in = |at: Both| matches!(pair.after.element(at.is).tag.as_str(), "ul" | "ol" | "dd" | "blockquote");
    let by = step(&a_is, &b_is);
    let counts = step(&a_was, &b_was) < 1.0
        && has_broken(0.0, off_plumb(&a_is, &b_is))
        && stacked(&a_was, &b_was)
        && gap_down(&a_is, &b_is) >= 0.0
        && [a, b].into_iter().all(|at| is_as_it_was(at) && !is_set_in(at) && !is_in_sentence(&pair.before, at.was))
        && pair.before.is_sound(block.was);
    counts.then(|| {
        report(pair, block.was, [a, b], "in line with", by)
            .low_if(by >= INDENT || pair.after.has_box(a.is) != pair.after.has_box(b.is))
    })
}

/// The icon of a button, against the label beside it.
fn icon_in_control(pair: &Pair, control: &Kept) -> Option<Regression> {
    let before = &pair.before;
    let label = before.within(control.at.was).find(|&at| before.line_count(at) > 0).and_then(|at| pair.now(at))?;
    let is_icon = |&at: &usize| before.things[at].is_some_and(|thing| thing.kind == Kind::Picture);
    let icon = before.within(control.at.was).find(is_icon).and_then(|at| pair.now(at))?;
    let ([old, new], old_label, new_label) =
        (pair.rects(icon), letters(before, label.was), letters(&pair.after, label.is));
    if !side_by_side(&old, &old_label)
        || control.is.rect.height > MAX_LINE_HEIGHT
        || pair.after.line_count(label.is) != 1
    {
        return None;
    }
    let by = (middle(&new) - middle(&new_label)).abs();
    let place = match () {
        _ if stacked(&new, &new_label) => "beside",
        _ if has_broken((middle(&old) - middle(&old_label)).abs(), by) => "level with",
        _ => return None,
    };
    let effect = format!("{} is no longer {place} its label", pair.name(icon));
    Some(
        Regression::new(pair, control.at.was, icon, effect)
            .beside(new_label)
            .measured(format!("{by:.0} px off"))
            .low_if(by < ASKEW),
    )
}
