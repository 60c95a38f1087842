//! What a team's tests did not check. A test that is filtered out leaves no trace, so only the baseline can tell.

use crate::evidence::{
    Category, Finding, INSPECTOR, Manifest, Occurrence, Severity, Weight, proof::Claim, text::count,
};

pub const SKIPPED_TEST: &str = "skipped-test";
pub const MISSING_SHOT: &str = "missing-shot";

/// Past this many, skipped tests are only counted.
const NAMED: usize = 5;

/// One finding for all, since a suite may skip hundreds.
pub fn skipped_tests(manifest: &Manifest) -> Option<Finding> {
    let skipped = &manifest.tests.as_ref().filter(|tests| !tests.skipped.is_empty())?.skipped;
    let more = (skipped.len() > NAMED).then(|| format!("{} more in manifest.json", skipped.len() - NAMED));
    let named: Vec<_> = skipped.iter().take(NAMED).cloned().chain(more).collect();
    Some(Finding {
        weight: Weight::Blocking,
        measurement: Some(named.join("; ")),
        ..finding(
            SKIPPED_TEST,
            format!("Not checked: {}", count(skipped.len(), "skipped test")),
            format!(
                "Run them. If they are meant to be skipped, add the waiver `{{rule: {SKIPPED_TEST}, reason: ...}}`."
            ),
        )
    })
}

/// `shots` are the ids and pages of the baseline's shots that no test took.
pub fn missing_shots<'a>(shots: impl Iterator<Item = (&'a str, &'a str)>) -> Option<Finding> {
    let at = |(shot, page): (&str, &str)| Occurrence { page: page.into(), shot: shot.into(), ..Occurrence::default() };
    let occurrences: Vec<_> = shots.map(at).collect();
    let Occurrence { page, shot, .. } = occurrences.first()?;
    let others = match occurrences.len() - 1 {
        0 => String::new(),
        more => format!(" and {more} more"),
    };
    let description = format!("Not checked: no test took the baseline's shot {shot}{others}");
    let advice = format!(
        "Its test was skipped, filtered out or changed. Run it again. If the shot is gone for good, add {page:?} to \
         `tests.removed`. To go on without it for now, add the waiver `{{rule: {MISSING_SHOT}, page: {page:?}, reason: ...}}`."
    );
    Some(Finding { occurrences, ..finding(MISSING_SHOT, description, advice) })
}

fn finding(rule: &str, description: String, recommendation: String) -> Finding {
    Finding {
        reviewer: INSPECTOR.into(),
        rule: rule.into(),
        cause: rule.into(),
        category: Category::MissingElement,
        severity: Severity::High,
        weight: Weight::Disproves(Claim::Inspected),
        description,
        measurement: None,
        recommendation,
        agreed_by: Vec::new(),
        occurrences: Vec::new(),
    }
}
