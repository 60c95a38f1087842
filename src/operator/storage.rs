//! The store's side of a reconcile: what a plan needs to know from it, and the effects that go to it.
//!
//! A resource at rest reads nothing.

use std::{
    hash::{BuildHasher, RandomState},
    time::Duration,
};

use jiff::{SignedDuration, Timestamp};
use kube::ResourceExt;
use tokio::sync::{Mutex, MutexGuard};

use super::{
    numbers::Series,
    plan::{
        Effect,
        capture::ObservedCapture,
        review::{HISTORY, ObservedReview, pending_approval},
    },
};
use crate::{
    api::{
        AcceptanceReview, VisualCapture,
        status::{ApprovalPhase, Phase, RunStatus, Step},
    },
    base::Failure,
    pipeline::{
        approve::hand_on::{HandOn, Loan},
        collect::Collected,
        conclude::abandon,
        pull_request::choose::Choice,
        step::CHECKED,
    },
    store::{Files, Index, Scope, SnapshotSummary, Store, prune::Retention, unavailable},
};

/// An order this old was left by a resource that was deleted in the middle of a run.
const ABANDONED: SignedDuration = SignedDuration::from_hours(24);

/// Gives up on a store that hangs, which would otherwise come to hold every reconcile.
pub async fn promptly<T>(seconds: u64, call: impl Future<Output = Result<T, Failure>>) -> Result<T, Failure> {
    let answer = tokio::time::timeout(Duration::from_secs(seconds), call).await;
    answer.unwrap_or_else(|_| Err(unavailable(format!("no answer within {seconds} s"))))
}

pub struct Storage {
    pub store: Store,
    /// Keeps an order from being stored while its scope is pruned. Scopes share these by hash.
    locks: [Mutex<()>; 32],
    hasher: RandomState,
}

/// The scope and the number of the latest run that has started.
fn latest(resource: &impl ResourceExt, status: &RunStatus) -> Option<(Scope, u32)> {
    Some((Scope::of_folder(&resource.namespace()?, &status.inputs.as_ref()?.folder), status.run?))
}

impl Storage {
    pub fn new(store: Store) -> Self {
        Self { store, locks: Default::default(), hasher: RandomState::new() }
    }

    pub async fn read_for_capture(
        &self,
        capture: &VisualCapture,
        observed: &mut ObservedCapture,
    ) -> Result<(), Failure> {
        let Some(status) = capture.status.as_ref().map(|status| &status.common) else { return Ok(()) };
        if status.phase.is_some_and(Phase::is_pending) {
            let (scope, uid) = (Scope::of_capture(capture), capture.uid().unwrap_or_default());
            observed.common.next_number =
                Series::Snapshots.next(&self.store, &scope, &uid, status.run.unwrap_or(0)).await?;
        }
        if let Some((scope, run)) = latest(capture, status).filter(|_| status.phase.is_some_and(Phase::is_running)) {
            observed.result = self.store.snapshot(&scope, run).await?;
        }
        Ok(())
    }

    pub async fn read_for_review(
        &self,
        review: &AcceptanceReview,
        observed: &mut ObservedReview,
    ) -> Result<(), Failure> {
        self.read_runs(review, observed).await?;
        // A result or an approval may have moved the baseline on.
        if observed.home.is_none() && (observed.result.is_some() || observed.approved.is_some()) {
            observed.home = Some(self.find_home(review, observed).await?);
        }
        Ok(())
    }

    async fn read_runs(&self, review: &AcceptanceReview, observed: &mut ObservedReview) -> Result<(), Failure> {
        let phase = review.status.as_ref().and_then(|status| status.common.phase);
        let (pending, running) = phase.map_or((false, false), |it| (it.is_pending(), it.is_running()));
        if observed.common.tenancy.is_some() {
            match self.find_home(review, observed).await {
                // A full store cannot take the title of a review of version 0.1, which must still be able to prune.
                Err(failure) if !pending && !running && Scope::known_for(review).is_some() => {
                    tracing::warn!(%failure, "a review's history was not recorded in the store");
                }
                home => observed.home = Some(home?),
            }
        }
        let Some(status) = &review.status else { return Ok(()) };
        if pending {
            let (scope, uid) = (observed.scope_of(review), review.uid().unwrap_or_default());
            let latest = status.common.run.unwrap_or(0);
            observed.common.next_number = Series::Runs.next(&self.store, &scope, &uid, latest).await?;
            if status.history.is_empty() && observed.common.next_number > 1 {
                observed.inherited = self.store.history(&scope, HISTORY).await?;
            }
        }
        let Some((scope, run)) = latest(review, &status.common) else { return Ok(()) };
        if running {
            observed.result = self.store.run(&scope, run).await?;
        } else if pending {
            observed.result = Store::unless_damaged(self.store.run(&scope, run).await, &mut Vec::new())?;
        }
        let result = |name| scope.step_result(run, name);
        match status.memory.steps.as_ref().map(|steps| steps.current) {
            Some(Step::ChoosingFlows) => observed.choice = self.store.get_json(&result(Choice::NAME)).await?,
            Some(Step::CheckingReviewers) => observed.step_is_done = self.store.exists(&result(CHECKED)).await?,
            Some(Step::Collecting) => observed.step_is_done = self.store.exists(&result(Collected::NAME)).await?,
            _ => {}
        }
        let approval = status.approval.as_ref().filter(|approval| approval.phase == ApprovalPhase::Pending);
        if let Some(run) = approval.and_then(|approval| approval.run) {
            observed.approved = Store::unless_damaged(self.store.run(&scope, run).await, &mut Vec::new())?;
        }
        if let (Some(lender), Some(judged), Some(approval)) =
            (&observed.borrowed_scope, &observed.approved, pending_approval(status))
            && judged.summary.approval.as_ref().is_some_and(|made| made.id == approval.id)
        {
            let name = format!("{}/{}", scope.namespace(), review.name_any());
            let loan = Loan { borrower: &scope, name: &name, lender, is_entitled: observed.voucher.is_some() };
            observed.hand_on = HandOn::of(loan, &approval, judged, &self.store).await?;
        }
        Ok(())
    }

    /// Applies the store's part of `effect`, for the resource `uid`. False means that the plan was out of date.
    pub async fn write(&self, effect: &Effect, uid: &str) -> Result<bool, Failure> {
        let store = &self.store;
        match effect {
            Effect::Claim { scope, series, number } => return series.claim(store, scope, uid, *number).await,
            Effect::Start(launch) => {
                let _not_pruning = self.lock(launch.order.scope()).await;
                store.put_json(&launch.order.key(), &launch.order).await?;
            }
            Effect::Release { scope, order } => self.release(scope, order).await?,
            Effect::SealSnapshot { scope, number, failure, at } => {
                let summary = SnapshotSummary { captured_at: *at, error: Some(failure.clone()), ..Default::default() };
                store.create_json(&scope.snapshot(*number), &Index::new(summary, Files::new())).await?;
            }
            Effect::SealRun { order, failure } => {
                let _not_pruning = self.lock(&order.scope).await;
                abandon(order, failure.clone(), store).await?;
            }
            Effect::HandOn(hand_on) => {
                let _not_pruning = self.lock(&hand_on.lender).await;
                hand_on.carry_out(store).await?;
            }
            Effect::Run(_)
            | Effect::Redeem(_)
            | Effect::DeleteService { .. }
            | Effect::Stop { .. }
            | Effect::PutCapture(_)
            | Effect::Want { .. }
            | Effect::DeleteCapture { .. } => {}
        }
        Ok(true)
    }

    async fn release(&self, scope: &Scope, order: &str) -> Result<(), Failure> {
        self.store.delete(&scope.order(order)).await?;
        if let Some(run) = order.strip_prefix("review-") {
            self.store.delete_where(&scope.steps(run), |_| true).await?;
        }
        self.store.delete_where(&scope.work(order), |_| true).await
    }

    /// Prunes `scope` unless a worker may be uploading to it, which it can only do while it has an order.
    /// Returns the damaged indexes that were set aside.
    pub async fn prune(&self, scope: &Scope, keep: &Retention) -> Result<Vec<String>, Failure> {
        let _no_new_orders = self.lock(scope).await;
        for order in self.store.list(&scope.key("orders")).await? {
            let name = order.key.rsplit('/').next().unwrap_or_default().trim_end_matches(".json");
            if Timestamp::now().duration_since(order.modified) > ABANDONED {
                self.release(scope, name).await?;
            } else if !name.starts_with("notify-") && !name.starts_with("status-") {
                return Ok(Vec::new());
            }
        }
        self.store.prune(scope, keep).await
    }

    pub(super) async fn lock(&self, scope: &Scope) -> MutexGuard<'_, ()> {
        self.locks[self.hasher.hash_one(scope) as usize % self.locks.len()].lock().await
    }
}
