//! An icon that lies over the text of a field, whose padding leaves no room for it.

use crate::{
    evidence::{Rect, Severity, page::SymptomKind},
    inspect::{
        defect::Defect,
        scene::{Mark, Scene},
    },
};

/// The icon of a field is within a wrapper this few levels up, and among so many of its first elements.
const WRAPPER: (usize, usize) = (3, 40);
/// An icon's box is no wider than this many ems, and its picture is about one em wide in the middle of it.
const MAX_ICON: f64 = 3.5;
/// So much of the picture, in ems, has to be on the letters. Icons have empty margins.
const LEAST_OVERLAP: f64 = 0.4;

pub fn check(scene: &Scene, text: &Mark) -> Option<Defect> {
    let (field, layout) = (scene.field_of(text.element)?, scene.layout);
    let size = scene.style(text.element).font_size;
    let overlap = |index: usize| {
        let element = scene.element(index);
        let host = if element.is_pseudo() { element.parent? } else { index };
        let is_character = !element.lines.is_empty() && !scene.is_words(index);
        let is_icon = is_character || scene.element(host).icon_color.is_some();
        let shown = scene.shown(index).filter(|shown| is_icon && shown.width <= size * MAX_ICON)?;
        let margin = ((shown.width - scene.style(index).font_size.max(size)) / 2.0).max(0.0);
        let picture = Rect { x: shown.x + margin, width: shown.width - 2.0 * margin, ..shown };
        let shared = picture.intersection(&text.shown).filter(|_| scene.branches(index, field).is_some())?;
        (shared.width.min(shared.height) >= size * LEAST_OVERLAP).then_some((index, shared))
    };
    let wrapper = layout.lineage(field).take(WRAPPER.0).last()?;
    let first = wrapper.max(field.saturating_sub(WRAPPER.1));
    let mut near = (first..scene.nodes.len().min(field + WRAPPER.1)).filter(|&at| layout.holds(wrapper, at));
    let (icon, shared) = near.find_map(overlap)?;
    let is_behind =
        scene.style(field).background.alpha() > 0.0 && !scene.is_above(&Mark::of_content(icon, shared), text);
    if is_behind || !scene.can_see(&shared) || !scene.shows_text(text, &shared) || scene.is_behind_dialog(field) {
        return None;
    }
    let description = format!("The icon {} lies over {}", layout.name(icon), layout.describe(text.element));
    let defect = Defect::new(Severity::Medium, format!("icon in {}", layout.signature(field)), description)
        .at(text.element, text.shown.union(&scene.element(icon).rect))
        .with_symptom(SymptomKind::Overlap, &[icon, text.element])
        .measured(format!("they share {:.0} × {:.0} px", shared.width, shared.height))
        .advise(format!("Give {} padding on that side, as wide as the icon and its margins.", layout.name(field)));
    Some(defect)
}
