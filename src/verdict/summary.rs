//! A run in numbers and in a sentence.

use std::collections::BTreeSet;

use super::Case;
use crate::evidence::{
    Issue, Run, Severity, Verdict,
    run::{Counts, Standing},
    text,
};

pub fn count(run: &Run) -> Counts {
    let (waived, open): (Vec<&Issue>, Vec<&Issue>) =
        run.issues.iter().partition(|issue| issue.standing == Standing::Waived);
    let of = |severity| open.iter().filter(|issue| issue.severity == severity).count() as u32;
    Counts {
        total: open.len() as u32,
        critical: of(Severity::Critical),
        high: of(Severity::High),
        medium: of(Severity::Medium),
        low: of(Severity::Low),
        blocking: super::blocking(run).count() as u32,
        new: open.iter().filter(|issue| issue.new).count() as u32,
        fixed: run.fixed.len() as u32,
        unchecked: run.unchecked.len() as u32,
        waived: waived.len() as u32,
    }
}

pub fn sentence(run: &Run, case: &Case) -> String {
    if let Some(error) = &run.error {
        return format!("No verdict: {}", error.message);
    }
    let shots = &case.manifest.shots;
    let pages = shots.iter().map(|shot| &shot.page).collect::<BTreeSet<_>>().len();
    let seen = match run.coverage.filter(|coverage| coverage.taken < coverage.found) {
        Some(sample) => format!("{sample} ({})", text::count(shots.len(), "shot")),
        None => format!("{} of {}", text::count(shots.len(), "shot"), text::count(pages, "page")),
    };
    let Counts { total, blocking, new, fixed, unchecked, waived, .. } = run.counts;
    let issues = text::count(total as usize, "issue");
    let low_scores = run.blockers[blocking as usize..].join("; ");
    let outcome = match run.verdict {
        Some(Verdict::Fail) if run.needs_approval() => {
            format!("Fail: waiting for approval of {} in {seen}", text::count(blocking as usize, "visual change"))
        }
        Some(Verdict::Fail) if blocking == 0 => format!("Fail: {low_scores}; {issues} in {seen}"),
        Some(Verdict::Fail) if low_scores.is_empty() => format!("Fail: {blocking} blocking of {issues} in {seen}"),
        Some(Verdict::Fail) => format!("Fail: {blocking} blocking of {issues} in {seen}; {low_scores}"),
        Some(Verdict::Warn) => format!("Warn: {issues} in {seen}, none blocking"),
        _ => format!("Pass: no issues in {seen}"),
    };
    // On a first run everything is new, which is not news.
    let new = if run.history.iter().any(|row| row.run.is_some()) { new } else { 0 };
    let changes = [(new, "new"), (fixed, "fixed"), (unchecked, "not checked"), (waived, "waived")];
    let changes: Vec<String> = changes.iter().filter(|(n, _)| *n > 0).map(|(n, what)| format!("{n} {what}")).collect();
    if changes.is_empty() { format!("{outcome}.") } else { format!("{outcome} ({}).", changes.join(", ")) }
}
