//! A picture keeps its own shape, and what is round stays round.

use crate::{
    evidence::{Category, Rect, page::Style},
    inspect::consistency::{
        Kind, Relation,
        structure::{Part, Shape, Structure, ink_in},
    },
};

pub static KIND: Kind = Kind {
    name: "proportion",
    rule: "distorted",
    category: Category::Layout,
    fault: "Distorted: {element} is stretched or squashed",
    unit: "% out of proportion",
    advice: "Set only one of its sides and leave the other auto, or use object-fit. In a flex row, give it flex: none.",
};

/// In percent. A face or a circle that is out by less passes for right.
const TOLERANCE: f64 = 12.0;
/// A smaller bitmap is a spacer or a gradient, made to be stretched.
const MIN_SIDE: f64 = 12.0;
/// A picture this wide that lies behind other things is a backdrop, made to fill its box.
const MIN_BACKDROP: f64 = 300.0;
/// A radius of `50%`, which makes a circle of a square, is stored as this.
const CIRCLE: f64 = 50.0;

pub fn measure(page: &Structure) -> Vec<Relation> {
    page.boxes().filter_map(|part| of_part(page, part)).collect()
}

fn of_part(page: &Structure, part: &Part) -> Option<Relation> {
    let (element, style) = (page.scene.element(part.element), page.scene.style(part.element));
    let ratio = match element.natural_size {
        Some([width, height]) if width.min(height) >= MIN_SIDE => {
            let (shown_width, shown_height) = content_size(&element.rect, style);
            (shown_width / shown_height) / (width / height)
        }
        // Switches and pills are wide on purpose, but none is tall.
        None if (style.radius == CIRCLE || part.shape == Shape::Toggle)
            && page.surfaces[part.element].boxed
            && part.shape != Shape::Panel =>
        {
            (element.rect.width / element.rect.height).min(1.0)
        }
        _ => return None,
    };
    let deviation = Some((ratio.max(1.0 / ratio) - 1.0) * 100.0).filter(|percent| percent.is_finite())?;
    let relation = KIND.between(part.element, part.element, part.rect).off_by(deviation.round(), TOLERANCE);
    let is_blank = relation.is_broken() && element.natural_size.is_some() && ink_in(page.scene, &part.rect).is_none();
    let is_backdrop = style.filtered || (style.is_out_of_flow() && part.rect.width >= MIN_BACKDROP);
    Some(relation.meant_if(is_blank || is_backdrop))
}

fn content_size(rect: &Rect, style: &Style) -> (f64, f64) {
    let lengths = style.padding.iter().flat_map(|padding| padding.split(' '));
    let padding: Vec<f64> = lengths.map(|length| length.trim_end_matches("px").parse().unwrap_or_default()).collect();
    let (across, down) = match padding[..] {
        [all] => (all * 2.0, all * 2.0),
        [vertical, horizontal] => (horizontal * 2.0, vertical * 2.0),
        [top, horizontal, bottom] => (horizontal * 2.0, top + bottom),
        [top, right, bottom, left] => (left + right, top + bottom),
        _ => (0.0, 0.0),
    };
    let [top, right, bottom, left] = style.border;
    (rect.width - across - left - right, rect.height - down - top - bottom)
}
