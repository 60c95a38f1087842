//! Content that passes the left or the right of the window.

use std::collections::BTreeMap;

use super::{
    culprit::{advice, culprit_of, source_of},
    empty, excess, lost, scroll_range,
};
use crate::{
    evidence::{
        Rect, Severity,
        page::{Overflow, SymptomKind},
    },
    inspect::{
        defect::Defect,
        scene::{Mark, Paint, SLACK, Scene, Side},
    },
};

/// A box that is less than this many pixels out looks whole.
const NOTICED: f64 = 5.0;
/// What is further out than this share of the window is missed by those who do not think of scrolling sideways.
const FAR_OUT: f64 = 0.25;

pub fn check(scene: &Scene) -> Vec<Defect> {
    if scene.shot.element.is_some() {
        return Vec::new();
    }
    let unseen: Vec<Mark> = (0..scene.nodes.len()).filter_map(|index| lost::unpainted(scene, index)).collect();
    let mut beyond: Vec<&Mark> =
        scene.marks.iter().chain(&unseen).filter(|mark| excess(scene, &mark.full) > SLACK).collect();
    // The first defect of a cause speaks for it: let that be content, and the furthest out.
    beyond.sort_by_key(|mark| (mark.paint == Paint::Box, -excess(scene, &mark.full) as i64));
    let mut found = BTreeMap::<usize, Defect>::new();
    for (source, defect) in beyond.into_iter().filter_map(|mark| overflow(scene, mark)) {
        let kept = found.entry(source).or_insert_with(|| defect.clone());
        kept.severity = kept.severity.max(defect.severity);
        kept.symptoms.extend(defect.symptoms);
    }
    if found.is_empty() { Vec::from_iter(empty::check(scene)) } else { found.into_values().collect() }
}

fn overflow(scene: &Scene, mark: &Mark) -> Option<(usize, Defect)> {
    let (index, past, (left, right)) = (mark.element, excess(scene, &mark.full), scene.window_sides());
    let (layout, node) = (scene.layout, &scene.nodes[index]);
    let side = if mark.full.right() - right >= left - mark.full.x { Side::Right } else { Side::Left };
    let scroller = page_scroller(scene, mark, side);
    let scrolls = scroller.is_some();
    // A pane may be one that is meant to scroll both ways, as a board is.
    let is_whole_page = scroller.is_some_and(|at| at == 0 || scene.is_page(at)) && !scene.is_in_drawing(index);
    let (severity, effect) = if scrolls {
        let severity = match mark.paint {
            Paint::Text if past < NOTICED => Severity::Low,
            _ if past < NOTICED => return None,
            Paint::Text | Paint::Control if past > (right - left) * FAR_OUT && is_whole_page => Severity::High,
            _ => Severity::Medium,
        };
        (severity, "so the page scrolls sideways".to_owned())
    } else {
        let reach = if mark.paint == Paint::Text { &node.inner_reach } else { &node.reach };
        let cut = reach.cut(&mark.full, side).filter(|cut| scene.is_at_window_side(index, cut))?;
        (
            lost::severity(scene, mark, &cut)?,
            format!("and {} is cut off with no way to scroll to it", layout.describe(index)),
        )
    };
    let culprit = culprit_of(scene, index);
    if !scrolls && scene.is_under_overlay(culprit) {
        return None;
    }
    let (source, name) = (source_of(scene, culprit), layout.name(culprit));
    let own = scene.element(culprit).rect;
    let past = if scrolls { excess(scene, &own).min(scroll_range(scene)).max(past) } else { past };
    let defect =
        Defect::new(severity, layout.signature(source), format!("{name} passes the side of the viewport, {effect}"))
            .at(
                culprit,
                if excess(scene, &own) > SLACK && own.height > SLACK {
                    own
                } else {
                    mark.full.union(&Rect { x: own.x, ..mark.full })
                },
            )
            .measured(format!("{:.0} px beyond a viewport of {:.0} px", past, right - left))
            .advise(advice(scene, index, culprit));
    let defect = if mark.paint == Paint::Box {
        defect.with_symptom(SymptomKind::Scrolls, &[])
    } else {
        defect.with_symptom(SymptomKind::Beyond, &[index])
    };
    Some((source, defect))
}

/// The root or the pane that has to be scrolled, with all of the page in it, to see the mark.
fn page_scroller(scene: &Scene, mark: &Mark, side: Side) -> Option<usize> {
    let contains = |&at: &usize| {
        scene.nodes[at].clips
            && scene.style(at).overflow_x != Overflow::Visible
            && excess(scene, &scene.element(at).rect) <= SLACK
    };
    match scene.holders(mark.element).skip(usize::from(mark.paint != Paint::Text)).find(contains) {
        Some(at) => {
            let is_page =
                (scene.is_page(at) && scene.spans_window(at)) || (scene.is_pane(at) && scene.has_headline(at));
            (is_page && scene.nodes[at].travel[side as usize] > SLACK).then_some(at)
        }
        None => {
            let (left, right) = scene.window_sides();
            let edge = side.of(&Rect::from_edges(left, 0.0, right, 0.0)) + SLACK;
            let is_beyond = side.of(&mark.shown) > edge && scene.nodes[0].reach.limit(side) > edge;
            (is_beyond && !scene.nodes[mark.element].fixed).then_some(0)
        }
    }
}
