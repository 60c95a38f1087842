//! A field has room for a value, and a slider has room to slide.

use crate::{
    evidence::Category,
    inspect::consistency::{
        Kind, Relation,
        structure::{Part, Shape, Structure},
    },
};

pub static KIND: Kind = Kind {
    name: "squeeze",
    rule: "distorted",
    category: Category::Layout,
    fault: "Squashed: {element} is too small to show a value",
    unit: " px short of the least size",
    advice: "Give it a min-width and a min-height. In a flex row, give it flex: none.",
};

/// In font sizes: a list needs room for its arrow and a letter or two.
const SELECT_WIDTH: f64 = 2.5;
/// In font sizes: a field for one digit is about this wide.
const FIELD_WIDTH: f64 = 1.5;
/// Three times a thumb's width.
const SLIDER_WIDTH: f64 = 48.0;
/// Less than this is rounding, or a border.
const TOLERANCE: f64 = 2.0;

pub fn measure(page: &Structure) -> Vec<Relation> {
    page.boxes().filter_map(|part| of_field(page, part)).collect()
}

fn of_field(page: &Structure, part: &Part) -> Option<Relation> {
    let (element, size) = (page.scene.element(part.element), page.scene.style(part.element).font_size);
    let rect = element.rect;
    let missing = match part.shape {
        Shape::Field if element.tag == "select" => (size * SELECT_WIDTH - rect.width).max(size - rect.height),
        Shape::Field => (size * FIELD_WIDTH - rect.width).max(size - rect.height),
        _ if element.attribute("type") == "range" && rect.width > rect.height => SLIDER_WIDTH - rect.width,
        _ => return None,
    };
    let relation = KIND.between(part.element, part.element, part.rect).off_by(missing, TOLERANCE);
    // A list that is only an arrow may be laid over a field, or joined to one.
    Some(relation.meant_if(page.scene.style(part.element).is_out_of_flow()))
}
