//! What a person decided about a run.

use std::collections::BTreeSet;

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    comparison::ShotChange,
    text::{count, one_line},
};

/// An approval as it is recorded.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Approval {
    /// Identifies the request, so that it takes effect once however often it is delivered.
    pub id: String,
    pub run: u32,
    /// The approved shots, by id; empty means the whole run.
    pub shots: Vec<String>,
    pub accept_findings: bool,
    pub at: Timestamp,
    /// Known only if the caller was authenticated; an annotation cannot prove who wrote it.
    pub by: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub remarks: Vec<Remark>,
}

/// A comment on a change or on the whole approval, or the rejection of a change.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Remark {
    /// The change's id.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub change: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub rejected: bool,
    pub comment: String,
}

/// It fails every run until each of its shots is as the baseline has it again, or is approved by name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Rejection {
    /// The change's id.
    pub change: String,
    /// The change in words.
    pub description: String,
    /// The shots that have shown it and are not yet settled. With none, the rejection is over.
    pub shots: BTreeSet<String>,
    pub comment: String,
    /// The run in which it was rejected.
    pub run: u32,
    pub at: Timestamp,
    pub by: Option<String>,
}

impl Approval {
    /// Beside a rejection, only the shots that are named are approved.
    pub fn only_rejects(&self) -> bool {
        self.shots.is_empty() && self.remarks.iter().any(|remark| remark.rejected)
    }

    pub fn is_whole(&self) -> bool {
        self.shots.is_empty() && !self.only_rejects()
    }

    /// Such as `2 screenshots of run 4 were approved`.
    pub fn effect(&self) -> String {
        let was = |number| if number == 1 { "was" } else { "were" };
        let (run, rejected) = (self.run, self.remarks.iter().filter(|remark| remark.rejected).count());
        let (changes, shots) = (count(rejected, "change"), self.shots.len());
        let approved = format!("{} of run {run} {} approved", count(shots, "screenshot"), was(shots));
        match (shots, rejected) {
            (0, 0) => format!("Run {run} was approved"),
            (0, _) => format!("{changes} of run {run} {} rejected", was(rejected)),
            (_, 0) => approved,
            _ => format!("{approved} and {changes} {} rejected", was(rejected)),
        }
    }
}

impl Rejection {
    /// Whatever else has happened to one of its shots, a person must look at it again.
    pub fn holds(&self, shot: &ShotChange) -> bool {
        !self.shots.is_empty() && shot.is_pending() && (self.shots.contains(&shot.shot) || shot.awaits(&self.change))
    }
}

impl std::fmt::Display for Rejection {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let by = self.by.as_ref().map(|name| format!(" by {name}")).unwrap_or_default();
        write!(out, "Rejected{by} in run {}: {}", self.run, self.description)?;
        if self.comment.is_empty() { Ok(()) } else { write!(out, " ({})", one_line(&self.comment)) }
    }
}
