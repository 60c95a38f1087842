//! A caption stands under or over its picture.

use super::least;
use crate::{
    evidence::Category,
    inspect::consistency::{
        Kind, Relation,
        structure::{Shape, Structure, middle},
    },
};

pub static KIND: Kind = Kind {
    name: "caption",
    rule: "misaligned",
    category: Category::Layout,
    fault: "Out of line: {element} is not aligned with its caption, {other}",
    unit: " px from a shared edge or centre",
    advice: "Align the picture and its caption in the same way: centre both, or start both at the same edge.",
};

/// A caption often has padding of its own, up to about this much.
const TOLERANCE: f64 = 24.0;

pub fn measure(page: &Structure) -> Vec<Relation> {
    let scene = page.scene;
    let relation = |index: usize| {
        let (caption, figure) = (page.items[index]?, scene.layout.parent(index)?);
        let others = scene.nodes[figure].children.iter().filter(|&&child| child != index);
        let shown: Vec<_> = others.filter_map(|&child| page.items[child]).collect();
        let picture =
            shown.iter().map(|item| item.main).find(|part| matches!(part.shape, Shape::Picture | Shape::Icon))?;
        let (a, b) = (shown.iter().fold(picture.rect, |all, item| all.union(&item.rect)), caption.rect);
        let is_beside = a.y < b.bottom() && b.y < a.bottom();
        let is_under = a.x <= b.x && b.right() <= a.right();
        let off_centre = middle(&a).0 - middle(&b).0;
        let edges = [a.x - b.x, a.right() - b.right()].into_iter().filter(|_| !scene.style(index).centred);
        let deviation = least(edges.chain([off_centre]));
        Some(
            KIND.between(picture.element, index, a.union(&b))
                .off_by(deviation, TOLERANCE)
                .meant_if(is_beside || is_under),
        )
    };
    (0..scene.nodes.len()).filter(|&index| scene.element(index).tag == "figcaption").filter_map(relation).collect()
}
