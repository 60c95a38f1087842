//! What differs from the baseline: a card for each change, however many shots show it.

use maud::{Markup, html};
use serde_json::json;

use super::{
    super::wording,
    Exhibits, Section, figure, review,
    viewer::{COMPARISONS, region_key},
};
use crate::evidence::{
    Run,
    change::{Change, Place},
    comparison::ChangeState,
    text::count,
};

/// The most wordings on a card. The viewer has each shot's own.
const WORDINGS: usize = 4;

pub fn section(run: Option<&Run>, exhibits: &Exhibits) -> Option<Section> {
    let changes = &exhibits.views.changes;
    let body = html! {
        @if let Some((run, comparison)) = run.and_then(|run| Some((run, run.comparison.as_ref()?))) {
            @let changed = wording::changes(comparison).count();
            div.row {
                p.soft.grow {
                    "Compared with " (comparison.baseline) ": " (count(changed, "screenshot")) " changed, "
                    (comparison.shots.len() - changed) " unchanged."
                }
                (review::button(run, exhibits))
            }
        }
        @if !changes.is_empty() { div.pairs { @for change in changes { (card(change, run, exhibits)) } } }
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

fn card(change: &Change, run: Option<&Run>, exhibits: &Exhibits) -> Markup {
    let first = change.places[0];
    let Some(view) = exhibits.views.of_shot(&first.shot.shot) else { return html! {} };
    let boxes = first.region.map_or([None; 2], |at| first.shot.regions[at].places());
    let pair = html! {
        @for ((name, side), place) in ["Before", "After"].into_iter().zip(exhibits.views.sides(change)).zip(boxes) {
            @if let Some((file, cut)) = side {
                span.crop {
                    (figure::marked(exhibits.pictures.get(file, cut), &view.name(), place, view.scale()))
                    span.small.soft { (name) }
                }
            }
        }
    };
    let reviewable = run.filter(|run| run.verdict.is_some()).and_then(|run| run.comparison.as_ref());
    let awaiting = reviewable.map(|comparison| comparison.awaiting(&change.id)).filter(|shots| !shots.is_empty());
    let standing = run.iter().flat_map(|run| &run.rejections);
    let rejections: Vec<_> = standing.filter(|it| change.places.iter().any(|place| it.holds(place.shot))).collect();
    let is_rejected = rejections.iter().any(|rejection| rejection.change == change.id);
    let approved = change.places.iter().filter(|place| place.shot.approved).count();
    let precedents = change.places.iter().filter_map(|place| place.shot.precedent.as_ref());
    let precedents = std::collections::BTreeSet::from_iter(precedents.map(|precedent| &precedent.words));
    let places = html! { ul.row.small.places { @for place in &change.places { li { (link(place, exhibits)) } } } };
    html! {
        article.change.card.padded.stack id={ "change-" (change.id) } data-change=(change.id) data-words=(wording::change(change))
            data-awaiting=[awaiting.map(|shots| json!(shots).to_string())] data-rejected[is_rejected] {
            div.row {
                h3.grow { (wording::sentence(&change.wordings[0])) }
                span.badge.decision hidden {}
                @if is_rejected { span.badge.bad { "Rejected" } }
                @if approved == change.places.len() {
                    span.badge.good { "Approved" }
                } @else if approved > 0 {
                    span.badge.good { "Approved on " (approved) }
                }
                (state(first.shot.state))
            }
            @if change.wordings.len() > 1 {
                ul.explanations.small {
                    @for words in change.wordings.iter().take(WORDINGS).skip(1) { li { (wording::sentence(words)) } }
                    @if change.wordings.len() > WORDINGS { li.soft { (change.wordings.len() - WORDINGS) " more like these" } }
                }
            }
            @for words in precedents { p.small.soft { (wording::sentence(words)) "." } }
            @for rejection in &rejections {
                p.callout.bad { @if rejection.change != change.id { "On a screenshot of this change: " } (rejection) }
            }
            @for approval in run.iter().flat_map(|run| &run.approvals) {
                @for remark in approval.remarks.iter().filter(|it| !it.rejected && it.change.as_ref() == Some(&change.id)) {
                    p.callout { @if let Some(by) = &approval.by { (by) ": " } (remark.comment) }
                }
            }
            (figure::opener(view, "sides", None, pair))
            @if change.places.len() > 1 {
                details { summary { "On " (count(change.places.len(), "screenshot")) } (places) }
            } @else {
                (places)
            }
            @if first.shot.state == ChangeState::Changed {
                div.row.scripted {
                    @for (mode, label) in COMPARISONS { (figure::opener(view, "button", Some(mode), html! { (label) })) }
                }
            }
        }
    }
}

fn link(place: &Place, exhibits: &Exhibits) -> Markup {
    let key = place.region.map(region_key);
    let view = exhibits.views.of_shot(&place.shot.shot);
    html! { @if let Some(view) = view { (figure::opener(view, "place", key.as_deref(), html! { (view.name()) })) } }
}
