//! Text and buttons keep their distance from the side of their box, and from the side of the window.

use crate::{
    evidence::{Category, Rect},
    inspect::{
        consistency::{
            Kind, Relation,
            structure::{Part, ROUND, Shape, Structure},
        },
        scene::SLACK,
    },
};

pub static KIND: Kind = Kind {
    name: "inset",
    rule: "cramped",
    category: Category::Spacing,
    fault: "Cramped: {element} touches the side of {other}",
    unit: " px short of the least padding",
    advice: "Give the box padding on that side.",
};

/// The least padding that looks like padding.
const PADDING: f64 = 3.0;
/// With this much of it missing, the letters touch the edge.
const TOLERANCE: f64 = 2.0;
/// A shorter text, such as a count or an initial, may fill its box.
const MIN_LETTERS: usize = 4;

pub fn measure(page: &Structure) -> Vec<Relation> {
    let texts: Vec<Relation> = page.items.iter().flatten().filter_map(|item| of_text(page, item.element)).collect();
    // Where half of the text begins at the side of the window, the page has no margin that any of it could have lost.
    let is_in_window = |relation: &Relation| page.scene.layout.parent(relation.other).is_none();
    let is_bare = texts.iter().filter(|it| is_in_window(it) && it.is_broken()).count() * 2 >= texts.len();
    let texts = texts.into_iter().map(|relation| {
        let meant = is_bare && is_in_window(&relation);
        relation.meant_if(meant)
    });
    texts.chain(page.boxes().filter_map(|part| of_control(page, part))).collect()
}

/// A control with round corners is made to stand free. One with square corners may be part of the panel's edge.
fn of_control(page: &Structure, part: &Part) -> Option<Relation> {
    let (scene, frame) = (page.scene, page.surfaces[part.element].frame?);
    if !part.is_control() || scene.style(part.element).radius < ROUND || scene.style(part.element).is_inline() {
        return None;
    }
    let (own, outer, [top, right, bottom, left]) = (part.rect, scene.element(frame).rect, scene.style(frame).border);
    let down = [own.y - outer.y - top, outer.bottom() - bottom - own.bottom()];
    let across = [own.x - outer.x - left, outer.right() - right - own.right()];
    let room = down.into_iter().chain(across).reduce(f64::min).filter(|&room| room > -SLACK)?;
    // One that reaches from side to side is a segment of the box.
    let fills = [down, across].iter().any(|sides| sides.iter().all(|&room| room < 2.0 * PADDING));
    let relation = KIND.between(part.element, frame, own).off_by(PADDING - room, TOLERANCE);
    let shows_side = || {
        let (x, y) = (outer.x - PADDING, outer.y - PADDING);
        let (level, upright) = (Rect { height: 2.0 * PADDING, ..outer }, Rect { width: 2.0 * PADDING, ..outer });
        let sides = [
            Rect { y, ..level },
            Rect { y: y + outer.height, ..level },
            Rect { x, ..upright },
            Rect { x: x + outer.width, ..upright },
        ];
        sides.iter().any(|side| side.intersection(&own).is_some() && scene.shows_edge(side, &own))
    };
    let is_unseen = relation.is_broken() && !shows_side();
    Some(relation.meant_if(
        fills || is_unseen || scene.style(frame).scrolls() || scene.style(frame).display.starts_with("table"),
    ))
}

fn of_text(page: &Structure, index: usize) -> Option<Relation> {
    let (scene, surface) = (page.scene, page.surfaces[index]);
    let rtl = scene.style(index).rtl;
    let start = |rect: &Rect| if rtl { -rect.right() } else { rect.x };
    let line = page.lines(index).min_by(|a, b| start(&a.rect).total_cmp(&start(&b.rect)))?;
    let frame = if surface.boxed { Some(index) } else { surface.frame };
    let frame = frame.or_else(|| scene.layout.lineage(index).last())?;
    let (style, is_window) = (scene.style(frame), scene.layout.parent(frame).is_none());
    let outer = if is_window { scene.layout.viewport } else { scene.element(frame).rect };
    let room = start(&line.rect) - start(&outer) - style.border[if rtl { 1 } else { 3 }];
    // A highlight hugs its words, and what passes the edge is for other rules.
    let is_highlight = style.is_inline() && (style.border.contains(&0.0) || outer.height > style.font_size * 2.0);
    if is_highlight || room < -SLACK || !outer.grown(SLACK).contains(&Rect { y: outer.y, height: 0.0, ..line.rect }) {
        return None;
    }
    let side = if rtl { outer.right() } else { outer.x };
    let shows_side = || {
        let (above, height) = (line.rect.y - line.rect.height / 2.0, line.rect.height * 2.0);
        let at_window = side <= scene.window_sides().0 + SLACK || side >= scene.window_sides().1 - SLACK;
        at_window
            || style.border[if rtl { 1 } else { 3 }] > 0.0
            || scene.shows_edge(&Rect::new(side - 2.0, above, 4.0, height), &line.rect.grown(2.0))
    };
    let is_field = page.items[frame].is_some_and(|item| item.main.shape == Shape::Field);
    let is_placed = scene.path(index, frame).any(|at| at != frame && scene.style(at).is_out_of_flow());
    let relation = KIND.between(index, frame, line.rect).off_by(PADDING - room, TOLERANCE);
    let meant = is_field
        || is_placed
        || scene.element(index).text.chars().count() < MIN_LETTERS
        || page.is_in(index, &["pre"])
        || (relation.is_broken() && !shows_side());
    Some(relation.meant_if(meant).low_if(style.display.starts_with("table")))
}
