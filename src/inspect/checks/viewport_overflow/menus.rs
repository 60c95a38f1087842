//! A menu that opens downwards, past the bottom of the window and of the page, although there is room above.

use crate::{
    evidence::{Severity, page::Position},
    inspect::{
        defect::Defect,
        scene::{SLACK, Scene},
    },
};

/// With this share of it below the window, a menu looks as if it had few items.
const HIDDEN: f64 = 0.5;

pub fn check(scene: &Scene, index: usize) -> Option<Defect> {
    let (layout, rect, window) = (scene.layout, scene.element(index).rect, scene.layout.viewport);
    let past = rect.bottom() - window.bottom();
    let is_lost = scene.follows_action()
        && scene.style(index).position == Position::Absolute
        && past >= rect.height * HIDDEN
        && rect.y - window.y >= rect.height
        && (rect.bottom() - layout.document.bottom()).abs() <= SLACK
        && scene.is_in_overlay(index, index);
    let shown = scene.shown(index).filter(|shown| is_lost && shown.y < window.bottom() && scene.has_words(index))?;
    let name = layout.name(index);
    let defect =
        Defect::new(Severity::Low, layout.signature(index), format!("{name} opens past the bottom of the viewport"))
            .at(index, shown)
            .measured(format!("{past:.0} of its {:.0} px are out of sight, with room above", rect.height))
            .advise(format!(
                "Open {name} upwards when it does not fit below, as `position-try-fallbacks: flip-block` does."
            ));
    Some(defect)
}
