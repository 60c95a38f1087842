//! Text that a box hides altogether, and that therefore leaves no mark.

use std::iter::successors;

use super::{GROW, can_expand, is_faded, is_in_control};
use crate::{
    evidence::{
        Severity,
        page::{Overflow, SymptomKind},
    },
    inspect::{
        defect::Defect,
        scene::{Paint, SLACK, Scene},
    },
};

fn cutter_of(scene: &Scene, index: usize) -> Option<usize> {
    successors(scene.nodes[index].holder, |&at| scene.nodes[at].holder).find(|&at| scene.nodes[at].clips)
}

fn report(scene: &Scene, index: usize, cutter: usize, stops_user: bool, advice: &str) -> Option<Defect> {
    let layout = scene.layout;
    let severity = if stops_user && is_in_control(scene, index, cutter) { Severity::High } else { Severity::Medium };
    let defect =
        Defect::new(severity, layout.signature(cutter), format!("Text is cut off: {}", layout.describe(index)))
            .at(index, scene.shown(cutter)?)
            .with_symptom(SymptomKind::Cut, &[index])
            .advise(format!("{} hides its overflow. {advice}", layout.name(cutter)));
    Some(defect)
}

/// Text that is wholly below the edge of a box that shows other text. A box that shows none is a closed panel.
pub fn below(scene: &Scene, index: usize) -> Option<Defect> {
    let (element, node) = (scene.element(index), &scene.nodes[index]);
    let first = element.lines.first().filter(|first| first.y + first.height * 0.3 >= node.inner_clip.bottom())?;
    let cutter = cutter_of(scene, index)?;
    let (style, edge) = (scene.style(cutter), scene.shown(cutter)?);
    // Rows that drop the items that do not fit, and labels that slide in on hover, do this on purpose.
    let is_spare = |at: usize| {
        let beside = |parent: usize| {
            scene.style(parent).display.ends_with("flex") && scene.element(at).rect.width < edge.width * 0.6
        };
        let (style, rect) = (scene.style(at), scene.element(at).rect);
        let has_dropped = rect.y + first.height * 0.3 >= edge.bottom();
        style.is_out_of_flow()
            || style.transform.is_some()
            || (has_dropped && (style.nudged || scene.layout.parent(at).is_some_and(beside)))
    };
    let is_cut = style.overflow_y == Overflow::Hidden
        && first.y + first.height * 0.3 >= scene.element(cutter).rect.bottom()
        && first.y < edge.bottom() + edge.height.max(100.0);
    let is_announced = style.ellipsis || style.line_clamp || style.shaped || scene.element(cutter).control;
    let is_page = scene.element(cutter).tag == "body";
    let is_locked_by_dialog = || scene.is_behind_dialog(index) || scene.backdrops().next().is_some();
    let is_in_menu = is_cut && scene.path(index, cutter + 1).any(|at| scene.is_expanded(at));
    if !is_cut
        || (is_page && is_locked_by_dialog())
        || is_announced
        || node.hidden
        || node.decorative
        || scene.style(index).invisible
        || !element.text.contains(char::is_alphanumeric)
        || (!is_in_menu && scene.path(index, cutter + 1).any(is_spare))
    {
        return None;
    }
    let seen = scene
        .marks_in(edge)
        .filter(|mark| mark.paint == Paint::Text && scene.layout.holds(cutter, mark.element))
        .last()?;
    if scene.is_in_carousel(index, cutter)
        || is_faded(scene, seen, cutter)
        || can_expand(scene, cutter)
        || !scene.shows_text(seen, &seen.shown)
    {
        return None;
    }
    let advice = if is_in_menu { "Let it show, or open the menu outside it." } else { GROW };
    let defect = report(scene, index, cutter, is_page || is_in_menu, advice)?;
    Some(defect.measured(format!("it ends {:.0} px below the edge of its box", first.bottom() - edge.bottom())))
}

/// The last columns of a table, in a box that does not scroll sideways.
pub fn beside(scene: &Scene, index: usize) -> Option<Defect> {
    let (element, node) = (scene.element(index), &scene.nodes[index]);
    let first = element.lines.first().filter(|first| first.x >= node.inner_clip.right() - SLACK)?;
    let cutter = cutter_of(scene, index)?;
    let (edge, tag) = (scene.shown(cutter)?, |at: usize| scene.element(at).tag.as_str());
    let is_cut = scene.style(cutter).overflow_x == Overflow::Hidden
        && first.x >= edge.right() - SLACK
        && (edge.y..edge.bottom().min(edge.y + scene.layout.viewport.height)).contains(&first.y)
        && scene.path(index, cutter + 1).any(|at| tag(at) == "td");
    // At the side of the window it is the page that overflows.
    let is_at_side = scene.spans_window(cutter) || scene.is_page_pane(cutter);
    if !is_cut || is_at_side || node.hidden || node.decorative || scene.style(index).invisible {
        return None;
    }
    // A data grid scrolls its other parts by script, in step with the one that has the scrollbar.
    let scrolls = |at: usize| {
        let (own, content) = (scene.element(at).rect, scene.element(at).content);
        scene.style(at).overflow_x == Overflow::Scroll
            && content.is_some_and(|content| content.width > own.width + SLACK)
    };
    let grid = scene.layout.lineage(cutter).take(3).take_while(|&at| !matches!(tag(at), "main" | "body")).last()?;
    if scene.is_in_carousel(index, cutter)
        || scene.path(index, cutter + 1).any(|at| scene.is_placed(at))
        || scene.within(grid).any(scrolls)
    {
        return None;
    }
    let defect = report(scene, index, cutter, true, "Give it `overflow-x: auto`, so that the table can be scrolled.")?;
    Some(defect.measured(format!("it ends {:.0} px beyond the side of its box", first.right() - edge.right())))
}
