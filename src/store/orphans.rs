//! Scopes that no resource uses. First their runs go, and much later their baselines and scores.

use std::{collections::BTreeMap, time::Duration};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{Scope, Store, prune::Retention};
use crate::base::Failure;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Orphan {
    since: Timestamp,
    /// Whether nothing more is to go until all of it does.
    trimmed: bool,
}

/// How long an orphan's parts stay.
#[derive(Clone, Copy, Debug)]
pub struct Grace {
    pub runs: Duration,
    pub history: Duration,
}

fn key(scope: &Scope) -> String {
    format!("{}/orphans/{}.json", scope.namespace(), scope.folder())
}

impl Store {
    pub async fn orphans(&self, namespace: &str) -> Result<BTreeMap<Scope, Orphan>, Failure> {
        let mut orphans = BTreeMap::new();
        for entry in self.list(&format!("{namespace}/orphans")).await? {
            let folder = entry.key.rsplit('/').next().unwrap_or_default().trim_end_matches(".json");
            orphans.extend(Scope::named(namespace, folder).zip(self.readable_json::<Orphan>(&entry.key).await?));
        }
        Ok(orphans)
    }

    pub async fn let_go(&self, scope: &Scope, now: Timestamp) -> Result<(), Failure> {
        self.put_json(&key(scope), &Orphan { since: now, trimmed: false }).await
    }

    /// Keeps the runs too, for as long as the scope may be handed over. Under a history key, that is for ever.
    pub(super) async fn withhold(&self, scope: &Scope, now: Timestamp) -> Result<(), Failure> {
        if scope.is_keyed() {
            return Ok(());
        }
        self.put_json(&key(scope), &Orphan { since: now, trimmed: true }).await
    }

    pub async fn take_back(&self, scope: &Scope) -> Result<(), Failure> {
        self.delete(&key(scope)).await
    }

    /// Removes what has had its time, unless the scope has been taken back.
    pub async fn expire(&self, scope: &Scope, grace: Grace, now: Timestamp) -> Result<(), Failure> {
        let Some(orphan) = self.readable_json::<Orphan>(&key(scope)).await? else { return Ok(()) };
        if !orphan.is_due(grace, now) {
            return Ok(());
        }
        let has_history = !self.list(&scope.key("history")).await?.is_empty()
            || self.mark(scope, super::baseline::Series::Own).await?.version > 0;
        if !has_history || orphan.is_older(grace.history.max(grace.runs), now) {
            self.drop_from_title(scope).await?;
            for folder in [scope.marks(), scope.to_string()] {
                self.delete_where(&folder, |_| true).await?;
            }
            tracing::info!(%scope, "removed all that a deleted resource left");
            return self.delete(&key(scope)).await;
        }
        for folder in ["runs", "snapshots", "replies", "errands", "orders", "work", "damaged"] {
            self.delete_where(&scope.key(folder), |_| true).await?;
        }
        self.prune(scope, &Retention::of_review(0)).await?;
        tracing::info!(%scope, "removed the runs of a deleted review");
        self.put_json(&key(scope), &Orphan { trimmed: true, ..orphan }).await
    }
}

impl Orphan {
    fn is_older(&self, length: Duration, now: Timestamp) -> bool {
        now.duration_since(self.since).as_secs_f64() >= length.as_secs_f64()
    }

    pub fn is_due(&self, grace: Grace, now: Timestamp) -> bool {
        self.is_older(grace.runs, now) && (!self.trimmed || self.is_older(grace.history, now))
    }
}
