//! A menu that opens inside a box that scrolls, and is hidden there in place of lying over the page.

use crate::{
    evidence::{Severity, page::Position},
    inspect::{
        defect::Defect,
        scene::{SLACK, Scene, Side},
    },
};

/// With this share of it out of sight, a menu hides some of its items.
const HIDDEN: f64 = 0.3;

pub fn check(scene: &Scene, index: usize) -> Option<Defect> {
    let (rect, node, layout) = (scene.element(index).rect, &scene.nodes[index], scene.layout);
    if scene.style(index).position != Position::Absolute || !scene.is_expanded(index) || !scene.has_words(index) {
        return None;
    }
    let scroller = scene.holders(index).skip(1).find(|&at| scene.nodes[at].clips)?;
    let (port, travel) = (scene.element(scroller).rect, scene.nodes[scroller].travel);
    // A pane that scrolls anyway is one that users know to scroll. This one does so only for the menu.
    let is_hidden_at = |&side: &Side| {
        let past = side.of(&rect) - side.of(&port);
        past >= side.length(&rect) * HIDDEN && travel[side as usize] > SLACK && travel[side as usize] <= past + SLACK
    };
    let side = Side::ALL.into_iter().find(is_hidden_at)?;
    let is_window = (side.of(&port) - side.of(&layout.viewport)).abs() <= SLACK;
    let anchor =
        scene.shown(layout.parent(index)?).filter(|_| !is_window && !node.hidden && !scene.style(index).invisible)?;
    let description = format!("{} opens out of sight, inside {}", layout.name(index), layout.name(scroller));
    let defect = Defect::new(Severity::Medium, layout.signature(scroller), description)
        .at(index, rect.union(&anchor))
        .measured(format!("{:.0} px of it are beyond the {} of the box", side.of(&rect) - side.of(&port), side.name()))
        .advise(format!(
            "Take `overflow: auto` off {}, or open the menu outside it as a popover.",
            layout.name(scroller)
        ));
    Some(defect)
}
