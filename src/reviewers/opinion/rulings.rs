//! Turns the judge's rulings into a status for each criterion.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{
    Answered,
    citation::{Cited, Sight, meant},
    claims::{is_same_place, tidy},
    median,
};
use crate::{
    evidence::{
        Category, Finding, Occurrence, Severity, Weight,
        memory::{Basis, CRITERION, Sighting},
        panel::{Criterion, Fulfilment},
    },
    reviewers::{
        criteria,
        material::{Material, Open},
        reply::{Ruling, Seen},
        roster::JUDGE,
        screen::Screen,
    },
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Checked {
    /// The criterion's index.
    criterion: usize,
    seen: Seen,
    explanation: String,
    /// With [`Seen::NotShown`], the shot on which the judge cited what is not there.
    pub at: Option<Occurrence>,
    /// Whether that shot was taken after a user's action.
    follows_action: bool,
    flow_to_add: Option<String>,
    /// With [`Seen::Spans`], the other pages that it needs.
    other_pages: Vec<String>,
    pub about_dates: bool,
}

impl Checked {
    fn unseen(criterion: usize, explanation: String) -> Self {
        let (seen, at, flow_to_add, other_pages) = (Seen::NotShown, None, None, Vec::new());
        Self { criterion, seen, explanation, at, follows_action: false, flow_to_add, other_pages, about_dates: false }
    }

    /// Whether pages or flows that this run lacks might decide it.
    fn is_undecided(&self) -> bool {
        matches!(self.seen, Seen::NeedsFlow | Seen::Spans) || (self.seen == Seen::NotShown && self.at.is_none())
    }
}

/// `page` is the one that was asked about, and is empty for several together.
pub fn check(criterion: usize, ruling: &Ruling, page: &str, sight: &Sight) -> Result<Checked, String> {
    let flow_to_add = meant(&ruling.flow_to_add).map(tidy);
    let plain = Checked::unseen(criterion, tidy(&ruling.explanation));
    let plain = Checked { seen: ruling.status, flow_to_add, about_dates: ruling.about_dates, ..plain };
    // The judge may have compared pages that happened to share a request, but this answer is kept with only one.
    let is_other = |other: &&String| !page.is_empty() && *other != page && !other.trim().is_empty();
    let other_pages = Vec::from_iter(ruling.other_pages.iter().filter(is_other).cloned());
    if !other_pages.is_empty() && ruling.status != Seen::NeedsFlow {
        return Ok(Checked { seen: Seen::Spans, other_pages, ..plain });
    }
    if ruling.status > Seen::Met {
        return Ok(plain);
    }
    let no_shot = || format!("the shot of {} is not one of those that were given", ruling.criterion);
    let Cited { at, problem, .. } = sight.locate(&ruling.at).ok_or_else(no_shot)?;
    let shot = sight.material.screen(&at.shot).expect("it was cited").shot;
    let follows_action = shot.step > Some(0) || shot.state.is_some();
    let is_volatile =
        |(screen, item): (&Screen, _)| screen.likeness.label(item).is_some_and(|it| it != screen.label(item));
    let about_dates = plain.about_dates || sight.material.item(&at).is_some_and(is_volatile);
    let checked = Checked { at: Some(at), follows_action, about_dates, ..plain };
    Ok(match problem {
        _ if ruling.status == Seen::Missing => checked,
        // Invented evidence must not pass a criterion. With no layout there is nothing to hold a quote against.
        Some(why) if shot.evidence.is_some() => {
            Checked { seen: Seen::NotShown, explanation: format!("Said to be there, but {why}."), ..checked }
        }
        // What the judge would need a flow for has not been seen, whatever it rules.
        _ if checked.flow_to_add.is_some() && (ruling.status == Seen::Partial || !follows_action) => {
            Checked { seen: Seen::NeedsFlow, ..checked }
        }
        _ => checked,
    })
}

fn open_on<'a>(text: &str, open: &'a [Open]) -> impl Iterator<Item = &'a Open> {
    open.iter().filter(move |open| open.sighting.finding.rule == CRITERION && open.sighting.finding.cause == text)
}

/// The criteria that single pages cannot decide, by the pages to judge together, and what was seen on each of those.
/// One that was not met on a page which is now said not to concern it is among them, so that it cannot just lapse.
pub fn undecided<'a>(
    answers: &[Answered],
    material: &Material<'a>,
    open: &[Open],
    some_pages: bool,
) -> BTreeMap<Vec<&'a str>, (Vec<usize>, String)> {
    let mut groups: BTreeMap<_, (Vec<usize>, String)> = BTreeMap::new();
    for (index, text) in material.criteria.iter().enumerate() {
        let (mut notes, mut named, mut is_undecided) = (BTreeMap::new(), Vec::new(), false);
        for (question, answer) in answers {
            for ruling in answer.rulings.iter().filter(|it| it.criterion == index && it.seen != Seen::NotShown) {
                is_undecided |= ruling.seen == Seen::Spans;
                named.extend(ruling.other_pages.iter().map(String::as_str));
                notes
                    .entry((question.sheet.page.as_str(), question.sheet.name.as_str()))
                    .or_insert(&ruling.explanation);
            }
        }
        for Sighting { page, finding, .. } in open_on(text, open).map(|open| &open.sighting) {
            if !material.screens_of(page).is_empty() && notes.keys().all(|(concerned, _)| concerned != page) {
                is_undecided = true;
                notes.insert((page, page), &finding.description);
            }
        }
        let lacks_a_page = some_pages && named.iter().any(|page| material.screens_of(page).is_empty());
        if is_undecided && !lacks_a_page {
            named.extend(notes.keys().map(|(page, _)| *page));
            let pages = material.page_names().into_iter().filter(|page| named.contains(page));
            let (criteria, all) = groups.entry(pages.collect()).or_insert((Vec::new(), "Noted earlier:".into()));
            criteria.push(index);
            all.extend(
                notes.iter().map(|((_, name), note)| format!("\n- {} on {name}: {}", criteria::id(index), json!(note))),
            );
        }
    }
    groups
}

pub struct Decided {
    pub criterion: Criterion,
    pub sighting: Option<Sighting>,
    /// In a run of only some pages, one that no screen speaks of is left open, since it may belong to another page.
    pub is_left_open: bool,
}

pub fn decide(samples: &[Vec<&Answered>], material: &Material, open: &[Open], some_pages: bool) -> Vec<Decided> {
    let decide_one = |(index, text): (usize, &String)| {
        let status = |(ruling, ..): &(Checked, _, _)| match ruling.seen {
            Seen::Met => Fulfilment::Met,
            Seen::Partial => Fulfilment::Partial,
            _ if some_pages && ruling.is_undecided() => Fulfilment::Partial,
            _ => Fulfilment::Missing,
        };
        let chosen =
            median(samples.iter().map(|answers| in_sample(index, answers)), status).expect("there is a sample");
        let (status, (ruling, places, basis)) = (status(&chosen), chosen);
        let is_left_open = some_pages && ruling.is_undecided();
        let places: Vec<Occurrence> = places.iter().filter_map(|at| material.relocate(at)).collect();
        let explanation = match ruling.seen {
            _ if is_left_open => "Not judged: the pages of this run do not show it.".into(),
            Seen::NeedsFlow => format!("Not reviewed: no flow shows it. {}", ruling.explanation),
            _ if ruling.is_undecided() => format!("No screen shows it. {}", ruling.explanation).trim().into(),
            _ => ruling.explanation.clone(),
        };
        let criterion =
            Criterion { text: text.clone(), status, shot: places.first().map(|at| at.shot.clone()), explanation };
        let sighting =
            (status != Fulfilment::Met && !is_left_open).then(|| sighting(&criterion, &ruling, places, basis));
        let severity = sighting.as_ref().map(|sighting| sighting.finding.severity);
        match open_on(text, open).find(|open| open.held && Some(open.sighting.finding.severity) > severity) {
            Some(held) => kept(text, material.relocated(&held.sighting)),
            None => Decided { criterion, sighting, is_left_open },
        }
    };
    material.criteria.iter().enumerate().map(decide_one).collect()
}

/// One sample's ruling, every place where it ruled so, and what that rests on.
fn in_sample(criterion: usize, answers: &[&Answered]) -> (Checked, Vec<Occurrence>, Basis) {
    let answers = answers.iter().filter(|(question, _)| question.criteria.contains(&criterion));
    let were_together = answers.clone().any(|(question, _)| question.sheet.page.is_empty());
    let mut rulings = Vec::new();
    for (question, answer) in answers {
        // Pages together decide, except that none may by itself contradict the criterion or lack its flow.
        let decides = !were_together || question.sheet.page.is_empty();
        let counts = |it: &&Checked| decides || matches!(it.seen, Seen::Missing | Seen::NeedsFlow);
        rulings.extend(answer.rulings.iter().filter(|ruling| ruling.criterion == criterion).filter(counts));
    }
    let worst = rulings.iter().min_by_key(|ruling| (ruling.seen, ruling.at.is_none()));
    let needs_flow = rulings.iter().find(|ruling| ruling.seen == Seen::NeedsFlow);
    let ruling = match (worst, needs_flow) {
        // A page at rest cannot vouch for what another says needs an action.
        (Some(worst), Some(&needs_flow))
            if worst.seen != Seen::Missing && !rulings.iter().any(|it| it.seen <= Seen::Met && it.follows_action) =>
        {
            needs_flow.clone()
        }
        (Some(&worst), _) => worst.clone(),
        (None, _) => Checked::unseen(criterion, String::new()),
    };
    let mut places = Vec::from_iter(ruling.at.clone());
    for at in rulings.iter().filter(|other| other.seen == ruling.seen).filter_map(|other| other.at.as_ref()) {
        places.extend((!places.iter().any(|known| is_same_place(known, at))).then(|| at.clone()));
    }
    let basis = if were_together || ruling.seen > Seen::Met { Basis::Application } else { Basis::Page };
    (ruling, places, basis)
}

/// A criterion cannot get better while its page is the same.
fn kept(text: &str, sighting: Sighting) -> Decided {
    let finding = &sighting.finding;
    let criterion = Criterion {
        text: text.into(),
        status: if finding.weight == Weight::Blocking { Fulfilment::Missing } else { Fulfilment::Partial },
        shot: finding.occurrences.first().map(|at| at.shot.clone()),
        explanation: finding.measurement.clone().unwrap_or_default(),
    };
    Decided { criterion, sighting: Some(sighting), is_left_open: false }
}

fn sighting(criterion: &Criterion, ruling: &Checked, occurrences: Vec<Occurrence>, basis: Basis) -> Sighting {
    let (severity, weight, state) = match (ruling.seen, criterion.status) {
        (Seen::NeedsFlow, _) => (Severity::High, Weight::Blocking, "not reviewed"),
        (_, Fulfilment::Missing) => (Severity::High, Weight::Blocking, "not met"),
        _ => (Severity::Medium, Weight::BySeverity, "only partly met"),
    };
    let recommendation = match (ruling.seen, &ruling.flow_to_add) {
        (Seen::NeedsFlow, Some(flow)) => format!("Add this to `capture.flows`: {flow}"),
        (Seen::NeedsFlow, None) => "Add to `capture.flows` a flow that does what the criterion describes.".into(),
        _ => "Build what the criterion asks for, or capture the page that shows it.".into(),
    };
    let page = occurrences.first().map(|at| at.page.clone()).unwrap_or_default();
    let finding = Finding {
        reviewer: JUDGE.into(),
        rule: CRITERION.into(),
        cause: criterion.text.clone(),
        category: if ruling.about_dates { Category::WrongData } else { Category::MissingElement },
        severity,
        weight,
        description: tidy(&format!("Criterion {state}: {}", criterion.text)),
        measurement: Some(criterion.explanation.clone()),
        recommendation,
        agreed_by: Vec::new(),
        occurrences,
    };
    Sighting { finding, page, basis, criterion: Some(criterion.text.clone()), mark: String::new(), labels: Vec::new() }
}
