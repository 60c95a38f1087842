//! Checks what a model cites against what was on the screen.

use crate::{
    evidence::{Occurrence, text::clip},
    reviewers::{
        material::Material,
        reply::Citation,
        roster::Seat,
        screen::{Screen, holds},
    },
};

/// What one reviewer can cite in one request.
pub struct Sight<'a> {
    pub seat: &'a Seat,
    pub material: &'a Material<'a>,
    /// The results of its tools, other than those that read the source.
    pub looked_up: &'a [String],
}

/// What a citation points at.
pub struct Cited {
    /// An element, or the whole shot if nothing in it was found.
    pub at: Occurrence,
    /// Whether an element, or a quote from the screen or its data, checked out.
    pub is_found: bool,
    /// What did not check out.
    pub problem: Option<String>,
}

/// A field that the model filled in.
pub fn given(field: &Option<String>) -> Option<&str> {
    field.as_deref().map(str::trim).filter(|text| !text.is_empty())
}

/// The same for a field that is no quotation, where these words only stand for an empty one.
pub fn meant(field: &Option<String>) -> Option<&str> {
    given(field)
        .filter(|text| !["none", "null", "n/a", "-"].contains(&text.trim_end_matches('.').to_lowercase().as_str()))
}

impl Sight<'_> {
    /// `None` if it names none of the reviewer's shots.
    pub fn locate(&self, Citation { shot, element, quote }: &Citation) -> Option<Cited> {
        let screen = self.material.screen(given(shot)?).filter(|screen| self.seat.wants(&screen.shot.page))?;
        let item = given(element).and_then(|reference| screen.item(reference));
        let (items, is_in_data, problem) = match given(quote) {
            None => {
                let wrong = given(element).filter(|_| item.is_none());
                let problem = wrong.map(|reference| format!("the shot has no element {:?}", clip(reference, 40)));
                (item.map(|item| (item, item)), false, problem)
            }
            Some(quote) => self.quoted(screen, item, quote),
        };
        let at = items.map_or(Occurrence::on(screen.shot), |(first, last)| screen.occurrence(first, last));
        Some(Cited { at, is_found: items.is_some() || is_in_data, problem })
    }

    /// The same, but a quote that is not on the shot that it names may be on another of that page, or of `page`.
    pub fn locate_on(&self, page: &str, citation: &Citation) -> Option<Cited> {
        let named = self.locate(citation);
        if named.as_ref().is_some_and(|cited| cited.is_found) {
            return named;
        }
        let screens = self.material.screens_of(named.as_ref().map_or(page, |cited| &cited.at.page));
        let on = |screen: &&Screen| {
            self.locate(&Citation { shot: Some(screen.shot.id.clone()), element: None, quote: citation.quote.clone() })
        };
        screens.iter().filter_map(on).find(|cited| cited.is_found).or(named)
    }

    fn quoted(
        &self,
        screen: &Screen,
        item: Option<usize>,
        quote: &str,
    ) -> (Option<(usize, usize)>, bool, Option<String>) {
        let (places, cited) = (screen.find(quote), item.map(|item| (item, item)));
        let related = |item: usize, &(first, last): &(usize, usize)| {
            (first..=last).contains(&item) || screen.is_inside(first, item) || screen.is_inside(item, first)
        };
        let is_in_data = || {
            let api = self.material.screens_of(&screen.shot.page).into_iter().flat_map(|screen| &screen.api);
            api.map(|(_, data)| data).chain(self.looked_up).any(|data| holds(data, quote))
        };
        match places.first() {
            _ if item.is_some_and(|item| places.iter().any(|place| related(item, place))) => (cited, false, None),
            // Models copy text more reliably than numbers, so the quote decides.
            Some(&place) => (Some(place), false, None),
            // The element shows one value, and the quote is the data's.
            None if is_in_data() => (cited, true, None),
            None => (cited, false, Some(format!("the shot does not show {:?}", clip(quote, 80)))),
        }
    }
}
