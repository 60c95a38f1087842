//! A button that shares its line is about as large as its label needs.

use crate::{
    evidence::Category,
    inspect::consistency::{
        Kind, Relation,
        structure::{Item, Shape, Structure},
    },
};

pub static KIND: Kind = Kind {
    name: "stretch",
    rule: "distorted",
    category: Category::Layout,
    fault: "Stretched: {element} is far larger than its label needs, beside {other}",
    unit: " times the size that it needs",
    advice: "Stop it from growing with its row: give it flex: none, width: auto or align-self: start.",
};

/// A roomy button has this much padding around its label, in font sizes: both sides together, across and down.
const PADDING: (f64, f64) = (4.0, 1.5);
/// At this many times that size, a button is mostly empty. It holds up to half of it, which allows for a least width.
const TOLERANCE: f64 = 2.5;
/// Buttons that share a line evenly were meant to fill it. One this many times its neighbour's width was not.
const UNEVEN: f64 = 1.5;

pub fn measure(page: &Structure) -> Vec<Relation> {
    let both_ways = page.neighbours().flat_map(|(_, left, right)| [(left, right), (right, left)]);
    both_ways.filter_map(|(item, beside)| of_button(page, item, beside)).collect()
}

fn of_button(page: &Structure, item: &Item, beside: &Item) -> Option<Relation> {
    let (part, element) = (item.main, page.scene.element(item.main.element));
    let label = page.contents[part.element].filter(|label| label.one_line)?;
    let is_button = element.control && matches!(part.shape, Shape::Button | Shape::Panel) && item.rect == part.rect;
    let size = label.main.letters.filter(|_| is_button && element.tag != "select")?.size;
    let wide = part.rect.width / (label.rect.width + size * PADDING.0);
    let tall = part.rect.height / (label.rect.height + size * PADDING.1);
    let opens = ["aria-expanded", "role"].iter().any(|name| !matches!(element.attribute(name), "" | "button"));
    let takes_text = element.tag == "input" && !matches!(element.attribute("type"), "submit" | "button" | "reset");
    let is_too_wide = wide >= tall
        && beside.one_line
        && beside.main.is_control()
        && beside.main.rect.width > beside.main.rect.height * UNEVEN
        && part.rect.width > beside.rect.width * UNEVEN
        && page.scene.style(part.element).centred;
    let is_too_tall = tall > wide && !page.scene.element(beside.main.element).control;
    let relation = KIND.between(part.element, beside.main.element, part.rect).off_by(wide.max(tall), TOLERANCE);
    Some(relation.meant_if(opens || takes_text || !(is_too_wide || is_too_tall)))
}
