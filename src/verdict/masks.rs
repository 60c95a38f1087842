//! Whether `mask`, `hide` or `dismiss` has taken a place out of sight.

use super::place::Place;
use crate::evidence::{Rect, Shot, page::Layout, settings::PageSettings};

/// `layout` is read only if the shot conceals anything.
pub fn conceal(
    place: &Place,
    shot: &Shot,
    then: &PageSettings,
    now: &PageSettings,
    layout: impl FnOnce() -> Layout,
) -> bool {
    let grew = |then: &[String], now: &[String]| now.iter().any(|selector| !then.contains(selector));
    let (new_mask, new_hide) = (grew(&then.mask, &now.mask), grew(&then.hide, &now.hide));
    // Nothing says what a click took away, or what a selector matched at the widths of a sweep.
    if grew(&then.dismiss, &now.dismiss) || (place.swept.is_some() && (new_mask || new_hide)) {
        return true;
    }
    if shot.masks.is_empty() && now.hide.is_empty() {
        return false;
    }
    let layout = &layout();
    let mut newly_covered = if new_mask { shot.masks.clone() } else { Vec::new() };
    let hidden = (0..layout.elements.len()).filter(|&index| new_hide && layout.style(index).invisible);
    newly_covered.extend(hidden.map(|index| layout.elements[index].rect));

    // An element that cannot be found may be under any of them, since a mask takes its attributes away.
    let may_be_covered = !newly_covered.is_empty() || (new_hide && layout.elements.is_empty());
    let overlaps = |rect: &Rect| newly_covered.iter().any(|cover| cover.intersection(rect).is_some());
    let is_covered = |selector: &String| match layout.find(selector, None) {
        None => may_be_covered,
        Some(index) => {
            let element = &layout.elements[index];
            (element.masked && !place.masked)
                || (layout.style(index).invisible && !now.hide.is_empty())
                || overlaps(&element.rect)
        }
    };
    if place.elements.is_empty() { may_be_covered } else { place.elements.iter().any(is_covered) }
}
