//! The records that make a snapshot or a judgement exist.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{Files, Scope, Store};
use crate::{
    base::Failure,
    evidence::{
        FORMAT_VERSION, Manifest,
        run::{RunSummary, ScoreRow},
    },
};

/// A folder's files and what they come to. A run's index lists its snapshot's files too, which pins them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Index<S> {
    pub format_version: u32,
    pub summary: S,
    pub files: Files,
}

pub type SnapshotIndex = Index<SnapshotSummary>;
pub type RunIndex = Index<RunSummary>;

impl<S> Index<S> {
    pub fn new(summary: S, files: Files) -> Self {
        Self { format_version: FORMAT_VERSION, summary, files }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SnapshotSummary {
    /// `DATE-LABEL`.
    pub name: String,
    pub captured_at: Timestamp,
    pub shots: u32,
    /// Why the capture stopped, or which pages failed.
    pub error: Option<Failure>,
}

impl From<&Manifest> for SnapshotSummary {
    fn from(manifest: &Manifest) -> Self {
        let (name, shots) = (manifest.name.clone(), manifest.shots.len() as u32);
        Self { name, captured_at: manifest.captured_at, shots, error: manifest.failure() }
    }
}

impl Store {
    /// The numbers that name what is in `folder` of the scope, ascending.
    pub async fn numbers(&self, scope: &Scope, folder: &str) -> Result<Vec<u32>, Failure> {
        let prefix = scope.key(folder);
        let number = |key: &str| {
            let name = key.strip_prefix(&prefix)?.split('/').nth(1)?;
            name.strip_suffix(".json").unwrap_or(name).parse().ok()
        };
        let mut numbers: Vec<u32> = self.list(&prefix).await?.iter().filter_map(|entry| number(&entry.key)).collect();
        numbers.sort_unstable();
        numbers.dedup();
        Ok(numbers)
    }

    pub async fn snapshot(&self, scope: &Scope, number: u32) -> Result<Option<SnapshotIndex>, Failure> {
        self.get_json(&scope.snapshot(number)).await
    }

    /// The latest judgement of `run`.
    pub async fn run(&self, scope: &Scope, run: u32) -> Result<Option<RunIndex>, Failure> {
        match self.numbers(scope, &format!("runs/{run}")).await?.last() {
            Some(&judgement) => self.get_json(&scope.judgement(run, judgement)).await,
            None => Ok(None),
        }
    }

    /// The number of the latest finished run, pruned or not; 0 if there is none.
    pub async fn last_run(&self, scope: &Scope) -> Result<u32, Failure> {
        let (rows, runs) = (self.numbers(scope, "history").await?, self.numbers(scope, "runs").await?);
        Ok(rows.into_iter().chain(runs).max().unwrap_or(0))
    }

    /// Seals a judgement and returns the one that holds, which is an earlier writer's if there was one.
    pub async fn seal_run(&self, scope: &Scope, index: RunIndex) -> Result<RunIndex, Failure> {
        let key = scope.judgement(index.summary.run, index.summary.judgement);
        if let Some(earlier) = self.get_json(&key).await? {
            return Ok(earlier);
        }
        self.put_json(&scope.score_row(index.summary.run), &ScoreRow::from(&index.summary)).await?;
        if self.create_json(&key, &index).await? {
            return Ok(index);
        }
        let earlier: RunIndex = self.get_json(&key).await?.unwrap_or(index);
        self.put_json(&scope.score_row(earlier.summary.run), &ScoreRow::from(&earlier.summary)).await?;
        Ok(earlier)
    }
}
