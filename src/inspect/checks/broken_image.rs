//! An image that did not load or could not be decoded.

use crate::{
    evidence::{Severity, page::BrokenImage},
    inspect::{defect::Defect, scene::Scene, wording::shown_address},
};

pub fn check(scene: &Scene) -> Vec<Defect> {
    let report = |image: &BrokenImage| {
        let shown = scene.shown(image.element).filter(|shown| shown.width.min(shown.height) > 2.0)?;
        let (layout, address) = (scene.layout, shown_address(&image.url));
        let defect = Defect::new(
            Severity::Medium,
            layout.signature(image.element),
            format!("An image is broken: {}", layout.describe(image.element)),
        )
        .at(image.element, shown)
        .measured(format!("{address} gave no image"))
        .advise(format!("Make {address} answer with an image, or correct the element's src."));
        Some(Defect { requests: vec![image.url.clone()], ..defect })
    };
    scene.evidence.broken_images.iter().filter(|image| !image.excused).filter_map(report).collect()
}
