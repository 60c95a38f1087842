//! The short label of a button or a tag stays on one line, where those of its kind do.

use std::collections::BTreeMap;

use crate::{
    evidence::Category,
    inspect::consistency::{
        Kind, Relation,
        structure::{Part, ROUND, Structure},
    },
};

pub static KIND: Kind = Kind {
    name: "wrap",
    rule: "uneven-size",
    category: Category::Layout,
    fault: "Uneven size: the label of {element} breaks onto another line, unlike that of {other}",
    unit: " more lines",
    advice: "Give it white-space: nowrap, and the room for it.",
};

/// More letters than this are a phrase, which may wrap.
const MAX_LETTERS: usize = 32;
/// A box that is wider than this many font sizes is a card or a row.
const MAX_WIDTH: f64 = 14.0;

pub fn measure(page: &Structure) -> Vec<Relation> {
    let scene = page.scene;
    let is_pill = |part: &&Part| {
        let (element, style) = (scene.element(part.element), scene.style(part.element));
        page.surfaces[part.element].boxed
            && style.radius >= ROUND
            && (1..=MAX_LETTERS).contains(&element.text.chars().count())
            && part.rect.width <= style.font_size * MAX_WIDTH
            && !scene
                .layout
                .parent(part.element)
                .is_some_and(|up| style.is_inline() && !scene.element(up).text.is_empty())
    };
    let mut kinds = BTreeMap::<_, Vec<&Part>>::new();
    page.boxes().filter(is_pill).for_each(|part| kinds.entry(page.kind_of(part.element)).or_default().push(part));
    let extra_lines = |part: &Part| {
        let (lines, size) = (&scene.element(part.element).lines, scene.style(part.element).font_size);
        lines.windows(2).filter(|two| two[1].y - two[0].y > size / 2.0).count()
    };
    let of_kind = |parts: &Vec<&Part>| {
        let (plain, wrapped): (Vec<&Part>, Vec<&Part>) = parts.iter().partition(|part| extra_lines(part) == 0);
        let typical = plain.first().filter(|_| plain.len() >= wrapped.len())?;
        let relation = |part: &&Part| {
            let bursts = scene.style(part.element).is_inline()
                || page.lines(part.element).any(|line| !part.rect.contains(&line.rect));
            // Tiles of one height have room for a second line.
            let has_room = (part.rect.height - typical.rect.height).abs() < 1.0
                && part.rect.height > scene.style(part.element).font_size * 2.5;
            KIND.between(part.element, typical.element, part.rect)
                .off_by(extra_lines(part) as f64, 1.0)
                .meant_if(has_room)
                .low_if(scene.element(part.element).control && !bursts)
        };
        Some(parts.iter().map(relation).collect::<Vec<_>>())
    };
    kinds.values().filter_map(of_kind).flatten().collect()
}
