//! Gaps that have closed, so that things touch.

use crate::{
    evidence::Rect,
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

pub fn find(pair: &Pair) -> Vec<Regression> {
    let mut found: Vec<Regression> =
        pair.neighbours().into_iter().filter_map(|(a, b, row)| on_a_line(pair, a, b, row)).collect();
    for (block, items) in pair.families() {
        found.extend(items.windows(2).find_map(|two| between_blocks(pair, block, two[0], two[1])));
    }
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

/// Text against the side of its box, or of the window.
fn at_an_edge(pair: &Pair, &Kept { at, .. }: &Kept) -> Option<Regression> {
    let (before, after) = (&pair.before, &pair.after);
    let inset = |view: &View, at: usize, (left, right): (f64, f64)| {
        let line = view.element(at).lines.first()?;
        Some(if view.style(at).rtl { right - line.right() } else { line.x - left })
    };
    let holder = after.layout.lineage(at.is).find(|&up| after.has_box(up) && !after.spans_window(up));
    let (scope, sides, name) = match holder {
        Some(holder) => {
            let holder = pair.then(holder).filter(|holder| before.has_box(holder.was))?;
            let sides = |view: &View, at: usize| {
                let (rect, [_, right, _, left]) = (view.element(at).rect, view.style(at).border);
                (rect.x + left, rect.right() - right)
            };
            (holder.was, [sides(before, holder.was), sides(after, holder.is)], "its box")
        }
        None => (0, [before.window_sides(), after.window_sides()], "the window"),
    };
    let (was, is) = (inset(before, at.was, sides[0])?, inset(after, at.is, sides[1])?);
    (is.abs() <= TOUCHING && was >= MIN_GAP).then(|| {
        let effect = format!("{} now touches the edge of {name}", pair.name(at));
        Regression::new(pair, scope, at, effect).measured(format!("no gap, and was {was:.0} px"))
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
