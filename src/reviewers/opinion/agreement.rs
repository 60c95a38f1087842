//! Joins the reviewers' findings with those that were measured at the same element.

use crate::evidence::{Category, Finding, Occurrence, Weight, memory::CRITERION};

/// Adds the reviewers' findings to the `measured` ones, which gain `agreed_by` and are otherwise never touched.
/// Reviewers who agree with each other have one fingerprint, so the verdict makes one issue of their findings.
pub fn merge_findings(measured: &mut Vec<Finding>, claimed: impl IntoIterator<Item = Finding>) {
    let mut claimed = Vec::from_iter(claimed);
    claimed.retain_mut(|it| it.rule == CRITERION || it.weight == Weight::Unverified || !join_measured(measured, it));
    measured.extend(claimed);
}

/// Takes from `finding` the places where it was measured too, and says whether that leaves nothing of it.
/// A finding that the model thinks graver than the measurement stays, or merging would lower it.
fn join_measured(measured: &mut [Finding], finding: &mut Finding) -> bool {
    let is_same = |a: &Occurrence, b: &Occurrence| a.shot == b.shot && a.selector.is_some() && a.selector == b.selector;
    for known in
        measured.iter_mut().filter(|known| known.category == finding.category && known.category != Category::Change)
    {
        if finding.occurrences.iter().any(|at| known.occurrences.iter().any(|other| is_same(at, other))) {
            agree(known, &finding.reviewer);
            if known.severity >= finding.severity {
                finding.occurrences.retain(|at| !known.occurrences.iter().any(|other| is_same(at, other)));
            }
        }
    }
    finding.occurrences.is_empty()
}

fn agree(finding: &mut Finding, reviewer: &String) {
    if finding.reviewer != *reviewer && !finding.agreed_by.contains(reviewer) {
        finding.agreed_by.push(reviewer.clone());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::evidence::{INSPECTOR, Severity};

    fn found(reviewer: &str, severity: Severity) -> Finding {
        Finding {
            reviewer: reviewer.into(),
            rule: if reviewer == INSPECTOR { "contrast" } else { "review/contrast" }.into(),
            cause: "#price".into(),
            category: Category::Contrast,
            severity,
            weight: Weight::BySeverity,
            description: format!("by {reviewer}"),
            measurement: None,
            recommendation: String::new(),
            agreed_by: Vec::new(),
            occurrences: vec![Occurrence {
                shot: "home".into(),
                selector: Some("#price".into()),
                ..Default::default()
            }],
        }
    }

    #[test]
    fn a_model_that_agrees_cannot_lower_or_reword_a_measurement() {
        let mut all = vec![found(INSPECTOR, Severity::High)];
        merge_findings(&mut all, [found("ux-critic", Severity::Low)]);
        assert_eq!(all, [Finding { agreed_by: vec!["ux-critic".into()], ..found(INSPECTOR, Severity::High) }]);
    }

    #[test]
    fn a_graver_opinion_stands_beside_the_measurement() {
        let mut all = vec![found(INSPECTOR, Severity::Low)];
        merge_findings(&mut all, [found("ux-critic", Severity::High)]);
        assert_eq!(all.iter().map(|finding| finding.severity).collect::<Vec<_>>(), [Severity::Low, Severity::High]);
    }
}
