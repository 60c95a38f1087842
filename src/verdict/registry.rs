//! The ids that a review has given out, so that a run can say new, still there and fixed.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Case, fingerprint};
use crate::evidence::{INSPECTOR, Run, Severity, comparison::VISUAL_CHANGE, run::FixedIssue, text::clip};

/// A fixed issue that comes back within this many runs gets its old id.
const REMEMBERED_RUNS: u32 = 200;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Registry {
    issued: u32,
    /// By fingerprint.
    known: BTreeMap<String, Known>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Known {
    id: String,
    first_run: u32,
    /// The run since which it has been there without a break.
    open_since: u32,
    fixed_in: Option<u32>,
    reviewer: String,
    rule: String,
    severity: Severity,
    description: String,
    /// The pages on which it was when they were last looked at.
    pages: BTreeSet<String>,
}

impl Registry {
    /// Gives the run's issues their ids and lists the fixed ones. Doing so again for the same run changes nothing.
    pub(super) fn number(&mut self, run: &mut Run, case: &Case) {
        let number = run.run;
        let skipped = |page: &String| case.left_out(page);
        for issue in &mut run.issues {
            let earlier = self.known.remove(&issue.fingerprint);
            let still_open = earlier.as_ref().filter(|known| known.fixed_in.is_none());
            let unseen = still_open.iter().flat_map(|known| &known.pages).filter(|page| skipped(page));
            let known = Known {
                id: earlier.as_ref().map_or_else(|| self.next_id(), |known| known.id.clone()),
                first_run: earlier.as_ref().map_or(number, |known| known.first_run),
                open_since: still_open.map_or(number, |known| known.open_since),
                fixed_in: None,
                reviewer: issue.reviewer.clone(),
                rule: issue.rule.clone(),
                severity: issue.severity,
                description: clip(&issue.description, 300),
                pages: issue.occurrences.iter().map(|at| &at.page).chain(unseen).cloned().collect(),
            };
            (issue.id, issue.first_run, issue.new) = (known.id.clone(), known.first_run, known.open_since == number);
            self.known.insert(issue.fingerprint.clone(), known);
        }

        // An issue is fixed only if its reviewer looked at its pages again. A rule that is switched off fixes nothing.
        let found: BTreeSet<String> = case.findings.iter().map(fingerprint).collect();
        let answered = run.panel.iter().flat_map(|panel| &panel.reviews).filter(|review| review.error.is_none());
        let reviewers: BTreeSet<&str> = answered.map(|review| review.reviewer.as_str()).chain([INSPECTOR]).collect();
        for (fingerprint, known) in &mut self.known {
            let looked =
                run.error.is_none() && reviewers.contains(known.reviewer.as_str()) && !known.pages.iter().any(skipped);
            if looked && !found.contains(fingerprint) {
                known.fixed_in.get_or_insert(number);
            }
        }
        self.known.retain(|_, known| known.fixed_in.is_none_or(|fixed| fixed + REMEMBERED_RUNS > number));

        // A change that was approved or undone was never a defect.
        let fixed = self.known.values().filter(|known| known.fixed_in == Some(number) && known.rule != VISUAL_CHANGE);
        run.fixed = fixed
            .map(|known| FixedIssue {
                id: known.id.clone(),
                rule: known.rule.clone(),
                severity: known.severity,
                description: known.description.clone(),
            })
            .collect();
        run.fixed.sort_by(|a, b| (b.severity, &a.id).cmp(&(a.severity, &b.id)));
    }

    fn next_id(&mut self) -> String {
        self.issued += 1;
        format!("VIS-{:03}", self.issued)
    }
}
