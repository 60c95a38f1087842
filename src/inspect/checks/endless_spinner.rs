//! A loading indicator that outlasted the wait for the page.

use crate::{
    evidence::{
        Severity,
        manifest::{Pending, PendingKind},
        proof::{Claim, Fill},
    },
    inspect::{defect::Defect, scene::Scene, wording::stable_message},
};

pub fn check(scene: &Scene) -> Vec<Defect> {
    let report = |spinner: &Pending| {
        let is_it = |index: &usize| {
            let rect = scene.element(*index).rect;
            spinner.rect.is_some_and(|seen| seen.grown(2.0).contains(&rect) && rect.grown(2.0).contains(&seen))
        };
        let element = (0..scene.nodes.len()).find(is_it);
        let cause = element.map_or_else(|| stable_message(&spinner.detail), |element| scene.layout.signature(element));
        // Beside a page's content it may be a live status; with next to nothing else, the page never came.
        let is_alone = scene.content.fill != Fill::Full;
        let severity = if is_alone { Severity::High } else { Severity::Medium };
        let defect = Defect::new(severity, cause, format!("A loading indicator never went away: {}", spinner.detail))
            .measured("still showing when the wait for the page ended")
            .advise(format!(
                "Find the request or promise that it waits for, and show an error when that fails. If it is meant \
                 to stay, give the page `mask: [{:?}]`.",
                spinner.detail
            ));
        let defect = if is_alone { defect.disproves(Claim::Loaded) } else { defect };
        Defect { element, selector: element.is_none().then(|| spinner.detail.clone()), rect: spinner.rect, ..defect }
    };
    scene.shot.pending.iter().filter(|pending| pending.kind == PendingKind::Spinner).map(report).collect()
}
