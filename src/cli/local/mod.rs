//! The laptop as a host: what the operator does for a run in a cluster, in one process.

mod environment;
mod log_file;
mod named_capture;
mod review;
mod steps;
mod stored;
mod worktree;

use std::{
    collections::BTreeMap,
    fs::{self, File},
    path::{Path, PathBuf},
};

use jiff::Timestamp;
pub use named_capture::NamedCapture;
pub use review::{Assignment, fix, set_commit_status};

use super::output;
use crate::{
    api::{CaptureSpec, ReviewSpec, Sources, names::shorten, request::RunRequest},
    base::{Failure, Progress, Reason},
    evidence::{Snapshot, run::RunSummary},
    load::suggest,
    pipeline::{
        self, Host,
        baseline::expected::{Expected, Judge},
        order::CaptureOrder,
    },
    store::{RunIndex, Scope, SnapshotIndex, Store, prune::Retention, remove_unfinished_writes},
};

/// A store on this machine. It has no UIDs, so a name stands in where there is no history key.
pub struct Laptop {
    pub store: Store,
    folder: PathBuf,
}

/// Which scope holds the review of a name.
#[derive(serde::Serialize, serde::Deserialize)]
struct Alias {
    name: String,
    scope: Scope,
    /// What its latest run was read from. An approval finds the token for its commit status there.
    #[serde(default)]
    files: Vec<PathBuf>,
}

const ALIASES: &str = "names";

fn alias_key(name: &str) -> String {
    format!("{ALIASES}/{}.json", shorten(name, 120))
}

impl Laptop {
    pub fn open(folder: &Path) -> Result<Self, Failure> {
        Ok(Self { store: Store::folder(folder)?, folder: folder.to_owned() })
    }

    pub fn capture_scope(name: &str) -> Scope {
        Scope::of_key("captures", name)
    }

    pub fn review_scope(name_or_key: &str) -> Scope {
        Scope::of_key("reviews", name_or_key)
    }

    pub async fn find(&self, review: &str) -> Result<Option<Scope>, Failure> {
        Ok(self.store.readable_json::<Alias>(&alias_key(review)).await?.map(|alias| alias.scope))
    }

    /// The scope of a review that has run with this store.
    pub async fn scope(&self, review: &str) -> Result<Scope, Failure> {
        if let Some(scope) = self.find(review).await? {
            return Ok(scope);
        }
        let aliases = self.aliases().await?;
        let names: Vec<&str> = aliases.iter().map(|alias| alias.name.as_str()).collect();
        let hint = if names.is_empty() { "`sightline run` makes one".into() } else { suggest(review, &names) };
        Err(Failure::new(Reason::NotFound, format!("{} has no review named {review}; {hint}", self.folder.display())))
    }

    async fn aliases(&self) -> Result<Vec<Alias>, Failure> {
        let mut aliases = Vec::new();
        for entry in self.store.list(ALIASES).await? {
            aliases.extend(self.store.readable_json(&entry.key).await?);
        }
        Ok(aliases)
    }

    /// Each review's latest run, by the review's name.
    pub async fn latest_runs(&self) -> Result<BTreeMap<String, RunSummary>, Failure> {
        let mut latest = BTreeMap::new();
        for Alias { name, scope, .. } in self.aliases().await? {
            latest.extend(
                self.store.run(&scope, self.store.last_run(&scope).await?).await?.map(|run| (name, run.summary)),
            );
        }
        Ok(latest)
    }

    /// Run `number` of the review; by default its latest.
    pub async fn run(&self, review: &str, scope: &Scope, number: Option<u32>) -> Result<RunIndex, Failure> {
        let kept = self.store.numbers(scope, "runs").await?;
        // The latest may be lost, and the one before it must not be taken for it.
        let number = number.unwrap_or(self.store.last_run(scope).await?);
        let message = match (kept.first(), kept.last()) {
            (Some(first), Some(last)) => format!("{review} has no run {number}; the store has {first} to {last}"),
            _ => format!("{review} has not finished a run"),
        };
        self.store.run(scope, number).await?.ok_or_else(|| Failure::new(Reason::NoRun, message))
    }

    pub async fn remember(&self, review: &str, scope: &Scope) -> Result<(), Failure> {
        self.remember_with_files(review, scope, &self.files_of(review).await?).await
    }

    async fn remember_with_files(&self, review: &str, scope: &Scope, files: &[PathBuf]) -> Result<(), Failure> {
        // Standard input and a pipe cannot be read again.
        let lasting = files.iter().filter_map(|file| fs::canonicalize(file).ok());
        let files = lasting.filter(|file| (file.is_file() || file.is_dir()) && file.to_str().is_some()).collect();
        self.store.put_json(&alias_key(review), &Alias { name: review.to_owned(), scope: scope.clone(), files }).await
    }

    pub async fn files_of(&self, review: &str) -> Result<Vec<PathBuf>, Failure> {
        Ok(self.store.readable_json::<Alias>(&alias_key(review)).await?.map(|alias| alias.files).unwrap_or_default())
    }

    /// Keeps other processes out of `scope` until the file is dropped, so that runs of one review never overlap.
    pub async fn lock(&self, scope: &Scope) -> Result<File, Failure> {
        let folder = self.folder.join("locks");
        let path = folder.join(scope.as_str().replace('/', "."));
        let file = fs::create_dir_all(&folder).and_then(|()| File::create(&path)).map_err(Failure::file(&path))?;
        let mut waiting = false;
        loop {
            match file.try_lock() {
                Ok(()) => return Ok(file),
                Err(fs::TryLockError::Error(error)) => return Err(Failure::file(&path)(error)),
                Err(fs::TryLockError::WouldBlock) if !std::mem::replace(&mut waiting, true) => {
                    output::aside("Waiting for another run that uses this store");
                }
                Err(fs::TryLockError::WouldBlock) => tokio::time::sleep(std::time::Duration::from_millis(200)).await,
            }
        }
    }

    pub fn host(&self, sources: Sources, progress: &Progress) -> Host {
        Host { store: self.store.clone(), sources, progress: progress.clone() }
    }

    fn scope_for(name: &str, spec: &ReviewSpec) -> Scope {
        Self::review_scope(spec.history_key.as_deref().unwrap_or(name))
    }

    /// The scope of the review whose baseline `spec` borrows, if that has run.
    async fn lender_of(&self, spec: &ReviewSpec) -> Result<Option<Scope>, Failure> {
        match &spec.baseline.review {
            Some(lender) => self.find(lender).await,
            None => Ok(None),
        }
    }

    /// The review `name`, as a capture needs to know it.
    pub async fn judge(&self, name: &str, spec: &ReviewSpec) -> Result<Judge, Failure> {
        Ok(Judge {
            spec: spec.baseline.clone(),
            scope: Self::scope_for(name, spec),
            lender: self.lender_of(spec).await?,
        })
    }

    /// Takes the scope's next snapshot, for `reviews` to judge. The caller holds the scope's lock.
    pub async fn capture(
        &self,
        scope: &Scope,
        name: &str,
        spec: &CaptureSpec,
        request: &RunRequest,
        reviews: &[Judge],
        host: &Host,
    ) -> Result<(u32, SnapshotIndex), Failure> {
        // What an interrupted capture left behind shows an older state of the application.
        self.clear(scope, "work").await?;
        // A snapshot with the number of one that is lost would be taken for it.
        let judged = self.store.recent_shots(scope).await?.map_or(0, |recent| recent.latest.run);
        let number = self.store.numbers(scope, "snapshots").await?.pop().unwrap_or(0).max(judged) + 1;
        let (name, spec, request) = (name.to_owned(), spec.clone(), request.clone());
        let host = Host { sources: host.sources.used_by(&spec), ..host.clone() };
        let order = CaptureOrder { scope: scope.clone(), number, name, started_at: Timestamp::now(), spec, request };
        Expected::leave_for(&order, reviews, &self.store).await?;
        pipeline::capture::capture(&order, &host, pipeline::scratch()?.path(), 0, 1).await?;
        self.clear(scope, "work").await?;
        let unsealed = || Failure::new(Reason::SnapshotMissing, "the capture ended without a snapshot");
        Ok((number, self.store.snapshot(scope, number).await?.ok_or_else(unsealed)?))
    }

    /// Captures `spec`, given as JSON, into `folder` and keeps nothing else.
    pub async fn capture_once(
        spec: serde_json::Value,
        sources: Sources,
        folder: &Path,
        progress: &Progress,
    ) -> Result<Snapshot, Failure> {
        let spec = serde_json::from_value(spec).map_err(|error| Failure::invalid(error.to_string()))?;
        let (laptop, scope) = (Self { store: Store::memory(), folder: folder.to_owned() }, Self::capture_scope("once"));
        let host = laptop.host(sources, progress);
        let (_, index) = laptop.capture(&scope, "once", &spec, &RunRequest::default(), &[], &host).await?;
        laptop.store.download(&scope, &index.files, folder).await?;
        Snapshot::open(folder)
    }

    /// A result is never lost to housekeeping, so this only warns. The caller holds the scope's lock.
    pub async fn prune(&self, scope: &Scope, keep: &Retention) {
        remove_unfinished_writes(&self.folder.join(scope.as_str()));
        match self.store.prune(scope, keep).await {
            Ok(damaged) => {
                damaged.iter().for_each(|key| output::warning(&format!("{key} is damaged, and was set aside")))
            }
            Err(failure) => output::warning(&format!("old runs were not removed from the store. {failure}")),
        }
    }

    async fn clear(&self, scope: &Scope, folder: &str) -> Result<(), Failure> {
        self.store.delete_where(&scope.key(folder), |_| true).await
    }
}
