//! The screenshots of a run, each with what was found on it and how it changed.

use std::collections::HashMap;

use super::{super::wording, cut::Cut};
use crate::evidence::{
    Issue, Manifest, Occurrence, Rect, Shot,
    change::Change,
    comparison::{Comparison, ShotChange},
    run::Standing,
};

/// Only so many get crops, so that the lesser ones of an early screenshot leave room for the greater of a later one.
const CROPPED_ISSUES: usize = 150;
const CROPPED_CHANGES: usize = 40;

/// One picture file that the viewer can open.
#[derive(Default)]
pub struct View<'a> {
    pub file: &'a str,
    pub title: &'a str,
    pub variant: String,
    pub shot: Option<&'a Shot>,
    pub change: Option<&'a ShotChange>,
    /// The issues that show on it, the most important first, with their boxes.
    pub marks: Vec<(&'a Issue, Vec<Rect>)>,
}

impl<'a> View<'a> {
    pub fn anchor(&self) -> String {
        format!("shot-{}", wording::address(self.file))
    }

    pub fn name(&self) -> String {
        if self.variant.is_empty() { self.title.to_owned() } else { format!("{}, {}", self.title, self.variant) }
    }

    pub fn scale(&self) -> f64 {
        self.shot.map(|shot| shot.viewport.scale).filter(|&scale| scale > 0.0).unwrap_or(1.0)
    }

    /// The shot, unless this is a picture of it at another width.
    pub fn own_shot(&self) -> Option<&'a Shot> {
        self.shot.filter(|shot| shot.file == self.file)
    }

    pub fn tile(&self) -> Cut {
        let aspect = |shot: &Shot| f64::from(shot.viewport.width) / f64::from(shot.viewport.height.max(1));
        Cut::Tile { aspect: self.own_shot().map_or(1.6, aspect).clamp(0.5, 1.8) }
    }

    pub fn crop(&self, focus: Option<Rect>) -> Cut {
        Cut::Crop { focus, scale: self.scale() }
    }

    /// Every file that the viewer shows at full size.
    pub fn files(&self) -> impl Iterator<Item = &'a str> {
        let compared = self.change.into_iter().flat_map(|change| [&change.before, &change.after, &change.diff]);
        [self.file].into_iter().chain(compared.filter_map(Option::as_deref))
    }

    /// The marks of issues that count.
    pub fn open_marks(&self) -> impl Iterator<Item = &(&'a Issue, Vec<Rect>)> {
        self.marks.iter().filter(|(issue, _)| issue.standing != Standing::Waived)
    }
}

#[derive(Default)]
pub struct Views<'a> {
    pub all: Vec<View<'a>>,
    pub changes: Vec<Change<'a>>,
    by_file: HashMap<&'a str, usize>,
    by_shot: HashMap<&'a str, usize>,
}

impl<'a> Views<'a> {
    pub fn new(issues: &'a [Issue], manifest: &'a Manifest, comparison: Option<&'a Comparison>) -> Self {
        let mut views = Self { changes: comparison.map(Comparison::changes).unwrap_or_default(), ..Self::default() };
        let login = manifest.error_file.iter().map(|file| (file, "Login"));
        let failed = manifest.failures.iter().filter_map(|failure| Some((failure.file.as_ref()?, &*failure.page)));
        for shot in &manifest.shots {
            let (file, title, variant) = (&shot.file, &shot.page, wording::variant(shot));
            let index = views.add(View { file, title, variant, shot: Some(shot), ..View::default() });
            views.by_shot.insert(&shot.id, index);
        }
        for (file, title) in login.chain(failed) {
            views.add(View { file, title, variant: "not captured".into(), ..View::default() });
        }
        for change in comparison.into_iter().flat_map(wording::changes) {
            let known = views.by_shot.get(change.shot.as_str()).copied();
            let file = change.after.as_deref().or(change.before.as_deref());
            if let Some(index) =
                known.or_else(|| Some(views.add(View { file: file?, title: &change.shot, ..View::default() })))
            {
                views.by_shot.insert(&change.shot, index);
                views.all[index].change = Some(change);
            }
        }
        for issue in issues {
            issue.occurrences.iter().for_each(|at| views.mark(issue, at));
        }
        views
    }

    fn add(&mut self, view: View<'a>) -> usize {
        *self.by_file.entry(view.file).or_insert_with(|| {
            self.all.push(view);
            self.all.len() - 1
        })
    }

    fn mark(&mut self, issue: &'a Issue, at: &'a Occurrence) {
        if let Some(file) = &at.image {
            let shot = self.of_shot(&at.shot).and_then(|view| view.shot);
            self.add(View {
                file,
                title: &at.page,
                variant: wording::widths([at]).unwrap_or_default(),
                shot,
                ..View::default()
            });
        }
        let Some(index) = self.index_of(at) else { return };
        match self.all[index].marks.last_mut() {
            Some((marked, boxes)) if marked.id == issue.id => boxes.extend(at.rect),
            _ => self.all[index].marks.push((issue, Vec::from_iter(at.rect))),
        }
    }

    fn index_of(&self, at: &Occurrence) -> Option<usize> {
        at.image.as_deref().map_or(self.by_shot.get(at.shot.as_str()), |file| self.by_file.get(file)).copied()
    }

    pub fn of_place(&self, at: &Occurrence) -> Option<&View<'a>> {
        self.index_of(at).map(|index| &self.all[index])
    }

    pub fn of_shot(&self, id: &str) -> Option<&View<'a>> {
        self.by_shot.get(id).map(|&index| &self.all[index])
    }

    pub fn of_file(&self, file: &str) -> Option<&View<'a>> {
        self.by_file.get(file).map(|&index| &self.all[index])
    }

    /// The files from before and after a change, each with the crop around its first place.
    pub fn sides(&self, change: &Change<'a>) -> [Option<(&'a str, Cut)>; 2] {
        let place = change.places[0];
        let [before, after] = place.region.map_or([None; 2], |at| place.shot.regions[at].places());
        [(&place.shot.before, before), (&place.shot.after, after)]
            .map(|(file, focus)| Some((file.as_deref()?, self.of_shot(&place.shot.shot)?.crop(focus))))
    }

    /// The place that shows an issue best.
    pub fn example<'i>(&self, issue: &'i Issue) -> Option<(&View<'a>, &'i Occurrence)> {
        let places = issue.occurrences.iter().filter_map(|at| Some((self.of_place(at)?, at)));
        places.min_by_key(|(_, at)| (at.waived, at.rect.is_none()))
    }

    /// The pictures that the report would show, the most needed first.
    pub fn wanted(&self, issues: &[Issue]) -> Vec<(&'a str, Cut)> {
        let failed = self.all.iter().filter(|view| view.shot.is_none() && view.change.is_none());
        let mut wanted: Vec<_> = failed.map(|view| (view.file, view.tile())).collect();
        let examples = issues.iter().take(CROPPED_ISSUES).filter_map(|issue| self.example(issue));
        wanted.extend(examples.map(|(view, at)| (view.file, view.crop(at.rect))));
        wanted.extend(self.changes.iter().take(CROPPED_CHANGES).flat_map(|change| self.sides(change)).flatten());
        let firsts = self.changes.iter().filter_map(|change| self.of_shot(&change.places[0].shot.shot));
        let changed = firsts.chain(self.all.iter().filter(|view| view.change.is_some()));
        wanted.extend(changed.flat_map(View::files).map(|file| (file, Cut::Whole)));
        wanted.extend(self.all.iter().filter(|view| view.own_shot().is_some()).map(|view| (view.file, view.tile())));
        wanted.extend(self.all.iter().map(|view| (view.file, Cut::Whole)));
        wanted
    }
}
