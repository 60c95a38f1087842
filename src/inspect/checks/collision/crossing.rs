//! Two controls whose borders cross.

use super::Meeting;
use crate::{
    evidence::Severity,
    inspect::{
        defect::Defect,
        scene::{MAX_CONTROL_HEIGHT, Mark, Paint, Scene},
    },
};

/// The buttons of a group share a border, which is no thicker than this.
const SHARED_BORDER: f64 = 2.5;
/// A button that is pinned to a corner, as one that removes or closes is, is no larger than this.
const CORNER_BUTTON: f64 = 32.0;

pub fn check(scene: &Scene, meeting: &Meeting) -> Option<Defect> {
    let Meeting { upper, lower, shared, .. } = *meeting;
    let [over, under] = [upper, lower].map(|mark| scene.nodes[mark.element].control);
    let (over, under) = (over?, under?);
    let is_outline = |mark: &Mark| mark.paint == Paint::Control && scene.style(mark.element).is_painted();
    let is_face =
        |mark: &Mark| (is_outline(mark) || mark.paint == Paint::Picture) && mark.full.height <= MAX_CONTROL_HEIGHT;
    let is_within = |inner: &Mark, outer: &Mark| outer.shown.grown(SHARED_BORDER).contains(&inner.shown);
    if !(is_face(upper) && is_face(lower) && (is_outline(upper) || is_outline(lower)))
        || shared.width.min(shared.height) <= SHARED_BORDER
        || is_within(upper, lower)
        || is_within(lower, upper)
        || scene.branches(over, under).is_none()
    {
        return None;
    }
    let labels = |label: usize, field: usize| {
        let id = scene.element(field).attribute("id");
        !id.is_empty() && scene.element(label).attribute("for") == id
    };
    let is_arranged = meeting.is_arranged(scene);
    let is_pinned = is_arranged
        && upper.full.width.max(upper.full.height) <= CORNER_BUTTON
        && shared.width < upper.full.width
        && shared.height < upper.full.height;
    // Avatars and tabs are fanned out, each by the same negative margin.
    let is_fanned = [meeting.upper_branch, meeting.lower_branch].into_iter().any(|at| scene.style(at).nudged)
        && scene.layout.signature(over) == scene.layout.signature(under)
        && (upper.full.y - lower.full.y).abs() <= SHARED_BORDER;
    let is_seen = scene.has_ink(&shared.grown(SHARED_BORDER)) && !meeting.is_screened(scene);
    (is_seen && !is_pinned && !is_fanned && !labels(over, under) && !labels(under, over))
        .then(|| meeting.defect(scene, Severity::Medium, "runs into"))
}
