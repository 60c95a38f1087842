//! A heading is no larger than the heading that it stands under.

use crate::{
    evidence::Category,
    inspect::consistency::{
        Kind, Relation,
        structure::{Letters, Structure},
    },
};

pub static KIND: Kind = Kind {
    name: "rank",
    rule: "heading-size",
    category: Category::Typography,
    fault: "Headings out of order: {element} is larger than {other}, which it stands under",
    unit: " px larger",
    advice: "Make each rank of heading no larger than the rank above it, or correct the ranks.",
};

/// A smaller difference in font size does not read as a difference in rank.
const TOLERANCE: f64 = 1.5;

struct Heading {
    index: usize,
    rank: u8,
    letters: Letters,
}

pub fn measure(page: &Structure) -> Vec<Relation> {
    let scene = page.scene;
    let heading = |index: usize| {
        let rank = scene.element(index).tag.strip_prefix('h')?.parse().ok()?;
        let letters = page.items[index]?.main.letters?;
        // Its first word may be code, in smaller type.
        Some(Heading {
            index,
            rank,
            letters: Letters { size: letters.size.max(scene.style(index).font_size), ..letters },
        })
    };
    let (mut open, mut relations) = (Vec::<Heading>::new(), Vec::new());
    for own in (0..scene.nodes.len()).filter_map(heading) {
        open.retain(|above| above.rank < own.rank);
        if let Some(above) = open.last()
            && scene.layout.parent(above.index).is_some_and(|section| scene.layout.holds(section, own.index))
        {
            // A label over a title, a card's figure and the like have a class or a box of their own.
            let is_styled = scene.element(own.index).attribute("class")
                != scene.element(above.index).attribute("class")
                || page.surfaces[own.index].frame != page.surfaces[above.index].frame
                || scene.style(above.letters.element).uppercase;
            let relation = KIND.between(own.index, above.index, own.letters.rect);
            relations.push(relation.off_by(own.letters.size - above.letters.size, TOLERANCE).meant_if(is_styled));
        }
        open.push(own);
    }
    relations
}
