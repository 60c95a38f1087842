//! What blocks.

use super::{Case, merge};
use crate::{
    api::gate::{Gate, RuleSetting},
    evidence::{
        Finding, INSPECTOR, Issue, Run, Weight,
        comparison::VISUAL_CHANGE,
        run::{Accepted, Standing},
    },
};

/// A name, or with a final `*` every name that starts so.
pub fn matches_name(pattern: &str, name: &str) -> bool {
    pattern.strip_suffix('*').map_or(pattern == name, |start| name.starts_with(start))
}

/// The finding as the spec's `rules` grade it, unless they switch it off.
pub fn regrade(finding: &Finding, rules: &[RuleSetting]) -> Option<Finding> {
    let matching = rules.iter().filter(|rule| matches_name(&rule.name, &finding.rule));
    match matching.max_by_key(|rule| (rule.name == finding.rule, rule.name.len())) {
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
            return if gate.fail_on_change { Standing::Blocking } else { Standing::Warning };
        }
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
    issues
        .chain(low.map(|low| format!("{} gave {}, below the minimum of {}", low.reviewer, low.score, gate.min_score)))
        .collect()
}
