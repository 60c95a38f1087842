//! Icons and pictures whose place is still kept, and is now empty.

use crate::{
    evidence::Rect,
    inspect::scene::{MAX_CONTROL_HEIGHT, SLACK},
    regress::{
        pair::{Both, Kept, Pair},
        regression::Regression,
        sight::{self, Loss, Sight},
        view::{Kind, MAX_ICON_SIZE, View, letters},
    },
};

/// Less room than this beside a label holds no icon.
const MIN_ICON_SIZE: f64 = 8.0;
/// A border and its smoothing reach this far into a box.
const BORDER: f64 = 3.0;

pub fn find(pair: &Pair) -> Vec<Regression> {
    let gone = pair.elements().filter_map(|at| picture(pair, at));
    let drawn = pair.unedited().filter_map(|at| drawn_by_style(pair, at));
    gone.chain(drawn).chain(pair.whole().filter_map(|kept| beside_label(pair, kept))).collect()
}

fn picture(pair: &Pair, at: Both) -> Option<Regression> {
    let was = pair.before.things[at.was].filter(|was| was.kind == Kind::Picture && was.sight == Sight::Whole)?;
    let (element, is_icon) = (pair.after.element(at.is), was.rect.width.max(was.rect.height) <= MAX_ICON_SIZE);
    let is_gone = match pair.after.things[at.is] {
        Some(is) => matches!(is.sight, Sight::Lost(Loss::Blank | Loss::Collapsed)),
        // It has lost the style that drew it.
        None => {
            let is_empty =
                element.rect.area() == 0.0 || (pair.after.can_see(&element.rect) && pair.after.is_even(&element.rect));
            is_empty && pair.after.contents[at.is].things == 0 && sight::by_style(&pair.after, at.is).is_none()
        }
    };
    if !is_gone || matches!(element.tag.as_str(), "canvas" | "iframe" | "video") && element.rect.area() > 0.0 {
        return None;
    }
    let layout = pair.before.layout;
    let labelled = layout.lineage(at.was).take(3).find(|&up| pair.before.contents[up].letters > 0);
    let name = match labelled {
        Some(up) if is_icon => format!("the icon beside {}", layout.plain_name(up)),
        _ => pair.name(at),
    };
    let regression = Regression::new(pair, at.was, at, format!("{name} has vanished"));
    Some(Regression { rect: Rect { x: element.rect.x, y: element.rect.y, ..was.rect }, ..regression })
}

/// A tick, an arrow or a separator, whose element has lost the background picture or the pseudo-element that drew it.
fn drawn_by_style(pair: &Pair, at: Both) -> Option<Regression> {
    let (before, after) = (&pair.before, &pair.after);
    let has_ornament = |view: &View, at: usize| {
        let is_drawn = |&child: &usize| view.element(child).is_pseudo() && view.element(child).tag != "::placeholder";
        view.style(at).background_image || view.element(at).adorned || view.nodes[at].children.iter().any(is_drawn)
    };
    // What is beside its content, or all of the inside of a box that has none.
    let rooms = |view: &View, at: usize| {
        let room = view.element(at).rect;
        match view.inside(at) {
            Some(inside) => {
                let border = if view.has_box(at) { BORDER } else { 0.0 };
                let band = Rect { y: inside.y, height: inside.height.min(MAX_ICON_SIZE), ..room };
                [(room.x + border, inside.x - SLACK), (inside.right() + SLACK, room.right() - border)]
                    .map(|(left, right)| Rect { x: left, width: (right - left).max(0.0), ..band })
            }
            None => [room.grown(-room.width.min(room.height) / 4.0); 2],
        }
    };
    let is_line = pair.rects(at)[0].height <= MAX_CONTROL_HEIGHT;
    if !is_line || !has_ornament(before, at.was) || !has_plain_ground(before, at.was) {
        return None;
    }
    let count = |view: &View, at: usize| rooms(view, at).iter().filter(|room| view.has_ink(room)).count();
    let is_native = matches!(after.element(at.is).attribute("type"), "checkbox" | "radio");
    // Only its colour tells that a checkbox is still ticked.
    let is_same_state = !is_native || before.style(at.was).background == after.style(at.is).background;
    let is_gone = count(before, at.was) > 0 && count(after, at.is) == 0 && is_same_state && !after.is_veiled(at.is);
    is_gone.then(|| {
        let found = Regression::new(pair, at.was, at, format!("the icon or mark of {} has vanished", pair.name(at)));
        Regression { rect: after.element(at.is).rect, ..found }
    })
}

/// An icon that a style draws has no box of its own, but it has room beside the label.
fn beside_label(pair: &Pair, &Kept { at, .. }: &Kept) -> Option<Regression> {
    let [old, new] = pair.rects(at);
    let is_alone = |view: &View, at: usize| view.line_count(at) == 1 && view.contents[at].things == 1;
    let is_same_size = (old.width - new.width).abs().max((old.height - new.height).abs()) <= SLACK;
    if !is_same_size || !is_alone(&pair.before, at.was) || !is_alone(&pair.after, at.is) {
        return None;
    }
    let sides = |view: &View, at: usize| {
        let (room, label) = (view.element(at).rect, letters(view, at));
        let left = (room.x + BORDER).max(label.x - MAX_ICON_SIZE);
        let right = (room.right() - BORDER).min(label.right() + MAX_ICON_SIZE);
        [(left, label.x - SLACK), (label.right() + SLACK, right)]
            .map(|(left, right)| Rect::from_edges(left, label.y, right, label.bottom()))
    };
    let mut rooms = sides(&pair.before, at.was).into_iter().zip(sides(&pair.after, at.is));
    let (_, room) = rooms.find(|(was, is)| {
        let is_own = || pair.before.marks_in(*was).all(|mark| pair.before.branches(mark.element, at.was).is_none());
        was.width >= MIN_ICON_SIZE
            && (was.width - is.width).abs() <= SLACK
            && pair.after.is_even(is)
            && pair.before.has_ink(was)
            && has_plain_ground(&pair.before, at.was)
            && is_own()
    })?;
    let effect = format!("the icon beside {} has vanished", pair.name(at));
    Some(Regression { rect: room, ..Regression::new(pair, at.was, at, effect) })
}

/// A gradient or a round end also puts ink beside a label.
fn has_plain_ground(view: &View, at: usize) -> bool {
    let (label, style) = (letters(view, at), view.style(at));
    let above = Rect { y: label.y - BORDER, height: 1.0, ..label };
    let ground = view.backdrop(&label).map(|(color, _)| color);
    let is_even = view.pixels(&above).all(|pixel| Some(pixel) == ground) || !style.background_image;
    is_even && (style.radius <= MIN_ICON_SIZE || !view.has_box(at))
}
