//! Tells a capture which pictures its reviews' baselines hold, so that it can load a page again if it shows another.
//!
//! The host leaves their digests in the capture's own folder, so the browser's pod need not be able to read a baseline.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::choose;
use crate::{
    api::baseline::BaselineSpec,
    base::Failure,
    pipeline::order::CaptureOrder,
    store::{
        Scope, Store,
        baseline::{Reference, Series},
    },
};

const FILE: &str = "expected.json";

/// A review that will judge the snapshot.
pub struct Judge {
    pub spec: BaselineSpec,
    pub scope: Scope,
    /// The scope of the review in `baseline.review`.
    pub lender: Option<Scope>,
}

/// For each review, the digests that it takes for no change, by shot.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Expected(Vec<BTreeMap<String, BTreeSet<String>>>);

impl Expected {
    /// Call before the capture starts.
    pub async fn leave_for(order: &CaptureOrder, reviews: &[Judge], store: &Store) -> Result<(), Failure> {
        let expected = Self::of(reviews, store).await?;
        if expected.0.is_empty() { Ok(()) } else { store.put_json(&order.work(FILE), &expected).await }
    }

    pub async fn read(order: &CaptureOrder, store: &Store) -> Result<Self, Failure> {
        Ok(store.get_json(&order.work(FILE)).await?.unwrap_or_default())
    }

    async fn of(reviews: &[Judge], store: &Store) -> Result<Self, Failure> {
        let mut expected = Self::default();
        for review in reviews {
            let references = match review.references(store).await {
                Err(failure) if failure.is_transient() => return Err(failure),
                // A damaged baseline is for its own review to report, and must not stop a capture that others share.
                references => references.unwrap_or_default(),
            };
            let mut shots = BTreeMap::<_, BTreeSet<_>>::new();
            for (id, reference) in references {
                let pictures = reference.pictures(review.spec.ignores_volatile_text(&reference.page));
                shots.entry(id).or_default().extend(pictures.map(|blob| blob.digest.clone()));
            }
            expected.0.extend(Some(shots).filter(|shots| !shots.is_empty()));
        }
        Ok(expected)
    }

    /// Whether any baseline has this shot.
    pub fn has(&self, shot: &str) -> bool {
        self.0.iter().any(|shots| shots.contains_key(shot))
    }

    /// Whether some baseline has this shot, and none of these `pictures` of it.
    pub fn differs(&self, shot: &str, pictures: &[String]) -> bool {
        let mut known = self.0.iter().filter_map(|shots| shots.get(shot));
        known.any(|known| !pictures.iter().any(|digest| known.contains(digest)))
    }
}

impl Judge {
    /// A borrower's shot may be as the lender has it, or as it was approved here.
    async fn references(&self, store: &Store) -> Result<Vec<(String, Reference)>, Failure> {
        let scope = self.lender.as_ref().unwrap_or(&self.scope);
        if !choose::is_lent(&self.spec, scope, &self.scope) {
            return Ok(Vec::new());
        }
        let Some(kept) = choose::kept_in(scope, &self.spec, None, store).await? else { return Ok(Vec::new()) };
        let own = if self.lender.is_some() { store.baseline(&self.scope, Series::Overlay).await?.1 } else { None };
        let kept = kept.shots.into_iter().map(|(id, held)| (id, held.reference));
        Ok(kept.chain(own.into_iter().flat_map(|overlay| overlay.shots)).collect())
    }
}
