//! What is current, chosen, disabled or wrongly filled in looks different from the others of its kind.

use crate::{
    evidence::Category,
    inspect::consistency::{Kind, Relation, structure::Structure},
};

pub static KIND: Kind = Kind {
    name: "state",
    rule: "lost-style",
    category: Category::Layout,
    fault: "Lost style: {element} is marked as current, disabled or invalid, and looks just like {other}",
    unit: " state that does not show",
    advice: "Give the state a colour, a weight or a mark of its own, and check that no other rule overrides it.",
};

/// The item that has the others beside it is within this many levels around the marked element.
const ITEM_DEPTH: usize = 3;
/// What has more elements than this is a part of the page, and no item.
const MAX_ITEM_ELEMENTS: usize = 12;
/// So many of its siblings are compared with it.
const COMPARED_SIBLINGS: usize = 12;

pub fn measure(page: &Structure) -> Vec<Relation> {
    let marked = (0..page.items.len()).filter(|&index| page.scene.has_state(index));
    marked.filter_map(|index| of_marked(page, index)).collect()
}

fn of_marked(page: &Structure, marked: usize) -> Option<Relation> {
    let (scene, shown) = (page.scene, page.items[marked]?);
    let inside = |item: usize| scene.within(item).take(MAX_ITEM_ELEMENTS + 1);
    let tags = |item: usize| inside(item).map(|at| &scene.element(at).tag);
    let twin_of = |item: usize| {
        let siblings = scene.nodes[scene.layout.parent(item)?].children.iter().take(COMPARED_SIBLINGS);
        let mut plain = siblings.filter(|&&other| !inside(other).any(|at| scene.has_state(at)));
        plain.find(|&&other| page.items[other].is_some() && tags(other).eq(tags(item))).map(|&other| (item, other))
    };
    let items = scene.layout.lineage(marked).take(ITEM_DEPTH);
    let (item, twin) = items.take_while(|&item| inside(item).count() <= MAX_ITEM_ELEMENTS).find_map(twin_of)?;
    // The browser draws the state of these, and a picture may have it drawn in.
    let is_drawn = |at: usize| {
        let element = scene.element(at);
        element.tag == "img" || matches!(element.attribute("type"), "checkbox" | "radio" | "range")
    };
    // A bar that slides under the current tab is an element of its own.
    let is_pointed_at = scene.marks_in(scene.element(item).rect.grown(2.0)).any(|mark| {
        scene.style(mark.element).is_out_of_flow()
            && mark.shown.width <= scene.element(item).rect.width + 2.0
            && scene.branches(mark.element, item).is_some()
    });
    let is_same = inside(item).zip(inside(twin)).all(|(own, other)| scene.have_same_look(own, other));
    let relation = KIND.between(marked, twin + (marked - item), shown.rect).off_by(f64::from(u8::from(is_same)), 1.0);
    let has_words = scene.has_words(item);
    (has_words && !is_pointed_at && !inside(item).any(is_drawn)).then(|| relation.low_if(true))
}
