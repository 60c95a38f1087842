//! A review's status on its commit: `pending` when a run starts, and the result once that is in the store.

use serde::{Deserialize, Serialize};

use super::forge::{Forge, State, Status};
use crate::{
    api::{Sources, pull_request::PullRequest},
    base::{Failure, Reason},
    evidence::{Verdict, run::RunSummary},
    pipeline::order::ReviewOrder,
    store::Scope,
};

/// Set one status.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StatusOrder {
    pub scope: Scope,
    pub pull: PullRequest,
    /// Which judgement of the run it tells of.
    pub judgement: u32,
    pub status: Status,
}

impl StatusOrder {
    /// Says that the run has started, if its review sets a status.
    pub fn pending(order: &ReviewOrder) -> Option<Self> {
        let pull = order.spec.pull_request.clone()?;
        let name =
            order.context.namespace.iter().chain([&order.name]).map(String::as_str).collect::<Vec<_>>().join("/");
        let status = Status {
            context: pull.commit_status.as_ref()?.context_of(&name),
            state: State::Pending,
            run: order.number,
            started_at: order.started_at,
            is_approved: false,
            summary: "in progress.".into(),
            link: None,
        };
        Some(Self { scope: order.scope.clone(), pull, judgement: 0, status })
    }

    /// Says how a stored run has ended, unless it has nothing to say of the commit as a whole.
    pub fn result(self, summary: &RunSummary, link: Option<String>) -> Option<Self> {
        let withheld = summary.commit.as_ref().and_then(|commit| commit.withheld.as_ref());
        let (state, said) = match (summary.verdict, withheld) {
            (None, _) => (State::Error, summary.error.as_ref().map_or(summary.summary.clone(), Failure::to_string)),
            (Some(Verdict::Fail), _) => (State::Failure, summary.summary.clone()),
            (Some(_), None) => (State::Success, summary.summary.clone()),
            (Some(_), Some(why)) if why.reason == Reason::PartialRun => return None,
            (Some(_), Some(why)) => (State::Failure, why.message.clone()),
        };
        let status = Status {
            state,
            run: summary.run,
            started_at: summary.started_at,
            is_approved: summary.approval.is_some(),
            summary: said,
            link: link.filter(|_| self.pull.link_report),
            ..self.status
        };
        Some(Self { status, judgement: summary.judgement, ..self })
    }

    pub async fn post(&self, sources: &Sources) -> Result<(), Failure> {
        Forge::new(&self.pull, sources)?.set_status(&self.status).await
    }
}

/// Posts `pending`, unless the run is asked for so little that its pass would not be posted after it.
pub async fn announce(order: &ReviewOrder, sources: &Sources) -> Result<(), Failure> {
    match StatusOrder::pending(order).filter(|_| order.request.is_whole()) {
        Some(pending) => pending.post(sources).await,
        None => Ok(()),
    }
}
