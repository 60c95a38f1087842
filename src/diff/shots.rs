//! Compares a snapshot's shots with those of a baseline.

use std::{collections::BTreeMap, fs, path::PathBuf};

use rayon::prelude::*;

use super::{
    difference,
    explain::{Explained, Matching},
    findings::Changes,
    live::Live,
    pixels, unstable,
    view::{Gauge, Side, View},
};
use crate::{
    api::baseline::BaselineSpec,
    base::Failure,
    evidence::{
        Finding, Rect, Shot, Snapshot,
        comparison::{ChangeState, Comparison, ShotChange},
        manifest::BrowserInfo,
        page::{Layout, PageEvidence},
    },
};

/// The baseline's side of a shot.
pub enum Earlier {
    /// Its digest is the shot's.
    Identical,
    /// The baseline has been waiting for this shot's first proven picture.
    Awaited,
    Fetched(Box<Fetched>),
}

pub struct Fetched {
    pub page: String,
    /// The picture's name in the snapshot's folder.
    pub image: String,
    pub evidence: Option<PathBuf>,
    pub browser: BrowserInfo,
    pub masks: Vec<Rect>,
    /// The shot with stand-ins for its volatile text.
    pub neutral: Option<Side>,
}

/// A shot that is not identical to its baseline. Each pair has the baseline's side first.
#[derive(Clone, Copy)]
pub struct Revisit<'a> {
    pub shot: &'a Shot,
    pub earlier: &'a Fetched,
    pub evidence: [&'a PageEvidence; 2],
    pub layouts: [&'a Layout; 2],
    /// None if the pictures differ by no more than the thresholds allow.
    pub matching: Option<&'a Matching>,
}

pub struct Compared {
    pub comparison: Comparison,
    pub changes: Vec<Finding>,
    /// What is unstable, and what the caller found in the revisits.
    pub found: Vec<Finding>,
}

/// The name for a companion of the picture `file`: `home.png` and `diff` give `home.diff.png`.
pub fn companion(file: &str, role: &str) -> String {
    format!("{}.{role}.png", file.strip_suffix(".png").unwrap_or(file))
}

/// Compares with `baseline`, whose shots are removed if the snapshot lacks them, and writes the diff images.
/// `examine` gets each pair of layouts while it is in memory.
pub fn compare(
    snapshot: &Snapshot,
    mut baseline: BTreeMap<String, Earlier>,
    spec: &BaselineSpec,
    examine: impl Fn(&Revisit) -> Result<Vec<Finding>, Failure> + Sync,
) -> Result<Compared, Failure> {
    let shots = &snapshot.manifest.shots;
    let results = shots.par_iter().map(|shot| match baseline.get(&shot.id) {
        Some(Earlier::Fetched(earlier)) => revisit(snapshot, shot, earlier, spec, &examine),
        _ => Ok(Default::default()),
    });
    let (explained, found): (Vec<_>, Vec<_>) = results.collect::<Result<Vec<_>, _>>()?.into_iter().unzip();

    let (mut comparison, mut changes, mut likely_cause) = (Comparison::default(), Changes::default(), None);
    for (shot, explained) in shots.iter().zip(explained) {
        let mut change = ShotChange::new(&shot.id, &shot.page, ChangeState::Same);
        change.after = Some(shot.file.clone());
        match baseline.remove(&shot.id) {
            None => {
                change.state = ChangeState::New;
                changes.add_new(shot);
            }
            Some(Earlier::Fetched(earlier)) if !explained.is_empty() => {
                likely_cause = likely_cause.or_else(|| other_browser(&earlier.browser, &snapshot.manifest.browser));
                explained.iter().for_each(|region| changes.add_region(shot, region));
                change.state = ChangeState::Changed;
                (change.before, change.diff) = (Some(earlier.image), Some(companion(&shot.file, "diff")));
                change.regions = explained.iter().map(Explained::region).collect();
            }
            Some(Earlier::Fetched(earlier)) => {
                let unneeded = snapshot.path(&earlier.image)?;
                fs::remove_file(&unneeded).map_err(Failure::file(&unneeded))?;
            }
            Some(Earlier::Awaited) => (change.state, change.approved) = (ChangeState::New, true),
            Some(Earlier::Identical) => {}
        }
        comparison.shots.push(change);
    }
    for (id, earlier) in baseline {
        let Earlier::Fetched(earlier) = earlier else { continue };
        let Fetched { page, image, .. } = *earlier;
        changes.add_removed(&id, &page);
        comparison.shots.push(ShotChange { before: Some(image), ..ShotChange::new(&id, &page, ChangeState::Removed) });
    }
    let changes = changes.into_findings(likely_cause.as_deref());
    comparison.notes.extend(likely_cause);
    Ok(Compared { comparison, changes, found: found.concat() })
}

/// Whether the shot `id` would be no change if its baseline were `then`, with the stand-ins of `then_neutral`.
pub fn looks_like(
    snapshot: &Snapshot,
    id: &str,
    then: &Side,
    then_neutral: Option<&Side>,
    spec: &BaselineSpec,
) -> Result<bool, Failure> {
    let Some(shot) = snapshot.shot(id) else { return Ok(false) };
    Ok(look(snapshot, shot, then, then_neutral, spec)?.changes.is_empty())
}

/// A shot beside an earlier picture of it.
struct Looked {
    shown: [View; 2],
    gauge: Gauge,
    /// Whether the pictures differ by more than the thresholds allow, even if only in live data.
    differ: bool,
    changes: Vec<Explained>,
    unstable: Vec<Finding>,
}

fn look(
    snapshot: &Snapshot,
    shot: &Shot,
    then: &Side,
    then_neutral: Option<&Side>,
    spec: &BaselineSpec,
) -> Result<Looked, Failure> {
    let gauge = Gauge::new(shot, spec.thresholds_for(&shot.page).into());
    let views = View::open_both(then, &Side::of(snapshot, &shot.shown())?)?;
    // A baseline of an earlier version has no stand-ins, and is compared as it was then.
    let neutral = match then_neutral.zip(shot.neutral.as_ref()).filter(|_| spec.ignores_volatile_text(&shot.page)) {
        Some((then, now)) => Some(View::open_both(then, &Side::of(snapshot, now)?)?),
        None => None,
    };
    let (shown, judged) = (views.each_ref(), neutral.as_ref().unwrap_or(&views).each_ref());
    let differ = !gauge.patches(judged.map(|view| &view.picture), judged).is_empty();

    let (mut changes, mut unstable) = (Vec::new(), Vec::new());
    if differ {
        let reload = snapshot.manifest.reloads.iter().find(|again| again.id == shot.id);
        let take =
            reload.map(|again| again.neutral.clone().filter(|_| neutral.is_some()).unwrap_or_else(|| again.shown()));
        let again = take.map(|take| Side::of(snapshot, &take)?.open()).transpose()?;
        let live = Live::of(judged[1], again.as_ref(), gauge);
        changes = difference::between(judged, shown, &live, gauge);
        unstable.extend(
            again.iter().flat_map(|again| unstable::of_reload(shot, [again, judged[1]], shown[1], &live, gauge)),
        );
    }
    Ok(Looked { shown: views, gauge, differ, changes, unstable })
}

fn revisit(
    snapshot: &Snapshot,
    shot: &Shot,
    earlier: &Fetched,
    spec: &BaselineSpec,
    examine: impl Fn(&Revisit) -> Result<Vec<Finding>, Failure>,
) -> Result<(Vec<Explained>, Vec<Finding>), Failure> {
    let then = Side {
        image: snapshot.path(&earlier.image)?,
        evidence: earlier.evidence.clone(),
        masks: earlier.masks.clone(),
    };
    let Looked { shown, gauge, differ, changes, unstable: mut found } =
        look(snapshot, shot, &then, earlier.neutral.as_ref(), spec)?;
    let shown = shown.each_ref();
    if !changes.is_empty() {
        let (path, pictures) = (snapshot.path(&companion(&shot.file, "diff"))?, shown.map(|view| &view.picture));
        let mut marks: Vec<_> = changes.iter().filter_map(|change| change.area.patch(pictures, gauge.scale)).collect();
        marks.sort_by_key(|patch| patch.after.start);
        fs::write(&path, pixels::paint(pictures[0], pictures[1], &marks, gauge.tolerance))
            .map_err(Failure::file(&path))?;
    }
    if let Some(layouts @ [before, after]) = View::layouts(shown) {
        let matching = differ.then(|| Matching::new(before, after));
        let evidence = shown.map(|view| &view.evidence);
        found.extend(examine(&Revisit { shot, earlier, evidence, layouts, matching: matching.as_ref() })?);
    }
    Ok((changes, found))
}

/// Says so if the baseline was drawn by another browser or with other fonts.
fn other_browser(was: &BrowserInfo, is: &BrowserInfo) -> Option<String> {
    let browser = ((&was.name, &was.version) != (&is.name, &is.version))
        .then(|| format!("the browser was {} {} and is now {} {}", was.name, was.version, is.name, is.version));
    let fonts = was.fonts.as_ref().zip(is.fonts.as_ref()).filter(|(old, new)| old != new);
    let causes: Vec<String> =
        browser.into_iter().chain(fonts.map(|_| "the installed fonts have changed".into())).collect();
    (!causes.is_empty())
        .then(|| format!("The likely cause of the changes: since the baseline, {}.", causes.join(", and ")))
}
