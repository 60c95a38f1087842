//! All that a finding can cite, and whether what an earlier finding cited has changed.

use std::collections::BTreeSet;

use super::{
    likeness::{digest, steady},
    screen::Screen,
    tools::{Source, links_in},
};
use crate::evidence::{
    Category, Occurrence, Snapshot, Weight,
    memory::{self, Basis, CRITERION, Sighting},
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
        let placed = sighting.mark.is_empty().then(|| self.placed(sighting)).flatten();
        let sighting = placed.unwrap_or_else(|| self.followed(sighting));
        let held = self.mark(&sighting) == sighting.mark;
        Open { id: id.into(), fingerprint: sighting.fingerprint(), sighting, held }
    }

    /// `sighting` at the elements that now have its words. A new wrapper or sibling changes a selector, and no pixel.
    fn followed(&self, sighting: &Sighting) -> Sighting {
        let mut sighting = sighting.clone();
        for (at, label) in sighting.finding.occurrences.iter_mut().zip(&sighting.labels) {
            let Some((screen, label)) = self.screen(&at.shot).zip(label.as_ref()) else { continue };
            if let Some(now) = screen.likeness.only_item_with(label).map(|item| screen.occurrence(item, item)) {
                (at.selector, at.rect) = (now.selector, now.rect);
            }
        }
        sighting
    }

    /// A finding of version 0.1 with the place that it cited, which only its fingerprint tells. One that cited nothing
    /// which is there stays unverified.
    fn placed(&self, sighting: &Sighting) -> Option<Sighting> {
        let (mut sighting, fingerprint) = (sighting.clone(), sighting.fingerprint());
        let (screens, finding) = (self.screens_of(&sighting.page), &mut sighting.finding);
        let was_cited = |cause: &String| memory::digest(&finding.reviewer, &finding.rule, cause) == fingerprint;
        let elements = screens.iter().flat_map(|it| (0..it.items.len()).map(|item| it.occurrence(item, item)));
        let places = Vec::from_iter(elements.filter(|at| at.selector.as_ref().is_some_and(was_cited)));
        if !places.is_empty() {
            (finding.occurrences, sighting.basis) = (places, Basis::Elements);
        } else if !self.criteria.iter().chain([&format!("api of {}", sighting.page)]).any(was_cited) {
            return None;
        }
        sighting.finding.weight = Weight::BySeverity;
        Some(sighting)
    }

    pub fn marked(&self, sighting: Sighting) -> Sighting {
        let label = |at| {
            let (screen, item) = self.item(at)?;
            Some(digest([screen.likeness.label(item)?])).filter(|it| screen.likeness.only_item_with(it).is_some())
        };
        let labels = sighting.finding.occurrences.iter().map(label).collect();
        Sighting { mark: self.mark(&sighting), labels, ..sighting }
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
            // A wrong date is mended by another date, and a wrong sum by another figure anywhere on its page.
            if category == Category::WrongData {
                parts.extend(screen.likeness.figures().map(Into::into));
                parts.push(item.map_or(screen.pixels.clone(), |item| screen.label(item)));
            }
            // Some defects are in what no picture shows.
            if category == Category::Accessibility {
                parts.push(screen.beyond_pixels(&screen.tree()));
            } else if category == Category::Navigation || item.is_some_and(|item| screen.element(item).tag == "a") {
                parts.extend(links_in(&screen.tree()).iter().map(|(_, address)| steady(address)));
            }
            if item.is_none() || finding.rule == CRITERION || category.is_serious() {
                let screens = self.screens_of(&at.page);
                let data = screens.iter().flat_map(|screen| screen.api.iter().cloned().chain(screen.received()));
                parts.extend(data.map(|(_, reply)| steady(&reply)));
            }
            let source = at.source.as_ref().zip(self.source);
            parts.extend(source.map(|(cited, source)| source.follow(cited).is_some().to_string()));
            // A link that leads nowhere is mended by a new route.
            parts.extend(
                source.filter(|_| category == Category::Navigation).and_then(|(it, all)| all.text(&it.file).ok()),
            );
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
