//! Where an issue was seen, with enough of the circumstances to tell whether a later run looked there again.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::evidence::{
    Issue, Manifest, Occurrence, Shot, Widths,
    manifest::{FailedRequest, Viewport},
    settings::PageSettings,
};

/// One shot on which an issue was seen. Registries of earlier versions know only the page.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Place {
    pub page: String,
    pub shot: Option<String>,
    pub viewport: Option<Viewport>,
    pub browser: Option<String>,
    pub settings: Option<PageSettings>,
    pub step: Option<Step>,
    /// Whether it was seen in something that `explore` had opened.
    pub opened: bool,
    /// The widths of a sweep at which it showed.
    pub swept: Option<Widths>,
    /// The selectors of its elements.
    pub elements: BTreeSet<String>,
    /// Whether it was found in spite of a mask over it.
    pub masked: bool,
    /// Whether it was found on an error page or a blank one.
    pub page_was_broken: bool,
    /// For a regression, the digest of the picture that it was measured against.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub baseline: Option<String>,
    /// The failed requests that it names: the address without its query, and the status.
    pub requests: BTreeSet<(String, Option<u16>)>,
}

/// A step of a flow, named so that it is still found after others were put before it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub description: String,
    /// How many earlier steps have the same description.
    pub repeat: usize,
    pub failed: bool,
}

impl Place {
    pub fn on_page(page: String) -> Self {
        Self { page, ..Self::default() }
    }

    /// The places of `issue`. `broken` holds the ids of the shots that show an error page or a blank one.
    pub fn all_of(issue: &Issue, manifest: &Manifest, broken: &BTreeSet<&str>) -> Vec<Self> {
        let mut by_shot: BTreeMap<&str, Vec<&Occurrence>> = BTreeMap::new();
        issue.occurrences.iter().for_each(|at| by_shot.entry(&at.shot).or_default().push(at));
        let place = |(id, found): (&str, Vec<&Occurrence>)| {
            let (page, shot) = (&found[0].page, manifest.shots.iter().find(|shot| shot.id == id));
            let is_of_sweep = |file: &String| manifest.reloads.iter().all(|again| again.file != *file);
            let swept = found.iter().filter(|at| at.image.as_ref().is_some_and(is_of_sweep)).filter_map(|at| at.widths);
            let masks = shot.map_or(&[][..], |shot| &shot.masks);
            let is_named = |(address, _): &(String, _)| {
                found.iter().filter_map(|at| at.detail.as_ref()).any(|detail| detail.contains(address.as_str()))
            };
            Self {
                page: page.clone(),
                shot: Some(id.into()),
                viewport: shot.map(|shot| shot.viewport.clone()),
                browser: Some(manifest.browser.name.clone()),
                settings: manifest.settings(page).cloned(),
                step: shot.and_then(|shot| Step::of(shot, manifest)),
                opened: shot.is_some_and(|shot| shot.state.is_some()),
                swept: swept.reduce(|a, b| Widths { min: a.min.min(b.min), max: a.max.max(b.max) }),
                elements: found.iter().filter_map(|at| at.selector.clone()).collect(),
                masked: found
                    .iter()
                    .all(|at| at.rect.is_some_and(|rect| masks.iter().any(|mask| mask.grown(1.0).contains(&rect)))),
                page_was_broken: broken.contains(id),
                baseline: None,
                requests: shot.iter().flat_map(|shot| &shot.requests).map(request).filter(is_named).collect(),
            }
        };
        by_shot.into_iter().map(place).collect()
    }

    pub fn holds(&self, at: &Occurrence) -> bool {
        self.page == at.page && self.shot.as_ref().is_none_or(|shot| *shot == at.shot)
    }

    /// The shots of `manifest` that show this place.
    pub fn shots<'a>(&self, manifest: &'a Manifest) -> Vec<&'a Shot> {
        let on_page = manifest.shots.iter().filter(|shot| shot.page == self.page);
        let at_viewport =
            on_page.filter(|shot| self.viewport.as_ref().is_none_or(|viewport| *viewport == shot.viewport));
        match (&self.shot, &self.step) {
            (None, _) => at_viewport.collect(),
            (Some(id), None) => at_viewport.filter(|shot| shot.id == *id).collect(),
            (Some(id), Some(step)) => {
                let alike = at_viewport.filter(|shot| is_step(shot, id, &step.description));
                alike.skip(step.repeat).take(1).collect()
            }
        }
    }

    /// Whether `shot` belongs to the same pass through a flow: the same role at the same viewport.
    pub fn shares_flow_with(&self, shot: &Shot) -> bool {
        shot.page == self.page && self.shot.as_ref().is_none_or(|id| without_step(id) == without_step(&shot.id))
    }
}

impl Step {
    fn of(shot: &Shot, manifest: &Manifest) -> Option<Self> {
        let action = shot.action.as_ref()?;
        let earlier = |other: &&Shot| other.step < shot.step && is_step(other, &shot.id, &action.description);
        let repeat = manifest.shots.iter().filter(earlier).count();
        Some(Self { description: action.description.clone(), repeat, failed: action.error.is_some() })
    }
}

pub fn request(request: &FailedRequest) -> (String, Option<u16>) {
    (request.url.split(['?', '#']).next().unwrap_or_default().into(), request.status)
}

fn is_step(shot: &Shot, sibling: &str, description: &str) -> bool {
    without_step(&shot.id) == without_step(sibling)
        && shot.action.as_ref().is_some_and(|action| action.description == description)
}

fn without_step(id: &str) -> &str {
    id.rsplit_once("--step-").map_or(id, |(stem, _)| stem)
}
