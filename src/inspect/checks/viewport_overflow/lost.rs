//! What the side of the window cuts off, with no way to scroll to it.

use super::excess;
use crate::{
    evidence::{Rect, Severity, page::Transform},
    inspect::scene::{Cut, LEAST_SIZE, Mark, Paint, SLACK, Scene},
};

/// So much of a line's end, in ems, is most of a letter.
const LETTER: f64 = 0.4;
/// So much, in ems, is a short word.
const WORD: f64 = 2.0;
/// A control that is cut by no more than this has lost only its border.
const BORDER: f64 = 4.0;
/// A picture as wide as this share of the window is a banner, which is cropped on purpose.
const BANNER: f64 = 0.6;
/// A picture looks cut once it has lost this share and this many pixels.
const CUT_PICTURE: (f64, f64) = (0.1, 6.0);
/// A picture no larger than this is an icon, which is useless once it has lost a third.
const ICON: (f64, f64) = (48.0, 0.33);

/// Text or a control that paints nothing, since it is in the part of a wide box that a wrapper of the page hides.
pub fn unpainted(scene: &Scene, index: usize) -> Option<Mark> {
    let (element, node) = (scene.element(index), &scene.nodes[index]);
    let (paint, full, clip) = match element.lines.first() {
        Some(&line) if scene.is_words(index) => (Paint::Text, line, node.inner_clip),
        _ if element.control => (Paint::Control, element.rect, node.clip),
        _ => return None,
    };
    let (left, right) = scene.window_sides();
    let band = Rect { x: left, width: right - left, ..full };
    let is_past = |rect: Rect| rect.x >= right - SLACK || rect.right() <= left + SLACK;
    if node.hidden
        || scene.style(index).invisible
        || full.width.min(full.height) < LEAST_SIZE
        || !is_past(full)
        || full.intersection(&clip).is_some()
        || band.intersection(&clip)?.intersection(&scene.picture)?.area() < band.area() / 2.0
    {
        return None;
    }
    let mut around = scene.layout.lineage(index).map(|at| scene.element(at).rect);
    let is_in_wide_box = around.any(|rect| !is_past(rect) && excess(scene, &rect) > SLACK);
    is_in_wide_box.then_some(Mark { element: index, paint, full, shown: full, fill: 0.0 })
}

/// How bad it is that a mark is cut. Decoration, slides and closed drawers lose nothing.
pub fn severity(scene: &Scene, mark: &Mark, cut: &Cut) -> Option<Severity> {
    let (index, node) = (mark.element, &scene.nodes[mark.element]);
    if node.turned || scene.is_in_drawing(index) {
        return None;
    }
    if mark.paint == Paint::Picture {
        return of_picture(scene, mark, cut);
    }
    let is_far_left = mark.full.right() <= scene.window_sides().0;
    if node.decorative || is_far_left || scene.can_bring_back(index, cut) {
        return None;
    }
    // What has been shifted may be on a surface that the user drags.
    let is_shifted =
        scene.path(index, cut.by.unwrap_or(0)).any(|at| scene.style(at).transform == Some(Transform::Moved));
    let grade = |is_much: bool| if is_much && !is_shifted { Severity::High } else { Severity::Medium };
    let size = scene.style(index).font_size;
    let is_hidden = |part: Rect| part.width > size && !scene.shows_text(mark, &part);
    match mark.paint {
        Paint::Text if cut.past < size * LETTER || mark.shown.intersection(&scene.picture).is_some_and(is_hidden) => {
            None
        }
        Paint::Text => Some(grade(cut.past > size * WORD && !scene.element(index).is_pseudo())),
        Paint::Control if cut.past > BORDER => Some(grade(cut.past > mark.full.width / 2.0)),
        _ => None,
    }
}

fn of_picture(scene: &Scene, mark: &Mark, cut: &Cut) -> Option<Severity> {
    let (index, frame) = (mark.element, cut.by.unwrap_or(0));
    let seen = mark.shown.intersection(&scene.picture)?;
    let is_moved = |at: usize| scene.style(at).is_out_of_flow() || scene.style(at).transform.is_some();
    // An icon belongs to the words beside it, wherever it was put. Other ornaments are placed to bleed off the page.
    let beside = Rect { x: seen.x - ICON.0, width: seen.width + 2.0 * ICON.0, ..seen };
    let is_its_text = |text: &Mark| {
        text.paint == Paint::Text && scene.layout.parent(index).is_some_and(|up| scene.layout.holds(up, text.element))
    };
    let is_icon = mark.full.width.max(mark.full.height) <= ICON.0
        && (scene.nodes[index].control.is_some() || scene.marks_in(beside).any(is_its_text));
    if is_icon && cut.share >= ICON.1 {
        let is_put_away = scene.layout.parent(index).is_some_and(|up| scene.can_bring_back(up, cut));
        return (!is_put_away && scene.has_ink(&seen.grown(1.0))).then_some(Severity::Low);
    }
    if scene.nodes[index].decorative || cut.past < CUT_PICTURE.1 || scene.can_bring_back(index, cut) {
        return None;
    }
    if scene.outgrown_column(mark).is_some() {
        return Some(Severity::Medium);
    }
    let is_meant = scene.path(index, frame).any(is_moved) || mark.full.width >= scene.layout.viewport.width * BANNER;
    (!is_meant && cut.share > CUT_PICTURE.0).then_some(Severity::Low)
}
