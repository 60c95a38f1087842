//! What a run adds when it proves a change: diagnoses, the ledger of its environment, and the loop of fixes.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Rect, Severity, run::State};
use crate::base::{Failure, Reason};

/// The ledger's name within a run's folder.
pub const LEDGER_FILE: &str = "ledger.json";

/// What became of a run on its pull request.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PullRequestOutcome {
    pub repository: String,
    pub number: u32,
    pub head: String,
    /// One for each issue that is not waived: by severity, anchored first, then kind, file and line.
    pub diagnoses: Vec<Diagnosis>,
    /// The review on GitHub.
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
    /// GitHub gave no patch for the file, or did not list every file.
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

/// `ledger.json`: what a run started, and what is left of it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Ledger {
    pub format_version: u32,
    pub created: Vec<String>,
    pub removed: Vec<String>,
    /// What was created and could not be seen to go.
    pub left: Vec<String>,
    /// What the environment's containers were started from, in a cluster.
    #[serde(default)]
    pub images: Vec<StartedImage>,
    /// Null if no migration was tried. Sightline never reverts one.
    pub migrations: Option<Migrations>,
    /// Flows that ran, and so may have left data.
    pub flows_that_may_have_left_data: Vec<String>,
    pub cleanup: CleanupState,
    /// What a cleanup that failed said.
    pub cleanup_error: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct StartedImage {
    /// The container's name: `main` for the application.
    pub container: String,
    /// The image as the spec names it.
    pub image: String,
    /// What that name stood for on the node, as `sha256:…`.
    pub digest: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Migrations {
    /// The start of what the status command printed.
    pub pending: String,
    pub destructive: bool,
    /// Whether the apply command was started. What it did is not reverted, even if it failed.
    pub applied: bool,
    pub error: Option<Failure>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum CleanupState {
    /// There is no cleanup command, or the application never started.
    #[default]
    None,
    /// The command was not run, since `confirm` is not true.
    NotConfirmed,
    Succeeded,
    Failed,
}

/// What a fixer may say. Each part is optional.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct FixResult {
    /// The image that has the fix. The next environment runs it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub image: Option<String>,
    /// The commit that has the fix. The next review is pinned to it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub head: Option<String>,
    /// The root cause. One that starts with `backend` or `architectur` ends the loop with an escalation.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cause: Option<String>,
    /// Why the fixer did not finish, which also ends the loop.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

/// Who makes the fixes in a loop of fixes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum LoopDriver {
    /// The spec's `fix`.
    Fixer,
    /// Whoever began the loop with `--restart-loop`.
    Agent,
}

/// An earlier review of this loop of fixes, and what the review after it found.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Iteration {
    pub run: u32,
    pub blocking: Vec<Attempt>,
    /// The ids of the blocking issues that the next review had and this one did not.
    pub introduced: Vec<String>,
    /// Null if the fix was made from outside.
    pub fix: Option<FixResult>,
}

/// One blocking issue, before and after a fix. File names are relative to the run's folder.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Attempt {
    pub id: String,
    pub description: String,
    pub fixed: bool,
    /// Its state in the review after the fix. Null until that has a verdict.
    #[serde(default)]
    pub state: Option<State>,
    /// The id of the shot that shows it, and the part of that shot.
    pub shot: Option<String>,
    pub area: Option<Rect>,
    pub before: Option<String>,
    pub after: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum EscalationReason {
    /// The fixer reported a backend or architectural cause.
    DeeperCause,
    FixerFailed,
    /// The review after a fix reached no verdict.
    ReviewFailed,
    NewBlockingIssue,
    NothingFixed,
    IterationsUsedUp,
}

crate::display_as_serialized!(EscalationReason);

impl From<EscalationReason> for Reason {
    fn from(reason: EscalationReason) -> Self {
        match reason {
            EscalationReason::DeeperCause => Self::DeeperCause,
            EscalationReason::FixerFailed => Self::FixerFailed,
            EscalationReason::ReviewFailed => Self::ReviewFailed,
            EscalationReason::NewBlockingIssue => Self::NewBlockingIssue,
            EscalationReason::NothingFixed => Self::NothingFixed,
            EscalationReason::IterationsUsedUp => Self::IterationsUsedUp,
        }
    }
}

/// Why the loop of fixes has stopped and needs a person.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Escalation {
    pub reason: EscalationReason,
    /// The run in which the loop stopped.
    pub run: u32,
    /// How many reviews it took.
    pub iterations: u32,
    /// The ids of the issues that still block.
    pub remaining: Vec<String>,
    /// The ids of the issues that the loop stopped over. The escalation ends once none of them blocks.
    #[serde(default)]
    pub causes: Vec<String>,
    pub root_cause: String,
}

impl std::fmt::Display for Escalation {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Escalated after {}: {}", super::text::count(self.iterations as usize, "review"), self.root_cause)?;
        if self.remaining.is_empty() { Ok(()) } else { write!(f, " Still blocking: {}.", self.remaining.join(", ")) }
    }
}
