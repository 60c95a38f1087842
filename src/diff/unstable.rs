//! Finds the regions that differed between two takes of one shot.

use rayon::prelude::*;

use super::{explain::Area, files, findings::finding, pixels::Frame};
use crate::{
    api::baseline::BaselineSpec,
    base::Failure,
    evidence::{Finding, Occurrence, Severity, Shot, Snapshot, comparison::UNSTABLE_REGION},
};

/// A finding for each element of each shot that would not hold still.
pub fn findings(snapshot: &Snapshot, spec: &BaselineSpec) -> Result<Vec<Finding>, Failure> {
    let found = snapshot.manifest.shots.par_iter().map(|shot| of_shot(snapshot, shot, spec));
    Ok(found.collect::<Result<Vec<_>, _>>()?.concat())
}

fn of_shot(snapshot: &Snapshot, shot: &Shot, spec: &BaselineSpec) -> Result<Vec<Finding>, Failure> {
    let Some(retake) = &shot.retake else { return Ok(Vec::new()) };
    let (retake, taken) = (snapshot.path(retake)?, snapshot.path(&shot.file)?);
    let tolerance = spec.thresholds_for(&shot.page).into();
    let patches = files::compare(&retake, &taken, None, tolerance, |_| Frame::Window, |_| true)?;
    let layout = snapshot.evidence(shot)?.layout.unwrap_or_default();
    let unstable = |area: Area| {
        let element = area.holder(&layout);
        let selector = element.map(|element| layout.selector(element));
        let cause = element.map_or_else(String::new, |element| layout.signature(element));
        let what = element.map_or_else(|| "a region".into(), |element| layout.describe(element));
        let mask = selector.as_ref().map_or_else(|| "its selector".into(), |selector| format!("`{selector}`"));
        Finding {
            occurrences: vec![Occurrence { selector, rect: Some(area.after), ..Occurrence::on(shot) }],
            ..finding(
                UNSTABLE_REGION,
                &cause,
                Severity::Low,
                format!("Unstable: {what} differed between two shots of the same run"),
                format!("Add {mask} to the page's `mask`, or it will differ from every baseline."),
            )
        }
    };
    Ok(Area::all(&patches, shot.viewport.scale).into_iter().map(unstable).collect())
}
