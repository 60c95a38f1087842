//! Each reviewer's score and trend, the criteria, and the pending decisions.

use maud::{Markup, html};

use super::{
    super::{
        look::{self, Icon},
        wording,
    },
    Exhibits, Section, figure,
};
use crate::evidence::{
    INSPECTOR, Run,
    panel::{Criterion, Fulfilment},
    run::Score,
};

pub fn section(run: &Run, exhibits: &Exhibits) -> Option<Section> {
    let (criteria, decisions) = (wording::criteria(run), wording::decisions(run));
    let failed: Vec<_> =
        wording::reviews(run).iter().filter_map(|review| Some((review, review.error.as_ref()?))).collect();
    if run.scores.is_empty() && failed.is_empty() && criteria.is_empty() {
        return None;
    }
    let met = criteria.iter().filter(|criterion| criterion.status == Fulfilment::Met).count();
    let body = html! {
        div.scores {
            @for score in &run.scores { (card(run, score)) }
            @for (review, error) in failed {
                div.card.padded.score {
                    h3 { (review.reviewer) }
                    p.row { span.badge.unknown { (error.reason) } @if review.optional { span.badge { "Optional" } } }
                    p.small.soft { (error.message) }
                }
            }
        }
        @if !criteria.is_empty() {
            div #criteria .card.padded.stack {
                h3 { "Criteria " span.count { (met) " of " (criteria.len()) " met" } }
                ul.lines { @for judged in criteria { (criterion(judged, exhibits)) } }
            }
        }
        @if !decisions.is_empty() {
            div #decisions .card.padded.stack {
                h3 { "Pending decisions " span.count { (decisions.len()) } }
                ul.lines {
                    @for decision in &decisions {
                        li {
                            span.disc.note { (Icon::Question) }
                            div.grow { p { (decision.question) } p.small.soft { "Asked by " (decision.asked_by) } }
                        }
                    }
                }
            }
        }
    };
    Some(Section { title: "Scorecard", count: None, body })
}

fn card(run: &Run, score: &Score) -> Markup {
    let earlier = run.history.iter().filter(|row| !row.partial).flat_map(|row| &row.scores);
    let trend: Vec<_> =
        earlier.filter(|old| old.reviewer == score.reviewer).chain([score]).map(|at| at.score).collect();
    let review = wording::reviews(run).iter().find(|review| review.reviewer == score.reviewer);
    html! {
        div.card.padded.score {
            div.row { h3 { (score.reviewer) } @if let Some(rating) = &score.rating { span.badge.push { (rating) } } }
            div.row {
                p.number { b { (score.score) } span.small.soft { " / 100" } }
                (look::delta(score))
                span.push { (look::trend(&trend)) }
            }
            p.small.soft {
                @if score.reviewer == INSPECTOR {
                    "Measured in the browser: layout, contrast, accessibility, content and errors."
                } @else if let Some(review) = review {
                    (review.summary)
                    @if let Some(spread @ 1..) = review.spread { " (Samples lie " (spread) " apart.)" }
                }
            }
        }
    }
}

fn criterion(criterion: &Criterion, exhibits: &Exhibits) -> Markup {
    let tone = match criterion.status {
        Fulfilment::Met => "good",
        Fulfilment::Partial => "caution",
        Fulfilment::Missing => "bad",
    };
    html! {
        li {
            span.lead { span.badge.(tone) { (wording::label(criterion.status)) } }
            div.grow {
                p { (criterion.text) }
                p.small.soft {
                    (criterion.explanation)
                    @if let Some(view) = criterion.shot.as_deref().and_then(|shot| exhibits.views.of_shot(shot)) {
                        " " (figure::opener(view, "", None, html! { "See " (view.name()) }))
                    }
                }
            }
        }
    }
}
