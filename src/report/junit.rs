//! `junit.xml`: a run as test results. It has a failure or an error exactly when the run does not pass.

use maud::{Markup, html};

use super::wording;
use crate::evidence::{
    Issue, Manifest, Run, Verdict,
    panel::Fulfilment,
    run::{Standing, State, UncheckedIssue},
    text::one_line,
};

#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Passed,
    Failed,
    Error,
    Skipped,
}

struct Case {
    name: String,
    outcome: Outcome,
    message: String,
    details: Vec<String>,
}

impl Case {
    fn new(name: &str, outcome: Outcome, message: &str) -> Self {
        Self { name: name.into(), outcome, message: message.into(), details: Vec::new() }
    }
}

pub fn render(run: &Run, manifest: &Manifest) -> String {
    let suites = [
        ("gate", vec![gate(run)]),
        ("capture", captures(manifest)),
        ("criteria", criteria(run)),
        ("findings", run.issues.iter().map(finding).chain(run.unchecked.iter().map(unchecked)).collect()),
    ];
    let total = |outcome| suites.iter().map(|(_, cases)| tally(cases, outcome)).sum::<usize>();
    let tests: usize = suites.iter().map(|(_, cases)| cases.len()).sum();
    let seconds = format!("{:.3}", run.ended_at().duration_since(run.started_at).as_secs_f64());
    let document = html! {
        testsuites name=(xml(&run.name)) tests=(tests) failures=(total(Outcome::Failed)) errors=(total(Outcome::Error))
            time=(seconds) {
            @for (name, cases) in suites.iter().filter(|(_, cases)| !cases.is_empty()) {
                "\n" (suite(&xml(&format!("{}.{name}", run.name)), cases))
            }
            "\n"
        }
    };
    format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{}\n", document.into_string())
}

fn gate(run: &Run) -> Case {
    let outcome = match run.verdict {
        Some(Verdict::Pass | Verdict::Warn) => Outcome::Passed,
        Some(Verdict::Fail) => Outcome::Failed,
        None => Outcome::Error,
    };
    let details = run.error.iter().map(ToString::to_string).chain(run.blockers.iter().cloned()).collect();
    let claim =
        if run.partial { "The part that was reviewed is fit to ship" } else { "The application is fit to ship" };
    Case { details, ..Case::new(claim, outcome, &run.summary) }
}

fn captures(manifest: &Manifest) -> Vec<Case> {
    let case = |page: &str, outcome, message: &str| Case::new(&format!("{page} is captured"), outcome, message);
    let failed = manifest.failures.iter();
    let failed =
        failed.map(|failed| case(&failed.page, Outcome::Error, &format!("{}: {}", failed.reason, failed.message)));
    let pages = wording::distinct(manifest.shots.iter().map(|shot| &shot.page)).into_iter();
    let whole = pages.filter(|page| manifest.failures.iter().all(|failure| failure.page != **page));
    failed.chain(whole.map(|page| case(page, Outcome::Passed, ""))).collect()
}

/// A criterion that is not met is also a finding, which decides whether it fails the run.
fn criteria(run: &Run) -> Vec<Case> {
    let cases = wording::criteria(run).iter().map(|criterion| {
        let outcome = match criterion.status {
            Fulfilment::Met => Outcome::Passed,
            Fulfilment::Missing if run.verdict == Some(Verdict::Fail) => Outcome::Failed,
            Fulfilment::Missing | Fulfilment::Partial => Outcome::Skipped,
        };
        let message = format!("{}: {}", criterion.status, criterion.explanation);
        Case::new(&criterion.text, outcome, &message)
    });
    cases.collect()
}

fn finding(issue: &Issue) -> Case {
    let outcome = if issue.standing == Standing::Blocking { Outcome::Failed } else { Outcome::Skipped };
    let details = [
        issue.measurement.as_ref().map(|measurement| format!("Measured: {measurement}")),
        Some(format!("Where: {}", issue.screenshot_region)),
        wording::widths(&issue.occurrences).map(|widths| format!("Widths: {widths}")),
        Some(format!("Fix: {}", issue.recommendation)),
        wording::excuse(issue),
    ];
    let message = format!("{}, {}: {}", issue.severity, issue.standing, issue.description);
    let case = Case::new(&format!("{} {}", issue.id, issue.rule), outcome, &message);
    Case { details: details.into_iter().flatten().collect(), ..case }
}

fn unchecked(issue: &UncheckedIssue) -> Case {
    let message = format!("{}, {}: {}", issue.severity, State::Unchecked, issue.description);
    let case = Case::new(&format!("{} {}", issue.id, issue.rule), Outcome::Skipped, &message);
    Case { details: vec![issue.reason.clone()], ..case }
}

fn suite(name: &str, cases: &[Case]) -> Markup {
    html! {
        testsuite name=(name) tests=(cases.len()) failures=(tally(cases, Outcome::Failed))
            errors=(tally(cases, Outcome::Error)) skipped=(tally(cases, Outcome::Skipped)) {
            @for case in cases {
                @let message = xml(&case.message);
                @let details = case.details.iter().map(|line| xml(line)).collect::<Vec<_>>().join("\n");
                "\n  "
                testcase classname=(name) name=(xml(&case.name)) {
                    @match case.outcome {
                        Outcome::Passed => {}
                        Outcome::Failed => { failure message=(message) { (details) } }
                        Outcome::Error => { error message=(message) { (details) } }
                        Outcome::Skipped => { skipped message=(message) { (details) } }
                    }
                }
            }
            "\n"
        }
    }
}

fn tally(cases: &[Case], outcome: Outcome) -> usize {
    cases.iter().filter(|case| case.outcome == outcome).count()
}

/// Without the characters that XML 1.0 cannot hold even when they are escaped.
fn xml(text: &str) -> String {
    one_line(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

#[cfg(test)]
mod tests {
    use super::{super::sample, *};

    #[test]
    fn only_what_blocks_is_a_failure() {
        let results = render(&sample::run(), &sample::manifest());
        assert!(results.contains(r#"name="shop.findings" tests="3" failures="1" errors="0" skipped="2""#), "{results}");
    }

    #[test]
    fn a_run_with_nothing_captured_is_an_error_and_not_an_empty_pass() {
        let results = render(&sample::unfinished(), &Manifest::default());
        assert!(results.contains(r#"<testsuites name="shop" tests="1" failures="0" errors="1""#), "{results}");
    }

    #[test]
    fn text_that_xml_cannot_hold_is_escaped_or_dropped() {
        let run = Run { summary: "]]><a b=\"\0\x1b\u{ffff}".into(), ..sample::unfinished() };
        assert!(render(&run, &Manifest::default()).contains("message=\"]]&gt;&lt;a b=&quot; \u{fffd}\""));
    }
}
