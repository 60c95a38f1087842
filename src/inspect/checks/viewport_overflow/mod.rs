//! Content that passes an edge of the window, whether the page then scrolls sideways or hides it.

mod culprit;
mod empty;
mod lost;
mod menus;
pub mod sideways;
pub mod vertical;

use crate::{
    evidence::Rect,
    inspect::scene::{Scene, Side},
};

/// How far `rect` passes either side of the window.
fn excess(scene: &Scene, rect: &Rect) -> f64 {
    let (left, right) = scene.window_sides();
    (rect.right() - right).max(left - rect.x)
}

/// How far the user can scroll the window sideways.
fn scroll_range(scene: &Scene) -> f64 {
    let Some(root) = scene.nodes.first() else { return 0.0 };
    root.reach.limit(Side::Left) + root.reach.limit(Side::Right) - scene.layout.viewport.width
}
