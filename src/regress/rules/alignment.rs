//! Things that were in line with each other, and are now in line in no way.

use std::collections::HashMap;

use crate::{
    evidence::Rect,
    regress::{
        pair::{Both, Kept, Pair, gap_across, gap_down, side_by_side, stacked},
        regression::Regression,
        view::{Kind, Thing, View, letters},
    },
};

/// Up to this far apart, two edges or middles look level.
const LEVEL: f64 = 2.0;
/// An offset shows from this size, if it has grown by more than rounding explains.
const ASKEW: f64 = 4.0;
const MIN_GROWTH: f64 = 3.0;
/// Beside anything taller, a label may as well be at the top as in the middle.
const MAX_LINE_HEIGHT: f64 = 56.0;
/// Things whose nearest shared element is further out than this line up by chance.
const MAX_DEPTH: usize = 5;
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
    }
    found.extend(pair.whole().filter_map(|kept| label_in_control(pair, kept)));
    found
}

fn is_close(pair: &Pair, things: [Kept; 2], block: usize) -> bool {
    things.iter().all(|kept| pair.before.path(kept.at.was, block).count() <= MAX_DEPTH + 1)
}

fn has_broken(was: f64, is: f64) -> bool {
    was <= LEVEL && is >= ASKEW && is - was >= MIN_GROWTH
}

fn middle(rect: &Rect) -> f64 {
    rect.y + rect.height / 2.0
}

fn centre(rect: &Rect) -> f64 {
    rect.x + rect.width / 2.0
}

/// How far the two are from sharing a top or a bottom.
fn off_level(a: &Rect, b: &Rect) -> f64 {
    (a.y - b.y).abs().min((a.bottom() - b.bottom()).abs())
}

/// How far the two are from sharing a side or a centre.
fn off_plumb(a: &Rect, b: &Rect) -> f64 {
    (a.x - b.x).abs().min((a.right() - b.right()).abs()).min((centre(a) - centre(b)).abs())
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
    Regression::new(pair, block, odd, effect).beside(pair.after.extent(other.is)).measured(format!("{by:.0} px off"))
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

fn label_in_control(pair: &Pair, &Kept { at, was, is }: &Kept) -> Option<Regression> {
    let off_middle = |view: &View, at: usize, room: Rect| {
        let own = (view.line_count(at) > 0).then(|| letters(view, at));
        let parts = view.nodes[at].children.iter().filter_map(|&child| view.contents[child].extent);
        let label = own.into_iter().chain(parts).reduce(|all, next| all.union(&next))?;
        Some((middle(&label) - middle(&room)).abs()).filter(|_| view.has_box(at))
    };
    if is.kind != Kind::Control || is.rect.height > MAX_LINE_HEIGHT * 2.0 || !pair.has_same_contents(at) {
        return None;
    }
    let by = off_middle(&pair.after, at.is, is.rect)?;
    has_broken(off_middle(&pair.before, at.was, was.rect)?, by).then(|| {
        let effect = format!("the label of {} is no longer in its middle", pair.name(at));
        Regression::new(pair, at.was, at, effect).measured(format!("{by:.0} px off"))
    })
}
