//! Text with less contrast than WCAG AA asks, measured against the pixels behind it.

mod controls;
mod grade;
mod measure;

use std::sync::LazyLock;

use regex::Regex;

use crate::{
    evidence::page::Color,
    inspect::{
        defect::Defect,
        scene::{Mark, Paint, Scene},
        wording::pattern,
    },
};
use measure::Reading;

static LOGO: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)(?:^|[-_ ])logo(?:type)?(?:$|[-_ ])"));
/// WCAG AA's ratio for text that is not large.
const NEEDED: f64 = 4.5;
/// WCAG's large text is 18 points, or 14 if it is bold. These are in pixels, less a little for rounding.
const LARGE: (f64, f64) = (23.99, 18.66);
const BOLD: u16 = 700;
/// A line that shows less of its height than this has too few pixels around it to measure.
const WHOLE_LINE: f64 = 0.8;
/// What is below a fill this strong makes no difference to the ratio.
const SOLID: f64 = 0.95;
/// A veil over this share of a line can spoil its reading.
const VEILED: f64 = 0.25;
/// How far blending and rounding move a channel.
const ROUNDING: u8 = 2;
/// Lines measured of one element.
const MAX_LINES: usize = 8;
/// How far a soft shadow moves a channel of the background.
const SHADOW_TINT: u8 = 12;
/// A line is in a pile if it touches more lines than this.
const PILE: usize = 32;

pub fn check(scene: &Scene) -> Vec<Defect> {
    let controls = (0..scene.nodes.len()).filter_map(|index| controls::check(scene, index));
    // Words in a pile are each other's background, and their collision is the defect.
    let is_piled = |line: &Mark| scene.marks_in(line.shown).filter(|it| it.paint == Paint::Text).nth(PILE).is_some();
    let apart = scene.paragraphs().filter(|lines| !lines.iter().all(is_piled));
    apart.filter_map(|lines| low_contrast(scene, lines)).chain(controls).collect()
}

fn low_contrast(scene: &Scene, lines: &[Mark]) -> Option<Defect> {
    let (index, layout) = (lines[0].element, scene.layout);
    let style = scene.style(index);
    let is_large = style.font_size >= LARGE.0 || (style.font_size >= LARGE.1 && style.font_weight >= BOLD);
    let needed = if is_large { grade::READABLE } else { NEEDED };
    let is_whole = |line: &&Mark| line.shown.height >= line.full.height * WHOLE_LINE && scene.can_see(&line.shown);
    let measured = lines.iter().filter(is_whole).step_by(lines.len().div_ceil(MAX_LINES));
    let readings = measured.filter_map(|line| Some((line, measure::shortfall(scene, line, needed)?)));
    let unveiled = readings.filter(|(line, reading)| !is_veiled(scene, line, reading));
    let (line, reading) = unveiled.min_by(|a, b| a.1.ratio.total_cmp(&b.1.ratio))?;
    let Reading { ratio, ink, ground, is_plain } = reading;
    // Where a background image is absent, its request is the defect, or was blocked on purpose.
    let surface = surface_under(scene, line);
    let is_picture =
        surface.is_some_and(|at| scene.style(at).background_image || scene.style(at).background.alpha() == 0.0);
    let severity = grade::severity(scene, line, &reading, needed, is_picture)?;
    // A gradient or a neighbour's shadow tints each place differently, and the cause must not move with the text.
    let styled = surface.map_or(Color::WHITE, |at| scene.style(at).background);
    let (cause, advice) = if !is_picture && (is_plain || styled.distance(ground) <= SHADOW_TINT) {
        match styled.distance(ground) {
            1..=SHADOW_TINT => (format!("{} on {styled}", measure::ink_on(scene, index, styled)), ""),
            _ => (format!("{ink} on {ground}"), ""),
        }
    } else {
        (
            format!("{} on a picture in {}", style.color, layout.signature(surface.unwrap_or(index))),
            ", or put a solid or darkened panel behind the text",
        )
    };
    let better = nearest_passing(ink, ground, needed);
    let opaque = if scene.nodes[index].opacity < 1.0 { " at full opacity" } else { "" };
    let defect =
        Defect::new(severity, cause, format!("Too little contrast in {}: {ink} on {ground}", layout.describe(index)))
            .at(index, line.shown.grown(2.0))
            .measured(format!("{:.2}:1, needs {needed}:1", (ratio * 100.0).floor() / 100.0))
            .advise(format!(
                "Change the text colour to {better}{opaque} ({:.2}:1 on {ground}){advice}.",
                better.contrast(ground)
            ));
    Some(defect)
}

/// The topmost picture or solid box behind the line, the page's own background included.
fn surface_under(scene: &Scene, line: &Mark) -> Option<usize> {
    let behind = scene.fills_in(line.shown).filter(|mark| {
        (mark.fill > SOLID || mark.paint == Paint::Picture)
            && scene.is_above(line, mark)
            && !(scene.element(mark.element).tag == "iframe" && scene.layout.holds(mark.element, line.element))
            && mark.shown.intersection(&line.shown).is_some_and(|part| part.area() * 2.0 >= line.shown.area())
    });
    let top = behind.reduce(|top, next| if scene.is_above(next, top) { next } else { top });
    let is_filled = |&up: &usize| scene.style(up).background_image || scene.style(up).background.alpha() > SOLID;
    top.map(|mark| mark.element).or_else(|| scene.layout.lineage(line.element).find(is_filled))
}

/// Whether something dims or hides the line. A picture or a pattern that leaves its background as styled does not.
fn is_veiled(scene: &Scene, line: &Mark, reading: &Reading) -> bool {
    let mut backgrounds = scene.layout.lineage(line.element).map(|up| scene.style(up).background);
    let styled = backgrounds.find(|color| color.alpha() > 0.0).unwrap_or(Color::WHITE);
    let is_untouched = reading.is_plain && reading.ground.distance(styled) <= ROUNDING && scene.has_ink(&line.shown);
    scene.covers(line, VEILED).any(|veil| !is_untouched || scene.style(veil.element).background.alpha() > 0.0)
}

/// The least darkening or lightening of `ink` that passes. Black or white always does.
fn nearest_passing(ink: Color, ground: Color, needed: f64) -> Color {
    let steps =
        (0..=255).flat_map(|step| [Color::BLACK, Color::WHITE].map(|end| ink.towards(end, f64::from(step) / 255.0)));
    steps.into_iter().find(|color| color.contrast(ground) >= needed).unwrap_or(Color::BLACK)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_suggested_colour_is_the_first_that_passes() {
        assert_eq!(nearest_passing(Color([0xaa, 0xaa, 0xaa, 255]), Color::WHITE, 4.5).to_string(), "#767676");
        assert_eq!(nearest_passing(Color([0x33, 0x33, 0x33, 255]), Color::BLACK, 4.5).to_string(), "#757575");
    }
}
