//! One review: what it is doing now, and its runs.

use axum::{
    extract::{Path, Query, State},
    response::Response,
};
use maud::{Markup, html};
use serde::Deserialize;

use super::{
    actions,
    layout::{self, Page, Problem},
    path_of,
    visitor::Visitor,
};
use crate::{
    api::{
        AcceptanceReview,
        status::{ApprovalPhase, ApprovalStatus, Phase, ReviewStatus},
    },
    evidence::{INSPECTOR, run::ScoreRow},
    report::{look, wording},
    server::{App, Refusal},
    store::Scope,
};

const RUNS_A_PAGE: usize = 20;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Paging {
    /// How many of the latest runs to skip.
    skip: u16,
}

pub async fn page(
    State(app): State<App>,
    visitor: Visitor,
    Path((namespace, name)): Path<(String, String)>,
    Query(paging): Query<Paging>,
) -> Result<Page, Problem> {
    let review = app.get::<AcceptanceReview>(&visitor.caller, &namespace, &name).await?;
    let (scope, path, status) =
        (Scope::of_review(&review), path_of(&review), review.status.clone().unwrap_or_default());
    let skip = usize::from(paging.skip);
    let rows = app.store.history(&scope, skip + RUNS_A_PAGE + 1).await?;
    let kept = app.store.numbers(&scope, "runs").await?;
    let may_act = visitor.may_act(&app, &review).await?;

    let body = html! {
        main.wrap.stack data-poll="15" data-events={ (path) "/events" } {
            div #heading .row data-live {
                div { h1 { (name) } p.soft { (namespace) } }
                div.row.push { @if may_act { (actions::start_button(&review)) } }
            }
            div #now .stack data-live {
                @if let Some(approval) = &status.approval { (approval_state(approval)) }
                (now(&review, &status, &kept))
            }
            section #runs .stack data-live {
                @if !rows.is_empty() {
                    h2 { "Runs" }
                    ul.card.table { @for row in rows.iter().rev().skip(skip).take(RUNS_A_PAGE) { (run(row, &path, &kept)) } }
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
    app.events::<AcceptanceReview>(&visitor.token, &namespace, &name).await
}

fn now(review: &AcceptanceReview, status: &ReviewStatus, kept: &[u32]) -> Markup {
    let phase = status.common.phase.unwrap_or(Phase::Queued);
    let message = status.common.progress().map_or("Waiting for the operator.", |progress| &progress.message);
    let facts = [
        ("Run", status.common.run.filter(|_| !phase.is_pending()).map(|run| run.to_string())),
        ("Revision", status.revision.clone()),
        ("Application", review.spec.capture.as_ref().and_then(|capture| capture.target.url.clone())),
        ("Started", status.common.started_at.filter(|_| !phase.is_pending()).map(wording::moment)),
        ("Next run", status.next_run_time.map(wording::moment)),
        ("Schedule", review.spec.recurrence.suspend.then(|| "Suspended".into())),
    ];
    if !phase.is_finished() {
        return html! {
            div.hero.card.note {
                div.verdict {
                    div.grow.stack {
                        div { h2.headline { (phase) } p { (wording::sentence(message)) } }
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
    let words = html! {
        h2.headline { (wording::headline(status.verdict, status.partial)) }
        p { (summary) }
        @if let Some(report) = &report { p { a.button.primary href=(report) { "Open the report" } } }
    };
    html! {
        (look::hero(status.verdict, words, status.score, &facts))
        @if let Some(caveat) = layout::caveat(review) { p.callout.caution { (caveat) "." } }
        @if let (Some(report), false) = (report, status.top_findings.is_empty()) {
            div.card.padded.stack {
                h3 { "The most important findings" }
                ul.lines {
                    @for finding in status.top_findings.iter().take(5) {
                        li {
                            span.lead { (look::severity(finding.severity)) }
                            a.grow.entry href={ (report) "?finding=" (finding.id) } {
                                span { (finding.description) }
                                span.small.soft { (finding.id) " · " (finding.page) @if finding.blocking { " · blocks the release" } }
                            }
                        }
                    }
                }
            }
        }
    }
}

fn approval_state(approval: &ApprovalStatus) -> Markup {
    let run = approval.run.map_or("the latest run".into(), |run| format!("run {run}"));
    html! {
        @match approval.phase {
            ApprovalPhase::Pending => { p.callout.note role="status" data-expecting { "Approving " (run) "…" } }
            ApprovalPhase::Applied => {
                p.callout.good role="status" {
                    (wording::label(run)) " was approved" @if let Some(by) = &approval.by { " by " (by) }
                    " on " (wording::moment(approval.at)) "."
                }
            }
            ApprovalPhase::Refused => {
                p.callout.bad role="status" {
                    (wording::label(run)) " was not approved" @if let Some(error) = &approval.error { ": " (error.message) }
                }
            }
        }
    }
}

fn run(row: &ScoreRow, path: &str, kept: &[u32]) -> Markup {
    let (measured, judged): (Vec<_>, Vec<_>) = row.scores.iter().partition(|score| score.reviewer == INSPECTOR);
    let mut remarks: Vec<_> = judged.iter().map(|score| format!("{} {}", score.reviewer, score.score)).collect();
    remarks.extend((row.partial && row.verdict.is_some()).then(|| "partial".into()));
    remarks.extend(row.run.filter(|run| !kept.contains(run)).map(|_| "report pruned".into()));
    let cells = html! {
        span.name {
            b { @if let Some(run) = row.run { "Run " (run) } @else { "Imported" } }
            @if let Some(label) = row.revision.as_ref().or(row.snapshot.as_ref()) { span.small.soft { (label) } }
        }
        span { @if row.run.is_some() { (look::verdict(row.verdict)) } }
        span.small.soft { (remarks.join(" · ")) }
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
