//! What each page proved.

use maud::{Markup, html};

use super::{
    super::{look, wording},
    Exhibits, Section, figure,
};
use crate::evidence::{
    Run,
    proof::{Outcome, PageProof},
};

const CLAIMS: [&str; 4] = ["Arrived", "Loaded", "Is the application", "Inspected whole"];
/// Past this many, the pages that proved everything are folded away.
const OPEN_ROWS: usize = 12;

pub fn section(run: &Run, exhibits: &Exhibits) -> Option<Section> {
    let (proven, others): (Vec<_>, Vec<_>) =
        run.proofs.iter().partition(|proof| proof.outcomes() == [Outcome::Proven; 4]);
    let (shown, folded) = proven.split_at(if run.proofs.len() > OPEN_ROWS { 0 } else { proven.len() });
    let body = html! {
        div.card.padded.stack {
            p.soft { "A page passes only if it proves all four of these. " (proven.len()) " of " (run.proofs.len()) " did." }
            ul.lines { @for proof in others.iter().chain(shown) { (row(proof, exhibits)) } }
            @if !folded.is_empty() {
                details {
                    summary { "The pages that proved all four" }
                    ul.lines { @for proof in folded { (row(proof, exhibits)) } }
                }
            }
        }
    };
    (!run.proofs.is_empty()).then_some(Section { title: "Proof", count: None, body })
}

fn row(proof: &PageProof, exhibits: &Exhibits) -> Markup {
    html! {
        li {
            div.grow.stack {
                p.row {
                    b.grow { (proof.page) }
                    @for (claim, outcome) in CLAIMS.iter().zip(proof.outcomes()) {
                        @match outcome {
                            Outcome::Proven => { span.badge.good { (claim) ": yes" } }
                            Outcome::Failed => { span.badge.bad { (claim) ": no" } }
                            Outcome::Unknown => { span.badge { (claim) ": unknown" } }
                        }
                    }
                }
                @for refusal in &proof.refusals {
                    p.small.soft {
                        (look::prose(&wording::sentence(&refusal.message)))
                        @if let Some(view) = refusal.shots.first().and_then(|shot| exhibits.views.of_shot(shot)) {
                            " " (figure::opener(view, "", None, html! { "See " (view.name()) }))
                        }
                    }
                }
            }
        }
    }
}
