//! The controls that narrow the list of findings.

use std::collections::BTreeSet;

use maud::{Markup, html};
use serde_json::{Map, Value};

use super::super::wording;
use crate::evidence::Issue;

/// A way to filter: its name, the label of its empty choice, and the values that an issue has.
type Facet = (&'static str, &'static str, fn(&Issue) -> Vec<String>);

const FACETS: [Facet; 5] = [
    ("Severity", "All severities", |issue| vec![wording::label(issue.severity)]),
    ("Category", "All categories", |issue| vec![wording::label(issue.category)]),
    ("Page", "All pages", |issue| wording::pages(issue).into_iter().map(str::to_owned).collect()),
    ("Reviewer", "All reviewers", |issue| [&issue.reviewer].into_iter().chain(&issue.agreed_by).cloned().collect()),
    ("Standing", "Any standing", |issue| vec![wording::label(issue.standing)]),
];

/// An issue's values as JSON, for the script to hold against the controls.
pub fn values(issue: &Issue) -> String {
    let facets = FACETS.iter().map(|(name, _, values)| (name.to_string(), Value::from(values(issue))));
    Value::from(Map::from_iter(facets)).to_string()
}

/// What a search looks at.
pub fn words(issue: &Issue) -> String {
    let own = [&issue.id, &issue.fingerprint, &issue.rule, &issue.description].into_iter().chain(&issue.measurement);
    let places = issue.occurrences.iter().flat_map(|at| [&at.shot].into_iter().chain(&at.selector));
    let facets = FACETS.iter().flat_map(|(_, _, values)| values(issue));
    let texts: BTreeSet<_> = own
        .chain(places)
        .cloned()
        .chain(facets)
        .chain(issue.new.then(|| "new".into()))
        .map(|text| text.to_lowercase())
        .collect();
    Vec::from_iter(texts).join(" ")
}

pub fn controls(issues: &[Issue]) -> Markup {
    html! {
        form #filters .row.scripted role="search" autocomplete="off" {
            input type="search" name="text" placeholder="Search findings" aria-label="Search findings";
            @for (name, any, values) in FACETS {
                select name=(name) aria-label=(name) {
                    option value="" { (any) }
                    @for value in wording::distinct(issues.iter().flat_map(values)) { option value=(value) { (value) } }
                }
            }
            label.button { input type="checkbox" name="new"; "New only" }
        }
        p #shown .row.small.soft hidden { output {} button.quiet type="reset" form="filters" { "Clear filters" } }
    }
}
