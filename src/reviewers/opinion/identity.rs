//! Which findings are one defect. A finding is known by its criterion, or else by its page and element, and never by
//! its reviewer, category or wording.

use crate::{
    evidence::{
        Occurrence, Weight,
        memory::{CRITERION, Sighting, digest, pinned},
    },
    reviewers::{material::Material, roster::JUDGE},
};

pub fn fingerprint(criterion: Option<&str>, subject: &str) -> String {
    criterion.map_or_else(|| digest("", "review", subject), |criterion| digest(JUDGE, CRITERION, criterion))
}

/// Names the element of `at`. One in the frame around the pages is the same on each page where it says the same.
pub fn element(at: &Occurrence, material: &Material) -> Option<String> {
    let selector = at.selector.as_ref()?;
    let framing = material.item(at).filter(|(screen, item)| screen.is_in_frame(*item));
    let owner = framing.and_then(|(screen, item)| screen.likeness.label(item)).unwrap_or(&at.page);
    Some(format!("{owner} {selector}"))
}

struct Spot<'a> {
    name: String,
    shot: &'a str,
    item: usize,
}

struct Known<'a> {
    fingerprint: String,
    /// The place that it is about comes first.
    spots: Vec<Spot<'a>>,
    /// The answer that reported it in this run.
    answer: Option<usize>,
}

/// Gives the findings of each of the `answers` the fingerprint of an `earlier` one, or of each other's, at the same place.
pub fn unify<'s>(earlier: impl Iterator<Item = &'s Sighting>, answers: Vec<&mut Vec<Sighting>>, material: &Material) {
    let spots = |sighting: &Sighting| -> Vec<Spot> {
        let spot = |at| {
            let (screen, item) = material.item(at)?;
            Some(Spot { name: element(at, material)?, shot: &screen.shot.id, item })
        };
        sighting.finding.occurrences.iter().map_while(spot).collect()
    };
    let touch = |a: &Spot, b: &Spot| {
        let screen = material.screen(a.shot).filter(|_| a.shot == b.shot);
        a.name == b.name || screen.is_some_and(|it| it.is_inside(a.item, b.item) || it.is_inside(b.item, a.item))
    };
    let known = earlier.map(|it| Known { fingerprint: it.fingerprint(), spots: spots(it), answer: None });
    let mut known: Vec<Known> = known.collect();
    let found =
        answers.into_iter().enumerate().flat_map(|(answer, found)| found.iter_mut().map(move |it| (answer, it)));
    let mut found: Vec<_> = found.filter(|(_, it)| it.finding.weight != Weight::Unverified).collect();
    found.sort_by_key(|(_, it)| it.criterion.is_none());
    for (answer, sighting) in found {
        let (own, spots) = (sighting.fingerprint(), spots(sighting));
        // Two criteria can fail on one element.
        let may_join = |other: &&Known| sighting.criterion.is_none() || other.answer.is_none();
        let is_about_it = |other: &&Known| other.spots.first().zip(spots.first()).is_some_and(|(a, b)| touch(a, b));
        // Of two places that disagree, another answer may blame the other. One answer that cites both means two defects.
        let crosses_it = |other: &&Known| {
            let blames = |a: &[Spot], b: &[Spot]| a.first().is_some_and(|a| b.iter().any(|b| touch(a, b)));
            let is_apart = known.iter().any(|it| it.answer == Some(answer) && it.fingerprint == other.fingerprint);
            other.answer.is_some() && !is_apart && (blames(&spots, &other.spots) || blames(&other.spots, &spots))
        };
        let others = || known.iter().filter(may_join);
        let same = known.iter().find(|other| other.fingerprint == own);
        let same = same.or_else(|| others().find(is_about_it)).or_else(|| others().find(crosses_it));
        let fingerprint = same.map_or(own, |same| same.fingerprint.clone());
        sighting.finding.cause = pinned(&fingerprint);
        known.push(Known { fingerprint, spots, answer: Some(answer) });
    }
}
