//! A list that drops down has an arrow to say so.

use crate::{
    evidence::{Category, Rect},
    inspect::consistency::{
        Kind, Relation,
        structure::{Part, Shape, Structure},
    },
};

pub static KIND: Kind = Kind {
    name: "arrow",
    rule: "lost-style",
    category: Category::Layout,
    fault: "Lost style: {element} opens a list, but has no arrow and looks like a text field",
    unit: " arrow missing",
    advice: "Where `appearance: none` takes the browser's arrow away, draw another, in a colour that shows.",
};

/// A border and its smoothing reach this far into a box.
const BORDER: f64 = 4.0;
/// Less room than this beside the value cannot show whether there is an arrow.
const MIN_ROOM: f64 = 12.0;

pub fn measure(page: &Structure) -> Vec<Relation> {
    let is_list = |part: &&Part| part.shape == Shape::Field && page.scene.element(part.element).tag == "select";
    page.boxes().filter(is_list).filter_map(|part| of_list(page, part)).collect()
}

fn of_list(page: &Structure, part: &Part) -> Option<Relation> {
    let (scene, value) = (page.scene, part.letters?.rect);
    let (left, right) = match scene.style(part.element).rtl {
        true => (part.rect.x + BORDER, value.x - BORDER),
        false => (value.right() + BORDER, part.rect.right() - BORDER),
    };
    let room = Some(Rect::from_edges(left, value.y, right, value.bottom())).filter(|room| room.width >= MIN_ROOM)?;
    let relation = KIND.between(part.element, part.element, part.rect);
    let relation = relation.off_by(f64::from(u8::from(!scene.has_ink(&room))), 1.0);
    Some(relation.meant_if(scene.nodes[part.element].disabled).low_if(true))
}
