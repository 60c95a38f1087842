//! A list in running text looks different from the paragraphs around it.

use crate::{
    evidence::Category,
    inspect::{
        consistency::{
            Kind, Relation,
            structure::{Shape, Structure},
        },
        scene::SLACK,
    },
};

pub static KIND: Kind = Kind {
    name: "list",
    rule: "lost-style",
    category: Category::Typography,
    fault: "Lost style: the list that starts with {other} has no bullets, numbers or indent, and looks like paragraphs",
    unit: " items with no mark",
    advice: "Give lists in running text a list-style and padding. A reset of the styles may have taken them away.",
};

/// One item is no list.
const TOLERANCE: f64 = 2.0;
/// An item of this many words is a sentence.
const SENTENCE: usize = 4;

pub fn measure(page: &Structure) -> Vec<Relation> {
    let is_list = |&index: &usize| matches!(page.scene.element(index).tag.as_str(), "ul" | "ol");
    (0..page.items.len()).filter(is_list).filter_map(|index| of_list(page, index)).collect()
}

fn of_list(page: &Structure, index: usize) -> Option<Relation> {
    let (scene, list) = (page.scene, page.items[index]?);
    let siblings = &scene.nodes[scene.layout.parent(index)?].children;
    let place = siblings.binary_search(&index).ok()?;
    let mut beside = [place.checked_sub(1), Some(place + 1)].into_iter().filter_map(|at| siblings.get(at?));
    let paragraph = page.items[*beside.find(|&&at| scene.element(at).tag == "p")?]?.main.letters?;
    let is_plain = |item: &&usize| {
        let text = page.items[**item].map(|item| item.left).filter(|part| part.shape == Shape::Text);
        text.is_some_and(|text| {
            let (own, prose) = (scene.style(text.element), scene.style(paragraph.element));
            let is_marked =
                |at: usize| scene.element(at).adorned || scene.element(at).control || scene.style(at).is_painted();
            scene.style(**item).unmarked
                && (text.rect.x - paragraph.rect.x).abs() <= SLACK
                && (own.font_size, own.font_weight, own.color) == (prose.font_size, prose.font_weight, prose.color)
                && !scene.path(text.element, **item).any(is_marked)
                && !scene.nodes[**item].children.iter().any(|&child| scene.element(child).is_pseudo())
        })
    };
    let items = &scene.nodes[index].children;
    let plain = items.iter().filter(is_plain).count();
    let relation = KIND.between(index, list.main.element, list.rect).off_by(plain as f64, TOLERANCE);
    // An address or a set of features is a few words a line, and needs no marks. Sentences do.
    let words: usize = scene.within(index).map(|at| scene.element(at).text.split_whitespace().count()).sum();
    let is_terse = words < items.len() * SENTENCE && scene.element(index).tag == "ul";
    Some(relation.meant_if(plain * 2 <= items.len() || scene.layout.is_in_frame(index)).low_if(is_terse))
}
