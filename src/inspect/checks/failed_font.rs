//! A web font that did not load, so that its text is drawn in another.

use crate::{
    evidence::{Severity, page::FailedFont},
    inspect::{defect::Defect, scene::Scene, wording::shown_address},
};

pub fn check(scene: &Scene) -> Vec<Defect> {
    let report = |font: &FailedFont| {
        let failed = scene.shot.requests.iter().filter(|request| request.resource_type == "font");
        let requests =
            if font.urls.is_empty() { failed.map(|request| request.url.clone()).collect() } else { font.urls.clone() };
        // With no address it is a local() font, or one whose request was blocked on purpose.
        let address = shown_address(requests.first()?);
        let uses_it = |index: usize| {
            scene.style(index).font_family.split(',').any(|name| name.trim_matches([' ', '"']) == font.family)
        };
        let user = scene.texts().find(|text| uses_it(text.element));
        let defect = Defect::new(Severity::Medium, &font.family, format!("The font '{}' did not load", font.family))
            .measured(format!("{address} gave no usable font"))
            .advise(
                "Correct the src of its @font-face. A font from another origin also needs Access-Control-Allow-Origin.",
            );
        Some(Defect { requests, element: user.map(|text| text.element), rect: user.map(|text| text.shown), ..defect })
    };
    scene.evidence.failed_fonts.iter().filter(|font| !font.excused).filter_map(report).collect()
}
