//! How much of the page a user can bring into view by scrolling, and what stops them at each side.

use crate::evidence::{Rect, page::Element};

/// In the order of CSS's `border` and `padding`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    Top,
    Right,
    Bottom,
    Left,
}

impl Side {
    pub const ALL: [Self; 4] = [Self::Top, Self::Right, Self::Bottom, Self::Left];

    /// Whether it is the left or the right.
    pub fn is_across(self) -> bool {
        matches!(self, Self::Left | Self::Right)
    }

    pub fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    /// Where this side of `rect` is, counted so that further out is more.
    pub fn of(self, rect: &Rect) -> f64 {
        match self {
            Self::Top => -rect.y,
            Self::Right => rect.right(),
            Self::Bottom => rect.bottom(),
            Self::Left => -rect.x,
        }
    }

    /// The distance from this side of `rect` to the opposite one.
    pub fn length(self, rect: &Rect) -> f64 {
        if self.is_across() { rect.width } else { rect.height }
    }

    pub fn name(self) -> &'static str {
        ["top", "right", "bottom", "left"][self as usize]
    }
}

/// The part of a box that no scrolling shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cut {
    /// The element whose edge it passes. Without one it is the window's.
    pub by: Option<usize>,
    pub side: Side,
    /// Where that edge is, as [`Side::of`] counts.
    pub edge: f64,
    /// By how many pixels it passes that edge.
    pub past: f64,
    /// How much of it is beyond the edge, from 0 to 1.
    pub share: f64,
}

/// The area, as things lie now, that can be scrolled into view.
#[derive(Clone, Copy, Debug)]
pub struct Reach {
    /// For each side, as [`Side::of`] counts.
    limits: [f64; 4],
    by: [Option<usize>; 4],
}

impl Reach {
    pub fn of_window(area: &Rect) -> Self {
        Self { limits: Side::ALL.map(|side| side.of(area)), by: [None; 4] }
    }

    /// What is left of it inside `element`, which clips at these `sides` of `port` and scrolls by `travel` towards each.
    pub fn inside(mut self, element: usize, port: &Rect, sides: impl Fn(Side) -> bool, travel: [f64; 4]) -> Self {
        for side in Side::ALL.into_iter().filter(|&side| sides(side)) {
            if side.of(port) <= self.limit(side) {
                (self.limits[side as usize], self.by[side as usize]) = (side.of(port), Some(element));
            }
        }
        // Nobody can scroll a box of which nothing shows.
        if Side::ALL.into_iter().all(|side| self.limit(side) + self.limit(side.opposite()) > 0.0) {
            self.limits = Side::ALL.map(|side| self.limit(side) + travel[side as usize]);
        }
        self
    }

    pub fn limit(&self, side: Side) -> f64 {
        self.limits[side as usize]
    }

    pub fn cut(&self, rect: &Rect, side: Side) -> Option<Cut> {
        let (edge, by) = (self.limit(side), self.by[side as usize]);
        let past = side.of(rect) - edge;
        (past > 0.0).then(|| Cut { by, side, edge, past, share: (past / side.length(rect)).min(1.0) })
    }

    pub fn cuts(&self, rect: Rect) -> impl Iterator<Item = Cut> + use<'_> {
        Side::ALL.into_iter().filter_map(move |side| self.cut(&rect, side))
    }

    /// The cut that takes most of `rect`.
    pub fn worst_cut(&self, rect: Rect) -> Option<Cut> {
        self.cuts(rect).max_by(|a, b| a.share.total_cmp(&b.share))
    }
}

/// How far an element's content extends beyond what it shows, at each side.
pub fn overhang(element: &Element, border: [f64; 4]) -> [f64; 4] {
    let Some(content) = element.content else { return [0.0; 4] };
    let [top, right, bottom, left] = border;
    // The content's extent is counted from the outer corner, but does not include the borders.
    let (width, height) = (element.rect.width - left - right, element.rect.height - top - bottom);
    Side::ALL.map(|side| (side.of(&content) - side.of(&Rect { width, height, ..element.rect })).max(0.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_end_of_a_scroller_is_lost_by_as_much_as_the_box_around_it_hides() {
        let window = Reach::of_window(&Rect::new(0.0, 0.0, 800.0, 600.0));
        let card = window.inside(1, &Rect::new(0.0, 0.0, 200.0, 100.0), |_| true, [0.0; 4]);
        let list = card.inside(2, &Rect::new(0.0, 0.0, 200.0, 130.0), |_| true, [0.0, 0.0, 370.0, 0.0]);
        assert_eq!(list.worst_cut(Rect::new(0.0, 440.0, 200.0, 30.0)), None);
        let last_row = list.worst_cut(Rect::new(0.0, 470.0, 200.0, 30.0));
        assert_eq!(last_row, Some(Cut { by: Some(1), side: Side::Bottom, edge: 470.0, past: 30.0, share: 1.0 }));
    }
}
