//! Issues as lists show them. Contrast and axe-core find many of a kind, which would bury the rest.

use std::cmp::Reverse;

use super::{INSPECTOR, Issue, run::Standing};

/// An issue, and the others that a list shows with it. Each keeps its own id, fingerprint and waiver.
pub struct IssueGroup<'a> {
    pub first: &'a Issue,
    pub others: Vec<&'a Issue>,
}

/// What blocks must be resolved one by one, so it is never folded away.
fn comes_in_bulk(issue: &Issue) -> bool {
    issue.reviewer == INSPECTOR
        && issue.standing != Standing::Blocking
        && (issue.rule == "contrast" || issue.rule.starts_with("axe/"))
}

impl<'a> IssueGroup<'a> {
    /// Groups ranked `issues` by rule. New ones stay apart from known ones, and groups follow the other issues of their
    /// severity.
    pub fn all(issues: impl IntoIterator<Item = &'a Issue>) -> Vec<Self> {
        let mut groups: Vec<Self> = Vec::new();
        for issue in issues {
            let kind = |issue: &'a Issue| (&issue.rule, issue.standing, issue.new);
            match groups.iter_mut().find(|group| comes_in_bulk(issue) && kind(group.first) == kind(issue)) {
                Some(group) => group.others.push(issue),
                None => groups.push(Self { first: issue, others: Vec::new() }),
            }
        }
        groups.sort_by_key(|Self { first, .. }| (first.standing, Reverse(first.severity), comes_in_bulk(first)));
        groups
    }

    /// Such as `13 more contrast findings`, if there are others.
    pub fn rest(&self) -> Option<String> {
        let noun = if self.others.len() == 1 { "finding" } else { "findings" };
        (!self.others.is_empty()).then(|| format!("{} more {} {noun}", self.others.len(), self.first.rule))
    }
}
