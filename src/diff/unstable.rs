//! Reports what differed between two takes of one shot, or between two loads of its page.

use std::collections::HashMap;

use rayon::prelude::*;

use super::{
    difference,
    explain::Area,
    files,
    findings::finding,
    live::{Live, is_named},
    view::{Gauge, View},
};
use crate::{
    api::baseline::BaselineSpec,
    base::Failure,
    evidence::{Finding, Occurrence, Rect, Severity, Shot, Snapshot, comparison::UNSTABLE_REGION, page::Layout},
};

/// Unstable elements that are reported on one shot.
const MAX_PLACES: usize = 100;

/// A finding for each element of each shot that would not hold still.
pub fn findings(snapshot: &Snapshot, spec: &BaselineSpec) -> Result<Vec<Finding>, Failure> {
    let found = snapshot.manifest.shots.par_iter().map(|shot| of_retake(snapshot, shot, spec));
    Ok(found.collect::<Result<Vec<_>, _>>()?.concat())
}

fn of_retake(snapshot: &Snapshot, shot: &Shot, spec: &BaselineSpec) -> Result<Vec<Finding>, Failure> {
    let Some(retake) = &shot.retake else { return Ok(Vec::new()) };
    let (retake, taken) = (snapshot.path(retake)?, snapshot.path(&shot.file)?);
    let tolerance = spec.thresholds_for(&shot.page).into();
    let patches = files::compare(&retake, &taken, None, tolerance)?;
    let layout = snapshot.evidence(shot)?.layout.unwrap_or_default();
    let unstable = |area: Area| {
        let element = area.holder(&layout);
        let selector =
            element.map_or_else(|| "its selector".into(), |element| format!("`{}`", layout.selector(element)));
        let advice = format!("Add {selector} to the page's `mask`, or it may differ from every baseline.");
        let is_meant = element.is_some_and(|element| is_named(&layout, element));
        (!is_meant).then(|| at(shot, &layout, element, area.after, "two shots of the same run", advice))
    };
    Ok(Area::all(&patches, shot.viewport.scale).into_iter().filter_map(unstable).collect())
}

/// What differs between the two `loads` of a shot, the second first. `shown` is the true picture of the first load.
pub(super) fn of_reload(shot: &Shot, loads: [&View; 2], shown: &View, live: &Live, gauge: Gauge) -> Vec<Finding> {
    let Some([judged, layout]) = View::layouts([loads[1], shown]) else { return Vec::new() };
    let layout = if judged.elements.len() == layout.elements.len() { layout } else { judged };
    let mut alike = HashMap::<_, usize>::new();
    live.unstable().for_each(|element| *alike.entry(layout.signature(element)).or_default() += 1);
    let excused = live.unstable().take(MAX_PLACES).map(|element| {
        let signature = layout.signature(element);
        let selector = if alike[&signature] > 1 { signature } else { layout.selector(element) };
        let advice = format!(
            "Its contents do not count as a change. If it is meant to vary, add `{selector}` to the page's `byLayout` or `mask`."
        );
        at(shot, layout, Some(element), layout.elements[element].rect, "two loads of the page", advice)
    });
    let unexcused = difference::between(loads, [loads[0], shown], live, gauge).into_iter().map(|change| {
        let element = change.area.holder(layout);
        let selector = change.reasons[0].selector.as_ref().map_or_else(|| "its selector".into(), |it| format!("`{it}`"));
        let advice = format!(
            "More than its words or pictures differed, so one load may be broken. If it is meant to vary, add {selector} to the page's `mask`."
        );
        let found = at(shot, layout, element, change.area.after, "two loads of the page", advice);
        Finding { measurement: Some(format!("from the second load to the first, {}", change.region().explanation)), ..found }
    });
    excused.chain(unexcused).collect()
}

fn at(shot: &Shot, layout: &Layout, element: Option<usize>, rect: Rect, between: &str, advice: String) -> Finding {
    let selector = element.map(|element| layout.selector(element));
    let cause = element.map_or_else(String::new, |element| layout.signature(element));
    let what = element.map_or_else(|| "a region".into(), |element| layout.describe(element));
    Finding {
        occurrences: vec![Occurrence {
            selector,
            rect: Some(Rect { height: rect.height.max(1.0), ..rect }),
            ..Occurrence::on(shot)
        }],
        ..finding(
            UNSTABLE_REGION,
            &cause,
            Severity::Low,
            format!("Unstable: {what} differed between {between}"),
            advice,
        )
    }
}
