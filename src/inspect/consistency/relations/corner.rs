//! What fills the corner of a round box is round there too.

use crate::{
    evidence::{Category, Rect},
    inspect::{
        consistency::{Kind, Relation, structure::Structure},
        scene::{OPAQUE, SAME_COLOUR, SLACK},
    },
};

pub static KIND: Kind = Kind {
    name: "corner",
    rule: "broken-border",
    category: Category::Layout,
    fault: "Broken corner: the square corner of {element} sticks out over the round corner of {other}",
    unit: " px of difference in radius",
    advice: "Give it `border-radius: inherit` at that corner, or give the box around it `overflow: clip`.",
};

/// A corner whose radius is this much too small sticks out by more than a pixel.
const TOLERANCE: f64 = 3.0;

pub fn measure(page: &Structure) -> Vec<Relation> {
    let is_filled = |&index: &usize| page.scene.style(index).background.alpha() >= OPAQUE;
    (0..page.items.len()).filter(is_filled).filter_map(|index| of_fill(page, index)).collect()
}

/// Clockwise from the top left.
fn corners(rect: &Rect) -> [(f64, f64); 4] {
    [(rect.x, rect.y), (rect.right(), rect.y), (rect.right(), rect.bottom()), (rect.x, rect.bottom())]
}

fn of_fill(page: &Structure, index: usize) -> Option<Relation> {
    let (scene, frame) = (page.scene, page.surfaces[index].frame?);
    let (own, outer, style) = (scene.shown(index)?, scene.element(frame).rect, scene.style(frame));
    let border = style.border.into_iter().fold(0.0, f64::max);
    let is_trimmed =
        scene.path(index, frame).any(|at| scene.style(at).shaped || (at != index && scene.nodes[at].clips));
    let outside = page.surfaces[scene.layout.parent(frame)?].ground;
    let shows = scene.shows_border(frame) || page.surfaces[index].ground.distance(outside) > SAME_COLOUR * 2;
    let (inner_corners, outer_corners) = (corners(&own), corners(&outer));
    let is_shared = |&at: &usize| {
        let ((x, y), (outer_x, outer_y)) = (inner_corners[at], outer_corners[at]);
        (x - outer_x).abs().max((y - outer_y).abs()) <= border + SLACK / 2.0
    };
    let excess = |at: usize| {
        let radius = style.radii()[at].min(outer.width.min(outer.height) / 2.0);
        if is_trimmed || !shows { 0.0 } else { radius - border - scene.style(index).radii()[at] }
    };
    let deviation = (0..4).filter(is_shared).map(excess).reduce(f64::max).filter(|_| scene.can_see(&own))?;
    Some(KIND.between(index, frame, own).off_by(deviation, TOLERANCE).low_if(true))
}
