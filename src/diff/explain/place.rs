//! Finds a place of a picture with stand-ins on the true picture, where longer or shorter text may have pushed it.

use super::{Area, edits::NOTICEABLE};
use crate::{
    diff::pixels::Kind,
    evidence::{Rect, page::Layout},
};

/// `shown` has the same elements as `judged`.
pub fn on_shown(rect: Rect, judged: &Layout, shown: &Layout) -> Rect {
    if std::ptr::eq(judged, shown) {
        return rect;
    }
    let pairs = || judged.elements.iter().zip(&shown.elements);
    let distance = |from: &Rect| (from.y - rect.y).abs();
    let in_column = pairs().filter(|(it, _)| it.rect.x < rect.right() && it.rect.right() > rect.x);
    let nearest = in_column.min_by(|a, b| distance(&a.0.rect).total_cmp(&distance(&b.0.rect)));
    let moved = Rect { y: rect.y + nearest.map_or(0.0, |(it, real)| real.rect.y - it.rect.y), ..rect };
    let Some(holder) = Area { kind: Kind::Changed, before: rect, after: rect }.holder(judged) else { return moved };
    let (it, real) = (&judged.elements[holder], &shown.elements[holder]);
    match real.lines.iter().copied().reduce(|a, b| a.union(&b)) {
        // Nothing says where in the text the place has gone.
        Some(lines) if it.text != real.text => lines.union(&Rect { x: lines.x, width: 0.0, ..moved }),
        _ if (it.rect.width - real.rect.width).abs() >= NOTICEABLE => {
            moved.union(&Rect { x: real.rect.x, width: real.rect.width, ..moved })
        }
        _ => Rect { x: rect.x + real.rect.x - it.rect.x, ..moved },
    }
}
