//! Links, buttons and text that have lost the look that said what they are.

use crate::{
    evidence::page::{Color, Style},
    inspect::scene::SAME_COLOUR,
    regress::{
        pair::{Both, Kept, Pair},
        regression::Regression,
        view::{Kind, View},
    },
};

/// Colours that differ by this much in a channel set a link off from text, and by less than a third of it do not.
const DISTINCT: u8 = 48;
/// A colour whose channels are this far apart is no grey.
const COLOURFUL: u8 = 40;
/// What browsers draw when no style applies.
const UNSTYLED_LINK: Color = Color([0, 0, 0xee, 255]);
const UNSTYLED_BUTTON: Color = Color([0xef, 0xef, 0xef, 255]);
const UNSTYLED_FONTS: [&str; 3] = ["\"Times New Roman\"", "Times", "-webkit-standard"];

pub fn find(pair: &Pair) -> Vec<Regression> {
    // A control that has lost its styles has lost its font size too, so it is not among the kept things.
    let unstyled = pair.elements().filter_map(|at| unstyled(pair, at));
    pair.whole().filter_map(|kept| link(pair, kept).or_else(|| button(pair, kept))).chain(unstyled).collect()
}

fn link(pair: &Pair, &Kept { at, is, .. }: &Kept) -> Option<Regression> {
    let (before, after) = (&pair.before, &pair.after);
    let link = after.layout.lineage(at.is).find(|&up| after.element(up).control).and_then(|link| pair.then(link))?;
    let is_heading = |up: usize| matches!(after.element(up).tag.as_bytes(), [b'h', b'1'..=b'6']);
    // In a menu or a heading, its place says that it is a link.
    if is.kind != Kind::Text
        || after.element(link.is).tag != "a"
        || after.nodes[link.is].disabled
        || after.layout.is_in_frame(link.is)
        || after.layout.lineage(at.is).any(is_heading)
    {
        return None;
    }
    let around = |view: &View, link: usize| view.ink(view.layout.parent(link).unwrap_or(link));
    let is_underlined = |view: &View, at: usize, link: usize| {
        view.path(at, link).any(|up| view.style(up).underlined == Some(true) || view.style(up).border[2] > 0.0)
    };
    let (old, new) = (before.style(at.was), after.style(at.is));
    let stood_out = (before.ink(at.was).distance(around(before, link.was)) >= DISTINCT && is_colourful(old.color))
        || is_underlined(before, at.was, link.was);
    let blends_in = after.ink(at.is).distance(around(after, link.is)) < DISTINCT / 3
        && !is_underlined(after, at.is, link.is)
        && !after.has_box(link.is)
        && new.font_weight <= old.font_weight;
    (stood_out && blends_in && !is_unstyled_link(old)).then(|| {
        let effect = format!(
            "{} no longer looks like a link: it has the colour of plain text and no underline",
            pair.name(link)
        );
        Regression::new(pair, link.was, at, effect)
            .caused_by(link_cause(pair, at))
            .measured(format!("{}, and was {}", new.color, old.color))
    })
}

pub fn link_cause(pair: &Pair, at: Both) -> String {
    format!("link {} to {}", pair.before.style(at.was).color, pair.after.style(at.is).color)
}

fn is_colourful(Color([red, green, blue, _]): Color) -> bool {
    red.max(green).max(blue) - red.min(green).min(blue) >= COLOURFUL
}

fn is_unstyled_link(style: &Style) -> bool {
    style.color == UNSTYLED_LINK
}

fn is_unstyled_button(style: &Style) -> bool {
    style.background == UNSTYLED_BUTTON && style.border == [2.0; 4] && style.radius == 0.0
}

fn button(pair: &Pair, &Kept { at, was, .. }: &Kept) -> Option<Regression> {
    let (before, after) = (&pair.before, &pair.after);
    let is_bare = |view: &View, at: usize| {
        // The background picture of a list is its arrow.
        let is_unfilled =
            view.layout.parent(at).is_some_and(|up| view.ground(up).distance(view.ground(at)) <= SAME_COLOUR);
        let has_only_arrow = view.element(at).tag == "select" && is_unfilled && !view.style(at).box_shadow;
        (has_only_arrow || view.within(at).all(|inner| !view.has_box(inner))) && !view.shows_border(at)
    };
    let lost_its_box = was.kind == Kind::Control
        && before.has_box(at.was)
        && !is_bare(before, at.was)
        && !is_unstyled_button(before.style(at.was))
        && is_bare(after, at.is)
        && !after.nodes[at.is].disabled;
    if !lost_its_box {
        return None;
    }
    // The mark of the current tab or page moves among its neighbours, and a field's box may move to its wrapper.
    let group = before.layout.lineage(at.was).take(3).filter_map(|up| pair.now(up)).last()?;
    let boxes = |view: &View, group: usize| {
        view.within(group).filter(|&inner| view.has_box(inner) && !is_bare(view, inner)).count()
    };
    let is_field = matches!(after.element(at.is).tag.as_str(), "input" | "select" | "textarea");
    let has_words = before.contents[at.was].letters > 0;
    (boxes(after, group.is) < boxes(before, group.was) && (is_field || has_words)).then(|| {
        let effect = format!("{} no longer looks like a control: it has lost its background and border", pair.name(at));
        Regression::new(pair, at.was, at, effect)
    })
}

fn unstyled(pair: &Pair, at: Both) -> Option<Regression> {
    let shows = |view: &View, at: usize| view.things[at].is_some_and(|thing| thing.sight.shows());
    let (old, new, element) = (pair.before.style(at.was), pair.after.style(at.is), pair.after.element(at.is));
    let fell_back = |is_unstyled: fn(&Style) -> bool| is_unstyled(new) && !is_unstyled(old);
    let what = match () {
        _ if !shows(&pair.before, at.was)
            || !shows(&pair.after, at.is)
            || element.text != pair.before.element(at.was).text =>
        {
            return None;
        }
        _ if element.control && fell_back(is_unstyled_button) => "button",
        _ if element.tag == "a" && fell_back(is_unstyled_link) => "link colour",
        _ if !element.text.is_empty() && fell_back(|style| UNSTYLED_FONTS.contains(&&*style.font_family)) => "font",
        _ => return None,
    };
    let effect = format!("{} has lost its style, and has the browser's default {what}", pair.name(at));
    Some(Regression::new(pair, at.was, at, effect).caused_by(format!("default {what}")))
}
