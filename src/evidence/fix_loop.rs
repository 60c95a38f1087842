//! The loop of fixes: what a fixer said, what each round mended, and why the loop stopped.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Rect, run::State};
use crate::base::Reason;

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
