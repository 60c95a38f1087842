//! A button, a field or a control's icon of which some shows and some is cut off.

use super::{cutter, report};
use crate::{
    evidence::Severity,
    inspect::{
        defect::Defect,
        scene::{Cut, MAX_CONTROL_HEIGHT, Mark, Paint, Scene},
    },
};

/// Less than this many pixels is a border or a rounded corner, and the control still looks whole.
const NOTICED: f64 = 5.0;
/// With this share gone, a control looks broken and is harder to hit.
const MUCH: f64 = 0.25;
/// A picture in a control that is larger than this is a photograph, which its frame may crop.
const MAX_ICON: f64 = 48.0;

pub fn check(scene: &Scene, mark: &Mark) -> Option<Defect> {
    let (index, node) = (mark.element, &scene.nodes[mark.element]);
    let control = node.control.filter(|_| !mark.shown.grown(1.0).contains(&mark.full) && !node.turned)?;
    let style = scene.style(index);
    let is_seen = match mark.paint {
        // The row of a menu is a band that may end anywhere. An outline shows where the control should.
        Paint::Control => style.border.iter().all(|&width| width > 0.0) && mark.full.height <= MAX_CONTROL_HEIGHT,
        Paint::Picture => mark.full.width.max(mark.full.height) <= MAX_ICON && !scene.has_words(control),
        _ => false,
    };
    let is_lost = |cut: &Cut| {
        cut.past >= NOTICED
            && (mark.paint == Paint::Control || cut.share >= MUCH)
            && cutter(scene, index, cut).is_some_and(|by| by < control)
            && !scene.can_bring_back(index, cut)
    };
    let cut = node.reach.cuts(mark.full).filter(|_| is_seen).find(is_lost)?;
    if !scene.can_see(&mark.shown) || !scene.has_ink(&mark.shown.grown(1.0)) || scene.veils(mark).next().is_some() {
        return None;
    }
    let severity = if cut.share >= MUCH { Severity::Medium } else { Severity::Low };
    let measurement = format!("{:.0} of its {:.0} px are hidden", cut.past, cut.side.length(&mark.full));
    Some(report(scene, index, &cut, severity, mark.shown).measured(measurement))
}
