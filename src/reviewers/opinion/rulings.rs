//! Turns the judge's rulings into a status for each criterion.

use super::{
    Answered,
    citation::{given, locate},
    claims::tidy,
    median, shown,
};
use crate::{
    evidence::{
        Category, Finding, Occurrence, Severity, Weight,
        panel::{Criterion, Fulfilment},
    },
    reviewers::{
        criteria,
        reply::{Answer, Ruling, Seen},
        roster::JUDGE,
        screen::Screen,
    },
};

/// The rule of a finding that reports a criterion that is not met.
pub const CRITERION: &str = "criterion";

struct Checked {
    seen: Seen,
    explanation: String,
    /// With [`Seen::NotShown`], the shot on which the judge cited what is not there.
    at: Option<Occurrence>,
}

impl Checked {
    fn is_unseen(&self) -> bool {
        self.seen == Seen::NotShown && self.at.is_none()
    }
}

/// Each criterion, with its finding unless it is met. In a run of `some_pages`, one that no screen speaks of is
/// left open, since it may belong to another page.
pub fn decide(
    samples: &[Vec<Answered>],
    screens: &[Screen],
    criteria: &[String],
    some_pages: bool,
) -> Vec<(Criterion, Option<Finding>)> {
    let decide_one = |(index, text): (usize, &String)| {
        let id = criteria::id(index);
        let in_sample = |answers: &Vec<Answered>| {
            let rulings = answers.iter().filter_map(|(question, answer)| match answer {
                Answer::Rulings(rulings) => Some(check(rulings.get(&id)?, &shown(question, screens))),
                Answer::Review(_) => None,
            });
            // A part that contradicts the criterion outweighs one that bears it out.
            rulings.min_by_key(|ruling| (ruling.seen, ruling.is_unseen()))
        };
        let status = |ruling: &Checked| match ruling.seen {
            Seen::Met => Fulfilment::Met,
            Seen::Partial => Fulfilment::Partial,
            Seen::NotShown if some_pages && ruling.is_unseen() => Fulfilment::Partial,
            Seen::Missing | Seen::NotShown => Fulfilment::Missing,
        };
        let ruling = median(samples.iter().filter_map(in_sample), status).expect("each criterion is ruled on");
        let left_open = some_pages && ruling.is_unseen();
        let criterion = Criterion {
            text: text.clone(),
            status: status(&ruling),
            shot: ruling.at.as_ref().map(|at| at.shot.clone()),
            explanation: if left_open {
                "Not judged: the pages of this run do not show it.".into()
            } else {
                ruling.explanation
            },
        };
        let finding = (criterion.status != Fulfilment::Met && !left_open).then(|| finding(&criterion, ruling.at));
        (criterion, finding)
    };
    criteria.iter().enumerate().map(decide_one).collect()
}

fn check(ruling: &Ruling, shown: &[&Screen]) -> Checked {
    let explanation = tidy(&ruling.explanation);
    let screen = shown.iter().find(|screen| Some(&screen.shot.id) == ruling.shot.as_ref());
    let Some(screen) = screen.filter(|_| ruling.status != Seen::NotShown) else {
        return Checked { seen: Seen::NotShown, explanation: format!("No screen shows it. {explanation}"), at: None };
    };
    let whole = Occurrence::on(screen.shot);
    match locate(screen, given(&ruling.element), given(&ruling.quote)) {
        Ok(place) => Checked { seen: ruling.status, explanation, at: Some(place.map_or(whole, |place| place.at)) },
        // Invented evidence must not pass a criterion. With no layout there is nothing to hold a quote against.
        Err(why) if ruling.status != Seen::Missing && screen.shot.evidence.is_some() => {
            Checked { seen: Seen::NotShown, explanation: format!("Said to be there, but {why}."), at: Some(whole) }
        }
        Err(_) => Checked { seen: ruling.status, explanation, at: Some(whole) },
    }
}

fn finding(criterion: &Criterion, at: Option<Occurrence>) -> Finding {
    let (severity, weight, state) = match criterion.status {
        Fulfilment::Missing => (Severity::High, Weight::Blocking, "not met"),
        _ => (Severity::Medium, Weight::BySeverity, "only partly met"),
    };
    Finding {
        reviewer: JUDGE.into(),
        rule: CRITERION.into(),
        cause: criterion.text.clone(),
        category: Category::MissingElement,
        severity,
        weight,
        description: tidy(&format!("Criterion {state}: {}", criterion.text)),
        measurement: Some(criterion.explanation.clone()),
        recommendation: "Build what the criterion asks for, or capture the page that shows it.".into(),
        agreed_by: Vec::new(),
        occurrences: at.into_iter().collect(),
    }
}
