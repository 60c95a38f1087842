//! A control that can be seen but not clicked, because something invisible lies over it.

use crate::{
    evidence::Severity,
    inspect::{
        defect::Defect,
        scene::{LEAST_SIZE, Mark, Paint, Scene},
    },
};

/// A fill weaker than this is not seen.
const CLEAR: f64 = 0.05;

pub fn check(scene: &Scene) -> Vec<Defect> {
    let sheets: Vec<Mark> = (0..scene.nodes.len()).filter_map(|index| sheet(scene, index)).collect();
    let blocked = |index: usize| {
        let is_live = scene.element(index).control
            && !scene.nodes[index].disabled
            && !scene.style(index).ignores_pointer
            && !scene.is_behind_dialog(index);
        let shown = scene.shown(index).filter(|shown| is_live && shown.width.min(shown.height) >= LEAST_SIZE)?;
        let control = Mark::of_content(index, shown);
        let sheet = sheets.iter().find(|sheet| {
            sheet.shown.grown(1.0).contains(&shown)
                && scene.is_above(sheet, &control)
                && scene.branches(sheet.element, index).is_some_and(|(branch, _)| {
                    !scene.can_scroll_clear(sheet.element, branch, &control) && !closes_overlay(scene, sheet)
                })
        })?;
        if scene.veils(&control).next().is_some() || !scene.has_ink(&shown) {
            return None;
        }
        let name = scene.layout.name(sheet.element);
        let description =
            format!("{} cannot be clicked: the invisible {name} lies over it", scene.layout.describe(index));
        let defect =
            Defect::new(Severity::High, format!("under {}", scene.layout.signature(sheet.element)), description)
                .at(index, shown)
                .measured("every click on it lands on the other element")
                .advise(format!(
                    "Give {name} `pointer-events: none`, or make it smaller, or remove it when it is not in use."
                ));
        Some(defect)
    };
    (0..scene.nodes.len()).filter_map(blocked).collect()
}

/// A clear sheet around a dialog, or across the window just under an open menu, is there to close it.
fn closes_overlay(scene: &Scene, sheet: &Mark) -> bool {
    let fills_window = sheet.shown.area() >= scene.layout.viewport.area() / 2.0;
    let is_its_own =
        |mark: &Mark| scene.layout.holds(sheet.element, mark.element) || (fills_window && scene.is_above(mark, sheet));
    scene.marks.iter().any(|mark| is_its_own(mark) && scene.is_in_overlay(mark.element, 0))
}

/// A positioned box that takes clicks and does nothing with them.
fn sheet(scene: &Scene, index: usize) -> Option<Mark> {
    let (element, style, node) = (scene.element(index), scene.style(index), &scene.nodes[index]);
    let takes_clicks = style.is_out_of_flow()
        && !style.ignores_pointer
        && !style.invisible
        && !style.erased
        && !style.shaped
        && !node.turned;
    let uses_them =
        || scene.layout.lineage(index).any(|up| scene.element(up).control || scene.element(up).tag == "label");
    let is_clear = node.hidden || (style.background.alpha() < CLEAR && !style.background_image);
    let shown = element.rect.intersection(&node.clip).filter(|_| takes_clicks && is_clear && !uses_them())?;
    Some(Mark { element: index, paint: Paint::Box, full: element.rect, shown, fill: 0.0 })
}
