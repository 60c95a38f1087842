//! Text, controls and pictures that are still in the page, and that a user can no longer see or reach.

use std::collections::BTreeMap;

use crate::{
    evidence::{Rect, Severity},
    regress::{
        pair::{Both, Pair},
        regression::Regression,
        sight::{self, Loss, Sight},
        view::{Kind, Thing, View},
    },
};

/// How many of the lost things a sentence names.
const NAMED: usize = 2;
/// What comes into view within this distance of a lost block has taken its place.
const NEAR: f64 = 48.0;
/// What comes into view anywhere in a bar of up to this height stands for what left it, as a menu button does.
const MAX_BAR_HEIGHT: f64 = 160.0;
/// These come and go with the state of the page.
const PASSING_ROLES: [&str; 6] = ["alert", "status", "tooltip", "tabpanel", "progressbar", "dialog"];

/// Things that were lost in one way, through one element of the baseline.
struct Group {
    loss: Loss,
    things: Vec<(usize, Thing)>,
}

pub fn find(pair: &Pair) -> Vec<Regression> {
    let mut groups: BTreeMap<usize, Group> = BTreeMap::new();
    let things = pair.before.things.iter().enumerate().filter_map(|(was, thing)| Some((was, (*thing)?)));
    for (was, thing) in things.filter(|(_, thing)| matches!(thing.sight, Sight::Whole | Sight::Scrolled(_))) {
        // What had to be scrolled to is lost only if scrolling no longer shows it.
        let is_news = |(_, loss): &(usize, Loss)| thing.sight == Sight::Whole || matches!(loss, Loss::Cut(_));
        if let Some((scope, loss)) = lost(pair, was, thing).filter(is_news) {
            groups.entry(scope).or_insert(Group { loss, things: Vec::new() }).things.push((was, thing));
        }
    }
    let unmeant = groups.into_iter().filter(|(scope, group)| !is_meant(pair, *scope, group));
    unmeant.map(|(scope, group)| report(pair, scope, group)).collect()
}

/// How the thing was lost, and the element of the baseline that the loss belongs to.
fn lost(pair: &Pair, was: usize, thing: Thing) -> Option<(usize, Loss)> {
    let Some(at) = pair.now(was) else { return Some((undisplayed(pair, was)?, Loss::Undisplayed)) };
    let (old, new) = (pair.before.element(was), pair.after.element(at.is));
    let sight = pair.after.things[at.is].map(|now| now.sight).or_else(|| sight::by_style(&pair.after, at.is))?;
    let Sight::Lost(loss) = sight else { return None };
    let control = pair.before.layout.lineage(was).find(|&up| pair.before.element(up).control);
    // A box that is drawn by hand lies over the browser's own, which is then made clear.
    let is_redrawn = matches!(old.attribute("type"), "checkbox" | "radio" | "file");
    // Text that grows may push its end below a fold, but a bar that gains an item must keep its other controls.
    let is_pushed_aside = |by: usize| {
        let room = pair.after.element(by).rect;
        control.is_some() && new.rect.y < room.bottom()
    };
    let scope = match loss {
        _ if is_redrawn && !matches!(loss, Loss::Cut(_)) => return None,
        Loss::Invisible(by) => pair.then(by).map_or(was, |by| by.was),
        _ if old.text != new.text => return None,
        Loss::Cut(by) if !is_pushed_aside(by) && pair.then(by).is_some_and(|by| has_grown(pair, by)) => return None,
        Loss::Transparent(by) | Loss::Cut(by) => pair.then(by).map_or(was, |by| by.was),
        // What was added on top of it is new content, and the inspector's to judge.
        Loss::Covered(by) => pair.then(by)?.was,
        Loss::OffPage => outermost_off_page(pair, at),
        Loss::Blank | Loss::Collapsed if thing.kind == Kind::Picture => return None,
        Loss::Blank | Loss::Collapsed | Loss::Undisplayed => control.unwrap_or(was),
    };
    Some((scope, loss))
}

fn has_grown(pair: &Pair, at: Both) -> bool {
    !pair.has_same_contents(at) && pair.after.contents[at.is].letters > pair.before.contents[at.was].letters
}

/// The block that went off the page, or the row whose end did.
fn outermost_off_page(pair: &Pair, at: Both) -> usize {
    let mut lineage = pair.after.layout.lineage(at.is).skip(1).filter_map(|up| pair.then(up));
    lineage.find(|up| pair.after.contents[up.is].extent.is_some()).map_or(at.was, |up| up.was)
}

/// The element around `was` that has been given `display: none`, if that is why it is gone.
fn undisplayed(pair: &Pair, was: usize) -> Option<usize> {
    let gone = pair.before.layout.lineage(was).take_while(|&up| pair.now(up).is_none()).last()?;
    let (element, parent) = (pair.before.element(gone), pair.now(pair.before.layout.parent(gone)?)?);
    let name = format!("{}#{}", element.tag, element.attribute("id"));
    let is_it = |entry: &&String| {
        let classes = entry.strip_prefix(&name).filter(|rest| rest.is_empty() || rest.starts_with('.'));
        let has = |classes: &str, class: &str| format!("{classes}.").contains(&format!(".{class}."));
        classes.is_some_and(|classes| element.attribute("class").split_whitespace().all(|class| has(classes, class)))
    };
    let count = |view: &View, parent: usize| view.element(parent).undisplayed.iter().filter(is_it).count();
    // A baseline that lists nothing as undisplayed may not have looked, and a bare tag could then be any sibling.
    let is_certain = || {
        !element.attribute("id").is_empty()
            || !element.attribute("class").is_empty()
            || pair.before.layout.elements.iter().any(|any| !any.undisplayed.is_empty())
    };
    (count(&pair.after, parent.is) > count(&pair.before, parent.was) && is_certain()).then_some(gone)
}

/// Whether the page put it away on purpose, or shows something in its place.
fn is_meant(pair: &Pair, scope: usize, Group { loss, things }: &Group) -> bool {
    if matches!(loss, Loss::Covered(_) | Loss::Blank | Loss::Collapsed) {
        return false;
    }
    let (before, after, first) = (&pair.before, &pair.after, things[0].0);
    let is_passing = PASSING_ROLES.contains(&before.element(scope).attribute("role"))
        || (!matches!(loss, Loss::Cut(_))
            && before.style(scope).is_out_of_flow()
            && before.is_in_overlay(first, scope));
    let is_declared =
        pair.now(first).is_some_and(|at| after.nodes[at.is].decorative && !before.nodes[first].decorative);
    let Some(around) = before.layout.lineage(scope).skip(1).find_map(|up| pair.now(up)) else { return false };
    let closed = |view: &View, outer: usize| {
        view.within(outer).filter(|&at| view.element(at).attribute("aria-expanded") == "false").count()
    };
    is_passing
        || is_declared
        || closed(after, around.is) > closed(before, around.was)
        || is_replaced(pair, scope, around, *loss)
        || things.iter().all(|&(was, _)| is_said_elsewhere(pair, was))
}

fn is_replaced(pair: &Pair, scope: usize, around: Both, loss: Loss) -> bool {
    let place = former_place(pair, scope).grown(NEAR);
    let is_bar = pair.before.element(around.was).rect.height <= MAX_BAR_HEIGHT;
    // A new link that has pushed another out of sight does not stand for it, as a menu button would.
    let has_pushed = |is: usize| {
        let is_link = |up: usize| pair.after.element(up).tag == "a" && !pair.after.element(up).text.is_empty();
        matches!(loss, Loss::Cut(_) | Loss::OffPage) && pair.after.layout.lineage(is).any(is_link)
    };
    pair.after.within(around.is).filter(|&is| !has_pushed(is)).any(|is| {
        let showed = |at: Both| pair.before.things[at.was].is_some_and(|thing| !matches!(thing.sight, Sight::Lost(_)));
        let is_near = |thing: Thing| thing.sight.shows() && (is_bar || thing.rect.intersection(&place).is_some());
        pair.after.things[is].is_some_and(is_near) && !pair.then(is).is_some_and(showed)
    })
}

/// Whether its words show as often as they did, as when a copy for another width takes over.
fn is_said_elsewhere(pair: &Pair, was: usize) -> bool {
    let text = &pair.before.element(was).text;
    let count = |view: &View| {
        let says_it = |(at, thing): &(usize, &Option<Thing>)| {
            thing.is_some_and(|thing| thing.sight.shows()) && view.element(*at).text == *text
        };
        view.things.iter().enumerate().filter(says_it).count()
    };
    !text.is_empty() && count(&pair.after) >= count(&pair.before).max(1)
}

/// Where the baseline's element would be, had it moved with what is around it.
fn former_place(pair: &Pair, was: usize) -> Rect {
    let rect = pair.before.element(was).rect;
    let around = pair.before.layout.lineage(was).skip(1).find_map(|up| pair.now(up));
    let [old, new] = around.map_or([rect; 2], |around| pair.rects(around));
    Rect { x: rect.x + new.x - old.x, y: rect.y + new.y - old.y, ..rect }
}

fn report(pair: &Pair, scope: usize, Group { loss, mut things }: Group) -> Regression {
    let (before, after) = (&pair.before, &pair.after);
    things.sort_by_key(|(_, thing)| [Kind::Control, Kind::Text, Kind::Picture].iter().position(|&it| it == thing.kind));
    // Where there are controls, their labels need no mention.
    let (first, Thing { kind, .. }) = things[0];
    let mut names: Vec<String> = Vec::new();
    let alike = things.iter().filter(|(_, thing)| thing.kind == kind);
    names.extend(alike.clone().take(NAMED + 1).map(|&(was, _)| before.layout.plain_name(was)));
    names.dedup();
    let (subject, it_is) = match (&names[..], alike.count()) {
        ([one], _) => (one.clone(), "it is"),
        ([one, two], _) => (format!("{one} and {two}"), "they are"),
        (_, all) => (format!("{} and {} more", names[..NAMED].join(", "), all - NAMED), "they are"),
    };
    let (way, why) = match loss {
        Loss::Undisplayed => ("undisplayed", "still in the page, with `display: none`".into()),
        Loss::Invisible(_) => ("invisible", "still in the page, with `visibility: hidden`".into()),
        Loss::Transparent(_) => ("transparent", "fully transparent".into()),
        Loss::Collapsed => ("collapsed", "squeezed to nothing".into()),
        Loss::Cut(by) => ("cut", format!("outside {}, which hides its overflow", after.layout.name(by))),
        Loss::OffPage => ("off the page", "beyond the edge of the window".into()),
        Loss::Covered(by) => ("covered", format!("under {}", after.layout.plain_name(by))),
        Loss::Blank => ("blank", "not set off from the background by any colour".into()),
    };
    let now = pair.now(first);
    let rect = match (loss, now) {
        (Loss::Cut(by), Some(at)) => nearest_in(after.element(at.is).rect, after.element(by).rect),
        (Loss::OffPage, Some(at)) => nearest_in(after.element(at.is).rect, after.picture),
        (Loss::Collapsed, _) | (_, None) => nearest_in(former_place(pair, first), after.picture),
        (_, Some(at)) => after.element(at.is).rect,
    };
    Regression {
        scope,
        cause: Some(format!("{way} {}", before.layout.signature(scope))),
        severity: if kind == Kind::Picture { Severity::Medium } else { Severity::High },
        effect: format!("{subject} can no longer be seen: {it_is} {why}"),
        measurement: None,
        selector: now.map_or_else(|| before.layout.selector(first), |at| after.layout.selector(at.is)),
        rect,
    }
}

/// `rect` moved the least way that brings it into `room`.
fn nearest_in(rect: Rect, room: Rect) -> Rect {
    let x = rect.x.min(room.right() - rect.width).max(room.x);
    Rect { x, y: rect.y.min(room.bottom() - rect.height).max(room.y), ..rect }
}
