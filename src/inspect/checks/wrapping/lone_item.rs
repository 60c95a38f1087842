//! One item that has dropped from a row of its like.

use crate::{
    evidence::{
        Rect, Severity,
        page::{MAX_ITEM_HEIGHT, SymptomKind},
    },
    inspect::{
        defect::Defect,
        scene::{SLACK, Scene},
    },
};

/// Items are alike if their heights differ by no more than this share.
const ALIKE: f64 = 0.35;
/// An item that takes more than this share of the row looks as if it were meant to have a line of its own.
const OWN_LINE: f64 = 0.6;
/// Unless the items together take this share of the row, it was not for lack of room that the last one dropped.
const FULL_ROW: f64 = 0.7;

pub fn check(scene: &Scene, row: usize) -> Option<Defect> {
    let takes_room = |&index: &usize| {
        let (rect, style) = (scene.element(index).rect, scene.style(index));
        rect.width > 1.0 && rect.height > 1.0 && !style.invisible && !style.is_out_of_flow()
    };
    let items: Vec<usize> = scene.nodes[row].children.iter().copied().filter(takes_room).collect();
    let (&last, rest) = items.split_last().filter(|(_, rest)| rest.len() >= 2)?;
    let rect = |index: usize| scene.element(index).rect;
    let (alone, style) = (rect(last), scene.style(last));
    let line = rest.iter().map(|&index| rect(index)).reduce(|all, next| all.union(&next))?;
    let shared_bottom = rest.iter().map(|&index| rect(index).bottom()).fold(f64::MAX, f64::min);
    let is_one_row = rest.iter().all(|&index| rect(index).y < shared_bottom - SLACK);
    // What flows within a sentence wraps as words do.
    let is_in_sentence = scene.style(row).is_inline() && scene.layout.parent(row).is_some_and(|up| scene.is_words(up));
    let flows = style.floats || style.display.starts_with("inline") || scene.style(row).display.ends_with("flex");
    let is_alike = |&index: &usize| {
        let (other, height) = (scene.element(index), rect(index).height);
        other.tag == scene.element(last).tag && (height - alone.height).abs() <= height * ALIKE
    };
    let ends_form = items[items.len() - 2..]
        .iter()
        .all(|&index| matches!(scene.element(index).tag.as_str(), "input" | "select" | "button"));
    let room = scene.layout.lineage(row).map(rect).find(|around: &Rect| around.width >= line.width)?.width;
    let is_lone = is_one_row
        && alone.y >= shared_bottom - SLACK
        && alone.y < line.bottom() + alone.height
        && flows
        && !is_in_sentence
        && alone.height <= MAX_ITEM_HEIGHT
        && alone.width < room * OWN_LINE
        && line.width + alone.width > room * FULL_ROW
        && (rest.iter().all(is_alike) || ends_form)
        && !scene.element(row).text.contains(char::is_alphanumeric);
    let shown = scene.shown(last).filter(|shown| is_lone && scene.has_ink(shown) && !scene.is_under_overlay(last))?;
    let description = format!("{} has wrapped onto a line of its own", scene.layout.describe(last));
    let defect = Defect::new(Severity::Low, scene.layout.signature(row), description)
        .at(last, shown)
        .with_symptom(SymptomKind::Wrapped, &[last])
        .measured(format!("{} of {} items fit in the row", rest.len(), items.len()))
        .advise("Tighten the gaps so that the row fits, or stack or balance the items below a breakpoint.");
    Some(defect)
}
