//! The contrast of one line of text.
//!
//! The letters' colour comes from the style, since smoothing leaves few pixels of thin text at full strength.
//! What is behind them comes from the screenshot.

use super::SOLID;
use crate::{
    evidence::{Rect, page::Color},
    inspect::scene::{Mark, Scene, commonest},
};

pub struct Reading {
    pub ratio: f64,
    pub ink: Color,
    pub ground: Color,
    /// The background is one colour.
    pub is_plain: bool,
}

/// On a varied background, the share of a line's letters that must fail for the line to.
const FAILING_SHARE: f64 = 0.25;
/// A background is plain if one colour has this share of the pixels just above and below the line.
const PLAIN_AROUND: f64 = 0.8;
/// It is plain too if one colour has this share of the line itself, where the letters take the rest.
const PLAIN_WITHIN: f64 = 0.62;
/// Or if this share of the letters have a background within this distance of one colour.
const EVEN: (f64, u8) = (0.9, 6);
/// Pixels that are this many times stronger than the style says were drawn in another colour.
const STRONGER: f64 = 1.15;
/// Smoothing leaves the strongest pixel of thin text with about this share of its ratio.
const THIN_TEXT: f64 = 0.7;
/// A letter is about this many ems wide, and is sampled over no fewer pixels than this.
const LETTER: (f64, f64) = (0.6, 4.0);
/// So many letters of a line tell what it lies on.
const MAX_LETTERS: f64 = 400.0;
/// Where small letters begin in a line's band, and how much of it they fill.
const X_HEIGHT: (f64, f64) = (0.3, 0.6);
/// One pixel in this many may belong to a neighbour or an underline.
const STRAYS: usize = 12;

/// The line's contrast, if it is less than `needed`.
pub fn shortfall(scene: &Scene, line: &Mark, needed: f64) -> Option<Reading> {
    let style = scene.style(line.element);
    let (edge, share) = scene.backdrop(&line.shown)?;
    let reading = |ground: Color, is_plain| {
        let ink = ink_on(scene, line.element, ground);
        Reading { ratio: ink.contrast(ground), ink, ground, is_plain }
    };
    let is_filtered = scene.layout.lineage(line.element).any(|up| scene.style(up).filtered);
    if share > PLAIN_AROUND && !style.text_effect && !is_filtered && reading(edge, true).ratio >= needed {
        return None;
    }
    let pixels: Vec<Color> = scene.pixels(&line.shown).collect();
    let (ground, inner_share) = commonest(pixels.clone())?;
    let is_plain = !style.text_effect && ((share > PLAIN_AROUND && ground == edge) || inner_share > PLAIN_WITHIN);
    let found = match is_plain {
        true => as_drawn(reading(ground, true), &pixels, is_filtered, needed)?,
        false => {
            let mut letters: Vec<Reading> = letters(scene, line)
                .filter_map(|area| best_ground(scene, line, &area))
                .map(|ground| reading(ground, false))
                .collect();
            letters.sort_by(|a, b| a.ratio.total_cmp(&b.ratio));
            let telling = (letters.len() as f64 * FAILING_SHARE) as usize;
            // Underlines, shadows and heavy letters can make one colour look like several.
            let is_even = letters.iter().filter(|letter| letter.ground.distance(ground) <= EVEN.1).count() as f64
                >= letters.len() as f64 * EVEN.0;
            if is_even {
                as_drawn(reading(ground, true), &pixels, is_filtered, needed)?
            } else {
                letters.into_iter().nth(telling).filter(|_| !is_filtered)?
            }
        }
    };
    (found.ratio < needed).then_some(found)
}

/// Filters, blend modes and `:visited` draw text in a colour other than its style's. The pixels have the last word.
fn as_drawn(styled: Reading, pixels: &[Color], is_filtered: bool, needed: f64) -> Option<Reading> {
    let ground = styled.ground;
    let mut inked: Vec<(f64, Color)> =
        pixels.iter().filter(|&&pixel| pixel != ground).map(|&pixel| (pixel.contrast(ground), pixel)).collect();
    inked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let drawn = |rank: usize| inked.get(rank).map(|&(ratio, ink)| Reading { ratio, ink, ..styled });
    // The strongest quarter are the cores of the strokes.
    match drawn(inked.len() / 4) {
        Some(typical) if typical.ratio > styled.ratio * STRONGER => drawn(0),
        // The strongest pixel understates thin text, so it must fall well short.
        _ if is_filtered && styled.ratio >= needed => drawn(0).filter(|strongest| strongest.ratio < needed * THIN_TEXT),
        _ => Some(styled),
    }
}

/// The colour of an element's letters where the pixels beside them are `ground`.
pub fn ink_on(scene: &Scene, index: usize, ground: Color) -> Color {
    let (color, opacity) = (scene.text_color(index, ground), scene.nodes[index].opacity);
    let own = scene.layout.lineage(index).find(|&up| scene.style(up).background.alpha() > SOLID);
    match own.map(|up| (scene.style(up).background, scene.nodes[up].opacity)) {
        // Text and background fade together, so the difference between them shrinks by the opacity.
        Some((behind, faded)) if faded < 1.0 => {
            let full = behind.towards(color, color.alpha() * opacity / faded);
            let shift = |at: usize| {
                (f64::from(ground.0[at]) + faded * (f64::from(full.0[at]) - f64::from(behind.0[at]))).round() as u8
            };
            Color([shift(0), shift(1), shift(2), 255])
        }
        _ => ground.towards(color, color.alpha() * opacity),
    }
}

/// Boxes about the size of a letter along the line, through the height that all letters fill.
fn letters(scene: &Scene, line: &Mark) -> impl Iterator<Item = Rect> {
    let count = (line.shown.width / (scene.style(line.element).font_size * LETTER.0).max(LETTER.1)).ceil();
    let (rect, width) = (line.shown, line.shown.width / count);
    (0..count.min(MAX_LETTERS) as usize).map(move |letter| {
        Rect::new(rect.x + letter as f64 * width, rect.y + rect.height * X_HEIGHT.0, width, rect.height * X_HEIGHT.1)
    })
}

/// The pixel near a letter that sets it off best, as W3C's test rule has it, but for a few strays. Smoothed pixels
/// lie between the letter's colour and its background's, so they never win.
fn best_ground(scene: &Scene, line: &Mark, area: &Rect) -> Option<Color> {
    let mut grounds: Vec<(f64, Color)> =
        scene.pixels(area).map(|pixel| (ink_on(scene, line.element, pixel).contrast(pixel), pixel)).collect();
    grounds.sort_by(|a, b| b.0.total_cmp(&a.0));
    grounds.get(grounds.len() / STRAYS).map(|&(_, ground)| ground)
}
