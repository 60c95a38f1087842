//! Panels of live figures, such as a server's memory. Some of those move too slowly to differ between two loads.

use std::{collections::HashMap, sync::LazyLock};

use regex::Regex;

use crate::evidence::page::Layout;

/// A few counters may stand beside a limit or a total that matters. A panel has at least this many that move.
const FEWEST_MOVING: usize = 5;
/// At least one in this many of its figures moves.
const ONE_IN: usize = 4;

/// The unit of a text that is a count, an amount of memory or a percentage. Any other could be a price.
fn unit(text: &str) -> Option<&str> {
    static FIGURE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^\d+(?:[.,]\d+)*\s?([kKMGT]?i?B|%|)$").expect("a valid pattern"));
    Some(FIGURE.captures(text.trim())?.get(1)?.as_str())
}

pub fn is_same_kind(one: &str, other: &str) -> bool {
    unit(one).is_some() && unit(one) == unit(other)
}

/// The figures of each panel: like elements with one parent.
pub fn among<'a>(layout: &Layout, second_load: impl Fn(usize) -> Option<&'a String>) -> Vec<usize> {
    let mut siblings = HashMap::<_, Vec<usize>>::new();
    for (at, element) in layout.elements.iter().enumerate().filter(|(_, it)| unit(&it.text).is_some()) {
        siblings.entry((layout.parent(at), element.kind(1), element.style)).or_default().push(at);
    }
    let moves = |&&at: &&usize| {
        let own = &layout.elements[at].text;
        second_load(at).is_some_and(|other| own != other && is_same_kind(own, other))
    };
    let is_panel = |figures: &Vec<usize>| {
        let moving = figures.iter().filter(moves).count();
        moving >= FEWEST_MOVING && moving * ONE_IN >= figures.len()
    };
    siblings.into_values().filter(is_panel).flatten().collect()
}
