//! `agent-NAME.md`: all that one reviewer said, before any merging or waiving.

use crate::{
    evidence::{Finding, Weight},
    report::markdown::{Document, escape_whole},
    reviewers::Opinion,
};

pub fn write(opinion: &Opinion, model: &str, snapshot: &str) -> String {
    let (review, mut page) = (&opinion.review, Document::default());
    page.block(format_args!("# {}", escape_whole(&review.reviewer)));
    page.block(format_args!("Model {} · snapshot {}", escape_whole(model), escape_whole(snapshot)));
    if let Some(error) = &review.error {
        page.block(format_args!("**No review.** {}", escape_whole(&error.to_string())));
    }
    if let (Some(score), Some(rating)) = (review.score, &review.rating) {
        let samples: Vec<String> = opinion.samples.iter().map(ToString::to_string).collect();
        let spread =
            review.spread.map(|spread| format!(" · the median of {}, a spread of {spread}", samples.join(", ")));
        page.block(format_args!("**Score {score}** · {}{}", escape_whole(rating), spread.unwrap_or_default()));
    }
    if opinion.summaries.len() > 1 {
        let row = |(name, summary): &(String, String)| {
            [escape_whole(name), review.page_scores[name].to_string(), escape_whole(summary)]
        };
        page.table("Pages", ["Page", "Score", "Summary"], opinion.summaries.iter().map(row));
    } else if !review.summary.is_empty() {
        page.block(escape_whole(&review.summary));
    }

    let escaped = |texts: &[String]| texts.iter().map(|text| escape_whole(text)).collect::<Vec<_>>();
    let (unverified, verified): (Vec<_>, Vec<_>) =
        opinion.findings.iter().partition(|finding| finding.weight == Weight::Unverified);
    page.list("Decisions", escaped(&review.decisions), usize::MAX);
    page.list("Findings", verified.into_iter().map(finding), usize::MAX);
    let rechecks = opinion.rechecks.iter().map(|it| {
        let outcome = if it.overruled { ", but what it cites has not changed" } else { "" };
        [escape_whole(&it.id), format!("{}{outcome}", it.fate), escape_whole(&it.explanation)]
    });
    page.table("Rulings on earlier findings", ["Finding", "Ruling", "Seen"], rechecks);
    let criteria = opinion.criteria.iter().map(|criterion| {
        let shot = criterion.shot.as_deref().unwrap_or_default();
        [
            criterion.status.to_string(),
            escape_whole(&criterion.text),
            escape_whole(shot),
            escape_whole(&criterion.explanation),
        ]
    });
    page.table("Criteria", ["Status", "Criterion", "Shot", "Seen"], criteria);
    let checks = opinion.checks.iter().map(|(subject, status)| [status.to_string(), escape_whole(subject)]);
    page.table("Checks", ["Status", "Subject"], checks);
    page.list("Jargon on the screens", escaped(&opinion.jargon), usize::MAX);
    page.list("Named as jargon, but not on the screens", escaped(&opinion.unseen_jargon), usize::MAX);
    page.list("Unverified claims, which cannot block", unverified.into_iter().map(finding), usize::MAX);
    let calls = opinion.calls.iter().map(|(name, call)| [escape_whole(name), escape_whole(call)]);
    page.table("Tool calls", ["For the page", "Call"], calls);
    page.finish()
}

fn finding(finding: &Finding) -> String {
    let places = finding.occurrences.iter().map(|at| match &at.selector {
        Some(selector) => format!("{}: {selector}", at.shot),
        None => at.shot.clone(),
    });
    let places = places.chain(finding.occurrences.iter().filter_map(|at| Some(at.source.as_ref()?.to_string())));
    let facts: Vec<String> =
        [finding.category.to_string()].into_iter().chain(places).chain(finding.measurement.clone()).collect();
    let (description, fix) = (escape_whole(&finding.description), escape_whole(&finding.recommendation));
    format!("**{}** {description} ({})\n  **Fix:** {fix}", finding.severity, escape_whole(&facts.join("; ")))
}
