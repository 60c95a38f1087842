//! The inspector's score, and every reviewer's change since last time.

use std::collections::BTreeMap;

use super::merge;
use crate::evidence::{Category, INSPECTOR, Issue, Manifest, Run, Severity, run::Score};

/// The share of a page's score that one issue takes.
fn cost(severity: Severity) -> f64 {
    match severity {
        Severity::Critical => 0.40,
        Severity::High => 0.20,
        Severity::Medium => 0.05,
        Severity::Low => 0.01,
    }
}

/// The mean of the pages' scores, so that more pages of the same quality score the same.
/// It is rounded down, so that 100 means no defect.
pub fn inspector(issues: &[Issue], manifest: &Manifest) -> Option<u8> {
    let mut pages: BTreeMap<&str, f64> = manifest.shots.iter().map(|shot| (shot.page.as_str(), 100.0)).collect();
    for issue in issues.iter().filter(|issue| issue.reviewer == INSPECTOR && issue.category != Category::Change) {
        for page in merge::pages(issue) {
            pages.entry(page).and_modify(|score| *score *= 1.0 - cost(issue.severity));
        }
    }
    (!pages.is_empty()).then(|| (pages.values().sum::<f64>() / pages.len() as f64 + 1e-9) as u8)
}

/// The inspector's score and then the panel's. A run that saw only some pages has no deltas.
pub fn scorecard(run: &Run, all_pages: bool) -> Vec<Score> {
    let reference = run.history.iter().rfind(|row| !row.partial).filter(|_| all_pages);
    let score = |reviewer: &str, score: u8, spread: Option<u8>, rating: Option<String>| {
        let before = reference.and_then(|row| row.scores.iter().find(|earlier| earlier.reviewer == reviewer));
        let delta = before.map(|before| i16::from(score) - i16::from(before.score));
        let noise = delta.zip(spread).is_some_and(|(delta, spread)| delta != 0 && delta.abs() <= spread.into());
        Score { reviewer: reviewer.to_owned(), score, delta, noise, rating }
    };
    let reviews = run.panel.iter().flat_map(|panel| &panel.reviews);
    let panel =
        reviews.filter_map(|review| Some(score(&review.reviewer, review.score?, review.spread, review.rating.clone())));
    run.score.map(|own| score(INSPECTOR, own, None, None)).into_iter().chain(panel).collect()
}
