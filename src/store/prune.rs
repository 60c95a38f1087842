//! Removes what a scope no longer needs. Score rows and baselines are never removed.

use std::collections::{BTreeMap, BTreeSet};

use futures::{StreamExt, TryStreamExt, stream};
use serde::Deserialize;

use super::{Entry, Index, Scope, Store, baseline::Pins};
use crate::base::{Failure, Reason};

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

/// What pruning needs of an index of either kind.
#[derive(Deserialize)]
struct Ending {
    error: Option<Failure>,
}

impl Store {
    /// Returns the keys of the damaged indexes that it has set aside.
    ///
    /// Nothing may be uploading to `scope`: an upload skips a blob that is there, even one that no index names yet.
    pub async fn prune(&self, scope: &Scope, keep: &Retention) -> Result<Vec<String>, Failure> {
        // While a baseline is lost, nothing says what it needs. Only the runs that have no result can go then.
        let (pins, is_lost) = match self.baseline_pins(scope).await {
            Err(failure) if failure.reason == Reason::BaselineMissing => (Pins::default(), true),
            pins => (pins?, false),
        };
        let precedents = self.prune_precedents(scope).await?;
        let mut needed: BTreeSet<String> = pins.digests.union(&precedents).map(|digest| scope.blob(digest)).collect();
        let (mut damaged, mut freed) = (Vec::new(), BTreeSet::new());
        // Indexes go before their blobs, so that an interruption leaves each run whole or absent.
        for (folder, count, pinned) in
            [("runs", keep.runs, &pins.runs), ("snapshots", keep.snapshots, &keep.pinned_snapshots)]
        {
            // Superseded runs are counted apart, so that a burst of edits pushes out no run with a result.
            let mut kept = [0, 0];
            for (number, keys) in self.indexes(scope, folder).await?.into_iter().rev() {
                let mut indexes: Vec<Index<Ending>> = Vec::new();
                for key in keys {
                    match self.readable_json(&key).await? {
                        Some(index) => indexes.push(index),
                        None => damaged.push(key),
                    }
                }
                let Some(first) = indexes.first() else { continue };
                let is_superseded = first.summary.error.as_ref().is_some_and(|it| it.reason == Reason::Superseded);
                kept[usize::from(is_superseded)] += 1;
                let is_pinned =
                    pinned.contains(&number) || (is_lost && folder == "runs" && first.summary.error.is_none());
                let blobs = indexes.iter().flat_map(|it| it.files.values()).map(|blob| scope.blob(&blob.digest));
                if kept[usize::from(is_superseded)] > count && !is_pinned {
                    self.delete_numbered(scope, folder, number).await?;
                    freed.extend(blobs);
                } else {
                    needed.extend(blobs);
                }
            }
        }
        self.keep_latest(scope, "issues", 2, &BTreeSet::new()).await?;
        let is_unused = |blob: &Entry| !needed.contains(&blob.key) && (!is_lost || freed.contains(&blob.key));
        self.delete_where(&scope.key("blobs"), is_unused).await?;
        // Only now is there surely room to write.
        for key in &damaged {
            self.set_aside(key).await?;
        }
        self.prune_replies(scope, keep.runs).await.map(|()| damaged)
    }

    /// The keys of the indexes in `folder`, by the number of their run or snapshot.
    pub(super) async fn indexes(&self, scope: &Scope, folder: &str) -> Result<BTreeMap<u32, Vec<String>>, Failure> {
        let (prefix, mut indexes) = (scope.key(folder), BTreeMap::<_, Vec<_>>::new());
        for Entry { key, .. } in self.list(&prefix).await? {
            let path = key.get(prefix.len() + 1..).and_then(|path| path.strip_suffix(".json")).unwrap_or_default();
            if let Ok(numbers) = path.split('/').map(str::parse).collect::<Result<Vec<u32>, _>>() {
                indexes.entry(numbers[0]).or_default().push(key);
            }
        }
        Ok(indexes)
    }

    /// Each run writes again the replies that it uses, so those older than every kept run are unused.
    async fn prune_replies(&self, scope: &Scope, keep_runs: u32) -> Result<(), Failure> {
        let runs = self.numbers(scope, "runs").await?;
        let Some(&oldest) = runs.get(runs.len().saturating_sub(keep_runs as usize)) else { return Ok(()) };
        let Some(index) = Self::unless_damaged(self.run(scope, oldest).await, &mut Vec::new())? else { return Ok(()) };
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
            self.delete_numbered(scope, folder, *number).await?;
        }
        Ok(())
    }

    async fn delete_numbered(&self, scope: &Scope, folder: &str, number: u32) -> Result<(), Failure> {
        let stem = scope.key(&format!("{folder}/{number}"));
        self.delete(&format!("{stem}.json")).await?;
        self.delete_where(&stem, |_| true).await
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
        evidence::{Verdict, run::RunSummary},
        store::{
            Blob, SnapshotSummary,
            baseline::{Baseline, Mark, Reference, Series},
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
            approved: false,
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
    async fn a_damaged_index_is_set_aside_and_a_stray_file_is_left_alone() {
        let (store, scope) = five_runs().await;
        for key in [scope.judgement(3, 1), scope.key("runs/Thumbs.db"), scope.key("runs/9.json.bak")] {
            store.put(&key, "{".into()).await.unwrap();
        }
        assert_eq!(store.prune(&scope, &Retention::of_review(3)).await.unwrap(), [scope.judgement(3, 1)]);
        assert_eq!(store.numbers(&scope, "runs").await.unwrap(), [2, 4, 5]);
        for kept in ["damaged/runs/3/1.json", "runs/Thumbs.db"] {
            assert!(store.exists(&scope.key(kept)).await.unwrap(), "{kept}");
        }
    }

    #[tokio::test]
    async fn a_damaged_judgement_does_not_bring_back_the_one_before_it() {
        let (store, scope) = five_runs().await;
        store.put(&scope.judgement(5, 2), "{".into()).await.unwrap();
        store.prune(&scope, &Retention::of_review(3)).await.unwrap();
        assert_eq!(store.run(&scope, 5).await.unwrap(), None);
    }

    #[tokio::test]
    async fn while_a_baseline_is_lost_only_the_runs_with_no_result_go() {
        let (store, scope) = five_runs().await;
        store.raise_mark(&scope, Series::Own, Mark { version: 1, withheld: false }).await.unwrap();
        store.put_blob(&scope, "of the baseline".into()).await.unwrap();
        for run in 6..=8 {
            let files = [("home.png".into(), store.put_blob(&scope, format!("home {run}").into()).await.unwrap())];
            let error = Some(Failure::new(Reason::BaselineMissing, ""));
            let summary = RunSummary { run, judgement: 1, error, ..Default::default() };
            store.seal_run(&scope, Index::new(summary, files.into())).await.unwrap();
        }
        store.prune(&scope, &Retention::of_review(1)).await.unwrap();
        assert_eq!(store.numbers(&scope, "runs").await.unwrap(), [1, 2, 3, 4, 5, 8]);
        assert!(has(&store, &scope, "of the baseline").await && !has(&store, &scope, "home 7").await);
    }

    #[tokio::test]
    async fn superseded_runs_push_out_only_each_other() {
        let (store, scope) = five_runs().await;
        for run in 6..=9 {
            let error = Some(Failure::new(Reason::Superseded, ""));
            let summary = RunSummary { run, judgement: 1, error, ..Default::default() };
            store.seal_run(&scope, Index::new(summary, Default::default())).await.unwrap();
        }
        store.prune(&scope, &Retention::of_review(2)).await.unwrap();
        assert_eq!(store.numbers(&scope, "runs").await.unwrap(), [4, 5, 8, 9]);
    }

    #[tokio::test]
    async fn on_a_disk_a_blob_of_the_right_size_and_the_wrong_bytes_is_written_again() {
        let (folder, scope) = (tempfile::tempdir().unwrap(), Scope::of_uid("shop", "1"));
        let store = Store::folder(folder.path()).unwrap();
        store.put(&scope.blob(&Blob::of(b"logo").digest), "\0\0\0\0".into()).await.unwrap();
        std::fs::write(folder.path().join(scope.key("blobs/Icon\r")), "").unwrap();
        store.put_blob(&scope, "logo".into()).await.unwrap();
        assert!(has(&store, &scope, "logo").await);
        assert_eq!(store.list(scope.as_str()).await.unwrap().len(), 1);
    }
}
