//! Controls that the keyboard's focus enters and does not leave.

use crate::{
    evidence::{Severity, explored::Trap, text::count},
    inspect::{defect::Defect, scene::Scene},
};

pub fn check(scene: &Scene) -> Vec<Defect> {
    let report = |trap: &Trap| {
        let rect = scene.layout.elements.get(trap.element)?.rect;
        let (severity, keys) = match trap {
            // An editor may have a key of its own that lets the focus go.
            Trap { editor: true, .. } => (Severity::Low, "Tab does not leave the editor, even after Escape"),
            Trap { leaves_backwards: true, .. } => (Severity::Medium, "only Shift+Tab leads out"),
            _ => (Severity::High, "neither Escape nor Shift+Tab leads out"),
        };
        let description = format!("The keyboard's focus is trapped at {}", scene.layout.describe(trap.element));
        let defect = Defect::new(severity, scene.layout.signature(trap.element), description)
            .at(trap.element, rect)
            .measured(format!("Tab stays on {}, and {keys}", count(trap.stops, "control")))
            .advise("Find the script that cancels Tab or takes the focus back, and let Tab or Escape move on.");
        Some(defect)
    };
    scene.shot.keyboard.iter().flat_map(|walk| &walk.traps).filter_map(report).collect()
}
