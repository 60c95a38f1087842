//! A page passes only if it proves four things. This module puts together what each page proved.
//!
//! | [`Claim`] | No verdict, from the driver (`browser/src/proof/`) | A blocking finding, with [`Weight::Disproves`] |
//! |---|---|---|
//! | Arrived | Another site, another page, a sign-in | [`same_page`] |
//! | Loaded | Still waiting | `failed-request`, `endless-spinner` |
//! | Application | | `error-page`, `blank-page`, [`stand_in`] |
//! | Inspected | Past a limit | [`unchecked`] |
//!
//! The driver decides the first column, since it must know when to wait, and must not act on the wrong page.

pub mod same_page;
pub mod stand_in;
pub mod unchecked;

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    base::{Failure, Reason},
    evidence::{
        Category, Finding, INSPECTOR, Manifest, Occurrence, Severity, Shot, Weight,
        proof::{Claim, Outcome, PageProof, Refusal},
    },
};

/// What each page of the snapshot proved. `findings` are as the spec's rules and waivers left them.
pub fn results<'a>(manifest: &Manifest, findings: impl Iterator<Item = &'a Finding>) -> Vec<PageProof> {
    let mut refusals = BTreeMap::<&str, Vec<Refusal>>::new();
    let mut refuse = |page, claim, reason: &str, message: String, shot: Option<&String>| {
        let all = refusals.entry(page).or_default();
        match all.iter_mut().find(|known| known.message == message) {
            Some(known) => known.shots.extend(shot.cloned()),
            None => {
                all.push(Refusal { claim, reason: reason.into(), message, shots: shot.into_iter().cloned().collect() })
            }
        }
    };
    for failure in &manifest.failures {
        refuse(&failure.page, claim_of(&failure.reason), failure.reason.as_str(), failure.message.clone(), None);
    }
    for finding in findings {
        let Weight::Disproves(claim) = finding.weight else { continue };
        for at in finding.occurrences.iter().filter(|at| !at.waived) {
            let message = format!("{}. {}", finding.description.trim_end_matches('.'), finding.recommendation);
            refuse(&at.page, claim, &finding.rule, message, Some(&at.shot));
        }
    }
    for shot in &manifest.shots {
        if let Some(Failure { reason, message }) = uninspected(shot) {
            refuse(&shot.page, Claim::Inspected, reason.as_str(), message, Some(&shot.id));
        }
    }
    let pages = manifest.pages.iter().map(|page| &page.name).chain(manifest.shots.iter().map(|shot| &shot.page));
    let mut listed = BTreeSet::new();
    let pages = pages.filter(|&page| listed.insert(page));
    pages.map(|page| proof(page, manifest, refusals.remove(page.as_str()).unwrap_or_default())).collect()
}

fn proof(page: &str, manifest: &Manifest, mut refusals: Vec<Refusal>) -> PageProof {
    refusals.sort_by_key(|refusal| refusal.claim);
    let shots: Vec<&Shot> = manifest.shots.iter().filter(|shot| shot.page == page).collect();
    // A refusal with no shot stopped the capture of the page, so what depends on its claim was never looked at.
    let stopped_at = refusals.iter().filter(|refusal| refusal.shots.is_empty()).map(|refusal| refusal.claim).min();
    let has_evidence = !shots.is_empty() && shots.iter().all(|shot| shot.content.is_some());
    let outcome = |claim: Claim| match stopped_at {
        _ if refusals.iter().any(|refusal| refusal.claim == claim) => Outcome::Failed,
        None if has_evidence => Outcome::Proven,
        Some(stop) if claim < stop && has_evidence => Outcome::Proven,
        _ => Outcome::Unknown,
    };
    let [arrived, loaded, application, inspected] =
        [Claim::Arrived, Claim::Loaded, Claim::Application, Claim::Inspected].map(outcome);
    PageProof { page: page.into(), arrived, loaded, application, inspected, refusals }
}

/// The claim at which a page stopped that could not be captured.
fn claim_of(reason: &Reason) -> Claim {
    match reason {
        Reason::LeftSite
        | Reason::Redirected
        | Reason::LoginRequired
        | Reason::LoginExpired
        | Reason::NavigationFailed
        | Reason::InstanceNotFound => Claim::Arrived,
        Reason::PageTooLarge | Reason::FlowInterrupted | Reason::DuplicateShot => Claim::Inspected,
        _ => Claim::Loaded,
    }
}

/// Why the shot cannot pass, if a limit kept part of it from being inspected.
pub fn uninspected(shot: &Shot) -> Option<Failure> {
    let narrow = match () {
        () if shot.flow.is_some() => "Give the flow less data to show",
        () if shot.discovered => "Add it to `discover.exclude`, or list it in `pages` with `fullPage: false`",
        () => "Take a part of it with `element`, or take it in windows with `fullPage: false` and `scrollPositions`",
    };
    let message = format!("page {} {}. {narrow}.", shot.page, shot.uninspected.as_ref()?);
    Some(Failure::new(Reason::PageTooLarge, message))
}

/// The shots that failed a claim.
pub fn unproven(proofs: &[PageProof]) -> BTreeSet<String> {
    proofs.iter().flat_map(|proof| &proof.refusals).flat_map(|refusal| refusal.shots.clone()).collect()
}

/// Adds findings that compare a page with another, except on shots that are already known to be an error or empty.
pub fn add_unexplained(findings: &mut Vec<Finding>, more: Vec<Finding>) {
    let disproofs = findings.iter().filter(|finding| finding.weight == Weight::Disproves(Claim::Application));
    let known: BTreeSet<String> = disproofs.flat_map(|found| &found.occurrences).map(|at| at.shot.clone()).collect();
    findings.extend(more.into_iter().filter(|found| found.occurrences.iter().all(|at| !known.contains(&at.shot))));
}

/// The line of the spec that says that what `rule` finds on this one page is meant.
pub fn waiver(rule: &str, shot: &Shot) -> String {
    format!("add the waiver `{{rule: {rule}, page: {:?}, reason: ...}}`", shot.page)
}

/// A finding on the whole of `shot`, with no words yet.
fn disproof(claim: Claim, rule: &str, cause: &str, shot: &Shot) -> Finding {
    Finding {
        reviewer: INSPECTOR.into(),
        rule: rule.into(),
        cause: cause.into(),
        category: Category::MissingElement,
        severity: Severity::High,
        weight: Weight::Disproves(claim),
        description: String::new(),
        measurement: None,
        recommendation: String::new(),
        agreed_by: Vec::new(),
        occurrences: vec![Occurrence::on(shot)],
    }
}
