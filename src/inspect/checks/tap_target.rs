//! Controls on a phone that are both small and close together: WCAG 2.5.8.

use crate::{
    evidence::{Rect, Severity},
    inspect::{
        defect::Defect,
        scene::{Mark, Scene},
    },
};

/// A smaller target needs a circle this wide to itself.
const LEAST: f64 = 24.0;
/// Layout rounds sizes and distances by this much.
const ROUNDING: f64 = 0.5;
/// A target of which less than this share shows is being scrolled or is cut, and its size is not what shows.
const WHOLE: f64 = 0.9;
/// A target that is no thicker than this is hidden, and its label takes the tap.
const HIDDEN: f64 = 2.0;
/// A label holds its field within this many levels.
const LABEL_DEPTH: usize = 3;

pub fn check(scene: &Scene) -> Vec<Defect> {
    if !scene.is_phone() {
        return Vec::new();
    }
    let is_live =
        |&index: &usize| scene.element(index).control && !scene.nodes[index].disabled && !scene.is_behind_dialog(index);
    let mut targets: Vec<_> =
        (0..scene.nodes.len()).filter(is_live).filter_map(|index| Some((index, extent(scene, index)?))).collect();
    targets.retain(|&(index, rect)| {
        !is_in_sentence(scene, index) && scene.veils(&Mark::of_content(index, rect)).next().is_none()
    });
    let report = |&(index, rect): &(usize, Rect)| {
        let crowds = |&&(other, near): &&(usize, Rect)| {
            let reach = if is_small(&near) { distance(centre(&rect), &point(centre(&near))) / 2.0 } else { f64::MAX };
            reach.min(distance(centre(&rect), &near)) < LEAST / 2.0 - ROUNDING
                && near.intersection(&rect).is_none_or(|shared| shared.area() * 2.0 < rect.area().min(near.area()))
                && scene
                    .branches(index, other)
                    .is_some_and(|(a, b)| !scene.is_in_overlay(index, a) && !scene.is_in_overlay(other, b))
        };
        let &(other, _) = targets.iter().find(crowds)?;
        let (layout, (branch, _)) = (scene.layout, scene.branches(index, other)?);
        let severity = if rect.width.max(rect.height) < LEAST { Severity::Medium } else { Severity::Low };
        let description =
            format!("Hard to tap: {} is small and close to {}", layout.describe(index), layout.describe(other));
        let defect = Defect::new(severity, layout.signature(layout.parent(branch)?), description)
            .at(index, rect)
            .measured(format!(
                "{:.0} × {:.0} px, needs {LEAST} × {LEAST} px or that much room",
                rect.width, rect.height
            ))
            .advise(
                "Give it padding, or a min-width and min-height of 24px (44px is comfortable), or put a gap \
                 between the two.",
            );
        Some(defect)
    };
    targets.iter().filter(|(_, rect)| is_small(rect)).filter_map(report).collect()
}

/// All that takes the tap: a link's children may be larger than the link, and a label is part of its field.
fn extent(scene: &Scene, index: usize) -> Option<Rect> {
    let own = scene.shown(index).filter(|shown| {
        shown.width.min(shown.height) > HIDDEN && shown.area() > scene.element(index).rect.area() * WHOLE
    })?;
    let children = scene.nodes[index].children.iter().copied();
    let label = scene.layout.lineage(index).take(LABEL_DEPTH).find(|&up| scene.element(up).tag == "label");
    Some(children.chain(label).filter_map(|part| scene.shown(part)).fold(own, |all, part| all.union(&part)))
}

fn is_in_sentence(scene: &Scene, index: usize) -> bool {
    let is_inline = |at: &usize| scene.style(*at).is_inline();
    let has_words = |at: usize| scene.element(at).text.contains(char::is_alphanumeric);
    scene.layout.lineage(index).take_while(is_inline).filter_map(|at| scene.layout.parent(at)).any(has_words)
}

fn is_small(rect: &Rect) -> bool {
    rect.width.min(rect.height) < LEAST - ROUNDING
}

fn centre(rect: &Rect) -> (f64, f64) {
    (rect.x + rect.width / 2.0, rect.y + rect.height / 2.0)
}

fn point((x, y): (f64, f64)) -> Rect {
    Rect::new(x, y, 0.0, 0.0)
}

fn distance((x, y): (f64, f64), rect: &Rect) -> f64 {
    (rect.x - x).max(x - rect.right()).max(0.0).hypot((rect.y - y).max(y - rect.bottom()).max(0.0))
}
