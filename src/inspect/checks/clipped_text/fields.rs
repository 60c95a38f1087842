//! A chosen value or a placeholder that does not fit in its field. What is typed can be read by moving the caret.

use super::lines::{LETTER, TAILS};
use crate::{
    evidence::{Severity, page::SymptomKind},
    inspect::{
        defect::Defect,
        scene::{Cut, LEAST_SIZE, MOSTLY, Mark, SLACK, Scene},
    },
};

/// A value of no more characters than this is a number or a code, which is read at a glance or not at all.
const SHORT_VALUE: usize = 6;

pub fn check(scene: &Scene, index: usize) -> Option<Defect> {
    let field = scene.field_of(index)?;
    let (element, style, node) = (scene.element(index), scene.style(index), &scene.nodes[index]);
    let shown = scene.shown(field).filter(|shown| shown.width.min(shown.height) > LEAST_SIZE)?;
    let is_chosen = element.tag == "select";
    let is_typed = index == field && !is_chosen;
    let is_lost = |cut: &Cut| {
        let is_glanced_at = !is_typed || element.text.chars().count() <= SHORT_VALUE;
        cut.by == Some(field)
            && match cut.side.is_across() {
                true => cut.past > style.font_size * LETTER + SLACK && is_glanced_at && !scene.style(field).ellipsis,
                // The line is taken to be in the middle, so it loses as much at the top as at the bottom.
                false => 2.0 * cut.past > style.font_size * TAILS + SLACK,
            }
    };
    let cut = node.inner_reach.cuts(scene.text_area(index)?).find(is_lost)?;
    let is_drawn = !node.hidden && !node.turned && style.color.alpha() > 0.0 && scene.is_words(index);
    // A field with no room at all for its text is dressed up as an icon.
    let room = scene.text_area(index)?.intersection(&node.inner_clip).filter(|room| room.width > style.font_size)?;
    let text = Mark::of_content(index, room);
    if !is_drawn || !scene.can_see(&shown) || !scene.shows_text(&text, &room) || scene.veils(&text).next().is_some() {
        return None;
    }
    // A placeholder is a hint, whose first words usually say enough.
    let is_minor = index != field && cut.side.is_across() && cut.share < MOSTLY;
    let (layout, name) = (scene.layout, scene.layout.name(field));
    let description = format!("Text is cut off: {}", layout.describe(index));
    let defect = Defect::new(
        if is_minor { Severity::Low } else { Severity::Medium },
        layout.signature(field),
        description,
    )
    .at(field, shown)
    .with_symptom(SymptomKind::Cut, &[index])
    .measured(format!("it needs {:.0} px more than the field has", cut.past))
    .advise(match cut.side.is_across() {
        true => format!(
            "Widen {name} or lessen its padding. If the text is meant to be shortened, add `text-overflow: ellipsis`."
        ),
        false => format!("Take the fixed height off {name}, or lessen its padding."),
    });
    Some(defect)
}
