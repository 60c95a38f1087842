//! Why something could not be done.

use std::{fmt::Display, path::Path};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::reason::{Class, Reason};

/// A named reason, as it appears in conditions, Events, `run.json` and the terminal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, thiserror::Error)]
#[error("{reason}: {message}")]
pub struct Failure {
    /// One UpperCamelCase word, such as `TargetUnreachable`.
    pub reason: Reason,
    /// What happened, to what, and what to do about it.
    pub message: String,
}

impl Failure {
    pub fn new(reason: Reason, message: impl Into<String>) -> Self {
        Self { reason, message: message.into() }
    }

    /// The user's spec or arguments cannot be used.
    pub fn invalid(message: impl Into<String>) -> Self {
        Self::new(Reason::InvalidInput, message)
    }

    /// A file of the user's is where output would go.
    pub fn in_the_way(path: &Path) -> Self {
        let advice = "Move it, or give another --out.";
        Self::invalid(format!("{} is in the way, and Sightline did not write it. {advice}", path.display()))
    }

    /// Whether the same work may succeed if it is simply done again.
    pub fn is_transient(&self) -> bool {
        self.reason.class() == Class::Retry
    }

    /// For `map_err` on a file operation: `fs::read(&path).map_err(Failure::file(&path))`.
    pub fn file<E: Display>(path: &Path) -> impl FnOnce(E) -> Self {
        move |error| Self::new(Reason::FileError, format!("{}: {error}", path.display()))
    }
}
