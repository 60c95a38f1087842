//! How much it matters that some text is faint: whether it is lost, dimmed on purpose, or says nothing.

use super::measure::Reading;
use crate::{
    evidence::{Rect, Severity},
    inspect::scene::{Mark, Paint, Scene},
};

/// Under this ratio most people cannot read text.
const UNREADABLE: f64 = 1.5;
/// Under this ratio text is not seen at all, which no dimming is meant to achieve.
const UNSEEN: f64 = 1.15;
/// Under this ratio text has the colour of its background, which is one way to hide it.
const SAME_COLOR: f64 = 1.05;
/// With this share of the ratio that it needs, text all but passes.
const NEARLY: f64 = 0.9;
/// WCAG's ratio for large text. Text that has it at full strength was readable until it was dimmed.
pub const READABLE: f64 = 3.0;
/// How transparent designs make what is inactive. Less goes unnoticed, and more is on its way out.
const DIMMED: std::ops::RangeInclusive<f64> = 0.25..=0.8;
/// A group shows what it is within its first elements.
const GROUP_ELEMENTS: usize = 40;
/// Text with less than one letter or digit in this many characters is an ornament.
const ORNAMENT: usize = 5;
/// What names a symbol or a logo is within this many levels around it.
const NAMING_DEPTH: usize = 3;
/// A field's label is within this many pixels above it, and this many beside it.
const LABEL_DISTANCE: (f64, f64) = (48.0, 320.0);
/// So many of an item's siblings show whether they are brighter.
const COMPARED_SIBLINGS: usize = 12;
/// An item of a series is no taller than this many ems.
const ITEM_HEIGHT: f64 = 4.0;

/// Nothing, if the text does not have to be read.
pub fn severity(scene: &Scene, line: &Mark, reading: &Reading, needed: f64, is_on_picture: bool) -> Option<Severity> {
    let (index, ratio) = (line.element, reading.ratio);
    let node = &scene.nodes[index];
    let mut others = scene.marks_in(line.shown).filter(|over| over.paint == Paint::Text && over.element != index);
    let is_shadow = others.any(|over| {
        let is_copy = scene.element(over.element).text == scene.element(index).text && scene.is_above(over, line);
        is_copy || (node.decorative && needed <= READABLE)
    });
    if is_exempt(scene, index) || is_shadow || (node.decorative && ratio < SAME_COLOR) {
        return None;
    }
    if scene.element(index).tag == "::placeholder" {
        // A hint is paler than a value on purpose. It has to be read only where it is all that names the field.
        return match has_label(scene, index) {
            true => (SAME_COLOR..UNREADABLE).contains(&ratio).then_some(Severity::Low),
            false => Some(if ratio < READABLE { Severity::Medium } else { Severity::Low }),
        };
    }
    if let Some(group) = dimmed_group(scene, index) {
        // What takes no clicks is inactive, which WCAG exempts. The rest is marked as old or as not chosen.
        return (!scene.style(group).ignores_pointer).then_some(Severity::Low);
    }
    let is_dimmed =
        ratio >= UNSEEN && (is_faded(scene, index, reading) || is_dimmer_than_its_like(scene, index, reading));
    let is_sure = reading.is_plain && !is_on_picture && !node.decorative && !scene.element(index).is_pseudo();
    Some(match ratio {
        ..UNREADABLE if is_sure && !is_dimmed => Severity::High,
        _ if ratio < needed * NEARLY => Severity::Medium,
        _ => Severity::Low,
    })
}

/// A part of the page around the text that is faded as a whole, and has other content or takes no clicks.
fn dimmed_group(scene: &Scene, index: usize) -> Option<usize> {
    scene.layout.lineage(index).find(|&at| {
        let (style, rect) = (scene.style(at), scene.element(at).rect);
        let has_more = || scene.within(at).take(GROUP_ELEMENTS).any(|other| other != index && scene.is_words(other));
        let is_inactive = || {
            style.ignores_pointer && scene.within(at).take(GROUP_ELEMENTS).any(|it| scene.nodes[it].control.is_some())
        };
        // A whole page that is faded is stuck in its entrance.
        DIMMED.contains(&style.transparency)
            && (is_inactive() || (at != index && rect.area() < scene.layout.viewport.area() / 2.0 && has_more()))
    })
}

/// Whether it is translucent, and would be readable if it were not.
fn is_faded(scene: &Scene, index: usize, reading: &Reading) -> bool {
    let color = scene.text_color(index, reading.ground);
    color.alpha() * scene.nodes[index].opacity < 1.0 && color.contrast(reading.ground) >= READABLE
}

/// Whether it is one of a series in which others are readable, as the days of another month or the steps to come are.
fn is_dimmer_than_its_like(scene: &Scene, index: usize, reading: &Reading) -> bool {
    let has_readable_sibling = |item: usize| {
        let siblings = scene.layout.parent(item).map_or(&[][..], |parent| &scene.nodes[parent].children);
        let alike = siblings
            .iter()
            .take(COMPARED_SIBLINGS)
            .filter(|&&other| scene.element(other).tag == scene.element(item).tag);
        // The same place in a sibling of the same make.
        let mut texts = alike.filter_map(|&other| Some(other + (index - item)).filter(|&at| at < scene.nodes.len()));
        let is_series = texts.clone().filter(|&at| scene.element(at).tag == scene.element(index).tag).count() > 2;
        is_series
            && scene.element(item).tag != "p"
            && scene.element(item).rect.height < scene.style(index).font_size * ITEM_HEIGHT
            && texts.any(|at| scene.is_words(at) && scene.style(at).color.contrast(reading.ground) >= READABLE)
    };
    scene.layout.lineage(index).take(NAMING_DEPTH).any(has_readable_sibling)
}

/// Whether a label shows for the field of this placeholder.
fn has_label(scene: &Scene, placeholder: usize) -> bool {
    let field = scene.element(scene.field_of(placeholder).unwrap_or(placeholder)).rect;
    let (above, beside) = LABEL_DISTANCE;
    let near = Rect::from_edges(field.x - beside, field.y - above, field.right() + beside, field.bottom());
    let is_in_label =
        |mark: &Mark| scene.layout.lineage(mark.element).take(NAMING_DEPTH).any(|at| scene.element(at).tag == "label");
    let is_over_it = |mark: &Mark| {
        mark.element != placeholder && mark.shown.intersection(&field).is_some() && scene.is_words(mark.element)
    };
    scene
        .marks_in(near)
        .any(|mark| mark.paint == Paint::Text && mark.element != placeholder && (is_in_label(mark) || is_over_it(mark)))
}

/// WCAG asks nothing of inactive controls, logos, and characters that stand for pictures.
fn is_exempt(scene: &Scene, index: usize) -> bool {
    let (text, node) = (&scene.element(index).text, &scene.nodes[index]);
    let is_symbol = |up: usize| {
        let label = scene.element(up).attribute("aria-label");
        text.chars().count() == 1 && !label.is_empty() && !label.contains(text.as_str())
    };
    node.disabled
        || node.turned
        || scene.is_behind_dialog(index)
        || text.chars().filter(|character| character.is_alphanumeric()).count() * ORNAMENT < text.chars().count()
        || !scene.is_words(index)
        || scene.layout.lineage(index).take(NAMING_DEPTH).any(|up| is_symbol(up) || scene.is_named(up, &super::LOGO))
}
