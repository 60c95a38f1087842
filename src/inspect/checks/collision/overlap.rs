//! Text drawn over other text, a control or a picture.

use super::Meeting;
use crate::{
    evidence::{Severity, page::SymptomKind},
    inspect::{
        defect::Defect,
        scene::{Mark, Paint, Scene},
    },
};

/// A picture of no more than this many ems is an icon.
const MAX_ICON: f64 = 3.0;
/// Text of this many pixels is a headline, which designs set across pictures.
const HEADLINE: f64 = 28.0;
/// Text that has this share on a picture or a control was put on it.
const PUT_ON: f64 = 0.8;
/// Text meets a box once this many ems of it, and this share of its height, are on the box.
const ON_A_BOX: f64 = 0.4;
/// Letters tangle with letters from this many ems, and this share of their height.
const ON_TEXT: f64 = 0.3;
/// A word is lost from this many ems, and this share of its height.
const WORD: (f64, f64) = (2.0, 0.5);
/// A shadow is no further than this from the text that it copies.
const SHADOW: f64 = 4.0;
/// Text that is fainter than this, or this many times as large, is read past as a watermark is.
const WATERMARK: (f64, f64) = (0.25, 3.0);
/// Lines that share more than this many ems of their height touch with more than their tails.
const TAILS: f64 = 0.12;

pub fn check(scene: &Scene, meeting: &Meeting) -> Option<Defect> {
    let Meeting { upper, lower, shared, .. } = *meeting;
    let size = scene.style(upper.element).font_size;
    if scene.field_of(upper.element) == Some(lower.element) {
        return None;
    }
    let severity = match lower.paint {
        Paint::Text => on_text(scene, meeting)?,
        _ => {
            // A caption on a photograph, or a label in a field, is put there and lies within it.
            let is_icon = lower.paint == Paint::Picture && lower.shown.width.max(lower.shown.height) <= size * MAX_ICON;
            let is_within = lower.shown.grown(1.0).contains(&upper.shown);
            let is_stacked =
                scene.layout.parent(meeting.upper_branch).is_some_and(|up| scene.style(up).display.ends_with("grid"));
            let is_headline = size >= HEADLINE && lower.paint == Paint::Picture;
            let is_placed_on =
                meeting.is_arranged(scene) && (is_headline || shared.area() > upper.shown.area() * PUT_ON);
            let is_on_border = matches!(scene.element(lower.element).tag.as_str(), "input" | "select" | "textarea")
                && scene.element(upper.element).tag == "label"
                && meeting.is_arranged(scene)
                && upper.full.y < lower.full.y;
            let is_meant = if is_icon { is_within } else { is_placed_on || is_on_border || (is_within && is_stacked) };
            let is_enough = shared.width >= size * ON_A_BOX && shared.height >= upper.full.height * ON_A_BOX;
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
        && (upper.full.x - lower.full.x).abs() < SHADOW
        && (upper.full.y - lower.full.y).abs() < SHADOW;
    let is_faint =
        |mark: &Mark| scene.nodes[mark.element].opacity * scene.style(mark.element).color.alpha() < WATERMARK.0;
    let is_ornament = |mark: &Mark| !scene.is_words(mark.element);
    let is_watermark = sizes[1] > sizes[0] * WATERMARK.1 && meeting.is_arranged(scene);
    if is_copy || is_watermark || [upper, lower].into_iter().any(|mark| is_faint(mark) || is_ornament(mark)) {
        return None;
    }
    if shared.width < size * ON_TEXT || depth < ON_TEXT || !scene.shows_text(lower, &lower.shown) {
        return None;
    }
    // The place of text with no node is an estimate, and a drawing's shapes may lie between two of its labels.
    let is_measured = [upper, lower]
        .iter()
        .all(|mark| !scene.element(mark.element).is_pseudo() && !scene.is_in_drawing(mark.element));
    // A menu or a notice with no background can at least be closed.
    let stays = !scene.is_in_overlay(upper.element, meeting.upper_branch);
    Some(if shared.width >= size * WORD.0 && depth >= WORD.1 && is_measured && stays {
        Severity::High
    } else {
        Severity::Medium
    })
}

/// The lines of one paragraph, set so tight that they run into each other.
pub fn own_lines(scene: &Scene, lines: &[Mark]) -> Option<Defect> {
    let index = lines[0].element;
    let size = scene.style(index).font_size;
    let is_tight = |pair: &&[Mark]| {
        let shared = pair[0].shown.intersection(&pair[1].shown);
        shared.is_some_and(|shared| {
            pair[1].full.y > pair[0].full.y
                && shared.height > size * TAILS
                && shared.width > size * WORD.0
                && scene.shows_text(&pair[0], &shared)
        })
    };
    let pair = lines.windows(2).find(is_tight).filter(|_| !scene.nodes[index].turned)?;
    let step = pair[1].full.y - pair[0].full.y;
    let severity = if step < size * WORD.1 { Severity::High } else { Severity::Medium };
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
