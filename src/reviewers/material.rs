//! All that a finding can cite, and whether what an earlier finding cited has changed.

use std::collections::BTreeSet;

use super::{
    likeness::{digest, steady},
    screen::Screen,
    tools::{Source, links_in},
};
use crate::evidence::{
    Category, Occurrence, Snapshot,
    memory::{Basis, CRITERION, Sighting},
};

pub struct Material<'a> {
    pub snapshot: &'a Snapshot,
    pub screens: Vec<Screen<'a>>,
    pub criteria: &'a [String],
    pub source: Option<&'a Source>,
}

/// A finding of an earlier run that has not been fixed.
pub struct Open {
    /// Its issue's id.
    pub id: String,
    pub fingerprint: String,
    pub sighting: Sighting,
    /// Nothing that it rests on has changed, so no ruling can clear or lower it.
    pub held: bool,
}

impl<'a> Material<'a> {
    /// The names of the pages and flows that have shots, in order.
    pub fn page_names(&self) -> Vec<&'a str> {
        let mut seen = BTreeSet::new();
        self.screens.iter().map(|screen| screen.shot.page.as_str()).filter(|page| seen.insert(*page)).collect()
    }

    pub fn screen(&self, shot: &str) -> Option<&Screen<'a>> {
        self.screens.iter().find(|screen| screen.shot.id == shot)
    }

    pub fn screens_of(&self, page: &str) -> Vec<&Screen<'a>> {
        self.screens.iter().filter(|screen| screen.shot.page == page).collect()
    }

    /// The screen and the item of an occurrence.
    pub fn item(&self, at: &Occurrence) -> Option<(&Screen<'a>, usize)> {
        let screen = self.screen(&at.shot)?;
        Some((screen, screen.item_at(at)?))
    }

    pub fn open(&self, id: &str, sighting: &Sighting) -> Open {
        let held = self.mark(sighting) == sighting.mark;
        Open { id: id.into(), fingerprint: sighting.fingerprint(), sighting: sighting.clone(), held }
    }

    pub fn marked(&self, sighting: Sighting) -> Sighting {
        Sighting { mark: self.mark(&sighting), ..sighting }
    }

    /// A digest of what `sighting` rests on, as that is now.
    pub fn mark(&self, sighting: &Sighting) -> String {
        let Sighting { finding, page, basis, criterion, .. } = sighting;
        let category = finding.category;
        let mut parts = vec![criterion.as_ref().is_some_and(|cited| self.criteria.contains(cited)).to_string()];
        let whole: Vec<&Screen> = match basis {
            Basis::Elements => Vec::new(),
            Basis::Page => self.screens_of(page),
            Basis::Application => self.screens.iter().collect(),
        };
        parts.extend(whole.iter().map(|screen| screen.likeness.digest.clone()));
        for at in &finding.occurrences {
            let Some(screen) = self.screen(&at.shot) else { continue };
            let item = self.item(at).map(|(_, item)| item);
            parts.push(match item {
                Some(item) => screen.likeness.around(item, screen.shot.viewport.height.into()),
                None => screen.likeness.digest.clone(),
            });
            // A wrong date is mended by another date.
            if category == Category::WrongData {
                parts.push(item.map_or(screen.pixels.clone(), |item| screen.label(item)));
            }
            // Some defects are in what no picture shows.
            if category == Category::Accessibility {
                parts.push(screen.tree().replace(char::is_numeric, ""));
            } else if category == Category::Navigation || item.is_some_and(|item| screen.element(item).tag == "a") {
                parts.extend(links_in(&screen.tree()).iter().map(|(_, address)| steady(address)));
            }
            if item.is_none()
                || finding.rule == CRITERION
                || matches!(category, Category::WrongData | Category::Security)
            {
                let screens = self.screens_of(&at.page);
                let data = screens.iter().flat_map(|screen| screen.api.iter().cloned().chain(screen.received()));
                parts.extend(data.map(|(_, reply)| steady(&reply)));
            }
            let source = at.source.as_ref().zip(self.source);
            parts.extend(source.map(|(cited, source)| source.follow(cited).is_some().to_string()));
        }
        digest(parts)
    }

    /// `sighting` with the boxes and line numbers of this run.
    pub fn relocated(&self, sighting: &Sighting) -> Sighting {
        let mut sighting = sighting.clone();
        let places = std::mem::take(&mut sighting.finding.occurrences);
        sighting.finding.occurrences = places.iter().filter_map(|at| self.relocate(at)).collect();
        sighting
    }

    /// An element that is gone leaves its shot, and a shot that is gone leaves the first of its page.
    pub fn relocate(&self, at: &Occurrence) -> Option<Occurrence> {
        let screen = self.screen(&at.shot).or_else(|| self.screens_of(&at.page).first().copied())?;
        let place = match screen.item_at(at) {
            Some(item) => screen.occurrence(item, item),
            None => Occurrence::on(screen.shot),
        };
        let source = at.source.as_ref().and_then(|cited| self.source?.follow(cited));
        Some(Occurrence { detail: at.detail.clone(), source, ..place })
    }
}
