//! Compares a snapshot's shots with those of a baseline.

use std::{collections::BTreeMap, fs, path::PathBuf};

use rayon::prelude::*;

use super::{
    explain::{Area, Explained, Matching, explain},
    files,
    findings::Changes,
    masks,
    pixels::{Frame, Patch},
};
use crate::{
    api::baseline::BaselineSpec,
    base::Failure,
    evidence::{
        Finding, Rect, Shot, Snapshot,
        comparison::{ChangeState, Comparison, ShotChange},
        manifest::BrowserInfo,
        page::{Layout, PageEvidence},
        read_json,
    },
};

/// The baseline's side of a shot.
pub enum Earlier {
    /// Its digest is the shot's.
    Identical,
    /// The baseline has been waiting for this shot's first proven picture.
    Awaited,
    Fetched(Fetched),
}

pub struct Fetched {
    pub page: String,
    /// The picture's name in the snapshot's folder.
    pub image: String,
    pub evidence: Option<PathBuf>,
    pub browser: BrowserInfo,
    pub masks: Vec<Rect>,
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
    /// What the caller found in the revisits.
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
        let Earlier::Fetched(Fetched { page, image, .. }) = earlier else { continue };
        changes.add_removed(&id, &page);
        comparison.shots.push(ShotChange { before: Some(image), ..ShotChange::new(&id, &page, ChangeState::Removed) });
    }
    let changes = changes.into_findings(likely_cause.as_deref());
    comparison.notes.extend(likely_cause);
    Ok(Compared { comparison, changes, found: found.concat() })
}

fn revisit(
    snapshot: &Snapshot,
    shot: &Shot,
    earlier: &Fetched,
    spec: &BaselineSpec,
    examine: impl Fn(&Revisit) -> Result<Vec<Finding>, Failure>,
) -> Result<(Vec<Explained>, Vec<Finding>), Failure> {
    let (patches, scale) = (patches(snapshot, shot, earlier, spec)?, shot.viewport.scale);
    let then = earlier.evidence.as_deref().map(read_json::<PageEvidence>).transpose()?.unwrap_or_default();
    let now = snapshot.evidence(shot)?;
    let (Some(before), Some(after)) = (&then.layout, &now.layout) else {
        return Ok((explain(&patches, scale, None), Vec::new()));
    };
    let matching = (!patches.is_empty()).then(|| Matching::new(before, after));
    let matching = matching.as_ref();
    let found = examine(&Revisit { shot, earlier, evidence: [&then, &now], layouts: [before, after], matching })?;
    Ok((explain(&patches, scale, matching.map(|matching| (before, after, matching))), found))
}

fn patches(snapshot: &Snapshot, shot: &Shot, earlier: &Fetched, spec: &BaselineSpec) -> Result<Vec<Patch>, Failure> {
    let (before, after) = (snapshot.path(&earlier.image)?, snapshot.path(&shot.file)?);
    let (diff, scale) = (snapshot.path(&companion(&shot.file, "diff"))?, shot.viewport.scale);
    let window = (f64::from(shot.viewport.height) * scale).ceil() as usize;
    let frame = |height| if height <= window { Frame::Window } else { Frame::Page };
    let unmasked = |patch: &Patch| !masks::account_for(&Area::of(patch, scale), &earlier.masks, &shot.masks);
    files::compare(&before, &after, Some(&diff), spec.thresholds_for(&shot.page).into(), frame, unmasked)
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
