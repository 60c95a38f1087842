//! Boxes on a shot.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A box in CSS pixels from the shot's top left corner. Multiply by the viewport's scale for image pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Rect {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl Rect {
    pub const fn new(x: f64, y: f64, width: f64, height: f64) -> Self {
        Self { x, y, width, height }
    }

    pub fn from_edges(left: f64, top: f64, right: f64, bottom: f64) -> Self {
        Self::new(left, top, right - left, bottom - top)
    }

    pub fn right(&self) -> f64 {
        self.x + self.width
    }

    pub fn bottom(&self) -> f64 {
        self.y + self.height
    }

    pub fn area(&self) -> f64 {
        self.width * self.height
    }

    /// The shared part, if it has any area.
    pub fn intersection(&self, other: &Rect) -> Option<Rect> {
        let (right, bottom) = (self.right().min(other.right()), self.bottom().min(other.bottom()));
        Some(Rect::from_edges(self.x.max(other.x), self.y.max(other.y), right, bottom))
            .filter(|shared| shared.width > 0.0 && shared.height > 0.0)
    }

    /// The smallest box around both.
    pub fn union(&self, other: &Rect) -> Rect {
        let (right, bottom) = (self.right().max(other.right()), self.bottom().max(other.bottom()));
        Rect::from_edges(self.x.min(other.x), self.y.min(other.y), right, bottom)
    }

    pub fn contains(&self, other: &Rect) -> bool {
        self.x <= other.x && self.y <= other.y && self.right() >= other.right() && self.bottom() >= other.bottom()
    }

    /// Larger by `margin` on every side; smaller if it is negative.
    pub fn grown(&self, margin: f64) -> Rect {
        Rect::new(self.x - margin, self.y - margin, self.width + 2.0 * margin, self.height + 2.0 * margin)
    }

    pub fn scaled(&self, factor: f64) -> Rect {
        Rect::new(self.x * factor, self.y * factor, self.width * factor, self.height * factor)
    }
}
