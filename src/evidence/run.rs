//! `run.json`: how a run was judged.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use super::issue::{Accepted, AppliedWaiver, FixedIssue, Issue, Standing, State, UncheckedIssue};
use super::{
    Approval, Severity,
    approval::Rejection,
    comparison::{Comparison, VISUAL_CHANGE},
    fix_loop::{Escalation, Iteration, LoopDriver},
    panel::Panel,
    proof::{Coverage, PageProof},
    pull_request::PullRequestOutcome,
};
use crate::base::{Failure, Reason};

/// The run's name within its folder.
pub const FILE: &str = "run.json";

/// Pass means no finding, warn means none that blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Pass,
    Warn,
    Fail,
}

crate::display_as_serialized!(Verdict, Standing);

/// One run of a review.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Run {
    pub format_version: u32,
    /// The review's name.
    pub name: String,
    /// The review's namespace, in a cluster.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub namespace: Option<String>,
    pub run: u32,
    /// 1 for the run's own verdict; each approval adds one.
    pub judgement: u32,
    pub revision: Option<String>,
    /// The snapshot's name.
    pub snapshot: Option<String>,
    /// The address of the application.
    pub target: Option<String>,
    pub started_at: Timestamp,
    /// When it was last judged.
    pub finished_at: Timestamp,
    /// When it was first judged, if an approval has judged it again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub first_finished_at: Option<Timestamp>,
    /// Null if the application could not be reviewed in full; `error` then says why.
    pub verdict: Option<Verdict>,
    pub error: Option<Failure>,
    /// The outcome in a sentence.
    pub summary: String,
    /// The lowest of `scores`, from 0 to 100.
    pub score: Option<u8>,
    /// Each reviewer's score. The first is the inspector's.
    pub scores: Vec<Score>,
    /// Whether only some of the spec's pages or reviewers took part.
    pub partial: bool,
    /// Everything that fails the gate, in words: blocking issues, scores below the minimum and rejections.
    pub blockers: Vec<String>,
    pub counts: Counts,
    /// Who makes the fixes. Null outside a loop of fixes.
    #[serde(default)]
    pub loop_driver: Option<LoopDriver>,
    /// Which review this is within a loop of fixes, from 1. Outside a loop it is 1.
    pub iteration: u32,
    pub max_iterations: u32,
    /// The ids of the blocking issues.
    pub pass_if_fixed: Vec<String>,
    /// Why the loop of fixes has stopped and needs a person.
    pub escalation: Option<Escalation>,
    /// The loop's earlier reviews, the oldest first.
    pub iterations: Vec<Iteration>,
    /// What each page and flow proved.
    #[serde(default)]
    pub proofs: Vec<PageProof>,
    /// Null without discovery.
    #[serde(default)]
    pub coverage: Option<Coverage>,
    /// The most important first.
    pub issues: Vec<Issue>,
    /// Earlier issues that this run looked for and found to be gone.
    pub fixed: Vec<FixedIssue>,
    /// Earlier issues that this run did not look for.
    #[serde(default)]
    pub unchecked: Vec<UncheckedIssue>,
    pub comparison: Option<Comparison>,
    pub panel: Option<Panel>,
    pub pull_request: Option<PullRequestOutcome>,
    pub approvals: Vec<Approval>,
    /// The rejected changes that this run shows.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rejections: Vec<Rejection>,
    /// Recent earlier runs, the oldest first.
    pub history: Vec<ScoreRow>,
    /// What a reader should know: limits that cut something off, waivers that have expired.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Score {
    /// `inspector`, or a persona's name.
    pub reviewer: String,
    /// From 0 to 100.
    pub score: u8,
    /// The change since the latest earlier run that had all of the spec's pages and reviewers.
    pub delta: Option<i16>,
    /// Whether the change is within the spread of the reviewer's own samples.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub noise: bool,
    /// The score on the persona's own scale.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rating: Option<String>,
}

/// Numbers of issues. Waived ones count only as `waived`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Counts {
    /// Issues that are not waived.
    pub total: u32,
    /// Those of critical severity.
    pub critical: u32,
    /// Those of high severity.
    pub high: u32,
    /// Those of medium severity.
    pub medium: u32,
    /// Those of low severity.
    pub low: u32,
    /// Those that fail the gate.
    pub blocking: u32,
    /// Those that are seen for the first time, or for the first time since they were fixed.
    pub new: u32,
    /// Earlier issues that were looked for and are gone.
    pub fixed: u32,
    /// Earlier issues that were not looked for, and may still be there.
    #[serde(default)]
    pub unchecked: u32,
    /// Issues that a waiver covers.
    pub waived: u32,
}

/// One line of a review's history. These are never pruned.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ScoreRow {
    /// Null for scores that were imported.
    pub run: Option<u32>,
    pub at: Timestamp,
    /// The snapshot's name.
    pub snapshot: Option<String>,
    pub revision: Option<String>,
    pub verdict: Option<Verdict>,
    /// Whether some page or reviewer was left out or failed. Deltas are never taken against such a row.
    pub partial: bool,
    pub scores: Vec<Score>,
    /// Whether it was stopped for a newer run.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub superseded: bool,
    /// Whether it has been approved, with all of its changes.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub approved: bool,
}

/// What status, lists and notifications need of a run; its size is bounded.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RunSummary {
    pub run: u32,
    pub judgement: u32,
    pub revision: Option<String>,
    pub snapshot: Option<String>,
    pub started_at: Timestamp,
    pub finished_at: Timestamp,
    pub verdict: Option<Verdict>,
    pub error: Option<Failure>,
    pub summary: String,
    pub score: Option<u8>,
    pub scores: Vec<Score>,
    pub partial: bool,
    /// Whether some reviewer gave no review. An optional one's failure leaves the verdict whole, but not the scores.
    pub reviewer_failed: bool,
    pub counts: Counts,
    #[serde(default)]
    pub coverage: Option<Coverage>,
    pub top_findings: Vec<TopFinding>,
    pub tokens: u64,
    /// Why a person is needed, if this is the run in which the loop of fixes stopped.
    pub escalation: Option<String>,
    /// Why the loop of fixes is stopped, in this run or an earlier one.
    pub loop_stopped: Option<Failure>,
    pub iteration: u32,
    /// What went wrong in posting to the pull request.
    pub posting_error: Option<Failure>,
    #[serde(default)]
    pub commit: Option<super::pull_request::JudgedCommit>,
    /// The approval that made this judgement.
    pub approval: Option<Approval>,
    #[serde(default)]
    pub approved: bool,
    #[serde(default)]
    pub needs_approval: bool,
}

/// An issue in brief.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TopFinding {
    /// The issue's id, such as VIS-001.
    pub id: String,
    /// Critical, high, medium or low.
    pub severity: Severity,
    /// The rule that found it.
    pub rule: String,
    /// Whether it fails the gate.
    pub blocking: bool,
    /// New, open or accepted.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub state: Option<State>,
    /// The first page on which it shows.
    pub page: String,
    /// Up to twenty other pages on which it shows.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub elsewhere: Vec<String>,
    /// How many pages it shows on beyond those.
    #[serde(default, rename = "morePages", skip_serializing_if = "Option::is_none")]
    pub more_pages: Option<u32>,
    /// What is wrong.
    pub description: String,
}

impl TopFinding {
    pub fn pages(&self) -> Vec<&str> {
        [&self.page].into_iter().chain(&self.elsewhere).map(String::as_str).collect()
    }
}

impl Run {
    /// The ids of the shots that show a rejected change.
    pub fn rejected_shots(&self) -> std::collections::BTreeSet<String> {
        self.comparison.as_ref().map(|comparison| comparison.held_by(&self.rejections)).unwrap_or_default()
    }

    /// Whether a person has approved it, and no change is left.
    pub fn is_approved(&self) -> bool {
        !self.approvals.is_empty() && !self.comparison.iter().flat_map(|it| &it.shots).any(|shot| shot.is_pending())
    }

    /// Whether it fails only because its changes have not been approved.
    pub fn needs_approval(&self) -> bool {
        let changes = self.issues.iter().filter(|it| it.standing == Standing::Blocking && it.rule == VISUAL_CHANGE);
        self.verdict == Some(Verdict::Fail) && changes.count() == self.blockers.len()
    }

    /// When its work ended, whatever was approved later.
    pub fn ended_at(&self) -> Timestamp {
        self.first_finished_at.unwrap_or(self.finished_at)
    }

    pub fn summarize(&self) -> RunSummary {
        let pages = |issue: &Issue| {
            let mut seen = std::collections::HashSet::new();
            let open = issue.occurrences.iter().filter(|at| !at.waived && seen.insert(&at.page));
            open.map(|at| at.page.clone()).collect::<Vec<_>>().into_iter()
        };
        let brief = |issue: &Issue| TopFinding {
            id: issue.id.clone(),
            severity: issue.severity,
            rule: issue.rule.clone(),
            blocking: issue.standing == Standing::Blocking,
            state: Some(issue.state()),
            page: pages(issue).next().unwrap_or_default(),
            elsewhere: pages(issue).skip(1).take(20).collect(),
            more_pages: Some(pages(issue).skip(21).count() as u32).filter(|more| *more > 0),
            description: super::text::clip(&super::text::one_line(&issue.description), 300),
        };
        RunSummary {
            run: self.run,
            judgement: self.judgement,
            revision: self.revision.clone(),
            snapshot: self.snapshot.clone(),
            started_at: self.started_at,
            finished_at: self.finished_at,
            verdict: self.verdict,
            error: self
                .error
                .as_ref()
                .map(|error| Failure::new(error.reason.clone(), super::text::clip(&error.message, 2000))),
            summary: super::text::clip(&self.summary, 2000),
            score: self.score,
            scores: self.scores.clone(),
            partial: self.partial,
            reviewer_failed: self.panel.iter().flat_map(|panel| &panel.reviews).any(|review| review.error.is_some()),
            counts: self.counts,
            coverage: self.coverage,
            top_findings: super::IssueGroup::all(self.issues.iter().filter(|issue| issue.standing != Standing::Waived))
                .into_iter()
                .take(10)
                .map(|group| brief(group.first))
                .collect(),
            tokens: self.panel.as_ref().map_or(0, |panel| panel.tokens),
            escalation: self.escalation.as_ref().filter(|stop| stop.run == self.run).map(Escalation::to_string),
            loop_stopped: self
                .escalation
                .as_ref()
                .map(|stop| Failure::new(stop.reason.into(), super::text::clip(&stop.to_string(), 2000))),
            iteration: self.iteration,
            posting_error: self.pull_request.as_ref().and_then(|outcome| outcome.error.clone()),
            commit: None,
            approval: None,
            approved: self.is_approved(),
            needs_approval: self.needs_approval(),
        }
    }
}

impl From<&RunSummary> for ScoreRow {
    fn from(run: &RunSummary) -> Self {
        Self {
            run: Some(run.run),
            at: run.started_at,
            snapshot: run.snapshot.clone(),
            revision: run.revision.clone(),
            verdict: run.verdict,
            partial: run.partial || run.reviewer_failed || run.verdict.is_none(),
            scores: run.scores.clone(),
            superseded: run.error.as_ref().is_some_and(|error| error.reason == Reason::Superseded),
            approved: run.approved,
        }
    }
}
