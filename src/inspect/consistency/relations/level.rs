//! Neighbours on one line share a baseline or a centre.

use super::least;
use crate::{
    evidence::Category,
    inspect::consistency::{
        Kind, Relation,
        structure::{Item, Part, Row, Shape, Structure, middle},
    },
};

pub static KIND: Kind = Kind {
    name: "level",
    rule: "misaligned",
    category: Category::Layout,
    fault: "Out of line: {element} sits higher or lower than {other} beside it",
    unit: " px from a shared baseline or centre",
    advice: "Give their container align-items: center or baseline, or give both the same vertical-align and margins.",
};

/// The edges of two boxes of one height show a step this small.
const BOX_TOLERANCE: f64 = 2.0;
/// Text and icons have no sharp edge, and fonts differ by a pixel or two in where they put the letters.
const TOLERANCE: f64 = 3.0;
/// From this many times the tolerance, nobody can miss it.
const PLAIN: f64 = 1.5;
/// In large type, fonts differ by up to this share of their size.
const FONT_SPREAD: f64 = 0.15;
/// A picture this many font sizes high, such as an avatar, may hang from the top of its text.
const HANGING: f64 = 1.75;
/// Raised text of at most this share of its neighbour's size is a superscript.
const SUPERSCRIPT: f64 = 0.85;
/// Across a wider gap, it takes twice the step for the eye to notice.
const NEAR: f64 = 40.0;

pub fn measure(page: &Structure) -> Vec<Relation> {
    let placed = page.placed().filter_map(|glyph| of_placed(page, glyph));
    page.rows.iter().flat_map(|row| of_row(page, row)).chain(placed).collect()
}

/// A checkbox or an icon that is placed in the margin of its text.
fn of_placed(page: &Structure, glyph: &Item) -> Option<Relation> {
    let text = page.contents[page.scene.layout.parent(glyph.element)?]?;
    let (own, line) = (glyph.rect, text.left.rect);
    let is_beside =
        (0.0..NEAR / 2.0).contains(&(line.x - own.right())) && own.y < line.bottom() && line.y < own.bottom();
    let fits = glyph.main.is_glyph() && text.left.shape == Shape::Text && is_beside;
    of_pair(page, glyph, &text).filter(|_| fits).map(|pair| Relation {
        element: pair.other,
        other: pair.element,
        ..pair
    })
}

fn of_row(page: &Structure, row: &Row) -> Vec<Relation> {
    let mut pairs: Vec<_> = row.items.windows(2).map(|pair| of_pair(page, &pair[0], &pair[1])).collect();
    // Of two that disagree, the one that is level with its other neighbour is right.
    for index in 1..pairs.len() {
        if pairs[index].as_ref().is_some_and(Relation::holds)
            && let Some(before) = pairs[index - 1].as_mut().filter(|before| before.is_broken())
        {
            std::mem::swap(&mut before.element, &mut before.other);
        }
    }
    // One that disagrees with both of its neighbours is one defect.
    for index in 1..pairs.len() {
        if let [Some(before), Some(after)] = &mut pairs[index - 1..=index]
            && before.is_broken()
            && before.severity >= after.severity
            && before.element == after.other
            && after.is_broken()
        {
            pairs[index] = None;
        }
    }
    pairs.into_iter().flatten().collect()
}

fn of_pair(page: &Structure, left: &Item, right: &Item) -> Option<Relation> {
    let facing = |item: &Item, end: Part| if end.shape == Shape::Icon { item.main } else { end };
    let (a, b) = (facing(left, left.right), facing(right, right.left));
    if a.element == b.element
        || !left.one_line
        || !(right.one_line || (a.shape == Shape::Toggle && b.shape == Shape::Text))
    {
        return None;
    }
    // Beside a figure with its unit, or a label of several lines, it may be centred on the whole.
    let between_wholes = middle(&left.rect).1 - middle(&right.rect).1;
    let deviation = least(offsets(&a, &b).into_iter().chain([between_wholes]));
    let are_twins = a.is_box() && b.is_box() && (a.rect.height - b.rect.height).abs() <= 1.0;
    let size = [a, b].iter().filter_map(|part| part.letters).map(|letters| letters.size).fold(0.0, f64::max);
    let tolerance = if are_twins { BOX_TOLERANCE } else { TOLERANCE.max(size * FONT_SPREAD) };
    let is_far = right.rect.x - left.rect.right() > NEAR;
    let tolerance = if is_far { tolerance * 2.0 } else { tolerance };
    let relation = KIND.between(b.element, a.element, a.rect.union(&b.rect)).off_by(deviation, tolerance);
    let hangs = |glyph: &Part, text: &Part| {
        glyph.is_glyph() && glyph.rect.height >= size * HANGING && (glyph.rect.y - text.rect.y).abs() <= size / 2.0
    };
    // Columns that are far apart may start at one top and have different things in them.
    let are_columns = is_far && a.shape != b.shape && !(b.shape == Shape::Field && page.is_in(a.element, &["label"]));
    let meant = are_columns || is_script(page, &a, &b) || is_script(page, &b, &a) || hangs(&a, &b) || hangs(&b, &a);
    Some(relation.meant_if(meant).low_if(deviation < tolerance * PLAIN))
}

/// Whether `part` is set like a footnote's number or a chemical formula's.
fn is_script(page: &Structure, part: &Part, beside: &Part) -> bool {
    let is_small_and_raised = part
        .letters
        .zip(beside.letters)
        .is_some_and(|(own, text)| own.size <= text.size * SUPERSCRIPT && middle(&own.rect).1 < middle(&text.rect).1);
    page.is_in(part.element, &["sup", "sub"])
        || (is_small_and_raised
            && beside.shape == Shape::Text
            && page.scene.style(part.element).display.starts_with("inline"))
}

/// How far apart they are in each way in which such things can be aligned.
fn offsets(a: &Part, b: &Part) -> Vec<f64> {
    let mut offsets = vec![middle(&a.rect).1 - middle(&b.rect).1, middle(&a.ink).1 - middle(&b.ink).1];
    if a.is_box() && b.is_box() {
        offsets.extend([a.rect.y - b.rect.y, a.rect.bottom() - b.rect.bottom()]);
        if (a.rect.height - b.rect.height).abs() <= 1.0 {
            return offsets;
        }
    }
    match (a.letters, b.letters) {
        (Some(a), Some(b)) => {
            offsets.extend([
                a.rect.bottom() - b.rect.bottom(),
                middle(&a.rect).1 - middle(&b.rect).1,
                a.rect.y - b.rect.y,
            ]);
        }
        // An icon no taller than the letters may stand on their baseline.
        (Some(text), None) | (None, Some(text)) => {
            let glyph = [a, b].into_iter().find(|part| part.is_glyph() && part.ink.height <= text.size);
            offsets.extend(glyph.map(|glyph| glyph.ink.bottom() - text.rect.bottom()));
        }
        (None, None) => {}
    }
    offsets
}
