//! One review: what it is doing now, and its runs.

use std::collections::BTreeSet;

use axum::{
    extract::{Path, Query, State},
    response::Response,
};
use maud::{Markup, html};
use serde::Deserialize;

use super::{
    approval, baseline_runs,
    layout::{self, Page},
    path_of,
    problem::Problem,
    readiness::Readiness,
    start,
    visitor::Visitor,
};
use crate::{
    api::{
        AcceptanceReview,
        status::{ApprovalPhase, Phase, ReviewStatus},
    },
    evidence::{INSPECTOR, run::ScoreRow},
    report::{
        look::{self, Icon},
        wording,
    },
    server::{App, Refusal},
    store::Scope,
};

const RUNS_A_PAGE: usize = 20;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Asked {
    /// How many of the latest runs to skip.
    skip: u16,
    unsent: String,
}

pub async fn page(
    State(app): State<App>,
    visitor: Visitor,
    Path((namespace, name)): Path<(String, String)>,
    Query(asked): Query<Asked>,
) -> Result<Page, Problem> {
    let review = app.get::<AcceptanceReview>(&visitor.caller, &namespace, &name).await?;
    let (scope, path, status) =
        (Scope::of_review(&review), path_of(&review), review.status.clone().unwrap_or_default());
    let skip = usize::from(asked.skip);
    let rows = app.store.history(&scope, skip + RUNS_A_PAGE + 1).await?;
    let kept = app.store.numbers(&scope, "runs").await?;
    let baseline = baseline_runs(&app, &review).await;
    // Above a later run, it would seem to be about that one.
    let approval = status.approval.as_ref().filter(|approval| {
        approval.phase == ApprovalPhase::Pending
            || approval.run == status.common.run
            || Some(approval.at) > status.common.started_at
    });
    let may_start = visitor.may_start(&app, &review).await?;

    let body = html! {
        main.wrap.stack data-poll="15" data-events={ (path) "/events" } {
            div #heading .row data-live {
                div { h1 { (name) } p.soft { (namespace) } }
                div.row.push { @if may_start { (start::button(&review)) } }
            }
            (layout::unsent(&asked.unsent))
            div #now .stack data-live {
                @if let Some(approval) = approval { (approval::outcome(approval)) }
                (now(&review, &status, &kept))
            }
            section #runs .stack data-live {
                @if !rows.is_empty() {
                    h2 { "Runs" }
                    ul.card.table { @for row in rows.iter().rev().skip(skip).take(RUNS_A_PAGE) { (run(row, &path, &kept, &baseline)) } }
                    p.row {
                        @if skip > 0 { a.button href={ "?skip=" (skip.saturating_sub(RUNS_A_PAGE)) } { "Later runs" } }
                        @if rows.len() > skip + RUNS_A_PAGE { a.button href={ "?skip=" (skip + RUNS_A_PAGE) } { "Earlier runs" } }
                    }
                }
            }
        }
    };
    Ok(layout::page(&name, Some(&visitor), html! { span aria-current="page" { (name) } }, body))
}

/// The API's stream of events, for a browser, whose `EventSource` can send a cookie but no token.
pub async fn events(
    State(app): State<App>,
    visitor: Visitor,
    Path((namespace, name)): Path<(String, String)>,
) -> Result<Response, Refusal> {
    app.events::<AcceptanceReview>(visitor.credential, &namespace, &name).await
}

fn now(review: &AcceptanceReview, status: &ReviewStatus, kept: &[u32]) -> Markup {
    let phase = status.common.phase.unwrap_or(Phase::Queued);
    let message = status.common.progress().map_or("Waiting for the operator.", |progress| &progress.message);
    let facts = [
        ("Run", status.common.run.filter(|_| !phase.is_pending()).map(|run| run.to_string())),
        ("Revision", status.revision.clone()),
        ("Application", review.spec.capture.as_ref().and_then(|capture| capture.target.url.clone())),
        ("Covers", status.coverage.clone()),
        ("Started", status.common.started_at.filter(|_| !phase.is_pending()).map(wording::moment)),
        ("Next run", status.next_run_time.map(wording::moment)),
        ("Schedule", review.spec.recurrence.suspend.then(|| "Suspended".into())),
    ];
    if !phase.is_finished() {
        return html! {
            div.hero.card.note {
                div.verdict {
                    div.grow.stack {
                        div { h2.headline { (phase) } p { (look::prose(&wording::sentence(message))) } }
                        @if phase != Phase::Suspended {
                            progress aria-label="Progress of the run" {}
                            p #step .small.soft role="status" {}
                        }
                    }
                }
                (look::facts(&facts))
            }
        };
    }
    let report =
        status.common.run.filter(|run| kept.contains(run)).map(|run| format!("{}/runs/{run}", path_of(review)));
    let summary = match (&status.common.error, status.findings) {
        (None, Some(counts)) => wording::explanation(status.verdict, counts),
        (error, _) => wording::sentence(error.as_ref().map_or(message, |error| &error.message)),
    };
    let words = |headline: &str, summary: &str| {
        html! {
            h2.headline { (headline) }
            p { (look::prose(summary)) }
            @if let Some(report) = &report { p { a.button.primary href=(report) { "Open the report" } } }
        }
    };
    html! {
        @match Readiness::of(review) {
            Readiness::Unsettled { why, .. } => {
                (look::banner("caution", Icon::Question, words("Not known to be ready", &format!("{why}.")), None, &facts))
            }
            _ if wording::is_superseded(status.common.error.as_ref()) => {
                (look::banner("plain", Icon::Again, words(wording::SUPERSEDED, &summary), None, &facts))
            }
            _ => { (look::hero(status.verdict, words(wording::headline(status.verdict, status.partial), &summary), status.score, &facts)) }
        }
        @if let (Some(report), false) = (report, status.top_findings.is_empty()) {
            div.card.padded.stack {
                h3 { "The most important findings" }
                ul.lines {
                    @for finding in status.top_findings.iter().take(5) {
                        li {
                            span.lead { (look::severity(finding.severity)) }
                            a.grow.entry href={ (report) "?finding=" (finding.id) } {
                                span { (look::prose(&finding.description)) }
                                span.small.soft { (finding.id) " · " (wording::few_of(&finding.pages())) @if finding.blocking { " · blocks the release" } }
                            }
                        }
                    }
                }
            }
        }
    }
}

fn run(row: &ScoreRow, path: &str, kept: &[u32], baseline: &BTreeSet<u32>) -> Markup {
    let (measured, judged): (Vec<_>, Vec<_>) = row.scores.iter().partition(|score| score.reviewer == INSPECTOR);
    let mut remarks: Vec<_> = judged.iter().map(|score| format!("{} {}", score.reviewer, score.score)).collect();
    remarks.extend((row.partial && row.verdict.is_some()).then(|| "partial".into()));
    remarks.extend(row.run.filter(|run| !kept.contains(run)).map(|_| "report pruned".into()));
    let cells = html! {
        span.name {
            b { @if let Some(run) = row.run { "Run " (run) } @else { "Imported" } }
            @if let Some(label) = row.revision.as_ref().or(row.snapshot.as_ref()) { span.small.soft { (label) } }
        }
        span { @if row.superseded { (look::superseded()) } @else if row.run.is_some() { (look::verdict(row.verdict)) } }
        span.row.small.soft {
            @if row.run.is_some_and(|run| baseline.contains(&run)) { span.badge.note { "Baseline" } }
            @if row.approved { span.badge.good { "Approved" } }
            (remarks.join(" · "))
        }
        span.row { @for score in measured { b.score { (score.score) } (look::delta(score)) } }
        span.small.soft.when { (wording::moment(row.at)) }
    };
    html! {
        li {
            @match row.run.filter(|run| kept.contains(run)) {
                Some(run) => { a href={ (path) "/runs/" (run) } { (cells) } }
                None => { div { (cells) } }
            }
        }
    }
}
