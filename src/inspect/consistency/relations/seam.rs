//! Outlined boxes that meet share one line.

use crate::{
    evidence::Category,
    inspect::{
        consistency::{
            Kind, Relation,
            structure::{ROUND, Structure},
        },
        scene::{SLACK, Side},
    },
};

pub static KIND: Kind = Kind {
    name: "seam",
    rule: "broken-border",
    category: Category::Layout,
    fault: "Doubled border: the line between {other} and {element} is twice as thick as their others",
    unit: " px too thick",
    advice: "Take one of the two borders away, or lay them over each other with a negative margin.",
};

/// Borders are whole pixels, less what rounding takes.
const TOLERANCE: f64 = 0.8;

pub fn measure(page: &Structure) -> Vec<Relation> {
    let pairs = page.scene.nodes.iter().flat_map(|node| node.children.windows(2));
    pairs.filter_map(|pair| of_pair(page, pair[0], pair[1])).collect()
}

fn of_pair(page: &Structure, first: usize, second: usize) -> Option<Relation> {
    let scene = page.scene;
    // The cells of a table say that they have the borders that they share.
    let outlined = |index: usize| {
        let part = page.items[index]
            .map(|item| item.main)
            .filter(|part| part.rect.grown(SLACK).contains(&scene.element(index).rect))?;
        let is_outlined = page.surfaces[part.element].boxed && scene.shows_border(part.element);
        let style = scene.style(part.element);
        (is_outlined && !style.display.starts_with("table") && !style.is_out_of_flow()).then_some((part, style))
    };
    let ((a, a_style), (b, b_style)) = (outlined(first)?, outlined(second)?);
    let gap_at = |side: Side| -side.opposite().of(&b.rect) - side.of(&a.rect);
    let side = [Side::Right, Side::Bottom].into_iter().find(|&side| gap_at(side).abs() <= SLACK)?;
    let (own, theirs) = (a_style.border[side as usize], b_style.border[side.opposite() as usize]);
    let along = a_style.border[(side as usize + 1) % 4];
    // A border in the colour of its fill is no line.
    let is_line = |index: usize| scene.style(index).border_color != scene.style(index).background;
    let is_doubled = gap_at(side) < TOLERANCE && own.max(theirs) <= along && is_line(a.element) && is_line(b.element);
    let excess = if is_doubled { own.min(theirs) + gap_at(side).min(0.0) } else { 0.0 };
    let relation = KIND.between(b.element, a.element, a.rect.union(&b.rect)).off_by(excess, TOLERANCE);
    // Round boxes were not meant to meet, which is a matter for `separation`.
    Some(relation.meant_if(b_style.radius >= ROUND).low_if(true))
}
