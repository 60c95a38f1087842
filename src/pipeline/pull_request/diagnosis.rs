//! Pins each issue to the line of the pull request that is at fault, where a stack trace or a reviewer shows one.

use std::cmp::Reverse;

use super::anchor::Diff;
use crate::{
    diagnose::{Fault, Faults},
    evidence::{
        Category, Issue, Run,
        pull_request::{Diagnosis, FaultKind, Unanchored},
        run::Standing,
    },
};

/// One diagnosis for each issue that is not waived, in an order that does not depend on theirs.
pub fn diagnose(run: &Run, faults: &Faults, diff: Option<&Diff>) -> Vec<Diagnosis> {
    let open = run.issues.iter().filter(|issue| issue.standing != Standing::Waived);
    let mut all: Vec<Diagnosis> = open.map(|issue| diagnosis(issue, faults.get(&issue.fingerprint), diff)).collect();
    all.sort_by_cached_key(|one| {
        (Reverse(one.severity), one.unanchored.is_some(), one.kind, one.file.clone(), one.line, one.issue.clone())
    });
    all
}

fn diagnosis(issue: &Issue, fault: Option<&Fault>, diff: Option<&Diff>) -> Diagnosis {
    let frames = fault.map_or(&[][..], |fault| &fault.frames);
    let frame = diff.map_or(frames.first(), |diff| diff.innermost(frames));
    let cited = issue.source();
    let (file, unanchored) = match (frame, cited, diff) {
        (None, None, _) => (None, Some(Unanchored::NoLocation)),
        (_, _, None) => (None, Some(Unanchored::DiffUnknown)),
        (Some(frame), _, Some(diff)) => diff.anchor(frame),
        (None, Some(cited), Some(diff)) => diff.anchor_cited(cited),
    };
    let by_category = if issue.category == Category::Runtime { FaultKind::Runtime } else { FaultKind::Visual };
    Diagnosis {
        issue: issue.id.clone(),
        severity: issue.severity,
        kind: fault.map_or(by_category, |fault| fault.kind),
        file: file.or(frame.map(|frame| frame.path.clone())).or(cited.map(|cited| cited.file.clone())),
        line: frame.map(|frame| frame.line).or(cited.map(|cited| cited.line)),
        unanchored,
        exception: fault.and_then(|fault| fault.text.clone()),
    }
}
