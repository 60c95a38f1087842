//! Text and controls above or below all that the window can show: in a fixed box, or on a page that does not scroll.

use crate::{
    evidence::{Severity, page::Position},
    inspect::{
        defect::Defect,
        scene::{Cut, LEAST_SIZE, Mark, Scene, Side},
    },
};

/// A sheet that begins lower in the window than this share only peeks up, and is dragged into view.
const PEEKING: f64 = 0.3;

pub fn check(scene: &Scene) -> Vec<Defect> {
    let is_locked_for_now = scene.may_be_locked_for_now();
    let lost = scene.out_of_reach().filter(|(index, cut)| {
        let is_waiting = cut.side == Side::Bottom && is_locked_for_now && !scene.nodes[*index].fixed;
        cut.by.is_none() && !cut.side.is_across() && !is_waiting && !scene.can_bring_back(*index, cut)
    });
    let mut found: Vec<Defect> = lost.filter_map(|(index, cut)| report(scene, index, &cut)).collect();
    found.dedup_by(|next, kept| next.element == kept.element && next.severity == kept.severity);
    found.extend((0..scene.nodes.len()).filter_map(|index| super::menus::check(scene, index)));
    found
}

fn report(scene: &Scene, index: usize, cut: &Cut) -> Option<Defect> {
    let (layout, node, window) = (scene.layout, &scene.nodes[index], scene.layout.viewport);
    let shows =
        |at: usize| scene.shown(at).filter(|shown| shown.height >= LEAST_SIZE && shown.intersection(&window).is_some());
    let pinned = layout.lineage(index).find(|&at| scene.style(at).position == Position::Fixed).filter(|_| node.fixed);
    let around = || scene.path(index, pinned.unwrap_or(0));
    // What passes the edge together with it, and still shows.
    let passes = |&at: &usize| cut.side.of(&scene.element(at).rect) > cut.edge || Some(at) == pinned;
    let panel =
        around().find(|&at| scene.is_dialog(at)).or_else(|| around().filter(passes).find(|&at| shows(at).is_some()))?;
    let shown = shows(panel).filter(|shown| scene.has_ink(shown))?;
    let is_sheet = cut.side == Side::Bottom && shown.y > window.y + window.height * PEEKING;
    let is_dragged =
        around().any(|at| scene.style(at).transform.is_some() || scene.style(at).slides && scene.is_placed(at));
    let is_on_backdrop = scene.backdrops().any(|backdrop| scene.is_above(&Mark::of_content(index, shown), backdrop));
    let is_dialog = scene.is_dialog(panel) || is_on_backdrop;
    if scene.veils(&Mark::of_content(panel, shown)).next().is_some() || (is_dragged && (is_sheet || !is_dialog)) {
        return None;
    }
    // A script may move a fixed sidebar as the page scrolls, and a page may be unlocked later. A dialog is the only way on.
    let severity = if is_dialog && node.fixed && node.control.is_some() { Severity::High } else { Severity::Medium };
    let (name, side) = (layout.name(panel), cut.side.name());
    let description =
        format!("{name} passes the {side} of the viewport, and {} cannot be reached", layout.describe(index));
    let defect = Defect::new(severity, layout.signature(panel), description)
        .at(panel, shown)
        .measured(format!("{:.0} px beyond a viewport of {:.0} px", cut.past, window.height))
        .advise(match cut.side {
            _ if node.fixed => format!("Give {name} a `max-height` within the window, and `overflow-y: auto`."),
            Side::Bottom => "Take `overflow: hidden` off the page's root, or let its content scroll.".into(),
            _ => format!("Look for a negative margin or offset on {name}: a page cannot scroll above its top."),
        });
    Some(defect)
}
