//! Judges the pictures of a width sweep, and gives each defect the range of widths over which it holds.

use super::{
    checks::{CHECKS, Needs},
    defect::Defect,
    scene::Scene,
};
use crate::{
    base::Failure,
    evidence::{
        Finding, Shot, Snapshot, Widths,
        page::{PageEvidence, Sweep, SweepView},
    },
};

pub fn inspect(snapshot: &Snapshot, shot: &Shot) -> Result<Vec<Finding>, Failure> {
    let Some(file) = &shot.sweep else { return Ok(Vec::new()) };
    let sweep: Sweep = snapshot.json(file)?;
    let (shot, evidence) = (&Shot { masks: Vec::new(), element: None, ..shot.clone() }, PageEvidence::default());
    let mut found = Vec::new();
    for view in &sweep.views {
        let image = snapshot.image(&view.file)?;
        let scene = Scene::new(shot, &evidence, &view.layout, &image);
        for check in CHECKS.iter().filter(|check| check.needs == Needs::Geometry) {
            for defect in check.run(&scene) {
                let widths = range_of(&defect, view, &sweep);
                let mut finding = defect.into_finding(check, &scene);
                let place = &mut finding.occurrences[0];
                (place.widths, place.image) = (Some(widths), Some(view.file.clone()));
                place.detail = place.detail.take().map(|detail| format!("{detail}, at {} px", view.width));
                finding.measurement = place.detail.clone();
                found.push(finding);
            }
        }
    }
    Ok(join_ranges(found))
}

fn range_of(defect: &Defect, view: &SweepView, sweep: &Sweep) -> Widths {
    let here = Widths { min: view.width, max: view.width };
    let ranges = defect.symptoms.iter().filter_map(|(kind, elements)| {
        let mut elements = elements.clone();
        elements.sort_unstable();
        let nodes: Vec<u32> = elements.iter().map(|&element| view.layout.elements[element].node).collect();
        sweep.symptoms.iter().find(|symptom| {
            symptom.kind == *kind && symptom.nodes == nodes && (symptom.min..=symptom.max).contains(&view.width)
        })
    });
    ranges.fold(here, |all, symptom| Widths { min: all.min.min(symptom.min), max: all.max.max(symptom.max) })
}

/// Several pictures may show one defect of one element. It is reported once a range, from its worst picture.
fn join_ranges(mut found: Vec<Finding>) -> Vec<Finding> {
    let key =
        |finding: &Finding| (finding.rule.clone(), finding.cause.clone(), finding.occurrences[0].selector.clone());
    found.sort_by_cached_key(|finding| (key(finding), finding.occurrences[0].widths.map(|widths| widths.min)));
    found.dedup_by(|next, kept| {
        let (Some(later), Some(earlier)) = (next.occurrences[0].widths, kept.occurrences[0].widths) else {
            return false;
        };
        let joined = key(next) == key(kept) && later.min <= earlier.max + 1;
        if joined {
            if next.severity > kept.severity {
                std::mem::swap(next, kept);
            }
            kept.occurrences[0].widths = Some(Widths { min: earlier.min, max: earlier.max.max(later.max) });
        }
        joined
    });
    found
}
