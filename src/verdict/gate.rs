//! What blocks.

use super::{
    Case, merge,
    waivers::{Waived, Waivers},
};
use crate::{
    api::gate::{Gate, RuleSetting},
    evidence::{
        Finding, INSPECTOR, Issue, Manifest, Occurrence, Run, Weight,
        comparison::VISUAL_CHANGE,
        run::{Accepted, Score, Standing},
    },
};

/// A name, or with a final `*` every name that starts so.
pub fn matches_name(pattern: &str, name: &str) -> bool {
    pattern.strip_suffix('*').map_or(pattern == name, |start| name.starts_with(start))
}

fn setting<'a>(name: &str, rules: &'a [RuleSetting]) -> Option<&'a RuleSetting> {
    let matching = rules.iter().filter(|rule| matches_name(&rule.name, name));
    matching.max_by_key(|rule| (rule.name == name, rule.name.len()))
}

pub fn is_off(name: &str, rules: &[RuleSetting]) -> bool {
    setting(name, rules).is_some_and(|rule| !rule.enabled)
}

/// The finding as the spec's `rules`, and then its waivers, leave it.
pub fn weigh(finding: &Finding, case: &Case, waivers: &mut Waivers) -> Option<Waived> {
    let excused = regrade(finding, &case.policy.rules).map(|finding| waivers.apply(finding));
    if !cuts_flow_short(&finding.rule, &finding.occurrences, case.manifest) {
        return excused;
    }
    let recommendation = format!(
        "{} The steps after it did not run, so no waiver, approval or rule can excuse it.",
        finding.recommendation
    );
    Some(Waived { finding: Finding { recommendation, ..finding.clone() }, by: None, whole: false })
}

/// Whether this is a failed step that kept later steps from running. To excuse it would be to pass those unseen.
pub fn cuts_flow_short(rule: &str, occurrences: &[Occurrence], manifest: &Manifest) -> bool {
    let is_last = |at: &Occurrence| {
        let step = manifest.shots.iter().find(|shot| shot.id == at.shot).and_then(|shot| shot.step);
        step.is_some() && step == manifest.settings(&at.page).and_then(|settings| settings.steps)
    };
    rule == "failed-step" && !occurrences.iter().all(is_last)
}

fn regrade(finding: &Finding, rules: &[RuleSetting]) -> Option<Finding> {
    match setting(&finding.rule, rules) {
        Some(RuleSetting { enabled: false, .. }) => None,
        Some(RuleSetting { severity: Some(severity), .. }) => {
            Some(Finding { severity: *severity, weight: finding.weight.min(Weight::BySeverity), ..finding.clone() })
        }
        _ => Some(finding.clone()),
    }
}

/// The standing of an issue that is not waived.
pub fn standing(issue: &Issue, weight: Weight, case: &Case) -> Standing {
    let gate = &case.policy.gate;
    let blocks = match weight {
        Weight::Unverified => return Standing::Unverified,
        // Only approving its pixels settles a change, so `newOnly` has no say here.
        _ if issue.rule == VISUAL_CHANGE => {
            let is_new = issue.occurrences.iter().any(|at| !at.waived && !case.returned.contains(&at.shot));
            return if gate.fail_on_change && is_new { Standing::Blocking } else { Standing::Warning };
        }
        _ if cuts_flow_short(&issue.rule, &issue.occurrences, case.manifest) => return Standing::Blocking,
        Weight::Disproves(_) => return Standing::Blocking,
        Weight::Blocking => true,
        Weight::BySeverity => issue.severity >= gate.fail_on,
    };
    match blocks {
        false => Standing::Warning,
        true if gate.new_only && case.accepted.iter().any(|accepted| excuses(accepted, issue)) => Standing::Accepted,
        true => Standing::Blocking,
    }
}

/// An accepted defect that has grown worse, or spread to another page or kind of element, is news.
fn excuses(accepted: &Accepted, issue: &Issue) -> bool {
    let mut elements = issue.occurrences.iter().filter(|at| !at.waived).filter_map(Accepted::element_of);
    accepted.fingerprint == issue.fingerprint
        && elements.all(|element| accepted.elements.contains(&element))
        && accepted.severity >= issue.severity
        && merge::pages(issue).into_iter().all(|page| accepted.pages.iter().any(|known| known == page))
}

/// Everything that fails the gate, in words.
pub fn blockers(run: &Run, gate: &Gate) -> Vec<String> {
    let issues = super::blocking(run).map(|issue| format!("{}: {}", issue.id, issue.description));
    let low = run.scores.iter().filter(|score| score.reviewer != INSPECTOR && score.score < gate.min_score);
    let too_low = |low: &Score| {
        let pages = pages_below(run, &low.reviewer, gate.min_score).unwrap_or_default();
        format!("{} gave {}, below the minimum of {}{pages}", low.reviewer, low.score, gate.min_score)
    };
    issues.chain(low.map(too_low)).collect()
}

/// Such as ` (cart 20, home 65)`, if the reviewer scored several pages.
fn pages_below(run: &Run, reviewer: &str, minimum: u8) -> Option<String> {
    const NAMED: usize = 5;
    let review = run.panel.as_ref()?.reviews.iter().find(|review| review.reviewer == reviewer)?;
    let mut low: Vec<_> = review.page_scores.iter().filter(|(_, score)| **score < minimum).collect();
    low.sort_by_key(|(_, score)| **score);
    let named = low.iter().take(NAMED).map(|(page, score)| format!("{page} {score}"));
    let named: Vec<_> = named.chain((low.len() > NAMED).then(|| format!("{} more", low.len() - NAMED))).collect();
    (review.page_scores.len() > 1).then(|| format!(" ({})", named.join(", ")))
}
