//! Accepting and rejecting changes. A report cannot record that itself: it hands the decisions to the dashboard, or
//! gives the commands.

use maud::{Markup, html};
use serde_json::json;

use super::{super::look::Icon, Exhibits, findings};
use crate::{
    evidence::{Run, approval::Rejection, text::count},
    proof,
};

pub fn button(run: &Run, exhibits: &Exhibits) -> Markup {
    let changes = exhibits.views.changes.iter();
    let pending = changes.filter(|change| change.places.iter().any(|place| place.shot.is_pending())).count();
    html! {
        @if pending > 0 && run.verdict.is_some() {
            button.primary.scripted data-review title="Or press r" { "Review " (count(pending, "change")) }
        }
        @if run.verdict.is_some() && !run.is_approved() && (pending > 0 || run.counts.total > 0) {
            a.button data-dashboard hidden { "Approve in the dashboard" }
        }
    }
}

/// At the foot of the viewer, while it shows a change that awaits a decision.
pub fn bar() -> Markup {
    html! {
        div #deciding .row hidden {
            p.grow.entry role="status" { b #deciding-words {} span #deciding-place .small.soft {} }
            input #comment type="text" maxlength="500" placeholder="Comment" aria-label="Comment on this change" autocomplete="off";
            div.row {
                button data-decide="reject" { (Icon::Cross) "Reject" kbd { "n" } }
                button.primary data-decide="accept" { (Icon::Check) "Accept" kbd { "y" } }
                button data-finish { "Finish" kbd { "f" } }
            }
        }
    }
}

pub fn summary(run: &Run) -> Markup {
    // A shot is not offered for approval if it is unproven, or still shows a rejected change that is not accepted here.
    let shots = || run.comparison.iter().flat_map(|comparison| &comparison.shots);
    let held_by = |it: &Rejection| shots().filter(|shot| shot.awaits(&it.change)).map(|it| it.shot.clone()).collect();
    let rejected = run.rejections.iter().map(|rejection| (rejection.change.as_str(), held_by(rejection)));
    let held = json!(Vec::from_iter(rejected.chain([("", proof::unproven(&run.proofs))]))).to_string();
    html! {
        dialog #decided .card.padded aria-labelledby="decided-title" data-review-name=(run.name) data-namespace=[run.namespace.as_ref()] data-run=(run.run) data-held=(held) {
            div.stack {
                h2 #decided-title { "Record your decisions" }
                ul.lines.small {}
                p #effect {}
                div #commands .stack {
                    a.button.primary data-dashboard hidden { "Record them in the dashboard" }
                    p.small.soft { "Nothing is recorded until you " span data-dashboard hidden { "do that or " } "run this. With no cluster, add " code { "--store DIR" } "." }
                    (findings::snippet(""))
                }
                button data-close { "Close" }
            }
        }
    }
}
