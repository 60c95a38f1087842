//! Appearances beside the baseline's that need no new approval: those that it had before, and those that were approved
//! on a review which borrows it.
//!
//! Each approval leaves a file of its own, so writers do not meet. To lose one only makes a change block again.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use futures::{StreamExt, TryStreamExt, stream};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{Scope, Store, baseline::Reference};
use crate::{
    api::baseline::Thresholds,
    base::Failure,
    evidence::{change::id_of, run::Accepted},
};

const EARLIER: &str = "baseline/precedents";
/// They are other people's unmerged work, so they are kept where no borrower can read them.
const OFFERS: &str = "baseline/offers";
const RECORDS_KEPT: usize = 100;
const PARALLEL_READS: usize = 8;

/// How many of a shot's latest appearances keep their pictures. Older ones are known by their digests alone.
pub const PICTURES_KEPT: usize = 5;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Precedents {
    pub id: String,
    pub at: Timestamp,
    /// None for what the review's own baseline has had.
    pub borrower: Option<Borrower>,
    pub shots: BTreeMap<String, Appearance>,
    /// The shots that have become the baseline, which each does once, or that a later approval has replaced.
    pub spent: BTreeSet<String>,
}

/// Where shots were approved.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Borrower {
    pub scope: Scope,
    pub run: u32,
    /// Such as `in run 2 of pr-7/shop by ada`.
    pub words: String,
    pub terms: BTreeMap<String, Terms>,
}

/// What the approver was shown of one shot. A borrower's spec is its author's, and may have hidden the rest.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    /// The digest of the lender's picture that the change is from. None for a new shot.
    pub from: Option<String>,
    /// Those of each comparison on the way from that picture.
    pub thresholds: Vec<Thresholds>,
    /// The rule and the element of each finding that was reported.
    pub reported: BTreeSet<(String, Option<String>)>,
    /// The findings that were accepted on its page.
    pub accepted: Vec<Accepted>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Appearance {
    Shown(Box<Reference>),
    /// The shot that had the picture with this digest is no longer taken.
    Removed(String),
}

impl Appearance {
    pub fn reference(&self) -> Option<&Reference> {
        match self {
            Self::Shown(reference) => Some(reference),
            Self::Removed(_) => None,
        }
    }

    /// Whether it is the picture `shot`, or with none a removal.
    pub fn is(&self, shot: Option<&Reference>) -> bool {
        match (self.reference(), shot) {
            (Some(own), Some(shot)) => own.is_same_picture(shot, true),
            (own, shot) => own.is_none() && shot.is_none(),
        }
    }
}

impl Precedents {
    /// `occasion` tells it from every other record of its scope.
    pub fn new(occasion: &str, borrower: Option<Borrower>, shots: BTreeMap<String, Appearance>) -> Self {
        Self { id: id_of(occasion), at: Timestamp::now(), borrower, shots, spent: BTreeSet::new() }
    }

    pub fn unspent(&self, shot: &str) -> Option<&Appearance> {
        self.shots.get(shot).filter(|_| !self.spent.contains(shot))
    }

    pub fn terms(&self, shot: &str) -> Option<&Terms> {
        self.borrower.as_ref()?.terms.get(shot)
    }

    /// Spends its offer of `shot` if that is one of `pictures`, so that a second record cannot bring one back.
    pub fn spend(&mut self, shot: &str, pictures: [Option<&Reference>; 2]) {
        if self.borrower.is_some() && self.unspent(shot).is_some_and(|own| pictures.into_iter().any(|it| own.is(it))) {
            self.spent.insert(shot.into());
        }
    }

    fn key(&self, scope: &Scope) -> String {
        scope.key(&format!("{}/{}.json", if self.borrower.is_some() { OFFERS } else { EARLIER }, self.id))
    }
}

impl Store {
    /// The latest first.
    pub async fn precedents(&self, scope: &Scope) -> Result<Vec<Precedents>, Failure> {
        self.precedents_in(scope, &[EARLIER, OFFERS]).await
    }

    /// Those that a borrower may read.
    pub async fn lent_precedents(&self, scope: &Scope) -> Result<Vec<Precedents>, Failure> {
        self.precedents_in(scope, &[EARLIER]).await
    }

    async fn precedents_in(&self, scope: &Scope, folders: &[&str]) -> Result<Vec<Precedents>, Failure> {
        let read = |key: String| async move {
            let record = self.readable_json::<Precedents>(&key).await?;
            // Its id is used to write it again.
            Ok::<_, Failure>(record.filter(|record| record.key(scope) == key))
        };
        let mut keys = Vec::new();
        for folder in folders {
            keys.extend(self.list(&scope.key(folder)).await?.into_iter().map(|entry| entry.key));
        }
        let all: Vec<_> = stream::iter(keys).map(read).buffered(PARALLEL_READS).try_collect().await?;
        let mut all = Vec::from_iter(all.into_iter().flatten());
        all.sort_by_key(|record| std::cmp::Reverse(record.at));
        Ok(all)
    }

    /// A record is added once, so that to repeat its approval brings back nothing that was spent or taken out.
    pub async fn add_precedents(&self, scope: &Scope, record: &Precedents) -> Result<(), Failure> {
        if !record.shots.is_empty() {
            self.create_json(&record.key(scope), record).await?;
        }
        Ok(())
    }

    pub async fn amend_precedents(&self, scope: &Scope, amend: impl Fn(&mut Precedents)) -> Result<(), Failure> {
        for before in self.precedents(scope).await? {
            let mut record = before.clone();
            amend(&mut record);
            if record != before {
                self.put_json(&before.key(scope), &record).await?;
            }
        }
        Ok(())
    }

    /// Removes the oldest records, and returns the digests of the blobs that the rest need.
    pub(super) async fn prune_precedents(&self, scope: &Scope) -> Result<BTreeSet<String>, Failure> {
        let (all, mut seen, mut needed) = (self.precedents(scope).await?, HashMap::new(), BTreeSet::new());
        for old in all.iter().skip(RECORDS_KEPT) {
            self.delete(&old.key(scope)).await?;
        }
        for record in all.iter().take(RECORDS_KEPT) {
            for (shot, reference) in record.shots.keys().filter_map(|id| Some((id, record.unspent(id)?.reference()?))) {
                if *seen.entry(shot).and_modify(|count| *count += 1).or_insert(1) <= PICTURES_KEPT {
                    needed.extend(reference.clone().into_blobs().map(|blob| blob.digest));
                }
            }
        }
        Ok(needed)
    }
}
