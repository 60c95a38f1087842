//! Starting a run and approving one: each button with what it does.

use axum::{
    Form,
    extract::{Path, State},
    response::Redirect,
};
use maud::{Markup, html};

use super::{HOME, layout::Problem, path_of, visitor::Visitor};
use crate::{
    api::{
        AcceptanceReview,
        request::{ApprovalRequest, RunRequest},
    },
    evidence::Run,
    report::{look::Icon, wording},
    server::{App, refusal::Refusal},
};

pub fn start_button(review: &AcceptanceReview) -> Markup {
    html! {
        @if !review.spec.recurrence.suspend {
            form method="post" action={ (path_of(review)) "/runs" } { button { (Icon::Again) "Run again" } }
        }
    }
}

pub async fn start(
    State(app): State<App>,
    visitor: Visitor,
    Path((namespace, name)): Path<(String, String)>,
) -> Result<Redirect, Problem> {
    app.start::<AcceptanceReview>(&visitor.caller, &namespace, &name, RunRequest::default()).await?;
    Ok(Redirect::to(&format!("{HOME}/{namespace}/{name}")))
}

/// Nothing for a run with no verdict, which cannot be approved.
pub fn approve_button(path: &str, run: &Run) -> Markup {
    let pending: Vec<_> = run.comparison.iter().flat_map(wording::changes).filter(|change| !change.approved).collect();
    html! {
        @if run.verdict.is_some() {
            button.primary popovertarget="approval" { (Icon::Check) "Approve" }
            form #approval .card.padded popover method="post" action={ (path) "/runs/" (run.run) "/approval" } {
                div.stack {
                    h2 { "Approve run " (run.run) }
                    p.soft { "Its screenshots become the baseline that later runs are compared with." }
                    @if pending.len() > 1 {
                        div {
                            label.choice { input type="radio" name="which" value="all" checked; "All " (pending.len()) " changed screenshots" }
                            label.choice { input #some type="radio" name="which" value="some"; "Only those that I tick" }
                            div #ticks {
                                @for change in pending {
                                    label.choice { input type="checkbox" name="shot" value=(change.shot); (change.shot) }
                                }
                            }
                        }
                    }
                    @if run.counts.total > 0 {
                        label.choice {
                            input type="checkbox" name="accept";
                            span { "Also accept its findings. With " code { "gate.newOnly" } " they no longer block." }
                        }
                    }
                    div.row {
                        button.push type="button" popovertarget="approval" popovertargetaction="hide" { "Cancel" }
                        button.primary { "Approve run " (run.run) }
                    }
                }
            }
        }
    }
}

pub async fn approve(
    State(app): State<App>,
    visitor: Visitor,
    Path((namespace, name, run)): Path<(String, String, u32)>,
    Form(fields): Form<Vec<(String, String)>>,
) -> Result<Redirect, Problem> {
    let (accept_findings, shots) = (fields.iter().any(|(field, _)| field == "accept"), chosen_shots(&fields)?);
    let request = ApprovalRequest { run: Some(run), shots, accept_findings, ..ApprovalRequest::default() };
    app.approve(&visitor.caller, &namespace, &name, request).await?;
    Ok(Redirect::to(&format!("{HOME}/{namespace}/{name}")))
}

/// An empty list approves every screenshot, so it must never stand for a choice of none.
fn chosen_shots(fields: &[(String, String)]) -> Result<Vec<String>, Refusal> {
    let values =
        |name: &'static str| fields.iter().filter(move |(field, _)| field == name).map(|(_, value)| value.clone());
    match (values("which").next().as_deref(), Vec::from_iter(values("shot"))) {
        (Some("all"), _) => Ok(Vec::new()),
        (Some(_), shots) if shots.is_empty() => {
            Err(Refusal::invalid("no screenshot was ticked, so nothing was approved."))
        }
        (_, shots) => Ok(shots),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn ticking_none_approves_nothing_and_ticks_that_are_out_of_sight_do_not_count() {
        let chosen = |fields: &[(&str, &str)]| {
            super::chosen_shots(&Vec::from_iter(fields.iter().map(|&(field, value)| (field.into(), value.into())))).ok()
        };
        assert_eq!(chosen(&[("which", "some")]), None);
        assert_eq!(chosen(&[("which", "some"), ("shot", "home")]), Some(vec!["home".into()]));
        assert_eq!(chosen(&[("which", "all"), ("shot", "home")]), Some(vec![]));
    }
}
