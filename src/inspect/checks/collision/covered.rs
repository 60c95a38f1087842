//! A box or picture painted over text, a control or a picture.

use super::Meeting;
use crate::{
    evidence::{Severity, page::Position},
    inspect::{
        defect::Defect,
        scene::{MOSTLY, OPAQUE, Paint, Scene},
    },
};

/// Boxes that are set against each other may be this many pixels off.
const FIT: f64 = 2.0;
/// Layers of one stack may differ by this much, for a border or a shadow.
const STACK_FIT: f64 = 4.0;
/// An overlap thinner than this reads as two things that touch.
const NOTICED: f64 = 5.0;
/// A control smaller than this is a native checkbox or radio button, which designs draw their own over.
const NATIVE_CONTROL: f64 = 24.0;
/// A letter is lost under a cover of this many ems, over this share of the line's height.
const LETTER: (f64, f64) = (0.5, 0.35);
/// A cover of this many ems hides a word, and a picture of no more is an icon.
const WORD: f64 = 3.0;
/// Text of no more characters than this is initials or a count.
const INITIALS: usize = 2;

pub fn check(scene: &Scene, meeting: &Meeting) -> Option<Defect> {
    let Meeting { upper, lower, shared, .. } = *meeting;
    if upper.fill < OPAQUE
        || scene.nodes[lower.element].decorative
        || scene.style(upper.element).shaped
        || ((is_stack(scene, meeting) || is_stowed(scene, meeting)) && !is_sunken_dialog(scene, meeting))
    {
        return None;
    }
    let severity = match lower.paint {
        Paint::Text => over_text(scene, meeting)?,
        _ => {
            // A button within a field, a badge on a button and a caption on a picture are put there.
            let is_most = lower.paint == Paint::Control
                && shared.area() > lower.shown.area() * MOSTLY
                && upper.paint == Paint::Box;
            let is_accident = !meeting.is_arranged(scene) && !lower.shown.grown(1.0).contains(&upper.shown);
            let is_native = lower.shown.width.max(lower.shown.height) < NATIVE_CONTROL
                || scene.layout.lineage(upper.element).any(|up| scene.element(up).tag == "label");
            let is_plain = shared.width.min(shared.height) >= NOTICED && scene.has_ink(&shared.grown(FIT));
            ((is_most || is_accident) && is_plain && !is_native).then_some(Severity::Medium)?
        }
    };
    (!meeting.is_screened(scene)).then(|| meeting.defect(scene, severity, "covers"))
}

fn over_text(scene: &Scene, meeting: &Meeting) -> Option<Severity> {
    let Meeting { upper, lower, shared, .. } = *meeting;
    let (size, depth) = (scene.style(lower.element).font_size, shared.height / lower.full.height);
    let text = scene.element(lower.element);
    if shared.width < size * LETTER.0 || depth < LETTER.1 || !scene.is_words(lower.element) {
        return None;
    }
    let cover = scene.style(upper.element);
    let is_see_through = upper.paint == Paint::Picture || cover.background.alpha() < OPAQUE || cover.filtered;
    if is_see_through && scene.shows_text(lower, &shared) {
        // Through a transparent picture the text still reads, unless the picture has something of its own there.
        let is_icon =
            upper.shown.width.max(upper.shown.height) <= size * WORD && shared.width >= upper.shown.width / 2.0;
        let is_in_the_way = upper.paint == Paint::Picture
            && !upper.shown.contains(&lower.shown)
            && text.text.len() > INITIALS + 1
            && (is_icon || scene.shows_picture_at(upper, lower));
        return is_in_the_way.then_some(Severity::Medium);
    }
    let is_initials = text.text.chars().count() <= INITIALS;
    // Avatars are fanned out, and badges are pinned across their corners.
    if is_initials && cover.radius > 0.0 && meeting.is_arranged(scene) {
        return None;
    }
    let is_much =
        depth >= MOSTLY && !is_initials && (shared.width >= size * WORD || shared.width >= lower.full.width / 2.0);
    // A panel down the side of an editor can usually be dragged away.
    let panel = meeting.upper_branch;
    let can_go =
        scene.is_side_panel(panel) && (scene.style(panel).position != Position::Fixed || scene.can_be_closed(panel));
    // A box that floats with content of its own may be one that goes away in a manner that the page does not show.
    let floats = scene.path(upper.element, panel).any(|at| {
        let style = scene.style(at);
        style.is_out_of_flow() && style.radius > 0.0 && !scene.is_bar(at) && scene.has_words(at)
    });
    let is_estimate = text.is_pseudo() || scene.field_of(lower.element).is_some();
    Some(if is_much && !can_go && !floats && !is_estimate { Severity::High } else { Severity::Medium })
}

/// A menu behind the page, a footer that scrolling uncovers, the actions behind a row that can be swiped: a positioned
/// panel that waits wholly behind a box.
fn is_stowed(scene: &Scene, meeting: &Meeting) -> bool {
    let Meeting { upper, lower, lower_branch, .. } = *meeting;
    let is_behind = |panel: usize| {
        let (style, rect) = (scene.style(panel), scene.element(panel).rect);
        let cover = upper.full.grown(FIT);
        let is_along_side = rect.height >= upper.full.height - FIT;
        let is_covered_across = cover.x <= rect.x && cover.right() >= rect.right();
        let (left, right) = scene.window_sides();
        let is_at_side = rect.x <= left || rect.right() >= right;
        match style.position {
            Position::Fixed | Position::Sticky => is_covered_across && is_at_side && !scene.is_top_bar(panel),
            Position::Absolute => cover.contains(&rect) && is_along_side,
            _ => false,
        }
    };
    let is_pinned = |index: usize| scene.style(index).position == Position::Fixed;
    scene.path(lower.element, lower_branch).any(is_behind)
        && !scene.path(upper.element, meeting.upper_branch).any(is_pinned)
}

/// A dialog is never meant to lie behind the page.
fn is_sunken_dialog(scene: &Scene, meeting: &Meeting) -> bool {
    let is_in_dialog = |inner: usize, outer: usize| scene.path(inner, outer).any(|index| scene.is_dialog(index));
    is_in_dialog(meeting.lower.element, meeting.lower_branch)
        && !is_in_dialog(meeting.upper.element, meeting.upper_branch)
}

/// Slides, the faces of a card, and an avatar over its initials: one thing that takes the exact place of another.
fn is_stack(scene: &Scene, meeting: &Meeting) -> bool {
    let (over, under) = (scene.element(meeting.upper_branch), scene.element(meeting.lower_branch));
    let coincide = |other: usize| {
        let other = scene.element(other).rect;
        over.rect.grown(STACK_FIT).contains(&other) && other.grown(STACK_FIT).contains(&over.rect)
    };
    let has_content = meeting.upper.paint == Paint::Picture
        || scene.style(meeting.upper.element).background_image
        || scene
            .marks_in(over.rect)
            .any(|mark| mark.paint != Paint::Box && scene.layout.holds(meeting.upper_branch, mark.element));
    has_content
        && !scene.layout.holds(meeting.upper_branch, meeting.lower_branch)
        && (coincide(meeting.lower_branch) || under.parent.is_some_and(coincide))
}
