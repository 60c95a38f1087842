//! A control that is square or open at one end is joined to something there.

use crate::{
    evidence::{Category, Rect},
    inspect::{
        consistency::{
            Kind, Relation,
            structure::{Part, ROUND, Structure},
        },
        scene::{Paint, Side},
    },
};

pub static KIND: Kind = Kind {
    name: "end",
    rule: "broken-border",
    category: Category::Layout,
    fault: "Broken outline: {element} is square or open at one end, as if something were joined to it there",
    unit: " unfinished end",
    advice: "Give the first and the last member of a group their corners and borders. A hidden member may be taking them.",
};

/// What is within this distance of an end is joined to it.
const JOINED: f64 = 4.0;

pub fn measure(page: &Structure) -> Vec<Relation> {
    let controls = page.boxes().filter(|part| part.is_box() && !page.scene.style(part.element).is_inline());
    let relation = |part: &Part| {
        let is_broken = [Side::Left, Side::Right].into_iter().any(|side| is_unfinished(page, part, side));
        KIND.between(part.element, part.element, part.rect).off_by(f64::from(u8::from(is_broken)), 1.0).low_if(true)
    };
    controls.map(relation).collect()
}

fn is_unfinished(page: &Structure, part: &Part, side: Side) -> bool {
    let (scene, style) = (page.scene, page.scene.style(part.element));
    let has_border = |side: Side| style.border[side as usize] > 0.0;
    let is_outlined = scene.shows_border(part.element) && has_border(Side::Top) && has_border(Side::Bottom);
    let is_open = is_outlined && !has_border(side);
    // A button with square corners all round is unfinished only as the end of a group whose other end is round.
    let is_square = radii_at(page, part.element, side) == [0.0; 2]
        && other_end(page, part, side.opposite()).iter().all(|&it| it >= ROUND);
    // A stripe down one side is an accent, and has square corners on purpose.
    let is_accent = style.border[side as usize] > style.border[side.opposite() as usize] + 1.0;
    let (left, right) = scene.window_sides();
    let around = scene
        .layout
        .lineage(part.element)
        .skip(1)
        .filter(|&up| scene.style(up).is_painted() || scene.style(up).box_shadow || scene.nodes[up].clips);
    let mut walls = around.map(|up| scene.element(up).rect).chain([Rect::from_edges(left, 0.0, right, 0.0)]);
    (is_open || is_square)
        && !is_accent
        && (part.is_control() || is_outlined)
        && joined_at(page, part.element, side).is_none()
        && !walls.any(|wall| (side.of(&wall) - side.of(&part.rect)).abs() <= JOINED)
}

/// The radii at `side` of the group that it is in, or its own if it stands alone.
fn other_end(page: &Structure, part: &Part, side: Side) -> [f64; 2] {
    let chain = std::iter::successors(Some(part.element), |&at| joined_at(page, at, side));
    let last = chain.take(page.items.len()).last().unwrap_or(part.element);
    radii_at(page, last, side)
}

/// Of the corners before and after a side, going clockwise.
fn radii_at(page: &Structure, index: usize, side: Side) -> [f64; 2] {
    [side as usize, (side as usize + 1) % 4].map(|corner| page.scene.style(index).radii()[corner])
}

/// The box that goes on from this side of an element.
fn joined_at(page: &Structure, index: usize, side: Side) -> Option<usize> {
    let (scene, rect) = (page.scene, page.scene.element(index).rect);
    let x = if side == Side::Left { rect.x - JOINED } else { rect.right() + JOINED - 1.0 };
    let mut beside = scene.marks_in(Rect::new(x, rect.y + rect.height / 2.0, 1.0, 1.0));
    beside.find(|mark| mark.paint != Paint::Text && scene.branches(mark.element, index).is_some()).map(|it| it.element)
}
