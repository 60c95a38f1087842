//! One run: its report in a frame, with the actions above it.

use axum::{
    extract::{Path, Query, State},
    response::Redirect,
};
use maud::html;
use serde::Deserialize;

use super::{
    approval, baseline_runs,
    layout::{self, Page},
    path_of,
    problem::Problem,
    start,
    visitor::Visitor,
};
use crate::{
    api::AcceptanceReview,
    evidence::{Run, run},
    report::{
        self,
        look::{self, Icon},
        wording,
    },
    server::{App, Refusal},
    store::Scope,
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Focus {
    /// The id of the issue to scroll to.
    finding: String,
    unsent: String,
}

pub async fn latest(
    State(app): State<App>,
    visitor: Visitor,
    Path((namespace, name)): Path<(String, String)>,
) -> Result<Redirect, Problem> {
    let review = app.get::<AcceptanceReview>(&visitor.caller, &namespace, &name).await?;
    let kept = app.store.numbers(&Scope::of_review(&review), "runs").await?;
    let number = kept.last().ok_or_else(|| Refusal::not_found(format!("no run of {name} has finished")))?;
    Ok(Redirect::to(&format!("{}/runs/{number}", path_of(&review))))
}

pub async fn page(
    State(app): State<App>,
    visitor: Visitor,
    Path((namespace, name, number)): Path<(String, String, u32)>,
    Query(focus): Query<Focus>,
) -> Result<Page, Problem> {
    let review = app.get::<AcceptanceReview>(&visitor.caller, &namespace, &name).await?;
    let (scope, path) = (Scope::of_review(&review), path_of(&review));
    let gone = || Refusal::not_found(format!("run {number} has been pruned, or has not finished"));
    let index = app.store.run(&scope, number).await?.ok_or_else(gone)?;
    let blob = index.files.get(run::FILE).ok_or_else(gone)?;
    let run: Run = app.store.get_json(&scope.blob(&blob.digest)).await?.ok_or_else(gone)?;
    let kept = app.store.numbers(&scope, "runs").await?;
    let neighbours = [
        (kept.iter().rfind(|&&other| other < number), Icon::Left),
        (kept.iter().find(|&&other| other > number), Icon::Right),
    ];
    let may_start = visitor.may_start(&app, &review).await?;
    let may_approve = run.verdict.is_some() && app.may_approve(&visitor.caller, &namespace, &name).await?;
    let baseline = baseline_runs(&app, &review).await;
    let decision =
        review.status.as_ref().and_then(|status| status.approval.as_ref()).filter(|it| it.run == Some(number));

    let link = app.signer.run_path(&scope, number, report::HTML);
    let body = html! {
        main.framed data-poll="5" {
            div.bar {
                div #heading .wrap.row data-live {
                    a.button.square.up href=(path) aria-label={ "All runs of " (name) } { (Icon::List) }
                    h1 { "Run " (number) }
                    @if wording::is_superseded(run.error.as_ref()) { (look::superseded()) } @else { (look::verdict(run.verdict)) }
                    @if baseline.contains(&number) { span.badge.note { "Baseline" } }
                    @if run.is_approved() { span.badge.good { "Approved" } } @else if !run.approvals.is_empty() { span.badge { "Partly approved" } }
                    div.row.push {
                        @for (other, icon) in neighbours {
                            @if let Some(other) = other {
                                a.button.square.neighbour href={ (path) "/runs/" (other) } aria-label={ "Run " (other) } title={ "Run " (other) } { (icon) }
                            }
                        }
                        a.button href=(link) target="_blank" title="Whoever has this link can read this run" { (Icon::Outside) span.brief { "Share" } }
                        @if may_start { (start::button(&review)) }
                        @if may_approve { button.primary popovertarget="approval" { (Icon::Check) span.brief { "Approve" } } }
                    }
                }
            }
            (layout::unsent(&focus.unsent))
            div #decision data-live { @if let Some(decision) = decision { (approval::outcome(decision)) } }
            div #approving data-live { @if may_approve { (approval::form(&review, &run, baseline.last().copied())) } }
            // The response's own policy puts the report in a sandbox, here and when it is opened alone.
            div #report data-live {
                iframe src={ (link) "#" (wording::address(&focus.finding)) } data-judgement=(run.judgement) title={ "The report of run " (number) } {}
            }
        }
    };
    let trail = html! { a href=(path) { (name) } span aria-current="page" { "Run " (number) } };
    Ok(layout::page(&format!("{name}, run {number}"), Some(&visitor), trail, body))
}
