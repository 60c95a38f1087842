//! What a run says of a pull request: where in its code each issue comes from, and what was posted.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Severity;
use crate::base::Failure;

/// What became of a run on its pull request.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PullRequestOutcome {
    pub repository: String,
    pub number: u32,
    pub head: String,
    /// One for each issue that is not waived: by severity, anchored first, then kind, file and line.
    pub diagnoses: Vec<Diagnosis>,
    /// The review's address.
    pub review_url: Option<String>,
    /// Why nothing, or not everything, was posted. It does not change the verdict.
    pub error: Option<Failure>,
}

/// The commit of a pull request that a run has judged.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct JudgedCommit {
    pub head: String,
    /// Why the run's pass does not hold for the commit as a whole.
    pub withheld: Option<Failure>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum FaultKind {
    /// An exception in the server's log, or a response from 500 up.
    ServerError,
    /// An exception that nothing in the page caught.
    BrowserError,
    /// Any other runtime fault, such as a step that failed.
    Runtime,
    /// Something on the screen.
    Visual,
}

/// Why a finding is not pinned to a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Unanchored {
    /// It has no stack trace, or none of its frames is the application's own.
    NoLocation,
    UnchangedFile,
    UnchangedLine,
    /// The frame's path fits more than one file.
    AmbiguousPath,
    /// The forge gave no patch for the file, or did not list every file.
    DiffUnknown,
}

/// Where in the code an issue comes from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Diagnosis {
    /// The issue's id.
    pub issue: String,
    pub severity: Severity,
    pub kind: FaultKind,
    /// The path in the repository if it is known, or else as the trace gives it.
    pub file: Option<String>,
    pub line: Option<u32>,
    /// Null if `line` is one that the pull request added.
    pub unanchored: Option<Unanchored>,
    /// The exception as it was printed.
    pub exception: Option<String>,
}
