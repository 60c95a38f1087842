//! A dialog's backdrop that lies over everything: the dialog has gone, or has sunk beneath it.

use crate::{
    evidence::Severity,
    inspect::{
        defect::Defect,
        scene::{Mark, SLACK, Scene},
    },
};

pub fn check(scene: &Scene) -> Option<Defect> {
    let top = scene.backdrops().reduce(|top, next| if scene.is_above(next, top) { next } else { top })?;
    let (index, style) = (top.element, scene.style(top.element));
    // On a picture of part of the window, the dialog may be in the other part.
    let is_pictured = scene.shot.element.is_none() && scene.picture.grown(SLACK).contains(&top.full);
    if !is_pictured
        || style.ignores_pointer
        || style.shaped
        || scene.element(index).control
        || !scene.has_ink(&top.full)
    {
        return None;
    }
    let is_on_it = |mark: &Mark| {
        let is_pinned_bar = |at: usize| {
            scene.style(at).is_out_of_flow()
                && scene.is_top_bar(at)
                && !scene.is_dialog(at)
                && scene.element(at).rect.grown(SLACK).contains(&mark.shown)
        };
        let is_page_header =
            scene.layout.is_in_frame(mark.element) && scene.layout.lineage(mark.element).any(is_pinned_bar);
        scene.is_above(mark, top) && !is_page_header
    };
    let is_blocked = |&at: &usize| {
        let shown = scene.shown(at).filter(|shown| scene.element(at).control && top.full.contains(shown));
        shown.is_some_and(|shown| scene.is_above(top, &Mark::of_content(at, shown)))
    };
    let blocked = (0..scene.nodes.len()).filter(is_blocked).count();
    if blocked == 0 || scene.marks_in(top.full).any(is_on_it) {
        return None;
    }
    let name = scene.layout.name(index);
    let description = format!("Nothing can be clicked: {name} lies over the whole page, with no dialog above it");
    let defect = Defect::new(Severity::High, format!("under {}", scene.layout.signature(index)), description)
        .at(index, top.full)
        .measured(format!("{} under it", crate::evidence::text::count(blocked, "control")))
        .advise(format!(
            "Remove {name} when its dialog closes. If the dialog is beneath it, move the dialog out of the parent \
             that has a z-index or a transform."
        ));
    Some(defect)
}
