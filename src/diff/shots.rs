//! Compares a snapshot's shots with those of a baseline.

use std::{collections::BTreeMap, fs, path::PathBuf};

use rayon::prelude::*;

use super::{
    explain::{Area, Explained, explain},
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
        page::PageEvidence,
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

/// The name for a companion of the picture `file`: `home.png` and `diff` give `home.diff.png`.
pub fn companion(file: &str, role: &str) -> String {
    format!("{}.{role}.png", file.strip_suffix(".png").unwrap_or(file))
}

/// Compares with `baseline`, whose shots are removed if the snapshot lacks them, and writes the diff images.
pub fn compare(
    snapshot: &Snapshot,
    mut baseline: BTreeMap<String, Earlier>,
    spec: &BaselineSpec,
) -> Result<(Comparison, Vec<Finding>), Failure> {
    let shots = &snapshot.manifest.shots;
    let explained = shots.par_iter().map(|shot| match baseline.get(&shot.id) {
        Some(Earlier::Fetched(earlier)) => differences(snapshot, shot, earlier, spec),
        _ => Ok(Vec::new()),
    });
    let explained = explained.collect::<Result<Vec<_>, _>>()?;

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
    let findings = changes.into_findings(likely_cause.as_deref());
    comparison.notes.extend(likely_cause);
    Ok((comparison, findings))
}

fn differences(
    snapshot: &Snapshot,
    shot: &Shot,
    earlier: &Fetched,
    spec: &BaselineSpec,
) -> Result<Vec<Explained>, Failure> {
    let (before, after) = (snapshot.path(&earlier.image)?, snapshot.path(&shot.file)?);
    let (diff, scale) = (snapshot.path(&companion(&shot.file, "diff"))?, shot.viewport.scale);
    let window = (f64::from(shot.viewport.height) * scale).ceil() as usize;
    let frame = |height| if height <= window { Frame::Window } else { Frame::Page };
    let unmasked = |patch: &Patch| !masks::account_for(&Area::of(patch, scale), &earlier.masks, &shot.masks);
    let patches =
        files::compare(&before, &after, Some(&diff), spec.thresholds_for(&shot.page).into(), frame, unmasked)?;
    if patches.is_empty() {
        return Ok(Vec::new());
    }
    let old =
        earlier.evidence.as_deref().map(read_json::<PageEvidence>).transpose()?.and_then(|evidence| evidence.layout);
    let new = snapshot.evidence(shot)?.layout;
    Ok(explain(&patches, scale, old.as_ref().zip(new.as_ref())))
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
