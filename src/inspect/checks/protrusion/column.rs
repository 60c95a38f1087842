//! What is wider than the column that it is in. A column has no edge to see, but the text around it shows its width.

use crate::{
    evidence::{Severity, page::SymptomKind},
    inspect::{
        defect::Defect,
        scene::{Mark, SLACK, Scene, Side},
    },
};

/// A page's margin is at least this wide, so that losing it at one side makes the page look lopsided.
const MARGIN: f64 = 12.0;

/// A picture or a video that is wider than its column of text, whether it then sticks out or is cut off.
pub fn picture(scene: &Scene, mark: &Mark) -> Option<Defect> {
    let (index, layout) = (mark.element, scene.layout);
    let (column, past) = scene.outgrown_column(mark)?;
    let (left, right) = scene.window_sides();
    // One that reaches the side of the window makes the page overflow, which another rule reports.
    let is_in_window = mark.shown.x > left + SLACK && mark.shown.right() < right - SLACK;
    let is_slide = scene.is_on_track(index, column, Side::Right);
    if !is_in_window || is_slide || !scene.can_see(&mark.shown) || !scene.has_ink(&mark.shown.grown(SLACK)) {
        return None;
    }
    let description = format!("{} is wider than its column, {}", layout.describe(index), layout.name(column));
    let defect = Defect::new(Severity::Medium, layout.signature(column), description)
        .at(index, mark.shown)
        .with_symptom(SymptomKind::Outside, &[index])
        .measured(format!("{past:.0} px outside"))
        .advise("Give it `max-width: 100%` and `height: auto`.");
    Some(defect)
}

/// A block that is too wide for its parent by just the page's margin, so that it runs up to one side of the window.
pub fn block(scene: &Scene, index: usize) -> Option<Defect> {
    let (layout, (left, right)) = (scene.layout, scene.window_sides());
    let parent = layout.parent(index).filter(|&parent| !scene.style(parent).is_inline() && !scene.is_placed(index))?;
    let (rect, frame) = (scene.element(index).rect, scene.element(parent).rect);
    let is_lopsided = frame.x - left >= MARGIN
        && right - frame.right() >= MARGIN
        && rect.width - frame.width >= MARGIN
        && ((rect.right() - right).abs() <= SLACK || (rect.x - left).abs() <= SLACK);
    let shown = scene
        .shown(index)
        .filter(|shown| is_lopsided && shown.grown(SLACK).contains(&rect) && !scene.spans_window(index))?;
    let touches = |mark: &Mark| {
        layout.holds(index, mark.element) && (right - mark.shown.right()).min(mark.shown.x - left) < MARGIN / 2.0
    };
    if !scene.has_words(index) || !scene.marks_in(shown).any(touches) {
        return None;
    }
    let name = layout.name(index);
    let description = format!("{name} is wider than {}, and runs up to the side of the viewport", layout.name(parent));
    let defect = Defect::new(Severity::Low, layout.signature(parent), description)
        .at(index, shown)
        .measured(format!("{:.0} px outside", rect.width - frame.width))
        .advise(format!("Take the width or min-width off {name}, or give it `max-width: 100%`."));
    Some(defect)
}
