//! Cuts a box out of a picture, or blots it out so that it is not compared.

use std::ops::Range;

use super::{Kind, Patch, Picture, picture::Pixel};
use crate::evidence::Rect;

/// A colour that pages do not use.
pub const BLOT: Pixel = [0xfd, 0x02, 0xfb];

/// The pixels from `start` for `length`, of those below `limit`. Boxes of one size get as many wherever they are.
fn within(start: f64, length: f64, limit: usize) -> Range<usize> {
    (start.round() as usize).min(limit)..((start.round() + length.round()) as usize).min(limit)
}

impl Picture {
    fn span_of(&self, rect: Rect, scale: f64) -> [Range<usize>; 2] {
        let rect = rect.scaled(scale);
        [within(rect.x, rect.width, self.width), within(rect.y, rect.height, self.height())]
    }

    /// What it has of `rect`, which is in CSS pixels.
    pub fn cropped(&self, rect: Rect, scale: f64) -> Option<Self> {
        let [columns, rows] = self.span_of(rect, scale);
        let strip = (!columns.is_empty() && !rows.is_empty()).then(|| self.strip(columns))?;
        Some(Self::from_rows(strip.width(), rows.map(|y| strip.pixels(y).to_vec())))
    }

    pub fn blotted(&self, rects: impl Iterator<Item = Rect>, scale: f64) -> Self {
        let blots: Vec<_> = rects.map(|rect| self.span_of(rect, scale)).collect();
        let row = |y: usize| {
            let mut row = self.whole().pixels(y).to_vec();
            blots.iter().filter(|[_, rows]| rows.contains(&y)).for_each(|[columns, _]| row[columns.clone()].fill(BLOT));
            row
        };
        Self::from_rows(self.width, (0..self.height()).map(row))
    }
}

impl Patch {
    /// Whether it is rows or columns that one picture has for a larger blot, with nothing new beside that.
    pub fn only_stretches_a_blot(&self, before: &Picture, after: &Picture) -> bool {
        let (picture, rows) = match self.kind {
            Kind::Changed => return false,
            Kind::Inserted | Kind::Widened => (after, &self.after),
            Kind::Removed | Kind::Narrowed => (before, &self.before),
        };
        let strip = picture.strip(self.columns.clone());
        let is_like_first = |row: &[Pixel]| {
            row.iter().zip(strip.pixels(rows.start)).all(|(own, first)| own == first || [own, first].contains(&&BLOT))
        };
        rows.clone().map(|y| strip.pixels(y)).all(|row| row.contains(&BLOT) && is_like_first(row))
    }
}
