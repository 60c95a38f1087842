//! Controls that stand together have one height, and so have like boxes.

use crate::{
    evidence::Category,
    inspect::consistency::{
        Kind, Relation,
        structure::{Direction, Group, Item, Shape, Structure},
    },
};

pub static KIND: Kind = Kind {
    name: "height",
    rule: "uneven-size",
    category: Category::Layout,
    fault: "Uneven size: {element} is taller or shorter than {other}",
    unit: " px of difference in height",
    advice: "Give them the same height, or the same font size, line height, padding and border.",
};

/// Between boxes that are apart, a difference of 2 px at each edge is the least that shows.
const TOLERANCE: f64 = 4.0;
/// Between boxes that are joined, any step shows.
const JOINED_TOLERANCE: f64 = 2.0;
/// Controls no further apart than this are used together.
const NEAR: f64 = 16.0;
/// A control that is less than this share of the other's height is a small one on purpose.
const MINOR: f64 = 0.6;

pub fn measure(page: &Structure) -> Vec<Relation> {
    let pairs = page.neighbours().filter_map(|(_, left, right)| of_pair(left, right));
    pairs.chain(page.groups.iter().filter_map(|group| of_group(page, group)).flatten()).collect()
}

fn of_pair(left: &Item, right: &Item) -> Option<Relation> {
    let (a, b) = (left.right, right.left);
    let gap = b.rect.x - a.rect.right();
    if !(left.one_line && right.one_line && a.is_box() && b.is_box()) || gap > NEAR {
        return None;
    }
    let (is_joined, heights) = (gap < 1.0, [a.rect.height, b.rect.height]);
    let is_minor = heights[0].min(heights[1]) < heights[0].max(heights[1]) * MINOR;
    let are_controls = (a.is_control() && b.is_control()) || (is_joined && [a.shape, b.shape].contains(&Shape::Field));
    let relation = KIND.between(b.element, a.element, a.rect.union(&b.rect));
    let relation =
        relation.off_by((heights[0] - heights[1]).abs(), if is_joined { JOINED_TOLERANCE } else { TOLERANCE });
    Some(relation.meant_if(is_minor || !are_controls))
}

fn of_group(page: &Structure, group: &Group) -> Option<Vec<Relation>> {
    let typical = group.typical(|item| item.main.rect.height).filter(|item| item.main.is_box())?;
    let relation = |member: &Item| {
        let is_peer = !page.are_variants(member, typical)
            || (member.main.shape == Shape::Field && group.direction == Direction::Down);
        let deviation = (member.main.rect.height - typical.main.rect.height).abs();
        // Browsers give a list and a text field other heights, which hardly shows when one is below the other.
        let tag = |item: &Item| &page.scene.element(item.main.element).tag;
        KIND.between(member.main.element, typical.main.element, member.main.rect)
            .off_by(deviation, TOLERANCE)
            .low_if(group.direction == Direction::Down && tag(member) != tag(typical))
            .meant_if(!is_peer || !member.main.is_control())
    };
    Some(group.members.iter().filter(|member| member.main.shape == typical.main.shape).map(relation).collect())
}
