//! Where in a box something is really drawn. Icons and fonts have margins of their own.

use crate::{
    evidence::Rect,
    inspect::scene::{Scene, commonest},
};

/// A difference in one channel that is plain to see.
const DISTINCT: u8 = 40;

/// The smallest box around what differs from the colour at the edges of `area`.
pub fn ink_in(scene: &Scene, area: &Rect) -> Option<Rect> {
    let area = Rect::from_edges(area.x.round(), area.y.round(), area.right().round(), area.bottom().round());
    let row = |step: usize| Rect { y: area.y + step as f64, height: 1.0, ..area };
    let column = |step: usize| Rect { x: area.x + step as f64, width: 1.0, ..area };
    let (rows, columns) = (area.height as usize, area.width as usize);
    let edges = [row(0), row(rows.checked_sub(1)?), column(0), column(columns.checked_sub(1)?)];
    let (ground, _) = commonest(edges.iter().flat_map(|edge| scene.pixels(edge)).collect())?;
    let is_drawn = |strip: &Rect| scene.pixels(strip).any(|pixel| pixel.distance(ground) >= DISTINCT);
    let (top, bottom) = ((0..rows).map(row).find(is_drawn)?, (0..rows).map(row).rfind(is_drawn)?);
    let (left, right) = ((0..columns).map(column).find(is_drawn)?, (0..columns).map(column).rfind(is_drawn)?);
    Some(Rect::from_edges(left.x, top.y, right.right(), bottom.bottom()))
}
