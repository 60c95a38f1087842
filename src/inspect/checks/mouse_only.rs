//! A control that answers a click, and that the keyboard cannot reach.

use crate::{
    evidence::{Severity, explored::MouseOnly},
    inspect::{defect::Defect, scene::Scene},
};

pub fn check(scene: &Scene) -> Vec<Defect> {
    let report = |&MouseOnly { element, declared }: &MouseOnly| {
        let shown = scene.shown(element)?;
        // What is only clickable is often a short cut to something that has a control elsewhere.
        let severity = if declared { Severity::Medium } else { Severity::Low };
        let description = format!("Only a mouse can reach {}", scene.layout.describe(element));
        let defect = Defect::new(severity, scene.layout.signature(element), description)
            .at(element, shown)
            .measured("Tab stops neither at it nor at anything in it or around it")
            .advise("Make it a `<button>` or a link with an `href`, or give it `tabindex=\"0\"` and handle Enter.");
        Some(defect)
    };
    scene.shot.keyboard.iter().flat_map(|walk| &walk.mouse_only).filter_map(report).collect()
}
