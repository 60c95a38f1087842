//! Things that fitted, and are now cut or stick out.

use crate::{
    inspect::scene::Side,
    regress::{
        pair::{Both, Kept, Pair},
        regression::Regression,
        sight::{Loss, Sight},
        view::Kind,
    },
};

/// Sticking out by less than this passes for a flourish.
const NOTICEABLE: f64 = 6.0;
/// A frame may trim this share of a picture's area.
const TRIM: f64 = 0.15;
/// How many elements out the box that a thing belongs in may be.
const MAX_DEPTH: usize = 6;

pub fn find(pair: &Pair) -> Vec<Regression> {
    let judge = |kept: &Kept| match kept.is.sight {
        Sight::Partial(Loss::Cut(by)) => cut_off(pair, kept, by),
        Sight::Partial(_) => off_the_window(pair, kept),
        Sight::Scrolled(by) => needs_scrolling(pair, kept, by),
        Sight::Whole => sticks_out(pair, kept),
        Sight::Unknown => shortened(pair, kept),
        Sight::Lost(_) => None,
    };
    pair.kept.iter().filter_map(judge).collect()
}

fn cut_off(pair: &Pair, &Kept { at, was, is }: &Kept, by: usize) -> Option<Regression> {
    let clipper = pair.then(by)?;
    let [old_room, room] = pair.rects(clipper);
    // Only what is beside a thing can push it sideways.
    let pushers = if is.rect.bottom() > room.bottom() { clipper } else { block_around(pair, at)? };
    let shown = is.rect.intersection(&room)?;
    // To cut what stuck out is a repair.
    let is_meant = !old_room.grown(NOTICEABLE).contains(&was.rect)
        || !pair.has_same_contents(pushers)
        || (is.kind == Kind::Picture && shown.area() >= is.rect.area() * (1.0 - TRIM));
    let effect = format!("{} is now cut off by {}", pair.name(at), pair.after.layout.name(by));
    let lost = (is.rect.width - shown.width).max(is.rect.height - shown.height);
    (!is_meant).then(|| Regression::new(pair, clipper.was, at, effect).measured(format!("{lost:.0} px are lost")))
}

/// A line that fitted where it was, and now ends in an ellipsis. To shorten what wrapped or stuck out is a design.
fn shortened(pair: &Pair, &Kept { at, is, .. }: &Kept) -> Option<Regression> {
    let (before, after) = (&pair.before, &pair.after);
    let cut =
        after.nodes[at.is].inner_reach.cut(&is.rect, if after.style(at.is).rtl { Side::Left } else { Side::Right })?;
    let clipper = pair.then(cut.by.filter(|&by| after.style(by).ellipsis)?)?;
    let row = pair.now(before.layout.parent(clipper.was)?)?;
    let counts = cut.past >= NOTICEABLE
        && before.line_count(at.was) == 1
        && after.is_in_view(clipper.is)
        && pair.has_same_contents(row)
        && before.is_sound(row.was);
    counts.then(|| {
        let found = Regression::new(pair, clipper.was, at, format!("{} fitted, and is now shortened", pair.name(at)));
        Regression { rect: after.element(clipper.is).rect, ..found }.measured(format!("{:.0} px are lost", cut.past))
    })
}

fn block_around(pair: &Pair, at: Both) -> Option<Both> {
    pair.then(pair.after.layout.lineage(at.is).skip(1).find(|&up| !pair.after.style(up).is_inline())?)
}

/// People expect to scroll down in a box, and sideways in code, but not to find an open menu or the end of a line.
fn needs_scrolling(pair: &Pair, &Kept { at, was, is }: &Kept, by: usize) -> Option<Regression> {
    let (after, scroller) = (&pair.after, pair.then(by).filter(|&scroller| pair.has_same_contents(scroller))?);
    let [old_room, room] = pair.rects(scroller);
    let floats = after.path(at.is, by).any(|up| up != by && after.style(up).is_out_of_flow());
    let is_code = after.layout.lineage(at.is).any(|up| after.element(up).tag == "pre");
    let how = match () {
        _ if floats && !pair.before.nodes[scroller.was].clips && is.rect.intersection(&room).is_none() => "",
        _ if is.rect.right() > room.right() + NOTICEABLE && old_room.contains(&was.rect) && !is_code => " sideways",
        _ => return None,
    };
    let effect = format!("{} is now cut off until {} is scrolled{how}", pair.name(at), after.layout.name(by));
    Some(Regression::new(pair, scroller.was, at, effect))
}

fn off_the_window(pair: &Pair, &Kept { at, is, .. }: &Kept) -> Option<Regression> {
    let (after, (left, right)) = (&pair.after, pair.after.window_sides());
    let beyond = |at: usize| (after.element(at).rect.right() - right).max(left - after.element(at).rect.x);
    let outermost =
        after.layout.lineage(at.is).take_while(|&up| beyond(up) > 0.0).filter_map(|up| pair.then(up)).last();
    let block = outermost.unwrap_or(at);
    let around = after.layout.parent(block.is).and_then(|up| pair.then(up)).unwrap_or(block);
    let by = (is.rect.right() - right).max(left - is.rect.x).max(after.layout.document.y - is.rect.y);
    let effect = format!("{} now runs past the edge of the window", pair.name(at));
    (pair.has_same_contents(around) || is.kind == Kind::Picture)
        .then(|| Regression::new(pair, block.was, at, effect).measured(format!("by {by:.0} px")))
}

/// Text shows it only beside a visible edge. A picture also shows it beside the column that it is in.
fn sticks_out(pair: &Pair, &Kept { at, was, is }: &Kept) -> Option<Regression> {
    let after = &pair.after;
    let in_flow = after.layout.lineage(at.is).take(MAX_DEPTH).take_while(|&up| !after.is_placed(up));
    in_flow.filter_map(|up| pair.then(up)).find_map(|holder| {
        let [old_room, room] = pair.rects(holder);
        let has_edge = after.has_box(holder.is) && pair.before.has_box(holder.was);
        let below = if has_edge { is.rect.bottom() - room.bottom() } else { 0.0 };
        let by = (is.rect.right() - room.right()).max(room.x - is.rect.x).max(below);
        let counts = by >= NOTICEABLE
            && (has_edge || is.kind == Kind::Picture)
            && !after.style(holder.is).is_inline()
            && !matches!(after.element(holder.is).tag.as_str(), "html" | "body")
            && room.width > 0.0
            && old_room.grown(1.0).contains(&was.rect)
            && pair.has_same_contents(holder);
        counts.then(|| {
            let effect = format!("{} now sticks out of {}", pair.name(at), after.layout.name(holder.is));
            Regression::new(pair, holder.was, at, effect).measured(format!("by {by:.0} px"))
        })
    })
}
