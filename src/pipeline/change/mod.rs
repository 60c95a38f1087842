//! The stages that prove a change: choose the flows, migrate, collect the server's side, and tell the pull request.

pub mod choose;
pub mod collect;
pub mod crops;
pub mod errand;
pub mod fixer;
pub mod ledger;
pub mod migrate;
pub mod program;

use serde::{Deserialize, Serialize};

use super::{Host, order::ReviewOrder};
use crate::{
    diagnose::{Faults, diagnose},
    evidence::{
        Failure, Run,
        change::{FixResult, Ledger, PullRequestOutcome},
    },
    github::{Draft, GitHub},
};

/// What the host of a run knows about the change, for the stage that judges it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ChangeOrder {
    /// Someone asked for this run, so the loop of fixes starts again.
    pub restart: bool,
    /// What the fixer said since the previous run.
    pub fix: Option<FixResult>,
    /// Why there is no snapshot to judge.
    pub stopped: Option<Failure>,
    pub ledger: Option<Ledger>,
    /// The signed link that the report will have.
    pub report_link: Option<String>,
}

/// Diagnoses a judged run and posts it to its pull request, if it has one.
pub async fn publish(order: &ReviewOrder, host: &Host, run: &Run, faults: &Faults) -> Option<PullRequestOutcome> {
    let pull = order.spec.change.pull_request.as_ref()?;
    host.progress.stage("Reporting to the pull request");
    let github = GitHub::new(pull, &host.sources);
    let diff = match &github {
        Ok(github) => github.diff().await.ok(),
        Err(_) => None,
    };
    let diagnoses = diagnose(run, faults, diff.as_ref());
    let (review_url, error) = match github {
        Ok(github) => {
            github
                .publish(&Draft { run, pull, diagnoses: &diagnoses, report: order.change.report_link.as_deref() })
                .await
        }
        Err(failure) => (None, Some(failure)),
    };
    Some(PullRequestOutcome {
        repository: pull.repository.clone(),
        number: pull.number,
        head: pull.head.clone(),
        diagnoses,
        review_url,
        error,
    })
}
