//! Controls that are joined have square corners where they meet.

use crate::{
    evidence::Category,
    inspect::{
        consistency::{
            Kind, Relation,
            structure::{Item, ROUND, Structure},
        },
        scene::SLACK,
    },
};

pub static KIND: Kind = Kind {
    name: "joint",
    rule: "broken-border",
    category: Category::Layout,
    fault: "Broken outline: round corners leave a notch where {element} is joined to {other}",
    unit: " px of radius at the joint",
    advice: "Take the radius off the corners at which the members of a group meet.",
};

pub fn measure(page: &Structure) -> Vec<Relation> {
    page.neighbours().filter_map(|(_, left, right)| of_pair(page, left, right)).collect()
}

fn of_pair(page: &Structure, left: &Item, right: &Item) -> Option<Relation> {
    let (a, b) = (left.right, right.left);
    let is_joined = (b.rect.x - a.rect.right()).abs() <= SLACK && (a.rect.height - b.rect.height).abs() <= SLACK;
    if !(is_joined && a.is_box() && b.is_box() && (a.is_control() || b.is_control())) {
        return None;
    }
    let ([_, a_top, a_bottom, _], [b_top, _, _, b_bottom]) =
        (page.scene.style(a.element).radii(), page.scene.style(b.element).radii());
    let (before, after) = (a_top.min(a_bottom), b_top.min(b_bottom));
    let (round, other) = if before > after { (a, b) } else { (b, a) };
    let relation = KIND.between(round.element, other.element, a.rect.union(&b.rect)).off_by(before.max(after), ROUND);
    // Two of a kind that are both round were not meant to be joined, which is a matter for `separation`.
    Some(relation.meant_if(before.min(after) >= ROUND && a.shape == b.shape).low_if(true))
}
