//! An image that did not load or could not be decoded, or that loaded and is squeezed to nothing.

use crate::{
    evidence::{Severity, page::BrokenImage},
    inspect::{
        defect::Defect,
        scene::{LEAST_SIZE, Scene},
        wording::shown_address,
    },
};

/// An image no larger than this is a tracking pixel or a spacer.
const TRACKER: f64 = 2.0;

pub fn check(scene: &Scene) -> Vec<Defect> {
    let report = |image: &BrokenImage| {
        let shown = scene.shown(image.element).filter(|shown| shown.width.min(shown.height) > TRACKER)?;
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
    let broken = scene.evidence.broken_images.iter().filter(|image| !image.excused).filter_map(report);
    broken.chain((0..scene.nodes.len()).filter_map(|index| collapsed(scene, index))).collect()
}

/// One that is put away on purpose loses both its width and its height, or is clipped by what holds it.
fn collapsed(scene: &Scene, index: usize) -> Option<Defect> {
    let (element, node, layout) = (scene.element(index), &scene.nodes[index], scene.layout);
    let ([width, height], rect) = (element.natural_size?, element.rect);
    let is_flat = width.min(height) >= LEAST_SIZE
        && rect.width.min(rect.height) < 1.0
        && rect.width.max(rect.height) >= LEAST_SIZE;
    if !is_flat || node.hidden || scene.style(index).invisible || scene.style(index).slides {
        return None;
    }
    rect.grown(1.0).intersection(&node.clip)?;
    let place = layout
        .lineage(index)
        .find_map(|at| scene.shown(at).filter(|shown| shown.width.min(shown.height) >= LEAST_SIZE))?;
    let description = format!("An image has loaded but cannot be seen: {}", layout.describe(index));
    let defect = Defect::new(Severity::Medium, format!("flat {}", layout.signature(index)), description)
        .at(index, place)
        .measured(format!("{width:.0} × {height:.0} px are drawn at {:.0} × {:.0} px", rect.width, rect.height))
        .advise(
            "Look for a max-width or max-height in percent of a parent that has no size, or give it `flex-shrink: 0`.",
        );
    Some(defect)
}
