//! Gathers changes into `visual-change` findings, one for each cause however many pages show it.

use std::collections::HashMap;

use super::explain::Explained;
use crate::evidence::{
    Category, Finding, INSPECTOR, Occurrence, Rect, Severity, Shot, Weight, comparison::VISUAL_CHANGE,
};

/// After a redesign everything differs. The causes past this many become one finding.
const MAX_FINDINGS: usize = 50;

const APPROVE: &str = "If this is intended, approve the run with `sightline approve`. Otherwise undo the change.";

/// A finding of the comparison, with no occurrences yet.
pub fn finding(rule: &str, cause: &str, severity: Severity, description: String, recommendation: String) -> Finding {
    Finding {
        reviewer: INSPECTOR.into(),
        rule: rule.into(),
        cause: cause.into(),
        category: Category::Change,
        severity,
        weight: Weight::BySeverity,
        description,
        measurement: None,
        recommendation,
        agreed_by: Vec::new(),
        occurrences: Vec::new(),
    }
}

#[derive(Default)]
pub struct Changes {
    findings: Vec<Finding>,
    by_cause: HashMap<String, usize>,
}

impl Changes {
    pub fn add_region(&mut self, shot: &Shot, explained: &Explained) {
        // What was removed has no box of its own, so it gets a line at the place where it was.
        let rect = Rect { height: explained.area.after.height.max(1.0), ..explained.area.after };
        for reason in &explained.reasons {
            let (selector, detail) = (reason.selector.clone(), Some(reason.words.clone()));
            let at = Occurrence { selector, rect: Some(rect), detail, ..Occurrence::on(shot) };
            self.add(&reason.cause, &reason.words, at);
        }
    }

    pub fn add_new(&mut self, shot: &Shot) {
        self.add("new shot", "a shot that the baseline does not have", Occurrence::on(shot));
    }

    pub fn add_removed(&mut self, shot: &str, page: &str) {
        let at = Occurrence { page: page.into(), shot: shot.into(), ..Occurrence::default() };
        self.add("removed shot", "a shot of the baseline is no longer taken", at);
    }

    fn add(&mut self, cause: &str, words: &str, at: Occurrence) {
        let has_room = self.findings.len() < MAX_FINDINGS || self.by_cause.contains_key(cause);
        let (cause, words) = if has_room { (cause, words) } else { ("more", "more changes than are listed singly") };
        let index = *self.by_cause.entry(cause.into()).or_insert_with(|| {
            let description = format!("Visual change: {words}");
            self.findings.push(finding(VISUAL_CHANGE, cause, Severity::Low, description, APPROVE.into()));
            self.findings.len() - 1
        });
        self.findings[index].occurrences.push(at);
    }

    /// `likely_cause` is something outside the application that would change its pixels.
    pub fn into_findings(mut self, likely_cause: Option<&str>) -> Vec<Finding> {
        if let Some(cause) = likely_cause {
            self.findings.iter_mut().for_each(|finding| finding.recommendation = format!("{cause} {APPROVE}"));
        }
        self.findings
    }
}
