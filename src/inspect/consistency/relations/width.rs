//! Boxes that are stacked from one edge end at one edge.

use crate::{
    evidence::Category,
    inspect::{
        consistency::{
            Kind, Relation,
            structure::{Direction, Group, Item, Shape, Structure},
        },
        scene::SLACK,
    },
};

pub static KIND: Kind = Kind {
    name: "width",
    rule: "uneven-size",
    category: Category::Layout,
    fault: "Uneven size: {element} is wider or narrower than {other} and the others like it",
    unit: " px of difference in width",
    advice: "Give it the width and the box-sizing that the others have.",
};

/// A step in a straight edge shows from this size.
const TOLERANCE: f64 = 4.0;
/// Padding and borders that were not counted make up to this much. More is another width, as a postcode's field has.
const NEAR_MISS: f64 = 32.0;

pub fn measure(page: &Structure) -> Vec<Relation> {
    let stacks = page.groups.iter().filter(|group| group.direction == Direction::Down);
    stacks.filter_map(|group| of_stack(page, group)).flatten().collect()
}

fn of_stack(page: &Structure, group: &Group) -> Option<Vec<Relation>> {
    // Buttons and tags are as wide as their words.
    let is_sized =
        |item: &&Item| matches!(item.main.shape, Shape::Field | Shape::Panel) && page.surfaces[item.main.element].boxed;
    let typical = group.typical(|item| item.main.rect.width).filter(is_sized)?.main;
    let relation = |member: &Item| {
        let (own, deviation) = (member.main, (member.main.rect.width - typical.rect.width).abs());
        let fits_content = matches!(page.scene.element(own.element).tag.as_str(), "select" | "table" | "img");
        let is_elsewhere = (own.rect.x - typical.rect.x).abs() > SLACK;
        KIND.between(own.element, typical.element, own.rect)
            .off_by(deviation, TOLERANCE)
            .meant_if(deviation > NEAR_MISS || fits_content || is_elsewhere)
    };
    Some(group.members.iter().filter(is_sized).map(relation).collect())
}
