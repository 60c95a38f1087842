//! From a server's log and a page's stack traces to the line of a pull request that is at fault.

mod anchor;
mod exceptions;
mod log;
mod patch;
mod records;
mod responses;
mod runtimes;
mod source_map;
mod steps;
mod trace;

use std::{cmp::Reverse, collections::BTreeMap};

pub use anchor::{ChangedFile, Diff};
pub use log::{LogSearch, ServerLog, log_unavailable};
use serde::{Deserialize, Serialize};
pub use source_map::{map_reference, original_frame};
pub use steps::{SERVER_EXCEPTION, add_browser_faults, add_server_exceptions, has_blocking_exception};
pub use trace::{Frame, frames};

use crate::evidence::{
    Category, Issue, Run,
    change::{Diagnosis, FaultKind, Unanchored},
    run::Standing,
};

/// What is known of the code behind a finding.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fault {
    pub kind: FaultKind,
    /// The exception as it was printed.
    pub text: Option<String>,
    /// The frames that are not known to be vendored, the innermost first.
    #[serde(default)]
    pub frames: Vec<Frame>,
}

/// By the fingerprint of the finding.
pub type Faults = BTreeMap<String, Fault>;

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
    let (file, unanchored) = match (frame, diff) {
        (None, _) => (None, Some(Unanchored::NoLocation)),
        (Some(_), None) => (None, Some(Unanchored::DiffUnknown)),
        (Some(frame), Some(diff)) => diff.anchor(frame),
    };
    let by_category = if issue.category == Category::Runtime { FaultKind::Runtime } else { FaultKind::Visual };
    Diagnosis {
        issue: issue.id.clone(),
        severity: issue.severity,
        kind: fault.map_or(by_category, |fault| fault.kind),
        file: file.or(frame.map(|frame| frame.path.clone())),
        line: frame.map(|frame| frame.line),
        unanchored,
        exception: fault.and_then(|fault| fault.text.clone()),
    }
}
