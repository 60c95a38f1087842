//! Turns a reviewer's claims into findings.

use super::{
    citation::{Cited, Sight, given, meant},
    identity,
};
use crate::{
    evidence::{
        Finding, Occurrence, Weight,
        memory::{Basis, REVIEW, Sighting, pinned},
        text::{clip, one_line},
    },
    reviewers::{
        criteria,
        reply::{Citation, Claim},
        screen::words,
    },
};

/// `claim` as a finding on `page`. It is unverified unless something that it cites checks out.
/// Its cause is what it cites, never its wording, so that it is the same issue in the next run.
pub fn check(claim: &Claim, page: &str, sight: &Sight) -> Sighting {
    let material = sight.material;
    let is_cited = |(index, _): &(usize, &String)| given(&claim.criterion) == Some(&criteria::id(*index));
    let criterion = material.criteria.iter().enumerate().find(is_cited).map(|(_, text)| text.clone());
    let line = meant(&claim.file).map(|file| {
        let number = claim.line.and_then(|line| line.try_into().ok()).unwrap_or(0);
        let source = material.source.ok_or("the review has no source")?;
        source.cite(file, number, given(&claim.code).unwrap_or_default())
    });
    let mut doubts = Vec::from_iter(line.clone().and_then(Result::err).map(|why| format!("its line of source: {why}")));
    let (mut occurrences, mut subject) = (Vec::new(), None);
    match sight.locate_on(page, &claim.at) {
        None => doubts.push("it names no shot of the reviewer's".into()),
        Some(Cited { at, is_found, problem }) => {
            let at = Occurrence { source: line.and_then(Result::ok), ..at };
            let is_there = |text: &str| material.screen(&at.shot).is_some_and(|screen| !screen.find(text).is_empty());
            let absent = meant(&claim.absent).filter(|text| !is_there(text));
            subject = match (identity::element(&at, material), &at.source, absent) {
                (Some(element), ..) => Some(element),
                _ if is_found => Some(format!("{} data", at.page)),
                (_, Some(line), _) => Some(format!("{} {} {}", at.page, line.file, line.code)),
                (_, _, Some(absent)) => Some(format!("{} lacks {:?}", at.page, words(absent))),
                _ => criterion.clone().filter(|_| problem.is_none()),
            };
            doubts.extend(problem.or(subject.is_none().then(|| "it cites nothing that could be checked".into())));
            occurrences.push(at);
        }
    }
    let mut basis = if meant(&claim.absent).is_some() || occurrences.iter().all(|at| at.selector.is_none()) {
        Basis::Page
    } else {
        Basis::Elements
    };
    if subject.is_some() && (meant(&claim.other_shot).is_some() || given(&claim.other_quote).is_some()) {
        let shot = meant(&claim.other_shot).or(given(&claim.at.shot)).map(Into::into);
        let other = sight.locate(&Citation { shot, element: None, quote: claim.other_quote.clone() });
        match other.filter(|other| other.problem.is_none()) {
            Some(other) => occurrences.extend((!is_same_place(&other.at, &occurrences[0])).then_some(other.at)),
            None => {
                doubts.push("its second place was not found".into());
                basis = Basis::Page;
            }
        }
    }
    let (weight, cause, heading) = match subject {
        Some(subject) => {
            (Weight::BySeverity, pinned(&identity::fingerprint(criterion.as_deref(), &subject)), "in part")
        }
        None => {
            let cited = [&claim.at.shot, &claim.at.element, &claim.at.quote].map(|it| given(it).unwrap_or_default());
            (Weight::Unverified, clip(&format!("unverified {cited:?}"), 300), "")
        }
    };
    let finding = Finding {
        reviewer: sight.seat.name.clone(),
        rule: format!("{REVIEW}{}", claim.category),
        cause,
        category: claim.category,
        severity: claim.severity,
        weight,
        description: tidy(&claim.description),
        measurement: (!doubts.is_empty())
            .then(|| format!("{}: {}", format!("unverified {heading}").trim(), doubts.join("; "))),
        recommendation: tidy(&claim.recommendation),
        agreed_by: Vec::new(),
        occurrences,
    };
    Sighting { finding, page: page.into(), basis, criterion, mark: String::new(), labels: Vec::new() }
}

/// A model's sentence, fit to keep.
pub fn tidy(text: &str) -> String {
    clip(&one_line(text), 600)
}

pub fn is_same_place(a: &Occurrence, b: &Occurrence) -> bool {
    a.shot == b.shot && a.selector == b.selector
}
