//! One run: its report in a frame, with the actions above it.

use axum::extract::{Path, Query, State};
use maud::html;
use serde::Deserialize;

use super::{
    actions,
    layout::{self, Page, Problem},
    path_of,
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
    let may_act = visitor.may_act(&app, &review).await?;

    let link = app.signer.run_path(&scope, number, report::HTML);
    let body = html! {
        main.framed {
            div.bar {
                div.wrap.row {
                    h1 { "Run " (number) }
                    (look::verdict(run.verdict))
                    div.row.push {
                        @for (other, icon) in neighbours {
                            @if let Some(other) = other {
                                a.button.square href={ (path) "/runs/" (other) } aria-label={ "Run " (other) } title={ "Run " (other) } { (icon) }
                            }
                        }
                        a.button href=(link) target="_blank" title="Whoever has this link can read this run" { (Icon::Outside) "Share" }
                        @if may_act { (actions::start_button(&review)) (actions::approve_button(&path, &run)) }
                    }
                }
            }
            // The response's own policy puts the report in a sandbox, here and when it is opened alone.
            iframe src={ (link) "#" (wording::address(&focus.finding)) } title={ "The report of run " (number) } {}
        }
    };
    let trail = html! { a href=(path) { (name) } span aria-current="page" { "Run " (number) } };
    Ok(layout::page(&format!("{name}, run {number}"), Some(&visitor), trail, body))
}
