//! Controls without words that cannot be told from their background: an icon, or an empty field with no outline.

use crate::{
    evidence::{Rect, Severity, page::Color},
    inspect::{
        defect::Defect,
        scene::{LEAST_SIZE, Mark, SLACK, Scene, Visibility, commonest, is_field},
    },
};

/// Under this ratio an icon is found only by those who know that it is there.
const LOST: f64 = 1.35;
/// What is fainter than this is waiting for the pointer, or has been dimmed on purpose.
const FULL_STRENGTH: f64 = 0.7;
/// A button that is only a picture, such as the cross that closes something, often rests at this opacity.
const AT_REST: f64 = 0.5;
/// Under this ratio the outline of a checkbox is no more than a tint.
const TINT: f64 = 1.1;
/// Icons and logos are no taller than this.
const MAX_ICON: f64 = 64.0;
/// The background is taken from this far around.
const SURROUND: f64 = 3.0;
/// A field's outline may be drawn by a wrapper this few levels up.
const WRAPPER_DEPTH: usize = 4;

pub fn check(scene: &Scene, index: usize) -> Option<Defect> {
    let (element, node, layout) = (scene.element(index), &scene.nodes[index], scene.layout);
    let is_pictured = scene.style(index).background_image && node.control == Some(index) && !scene.has_words(index);
    let least = if is_pictured { AT_REST } else { FULL_STRENGTH };
    let control = node.control.filter(|_| !node.disabled && node.opacity >= least)?;
    if element.icon_color.is_none() && element.tag != "img" && !is_field(element) && !is_pictured {
        return None;
    }
    let shown = scene
        .shown(index)
        .filter(|shown| shown.width.min(shown.height) >= LEAST_SIZE && shown.grown(SLACK).contains(&element.rect))?;
    let (ground, _) = commonest(scene.pixels(&shown.grown(SURROUND)).collect()).filter(|_| shown.height <= MAX_ICON)?;
    let strongest = |area: &Rect| scene.pixels(area).map(|pixel| pixel.contrast(ground)).fold(1.0, f64::max);
    let (what, ratio, advice) = match element.icon_color {
        _ if matches!(element.attribute("type"), "checkbox" | "radio") && !scene.is_even(&shown) => {
            ("", Some(strongest(&shown.grown(SURROUND))).filter(|&ratio| ratio < TINT)?, "Give it a border that shows.")
        }
        _ if is_field(element) => {
            let has_outline = |at: usize| {
                !scene.is_even(&scene.element(at).rect.grown(SURROUND).intersection(&column(&shown)).unwrap_or(shown))
            };
            let mut wrappers =
                layout.lineage(index).take(WRAPPER_DEPTH).filter(|&at| scene.element(at).rect.height <= 2.0 * MAX_ICON);
            let is_blank = element.text.is_empty()
                && element.attribute("placeholder").is_empty()
                && !scene.style(index).ignores_pointer;
            (is_blank && scene.is_even(&shown.grown(SURROUND)) && !wrappers.any(has_outline)).then_some(())?;
            ("", 1.0, "Give it a border or a background that differs from the page's.")
        }
        Some(color) => {
            (color.alpha() >= FULL_STRENGTH && drawn_on(color, ground).contrast(ground) < LOST).then_some(())?;
            (
                "the icon of ",
                strongest(&shown),
                "Draw the icon in `currentColor`, or give it a colour for this background.",
            )
        }
        // A bitmap's colours are not known, so it has to show faintly: one that shows nothing may be a spacer.
        None => {
            let is_cut_out = scene.backdrop(&shown).is_some_and(|(around, _)| around == ground);
            (is_cut_out && !scene.is_even(&shown)).then_some(())?;
            ("the picture of ", strongest(&shown), "Use a version of the picture that is made for this background.")
        }
    };
    let is_in_view = || {
        scene.can_see(&shown)
            && !scene.is_behind_dialog(index)
            && scene.visibility(index) == Visibility::Visible
            && scene.veils(&Mark::of_content(index, shown)).next().is_none()
    };
    if ratio >= LOST || !is_in_view() {
        return None;
    }
    // With words or anything else to show for it, the control can still be found.
    let is_all_of_it =
        is_field(element) || (!scene.has_words(control) && strongest(&scene.element(control).rect) < LOST);
    let description =
        format!("Too little contrast in {what}{}: it cannot be seen on {ground}", layout.describe(control));
    let severity = if is_all_of_it { Severity::Medium } else { Severity::Low };
    let defect = Defect::new(severity, format!("unseen {}", layout.signature(control)), description)
        .at(index, shown)
        .measured(format!("{ratio:.2}:1, needs 3:1"))
        .advise(advice);
    Some(defect)
}

fn drawn_on(color: Color, ground: Color) -> Color {
    ground.towards(color, color.alpha())
}

/// The strip above and below a field, in which a wrapper's top or bottom edge would show.
fn column(field: &Rect) -> Rect {
    Rect { y: field.y - MAX_ICON, height: field.height + 2.0 * MAX_ICON, ..*field }
}
