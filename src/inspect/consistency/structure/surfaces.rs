//! Which elements have a box that can be seen, and what colour lies behind each.

use crate::{evidence::page::Color, inspect::scene::Scene};

/// A fill that differs less than this from what is behind it, in every channel, makes no edge.
const FAINT: u8 = 8;

/// Corners this round say that a box stands alone. Joined boxes have square corners where they meet.
pub const ROUND: f64 = 3.0;

#[derive(Clone, Copy)]
pub struct Surface {
    /// The colour behind its content, pictures aside.
    pub ground: Color,
    /// It differs in colour from what is behind it, or has a border on most sides.
    pub boxed: bool,
    /// The nearest boxed element around it.
    pub frame: Option<usize>,
}

pub fn derive(scene: &Scene) -> Vec<Surface> {
    let mut surfaces: Vec<Surface> = Vec::with_capacity(scene.nodes.len());
    for index in 0..scene.nodes.len() {
        let (style, parent) = (scene.style(index), scene.layout.parent(index));
        let behind = parent.map_or(Color::WHITE, |up| surfaces[up].ground);
        let ground = behind.towards(style.background, style.background.alpha());
        let has_box = !style.invisible && !matches!(scene.element(index).tag.as_str(), "html" | "body");
        let filled = has_box && ground.distance(behind) >= FAINT;
        let sides = style.border.iter().filter(|&&width| width > 0.0).count();
        let outlined = has_box && sides >= 3 && style.border_color.distance(behind) >= FAINT;
        let frame = parent.and_then(|up| if surfaces[up].boxed { Some(up) } else { surfaces[up].frame });
        surfaces.push(Surface { ground, boxed: filled || outlined, frame });
    }
    surfaces
}
