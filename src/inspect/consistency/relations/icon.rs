//! The icons of a list or a bar have one size.

use crate::{
    evidence::{Category, Rect},
    inspect::consistency::{
        Kind, Relation,
        structure::{Group, Item, Shape, Structure},
    },
};

pub static KIND: Kind = Kind {
    name: "icon",
    rule: "uneven-size",
    category: Category::Layout,
    fault: "Uneven size: {element} is larger or smaller than {other} and the other icons",
    unit: "% of difference in size",
    advice: "Give it the width and height of the others. In a flex row, give it flex: none so that it cannot shrink.",
};

/// In percent. The icons of one set differ by less, and so do its neighbouring sizes, such as 16 px and 20 px.
const TOLERANCE: f64 = 30.0;

pub fn measure(page: &Structure) -> Vec<Relation> {
    page.groups.iter().filter_map(|group| of_group(page, group)).flatten().collect()
}

fn of_group(page: &Structure, group: &Group) -> Option<Vec<Relation>> {
    let typical = group.typical(|item| item.left.rect.width).filter(|item| item.left.shape == Shape::Icon)?;
    let tag = |item: &Item| &page.scene.element(item.left.element).tag;
    let apart = |a: f64, b: f64| (a.max(b) / a.min(b) - 1.0) * 100.0;
    let relation = |member: &Item| {
        let (own, usual) = (member.left, typical.left);
        let length = |rect: Rect| rect.width.max(rect.height);
        // An icon with a larger box may have more margin in it, and look the same.
        let deviation = apart(own.rect.width, usual.rect.width).min(apart(length(own.ink), length(usual.ink)));
        KIND.between(own.element, usual.element, own.rect)
            .off_by(deviation.round(), TOLERANCE)
            .meant_if(page.are_variants(member, typical))
    };
    let is_icon = |item: &&Item| matches!(item.left.shape, Shape::Icon | Shape::Picture) && tag(item) == tag(typical);
    Some(group.members.iter().filter(is_icon).map(relation).collect())
}
