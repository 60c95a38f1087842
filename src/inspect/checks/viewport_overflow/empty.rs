//! A page that scrolls sideways to nothing, because a box that paints nothing is too wide.

use super::{excess, scroll_range};
use crate::{
    evidence::{Rect, Severity, page::SymptomKind},
    inspect::{
        defect::Defect,
        scene::{LEAST_SIZE, SLACK, Scene},
    },
};

/// A page that slides by less than this wobbles. With more it shows a blank strip.
const BLANK_STRIP: f64 = 50.0;

pub fn check(scene: &Scene) -> Option<Defect> {
    let range = Some(scroll_range(scene)).filter(|&range| range >= LEAST_SIZE)?;
    let reaches_end = |&index: &usize| {
        let rect = scene.element(index).rect;
        let rect = Rect { height: rect.height.max(1.0), ..rect }.intersection(&scene.nodes[index].clip);
        rect.is_some_and(|rect| (excess(scene, &rect) - range).abs() <= SLACK)
    };
    let culprit = (0..scene.nodes.len()).find(reaches_end).unwrap_or(0);
    let rect = scene.element(culprit).rect;
    let rect = Rect { height: rect.height.max(LEAST_SIZE), ..rect };
    // What is above or below the picture is judged in the shot that shows it.
    scene.nearest_on_picture(&rect)?;
    let name = scene.layout.name(culprit);
    let defect = Defect::new(
        if range < BLANK_STRIP { Severity::Low } else { Severity::Medium },
        scene.layout.signature(culprit),
        format!("{name} passes the side of the viewport, so the page scrolls sideways"),
    )
    .at(culprit, rect)
    .with_symptom(SymptomKind::Scrolls, &[])
    .measured(format!("{range:.0} px beyond a viewport of {:.0} px", scene.layout.viewport.width))
    .advise(format!(
        "Look for a negative margin, a width of 100vw, or padding without `box-sizing: border-box` on {name}."
    ));
    Some(defect)
}
