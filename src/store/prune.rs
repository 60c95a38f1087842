//! Removes what a scope no longer needs. Score rows and baselines are never removed.

use std::collections::BTreeSet;

use futures::{StreamExt, TryStreamExt, stream};
use serde::de::IgnoredAny;

use super::{Entry, Index, Scope, Store};
use crate::base::Failure;

const PARALLEL_DELETES: usize = 8;

/// What to keep, besides the baseline and the runs that it came from.
#[derive(Clone, Debug)]
pub struct Retention {
    pub runs: u32,
    pub snapshots: u32,
    /// Snapshots that runs in other scopes are judging.
    pub pinned_snapshots: BTreeSet<u32>,
}

impl Retention {
    /// A run's index holds its snapshot's files, so a review needs few snapshots for their own sake.
    pub fn of_review(runs: u32) -> Self {
        Self { runs, snapshots: 2, pinned_snapshots: BTreeSet::new() }
    }
}

impl Store {
    /// Nothing may be uploading to `scope`: an upload skips a blob that is there, even one that no index names yet.
    pub async fn prune(&self, scope: &Scope, keep: &Retention) -> Result<(), Failure> {
        let pins = self.baseline_pins(scope).await?;
        // Indexes go before their blobs, so that an interruption leaves each run whole or absent.
        self.keep_latest(scope, "runs", keep.runs, &pins.runs).await?;
        self.keep_latest(scope, "snapshots", keep.snapshots, &keep.pinned_snapshots).await?;
        self.keep_latest(scope, "issues", 2, &BTreeSet::new()).await?;

        let mut needed: BTreeSet<String> = pins.digests.iter().map(|digest| scope.blob(digest)).collect();
        for entry in [self.list(&scope.key("runs")).await?, self.list(&scope.key("snapshots")).await?].concat() {
            let index: Option<Index<IgnoredAny>> = self.get_json(&entry.key).await?;
            needed.extend(index.iter().flat_map(|index| index.files.values()).map(|blob| scope.blob(&blob.digest)));
        }
        self.delete_where(&scope.key("blobs"), |blob| !needed.contains(&blob.key)).await?;
        self.prune_replies(scope, keep.runs).await
    }

    /// Each run writes again the replies that it uses, so those older than every kept run are unused.
    async fn prune_replies(&self, scope: &Scope, keep_runs: u32) -> Result<(), Failure> {
        let runs = self.numbers(scope, "runs").await?;
        let Some(&oldest) = runs.get(runs.len().saturating_sub(keep_runs as usize)) else { return Ok(()) };
        let Some(index) = self.run(scope, oldest).await? else { return Ok(()) };
        // A bucket keeps times to the second, by its own clock.
        let cutoff = index.summary.started_at - jiff::SignedDuration::from_mins(5);
        self.delete_where(&scope.key("replies"), |reply| reply.modified < cutoff).await
    }

    /// Of what is numbered in `folder`, keeps the highest `count` and the `pinned`.
    pub async fn keep_latest(
        &self,
        scope: &Scope,
        folder: &str,
        count: u32,
        pinned: &BTreeSet<u32>,
    ) -> Result<(), Failure> {
        let numbers = self.numbers(scope, folder).await?;
        let old = numbers.iter().rev().skip(count as usize).filter(|number| !pinned.contains(number));
        for number in old {
            let stem = scope.key(&format!("{folder}/{number}"));
            self.delete(&format!("{stem}.json")).await?;
            self.delete_where(&stem, |_| true).await?;
        }
        Ok(())
    }

    /// Deletes what is below the folder `prefix` and is `unwanted`.
    pub async fn delete_where(&self, prefix: &str, unwanted: impl Fn(&Entry) -> bool) -> Result<(), Failure> {
        let keys: Vec<String> = self.list(prefix).await?.into_iter().filter(unwanted).map(|entry| entry.key).collect();
        let deletes = stream::iter(keys).map(|key| async move { self.delete(&key).await });
        deletes.buffer_unordered(PARALLEL_DELETES).try_collect().await
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        base::Reason,
        evidence::{Verdict, run::RunSummary},
        store::{
            Blob, SnapshotSummary,
            baseline::{Baseline, Reference, Series},
        },
    };

    async fn five_runs() -> (Store, Scope) {
        let (store, scope) = (Store::memory(), Scope::of_uid("shop", "1"));
        for run in 1..=5 {
            let mut files = crate::store::Files::new();
            for (name, content) in [("logo.png", "logo".to_owned()), ("home.png", format!("home {run}"))] {
                files.insert(name.into(), store.put_blob(&scope, content.into()).await.unwrap());
            }
            store.put_json(&scope.snapshot(run), &Index::new(SnapshotSummary::default(), files.clone())).await.unwrap();
            let summary = RunSummary { run, judgement: 1, verdict: Some(Verdict::Pass), ..Default::default() };
            store.seal_run(&scope, Index::new(summary, files)).await.unwrap();
        }
        (store, scope)
    }

    async fn has(store: &Store, scope: &Scope, content: &str) -> bool {
        store.get_blob(scope, &Blob::of(content.as_bytes())).await.is_ok()
    }

    #[tokio::test]
    async fn old_runs_go_with_the_blobs_that_only_they_use_and_their_scores_stay() {
        let (store, scope) = five_runs().await;
        store.prune(&scope, &Retention::of_review(3)).await.unwrap();
        assert_eq!(store.numbers(&scope, "runs").await.unwrap(), [3, 4, 5]);
        assert_eq!(store.numbers(&scope, "history").await.unwrap(), [1, 2, 3, 4, 5]);
        assert!(has(&store, &scope, "logo").await && has(&store, &scope, "home 3").await);
        assert!(!has(&store, &scope, "home 2").await);
    }

    #[tokio::test]
    async fn the_baseline_and_a_snapshot_that_is_being_judged_are_kept() {
        let (store, scope) = five_runs().await;
        let image = Blob::of(b"home 1");
        let shot = Reference {
            run: 1,
            page: "home".into(),
            file: "home.png".into(),
            image,
            evidence: None,
            browser: Default::default(),
            masks: Vec::new(),
            neutral: None,
        };
        let baseline = Baseline { run: 1, shots: [("home".into(), shot)].into(), ..Default::default() };
        store.replace_baseline(&scope, Series::Own, 0, &baseline).await.unwrap();
        store.prune(&scope, &Retention { runs: 1, snapshots: 1, pinned_snapshots: [2].into() }).await.unwrap();
        assert_eq!(store.numbers(&scope, "runs").await.unwrap(), [1, 5]);
        assert!(has(&store, &scope, "home 1").await && has(&store, &scope, "home 2").await);
        assert!(!has(&store, &scope, "home 3").await);
    }

    #[tokio::test]
    async fn a_file_managers_own_file_stops_nothing_and_a_blob_that_was_cut_is_written_again() {
        let (store, scope) = five_runs().await;
        store.put(&scope.key("runs/.DS_Store"), "Bud1".into()).await.unwrap();
        store.prune(&scope, &Retention::of_review(3)).await.unwrap();
        store.put(&scope.blob(&Blob::of(b"logo").digest), "lo".into()).await.unwrap();
        store.put_blob(&scope, "logo".into()).await.unwrap();
        assert!(has(&store, &scope, "logo").await);
    }

    #[tokio::test]
    async fn an_index_that_cannot_be_read_stops_the_pruning_of_blobs() {
        let (store, scope) = five_runs().await;
        store.put(&scope.judgement(3, 1), "{".into()).await.unwrap();
        assert_eq!(store.prune(&scope, &Retention::of_review(3)).await.unwrap_err().reason, Reason::StoreCorrupt);
        assert!(has(&store, &scope, "home 3").await);
    }
}
