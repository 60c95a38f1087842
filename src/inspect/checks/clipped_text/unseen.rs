//! Text and controls that a box hides altogether, and that therefore leave no mark.

use std::collections::BTreeMap;

use super::{cutter, report};
use crate::{
    evidence::Severity,
    inspect::{
        defect::Defect,
        scene::{Cut, LEAST_SIZE, Paint, SLACK, Scene, Side},
    },
};

/// What is further out than this, and than the box is long, was sent there so that only screen readers get it.
const NEAR: f64 = 100.0;
/// So many of the texts that one box hides, and of the controls, are enough to show the fault.
const MAX_PLACES: usize = 3;
/// A box that opens and closes has its transition on itself or this near around it.
const TRANSITION_DEPTH: usize = 3;
/// An item of a row is narrower than this share of it.
const ITEM_WIDTH: f64 = 0.6;

pub fn check(scene: &Scene) -> Vec<Defect> {
    let mut by_box = BTreeMap::<(usize, bool), Vec<(usize, Cut)>>::new();
    for (index, cut) in scene.out_of_reach() {
        let Some(by) = cutter(scene, index, &cut) else { continue };
        let places = by_box.entry((by, scene.nodes[index].control.is_some())).or_default();
        if places.len() < MAX_PLACES && is_lost(scene, index, by, &cut) {
            places.push((index, cut));
        }
    }
    let is_locked_for_now = scene.may_be_locked_for_now();
    let report = |(index, cut): (usize, Cut)| {
        let by = cut.by?;
        let port = scene.shown(by).filter(|port| port.width.min(port.height) >= LEAST_SIZE)?;
        // A box that shows nothing is a closed panel.
        let mut content =
            scene.marks_in(port).filter(|mark| mark.paint == Paint::Text && scene.layout.holds(by, mark.element));
        content.find(|mark| scene.shows_text(mark, &mark.shown) && scene.veils(mark).next().is_none())?;
        let is_page = scene.element(by).tag == "body";
        let is_only_way =
            is_page || scene.path(index, by + 1).any(|at| scene.is_expanded(at) || scene.element(at).tag == "td");
        let severity =
            if is_only_way && scene.nodes[index].control.is_some() { Severity::High } else { Severity::Medium };
        let measurement = format!("it ends {:.0} px beyond the {} of its box", cut.past, cut.side.name());
        (!is_page || !is_locked_for_now).then(|| report(scene, index, &cut, severity, port).measured(measurement))
    };
    by_box.into_values().flatten().filter_map(report).collect()
}

fn is_lost(scene: &Scene, index: usize, by: usize, cut: &Cut) -> bool {
    let (node, port) = (&scene.nodes[index], scene.element(by).rect);
    let between = || scene.path(index, by + 1);
    let (area, clip) =
        scene.text_area(index).map_or((scene.element(index).rect, node.clip), |text| (text, node.inner_clip));
    let is_in_table = cut.side.is_across() && between().any(|at| scene.element(at).tag == "td");
    let is_near = is_in_table || cut.past - cut.side.length(&area) < cut.side.length(&port).max(NEAR);
    // The control shows, and has an icon or another label in place of this one.
    let is_spare_label = node.control.is_some_and(|control| control != index && scene.shown(control).is_some());
    let is_spare_item = |at: usize| {
        let (rect, row) = (scene.element(at).rect, scene.layout.parent(at).map(|row| scene.style(row)));
        rect.y >= cut.edge - LEAST_SIZE
            && rect.width < port.width * ITEM_WIDTH
            && row.is_some_and(|row| row.display.ends_with("flex"))
    };
    let was_dropped = cut.side == Side::Bottom && node.control.is_none() && between().any(is_spare_item);
    let can_move = between().any(|at| scene.style(at).transform.is_some())
        || scene.layout.lineage(by).take(TRANSITION_DEPTH).any(|at| scene.style(at).slides);
    let is_open_menu = between().any(|at| scene.is_expanded(at));
    let is_marked = area.intersection(&clip).is_some_and(|part| part.width.min(part.height) > SLACK);
    let can_return = || can_move || was_dropped || scene.can_bring_back(index, cut);
    by != index
        && is_near
        && !is_marked
        && !is_spare_label
        && !scene.is_in_drawing(index)
        && (is_open_menu || !can_return())
}
