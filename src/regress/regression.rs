//! What a rule reports, before it is placed on a shot.

use super::{
    pair::{Both, Pair},
    rules::Rule,
};
use crate::evidence::{
    Finding, INSPECTOR, Occurrence, Rect, Severity, Weight,
    text::{clip, one_line},
};

pub struct Regression {
    /// The element of the baseline in which the relation held, such as the row.
    pub scope: usize,
    /// Tells it from the rule's other regressions. By default that is the scope's signature.
    pub cause: Option<String>,
    pub severity: Severity,
    /// What a user notices, as a sentence that starts with a name.
    pub effect: String,
    pub measurement: Option<String>,
    pub selector: String,
    pub rect: Rect,
}

impl Regression {
    /// A medium one at `subject`.
    pub fn new(pair: &Pair, scope: usize, subject: Both, effect: String) -> Self {
        let (selector, rect) = (pair.after.layout.selector(subject.is), pair.after.extent(subject.is));
        Self { scope, cause: None, severity: Severity::Medium, effect, measurement: None, selector, rect }
    }

    pub fn measured(self, measurement: String) -> Self {
        Self { measurement: Some(measurement), ..self }
    }

    /// Makes it low, as it is if it hardly shows, or if people sometimes mean it.
    pub fn low_if(self, slight: bool) -> Self {
        Self { severity: if slight { Severity::Low } else { self.severity }, ..self }
    }

    pub fn caused_by(self, cause: String) -> Self {
        Self { cause: Some(cause), ..self }
    }

    /// Widens its box to take in the other side of the relation.
    pub fn beside(self, other: Rect) -> Self {
        Self { rect: self.rect.union(&other), ..self }
    }

    pub fn into_finding(self, rule: &Rule, pair: &Pair) -> Finding {
        let effect = clip(&one_line(&self.effect), 600);
        let (first, rest) = effect.split_at(effect.chars().next().map_or(0, char::len_utf8));
        let is_markup = effect.split(' ').next().is_some_and(|word| word.contains(['.', '#', '[']));
        let description = if is_markup { effect.clone() } else { first.to_uppercase() + rest };
        let at = Occurrence {
            selector: Some(self.selector),
            rect: pair.after.nearest_on_picture(&self.rect),
            detail: Some(description.clone()),
            ..Occurrence::on(pair.after.shot)
        };
        Finding {
            reviewer: INSPECTOR.into(),
            rule: rule.name.into(),
            cause: self.cause.unwrap_or_else(|| pair.before.layout.signature(self.scope)),
            category: rule.category,
            severity: self.severity,
            weight: Weight::BySeverity,
            description,
            measurement: self.measurement,
            recommendation: format!(
                "{} If the change is intended, approve the run with `sightline approve`.",
                rule.advice
            ),
            agreed_by: Vec::new(),
            occurrences: vec![at],
        }
    }
}
