//! On a dark page, the fields and panels are dark too.

use crate::{
    evidence::Category,
    inspect::consistency::{
        Kind, Relation,
        structure::{Part, Shape, Structure},
    },
};

pub static KIND: Kind = Kind {
    name: "theme",
    rule: "lost-style",
    category: Category::Layout,
    fault: "Lost style: {element} has kept its light background on a dark page",
    unit: " of 1 in brightness",
    advice: "Take its background and text colours from the theme, as the rest of the page does.",
};

/// The luminance of the palest greys and tints, which light themes use for their surfaces.
const TOLERANCE: f64 = 0.8;
/// The luminance of the lightest surfaces of dark themes.
const DARK: f64 = 0.06;

pub fn measure(page: &Structure) -> Vec<Relation> {
    let scene = page.scene;
    let brightness = |index: usize| page.surfaces[index].ground.luminance();
    let body = (0..scene.nodes.len()).find(|&index| scene.element(index).tag == "body");
    // A light page may have a dark bar or a dark backdrop, so most of its text must be on dark ground.
    let letters = |dark: bool| -> usize {
        let shown = page.items.iter().flatten().map(|item| item.element);
        shown.filter(|&at| (brightness(at) <= DARK) == dark).map(|at| scene.element(at).text.len()).sum()
    };
    let Some(body) = body.filter(|_| letters(true) > letters(false)) else { return Vec::new() };
    let relation = |part: &Part| {
        let behind = scene.layout.parent(part.element).filter(|&up| brightness(up) <= DARK)?;
        let has_words = part.shape == Shape::Panel && part.letters.is_some();
        let is_surface = part.shape == Shape::Field || scene.element(part.element).tag == "textarea" || has_words;
        let relation = KIND.between(part.element, page.surfaces[behind].frame.unwrap_or(body), part.rect);
        // Without a dark theme to ask for, light cards on a dark ground are a design.
        let is_design = scene.shot.color_scheme != "dark" && has_words;
        is_surface.then(|| {
            relation
                .off_by(brightness(part.element), TOLERANCE)
                .meant_if(is_design)
                .low_if(scene.shot.color_scheme != "dark")
        })
    };
    page.boxes().filter_map(relation).collect()
}
