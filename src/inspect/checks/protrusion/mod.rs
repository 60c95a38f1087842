//! Content that sticks out of a container that the user can see.

mod column;

use crate::{
    evidence::{
        Rect, Severity,
        page::{Position, SymptomKind},
    },
    inspect::{
        defect::Defect,
        scene::{LEAST_SIZE, Mark, Paint, Scene, Side},
    },
};

/// Less than this many pixels outside is not noticed.
const NOTICED: f64 = 3.0;
/// How far a ribbon or a tab may be set out of the side of its box.
const MAX_BLEED: f64 = 24.0;
/// Less than this many pixels outside looks untidy, not broken.
const PLAIN: f64 = 8.0;
/// A container's edge is looked for this far to either side of where it should be.
const EDGE: f64 = 3.0;
/// A box with this many borders is outlined. With fewer it has rules or dividers.
const OUTLINE: usize = 3;
/// Text with this share inside the box has the edge running through it.
const CROSSED: f64 = 0.1;
/// Text of no more characters than this is a count on a badge.
const COUNT: usize = 3;

pub fn check(scene: &Scene) -> Vec<Defect> {
    let marks = scene.marks.iter().filter_map(|mark| protrusion(scene, mark).or_else(|| column::picture(scene, mark)));
    marks.chain((0..scene.nodes.len()).filter_map(|index| column::block(scene, index))).collect()
}

fn protrusion(scene: &Scene, mark: &Mark) -> Option<Defect> {
    let index = mark.element;
    let container = container_of(scene, mark)?;
    let (frame, rect) = (scene.element(container).rect, mark.shown);
    let past_at = |side: Side| side.of(&rect) - side.of(&frame);
    let side = Side::ALL.into_iter().max_by(|&a, &b| past_at(a).total_cmp(&past_at(b)))?;
    let past = Some(past_at(side)).filter(|&past| past >= NOTICED)?;
    let outside = beyond(&rect, side, side.of(&frame))?;
    let edge = match side {
        Side::Right => Rect { x: frame.right() - EDGE, width: 2.0 * EDGE, ..frame },
        Side::Left => Rect { x: frame.x - EDGE, width: 2.0 * EDGE, ..frame },
        Side::Bottom => Rect { y: frame.bottom() - EDGE, height: 2.0 * EDGE, ..frame },
        Side::Top => Rect { y: frame.y - EDGE, height: 2.0 * EDGE, ..frame },
    };
    let is_seen = match mark.paint {
        Paint::Text => scene.shows_text(mark, &outside),
        _ => scene.has_ink(&beyond(&outside.grown(1.0), side, side.of(&frame) + 1.0)?),
    };
    let is_hidden = || scene.veils(mark).next().is_some() || scene.is_behind_dialog(index);
    if scene.nodes[index].turned
        || is_meant(scene, mark, container)
        || !scene.can_see(&outside)
        || !is_seen
        || !scene.shows_edge(&edge, &rect)
        || is_hidden()
    {
        return None;
    }
    let layout = scene.layout;
    let name = layout.name(container);
    let advice = match (side, mark.paint) {
        (Side::Top | Side::Bottom, _) => format!(
            "Let {name} grow with its content: min-height in place of height, and `display: flow-root` if \
             it holds floats."
        ),
        (_, Paint::Text) => {
            format!("Let the text wrap (`overflow-wrap: anywhere`, no `white-space: nowrap`), or let {name} grow.")
        }
        _ => format!("Give it `max-width: 100%` and `box-sizing: border-box`, or let {name} grow or wrap."),
    };
    let severity = if past < PLAIN { Severity::Low } else { Severity::Medium };
    let defect = Defect::new(
        severity,
        layout.signature(container),
        format!("{} sticks out of the {} of {name}", layout.describe(index), side.name()),
    )
    .at(index, rect)
    .with_symptom(SymptomKind::Outside, &[index])
    .measured(format!("{past:.0} px outside"))
    .advise(advice);
    Some(defect)
}

/// The part of `rect` that is further towards `side` than `edge`.
fn beyond(rect: &Rect, side: Side, edge: f64) -> Option<Rect> {
    let [top, right, bottom, left] =
        Side::ALL.map(|it| if it == side.opposite() { it.of(rect).min(-edge) } else { it.of(rect) });
    Rect::from_edges(-left, -top, right, bottom).intersection(rect)
}

/// The nearest box around it that is filled or outlined. One that clips lets nothing out.
fn container_of(scene: &Scene, mark: &Mark) -> Option<usize> {
    let around = scene.layout.lineage(mark.element).skip(usize::from(mark.paint != Paint::Text));
    let mut around =
        around.take_while(|&at| !scene.nodes[at].clips && !matches!(scene.element(at).tag.as_str(), "body" | "html"));
    around.find(|&at| {
        let (style, rect) = (scene.style(at), scene.element(at).rect);
        let is_outlined = style.box_shadow || style.border.iter().filter(|&&width| width > 0.0).count() >= OUTLINE;
        let is_filled = style.background.alpha() > 0.0 || style.background_image;
        // A table's rows and groups are not around the cells that span them.
        let is_box = !style.is_inline() && !style.display.starts_with("table-row") && !style.invisible;
        (is_outlined || is_filled) && is_box && rect.width.min(rect.height) >= LEAST_SIZE
    })
}

/// Badges, ribbons, menus and avatars are placed across edges on purpose. Bare text that an edge runs through is not.
fn is_meant(scene: &Scene, mark: &Mark, container: usize) -> bool {
    let mut between = scene.path(mark.element, container + 1);
    let Some(placed) = between.find(|&at| scene.is_placed(at) && !is_grid_gutter(scene, at)) else { return false };
    let frame = scene.element(container).rect;
    let is_crossed = mark.shown.intersection(&frame).is_some_and(|inside| inside.area() > mark.shown.area() * CROSSED);
    let is_words = mark.paint == Paint::Text && scene.element(mark.element).text.chars().count() > COUNT;
    // Designs lift things over an edge, and bleed them a little; they do not shove words or controls out sideways.
    let has_words =
        is_words || scene.element(mark.element).control || scene.element(mark.element).text.chars().count() > COUNT;
    let is_sideways = (frame.x - mark.shown.x).max(mark.shown.right() - frame.right()) > MAX_BLEED;
    let is_shoved = has_words
        && is_sideways
        && !scene.path(mark.element, container + 1).any(|at| scene.style(at).is_out_of_flow())
        && !scene.is_on_track(mark.element, container, Side::Right);
    !((is_words && is_crossed) || is_shoved)
        || scene.style(placed).position == Position::Fixed
        || scene.is_in_overlay(mark.element, container + 1)
}

/// Grid systems pull each row out by a negative margin on both sides, which places nothing.
fn is_grid_gutter(scene: &Scene, index: usize) -> bool {
    let (style, rect) = (scene.style(index), scene.element(index).rect);
    let is_wide = scene.layout.parent(index).is_some_and(|parent| rect.width >= scene.element(parent).rect.width);
    style.nudged
        && style.position == Position::Static
        && !style.is_painted()
        && is_wide
        && !scene.nodes[index].children.is_empty()
}
