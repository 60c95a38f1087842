//! `findings.sarif`: the issues in SARIF 2.1.0.

use serde_json::{Value, json};

use super::{rules, wording};
use crate::evidence::{Issue, Manifest, Occurrence, Run, Severity, manifest, run::Standing, text::one_line};

/// The most locations of one result that GitHub's code scanning shows.
const LOCATIONS: usize = 10;

pub fn render(run: &Run, manifest: &Manifest) -> Value {
    // GitHub ignores `suppressions`, and would raise an alert for an issue that the gate excuses.
    let (excused, open): (Vec<_>, Vec<_>) =
        run.issues.iter().partition(|issue| matches!(issue.standing, Standing::Waived | Standing::Accepted));
    let rules = wording::distinct(open.iter().map(|issue| &issue.rule));
    let rules = rules.iter().filter_map(|rule| open.iter().find(|issue| issue.rule == **rule)).map(|issue| rule(issue));
    let excused =
        excused.iter().map(|it| json!({"id": it.id, "ruleId": it.rule, "justification": wording::excuse(it)}));
    let errors = run.error.iter().map(|error| json!({"level": "error", "message": message(&error.to_string())}));
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {
                "name": "Sightline",
                "semanticVersion": env!("CARGO_PKG_VERSION"),
                "rules": rules.collect::<Vec<_>>(),
            }},
            "automationDetails": {"id": format!("sightline/{}/{}", run.name, run.run)},
            "invocations": [{
                "executionSuccessful": run.verdict.is_some(),
                "startTimeUtc": run.started_at,
                "endTimeUtc": run.ended_at(),
                "toolExecutionNotifications": errors.collect::<Vec<_>>(),
            }],
            "results": open.iter().map(|issue| result(run, issue, manifest)).collect::<Vec<_>>(),
            "properties": {"verdict": run.verdict, "score": run.score, "revision": run.revision, "excused": Vec::from_iter(excused)},
        }],
    })
}

/// The rule that found `issue`.
fn rule(issue: &Issue) -> Value {
    let (name, meaning) = (wording::label(issue.rule.replace(['-', '/'], " ")), rules::meaning(issue));
    json!({
        "id": issue.rule,
        "shortDescription": message(&name),
        "fullDescription": message(&meaning),
        "help": message(&format!("{meaning} The run's report.html shows each place in a screenshot, and what to do.")),
        "properties": {"tags": [issue.category]},
    })
}

fn result(run: &Run, issue: &Issue, manifest: &Manifest) -> Value {
    let level = match (issue.standing, issue.severity) {
        (Standing::Blocking, _) => "error",
        (Standing::Unverified, _) | (_, Severity::Low) => "note",
        _ => "warning",
    };
    let measured = issue.measurement.as_ref().map(|measurement| format!(" ({measurement})")).unwrap_or_default();
    let places = issue.occurrences.iter().map(|at| location(at, manifest));
    let mut locations: Vec<_> = source(run, issue).into_iter().chain(places).take(LOCATIONS).collect();
    if locations.is_empty() {
        locations.push(json!({"physicalLocation": {"artifactLocation": {"uri": super::HTML}}}));
    }
    json!({
        "ruleId": issue.rule,
        "level": level,
        "message": message(&format!("{}: {}{measured} {}", issue.id, issue.description, issue.recommendation)),
        "locations": locations,
        "partialFingerprints": {"sightline/v1": issue.fingerprint},
        "baselineState": if issue.new { "new" } else { "unchanged" },
        "suppressions": [],
        "properties": {"id": issue.id, "severity": issue.severity, "category": issue.category, "reviewer": issue.reviewer},
    })
}

/// The line of a pull request that the issue is pinned to.
fn source(run: &Run, issue: &Issue) -> Option<Value> {
    let pinned = wording::diagnosis(run, issue).filter(|diagnosis| diagnosis.unanchored.is_none())?;
    let (uri, line) = (wording::address(pinned.file.as_ref()?), pinned.line?);
    Some(json!({"physicalLocation": {"artifactLocation": {"uri": uri}, "region": {"startLine": line}}}))
}

/// A page has no source file that Sightline knows of, so its screenshot stands for it.
fn location(at: &Occurrence, manifest: &Manifest) -> Value {
    let shot = manifest.shots.iter().find(|shot| shot.id == at.shot);
    let file = at.image.as_deref().or(shot.map(|shot| shot.file.as_str())).unwrap_or(manifest::FILE);
    let widths = wording::widths([at]).map(|widths| format!(" at {widths}")).unwrap_or_default();
    let element = at.selector.as_ref().map(|selector| json!({"kind": "element", "fullyQualifiedName": selector}));
    json!({
        "physicalLocation": {"artifactLocation": {"uri": wording::address(file)}},
        "logicalLocations": Vec::from_iter(element),
        "message": message(&format!("{}{widths}", at.page)),
    })
}

/// SARIF reads `[text](target)` in plain text as a link, and `{0}` as a placeholder.
fn message(text: &str) -> Value {
    let text = one_line(text).replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]");
    json!({"text": text.replace('{', "{{").replace('}', "}}")})
}

#[cfg(test)]
mod tests {
    use super::{super::sample, *};

    #[test]
    fn a_blocker_is_an_error_and_a_waived_issue_is_no_result() {
        let log = render(&sample::run(), &sample::manifest());
        let results = &log["runs"][0]["results"];
        assert_eq!((&results[0]["level"], &results[0]["suppressions"]), (&json!("error"), &json!([])));
        assert_eq!(results[0]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"], "home-mobile.png");
        let excused = &log["runs"][0]["properties"]["excused"][1];
        assert_eq!(excused["justification"], "Waived until 2027-03-01: Brand colour");
        assert!(results.as_array().unwrap().iter().all(|result| result["properties"]["id"] != excused["id"]));
        let rule = &log["runs"][0]["tool"]["driver"]["rules"][0];
        assert!(rule["id"] == results[0]["ruleId"] && rule["fullDescription"]["text"].is_string());
    }

    #[test]
    fn an_issue_that_is_pinned_to_a_line_is_located_there() {
        let log = render(&sample::escalated(), &sample::manifest());
        let expected = json!({"artifactLocation": {"uri": "shop/views.py"}, "region": {"startLine": 12}});
        assert_eq!(log["runs"][0]["results"][0]["locations"][0]["physicalLocation"], expected);
    }

    #[test]
    fn a_run_without_a_verdict_is_no_successful_execution() {
        let log = render(&sample::unfinished(), &Manifest::default());
        assert_eq!(log["runs"][0]["invocations"][0]["executionSuccessful"], false);
    }

    #[test]
    fn text_makes_no_link_or_placeholder() {
        assert_eq!(message("[a](1) {0}")["text"], "\\[a\\](1) {{0}}");
    }
}
