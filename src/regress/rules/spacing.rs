//! Gaps that have closed, so that things touch, and gaps that have opened into holes.

use crate::{
    evidence::Rect,
    inspect::scene::Side,
    regress::{
        pair::{Both, Kept, Pair, gap_across, gap_down, side_by_side, stacked},
        regression::Regression,
        view::{Kind, View},
    },
};

/// Within this distance, either way, things touch.
const TOUCHING: f64 = 1.5;
/// A space between words is about this wide.
const MIN_GAP: f64 = 3.5;
/// A smaller gap between boxes may be the stray one, between things that are meant to join.
const MIN_BOX_GAP: f64 = 6.0;
/// Blocks of text have run together when less than this share of the room between their letters is left.
const LEFT_OF_GAP: f64 = 0.5;
/// Less than this was never much of a padding or an indent.
const MIN_PADDING: f64 = 8.0;
/// With no padding or margin at all, a line's own height leaves up to this much above and below its letters.
const LEADING: f64 = 6.5;
/// A denser design halves its gaps. One that has shrunk by this factor was lost.
const SHRUNK: f64 = 3.0;
/// A roomier design doubles its gaps. One that has grown by this factor, and by this many pixels, is a hole.
const HOLE: (f64, f64) = (3.0, 40.0);

pub fn find(pair: &Pair) -> Vec<Regression> {
    let mut found: Vec<Regression> =
        pair.neighbours().into_iter().filter_map(|(a, b, row)| on_a_line(pair, a, b, row)).collect();
    for (block, items) in pair.families() {
        let alike = items.windows(2).find_map(|two| between_blocks(pair, block, two[0], two[1]));
        found.extend(alike.or_else(|| items.windows(2).find_map(|two| between_any(pair, block, two[0], two[1]))));
    }
    found.extend(pair.unedited().filter_map(|at| nested_list(pair, at)));
    found.extend(pair.whole().filter_map(|kept| at_an_edge(pair, kept).or_else(|| in_a_corner(pair, kept))));
    found
}

fn report(pair: &Pair, block: usize, [a, b]: [Both; 2], verb: &str, gap: f64) -> Regression {
    Regression::new(pair, block, b, format!("{} now {verb} {}", pair.name(b), pair.name(a)))
        .beside(pair.after.extent(a.is))
        .measured(format!("no gap, and was {gap:.0} px"))
}

fn on_a_line(pair: &Pair, a: Kept, b: Kept, row: usize) -> Option<Regression> {
    let (was, is) = (gap_across(&a.was.rect, &b.was.rect), gap_across(&a.is.rect, &b.is.rect));
    // A bare button has margins of its own.
    let has_edge = |kept: &Kept| match kept.is.kind {
        Kind::Text => pair.after.line_count(kept.at.is) == 1,
        Kind::Control => pair.after.has_box(kept.at.is) || pair.after.element(kept.at.is).tag == "input",
        Kind::Picture => true,
    };
    let starts_with_mark =
        |kept: &Kept| pair.after.element(kept.at.is).text.starts_with(|it: char| it.is_ascii_punctuation());
    let has_text = a.is.kind == Kind::Text || b.is.kind == Kind::Text;
    let counts = is.abs() <= TOUCHING
        && was >= if has_text { MIN_GAP } else { MIN_BOX_GAP }
        && side_by_side(&a.was.rect, &b.was.rect)
        && side_by_side(&a.is.rect, &b.is.rect)
        && (has_text || !are_joined(pair, [a.at, b.at]))
        && has_edge(&a)
        && has_edge(&b)
        && !starts_with_mark(&b);
    counts.then(|| report(pair, row, [a.at, b.at], "touches", was))
}

/// Boxes that were given other corners or borders as they came together are now one group.
fn are_joined(pair: &Pair, boxes: [Both; 2]) -> bool {
    boxes.iter().any(|at| {
        let (was, is) = (pair.before.style(at.was), pair.after.style(at.is));
        (was.radius, was.border) != (is.radius, is.border)
    })
}

/// Cards, fields or paragraphs. Unlike blocks, such as a header and a banner, are often meant to meet.
fn between_blocks(pair: &Pair, block: Both, a: Both, b: Both) -> Option<Regression> {
    let ([a_was, a_is], [b_was, b_is]) = (pair.rects(a), pair.rects(b));
    let gap: fn(&Rect, &Rect) -> f64 = match () {
        _ if stacked(&a_was, &b_was) && stacked(&a_is, &b_is) => gap_down,
        _ if side_by_side(&a_was, &b_was) && side_by_side(&a_is, &b_is) && pair.after.things[a.is].is_none() => {
            gap_across
        }
        _ => return None,
    };
    let seen = |view: &View, a: usize, b: usize| gap(&view.extent(a), &view.extent(b));
    let counts = gap(&a_is, &b_is).abs() <= TOUCHING
        && gap(&a_was, &b_was) >= MIN_BOX_GAP
        && seen(&pair.after, a.is, b.is) < seen(&pair.before, a.was, b.was) * LEFT_OF_GAP
        && pair.are_alike(a, b)
        && pair.after.element(a.is).tag != "li"
        && !are_joined(pair, [a, b]);
    counts.then(|| report(pair, block.was, [a, b], "runs into", gap(&a_was, &b_was)))
}

/// Blocks of any kind, between which the gap has all but closed, or has opened into a hole.
fn between_any(pair: &Pair, block: Both, a: Both, b: Both) -> Option<Regression> {
    let ([a_was, a_is], [b_was, b_is]) = (pair.rects(a), pair.rects(b));
    let is_unedited = pair.has_same_markup(a) && pair.has_same_markup(b);
    if !is_unedited || !stacked(&a_was, &b_was) || !stacked(&a_is, &b_is) {
        return None;
    }
    let seen = |view: &View, a: usize, b: usize| gap_down(&view.outline(a), &view.outline(b));
    let (was, is) = (seen(&pair.before, a.was, b.was), seen(&pair.after, a.is, b.is));
    // Two boxes may be meant to meet, as a header and a banner are. Words and a box are not.
    let has_one_box = pair.after.has_box(a.is) != pair.after.has_box(b.is);
    let verb = match () {
        _ if has_one_box
            && gap_down(&a_is, &b_is) <= TOUCHING
            && is <= LEADING
            && was >= (is * SHRUNK).max(MIN_PADDING) =>
        {
            "is now pressed against"
        }
        _ if was >= MIN_PADDING && is >= was * HOLE.0 && is - was >= HOLE.1 => "is now far away from",
        _ => return None,
    };
    let found = Regression::new(pair, block.was, b, format!("{} {verb} {}", pair.name(b), pair.name(a)));
    Some(found.beside(pair.after.extent(a.is)).measured(format!("{is:.0} px apart, and was {was:.0} px")).low_if(true))
}

/// Text against a side of its box, or of the window.
fn at_an_edge(pair: &Pair, &Kept { at, .. }: &Kept) -> Option<Regression> {
    let (before, after) = (&pair.before, &pair.after);
    let (old, new) = (before.text_area(at.was)?, after.text_area(at.is)?);
    let start = if after.style(at.is).rtl { Side::Right } else { Side::Left };
    let holder = after.layout.lineage(at.is).find(|&up| after.has_box(up) && !after.spans_window(up));
    let holder = match holder {
        Some(holder) => Some(pair.then(holder).filter(|holder| before.has_box(holder.was))?),
        None => None,
    };
    let inset = |view: &View, holder: Option<usize>, text: &Rect, side: Side| {
        let (left, right) = view.window_sides();
        let edge = holder.map_or(side.of(&Rect::from_edges(left, 0.0, right, 0.0)), |holder| {
            side.of(&view.element(holder).rect) - view.style(holder).border[side as usize]
        });
        edge - side.of(text)
    };
    // More text comes nearer to the end and the bottom of its box.
    let is_settled = holder.is_some_and(|it| pair.has_same_contents(it) && !after.style(it.is).scrolls());
    let mut sides =
        [start, start.opposite(), Side::Top, Side::Bottom].into_iter().filter(|&it| it == start || is_settled);
    sides.find_map(|side| {
        let was = inset(before, holder.map(|it| it.was), &old, side);
        let is = inset(after, holder.map(|it| it.is), &new, side);
        let touches = side.is_across() && is.abs() <= TOUCHING && was >= MIN_GAP;
        let near = if side.is_across() { MIN_GAP } else { LEADING };
        let is_pressed = (-TOUCHING..=near).contains(&is) && was >= (is * SHRUNK).max(MIN_PADDING);
        (touches || is_pressed).then(|| {
            let verb = if touches { "now touches" } else { "is now pressed against" };
            let name = if holder.is_some() { "its box" } else { "the window" };
            let effect = format!("{} {verb} the {} of {name}", pair.name(at), side.name());
            let found = Regression::new(pair, holder.map_or(0, |it| it.was), at, effect);
            found.measured(format!("{:.0} px from it, and was {was:.0} px", is.max(0.0))).low_if(!touches)
        })
    })
}

/// A list within an item of another, which only its indent showed to be there.
fn nested_list(pair: &Pair, at: Both) -> Option<Regression> {
    let is_list = matches!(pair.after.element(at.is).tag.as_str(), "ul" | "ol");
    let item =
        pair.then(pair.after.layout.parent(at.is).filter(|&up| is_list && pair.after.element(up).tag == "li")?)?;
    let indent = |view: &View, list: usize, item: usize| {
        let first = |outer: usize| view.within(outer).find(|&at| view.is_words(at));
        let (inner, outer) = (first(list)?, first(item).filter(|&outer| outer < list)?);
        let (inner, outer) = (view.element(inner).lines.first()?, view.element(outer).lines.first()?);
        Some(if view.style(list).rtl { outer.right() - inner.right() } else { inner.x - outer.x })
    };
    let (was, is) = (indent(&pair.before, at.was, item.was)?, indent(&pair.after, at.is, item.is)?);
    (was >= MIN_PADDING && is <= TOUCHING).then(|| {
        let effect = format!("{} has lost its indent, and no longer looks nested", pair.name(at));
        Regression::new(pair, at.was, at, effect).measured(format!("no indent, and was {was:.0} px"))
    })
}

/// A button that is placed in a box, such as the one that closes it.
fn in_a_corner(pair: &Pair, &Kept { at, is, .. }: &Kept) -> Option<Regression> {
    let after = &pair.after;
    let is_placed = is.kind == Kind::Control && after.has_box(at.is) && after.style(at.is).is_out_of_flow();
    let holder = pair.then(after.nodes[at.is].holder.filter(|&holder| is_placed && after.has_box(holder))?)?;
    let insets = |rect: Rect, room: Rect| {
        [(rect.x - room.x).min(room.right() - rect.right()), (rect.y - room.y).min(room.bottom() - rect.bottom())]
    };
    let ([old, new], [old_room, room]) = (pair.rects(at), pair.rects(holder));
    let counts = insets(old, old_room).iter().all(|&inset| inset >= MIN_BOX_GAP)
        && insets(new, room).iter().all(|inset| inset.abs() <= TOUCHING)
        && new.height <= old.height + TOUCHING;
    counts.then(|| {
        Regression::new(pair, at.was, at, format!("{} is now jammed into the corner of its box", pair.name(at)))
    })
}
