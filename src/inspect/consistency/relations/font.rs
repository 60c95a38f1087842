//! Like things are set in the same type.

use crate::{
    evidence::Category,
    inspect::consistency::{
        Kind, Relation,
        structure::{Direction, Group, Item, Letters, Shape, Structure},
    },
};

pub static KIND: Kind = Kind {
    name: "font",
    rule: "uneven-type",
    category: Category::Typography,
    fault: "Uneven type: {element} has another font or size than {other} and the others like it",
    unit: "% different in size, where another font counts as 100",
    advice: "Give it the font of the others. Buttons and fields need font: inherit to take the page's.",
};

/// In percent. It is about one step of a type scale, such as from 14 px to 16 px.
const TOLERANCE: f64 = 12.0;
/// These are in another type because of what they are.
const SET_APART: [&str; 14] =
    ["code", "pre", "kbd", "samp", "tt", "small", "sup", "sub", "h1", "h2", "h3", "h4", "h5", "h6"];

pub fn measure(page: &Structure) -> Vec<Relation> {
    page.groups.iter().filter_map(|group| of_group(page, group)).flatten().collect()
}

fn of_group(page: &Structure, group: &Group) -> Option<Vec<Relation>> {
    let scene = page.scene;
    let letters = |item: &Item| {
        item.main.letters.filter(|letters| scene.element(letters.element).text.contains(char::is_alphabetic))
    };
    let texts: Vec<(&Item, Letters)> = group.members.iter().filter_map(|item| Some((item, letters(item)?))).collect();
    let family = |letters: &Letters| scene.style(letters.element).font_family.split(',').next();
    let mut by_type: Vec<_> = texts.iter().collect();
    by_type.sort_by(|(_, a), (_, b)| a.size.total_cmp(&b.size).then(family(a).cmp(&family(b))));
    let same =
        by_type.chunk_by(|(_, a), (_, b)| a.size == b.size && family(a) == family(b)).max_by_key(|run| run.len())?;
    let (typical, usual) = same[0];
    if same.len() < 2 || same.len() * 3 < texts.len() * 2 {
        return None;
    }
    let relation = |(member, own): &(&Item, Letters)| {
        let by_size = (own.size.max(usual.size) / own.size.min(usual.size) - 1.0) * 100.0;
        let deviation = if family(own) == family(usual) { by_size.round() } else { 100.0 };
        // A control that does not inherit its font is the usual cause, and it has other markup than a link has.
        let is_entry = group.direction == Direction::Across
            || scene.element(member.element).tag == "li"
            || member.element == own.element;
        let is_native = is_entry && matches!(scene.element(own.element).tag.as_str(), "button" | "input" | "select");
        let is_peer = !page.are_variants(member, typical)
            || (is_native && (family(own) != family(usual) || member.main.shape == Shape::Field));
        let is_set_apart = [own, usual].iter().any(|letters| page.is_in(letters.element, &SET_APART));
        KIND.between(own.element, usual.element, own.rect)
            .off_by(deviation, TOLERANCE)
            .meant_if(!is_peer || is_set_apart)
            // Under or over a block of another kind, a control has nothing beside it to be compared with.
            .low_if(group.direction == Direction::Down && page.kind_of(member.element) != page.kind_of(typical.element))
    };
    Some(texts.iter().map(relation).collect())
}
