//! Gives out run numbers. Resources that share a history key, at once or in turn, never get the same one.

use std::collections::BTreeSet;

use crate::{
    base::Failure,
    store::{Scope, Store},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Series {
    Runs,
    Snapshots,
}

impl Series {
    fn folder(self) -> &'static str {
        match self {
            Self::Runs => "claims/runs",
            Self::Snapshots => "claims/snapshots",
        }
    }

    fn key(self, scope: &Scope, number: u32) -> String {
        scope.key(&format!("{}/{number}.json", self.folder()))
    }

    /// The number for the run that follows `latest` of the resource `uid`.
    pub async fn next(self, store: &Store, scope: &Scope, uid: &str, latest: u32) -> Result<u32, Failure> {
        let claimed = store.numbers(scope, self.folder()).await?.pop();
        let highest = match (claimed, self) {
            // A claim whose status was never written is used again, so that the numbers have no gaps.
            (Some(number), _)
                if number > latest && self.holder(store, scope, number).await?.as_deref() == Some(uid) =>
            {
                return Ok(number);
            }
            (Some(number), _) => number,
            // A store may have been filled from elsewhere.
            (None, Self::Runs) => store.next_run(scope).await? - 1,
            (None, Self::Snapshots) => store.numbers(scope, "snapshots").await?.pop().unwrap_or(0),
        };
        Ok(highest.max(latest) + 1)
    }

    /// Whether `number` now belongs to `uid`.
    pub async fn claim(self, store: &Store, scope: &Scope, uid: &str, number: u32) -> Result<bool, Failure> {
        store.create_json(&self.key(scope, number), &uid).await?;
        store.keep_latest(scope, self.folder(), 5, &BTreeSet::new()).await?;
        Ok(self.holder(store, scope, number).await?.as_deref() == Some(uid))
    }

    async fn holder(self, store: &Store, scope: &Scope, number: u32) -> Result<Option<String>, Failure> {
        store.readable_json(&self.key(scope, number)).await
    }
}
