//! Finds where a review's history is kept, and keeps status and the store agreed on how far its baseline has come.

use jiff::Timestamp;
use kube::ResourceExt;

use super::{plan::review::ObservedReview, storage::Storage};
use crate::{
    api::{
        AcceptanceReview,
        status::{Home, Phase},
    },
    base::Failure,
    store::{
        Scope,
        baseline::{Mark, Series},
        title::Seeker,
    },
};

/// Whether the review must look for its history: it knows of none, a run is about to start, or it waits to be handed one.
pub fn is_sought(review: &AcceptanceReview) -> bool {
    let Some(status) = review.status.as_ref().filter(|status| status.home.is_some()) else { return true };
    Scope::known_for(review).is_none()
        || status.common.phase.is_some_and(Phase::is_pending)
        || status.awaits_hand_over()
}

/// The name of the review that has this one's `historyKey`, if this one is about to use it.
pub fn rival_of(review: &AcceptanceReview, candidates: impl FnOnce() -> Vec<AcceptanceReview>) -> Option<String> {
    let is_due = review.status.as_ref().is_some_and(|status| status.common.phase.is_some_and(Phase::is_pending));
    review.spec.history_key.as_ref().filter(|_| is_due || Scope::known_for(review).is_none())?;
    candidates().iter().find(|other| has_its_key(other, review)).map(|rival| rival.name_any())
}

/// Whether `other` has a better claim to the `historyKey` of `review`: it has the history already, or else is older.
fn has_its_key(other: &AcceptanceReview, review: &AcceptanceReview) -> bool {
    let rank = |it: &AcceptanceReview| (!Scope::of_review(it).is_keyed(), it.creation_timestamp(), it.name_any());
    other.spec.history_key == review.spec.history_key
        && other.metadata.namespace == review.metadata.namespace
        && other.metadata.name != review.metadata.name
        && other.metadata.deletion_timestamp.is_none()
        && rank(other) < rank(review)
}

impl Storage {
    pub async fn find_home(&self, review: &AcceptanceReview, observed: &ObservedReview) -> Result<Home, Failure> {
        let (usual, known) = (Scope::usual_for(review), Scope::known_for(review));
        let recorded = review.status.as_ref().and_then(|status| status.home.as_ref());
        let mut home = Home { history_key: review.spec.history_key.clone(), ..Home::default() };
        match (&observed.common.tenancy, recorded) {
            // It stays out of the other review's folder, and its runs only say why.
            _ if observed.shares_key_with.is_some() => {
                home.folder = Scope::of_uid(usual.namespace(), &format!("{}-apart", review.uid().unwrap_or_default()))
                    .folder()
                    .into();
            }
            (None, recorded) => home = recorded.cloned().unwrap_or(home),
            (Some(tenancy), _) => {
                let seeker = Seeker {
                    name: &review.name_any(),
                    tenancy,
                    known: known.clone().filter(|known| known.is_keyed() == usual.is_keyed()),
                    usual: usual.clone(),
                    // A profile that has yet to arrive may be what sets it.
                    fails_on_change: review.spec.policy.gate.fail_on_change || review.spec.origin.failure().is_some(),
                };
                let title = self.store.find_history(seeker, Timestamp::now()).await?;
                (home.folder, home.withheld) = (title.folder, title.withheld.is_some());
            }
        }
        let scope = Scope::of_folder(usual.namespace(), &home.folder);
        let recorded = recorded.filter(|recorded| recorded.folder == home.folder);
        if recorded.is_none() {
            let _not_expiring = self.lock(&scope).await;
            self.store.take_back(&scope).await?;
            self.store.mark_baselines(&scope).await?;
        }
        let version = recorded.map_or(0, |recorded| recorded.baseline_version);
        home.baseline_version = self.store.raise_mark(&scope, Series::Own, Mark { version, withheld: false }).await?;
        Ok(home)
    }
}
