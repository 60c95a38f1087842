//! Waiting for a resource, with its progress on show.

use std::time::Duration;

use tokio::time::{Instant, sleep};

use super::{Cluster, Subject};
use crate::{
    api,
    base::{Failure, Reason},
    cli::progress::Display,
};

/// Asking again needs only the right to `get` one resource, and rides out a restart of the API server.
const POLL: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, clap::Args)]
pub struct Patience {
    /// How long to wait before exiting with 2.
    #[arg(long, default_value = "30m", value_name = "DURATION")]
    timeout: api::Duration,
}

impl Cluster {
    /// Finds `target`, waiting for it to be created.
    pub async fn appearance(&self, target: &str, patience: Patience) -> Result<Subject, Failure> {
        let (deadline, display) = (Instant::now() + patience.timeout.0, Display::start(target));
        loop {
            match self.find(target).await {
                Err(failure)
                    if [Reason::NotFound, Reason::ClusterUnreachable].contains(&failure.reason)
                        && Instant::now() < deadline =>
                {
                    display.progress.stage(&format!("Waiting: {}", failure.message));
                }
                found => return found,
            }
            sleep(POLL).await;
        }
    }

    /// Reads the resource until `done` gives a value.
    pub async fn follow<T>(
        &self,
        mut subject: Subject,
        patience: Patience,
        mut done: impl AsyncFnMut(&Subject) -> Result<Option<T>, Failure>,
    ) -> Result<(Subject, T), Failure> {
        let (name, deadline) = (subject.name(), Instant::now() + patience.timeout.0);
        let display = Display::start(&name);
        let mut state = "Waiting for the operator".to_owned();
        loop {
            let read = async {
                let gone = || Failure::new(Reason::Deleted, format!("{name} was deleted before it had an answer"));
                subject = self.get(subject.kind(), &name).await?.ok_or_else(gone)?;
                done(&subject).await
            };
            match read.await {
                Ok(Some(value)) => return Ok((subject, value)),
                Ok(None) => {
                    let status = subject.status();
                    if let Some((phase, progress)) = status.phase.zip(status.progress()) {
                        state = if phase.is_finished() {
                            waiting_past(&subject)
                        } else {
                            format!("{phase}: {}", progress.message)
                        };
                    }
                }
                Err(failure) if failure.reason == Reason::ClusterUnreachable => state = failure.message,
                Err(failure) => return Err(failure),
            }
            display.progress.stage(&state);
            if Instant::now() >= deadline {
                let message = format!(
                    "{name} had no answer within {} ({state}). See `kubectl describe`, or raise --timeout.",
                    patience.timeout
                );
                return Err(Failure::new(Reason::Timeout, message));
            }
            sleep(POLL).await;
        }
    }
}

/// Says what the finished run was of, since a mistyped revision or request is the usual reason why it will not do.
fn waiting_past(subject: &Subject) -> String {
    if subject.awaits_approval() {
        return "Waiting for an approval to be applied".into();
    }
    if subject.review_status().is_some_and(|status| status.missed_change) {
        return "Waiting for the target to have pods".into();
    }
    let (review, run) = (subject.review_status(), subject.status().run.unwrap_or_default());
    let revision =
        review.and_then(|it| it.revision.as_ref()).map(|it| format!(" of revision {it}")).unwrap_or_default();
    let extent = if review.is_some_and(|it| it.partial) { "partial " } else { "" };
    format!("Waiting for a run after {extent}run {run}{revision}")
}
