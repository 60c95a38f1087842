//! The end of a page, which a bar at the bottom of the window hides however far the user scrolls.

use crate::{
    evidence::{Rect, Severity, page::Position},
    inspect::{
        defect::Defect,
        scene::{Mark, OPAQUE, Paint, SLACK, Scene},
    },
};

/// What has this share under the bar cannot be read or hit from what is left.
const HIDDEN: f64 = 0.8;

pub fn check(scene: &Scene) -> Vec<Defect> {
    let window = scene.layout.viewport;
    let is_bar = |bar: &&Mark| {
        bar.fill > OPAQUE
            && scene.style(bar.element).position == Position::Fixed
            && (bar.full.bottom() - window.bottom()).abs() <= SLACK
            && scene.is_bar(bar.element)
            && !scene.can_be_closed(bar.element)
    };
    scene.marks.iter().filter(is_bar).flat_map(|bar| hidden_by(scene, bar)).collect()
}

fn hidden_by(scene: &Scene, bar: &Mark) -> Vec<Defect> {
    let layout = scene.layout;
    let at_end = Rect { y: layout.document.bottom() - bar.full.height, ..bar.full };
    // On a page that hardly scrolls, the picture itself shows the overlap.
    if at_end.y < bar.full.bottom() {
        return Vec::new();
    }
    let is_lost = |mark: &&Mark| {
        let moves_apart =
            |at: usize| scene.style(at).position == Position::Fixed || scene.style(at).position == Position::Sticky;
        matches!(mark.paint, Paint::Text | Paint::Control)
            && mark.shown.intersection(&at_end).is_some_and(|part| part.area() >= mark.shown.area() * HIDDEN)
            && scene.is_above(bar, mark)
            && !scene.nodes[mark.element].decorative
            && !layout.lineage(mark.element).any(moves_apart)
            && scene.has_ink(&mark.shown.grown(SLACK))
    };
    let report = |mark: &Mark| {
        let (name, height) = (layout.name(bar.element), bar.full.height);
        let severity = if mark.paint == Paint::Control { Severity::High } else { Severity::Medium };
        let description = format!("{name} covers {} even at the end of the page", layout.describe(mark.element));
        Defect::new(severity, format!("page end under {}", layout.signature(bar.element)), description)
            .at(mark.element, mark.shown)
            .measured(format!("the last {height:.0} px of the page cannot be scrolled clear"))
            .advise(format!("Give the page `padding-bottom: {height:.0}px`, or make {name} sticky in place of fixed."))
    };
    scene.marks_in(at_end).filter(is_lost).map(report).collect()
}
