//! Which element to blame for an overflow, and what to do about it.

use super::excess;
use crate::inspect::scene::{SLACK, Scene};

/// An item that takes less than this share of the window would fit, were it not for those before it.
const FITS: f64 = 0.7;

/// The outermost element around `index` that passes the side; or, if that would fit by itself, the row that pushes it.
pub fn culprit_of(scene: &Scene, index: usize) -> usize {
    let passes = |&at: &usize| excess(scene, &scene.element(at).rect) > SLACK;
    let outermost = scene.layout.lineage(index).filter(passes).last().unwrap_or(index);
    let (style, rect) = (scene.style(outermost), scene.element(outermost).rect);
    let is_row = |&row: &usize| {
        let is_before = |&other: &usize| {
            let other = scene.element(other).rect;
            other.area() > 0.0 && other.right() <= rect.x + SLACK && other.y < rect.bottom() && other.bottom() > rect.y
        };
        !style.is_out_of_flow()
            && rect.width < scene.layout.viewport.width * FITS
            && scene.nodes[row].children.iter().any(is_before)
    };
    scene.layout.parent(outermost).filter(is_row).unwrap_or(outermost)
}

/// The layers of a chart or a widget are positioned one by one, but overflow as one.
pub fn source_of(scene: &Scene, culprit: usize) -> usize {
    let anchor = scene.holders(culprit).find(|&at| !scene.style(at).is_out_of_flow());
    anchor.filter(|&at| !scene.spans_window(at)).unwrap_or(culprit)
}

pub fn advice(scene: &Scene, index: usize, culprit: usize) -> String {
    let name = scene.layout.name(culprit);
    match scene.element(culprit).tag.as_str() {
        "table" | "pre" => format!("Put {name} in a box with `overflow-x: auto`."),
        "img" | "video" | "iframe" | "svg" | "canvas" => format!("Give {name} `max-width: 100%`."),
        _ if culprit != index && excess(scene, &scene.element(culprit).rect) <= SLACK => {
            format!("Let the items of {name} wrap or shrink: `flex-wrap: wrap`, `min-width: 0`.")
        }
        _ if excess(scene, &scene.element(culprit).rect) <= SLACK => {
            format!("Let the text of {name} break: `overflow-wrap: anywhere`, and no `white-space: nowrap`.")
        }
        _ => format!(
            "Replace the fixed width, min-width or offset of {name} with `max-width: 100%`, or let its \
             row wrap."
        ),
    }
}
