//! How two views of a shot differ, leaving aside what is live.

use super::{
    explain::{Explained, Explainer, Matching, edits::edits, explain},
    live::{Aside, Live},
    view::{Gauge, View},
};

/// The changes from the first of `judged` to the second. Their words and places are those of `shown`, which are the
/// same views, or the true ones if `judged` have stand-ins.
pub fn between(judged: [&View; 2], shown: [&View; 2], live: &Live, gauge: Gauge) -> Vec<Explained> {
    let whole = || gauge.patches(judged.map(|view| &view.picture), judged);
    let Some(layouts @ [before, after]) = View::layouts(judged) else { return explain(&whole(), gauge.scale, None) };
    let explainer = |edits| Explainer::new(layouts, View::layouts(shown).unwrap_or(layouts), edits);
    if live.is_empty() {
        return explain(&whole(), gauge.scale, Some(&explainer(edits(before, after, &Matching::new(before, after)))));
    }
    let Aside { patches, elsewhere, beneath } = Aside::new(judged, layouts, live, gauge);
    let explainer = explainer(elsewhere);
    let mut changes = explain(&patches, gauge.scale, Some(&explainer));
    for change in beneath.iter().map(|edit| explainer.of_edit(edit)) {
        let mut told = changes.iter().flat_map(|known| &known.reasons);
        if !told.any(|reason| change.reasons.contains(reason)) {
            changes.push(change);
        }
    }
    changes
}
