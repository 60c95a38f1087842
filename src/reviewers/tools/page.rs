//! The tools that read what was captured of a page.

use serde_json::json;

use super::{Call, Found, LINE_CHARACTERS, Tool, excerpt};
use crate::{
    evidence::{
        Rect,
        text::{clip, one_line},
    },
    reviewers::{
        likeness::{digest, steady},
        material::Material,
        question::{Piece, heading},
        roster::Seat,
        screen::Screen,
    },
};

/// How much is shown around an element, in CSS pixels.
const MARGIN: f64 = 80.0;

pub fn run(call: &Call, seat: &Seat, material: &Material) -> Result<Found, String> {
    let widest = || material.screens_of(&call.target).into_iter().rev().max_by_key(|screen| screen.shot.viewport.width);
    let screen = material.screen(&call.target).or_else(widest).filter(|screen| seat.wants(&screen.shot.page));
    let screen = screen.ok_or("`target` is no shot or page of yours")?;
    let item = || match call.query.trim() {
        "" => Ok(None),
        query => {
            let found = screen.item(query).or_else(|| screen.find(query).first().map(|(first, _)| *first));
            found.map(Some).ok_or("the shot has no such element or text")
        }
    };
    let tree = || {
        let tree = screen.tree();
        if tree.is_empty() { Err("the capture gathered no accessibility evidence") } else { Ok(tree) }
    };
    let (text, picture) = match call.tool {
        Tool::Zoom => zoom(screen, item()?, call.from as f64)?,
        Tool::Structure => (excerpt(structure(screen, item()?), call.from), None),
        Tool::Accessibility => (excerpt(tree()?.lines().map(Into::into), call.from), None),
        Tool::Links => {
            let links = links_in(&tree()?).into_iter().map(|(link, address)| format!("{link} -> {address}"));
            (excerpt(links, call.from), None)
        }
        _ => (excerpt(replies(material, screen, &call.query), call.from), None),
    };
    let beyond_pixels = match call.tool {
        Tool::Zoom => String::new(),
        Tool::Structure => {
            let markup = screen.layout.elements.iter().map(|it| format!("{} {:?}", it.tag, it.attributes));
            screen.beyond_pixels(&String::from_iter(markup))
        }
        Tool::Accessibility => screen.beyond_pixels(&text),
        _ => steady(&text),
    };
    let identity = digest([&screen.shot.id, &screen.likeness.digest, &beyond_pixels]);
    Ok(Found { text: format!("{}\n{text}", heading(screen.shot)), picture, identity })
}

fn zoom(screen: &Screen, item: Option<usize>, from: f64) -> Result<(String, Option<Piece>), &'static str> {
    let whole = screen.area();
    let wanted = match item {
        Some(item) => screen.items[item].rect.grown(MARGIN),
        None => Rect { y: from.max(0.0), ..whole },
    };
    let (area, picture) = Piece::close_up(screen, wanted.intersection(&whole).ok_or("the shot ends above that")?);
    let within = (0..screen.items.len()).filter(|&index| screen.items[index].rect.intersection(&area).is_some());
    let lines = excerpt(within.map(|index| screen.line(index)), 0);
    let (left, right, top, bottom, height) = (area.x, area.right(), area.y, area.bottom(), whole.height);
    Ok((format!("x {left:.0} to {right:.0}, y {top:.0} to {bottom:.0} of {height:.0}:\n{lines}"), Some(picture)))
}

/// The whole tree, or that of the item's grandparent.
fn structure(screen: &Screen, item: Option<usize>) -> impl Iterator<Item = String> {
    let layout = &screen.layout;
    let root = item.and_then(|item| layout.lineage(screen.items[item].element).take(3).last());
    let depth = |index: usize| layout.lineage(index).count();
    let shown = (0..layout.elements.len()).filter(move |&index| root.is_none_or(|root| layout.holds(root, index)));
    shown.filter(|&index| !layout.style(index).invisible).map(move |index| {
        let element = &layout.elements[index];
        let mut line = " ".repeat((depth(index) - root.map_or(1, depth)).min(30));
        line.extend(screen.item_of(index).map(|item| format!("e{} ", item + 1)));
        line += &element.tag;
        line.extend(element.attributes.iter().map(|(name, value)| format!(" {name}={}", json!(clip(value, 60)))));
        let Rect { x, y, width, height } = element.rect;
        line += &format!(" @{x:.0},{y:.0} {width:.0}x{height:.0}{}", if element.disabled { " disabled" } else { "" });
        if let Some(text) = layout.visible_text(index) {
            let style = layout.style(index);
            line += &format!(" {}px {} {}", style.font_size, style.color, json!(clip(&one_line(text), 80)));
        }
        line
    })
}

fn replies(material: &Material, screen: &Screen, query: &str) -> Vec<String> {
    let mut all: Vec<_> = material.screens_of(&screen.shot.page).into_iter().flat_map(Screen::received).collect();
    all.sort();
    all.dedup_by_key(|(address, reply)| (steady(address), steady(reply)));
    let mut lines = Vec::new();
    for (address, reply) in all.into_iter().filter(|(address, _)| address.contains(query.trim())) {
        lines.push(format!("Reply to {}:", json!(address)));
        lines.extend(Vec::from_iter(reply.chars()).chunks(LINE_CHARACTERS).map(String::from_iter));
    }
    lines
}

/// Each link of an accessibility tree, and its address.
pub fn links_in(tree: &str) -> Vec<(String, String)> {
    let lines: Vec<&str> = tree.lines().map(|line| line.trim().trim_start_matches("- ")).collect();
    let link = |pair: &[&str]| Some((pair[0].trim_end_matches(':').into(), pair[1].strip_prefix("/url: ")?.into()));
    lines.windows(2).filter_map(link).collect()
}
