//! The members of a list start at one edge, and the boxes of a row have one top.

use super::least;
use crate::{
    evidence::{Category, Rect},
    inspect::consistency::{
        Kind, Relation,
        structure::{Direction, Group, Item, Shape, Structure, middle},
    },
};

pub static KIND: Kind = Kind {
    name: "edge",
    rule: "misaligned",
    category: Category::Layout,
    fault: "Out of line: {element} does not line up with {other} and the others like it",
    unit: " px from the edge that the others share",
    advice: "Give it the margin, padding and border width that the others have.",
};

/// A step in a straight edge shows from this size.
const TOLERANCE: f64 = 3.0;
/// From this far in, a member looks nested.
const INDENT: f64 = 8.0;
/// Fields are not nested, but one that is this far from the others is laid out in another way.
const FIELD_INDENT: f64 = 64.0;

pub fn measure(page: &Structure) -> Vec<Relation> {
    let of_group = |group: &Group| match group.direction {
        Direction::Down => starts(page, group),
        Direction::Across => tops(page, group),
    };
    page.groups.iter().filter_map(of_group).flatten().collect()
}

fn starts(page: &Structure, group: &Group) -> Option<Vec<Relation>> {
    let rtl = page.scene.style(group.members[0].element).rtl;
    let sides = |rect: &Rect| if rtl { (-rect.right(), -rect.x) } else { (rect.x, rect.right()) };
    let start = |item: &Item| sides(&item.main.rect).0;
    let typical = group.typical(start)?;
    let shares =
        |side: &dyn Fn(&Item) -> f64| group.members.iter().all(|one| (side(one) - side(typical)).abs() < TOLERANCE);
    let is_set_otherwise = shares(&|item| middle(&item.rect).0) || shares(&|item| sides(&item.rect).1);
    let relation = |member: &Item| {
        let step = start(member) - start(typical);
        let text = |item: &Item| item.main.letters.map(|letters| sides(&letters.rect).0);
        let by_text = text(member).zip(text(typical)).map(|(a, b)| a - b);
        let adorned =
            |item: &Item| page.scene.path(item.main.element, item.element).any(|at| page.scene.element(at).adorned);
        let is_built_alike = (member.left.shape, member.main.shape, adorned(member))
            == (typical.left.shape, typical.main.shape, adorned(typical));
        let is_like_field = member.main.shape == Shape::Field && !page.are_variants(member, typical);
        let is_nested = step.abs() >= if is_like_field { FIELD_INDENT } else { INDENT };
        let is_verbatim = page.is_in(member.main.element, &["pre", "code"]);
        KIND.between(member.main.element, typical.main.element, member.main.rect)
            .off_by(least(by_text.into_iter().chain([step])), TOLERANCE)
            .meant_if(is_set_otherwise || is_nested || is_verbatim || !is_built_alike)
            // Blocks of different kinds have paddings of their own.
            .meant_if(page.kind_of(member.element) != page.kind_of(typical.element) && member.main.shape == Shape::Text)
    };
    Some(group.members.iter().map(relation).collect())
}

/// Lines that stand side by side are a matter for `level`.
fn tops(page: &Structure, group: &Group) -> Option<Vec<Relation>> {
    let typical = group.typical(|item| item.rect.y).filter(|item| !item.one_line && item.main.shape != Shape::Text)?;
    let relation = |member: &Item| {
        let (own, usual) = (member.rect, typical.rect);
        let deviation = least([own.y - usual.y, middle(&own).1 - middle(&usual).1, own.bottom() - usual.bottom()]);
        KIND.between(member.element, typical.element, own)
            .off_by(deviation, TOLERANCE)
            .meant_if(member.main.shape != typical.main.shape || page.are_variants(member, typical))
    };
    Some(group.members.iter().map(relation).collect())
}
