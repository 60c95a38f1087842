//! A link looks different from the text around it.

use crate::{
    evidence::Category,
    inspect::consistency::{Kind, Relation, structure::Structure},
};

pub static KIND: Kind = Kind {
    name: "link",
    rule: "lost-style",
    category: Category::Typography,
    fault: "Hard to find: {element} looks like the text around it, not like a link",
    unit: " of 1 alike in colour, with no underline or other mark",
    advice: "Underline it, or give it the colour that links have.",
};

/// Colours this far apart in some channel are plainly two colours.
const DISTINCT: f64 = 60.0;
/// Two colours that are this alike pass for one.
const TOLERANCE: f64 = 0.8;
/// With this many words around it, a link is in a sentence, where nothing but its look can give it away.
const SENTENCE: usize = 4;

pub fn measure(page: &Structure) -> Vec<Relation> {
    let is_link = |&index: &usize| {
        let element = page.scene.element(index);
        element.tag == "a" && element.control && !page.scene.nodes[index].disabled
    };
    (0..page.items.len()).filter(is_link).filter_map(|index| of_link(page, index)).collect()
}

fn of_link(page: &Structure, link: usize) -> Option<Relation> {
    let (scene, item) = (page.scene, page.items[link]?);
    let (letters, around) = (item.main.letters?, scene.layout.parent(link)?);
    let (own, plain) = (scene.style(letters.element), scene.style(around));
    // Without it, an underline would pass unseen.
    own.underlined?;
    let is_marked = |index: usize| {
        let (style, element) = (scene.style(index), scene.element(index));
        style.underlined == Some(true)
            || style.is_painted()
            || style.box_shadow
            || element.adorned
            || element.text.is_empty() && element.tag != "a" && scene.nodes[index].children.is_empty()
    };
    let stands_out = scene.within(link).any(is_marked)
        || (own.font_weight, own.italic, &own.font_family) != (plain.font_weight, plain.italic, &plain.font_family);
    let apart = scene.ink(letters.element).distance(scene.ink(around));
    let likeness = if stands_out { 0.0 } else { 1.0 - f64::from(apart) / DISTINCT };
    let words = scene.element(around).text.split_whitespace().filter(|word| word.contains(char::is_alphabetic)).count();
    let in_sentence = words >= SENTENCE && scene.style(link).is_inline();
    let in_cell = matches!(scene.element(around).tag.as_str(), "td" | "th") && !page.is_in(link, &["thead"]);
    let relation = KIND.between(link, around, letters.rect).off_by(likeness, TOLERANCE);
    Some(
        relation
            .meant_if(!(in_sentence || in_cell) || page.is_in(link, &["pre", "code"]))
            .low_if(!in_sentence || scene.layout.is_in_frame(link)),
    )
}
