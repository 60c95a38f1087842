//! A page's `expectVisible` and `expectAbsent` lists.

use crate::{
    evidence::{Rect, Severity, manifest::Expectation},
    inspect::{
        defect::Defect,
        scene::{Cut, Scene},
    },
};

pub fn visible(scene: &Scene) -> Vec<Defect> {
    let unmet = |expectation: &Expectation| {
        let (state, advice) = match expectation {
            Expectation { exists: false, .. } => {
                ("nothing matches it", "Restore the element, or update expectVisible if it was renamed.")
            }
            Expectation { boxes, .. } if boxes.is_empty() => {
                ("it is in the page but hidden", "Find the style or state that hides it at this width.")
            }
            _ if in_sight(scene, expectation).is_none() => (
                "it is off the page, clipped away or transparent",
                "Find the position, overflow or opacity that takes it out of sight.",
            ),
            _ => return None,
        };
        Some(report(expectation, expectation.boxes.first(), "should be visible").measured(state).advise(advice))
    };
    scene.shot.expectations.iter().filter(|expectation| expectation.expect_visible).filter_map(unmet).collect()
}

pub fn absent(scene: &Scene) -> Vec<Defect> {
    let unmet = |expectation: &Expectation| {
        let defect = report(expectation, Some(in_sight(scene, expectation)?), "should not be on the page");
        Some(defect.measured("it is showing").advise("Remove it from this build, or take it out of expectAbsent."))
    };
    scene.shot.expectations.iter().filter(|expectation| !expectation.expect_visible).filter_map(unmet).collect()
}

fn report(expectation: &Expectation, rect: Option<&Rect>, wish: &str) -> Defect {
    let selector = &expectation.selector;
    let defect = Defect::new(Severity::High, selector, format!("{selector} {wish}"));
    Defect { selector: Some(selector.clone()), rect: rect.copied(), ..defect }
}

fn in_sight<'a>(scene: &Scene, expectation: &'a Expectation) -> Option<&'a Rect> {
    expectation.boxes.iter().find(|rect| !is_out_of_sight(scene, rect))
}

/// A browser calls anything with a size visible. What can be scrolled into view is.
fn is_out_of_sight(scene: &Scene, rect: &Rect) -> bool {
    let has_this_box = |index: &usize| {
        let own = scene.element(*index).rect;
        own.grown(1.0).contains(rect) && rect.grown(1.0).contains(&own)
    };
    let is_lost = |index: usize| {
        let node = &scene.nodes[index];
        // A dialog may have locked the page for now, so only what is off the whole document is lost.
        let shuts_out =
            |cut: Cut| cut.share >= 1.0 && (cut.by.is_some() || scene.layout.document.intersection(rect).is_none());
        node.hidden || node.reach.cuts(*rect).any(shuts_out)
    };
    let mut matches = (0..scene.nodes.len()).filter(has_this_box).peekable();
    matches.peek().is_some() && matches.all(is_lost)
}
