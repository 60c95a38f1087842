//! What happened to the elements of a page between two layouts.

use super::matching::Matching;
use crate::evidence::{Rect, page::Layout};

/// Layout is fractional; less than this does not show.
pub const NOTICEABLE: f64 = 0.5;

#[derive(Clone, Debug, PartialEq)]
pub enum What {
    Inserted,
    Removed,
    Text {
        was: String,
        is: String,
    },
    /// Such as `background #1a56db to #9ca3af`.
    Style(String),
    Padding {
        was: String,
        is: String,
    },
    /// A picture that has other pixels.
    Redrawn,
    Resized,
    /// Within its parent, so that what merely travels with it is not listed.
    Moved,
}

/// An element of one layout, and the box that it paints in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub element: usize,
    pub rect: Rect,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Edit {
    pub what: What,
    pub before: Option<Place>,
    pub after: Option<Place>,
    /// The nearest elements around it in the later layout, from itself outwards.
    pub around: Vec<usize>,
}

impl Edit {
    /// An edit of the element that has these indexes in the earlier and the later layout.
    pub fn new(what: What, layouts: [&Layout; 2], elements: [Option<usize>; 2]) -> Self {
        let place =
            |side: usize| elements[side].map(|element| Place { element, rect: layouts[side].elements[element].rect });
        Self { what, before: place(0), after: place(1), around: around(layouts[1], elements[1]) }
    }

    /// Whether somebody made it, as opposed to its perhaps following from another.
    pub fn is_direct(&self) -> bool {
        !matches!(self.what, What::Resized | What::Moved)
    }

    /// Whether it can push its neighbours about.
    pub fn takes_room(&self) -> bool {
        matches!(self.what, What::Padding { .. })
            || self.before.zip(self.after).is_none_or(|(was, is)| resized(&was.rect, &is.rect))
    }

    /// Its boxes before and after; an empty one on a side that lacks it.
    pub fn rects(&self) -> [Rect; 2] {
        [self.before, self.after].map(|place| place.map(|place| place.rect).unwrap_or_default())
    }
}

fn resized(was: &Rect, is: &Rect) -> bool {
    (was.width - is.width).abs().max((was.height - is.height).abs()) >= NOTICEABLE
}

fn around(layout: &Layout, index: Option<usize>) -> Vec<usize> {
    index.map_or_else(Vec::new, |index| layout.lineage(index).take(5).collect())
}

pub fn edits(before: &Layout, after: &Layout, matching: &Matching) -> Vec<Edit> {
    let mut edits = Vec::new();
    for place in unmatched(after, &matching.in_before) {
        edits.push(Edit {
            what: What::Inserted,
            before: None,
            after: Some(place),
            around: around(after, Some(place.element)),
        });
    }
    for place in unmatched(before, &matching.in_after) {
        let parent = before.lineage(place.element).find_map(|up| matching.in_after[up]);
        edits.push(Edit { what: What::Removed, before: Some(place), after: None, around: around(after, parent) });
    }
    for (was, is) in matching.pairs() {
        let edit = |what| Edit::new(what, [before, after], [Some(was), Some(is)]);
        edits.extend(differences(before, after, was, is).into_iter().map(edit));
    }
    edits
}

/// The outermost elements with no counterpart for themselves or for anything in them.
fn unmatched(layout: &Layout, counterparts: &[Option<usize>]) -> Vec<Place> {
    let mut alone: Vec<bool> = counterparts.iter().map(Option::is_none).collect();
    let mut rects: Vec<Rect> = layout.elements.iter().map(|element| element.rect).collect();
    for index in (0..alone.len()).rev() {
        let Some(parent) = layout.parent(index) else { continue };
        alone[parent] &= alone[index];
        if rects[parent].area() <= 0.0 {
            rects[parent] = rects[index];
        }
    }
    let outermost = |&index: &usize| alone[index] && layout.parent(index).is_none_or(|parent| !alone[parent]);
    (0..alone.len()).filter(outermost).map(|element| Place { element, rect: rects[element] }).collect()
}

fn differences(before: &Layout, after: &Layout, was: usize, is: usize) -> Vec<What> {
    let mut found = Vec::new();
    let [old_text, new_text] = [before.visible_text(was), after.visible_text(is)].map(Option::unwrap_or_default);
    if old_text != new_text {
        found.push(What::Text { was: old_text.into(), is: new_text.into() });
    }
    let looks = after.appearance(is);
    let restyled = before.appearance(was).into_iter().filter_map(|(name, old)| {
        let (_, new) = looks.iter().find(|(other, new)| *other == name && *new != old)?;
        Some(format!("{name} {old} to {new}"))
    });
    let restyled = restyled.collect::<Vec<_>>().join(", ");
    if !restyled.is_empty() {
        found.push(What::Style(restyled));
    }
    let [old_padding, new_padding] =
        [before.style(was), after.style(is)].map(|style| style.padding.as_deref().unwrap_or("0px"));
    if old_padding != new_padding {
        found.push(What::Padding { was: old_padding.into(), is: new_padding.into() });
    }
    if resized(&before.elements[was].rect, &after.elements[is].rect) {
        found.push(What::Resized);
    }
    let ((old_x, old_y), (new_x, new_y)) = (within_parent(before, was), within_parent(after, is));
    if (old_x - new_x).abs().max((old_y - new_y).abs()) >= NOTICEABLE {
        found.push(What::Moved);
    }
    found
}

fn within_parent(layout: &Layout, index: usize) -> (f64, f64) {
    let origin = layout.parent(index).map_or(Rect::default(), |parent| layout.elements[parent].rect);
    (layout.elements[index].rect.x - origin.x, layout.elements[index].rect.y - origin.y)
}
