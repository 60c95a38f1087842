//! Content that sticks out of a container that the user can see.

use crate::{
    evidence::{
        Rect, Severity,
        page::{Position, SymptomKind},
    },
    inspect::{
        defect::Defect,
        scene::{Mark, Paint, Scene},
    },
};

/// Less than this many pixels outside is not noticed.
const NOTICED: f64 = 3.0;
/// How far a ribbon or a tab may be set out of the side of its box.
const MAX_BLEED: f64 = 24.0;

pub fn check(scene: &Scene) -> Vec<Defect> {
    scene.marks.iter().filter_map(|mark| protrusion(scene, mark)).collect()
}

fn protrusion(scene: &Scene, mark: &Mark) -> Option<Defect> {
    let index = mark.element;
    let container = container_of(scene, mark)?;
    let (frame, rect) = (scene.element(container).rect, mark.shown);
    let sides = [
        (
            "right",
            Rect::from_edges(frame.right().max(rect.x), rect.y, rect.right(), rect.bottom()),
            rect.right() - frame.right(),
        ),
        ("left", Rect::from_edges(rect.x, rect.y, frame.x.min(rect.right()), rect.bottom()), frame.x - rect.x),
        (
            "bottom",
            Rect::from_edges(rect.x, frame.bottom().max(rect.y), rect.right(), rect.bottom()),
            rect.bottom() - frame.bottom(),
        ),
        ("top", Rect::from_edges(rect.x, rect.y, rect.right(), frame.y.min(rect.bottom())), frame.y - rect.y),
    ];
    let (side, outside, past) =
        sides.into_iter().max_by(|a, b| a.2.total_cmp(&b.2)).filter(|side| side.2 >= NOTICED)?;
    let edge = match side {
        "right" => Rect { x: frame.right() - 3.0, width: 6.0, ..frame },
        "left" => Rect { x: frame.x - 3.0, width: 6.0, ..frame },
        "bottom" => Rect { y: frame.bottom() - 3.0, height: 6.0, ..frame },
        _ => Rect { y: frame.y - 3.0, height: 6.0, ..frame },
    };
    let is_seen = match mark.paint {
        Paint::Text => scene.shows_text(mark, &outside),
        _ => scene.has_ink(&outside.grown(1.0).intersection(&outside_of(&edge, side))?),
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
        ("top" | "bottom", _) => format!(
            "Let {name} grow with its content: min-height in place of height, and `display: flow-root` if \
             it holds floats."
        ),
        (_, Paint::Text) => {
            format!("Let the text wrap (`overflow-wrap: anywhere`, no `white-space: nowrap`), or let {name} grow.")
        }
        _ => format!("Give it `max-width: 100%` and `box-sizing: border-box`, or let {name} grow or wrap."),
    };
    let severity = if past < 8.0 { Severity::Low } else { Severity::Medium };
    let defect = Defect::new(
        severity,
        layout.signature(container),
        format!("{} sticks out of the {side} of {name}", layout.describe(index)),
    )
    .at(index, rect)
    .with_symptom(SymptomKind::Outside, &[index])
    .measured(format!("{past:.0} px outside"))
    .advise(advice);
    Some(defect)
}

/// Everything past a strip along one side of a box.
fn outside_of(edge: &Rect, side: &str) -> Rect {
    const FAR: f64 = 1e6;
    match side {
        "right" => Rect::from_edges(edge.right() - 2.0, -FAR, FAR, FAR),
        "left" => Rect::from_edges(-FAR, -FAR, edge.x + 2.0, FAR),
        "bottom" => Rect::from_edges(-FAR, edge.bottom() - 2.0, FAR, FAR),
        _ => Rect::from_edges(-FAR, -FAR, FAR, edge.y + 2.0),
    }
}

/// The nearest box around it that is filled or outlined. One that clips lets nothing out.
fn container_of(scene: &Scene, mark: &Mark) -> Option<usize> {
    let around = scene.layout.lineage(mark.element).skip(usize::from(mark.paint != Paint::Text));
    let mut around =
        around.take_while(|&at| !scene.nodes[at].clips && !matches!(scene.element(at).tag.as_str(), "body" | "html"));
    around.find(|&at| {
        let (style, rect) = (scene.style(at), scene.element(at).rect);
        let is_outlined = style.box_shadow || style.border.iter().filter(|&&width| width > 0.0).count() >= 3;
        let is_filled = style.background.alpha() > 0.0 || style.background_image;
        // A table's rows and groups are not around the cells that span them.
        let is_box = !style.is_inline() && !style.display.starts_with("table-row") && !style.invisible;
        (is_outlined || is_filled) && is_box && rect.width.min(rect.height) >= 8.0
    })
}

/// Badges, ribbons, menus and avatars are placed across edges on purpose. Bare text that an edge runs through is not.
fn is_meant(scene: &Scene, mark: &Mark, container: usize) -> bool {
    let mut between = scene.path(mark.element, container + 1);
    let Some(placed) = between.find(|&at| scene.is_placed(at) && !is_grid_gutter(scene, at)) else { return false };
    let frame = scene.element(container).rect;
    let is_crossed = mark.shown.intersection(&frame).is_some_and(|inside| inside.area() > mark.shown.area() * 0.1);
    let is_words = mark.paint == Paint::Text && scene.element(mark.element).text.chars().count() > 3;
    // Designs lift things over an edge, and bleed them a little; they do not shove words or controls out sideways.
    let has_words =
        is_words || scene.element(mark.element).control || scene.element(mark.element).text.chars().count() > 3;
    let is_sideways = (frame.x - mark.shown.x).max(mark.shown.right() - frame.right()) > MAX_BLEED;
    let is_shoved = has_words
        && is_sideways
        && !scene.path(mark.element, container + 1).any(|at| scene.style(at).is_out_of_flow())
        && !scene.is_in_carousel(mark.element, container);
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
