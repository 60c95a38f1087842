//! The form that approves a run, and what became of it. A report may fill the form in, but only a person sends it.

use std::collections::BTreeSet;

use axum::{
    Form,
    extract::{Path, State},
    response::Redirect,
};
use maud::{Markup, html};

use super::{HOME, path_of, problem::Problem, visitor::Visitor};
use crate::{
    api::{
        AcceptanceReview,
        request::ApprovalRequest,
        status::{ApprovalPhase, ApprovalStatus},
    },
    evidence::{Run, approval::Remark, comparison::is_regression, text::count},
    proof,
    report::{look, wording},
    server::{App, refusal::Refusal},
};

/// `newest` is the latest run that the baseline has a shot of.
pub fn form(review: &AcceptanceReview, run: &Run, newest: Option<u32>) -> Markup {
    let pending: Vec<_> = run.comparison.iter().flat_map(wording::changes).filter(|shot| shot.is_pending()).collect();
    let (rejected, unproven) = (run.rejected_shots(), proof::unproven(&run.proofs));
    let regressions = run.issues.iter().filter(|issue| is_regression(&issue.rule)).flat_map(|issue| &issue.occurrences);
    let regressed = BTreeSet::from_iter(regressions.map(|at| &at.shot));
    let free = pending.iter().filter(|shot| !rejected.contains(&shot.shot) && !unproven.contains(&shot.shot)).count();
    let last =
        review.status.as_ref().and_then(|status| status.approval.as_ref()).map(|approval| approval.at.as_second());
    html! {
        form #approval .card.padded popover method="post" action={ (path_of(review)) "/runs/" (run.run) "/approval" } autocomplete="off" {
            // A second click makes the same request, and so no second approval.
            input type="hidden" name="id" value={ "dashboard-" (run.judgement) "-" (last.unwrap_or_default()) };
            div.stack {
                h2 { "Approve run " (run.run) }
                @if let Some(newest) = newest.filter(|&newest| newest > run.run) {
                    p.callout.caution { "The baseline is from run " (newest) ". Approving this older run takes it back." }
                }
                p.soft { "The approved screenshots become the baseline that later runs are compared with." }
                ul #decisions .lines.small hidden {
                    @for change in run.comparison.iter().flat_map(|comparison| comparison.changes()) {
                        li data-change=(change.id) hidden {
                            span.badge {}
                            span.grow.entry {
                                span { (wording::change(&change)) ", on " (count(change.places.len(), "screenshot")) }
                                span.soft {}
                            }
                            input type="hidden" disabled;
                        }
                    }
                }
                @if !pending.is_empty() {
                    div {
                        label.choice {
                            input #all type="radio" name="which" value="all" checked;
                            "The whole run, with " (count(free, "changed screenshot"))
                            @if free < pending.len() { ", and not the " (pending.len() - free) " rejected or unproven" }
                        }
                        label.choice { input #some type="radio" name="which" value="some"; "Only those that I tick" }
                        div #ticks {
                            @for id in pending.iter().map(|shot| &shot.shot) {
                                label.choice {
                                    input type="checkbox" name="shot" value=(id) data-held[rejected.contains(id) || unproven.contains(id)];
                                    span.grow { (id) }
                                    @if rejected.contains(id) { span.badge.bad { "Rejected" } }
                                    @if unproven.contains(id) { span.badge.bad { "Failed its proof" } }
                                    @if regressed.contains(id) { span.badge.caution { "Regression" } }
                                }
                            }
                        }
                    }
                }
                @if !regressed.is_empty() {
                    p.callout.caution { "Something got worse on " (count(regressed.len(), "screenshot")) ". Approving one accepts that too." }
                }
                @if run.counts.total > 0 {
                    label.choice {
                        input type="checkbox" name="findings";
                        span { "Also accept its findings. With " code { "gate.newOnly" } " they no longer block." }
                    }
                }
                input type="text" name="comment" maxlength="500" placeholder="Comment" aria-label="Comment";
                div.row {
                    button.push type="button" popovertarget="approval" popovertargetaction="hide" { "Cancel" }
                    button #confirm .primary { "Approve run " (run.run) }
                }
            }
        }
    }
}

pub async fn submit(
    State(app): State<App>,
    visitor: Visitor,
    Path((namespace, name, run)): Path<(String, String, u32)>,
    Form(fields): Form<Vec<(String, String)>>,
) -> Result<Redirect, Problem> {
    app.approve(&visitor.caller, &namespace, &name, ApprovalRequest { run: Some(run), ..request_of(fields)? }).await?;
    Ok(Redirect::to(&format!("{HOME}/{namespace}/{name}")))
}

/// An empty list approves every screenshot, so it must never stand for a choice of none.
fn request_of(fields: Vec<(String, String)>) -> Result<ApprovalRequest, Refusal> {
    let (mut request, mut is_whole) = (ApprovalRequest::default(), true);
    for (field, value) in fields {
        let (field, change) = field.split_once(':').map_or((&*field, None), |(field, id)| (field, Some(id.to_owned())));
        match field {
            "id" => request.id = value,
            "which" => is_whole = value == "all",
            "shot" => request.shots.push(value),
            "findings" => request.accept_findings = true,
            "comment" if value.trim().is_empty() => {}
            "comment" | "reject" => {
                request.remarks.push(Remark { change, rejected: field == "reject", comment: value })
            }
            _ => {}
        }
    }
    let rejects = request.remarks.iter().any(|remark| remark.rejected);
    match (is_whole, rejects) {
        (true, true) => Err(Refusal::invalid(
            "a run with a rejected change cannot be approved as a whole, so nothing was recorded.",
        )),
        (true, false) => Ok(ApprovalRequest { shots: Vec::new(), ..request }),
        (false, false) if request.shots.is_empty() => {
            Err(Refusal::invalid("no screenshot was ticked, so nothing was approved."))
        }
        (false, _) => Ok(request),
    }
}

pub fn outcome(approval: &ApprovalStatus) -> Markup {
    let run = approval.run.map_or("the latest run".into(), |run| format!("run {run}"));
    html! {
        @match approval.phase {
            ApprovalPhase::Pending => { p.callout.note role="status" data-expecting { "Recording the decision on " (run) "…" } }
            ApprovalPhase::Applied => {
                p.callout.note role="status" {
                    (approval.effect()) @if let Some(by) = &approval.by { " by " (by) } " on " (wording::moment(approval.at)) "."
                    @if let Some(lender) = &approval.lender { " " (lender) }
                }
            }
            ApprovalPhase::Refused => {
                p.callout.bad role="status" {
                    (wording::label(run)) " was not approved" @if let Some(error) = &approval.error { ": " (look::prose(&error.message)) }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn ticking_none_approves_nothing_and_ticks_that_are_out_of_sight_do_not_count() {
        let effect = |fields: &[(&str, &str)]| {
            let request =
                super::request_of(fields.iter().map(|&(field, value)| (field.into(), value.into())).collect());
            request.ok().map(|request| request.into_approval(2, Default::default(), None).effect())
        };
        assert_eq!(effect(&[("which", "some"), ("comment", "Fine")]), None);
        assert_eq!(effect(&[("which", "some"), ("shot", "home")]).unwrap(), "1 screenshot of run 2 was approved");
        assert_eq!(effect(&[("which", "all"), ("shot", "home")]).unwrap(), "Run 2 was approved");
        assert_eq!(effect(&[("which", "some"), ("reject:ab", "")]).unwrap(), "1 change of run 2 was rejected");
        assert_eq!(effect(&[("which", "all"), ("reject:ab", "")]), None);
    }
}
