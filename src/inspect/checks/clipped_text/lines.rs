//! Text of which some shows and some is cut off.

use super::{cutter, report};
use crate::{
    evidence::Severity,
    inspect::{
        defect::Defect,
        scene::{Cut, Mark, Paint, SLACK, Scene},
    },
};

/// So much of a line's end, in ems, is most of a letter.
pub const LETTER: f64 = 0.4;
/// So much of a line's height, in ems, is more than the tails of its letters.
pub const TAILS: f64 = 0.22;
/// With this share of a line gone, the rest does not say what it was.
const HALF: f64 = 0.5;
/// A control's label is short, so that losing this share of it loses a word.
const OF_A_LABEL: f64 = 0.25;

pub fn check(scene: &Scene, lines: &[Mark]) -> Option<Defect> {
    let index = lines[0].element;
    let (element, node, size) = (scene.element(index), &scene.nodes[index], scene.style(index).font_size);
    if node.turned || node.decorative || scene.field_of(index).is_some() || !scene.is_words(index) {
        return None;
    }
    let in_view = lines.iter().fold(lines[0].full, |all, line| all.union(&line.full));
    let across = node.inner_reach.cuts(in_view).filter(|cut| cut.side.is_across());
    let down = node.inner_reach.cuts(scene.text_area(index)?).filter(|cut| !cut.side.is_across());
    let is_lost = |cut: &Cut| {
        cut.past > (size * if cut.side.is_across() { LETTER } else { TAILS }).max(SLACK)
            && cutter(scene, index, cut).is_some()
            && !scene.can_bring_back(index, cut)
    };
    let cut = across.chain(down).find(is_lost)?;
    let seen = lines.iter().max_by(|a, b| cut.side.of(&a.full).total_cmp(&cut.side.of(&b.full)))?;
    if scene.is_faded(seen) || !scene.shows_text(seen, &seen.shown) {
        return None;
    }
    let by = cut.by?;
    let is_alone = || scene.marks_in(scene.element(by).rect).filter(|mark| mark.paint == Paint::Text).nth(1).is_none();
    let through = cut.side.of(&seen.full) - cut.edge;
    let (measurement, is_much) = match () {
        () if cut.side.is_across() => {
            let is_label = node.control.is_some_and(|control| control >= by) && cut.past > size;
            let is_much = (cut.share > HALF && is_alone()) || (is_label && cut.share > OF_A_LABEL);
            (format!("{:.0} px of the line is hidden", cut.past), is_much)
        }
        () if through > size * TAILS => {
            (format!("a line is cut through, by {through:.0} px"), through > seen.full.height * HALF && is_alone())
        }
        () => {
            let hidden = element.lines.iter().filter(|line| cut.side.of(line) - cut.edge > line.height * HALF).count();
            (format!("{hidden} of {} lines are hidden", element.lines.len()), false)
        }
    };
    // The place of text without a node of its own is an estimate, and a drawing may be one that is dragged.
    let is_sure = !element.is_pseudo() && !scene.is_in_drawing(index);
    let severity = if is_much && is_sure { Severity::High } else { Severity::Medium };
    let shown = lines.iter().fold(seen.shown, |all, line| all.union(&line.shown));
    Some(report(scene, index, &cut, severity, shown).measured(measurement))
}
