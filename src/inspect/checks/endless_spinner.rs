//! A loading indicator that outlasted the wait for the page.

use crate::{
    evidence::{
        Severity,
        manifest::{Pending, PendingKind, Simulated},
        proof::{Claim, Fill},
    },
    inspect::{
        defect::Defect,
        scene::{Scene, Visibility},
        wording::stable_message,
    },
};

/// A spinner is measured twice, and may have turned by this many pixels in between.
const FIT: f64 = 2.0;

pub fn check(scene: &Scene) -> Vec<Defect> {
    if scene.shot.simulated.contains(&Simulated::Waiting) {
        return Vec::new();
    }
    let report = |spinner: &Pending| {
        let is_it = |index: &usize| {
            let rect = scene.element(*index).rect;
            spinner.rect.is_some_and(|seen| seen.grown(FIT).contains(&rect) && rect.grown(FIT).contains(&seen))
        };
        let element = (0..scene.nodes.len()).find(is_it);
        // With next to nothing else on the page, it never came, whether or not the sign of that can be seen.
        let is_alone = scene.content.fill != Fill::Full;
        let is_blank = spinner.rect.is_some_and(|rect| scene.can_see(&rect) && scene.is_even(&rect.grown(FIT)));
        let is_gone = is_blank || element.is_some_and(|index| scene.visibility(index) != Visibility::Visible);
        if is_gone && !is_alone {
            return None;
        }
        let cause = element.map_or_else(|| stable_message(&spinner.detail), |element| scene.layout.signature(element));
        // Beside a page's content it may be a live status.
        let severity = if is_alone { Severity::High } else { Severity::Medium };
        let defect = Defect::new(severity, cause, format!("A loading indicator never went away: {}", spinner.detail))
            .measured("still showing when the wait for the page ended")
            .advise(format!(
                "Find the request or promise that it waits for, and show an error when that fails. If it is meant \
                 to stay, give the page `mask: [{:?}]`.",
                spinner.detail
            ));
        let defect = if is_alone { defect.disproves(Claim::Loaded) } else { defect };
        Some(Defect {
            element,
            selector: element.is_none().then(|| spinner.detail.clone()),
            rect: spinner.rect,
            ..defect
        })
    };
    scene.shot.pending.iter().filter(|pending| pending.kind == PendingKind::Spinner).filter_map(report).collect()
}
