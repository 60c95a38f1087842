//! The short label of a pill or a badge, wrapped although its shape is made for one line.

use crate::{
    evidence::Severity,
    inspect::{
        defect::Defect,
        scene::{Mark, Scene},
    },
};

/// A label has no more characters than this. Longer text is expected to wrap.
const MAX_LABEL: usize = 24;
/// A pill's corners are rounder than this many ems, and its box is no taller than its lines and as much again.
const ROUND: f64 = 0.6;
/// The pill is the text's own box, or within this many levels around it.
const DEPTH: usize = 2;

pub fn check(scene: &Scene, lines: &[Mark]) -> Option<Defect> {
    let (index, layout) = (lines[0].element, scene.layout);
    let (text, size) = (&scene.element(index).text, scene.style(index).font_size);
    let area = scene.text_area(index).filter(|area| area.height > lines[0].full.height + size / 2.0)?;
    let is_pill = |&at: &usize| {
        let (style, rect) = (scene.style(at), scene.element(at).rect);
        style.is_painted() && style.radius >= size * ROUND && rect.height <= area.height + 2.0 * size * ROUND
    };
    let pill = layout.lineage(index).take(DEPTH).find(is_pill).filter(|_| text.chars().count() <= MAX_LABEL)?;
    let shown = scene.shown(pill).filter(|_| scene.is_words(index) && scene.shows_text(&lines[0], &lines[0].shown))?;
    let description = format!("{} wraps inside a shape that is made for one line", layout.describe(index));
    let defect = Defect::new(Severity::Low, layout.signature(pill), description)
        .at(pill, shown)
        .measured(format!("{} lines", lines.len()))
        .advise(format!("Give {} `white-space: nowrap` and `flex-shrink: 0`.", layout.name(pill)));
    Some(defect)
}
