//! `verification.md`: the record for a merge gate or a job summary.

use super::{
    markdown::{Document, escape, finding},
    wording,
};
use crate::evidence::{Issue, Manifest, Occurrence, Run, manifest::Viewport, run::Standing};

/// Keeps the document within what a job summary takes.
const LIMIT: usize = 50;

pub fn render(run: &Run, manifest: &Manifest) -> String {
    let mut record = Document::default();
    record.block(format_args!("# Visual verification: {}", escape(&run.name)));
    record.block(format_args!("**Status:** {}", wording::verdict_word(run.verdict).to_uppercase()));
    if let Some(score) = run.score {
        record.block(format_args!("**Score:** {score}/100"));
    }
    record.outcome(run);

    let viewports = wording::distinct(manifest.shots.iter().map(|shot| &shot.viewport));
    let rows = viewports.into_iter().map(|viewport| viewport_row(run, manifest, viewport));
    record.table("Viewports", ["Viewport", "Size", "Screenshots", "Findings", "Blocking", "Result"], rows);

    let criteria = wording::criteria(run).iter().map(|criterion| {
        let status = criterion.status.to_string();
        let shot = escape(criterion.shot.as_deref().unwrap_or_default());
        [escape(&criterion.text), status, escape(&criterion.explanation), shot]
    });
    record.table("Criteria", ["Criterion", "Result", "Why", "Screenshot"], criteria);
    record.scores(run);
    record.obstacles(run, manifest, LIMIT);
    record.advisory(run, LIMIT);
    record.list("Waived", run.issues.iter().filter(|issue| issue.standing == Standing::Waived).map(finding), LIMIT);
    record.unchecked(run, LIMIT);
    record.list("Notes", wording::notes(run, manifest).into_iter().map(|note| escape(note)), LIMIT);
    record.finish()
}

fn viewport_row(run: &Run, manifest: &Manifest, viewport: &Viewport) -> [String; 6] {
    let shots: Vec<_> = manifest.shots.iter().filter(|shot| shot.viewport == *viewport).map(|shot| &shot.id).collect();
    // A swept range is filed under one shot, whatever widths it covers.
    let shows_here = |at: &Occurrence| match at.widths {
        Some(widths) if at.image.is_some() => (widths.min..=widths.max).contains(&viewport.width),
        _ => shots.contains(&&at.shot),
    };
    let here = |issue: &&Issue| issue.occurrences.iter().any(|at| !at.waived && shows_here(at));
    let findings = run.issues.iter().filter(here).count();
    let blocking = wording::blocking(run).into_iter().filter(here).count();
    let result = match (blocking, findings) {
        (1.., _) => "fail",
        _ if run.verdict.is_none() => "no verdict",
        (_, 1..) => "warn",
        _ => "pass",
    };
    let size = format!("{}×{}", viewport.width, viewport.height);
    [escape(&viewport.name), size, shots.len().to_string(), findings.to_string(), blocking.to_string(), result.into()]
}

#[cfg(test)]
mod tests {
    use super::{super::sample, render};

    #[test]
    fn each_viewport_has_its_own_result() {
        let record = render(&sample::run(), &sample::manifest());
        assert!(record.contains("**Status:** FAIL\n\n**Score:** 72/100"), "{record}");
        assert!(record.contains("| desktop | 1440×900 | 1 | 1 | 0 | warn |"), "{record}");
        assert!(record.contains("| mobile | 375×667 | 1 | 1 | 1 | fail |"), "{record}");
    }

    #[test]
    fn no_viewport_passes_in_a_run_without_a_verdict() {
        let record = render(&sample::unfinished(), &sample::manifest());
        assert!(record.contains("**Status:** NO VERDICT") && !record.contains("| pass |"), "{record}");
    }
}
