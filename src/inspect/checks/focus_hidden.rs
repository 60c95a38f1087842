//! A control that Tab stops at, and that cannot be seen while it has the focus.

use crate::{
    evidence::{
        Severity,
        explored::{Concealment, HiddenFocus},
    },
    inspect::{defect::Defect, scene::Scene},
};

pub fn check(scene: &Scene) -> Vec<Defect> {
    let layout = scene.layout;
    let report = |&HiddenFocus { element, how, by }: &HiddenFocus| {
        let rect = layout.elements.get(by).and(layout.elements.get(element))?.rect;
        let name = layout.name(by);
        let show_or_skip = format!("Show {name} when the focus is in it, or make it `inert` while it is put away.");
        let (state, measurement, advice) = match how {
            Concealment::Transparent => ("is invisible", format!("{name} is transparent"), show_or_skip),
            Concealment::Clipped => ("is clipped away", format!("{name} cuts off all of it"), show_or_skip),
            Concealment::OffScreen => ("is off screen", format!("{name} lies outside the window"), show_or_skip),
            Concealment::Covered => (
                "is covered",
                format!("{name} lies over all of it"),
                format!("Give the page `scroll-padding` for {name}, or make what is behind it `inert`."),
            ),
        };
        let description = format!("Tab stops at {}, which {state}", layout.describe(element));
        // One closed drawer hides all of its links.
        let defect = Defect::new(Severity::Medium, format!("{state} with {}", layout.signature(by)), description);
        Some(defect.at(element, rect).measured(measurement).advise(advice))
    };
    scene.shot.keyboard.iter().flat_map(|walk| &walk.hidden).filter_map(report).collect()
}
