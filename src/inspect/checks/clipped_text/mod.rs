//! Text and controls that a box cuts off, where neither scrolling nor anything else on the page shows the rest.

mod controls;
mod fields;
mod lines;
mod panels;
mod unseen;

use crate::{
    evidence::{
        Rect, Severity,
        page::{Overflow, SymptomKind},
    },
    inspect::{
        defect::Defect,
        scene::{Cut, Scene, Side},
    },
};

pub fn check(scene: &Scene) -> Vec<Defect> {
    let lines = scene.paragraphs().filter_map(|lines| lines::check(scene, lines));
    let controls = scene.marks.iter().filter_map(|mark| controls::check(scene, mark));
    let boxes =
        (0..scene.nodes.len()).filter_map(|index| fields::check(scene, index).or_else(|| panels::check(scene, index)));
    lines.chain(controls).chain(boxes).chain(unseen::check(scene)).collect()
}

/// The box that makes the cut. At the window's sides it is the page that overflows, which another rule reports.
fn cutter(scene: &Scene, index: usize, cut: &Cut) -> Option<usize> {
    cut.by.filter(|_| !scene.is_at_window_side(index, cut))
}

fn report(scene: &Scene, index: usize, cut: &Cut, severity: Severity, place: Rect) -> Defect {
    let (layout, cutter) = (scene.layout, cut.by.unwrap_or(index));
    let name = layout.name(cutter);
    let is_shortened = || scene.path(index, cutter + 1).any(|at| scene.style(at).ellipsis);
    let scrolls = if cut.side.is_across() { scene.style(cutter).overflow_x } else { scene.style(cutter).overflow_y };
    let advice = match cut.side {
        _ if scrolls == Overflow::Scroll => format!(
            "{name} cannot scroll back past its start. Centre with `safe center` or auto margins, and avoid negative offsets."
        ),
        _ if scene.path(index, cutter + 1).any(|at| scene.style(at).is_out_of_flow()) => {
            format!("{name} hides its overflow. Let it show, or place this outside it.")
        }
        Side::Top | Side::Bottom => format!(
            "{name} hides its overflow. Use min-height in place of height, or `line-clamp` if it is meant to be shortened."
        ),
        _ if is_shortened() => {
            format!("{name} hides the ellipsis too. Give the flex or grid items between the two `min-width: 0`.")
        }
        _ if cutter != index => {
            format!("{name} hides its overflow. Let its content wrap or shrink, or give it `overflow-x: auto`.")
        }
        _ => format!(
            "{name} hides its overflow. Let it wrap or widen the box. If it is meant to be shortened, add \
             `text-overflow: ellipsis`."
        ),
    };
    let description = match scene.is_words(index) {
        true => format!("Text is cut off: {}", layout.describe(index)),
        false => format!("A control is cut off: {}", layout.describe(scene.nodes[index].control.unwrap_or(index))),
    };
    Defect::new(severity, layout.signature(cutter), description)
        .at(index, place)
        .with_symptom(SymptomKind::Cut, &[index])
        .advise(advice)
}
