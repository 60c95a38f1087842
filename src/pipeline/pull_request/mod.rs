//! Everything that a run does with its pull request: choosing the flows that it touches, finding the line at fault,
//! posting the review and setting the commit's status.

mod anchor;
pub mod choose;
pub mod commit_status;
mod diagnosis;
pub mod forge;
mod patch;

use super::{
    Host,
    conclude::Record,
    pull_request::{
        diagnosis::diagnose,
        forge::{Draft, Forge},
    },
};
use crate::{
    base::{Failure, Reason},
    evidence::{
        Run, Verdict,
        pull_request::{JudgedCommit, PullRequestOutcome},
    },
};

/// Diagnoses a judged run and posts it to its pull request, if it has one.
pub async fn publish(record: &Record, host: &Host, run: &Run) -> Option<PullRequestOutcome> {
    let (order, faults) = (&record.order, &record.assessment.faults);
    let pull = order.spec.pull_request.as_ref()?;
    host.progress.stage("Reporting to the pull request");
    let forge = Forge::new(pull, &host.sources);
    let diff = match &forge {
        Ok(forge) => forge.diff().await.ok(),
        Err(_) => None,
    };
    let diagnoses = diagnose(run, faults, diff.as_ref());
    let draft = Draft { run, pull, diagnoses: &diagnoses, report: order.context.report_link.as_deref() };
    let posted = match forge.and_then(|forge| vouches_for(&pull.head, record, run).map(|()| forge)) {
        Ok(forge) => forge.publish(&draft).await,
        Err(failure) => Err(failure),
    };
    Some(PullRequestOutcome {
        repository: pull.repository.clone(),
        number: pull.number,
        head: pull.head.clone(),
        diagnoses,
        review_url: posted.clone().ok().flatten(),
        error: posted.err(),
    })
}

pub fn judged_commit(record: &Record, run: &Run) -> Option<JudgedCommit> {
    let head = record.order.spec.pull_request.as_ref()?.head.clone();
    Some(JudgedCommit { withheld: vouches_for(&head, record, run).err(), head })
}

/// A pass is posted only if it is true of the commit `head` as a whole.
fn vouches_for(head: &str, record: &Record, run: &Run) -> Result<(), Failure> {
    if !matches!(run.verdict, Some(Verdict::Pass | Verdict::Warn)) {
        return Ok(());
    }
    let request = &record.order.request;
    let some_reviewers = !request.reviewers.is_empty() && run.panel.as_ref().is_some_and(|panel| panel.partial);
    if !request.is_whole() && (some_reviewers || (!request.pages.is_empty() && run.partial)) {
        let message = "a run of only some pages or reviewers cannot pass a pull request. Start a whole one.";
        return Err(Failure::new(Reason::PartialRun, message));
    }
    if record.order.context.fix.is_some() && record.fix_loop.failed_head.as_deref() == Some(head) {
        let message = format!(
            "the fixer's work passes, but is not in the commit {head}. Have the fixer push it and give the new head in its result."
        );
        return Err(Failure::new(Reason::FixNotPushed, message));
    }
    Ok(())
}
