//! Checks what a model cites against what was on the screen.

use crate::{
    evidence::{Occurrence, text::clip},
    reviewers::screen::Screen,
};

/// What a citation points at.
pub struct Place {
    pub at: Occurrence,
    /// Names the thing in a way that lasts from run to run.
    pub anchor: String,
}

/// A field that the model filled in.
pub fn given(field: &Option<String>) -> Option<&str> {
    field.as_deref().map(str::trim).filter(|text| !text.is_empty())
}

/// Where `element` and `quote` are on `screen`; `None` if neither is given. All that is given must check out.
pub fn locate(screen: &Screen, element: Option<&str>, quote: Option<&str>) -> Result<Option<Place>, String> {
    let no_such = |reference| format!("the shot has no element {:?}", clip(reference, 40));
    let item = element.map(|reference| screen.item(reference).ok_or_else(|| no_such(reference))).transpose()?;
    let on_screen = |(first, last)| {
        let at = screen.occurrence(first, last);
        Place { anchor: at.selector.clone().unwrap_or_default(), at }
    };
    let Some(quote) = quote else { return Ok(item.map(|item| on_screen((item, item)))) };
    let places = screen.find(quote);
    let related = |item: usize, &(first, last): &(usize, usize)| {
        (first..=last).contains(&item) || screen.is_inside(first, item) || screen.is_inside(item, first)
    };
    let cited = item.map(|item| (item, item));
    match (cited, places.first(), screen.find_in_api(quote)) {
        (Some((item, _)), Some(_), _) if places.iter().any(|place| related(item, place)) => Ok(cited.map(on_screen)),
        // The element shows one value, and the quote is the data's.
        (Some(_), _, Some(_)) => Ok(cited.map(on_screen)),
        // Models copy text more reliably than numbers, so the quote decides.
        (_, Some(&place), _) => Ok(Some(on_screen(place))),
        (None, None, Some(path)) => {
            let anchor = format!("api of {}", screen.shot.page);
            Ok(Some(Place {
                at: Occurrence { detail: Some(format!("in {path}")), ..Occurrence::on(screen.shot) },
                anchor,
            }))
        }
        (_, None, None) => Err(format!("the shot does not show {:?}", clip(quote, 80))),
    }
}
