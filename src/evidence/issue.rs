//! The issues of a run, and the states that they pass through from run to run.

use std::collections::BTreeSet;

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Category, Occurrence, Rect, Severity, SourceLine};

/// Where an issue is in its life cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum State {
    New,
    Open,
    Waived,
    Accepted,
    Unchecked,
    Fixed,
}

impl std::fmt::Display for State {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Self::New => "new",
            Self::Open => "open",
            Self::Waived => "waived",
            Self::Accepted => "accepted",
            Self::Unchecked => "not checked",
            Self::Fixed => "fixed",
        })
    }
}

/// What an issue means for the verdict, from the most to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    /// It fails the gate.
    Blocking,
    /// It does not fail the gate.
    Warning,
    /// It would block, but an approval accepted it and `gate.newOnly` is on.
    Accepted,
    /// A model's claim whose citation did not check out.
    Unverified,
    /// A waiver covers every occurrence.
    Waived,
}

/// One root cause, with every place where it shows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Issue {
    /// Such as `VIS-001`, kept from run to run.
    pub id: String,
    pub category: Category,
    pub severity: Severity,
    pub description: String,
    /// Where to look, in words.
    pub screenshot_region: String,
    pub recommendation: String,
    pub measurement: Option<String>,
    pub rule: String,
    pub reviewer: String,
    /// Other reviewers who found the same.
    pub agreed_by: Vec<String>,
    /// Identifies the root cause, in waivers too.
    pub fingerprint: String,
    pub standing: Standing,
    /// Whether it is seen for the first time, or for the first time since it was fixed.
    pub new: bool,
    /// The run in which it was first seen.
    pub first_run: u32,
    /// The waiver that covers some or all occurrences.
    pub waiver: Option<AppliedWaiver>,
    pub occurrences: Vec<Occurrence>,
}

impl Issue {
    pub fn state(&self) -> State {
        match self.standing {
            Standing::Waived => State::Waived,
            Standing::Accepted => State::Accepted,
            _ if self.new => State::New,
            _ => State::Open,
        }
    }

    /// The line of source that a model reviewer cited.
    pub fn source(&self) -> Option<&SourceLine> {
        self.occurrences.iter().find_map(|at| at.source.as_ref())
    }

    /// The first place that counts, and the part of its picture that shows it with some room around.
    pub fn focus(&self) -> Option<(&Occurrence, Rect)> {
        let at = self.occurrences.iter().find(|at| !at.waived)?;
        let area = at.rect.map_or(Rect::new(0.0, 0.0, 2000.0, 900.0), |rect| rect.grown(60.0));
        Some((at, Rect { height: area.height.min(1200.0), ..area }))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct AppliedWaiver {
    pub reason: String,
    pub until: Option<Date>,
}

/// An earlier issue that was looked for wherever it had been, and is gone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct FixedIssue {
    pub id: String,
    pub rule: String,
    pub severity: Severity,
    pub description: String,
}

/// An earlier issue that this run did not look for, so it may still be there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct UncheckedIssue {
    pub id: String,
    pub rule: String,
    pub severity: Severity,
    pub description: String,
    /// The pages and flows on which it may still be.
    pub pages: Vec<String>,
    /// The first run that did not check it.
    pub since_run: u32,
    /// Why it was not checked, as a sentence.
    pub reason: String,
}

/// A finding that an approval accepted, on the pages and the kinds of element where it showed then.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Accepted {
    pub fingerprint: String,
    pub severity: Severity,
    pub pages: Vec<String>,
    pub elements: BTreeSet<String>,
}

impl Accepted {
    /// Joins those of `all` that are the same finding, since one entry has to cover all of an issue's pages.
    pub fn add_to(mut self, all: &mut Vec<Self>) {
        for known in all.extract_if(.., |it| (&it.fingerprint, it.severity) == (&self.fingerprint, self.severity)) {
            self.pages.extend(known.pages);
            self.elements.extend(known.elements);
        }
        self.pages.sort_unstable();
        self.pages.dedup();
        all.push(self);
    }

    /// The selector of an occurrence without its positions, so that one more row of a list is nothing new.
    pub fn element_of(at: &Occurrence) -> Option<String> {
        let mut parts = at.selector.as_ref()?.split(":nth-of-type(");
        Some(parts.next().into_iter().chain(parts.filter_map(|rest| Some(rest.split_once(')')?.1))).collect())
    }
}
