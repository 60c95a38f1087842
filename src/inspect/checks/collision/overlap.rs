//! Text drawn over other text, a control or a picture.

use super::Meeting;
use crate::{
    evidence::{Severity, page::SymptomKind},
    inspect::{
        defect::Defect,
        scene::{Mark, Paint, Scene},
    },
};

pub fn check(scene: &Scene, meeting: &Meeting) -> Option<Defect> {
    let Meeting { upper, lower, shared, .. } = *meeting;
    let size = scene.style(upper.element).font_size;
    let severity = match lower.paint {
        Paint::Text => on_text(scene, meeting)?,
        _ => {
            // A caption on a photograph, or a label in a field, is put there and lies within it.
            let is_icon = lower.paint == Paint::Picture && lower.shown.width.max(lower.shown.height) <= size * 3.0;
            let is_within = lower.shown.grown(1.0).contains(&upper.shown);
            let is_stacked =
                scene.layout.parent(meeting.upper_branch).is_some_and(|up| scene.style(up).display.ends_with("grid"));
            let is_headline = size >= 28.0 && lower.paint == Paint::Picture;
            let is_placed_on = meeting.is_arranged(scene) && (is_headline || shared.area() > upper.shown.area() * 0.8);
            let is_on_border = matches!(scene.element(lower.element).tag.as_str(), "input" | "select" | "textarea")
                && scene.element(upper.element).tag == "label"
                && meeting.is_arranged(scene)
                && upper.full.y < lower.full.y;
            let is_meant = if is_icon { is_within } else { is_placed_on || is_on_border || (is_within && is_stacked) };
            let is_enough = shared.width >= size * 0.4 && shared.height >= upper.full.height * 0.4;
            (!is_meant && is_enough && (lower.paint == Paint::Control || scene.shows_picture_at(lower, upper)))
                .then_some(Severity::Medium)?
        }
    };
    (!meeting.is_screened(scene) && scene.shows_text(upper, &shared))
        .then(|| meeting.defect(scene, severity, "overlaps"))
}

fn on_text(scene: &Scene, meeting: &Meeting) -> Option<Severity> {
    let Meeting { upper, lower, shared, .. } = *meeting;
    let (over, under) = (scene.element(upper.element), scene.element(lower.element));
    let sizes = [upper, lower].map(|mark| scene.style(mark.element).font_size);
    let (size, depth) = (sizes[0].min(sizes[1]), shared.height / upper.full.height.min(lower.full.height));
    // A second copy in the same place is a shadow or a highlight; a faint or huge one behind is a watermark.
    let is_copy = over.text == under.text
        && (upper.full.x - lower.full.x).abs() < 4.0
        && (upper.full.y - lower.full.y).abs() < 4.0;
    let is_faint = |mark: &Mark| scene.nodes[mark.element].opacity * scene.style(mark.element).color.alpha() < 0.25;
    let is_ornament = |mark: &Mark| !scene.element(mark.element).text.contains(char::is_alphanumeric);
    let is_watermark = sizes[1] > sizes[0] * 3.0 && meeting.is_arranged(scene);
    if is_copy || is_watermark || [upper, lower].into_iter().any(|mark| is_faint(mark) || is_ornament(mark)) {
        return None;
    }
    if shared.width < size * 0.3 || depth < 0.3 || !scene.shows_text(lower, &lower.shown) {
        return None;
    }
    Some(if shared.width >= size * 2.0 && depth >= 0.5 { Severity::High } else { Severity::Medium })
}

/// The lines of one paragraph, set so tight that they run into each other.
pub fn own_lines(scene: &Scene, lines: &[Mark]) -> Option<Defect> {
    let index = lines[0].element;
    let size = scene.style(index).font_size;
    let is_tight = |pair: &&[Mark]| {
        let shared = pair[0].shown.intersection(&pair[1].shown);
        shared.is_some_and(|shared| {
            pair[1].full.y > pair[0].full.y
                && shared.height > size * 0.12
                && shared.width > size * 2.0
                && scene.shows_text(&pair[0], &shared)
        })
    };
    let pair = lines.windows(2).find(is_tight).filter(|_| !scene.nodes[index].turned)?;
    let step = pair[1].full.y - pair[0].full.y;
    let severity = if step < size * 0.5 { Severity::High } else { Severity::Medium };
    let defect = Defect::new(
        severity,
        format!("lines of {}", scene.layout.signature(index)),
        format!("The lines of {} overlap", scene.layout.describe(index)),
    )
    .at(index, pair[0].shown.union(&pair[1].shown))
    .with_symptom(SymptomKind::Overlap, &[index, index])
    .measured(format!("lines are {step:.0} px apart in a font of {size:.0} px"))
    .advise("Give it a line-height without a unit, such as 1.3, so that it follows the font size.");
    Some(defect)
}
