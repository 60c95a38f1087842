//! The fields of a review that turn findings into a verdict.

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::schema::{keyed_by, rule};
use crate::evidence::Severity;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Policy {
    /// What makes a run fail.
    #[serde(default)]
    pub gate: Gate,
    /// Known findings that do not count for now. They stay visible in reports.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 500))]
    pub waivers: Vec<Waiver>,
    /// Rules to switch off or to give another severity.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 200), transform = keyed_by("name"))]
    pub rules: Vec<RuleSetting>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Gate {
    /// Findings of this severity and above block: critical, high, medium or low.
    pub fail_on: Severity,
    /// The score, from 0 to 100, that each model reviewer must give.
    #[schemars(range(max = 100))]
    pub min_score: u8,
    /// Findings that were accepted when a run was approved do not block.
    pub new_only: bool,
    /// A visual change blocks until it is approved. Otherwise it warns.
    pub fail_on_change: bool,
    /// A failed run makes the resource unhealthy (Ready is False). With false it is only reported.
    pub enforce: bool,
}

impl Default for Gate {
    fn default() -> Self {
        Self { fail_on: Severity::High, min_score: 70, new_only: false, fail_on_change: false, enforce: true }
    }
}

/// Waives the occurrences that match every field that is given.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(transform = rule(
    "has(self.rule) || has(self.page) || has(self.selector) || has(self.fingerprint)",
    "give at least one of rule, page, selector and fingerprint"
))]
pub struct Waiver {
    /// A rule such as `contrast` or `axe/image-alt`. A final `*` matches any ending, as in `axe/*`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 128))]
    pub rule: Option<String>,
    /// The name of a page or flow. A final `*` matches any ending.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 253))]
    pub page: Option<String>,
    /// A selector as the report gives it, or a part of one such as `.price` or `#footer`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 1024))]
    pub selector: Option<String>,
    /// The fingerprint of one issue, as the report gives it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 64))]
    pub fingerprint: Option<String>,
    /// Why this is acceptable. Reports show it.
    #[schemars(length(min = 1, max = 1024))]
    pub reason: String,
    /// The last day (UTC) on which the waiver holds, as 2027-03-01. Unset, it does not expire.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub until: Option<Date>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RuleSetting {
    /// A rule such as `wrapping` or `axe/label`. A final `*` matches any ending; the longest match wins.
    #[schemars(length(min = 1, max = 128))]
    pub name: String,
    /// With false, the rule's findings are dropped.
    #[serde(default = "enabled")]
    pub enabled: bool,
    /// The severity of the rule's findings, in place of the measured one: critical, high, medium or low.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub severity: Option<Severity>,
}

fn enabled() -> bool {
    true
}
