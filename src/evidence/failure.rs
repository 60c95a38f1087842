//! Why something could not be done.

use std::{fmt::Display, path::Path};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A named reason, as it appears in conditions, Events, `run.json` and the terminal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, thiserror::Error)]
#[error("{reason}: {message}")]
pub struct Failure {
    /// One UpperCamelCase word, such as `TargetUnreachable`.
    pub reason: String,
    /// What happened, to what, and what to do about it.
    pub message: String,
}

impl Failure {
    pub fn new(reason: impl Into<String>, message: impl Into<String>) -> Self {
        Self { reason: reason.into(), message: message.into() }
    }

    /// The user's spec or arguments cannot be used.
    pub fn invalid(message: impl Into<String>) -> Self {
        Self::new("InvalidInput", message)
    }

    /// Whether the same work may succeed if it is simply done again.
    pub fn is_transient(&self) -> bool {
        self.reason == "StoreUnavailable"
    }

    /// For `map_err` on a file operation: `fs::read(&path).map_err(Failure::file(&path))`.
    pub fn file<E: Display>(path: &Path) -> impl FnOnce(E) -> Self {
        move |error| Self::new("FileError", format!("{}: {error}", path.display()))
    }
}
