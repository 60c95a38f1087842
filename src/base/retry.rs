//! What an attempt at a request says when it fails, for `backon` to decide on another.

use std::time::Duration;

use super::Failure;

pub struct AttemptError {
    pub failure: Failure,
    /// Whether another attempt may do better.
    pub is_transient: bool,
    /// The pause that the server asked for.
    pub retry_after: Option<Duration>,
}

impl AttemptError {
    pub fn transient(failure: Failure) -> Self {
        Self { failure, is_transient: true, retry_after: None }
    }

    /// The pause before the next attempt, given the backoff's own. None if there is to be no other attempt.
    pub fn pause(&self, backoff: Option<Duration>, longest: Duration) -> Option<Duration> {
        Some(backoff?.max(self.retry_after.unwrap_or_default())).filter(|pause| self.is_transient && *pause <= longest)
    }
}

impl From<Failure> for AttemptError {
    fn from(failure: Failure) -> Self {
        Self { failure, is_transient: false, retry_after: None }
    }
}
