//! A dialog that is fixed, taller than the window, and cannot be scrolled to its buttons.

use crate::{
    evidence::{Severity, page::Position},
    inspect::{defect::Defect, scene::Scene},
};

pub fn check(scene: &Scene) -> Vec<Defect> {
    (0..scene.nodes.len()).filter_map(|index| out_of_reach(scene, index)).collect()
}

fn out_of_reach(scene: &Scene, index: usize) -> Option<Defect> {
    let (layout, element, window) = (scene.layout, scene.element(index), scene.layout.viewport);
    let is_below = element.control && element.rect.height >= 8.0 && element.rect.y >= window.bottom() - 4.0;
    if !is_below || scene.nodes[index].hidden || scene.style(index).invisible {
        return None;
    }
    let pinned = layout.lineage(index).find(|&at| scene.style(at).position == Position::Fixed)?;
    let dialog =
        scene.path(index, pinned).find(|&at| at != index && scene.is_dialog(at) && scene.shown(at).is_some())?;
    let shown = scene.shown(dialog)?;
    // A sheet that peeks up from the bottom is dragged into view. A transformed parent or a frame is not the window.
    let is_open = shown.y < window.y + window.height * 0.3 && shown.bottom() >= window.bottom() - 4.0;
    let can_move =
        scene.path(index, pinned).skip(1).any(|at| scene.style(at).scrolls()) || scene.nodes[pinned].holder.is_some();
    let is_parked =
        |at: usize| scene.style(at).transform.is_some() && scene.element(at).rect.y >= window.bottom() - 4.0;
    if !is_open || scene.path(index, pinned).skip(1).any(is_parked) || can_move || scene.is_in_carousel(index, pinned) {
        return None;
    }
    let name = layout.name(dialog);
    let description =
        format!("{name} passes the bottom of the viewport, and {} cannot be reached", layout.describe(index));
    let defect = Defect::new(Severity::High, layout.signature(dialog), description)
        .at(dialog, shown)
        .measured(format!(
            "{:.0} px below a viewport of {:.0} px",
            element.rect.bottom() - window.bottom(),
            window.height
        ))
        .advise(format!("Give {name} a `max-height` within the window, and `overflow-y: auto`."));
    Some(defect)
}
