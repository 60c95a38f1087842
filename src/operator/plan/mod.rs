//! Decides what a resource needs next. Nothing here reads a clock, the cluster or the store.
//!
//! A plan's effects are applied in order, and its status is written after them. Three rules make that safe
//! against stale reads and a crash between any two writes:
//!
//! - A phase is written to status before anything is started for it, and status is only ever replaced at the
//!   version that was read.
//! - Every effect can be repeated.
//! - A result is what the store has sealed. To end a run, a plan seals its failure, and the next plan reads
//!   whichever result got there first.

pub mod capture;
pub mod conditions;
mod effect;
mod inputs;
mod observed;
pub mod program;
pub mod review;
mod stage;

use std::time::Duration;

pub use effect::{Effect, Event, Launch};
use jiff::Timestamp;
pub use observed::{
    Backends, JobFacts, JobState, Observed, PodFacts, PodState, ReconcileError, Turn, Workload, WorkloadState,
};

use crate::{
    api::status::Artifact,
    base::{Failure, Reason, Signer},
    evidence::run::RunSummary,
    store::Files,
};

/// How many screenshots status links to. The manifest names the rest.
const LINKED_SHOTS: usize = 12;

/// What the administrator has decided, for every resource.
#[derive(Clone)]
pub struct Setup {
    pub signer: Signer,
    pub service_url: String,
    /// How long something that may clear by itself can hold a run up.
    pub start_timeout: Duration,
    /// The most time that a spec can ask for, since a run holds a place that others wait for.
    pub longest_timeout: Duration,
    pub allow_local_webhooks: bool,
}

impl Setup {
    fn bounded(&self, timeout: crate::api::Duration) -> crate::api::Duration {
        crate::api::Duration(timeout.0.min(self.longest_timeout))
    }
}

/// What to do about one resource.
#[derive(Debug)]
pub struct Plan<S> {
    pub effects: Vec<Effect>,
    pub status: S,
    /// When to plan again, even if nothing is seen to change.
    pub wake_at: Option<Timestamp>,
    /// The rest follow from the new status, so they happen only once it is written.
    pub events: Vec<Event>,
    pub finished: Option<RunSummary>,
    pub prune: bool,
}

impl<S> Plan<S> {
    fn keeping(status: S) -> Self {
        Self { effects: Vec::new(), status, wake_at: None, events: Vec::new(), finished: None, prune: false }
    }

    fn wake_by(&mut self, time: Timestamp) {
        self.wake_at = Some(self.wake_at.map_or(time, |earlier| earlier.min(time)));
    }

    fn tell(&mut self, reason: impl Into<String>, message: impl Into<String>) {
        self.events.push(Event { warning: false, reason: reason.into(), message: message.into() });
    }

    /// Tells why a run ended with no result. Being superseded is no fault.
    fn report(&mut self, error: &Failure) {
        if error.reason == Reason::Superseded {
            self.tell(error.reason.as_str(), &error.message)
        } else {
            self.warn(error)
        }
    }

    fn warn(&mut self, failure: &Failure) {
        self.events.push(Event { warning: true, reason: failure.reason.to_string(), message: failure.message.clone() });
    }
}

/// `time` plus `length`, which a user may have made as long as they like.
fn after(time: Timestamp, length: Duration) -> Timestamp {
    time.checked_add(length).unwrap_or(Timestamp::MAX)
}

/// Links to a folder's main files and its first screenshots.
fn artifacts(files: &Files, link: impl Fn(&str) -> String) -> Vec<Artifact> {
    let main = [
        ("report", "report.html"),
        ("run", "run.json"),
        ("brief", "brief.md"),
        ("manifest", "manifest.json"),
        ("ledger", "ledger.json"),
    ];
    let shots = files.keys().filter(|file| file.ends_with(".png") && !file.contains('/')).take(LINKED_SHOTS);
    let artifact = |(name, file): (&str, &str)| {
        let blob = files.get(file)?;
        Some(Artifact { name: name.into(), url: link(file), digest: blob.digest.clone(), size: blob.size })
    };
    main.into_iter().chain(shots.map(|file| (file.as_str(), file.as_str()))).filter_map(artifact).collect()
}
