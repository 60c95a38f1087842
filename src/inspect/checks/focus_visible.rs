//! A control that looks the same with the keyboard's focus as without.

use crate::{
    evidence::{Severity, page::FocusProbe},
    inspect::{defect::Defect, scene::Scene},
};

pub fn check(scene: &Scene) -> Vec<Defect> {
    let report = |probe: &FocusProbe| {
        let shown = scene.shown(probe.element)?;
        // One reset rule usually takes the outline from every control of a kind.
        let cause = &scene.element(probe.element).tag;
        let description = format!("Keyboard focus cannot be seen on {}", scene.layout.describe(probe.element));
        let defect = Defect::new(Severity::Medium, cause, description)
            .at(probe.element, shown)
            .measured("no outline, colour, border or shadow changes when it is focused")
            .advise(
                "Remove `outline: none`, or add a rule such as `:focus-visible { outline: 2px solid; \
                 outline-offset: 2px }`.",
            );
        Some(defect)
    };
    scene.evidence.focus.iter().filter(|probe| probe.changes.is_empty()).filter_map(report).collect()
}
