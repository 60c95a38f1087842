//! Which run speaks for a review, when the latest saw only some pages or a fixer's work.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{FinishedRun, ReviewStatus};
use crate::{base::Reason, evidence::Verdict};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    Pass,
    Warn,
    Fail,
    Unapproved,
    Outdated,
    Partial,
    Unapplied,
}

impl Standing {
    pub const WHY_OUTDATED: &str = "A change has not been reviewed, because the review is suspended.";
    pub const WHY_NO_PODS: &str = "A release has not been reviewed, because the target has no pods.";
    pub const WHY_UNTIED: &str = "No whole run has seen the workloads fully rolled out as they are now.";

    /// What to show in place of a verdict that does not stand.
    pub fn caveat(self) -> Option<&'static str> {
        match self {
            Self::Pass | Self::Warn | Self::Fail | Self::Unapproved => None,
            Self::Outdated => Some("Outdated"),
            Self::Partial => Some("Partial"),
            Self::Unapplied => Some("Unapplied"),
        }
    }
}

impl From<Verdict> for Standing {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Pass => Self::Pass,
            Verdict::Warn => Self::Warn,
            Verdict::Fail => Self::Fail,
        }
    }
}

impl Verdict {
    pub fn passes(self) -> bool {
        self != Self::Fail
    }
}

impl FinishedRun {
    pub fn was_superseded(&self) -> bool {
        self.reason == Some(Reason::Superseded)
    }

    pub fn passed(&self) -> bool {
        self.verdict.is_some_and(Verdict::passes)
    }
}

impl ReviewStatus {
    fn completed_runs(&self) -> impl Iterator<Item = &FinishedRun> {
        self.history.iter().filter(|run| !run.was_superseded())
    }

    /// The latest finished run that speaks for the whole of what the spec names. One that was superseded does not,
    /// nor does a pass of only some pages or reviewers, or of a fixer's image.
    pub fn standing_run(&self) -> Option<&FinishedRun> {
        self.completed_runs().find(|run| !(run.passed() && (run.partial || run.unapplied_fix)))
    }

    /// The verdict that a gate acts on, once the latest run has finished.
    pub fn standing_verdict(&self) -> Option<Verdict> {
        if self.partial || self.is_of_unapplied_fix() { self.standing_run()?.verdict } else { self.verdict }
    }

    /// The verdict for whoever asked for the latest run, and so chose its pages.
    pub fn requested_verdict(&self) -> Option<Verdict> {
        if self.is_of_unapplied_fix() { self.standing_verdict() } else { self.verdict }
    }

    pub fn is_of_unapplied_fix(&self) -> bool {
        self.history.first().is_some_and(|latest| latest.unapplied_fix)
    }

    /// Whether a partial run's failure stands, though the whole run before it has since been approved. It was
    /// compared with the old baseline, so only another run can tell whether it still fails.
    pub fn failure_predates_approval(&self) -> bool {
        let failed = self.standing_run().filter(|run| run.partial);
        let whole = self.completed_runs().find(|run| !run.partial);
        failed.zip(whole).is_some_and(|(failed, whole)| whole.passed() && whole.finished_at > failed.started_at)
    }
}
