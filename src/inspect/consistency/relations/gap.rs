//! The members of a list or a bar are evenly spaced.

use super::least;
use crate::{
    evidence::{Category, Rect},
    inspect::consistency::{
        Kind, Relation,
        structure::{Direction, Group, Item, Shape, Structure, usual},
    },
};

pub static KIND: Kind = Kind {
    name: "gap",
    rule: "uneven-spacing",
    category: Category::Spacing,
    fault: "Uneven spacing: the gap between {other} and {element} differs from the gaps between the others",
    unit: " px more or less than the usual gap",
    advice: "Space them all in one way, such as with gap on their container, and take away this one's own margin.",
};

/// A gap must differ by this many pixels, and by this share of the usual gap, to be noticed.
const TOLERANCE: f64 = 4.0;
const SHARE: f64 = 0.3;
/// A gap this much wider than the others sets a group of members apart.
const BREAK: f64 = 12.0;

pub fn measure(page: &Structure) -> Vec<Relation> {
    page.groups.iter().filter(|group| group.siblings).filter_map(|group| of_group(page, group)).flatten().collect()
}

fn of_group(page: &Structure, group: &Group) -> Option<Vec<Relation>> {
    let scene = page.scene;
    let siblings = &scene.nodes[scene.layout.parent(group.members[0].element)?].children;
    let place = |item: &Item| siblings.binary_search(&item.element).unwrap_or_default();
    let pairs: Vec<&[Item]> =
        group.members.windows(2).filter(|pair| place(&pair[0]).abs_diff(place(&pair[1])) == 1).collect();
    let between =
        |a: Rect, b: Rect| if group.direction == Direction::Down { b.y - a.bottom() } else { b.x - a.right() };
    let seen = |pair: &[Item]| between(pair[0].rect, pair[1].rect);
    let laid_out = |pair: &[Item]| between(scene.element(pair[0].element).rect, scene.element(pair[1].element).rect);
    let typical = pairs[usual(&pairs.iter().map(|pair| seen(pair)).collect::<Vec<_>>())?];
    let has_words_between =
        scene.layout.parent(typical[0].element).is_some_and(|up| !scene.element(up).text.is_empty());
    let relation = |pair: &&[Item]| {
        let wider = seen(pair) - seen(typical);
        let differs = |item: &Item| item.main.shape != typical[0].main.shape || page.are_variants(item, &typical[0]);
        let is_prose = pair.iter().any(|item| item.main.shape == Shape::Text && !item.one_line);
        let is_at_end = [group.members.first(), group.members.last()]
            .iter()
            .flatten()
            .any(|end| pair.iter().any(|item| item.element == end.element));
        let is_apart =
            wider > 0.0 && (is_at_end || (wider >= BREAK && (pair.iter().any(differs) || wider > seen(typical) * 3.0)));
        KIND.between(pair[1].element, pair[0].element, pair[0].rect.union(&pair[1].rect))
            .off_by(least([wider, laid_out(pair) - laid_out(typical)]), TOLERANCE.max(seen(typical) * SHARE))
            .meant_if(has_words_between || is_prose || is_apart)
            .low_if(pair.iter().any(differs))
    };
    Some(pairs.iter().map(relation).collect())
}
