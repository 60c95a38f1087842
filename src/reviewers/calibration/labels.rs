//! A team's own snapshots, with the defects that they have labelled in them.

use std::{fs, path::Path};

use serde::Deserialize;

use super::{Known, Trial};
use crate::{
    base::Failure,
    evidence::{Manifest, Rect, Snapshot},
    reviewers::screen::Screen,
};

const FILE: &str = "labels.yaml";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Labels {
    #[serde(default)]
    clean: Vec<String>,
    #[serde(default)]
    defects: Vec<Label>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Label {
    name: String,
    page: String,
    shot: Option<String>,
    text: Option<String>,
    selector: Option<String>,
    #[serde(rename = "box")]
    rect: Option<Rect>,
    #[serde(default)]
    reviewers: Vec<String>,
}

/// A trial for each labelled page of the snapshot in `folder`.
pub fn labelled(folder: &Path) -> Result<Vec<Trial>, Failure> {
    let (snapshot, path) = (Snapshot::open(folder)?, folder.join(FILE));
    let invalid = |problem: String| Failure::invalid(format!("{}: {problem}", path.display()));
    let text = fs::read_to_string(&path).map_err(Failure::file(&path))?;
    let Labels { clean, defects } = serde_saphyr::from_str(&text).map_err(|error| invalid(error.to_string()))?;
    if let Some(both) = defects.iter().find(|label| clean.contains(&label.page)) {
        return Err(invalid(format!("{} is listed as clean, and has a defect", both.page)));
    }
    let mut trials = Vec::new();
    for page in std::collections::BTreeSet::from_iter(clean.iter().chain(defects.iter().map(|label| &label.page))) {
        let shots = Vec::from_iter(snapshot.manifest.shots.iter().filter(|shot| shot.page == *page).cloned());
        if shots.is_empty() {
            return Err(invalid(format!("the snapshot has no page {page}")));
        }
        let screens = shots.iter().map(|shot| Screen::read(&snapshot, shot, true)).collect::<Result<Vec<_>, _>>()?;
        let own = defects.iter().filter(|label| label.page == *page);
        let defects = own.map(|label| label.find(&screens).map_err(invalid)).collect::<Result<_, _>>()?;
        let pages = snapshot.manifest.pages.iter().filter(|info| info.name == *page).cloned().collect();
        let manifest = Manifest { pages, shots, ..Default::default() };
        trials.push(Trial { snapshot: Snapshot { folder: folder.into(), manifest }, defects });
    }
    if trials.is_empty() { Err(invalid("it labels no page".into())) } else { Ok(trials) }
}

impl Label {
    fn find(&self, screens: &[Screen]) -> Result<Known, String> {
        let mut places = Vec::new();
        for screen in screens.iter().filter(|screen| self.shot.as_ref().is_none_or(|shot| *shot == screen.shot.id)) {
            let rects: Vec<Rect> = match (&self.text, &self.selector, self.rect) {
                (Some(text), None, None) => screen
                    .find(text)
                    .into_iter()
                    .filter_map(|(first, last)| screen.occurrence(first, last).rect)
                    .collect(),
                (None, Some(selector), None) => {
                    let (elements, id) = (&screen.layout.elements, selector.strip_prefix('#'));
                    let by_id = || elements.iter().position(|element| Some(element.attribute("id")) == id);
                    Vec::from_iter(screen.layout.find(selector, None).or_else(by_id).map(|index| elements[index].rect))
                }
                (None, None, Some(rect)) if self.shot.is_some() => vec![rect],
                _ => return Err(format!("give {} one of text, selector and box. A box needs a shot.", self.name)),
            };
            places.extend(rects.into_iter().map(|rect| (screen.shot.id.clone(), rect)));
        }
        if places.is_empty() {
            return Err(format!("no shot of {} has the place of {}", self.page, self.name));
        }
        Ok(Known {
            name: self.name.clone(),
            places,
            concerns: self.reviewers.clone(),
            concerns_own: self.reviewers.is_empty(),
        })
    }
}
