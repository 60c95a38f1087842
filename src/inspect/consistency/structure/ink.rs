//! Where in a box something is really drawn. Icons and fonts have margins of their own.

use crate::{
    evidence::Rect,
    inspect::scene::{Scene, commonest},
};

/// A difference in one channel that is plain to see.
const DISTINCT: u8 = 40;

/// The smallest box around what differs, within `area`, from the colour at its edges.
pub fn ink_in(scene: &Scene, area: &Rect) -> Option<Rect> {
    ink_against(scene, area, area)
}

/// The same for an icon, which may fill its box. What is drawn just outside it belongs to its neighbour.
pub fn ink_of_icon(scene: &Scene, icon: &Rect) -> Option<Rect> {
    let whole_pixels = Rect::from_edges(icon.x.ceil(), icon.y.floor(), icon.right().floor(), icon.bottom().ceil());
    ink_against(scene, &whole_pixels, &icon.grown(1.0))
}

fn ink_against(scene: &Scene, area: &Rect, frame: &Rect) -> Option<Rect> {
    let (across, down) = (Rect { height: 1.0, ..*frame }, Rect { width: 1.0, ..*frame });
    let edges = [across, Rect { y: frame.bottom() - 1.0, ..across }, down, Rect { x: frame.right() - 1.0, ..down }];
    let (ground, _) = commonest(edges.iter().flat_map(|edge| scene.pixels(edge)).collect())?;
    let area = Rect::from_edges(area.x.round(), area.y.round(), area.right().round(), area.bottom().round());
    let row = |step: usize| Rect { y: area.y + step as f64, height: 1.0, ..area };
    let column = |step: usize| Rect { x: area.x + step as f64, width: 1.0, ..area };
    let (rows, columns) = (area.height as usize, area.width as usize);
    let is_drawn = |strip: &Rect| scene.pixels(strip).any(|pixel| pixel.distance(ground) >= DISTINCT);
    let (top, bottom) = ((0..rows).map(row).find(is_drawn)?, (0..rows).map(row).rfind(is_drawn)?);
    let (left, right) = ((0..columns).map(column).find(is_drawn)?, (0..columns).map(column).rfind(is_drawn)?);
    Some(Rect::from_edges(left.x, top.y, right.right(), bottom.bottom()))
}
