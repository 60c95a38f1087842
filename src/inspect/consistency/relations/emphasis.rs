//! A heading looks different from the paragraph under it.

use crate::{
    evidence::Category,
    inspect::consistency::{
        Kind, Relation,
        structure::{Letters, Structure},
    },
};

pub static KIND: Kind = Kind {
    name: "emphasis",
    rule: "heading-size",
    category: Category::Typography,
    fault: "Heading lost: {element} stands out no more than the paragraph under it",
    unit: " heading with no larger or heavier type",
    advice: "Make it larger or bolder than the text. A reset of the styles may have taken that away.",
};

pub fn measure(page: &Structure) -> Vec<Relation> {
    let scene = page.scene;
    let pairs = scene.nodes.iter().flat_map(|node| node.children.windows(2));
    let is_heading = |index: usize| matches!(scene.element(index).tag.as_str(), "h1" | "h2" | "h3" | "h4");
    let under_headings = pairs.filter(|pair| is_heading(pair[0]) && scene.element(pair[1]).tag == "p");
    under_headings.filter_map(|pair| of_heading(page, pair[0], pair[1])).collect()
}

fn of_heading(page: &Structure, heading: usize, paragraph: usize) -> Option<Relation> {
    let (scene, item) = (page.scene, page.items[heading]?);
    let Letters { element, size, rect } = item.main.letters.filter(|_| !scene.element(paragraph).text.is_empty())?;
    let look = |index: usize| {
        let style = scene.style(index);
        (style.font_weight, style.color, &style.font_family, style.uppercase, style.italic, style.underlined)
    };
    let is_plain = size <= scene.style(paragraph).font_size
        && look(element) == look(paragraph)
        && !scene.within(heading).any(|at| scene.style(at).is_painted() || scene.element(at).adorned);
    Some(KIND.between(heading, paragraph, rect).off_by(f64::from(u8::from(is_plain)), 1.0))
}
