//! The label of a button or a tag is in its middle, and so is an icon that is laid over a field.

use super::least;
use crate::{
    evidence::{Category, Rect},
    inspect::{
        consistency::{
            Kind, Relation,
            structure::{Item, Part, Shape, Structure, ink_in, middle},
        },
        scene::{SLACK, Side, padding_at},
    },
};

pub static KIND: Kind = Kind {
    name: "centre",
    rule: "off-centre",
    category: Category::Layout,
    fault: "Off centre: what is in {element} is not in the middle of its box",
    unit: " px from the middle",
    advice: "Centre it with display: inline-flex, align-items: center and justify-content: center, or even out the padding.",
};

/// At this distance, the room on one side is 6 px more than on the other.
const TOLERANCE: f64 = 3.0;
/// From this distance, nobody can miss it.
const PLAIN: f64 = 4.0;
/// A wider box is a bar or a row, where it takes twice the distance for the eye to notice.
const MAX_TAG_WIDTH: f64 = 240.0;
/// One line of text with roomy padding and a stray margin is no taller than this.
const MAX_NOTICE_HEIGHT: f64 = 96.0;

pub fn measure(page: &Structure) -> Vec<Relation> {
    let labelled = page.boxes().filter(|part| match part.shape {
        Shape::Panel => is_notice(page, part),
        shape => matches!(shape, Shape::Button | Shape::Tag),
    });
    labelled
        .filter_map(|part| of_label(page, part))
        .chain(page.placed().filter_map(|icon| of_overlay(page, icon)))
        .collect()
}

/// A box that is only as high as its one line of text makes it, and so is not stretched by a row.
fn is_notice(page: &Structure, part: &Part) -> bool {
    let (scene, style) = (page.scene, page.scene.style(part.element));
    let is_line = page.contents[part.element].is_some_and(|line| line.one_line && line.main.shape == Shape::Text);
    let is_in_row = scene.layout.parent(part.element).is_some_and(|up| scene.style(up).display != "block");
    is_line
        && page.surfaces[part.element].boxed
        && part.rect.grown(SLACK).contains(&scene.element(part.element).rect)
        && part.rect.height <= MAX_NOTICE_HEIGHT
        && !is_in_row
        && padding_at(style, Side::Top) > 0.0
        && padding_at(style, Side::Top) == padding_at(style, Side::Bottom)
}

fn of_label(page: &Structure, part: &Part) -> Option<Relation> {
    let (scene, content) = (page.scene, page.contents[part.element]?);
    let style = scene.style(part.element);
    let [top, right, bottom, left] = style.border;
    let inner =
        Rect::from_edges(part.rect.x + left, part.rect.y + top, part.rect.right() - right, part.rect.bottom() - bottom);
    let is_alone = content.left.element == content.right.element
        && scene.within(part.element).all(|at| !scene.style(at).is_out_of_flow())
        && (content.main.shape == Shape::Icon || scene.within(part.element).all(|at| !scene.element(at).adorned));
    // Only a box that hugs its label, or says that it centres it, can be off centre from side to side.
    let hugs = inner.width <= inner.height * 1.5 || style.centred;
    // A prefix that is open or square at one side runs on into the field beside it.
    let runs_on = part.shape == Shape::Tag && ((left > 0.0) != (right > 0.0) || style.radii()[0] != style.radii()[1]);
    let is_centred_across =
        is_alone && !runs_on && hugs && !style.background_image && scene.element(part.element).lines.len() <= 1;
    let offset = |rect: &Rect| {
        let ((x, y), (mid_x, mid_y)) = (middle(rect), middle(&inner));
        (y - mid_y).abs().max(if is_centred_across { (x - mid_x).abs() } else { 0.0 })
    };
    let mut deviation = least([offset(&content.rect), offset(&content.rect.union(&content.main.ink))]);
    if deviation >= TOLERANCE {
        let rounding = (style.radius / 3.0).clamp(1.0, inner.height.max(6.0) / 6.0);
        deviation = deviation.min(ink_in(scene, &inner.grown(-rounding)).map_or(0.0, |ink| offset(&ink)));
    }
    let scale = if part.shape != Shape::Button && part.rect.width > MAX_TAG_WIDTH { 2.0 } else { 1.0 };
    let is_cell = style.display.starts_with("table");
    Some(
        KIND.between(part.element, content.main.element, part.rect)
            .off_by(deviation, TOLERANCE * scale)
            .meant_if(is_cell)
            .low_if(deviation < PLAIN * scale || part.shape == Shape::Panel),
    )
}

fn of_overlay(page: &Structure, item: &Item) -> Option<Relation> {
    let icon = Some(item.main).filter(|part| part.shape == Shape::Icon && item.one_line)?;
    let host = page.items[page.scene.nodes[item.element].holder?]?.main;
    if !host.is_control() || !host.rect.contains(&icon.ink) {
        return None;
    }
    let deviation = least([icon.rect, icon.ink].map(|rect| middle(&rect).1 - middle(&host.rect).1));
    let relation = KIND.between(host.element, icon.element, host.rect).off_by(deviation, TOLERANCE);
    // On a button it may be a mark in the corner.
    Some(
        relation
            .meant_if(host.shape == Shape::Button && icon.ink.height < host.rect.height / 3.0)
            .low_if(deviation < PLAIN),
    )
}
