//! The stages that prove a change: choose the flows, migrate, collect the server's side, and tell the pull request.

pub mod choose;
pub mod collect;
pub mod commit_status;
pub mod crops;
pub mod errand;
pub mod fixer;
mod follow;
pub mod ledger;
pub mod migrate;
pub mod program;

use serde::{Deserialize, Serialize};

use super::{Host, conclude::Record};
use crate::{
    base::{Failure, Reason},
    diagnose::diagnose,
    evidence::{
        Run, Verdict,
        change::{FixResult, JudgedCommit, Ledger, PullRequestOutcome},
    },
    github::{Draft, GitHub},
};

/// What the host of a run knows about the change, for the stage that judges it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ChangeOrder {
    /// A loop of fixes begins with this run.
    pub restart: bool,
    /// What the fixer said since the previous run.
    pub fix: Option<FixResult>,
    /// Why there is no snapshot to judge.
    pub stopped: Option<Failure>,
    pub ledger: Option<Ledger>,
    /// The signed link that the report will have.
    pub report_link: Option<String>,
    /// The review's namespace, in a cluster.
    pub namespace: Option<String>,
}

/// Diagnoses a judged run and posts it to its pull request, if it has one.
pub async fn publish(record: &Record, host: &Host, run: &Run) -> Option<PullRequestOutcome> {
    let (order, faults) = (&record.order, &record.assessment.faults);
    let pull = order.spec.change.pull_request.as_ref()?;
    host.progress.stage("Reporting to the pull request");
    let github = GitHub::new(pull, &host.sources);
    let diff = match &github {
        Ok(github) => github.diff().await.ok(),
        Err(_) => None,
    };
    let diagnoses = diagnose(run, faults, diff.as_ref());
    let draft = Draft { run, pull, diagnoses: &diagnoses, report: order.change.report_link.as_deref() };
    let posted = match github.and_then(|github| vouches_for(&pull.head, record, run).map(|()| github)) {
        Ok(github) => github.publish(&draft).await,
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
    let head = record.order.spec.change.pull_request.as_ref()?.head.clone();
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
    if record.order.change.fix.is_some() && record.fix_loop.failed_head.as_deref() == Some(head) {
        let message = format!(
            "the fixer's work passes, but is not in the commit {head}. Have the fixer push it and give the new head in its result."
        );
        return Err(Failure::new(Reason::FixNotPushed, message));
    }
    Ok(())
}
