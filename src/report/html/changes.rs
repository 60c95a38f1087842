//! The shots that differ from their baseline.

use maud::{Markup, html};

use super::{super::wording, Exhibits, Section, figure, findings, viewer::COMPARISONS, views::View};
use crate::evidence::{
    Run,
    comparison::{ChangeState, Comparison, ShotChange},
    text::count,
};

/// The most explanations on a card. The viewer has all.
const EXPLANATIONS: usize = 3;

pub fn section(comparison: &Comparison, run: Option<&Run>, exhibits: &Exhibits) -> Option<Section> {
    let changes: Vec<_> = wording::changes(comparison).collect();
    let body = html! {
        @if let Some(run) = run {
            p.soft {
                "Compared with " (comparison.baseline) ": "
                (count(comparison.shots.len() - changes.len(), "screenshot")) " unchanged."
            }
            @if changes.iter().any(|change| !change.approved) {
                details.waiver {
                    summary { "Approve these changes" }
                    p.small.soft { "Use the dashboard's button or this command; with no cluster, add " code { "--store DIR" } "." }
                    (findings::snippet(&format!("sightline approve {} --run {}", run.name, run.run)))
                }
            }
        }
        @if !changes.is_empty() {
            div.pairs {
                @for change in &changes {
                    @if let Some(view) = exhibits.views.of_shot(&change.shot) { (card(view, change, exhibits)) }
                }
            }
        }
    };
    (!body.0.is_empty()).then_some(Section { title: "Changes", count: Some(changes.len()), body })
}

pub fn state(state: ChangeState) -> Markup {
    match state {
        ChangeState::Same => html! {},
        ChangeState::Changed => html! { span.badge.note { "Changed" } },
        ChangeState::New => html! { span.badge.note { "New" } },
        ChangeState::Removed => html! { span.badge.caution { "Removed" } },
    }
}

fn card(view: &View, change: &ShotChange, exhibits: &Exhibits) -> Markup {
    let [before, after] = view.sides();
    let sides = [
        ("Before", before, change.regions.iter().filter_map(|region| region.before).collect::<Vec<_>>()),
        ("After", after, change.regions.iter().filter_map(|region| region.after).collect()),
    ];
    let pair = html! {
        @for (name, side, boxes) in sides {
            @if let Some((file, cut)) = side {
                span.crop {
                    (figure::marked(exhibits.pictures.get(file, cut), &view.name(), boxes, view.scale()))
                    span.small.soft { (name) }
                }
            }
        }
    };
    html! {
        article.change.card.padded.stack {
            div.row {
                h3 { (view.title) } span.small.soft { (view.variant) }
                span.row.push { @if change.approved { span.badge.good { "Approved" } } (state(change.state)) }
            }
            (figure::opener(view, "sides", Some(COMPARISONS[0].0), pair))
            @if !change.regions.is_empty() {
                ul.explanations.small {
                    @for region in change.regions.iter().take(EXPLANATIONS) { li { (region.explanation) } }
                    @if change.regions.len() > EXPLANATIONS { li.soft { (change.regions.len() - EXPLANATIONS) " more" } }
                }
            }
            @if change.state == ChangeState::Changed {
                div.row.scripted {
                    @for (mode, label) in COMPARISONS { (figure::opener(view, "button", Some(mode), html! { (label) })) }
                }
            }
        }
    }
}
