//! Runs and findings in few words, since an agent pays for each.

use crate::{
    cli::output,
    evidence::{
        Issue, Run,
        text::{clip, one_line},
    },
    report::wording,
};

/// The most lines in one list.
pub const LISTED: usize = 20;

pub fn line(issue: &Issue) -> String {
    let Issue { id, severity, standing, rule, description, .. } = issue;
    let (state, pages) = (issue.state(), wording::whereabouts(issue));
    one_line(&format!("{id} {severity} {standing} {state} {rule} [{pages}] {}", clip(description, 200)))
}

/// The first of `lines`, and a last line that counts the rest.
pub fn list(lines: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut lines = Vec::from_iter(lines);
    let rest = lines.drain(LISTED.min(lines.len())..).count();
    lines.extend((rest > 0).then(|| format!("and {rest} more")));
    lines
}

pub fn verdict(run: &Run) -> Vec<String> {
    let mut lines = vec![one_line(&format!("{} run {}: {}", run.name, run.run, run.summary))];
    lines.extend(
        run.partial.then(|| "Only some pages were reviewed. Call review before you call the work done.".into()),
    );
    lines
}

/// What is not among the run's issues: those that are fixed, and those that it did not check.
pub fn earlier(run: &Run) -> Vec<String> {
    list(output::earlier_issues(run).into_iter().map(|(_, line)| line))
}

pub fn outcome(run: &Run) -> Vec<String> {
    let criteria = wording::criteria(run).iter();
    let criteria = criteria.map(|it| one_line(&format!("criterion {}: {} ({})", it.status, it.text, it.explanation)));
    let low = wording::reviews(run)
        .iter()
        .filter(|it| wording::other_blockers(run).iter().any(|line| line.starts_with(&it.reviewer)));
    let low = low.map(|review| one_line(&format!("{} says: {}", review.reviewer, review.summary)));
    let notes = run.notes.iter().chain(run.panel.iter().flat_map(|panel| &panel.notes));
    let notes = notes.map(|note| format!("note: {}", one_line(note)));
    [verdict(run), list(run.issues.iter().map(line)), earlier(run), list(criteria), list(low), list(notes)].concat()
}

pub fn in_full(issue: &Issue) -> Vec<String> {
    let facts = [
        Some(format!("{} {} {} {}, by {}", issue.id, issue.severity, issue.standing, issue.rule, issue.reviewer)),
        Some(issue.description.clone()),
        issue.measurement.as_ref().map(|measured| format!("Measured: {measured}")),
        Some(format!("To do: {}", issue.recommendation)),
        issue.source().map(|line| format!("Source: {line}: {}", line.code)),
        Some(format!("Where: {}", issue.screenshot_region)),
    ];
    let places = issue.occurrences.iter().map(|at| {
        let parts = [Some(at.shot.clone()), at.selector.clone(), wording::widths([at]), at.detail.clone()];
        format!("- {}", Vec::from_iter(parts.into_iter().flatten()).join("; "))
    });
    facts.into_iter().flatten().chain(list(places)).map(|line| one_line(&line)).collect()
}

/// What `run` says of the finding `id`.
pub fn fate(run: &Run, id: &str) -> String {
    let earlier = output::earlier_issues(run).into_iter().find(|(known, _)| *known == id).map(|(_, line)| line);
    let open = run.issues.iter().find(|issue| issue.id == id).map(|issue| format!("not fixed: {}", line(issue)));
    open.or(earlier).unwrap_or_else(|| format!("not reported: {id}"))
}
