//! Where a page styles its controls, it styles them all.

use crate::{
    evidence::{
        Category,
        page::{Color, Style},
    },
    inspect::consistency::{
        Kind, Relation,
        structure::{Part, Shape, Structure},
    },
};

pub static KIND: Kind = Kind {
    name: "native",
    rule: "lost-style",
    category: Category::Layout,
    fault: "Lost style: {element} has the browser's default look, unlike {other} and the others",
    unit: " control with no style",
    advice: "Give it the class that the others have, or widen the selector that styles them.",
};

/// The borders that Chromium gives to a button, a field and a list, and that Firefox gives to all, by width and colour.
const DEFAULT_BORDERS: [(f64, Color); 4] =
    [(2.0, Color::BLACK), (2.0, GREY), (1.0, GREY), (2.0, Color([143, 143, 157, 255]))];
const GREY: Color = Color([118, 118, 118, 255]);
/// The size of their type, which pages hardly ever choose.
const DEFAULT_FONT_SIZE: f64 = 13.333;

pub fn measure(page: &Structure) -> Vec<Relation> {
    [Shape::Button, Shape::Field].into_iter().filter_map(|shape| of_shape(page, shape)).flatten().collect()
}

fn of_shape(page: &Structure, shape: Shape) -> Option<Vec<Relation>> {
    let is_native = |part: &Part| is_default(page.scene.style(part.element));
    let controls: Vec<&Part> = page.boxes().filter(|part| part.shape == shape).collect();
    let styled: Vec<_> = controls.iter().filter(|part| !is_native(part)).collect();
    let (typical, is_usual) = (styled.first()?, styled.len() * 3 >= controls.len() * 2);
    let relation = |part: &&Part| {
        let deviation = f64::from(u8::from(is_native(part)));
        KIND.between(part.element, typical.element, part.rect).off_by(deviation, 1.0).meant_if(!is_usual)
    };
    Some(controls.iter().map(relation).collect())
}

fn is_default(style: &Style) -> bool {
    DEFAULT_BORDERS.contains(&(style.border[0], style.border_color))
        && style.radius == 0.0
        && (style.font_size - DEFAULT_FONT_SIZE).abs() < 0.01
}
