//! What a style used to keep out of sight: the bullets of a menu, the underline of a button, words for screen readers.

use crate::{
    evidence::Rect,
    inspect::scene::SLACK,
    regress::{
        pair::{Both, Pair},
        regression::Regression,
        sight::Sight,
        view::{Kind, View},
    },
};

/// A bullet is drawn within this many font sizes before its item.
const BULLET_ROOM: f64 = 1.5;

pub fn find(pair: &Pair) -> Vec<Regression> {
    let styled = pair.unedited().filter_map(|at| bullet(pair, at).or_else(|| underline(pair, at)));
    styled.chain(pair.elements().filter_map(|at| spoken_only(pair, at))).collect()
}

/// Running text may well get its bullets back. An item that is a control, or begins with one, has no use for them.
fn bullet(pair: &Pair, at: Both) -> Option<Regression> {
    let (after, style) = (&pair.after, pair.after.style(at.is));
    if !pair.before.style(at.was).unmarked || style.unmarked || style.display != "list-item" {
        return None;
    }
    let first = after.within(at.is).find(|&inner| after.things[inner].is_some())?;
    let is_entry = after.things[first]?.kind != Kind::Text || after.has_box(at.is) || after.layout.is_in_frame(at.is);
    let (rect, room) = (after.element(at.is).rect, style.font_size * BULLET_ROOM);
    let list = pair.before.layout.parent(at.was).filter(|_| is_entry && after.line_count(at.is) <= 1)?;
    let found = Regression::new(pair, list, at, format!("{} now has a bullet or a number", pair.name(at)));
    let x = if style.rtl { rect.x + room } else { rect.x - room };
    Some(found.beside(Rect { x, ..rect }))
}

fn underline(pair: &Pair, at: Both) -> Option<Regression> {
    let control = pair.then(pair.after.nodes[at.is].control?)?;
    let is_underlined = |view: &View, at: usize| view.style(at).underlined;
    let counts = is_underlined(&pair.before, at.was) == Some(false)
        && is_underlined(&pair.after, at.is) == Some(true)
        && pair.after.has_words(at.is)
        && pair.after.has_box(control.is)
        && !pair.after.style(control.is).is_inline();
    counts.then(|| {
        let effect = format!("{} looks like a button, and is now underlined like a link", pair.name(control));
        Regression::new(pair, control.was, control, effect)
    })
}

fn spoken_only(pair: &Pair, at: Both) -> Option<Regression> {
    let (before, old) = (&pair.before, pair.before.element(at.was));
    let is_shut = before.nodes[at.was].clips && old.rect.width.max(old.rect.height) <= SLACK;
    if !(before.style(at.was).erased || is_shut) || !before.style(at.was).is_out_of_flow() || !pair.has_same_markup(at)
    {
        return None;
    }
    // A link that skips to the content shows when it has the focus.
    let shows = pair.after.things[at.is].is_some_and(|thing| thing.sight == Sight::Whole);
    (shows && old.tag != "a" && old.text == pair.after.element(at.is).text).then(|| {
        let effect = format!("{} was only for screen readers, and now shows", pair.after.layout.plain_name(at.is));
        Regression::new(pair, at.was, at, effect)
    })
}
