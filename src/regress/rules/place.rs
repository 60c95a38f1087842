//! Things that have left their place in the box around them: its middle, its end, or the control that they hang from.

use super::alignment::{ASKEW, MAX_LINE_HEIGHT, has_broken};
use crate::{
    evidence::Rect,
    inspect::scene::{MAX_CONTROL_HEIGHT, SLACK, Side, padding_at},
    regress::{
        pair::{Both, Pair, centre, gap_down, middle, off_plumb},
        regression::Regression,
        view::{Kind, View},
    },
};

/// With this much free room at its side, a thing is where it is by choice.
const FREE_ROOM: f64 = 32.0;
/// A menu hangs no further than this from its control, and has come loose at twice that.
const HANGS: f64 = 12.0;

pub fn find(pair: &Pair) -> Vec<Regression> {
    let judge = |at: Both| match pair.before.style(at.was).is_out_of_flow() {
        true => hung(pair, at).or_else(|| placed(pair, at)),
        false => label(pair, at).or_else(|| in_the_flow(pair, at)),
    };
    pair.unedited().filter_map(judge).collect()
}

fn report(pair: &Pair, at: Both, effect: String, by: f64) -> Regression {
    Regression::new(pair, at.was, at, effect).measured(format!("{by:.0} px off")).low_if(by < ASKEW)
}

/// What is in a button, a tag or a notice.
fn label(pair: &Pair, at: Both) -> Option<Regression> {
    let ([old, new], after) = (pair.rects(at), &pair.after);
    let is_cell = after.style(at.is).display.starts_with("table");
    let has_box = pair.before.has_box(at.was) && after.has_box(at.is) && !after.style(at.is).is_inline();
    // A row makes its cards as high as the highest.
    let is_in_row = after.layout.parent(at.is).is_some_and(|up| after.style(up).display != "block");
    if !has_box || is_cell || (is_in_row && new.height > MAX_LINE_HEIGHT) || new.height > MAX_CONTROL_HEIGHT {
        return None;
    }
    let (was, is) = (pair.before.inside(at.was)?, after.inside(at.is)?);
    let down = (middle(&is) - middle(&new)).abs();
    let across = (centre(&is) - centre(&new)).abs();
    // A box that is wider than its label may be centring it by chance, and an arrow or an icon may have been added.
    let hugs = |label: &Rect, room: &Rect| room.width - label.width <= room.height * 2.0;
    let is_plain =
        after.within(at.is).all(|inner| !after.element(inner).adorned && !after.style(inner).background_image);
    let by = match () {
        _ if (was.height - is.height).abs() > ASKEW => return None,
        _ if has_broken((middle(&was) - middle(&old)).abs(), down) => down,
        _ if is_plain
            && hugs(&was, &old)
            && hugs(&is, &new)
            && has_broken((centre(&was) - centre(&old)).abs(), across) =>
        {
            across
        }
        _ => return None,
    };
    let found = report(pair, at, format!("what is in {} is no longer in its middle", pair.name(at)), by);
    Some(Regression { rect: new, ..found })
}

/// Something that was centred, or set to the far end of its line, with room to spare.
fn in_the_flow(pair: &Pair, at: Both) -> Option<Regression> {
    let around = pair.now(pair.before.layout.parent(at.was)?).filter(|&up| pair.has_same_contents(up))?;
    let [start, end] = if pair.after.style(at.is).rtl { [Side::Right, Side::Left] } else { [Side::Left, Side::Right] };
    let free = |view: &View, at: usize, around: usize| {
        // Text is set in its own block. Boxes are set in their parent, together with their siblings.
        let is_block = view.line_count(at) == 1 && !view.style(at).display.starts_with("inline") && !view.has_box(at);
        let holder = if is_block { at } else { around };
        let is_first = view.nodes[around].children.first() == Some(&at) && !view.style(around).is_inline();
        let inside = (is_block || is_first).then(|| view.inside(holder))??;
        let (rect, style) = (view.element(holder).rect, view.style(holder));
        let room =
            |side: Side| side.of(&rect) - padding_at(style, side) - style.border[side as usize] - side.of(&inside);
        Some((room(start), room(end), inside.width, holder == at))
    };
    let ((was_before, was_after, old_width, is_text), (before, after, width, _)) =
        (free(&pair.before, at.was, around.was)?, free(&pair.after, at.is, around.is)?);
    // A wrapper that has stayed where it was leaves the finding to what has moved in it.
    let ([old, new], [old_room, room]) = (pair.rects(at), pair.rects(around));
    let has_stayed = !is_text && ((old.x - old_room.x) - (new.x - room.x)).abs() <= SLACK;
    let off_centre = (before - after).abs() / 2.0;
    let is_at_an_end = before.min(after).abs() <= SLACK;
    // Text that is now set to one side, and a block whose parts all moved there, have been aligned in another way.
    let is_realigned = is_at_an_end && (is_text || pair.after.contents[around.is].things > 1);
    let (place, by) = match () {
        _ if has_stayed
            || was_before < FREE_ROOM
            || (width - old_width).abs() > FREE_ROOM
            || before.min(after) < -SLACK =>
        {
            return None;
        }
        _ if (was_before - was_after).abs() <= SLACK && off_centre >= ASKEW && !is_realigned => ("centred", off_centre),
        _ if was_after.abs() <= SLACK && after >= FREE_ROOM && off_centre > SLACK => ("at the end of its line", after),
        _ => return None,
    };
    let found = report(pair, at, format!("{} is no longer {place}", pair.name(at)), by);
    let moved = pair.after.inside(if is_text { at.is } else { around.is })?;
    Some(found.beside(moved).low_if(is_at_an_end))
}

/// An icon in a field, the knob of a switch, a dialog or the tip of a tooltip.
fn placed(pair: &Pair, at: Both) -> Option<Regression> {
    let (before, after) = (&pair.before, &pair.after);
    let is_drawn = |view: &View, at: usize| view.contents[at].extent.is_some() || view.style(at).is_painted();
    let holder = before.nodes[at.was].holder.and_then(|holder| pair.now(holder));
    let [old_room, room] = holder.map_or([before.layout.viewport, after.layout.viewport], |holder| pair.rects(holder));
    if !is_drawn(before, at.was) || !is_drawn(after, at.is) || holder.is_some_and(|it| !pair.has_same_contents(it)) {
        return None;
    }
    let shape =
        |view: &View, at: usize| if view.style(at).is_painted() { view.element(at).rect } else { view.extent(at) };
    let (old, new) = (shape(before, at.was), shape(after, at.is));
    let off = |axis: fn(&Rect) -> f64| ((axis(&old) - axis(&old_room)).abs(), (axis(&new) - axis(&room)).abs());
    let (down, across) = (off(middle), off(centre));
    let is_line = old_room.height.max(room.height) <= MAX_CONTROL_HEIGHT;
    let by = match () {
        _ if is_line && down.0 <= SLACK && has_broken(down.0, down.1) => down.1,
        _ if across.0 <= SLACK
            && (old.width - old_room.width).abs() > ASKEW
            && has_broken(across.0, off_plumb(&new, &room)) =>
        {
            across.1
        }
        _ => return None,
    };
    let around = holder.map_or("the window".into(), |holder| pair.name(holder));
    let found = report(pair, at, format!("{} is no longer centred on {around}", pair.name(at)), by);
    Some(Regression { rect: new, ..found })
}

/// A menu or a tooltip, and the control that it was opened from.
fn hung(pair: &Pair, at: Both) -> Option<Regression> {
    let [old, new] = pair.rects(at);
    let is_panel = pair.before.has_box(at.was) && pair.before.contents[at.was].letters > 0;
    if !is_panel || !pair.before.is_in_overlay(at.was, at.was) {
        return None;
    }
    let hangs = |panel: &Rect, control: &Rect, reach: f64| {
        (-ASKEW..=reach).contains(&gap_down(panel, control)) && off_plumb(panel, control) < ASKEW
    };
    let mut controls = pair.kept.iter().filter(|kept| kept.was.kind == Kind::Control);
    let anchor = controls.find(|kept| hangs(&old, &kept.was.rect, HANGS))?;
    (!hangs(&new, &anchor.is.rect, HANGS * 2.0)).then(|| {
        let effect = format!("{} has moved away from {}, which it hung from", pair.name(at), pair.name(anchor.at));
        Regression::new(pair, at.was, at, effect).beside(anchor.is.rect)
    })
}
