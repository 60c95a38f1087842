//! Separate things have a gap between them.

use std::collections::HashMap;

use crate::{
    evidence::Category,
    inspect::{
        consistency::{
            Kind, Relation,
            structure::{Item, Part, ROUND, Row, Shape, Structure},
        },
        scene::SLACK,
    },
};

pub static KIND: Kind = Kind {
    name: "separation",
    rule: "cramped",
    category: Category::Spacing,
    fault: "Cramped: {element} touches {other}",
    unit: " px short of the least gap",
    advice: "Put a gap between the two, with gap on their container or a margin. Where they wrap, they need a row gap too.",
};

/// The least gap that looks like one.
const GAP: f64 = 3.0;
/// With this much of it missing, they touch.
const TOLERANCE: f64 = 2.2;
/// Boxes further apart than this, one above the other, are not neighbours.
const REACH: i64 = 24;

pub fn measure(page: &Structure) -> Vec<Relation> {
    let beside = page.neighbours().filter_map(|(row, left, right)| side_by_side(page, row, left, right));
    beside.chain(stacked(page)).collect()
}

fn apart(before: &Part, after: &Part, gap: f64) -> Relation {
    KIND.between(after.element, before.element, before.rect.union(&after.rect)).off_by(GAP - gap, TOLERANCE)
}

fn side_by_side(page: &Structure, row: &Row, left: &Item, right: &Item) -> Option<Relation> {
    let (scene, a, b) = (page.scene, &left.right, &right.left);
    let gap = b.ink.x - a.ink.right();
    if !left.one_line || !right.one_line || gap < -SLACK || page.is_in(a.element, &["pre", "code"]) {
        return None;
    }
    // Punctuation may touch what it follows or encloses.
    let is_words = |part: &Part| {
        let text = &scene.element(part.element).text;
        part.shape == Shape::Text && text.len() > 2 && text.chars().all(|c| !c.is_ascii_punctuation() || c == ':')
    };
    let is_block = |item: &Item| {
        item.element != row.parent && (!scene.style(item.element).is_inline() || scene.element(item.element).control)
    };
    let is_widget =
        |part: &Part| (part.is_control() || part.shape == Shape::Toggle) && !scene.style(part.element).is_inline();
    let is_round = |part: &Part| part.is_box() && scene.style(part.element).radius >= ROUND;
    let needs_gap = (is_round(a) && is_round(b) && a.shape == b.shape)
        || (is_words(a) && is_widget(b))
        || ((is_widget(a) || a.shape == Shape::Icon) && is_words(b))
        // Words in boxes of their own, as in two cells or two links of a bar, run together.
        || (is_words(a) && is_words(b) && is_block(left) && is_block(right));
    let could_touch = a.shape == Shape::Text && b.shape == Shape::Text && !(is_block(left) && is_block(right));
    (!could_touch).then(|| apart(a, b, gap).meant_if(!needs_gap))
}

/// Boxes with round corners, one right under another.
fn stacked(page: &Structure) -> Vec<Relation> {
    let scene = page.scene;
    let is_solid =
        |part: &&Part| (part.is_box() || page.surfaces[part.element].boxed) && !scene.style(part.element).is_inline();
    let mut by_bottom = HashMap::<i64, Vec<&Part>>::new();
    for part in page.boxes().filter(is_solid) {
        by_bottom.entry(part.rect.bottom().round() as i64).or_default().push(part);
    }
    let relation = |lower: &Part| {
        let top = lower.rect.y.round() as i64;
        let mut above = (top - REACH..=top).rev().filter_map(|y| by_bottom.get(&y)).flatten();
        let upper = above.find(|upper| {
            upper.rect.right().min(lower.rect.right()) - upper.rect.x.max(lower.rect.x) > GAP
                && page.surfaces[upper.element].frame == page.surfaces[lower.element].frame
        })?;
        let (from_upper, from_lower) = scene.branches(upper.element, lower.element)?;
        let mut between = scene.path(upper.element, from_upper).chain(scene.path(lower.element, from_lower));
        let floats = between.any(|at| scene.style(at).is_out_of_flow());
        // The rows of a menu are filled only to show which one is current.
        let is_menu = (upper.rect.width - lower.rect.width).abs() <= SLACK
            && lower.shape != Shape::Field
            && scene.style(lower.element).border == [0.0; 4];
        let in_sentence = scene.layout.parent(from_lower).is_some_and(|up| !scene.element(up).text.is_empty());
        // A panel may hang from its tab, or from a bar with square corners.
        let hangs = (lower.shape == Shape::Panel && upper.is_box())
            || (!lower.is_control() && scene.style(upper.element).radius < ROUND);
        Some(
            apart(upper, lower, lower.rect.y - upper.rect.bottom()).meant_if(floats || in_sentence || is_menu || hangs),
        )
    };
    page.boxes()
        .filter(is_solid)
        .filter(|part| scene.style(part.element).radius >= ROUND)
        .filter_map(relation)
        .collect()
}
