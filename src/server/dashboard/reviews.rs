//! The list of reviews, with verdict and trend.

use axum::extract::{Query, State};
use kube::ResourceExt;
use maud::{Markup, html};
use serde::Deserialize;

use super::{
    HOME,
    layout::{self, Page},
    path_of,
    problem::Problem,
    readiness::Readiness,
    visitor::Visitor,
};
use crate::{
    api::{AcceptanceReview, status::ReviewStatus},
    evidence::{Verdict, text::count},
    report::{look, wording},
    server::App,
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Search {
    find: String,
}

pub async fn page(State(app): State<App>, visitor: Visitor, Query(search): Query<Search>) -> Result<Page, Problem> {
    let cached = app.list::<AcceptanceReview>(&visitor.caller, None).await?;
    let wanted = search.find.trim().to_lowercase();
    let opened = cached.iter().map(|review| review.open());
    let reviews = Vec::from_iter(opened.filter(|review| path_of(review)[HOME.len()..].contains(&wanted)));

    let verdicts: Vec<_> = reviews.iter().filter_map(|review| Readiness::of(review).tally()).collect();
    let tallies = [
        (Some(Verdict::Fail), "Not ready"),
        (None, "No verdict"),
        (Some(Verdict::Warn), "Ready, with warnings"),
        (Some(Verdict::Pass), "Ready"),
    ];
    let body = html! {
        main.wrap.stack data-poll="5" {
            div.row {
                h1 { "Reviews" }
                form.push role="search" action=(HOME) {
                    input type="search" name="find" value=(search.find) placeholder="Name or namespace" aria-label="Find a review";
                }
            }
            div #reviews .stack data-live {
                @if reviews.is_empty() {
                    div.card.padded {
                        h2 { @if wanted.is_empty() { "No reviews to show" } @else { "No review matches" } }
                        p.soft {
                            "This lists the AcceptanceReviews in the namespaces where you may list them. "
                            code { "sightline init URL" } " writes a first one."
                        }
                    }
                } @else {
                    dl.tallies {
                        @for (verdict, label) in tallies {
                            @let number = verdicts.iter().filter(|&&it| it == verdict).count();
                            div.card.(if number > 0 { look::tone(verdict) } else { "plain" }) {
                                dt.small.soft { (label) } dd.toned { (number) }
                            }
                        }
                    }
                    ul.card.table { @for review in &reviews { (row(review)) } }
                }
            }
        }
    };
    Ok(layout::page("Reviews", Some(&visitor), html! {}, body))
}

fn row(review: &AcceptanceReview) -> Markup {
    let (status, readiness) = (review.status.clone().unwrap_or_default(), Readiness::of(review));
    let scores: Vec<_> =
        status.history.iter().rev().filter(|run| run.verdict.is_some()).filter_map(|run| run.score).collect();
    html! {
        li {
            a.review href=(path_of(review)) {
                span.name { b { (review.name_any()) } span.small.soft { (review.namespace().unwrap_or_default()) } }
                span { (readiness.badge()) }
                span.name.small { (outcome(&status)) @if let Readiness::Unsettled { why, .. } = readiness { span.soft { (why) } } }
                span.row { @if let Some(score) = scores.last() { b.score { (score) } } (look::trend(&scores)) }
                span.small.soft.when {
                    @if let Some(last) = status.history.first() {
                        span { "Run " (last.run) } span { (wording::moment(last.started_at)) }
                    }
                }
            }
        }
    }
}

fn outcome(status: &ReviewStatus) -> String {
    match (&status.common.error, status.findings) {
        (Some(error), _) => error.reason.to_string(),
        (None, Some(counts)) if counts.blocking > 0 => {
            format!("{}, {} blocking", count(counts.total as usize, "finding"), counts.blocking)
        }
        (None, Some(counts)) => count(counts.total as usize, "finding"),
        (None, None) => String::new(),
    }
}
