//! Asking the screenshot whether what geometry suggests can be seen.

use super::{Mark, Scene, marks::text_colors};
use crate::evidence::{Rect, page::Color};

/// A difference in one channel that is plain to see.
const DISTINCT: u8 = 24;
/// The least difference in one channel that shows as an edge between two even areas.
const FAINT: u8 = 4;
/// The places along an edge at which it is looked for.
const EDGE_SAMPLES: usize = 48;
/// The colour around a line of text is taken from this far around it.
const SURROUND: f64 = 6.0;
/// This far above and below the band of the letters, few of them leave ink.
const CLEAR_OF_LETTERS: f64 = 2.0;
/// A picture is drawn along a strip if it has this share of it. Less may be the tails of letters.
const DRAWN_SHARE: f64 = 0.25;

/// The most frequent colour, and its share.
pub fn commonest(mut colors: Vec<Color>) -> Option<(Color, f64)> {
    colors.sort_unstable_by_key(|color| u32::from_be_bytes(color.0));
    let longest = colors.chunk_by(|a, b| a == b).max_by_key(|run| run.len())?;
    Some((longest[0], longest.len() as f64 / colors.len() as f64))
}

impl Scene<'_> {
    /// The pixels of `area` that are on the picture, row by row.
    pub fn pixels(&self, area: &Rect) -> impl Iterator<Item = Color> + use<'_> {
        let area = area.intersection(&self.picture).unwrap_or_default().scaled(self.scale);
        let (left, right) = (area.x.round() as u32, (area.right().round() as u32).min(self.image.width));
        let (top, bottom) = (area.y.round() as u32, (area.bottom().round() as u32).min(self.image.height));
        (top..bottom).flat_map(move |y| (left..right).map(move |x| Color(self.image.pixel(x, y))))
    }

    /// Whether `area` is on the picture, and not under a mask.
    pub fn can_see(&self, area: &Rect) -> bool {
        let on_picture = area.intersection(&self.picture).is_some_and(|part| part.width.min(part.height) >= 1.0);
        on_picture && !self.shot.masks.iter().any(|mask| mask.intersection(area).is_some())
    }

    /// The commonest colour just above and below a line of text, and its share.
    pub fn backdrop(&self, line: &Rect) -> Option<(Color, f64)> {
        let edge = |y: f64| self.pixels(&Rect { y, height: 1.0, ..*line });
        commonest(edge(line.y - 1.0).chain(edge(line.bottom())).collect())
    }

    /// Whether anything is drawn in `area`.
    pub fn has_ink(&self, area: &Rect) -> bool {
        let mut pixels = self.pixels(area);
        pixels.next().is_some_and(|first| pixels.any(|pixel| pixel.distance(first) >= DISTINCT))
    }

    /// Whether `area` is all of one colour, with not even a faint line or tint in it.
    pub fn is_even(&self, area: &Rect) -> bool {
        let mut pixels = self.pixels(area);
        pixels.next().is_none_or(|first| pixels.all(|pixel| pixel.distance(first) < FAINT))
    }

    /// The colour of an element's letters. Of a gradient, it is the one that stands out most against `ground`.
    pub fn text_color(&self, index: usize, ground: Color) -> Color {
        let strength = |color: &Color| ground.towards(*color, color.alpha()).contrast(ground);
        let colors = text_colors(self.layout, index).iter().copied();
        colors.max_by(|a, b| strength(a).total_cmp(&strength(b))).unwrap_or_default()
    }

    /// Whether letters in the colour of `text` show in `area`.
    pub fn shows_text(&self, text: &Mark, area: &Rect) -> bool {
        let Some((ground, _)) = commonest(self.pixels(area).collect()) else { return false };
        let color = self.text_color(text.element, ground);
        let ink = ground.towards(color, color.alpha() * self.nodes[text.element].opacity);
        let reach = ink.distance(ground);
        // In a small area heavy letters may outnumber their background.
        self.has_ink(area) && (reach < DISTINCT || self.pixels(area).any(|pixel| pixel.distance(ink) <= reach / 2))
    }

    /// Whether an edge runs along a thin strip: whether the colours change across it in most places outside `covered`.
    pub fn shows_edge(&self, strip: &Rect, covered: &Rect) -> bool {
        let crossing = |step: usize| {
            let along = (step as f64 + 0.5) / EDGE_SAMPLES as f64;
            match strip.height > strip.width {
                true => Rect { y: strip.y + strip.height * along, height: 1.0, ..*strip },
                false => Rect { x: strip.x + strip.width * along, width: 1.0, ..*strip },
            }
        };
        let open =
            (0..EDGE_SAMPLES).map(crossing).filter(|area| area.intersection(covered).is_none() && self.can_see(area));
        let (with, without): (Vec<_>, Vec<_>) = open.partition(|area| !self.is_even(area));
        with.len() > without.len()
    }

    /// Pictures have empty margins. Where one meets a line of text, it must show just above or below the letters.
    pub fn shows_picture_at(&self, picture: &Mark, text: &Mark) -> bool {
        let Some(shared) = picture.shown.intersection(&text.shown) else { return false };
        let around = commonest(self.pixels(&text.shown.grown(SURROUND)).collect());
        let strips = [text.full.y - CLEAR_OF_LETTERS - 1.0, text.full.bottom() + CLEAR_OF_LETTERS].map(|y| Rect {
            y,
            height: 1.0,
            ..shared
        });
        strips.iter().filter_map(|strip| strip.intersection(&picture.shown)).any(|strip| {
            let is_drawn = |pixel: &Color| around.is_some_and(|(ground, _)| pixel.distance(ground) >= DISTINCT);
            self.pixels(&strip).filter(is_drawn).count() as f64 > strip.width * self.scale * DRAWN_SHARE
        })
    }
}
