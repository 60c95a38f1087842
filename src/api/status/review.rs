//! The status of an AcceptanceReview.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Memory, RolloutStatus, RunStatus, Standing, TargetStatus};
use crate::{
    base::Reason,
    evidence::{
        Verdict,
        fix_loop::FixResult,
        run::{Counts, TopFinding},
    },
};

/// How the latest run went. The verdict and its details are absent while a run is due or in progress.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ReviewStatus {
    #[serde(flatten)]
    pub common: RunStatus,
    /// The `spec.revision` of the latest run that has started.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub revision: Option<String>,
    /// Pass (no finding), warn (none that blocks) or fail. Absent if the application could not be reviewed in full.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub verdict: Option<Verdict>,
    /// The verdict as `kubectl get` shows it. A fail is `unapproved` if it only needs an approval. One that does not stand is `outdated` if it may be of an earlier
    /// release or spec, `partial` if only some pages passed after a failure, and `unapplied` if only a fixer's work passed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub standing: Option<Standing>,
    /// Whether the run fails only because its visual changes have not been approved.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub needs_approval: bool,
    /// Whether a change is known and its run cannot start, because the review is suspended or the target has no pods.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub missed_change: bool,
    /// Whether a request left some pages or reviewers out of the run.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub partial: bool,
    /// The lowest of `scores`, from 0 to 100.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score: Option<u8>,
    /// Each reviewer's score. The first is the inspector's.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub scores: Vec<ReviewerScore>,
    /// The tokens that model reviewers used.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tokens: Option<u64>,
    /// How many issues were found.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub findings: Option<Counts>,
    /// With discovery, how many of the pages that were found were reviewed, as `50 of 212 pages`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub coverage: Option<String>,
    /// The ten most important issues. The artifacts `run` and `report` have them all.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub top_findings: Vec<TopFinding>,
    /// The snapshot that the latest run judged.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub snapshot: Option<SnapshotStatus>,
    /// The last ten finished runs, the latest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub history: Vec<FinishedRun>,
    /// Where the review's history and baseline are kept.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub home: Option<Home>,
    /// When the schedule next starts a run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub next_run_time: Option<Timestamp>,
    /// The workloads in `triggers`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rollouts: Vec<RolloutStatus>,
    /// The Service in this namespace that the target's address names.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target: Option<TargetStatus>,
    /// What became of the latest value of the annotation `sightline.dev/approve`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub approval: Option<ApprovalStatus>,
    /// With `fix`, which review of the loop the latest finished run was, from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub iteration: Option<u32>,
    /// What the latest fixer said. The run that follows it uses its image and head; any other uses the spec's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fix: Option<FixResult>,
    #[serde(flatten)]
    pub memory: Memory,
}

impl ReviewStatus {
    /// Whether the latest run ended for want of a baseline that an earlier namespace has.
    pub fn awaits_hand_over(&self) -> bool {
        self.home.as_ref().is_some_and(|home| home.withheld)
            && self.common.error.as_ref().is_some_and(|error| error.reason == Reason::BaselineMissing)
    }

    pub fn last_was_superseded(&self) -> bool {
        self.history
            .first()
            .is_some_and(|last| last.run == self.common.number() && last.reason == Some(Reason::Superseded))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Home {
    /// The folder, within the namespace's part of the artifact store.
    pub folder: String,
    /// The `spec.historyKey` that it was found for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub history_key: Option<String>,
    /// How often the baseline has been written. If the store has fewer versions, it has lost the baseline.
    #[serde(default)]
    pub baseline_version: u32,
    /// Whether an earlier namespace of the same name left a history, which an administrator can hand over.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub withheld: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ReviewerScore {
    /// `inspector`, or the name of a model reviewer.
    pub reviewer: String,
    /// From 0 to 100.
    pub score: u8,
    /// The change since the latest earlier run that had all pages and reviewers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub delta: Option<i16>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct SnapshotStatus {
    /// Its date and label.
    pub name: String,
    /// When it was taken.
    pub captured_at: Timestamp,
    /// The name of the VisualCapture that took it.
    pub capture: String,
    /// The number of that VisualCapture's run.
    pub run: u32,
    /// The folder that holds it, within the namespace's part of the artifact store.
    pub folder: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct FinishedRun {
    /// The run's number.
    pub run: u32,
    /// When it started.
    pub started_at: Timestamp,
    /// When it was last judged.
    pub finished_at: Timestamp,
    /// The revision that it reviewed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub revision: Option<String>,
    /// Its verdict, if it reached one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub verdict: Option<Verdict>,
    /// Whether a request left some pages or reviewers out of it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub partial: bool,
    /// Whether it reviewed a fixer's image or commit in place of the spec's.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unapplied_fix: bool,
    /// The lowest score of any reviewer, the inspector included.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score: Option<u8>,
    /// Why it reached no verdict.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<Reason>,
    /// A signed link to its report, while the run is within `keepRuns`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub report: Option<String>,
    /// The images of the workloads behind the target and in `triggers`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub images: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ApprovalStatus {
    /// The annotation's value.
    pub request: String,
    /// Pending, Applied or Refused.
    pub phase: ApprovalPhase,
    /// The run that it names.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub run: Option<u32>,
    /// When the operator saw it.
    pub at: Timestamp,
    /// Who approved. Known only through the HTTP API or the dashboard, since an annotation cannot prove its writer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub by: Option<String>,
    /// The run's verdict after the approval.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub verdict: Option<Verdict>,
    /// What it means for the review in `baseline.review`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lender: Option<String>,
    /// Why it was refused.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<crate::base::Failure>,
}

impl ApprovalStatus {
    /// What it does once it is applied, in words.
    pub fn effect(&self) -> String {
        let request = crate::api::request::ApprovalRequest::from_annotation(&self.request).unwrap_or_default();
        request.into_approval(self.run.unwrap_or_default(), self.at, None).effect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum ApprovalPhase {
    Pending,
    Applied,
    Refused,
}
