//! What one reviewer thinks, from its answers: parts are merged, citations checked, and samples reduced to their median.

mod agreement;
mod citation;
mod claims;
mod rulings;

use std::collections::{BTreeMap, BTreeSet};

pub use agreement::merge_findings;
pub use rulings::CRITERION;

use self::claims::tidy;
use super::{
    persona::Scale,
    question::Question,
    reply::{Answer, Reply},
    roster::Seat,
    screen::{Screen, words},
};
use crate::{
    base::Failure,
    evidence::{
        Finding, Severity, Weight,
        panel::{Criterion, Fulfilment, Review},
        text::count,
    },
};

type Answered<'a> = (&'a Question, Answer);

#[derive(Default)]
pub struct Opinion {
    pub review: Review,
    pub findings: Vec<Finding>,
    /// The score of each sample.
    pub samples: Vec<u8>,
    /// The summary of each part.
    pub summaries: Vec<String>,
    /// What the reviewer checked of its own accord.
    pub checks: Vec<(String, Fulfilment)>,
    /// Jargon that is on the screens, and terms that were named but are not.
    pub jargon: Vec<String>,
    pub unseen_jargon: Vec<String>,
    /// The judge's rulings.
    pub criteria: Vec<Criterion>,
}

impl Opinion {
    pub(super) fn form(
        seat: &Seat,
        answers: Result<Vec<Answered>, Failure>,
        screens: &[Screen],
        criteria: &[String],
        some_pages: bool,
    ) -> Self {
        let mut opinion = match answers {
            Err(failure) => {
                Self { review: Review { error: Some(failure), ..Default::default() }, ..Default::default() }
            }
            Ok(answers) => {
                let mut samples = vec![Vec::new(); seat.samples.into()];
                answers.into_iter().for_each(|answered| samples[usize::from(answered.0.sample)].push(answered));
                match seat.is_judge() {
                    true => Self::of_judge(rulings::decide(&samples, screens, criteria, some_pages)),
                    false => Self::of_persona(seat, &samples, screens, criteria),
                }
            }
        };
        (opinion.review.reviewer, opinion.review.optional) = (seat.name.clone(), seat.optional);
        opinion
    }

    fn of_judge(decided: Vec<(Criterion, Option<Finding>)>) -> Self {
        let (criteria, findings): (Vec<_>, Vec<_>) = decided.into_iter().unzip();
        let [met, partial, missing] = tally(criteria.iter().map(|criterion| criterion.status));
        let summary = format!("Of the criteria, {met} met, {partial} partial and {missing} missing.");
        Self {
            summaries: vec![summary.clone()],
            review: Review { summary, ..Default::default() },
            findings: findings.into_iter().flatten().collect(),
            criteria,
            ..Default::default()
        }
    }

    /// All but the findings and the spread are the median sample's, so that score, rating and words belong together.
    fn of_persona(seat: &Seat, samples: &[Vec<Answered>], screens: &[Screen], criteria: &[String]) -> Self {
        let mut samples: Vec<_> =
            samples.iter().map(|answers| Self::of_sample(seat, answers, screens, criteria)).collect();
        let scores: Vec<u8> = samples.iter().filter_map(|(sample, _)| sample.review.score).collect();
        let findings = samples.iter_mut().map(|(sample, _)| std::mem::take(&mut sample.findings)).collect();
        let (mut opinion, level) =
            median(samples.into_iter(), |(sample, _)| sample.review.score).expect("samples is at least 1");
        opinion.findings = claims::across_samples(findings);
        opinion.review.spread =
            scores.iter().max().zip(scores.iter().min()).filter(|_| scores.len() > 1).map(|(max, min)| max - min);
        opinion.review.rating = Some(opinion.rating(seat.persona.scale, level));
        Self { samples: scores, ..opinion }
    }

    /// One sample's parts as one opinion, and its level. A part counts by the number of its pictures.
    fn of_sample(seat: &Seat, answers: &[Answered], screens: &[Screen], criteria: &[String]) -> (Self, u8) {
        let replies = answers.iter().filter_map(|(question, answer)| match answer {
            Answer::Review(reply) => Some((*question, reply)),
            Answer::Rulings(_) => None,
        });
        let mean = |value: fn(&Reply) -> u8| {
            let weighted =
                replies.clone().map(|(question, reply)| (question.part.pictures().max(1), usize::from(value(reply))));
            let (weights, sum) =
                weighted.fold((0, 0), |(weights, sum), (weight, value)| (weights + weight, sum + weight * value));
            ((sum + weights / 2) / weights.max(1)) as u8
        };
        let (mut opinion, mut terms, mut checks) = (Self::default(), BTreeMap::new(), BTreeMap::new());
        for (question, reply) in replies.clone() {
            let shown = shown(question, screens);
            opinion
                .findings
                .extend(reply.findings.iter().map(|claim| claims::check(&seat.name, claim, &shown, criteria)));
            opinion.summaries.push(tidy(&reply.summary));
            opinion.review.decisions.extend(reply.decisions.iter().map(|decision| tidy(decision)));
            for term in reply.jargon.iter().filter(|term| !words(term).is_empty()) {
                terms.entry(words(term)).or_insert((tidy(term), false)).1 |=
                    shown.iter().any(|screen| !screen.find(term).is_empty());
            }
            for check in &reply.checks {
                let (_, status) = checks.entry(words(&check.subject)).or_insert((tidy(&check.subject), check.status));
                *status = check.status.min(*status);
            }
        }
        for (term, seen) in terms.into_values() {
            if seen { &mut opinion.jargon } else { &mut opinion.unseen_jargon }.push(term);
        }
        for texts in [&mut opinion.summaries, &mut opinion.review.decisions] {
            let mut seen = BTreeSet::new();
            texts.retain(|text| !text.is_empty() && seen.insert(text.clone()));
        }
        opinion.checks = checks.into_values().collect();
        opinion.review.summary = opinion.summaries.join(" ");
        opinion.review.score = Some(mean(|reply| reply.score));
        (opinion, mean(|reply| reply.level.unwrap_or(1).clamp(1, 5)))
    }

    fn rating(&self, scale: Scale, level: u8) -> String {
        let [met, partial, missing] = tally(self.checks.iter().map(|(_, status)| *status));
        let is_critical =
            |finding: &&Finding| finding.severity == Severity::Critical && finding.weight != Weight::Unverified;
        match scale {
            Scale::Percent => format!("{}%", self.review.score.unwrap_or_default()),
            Scale::Gaps => format!("{partial} partial, {missing} missing"),
            Scale::Grade => format!(
                "{}, {}",
                ["F", "D", "C", "B", "A"][usize::from(level - 1)],
                count(self.jargon.len(), "jargon term")
            ),
            Scale::Critical => format!("{} critical", self.findings.iter().filter(is_critical).count()),
            Scale::Stars => format!("{level}/5"),
            Scale::Accepted => format!("{met}/{} accepted", self.checks.len()),
        }
    }
}

/// How many are met, partial and missing.
fn tally(statuses: impl Iterator<Item = Fulfilment> + Clone) -> [usize; 3] {
    [Fulfilment::Met, Fulfilment::Partial, Fulfilment::Missing]
        .map(|wanted| statuses.clone().filter(|status| *status == wanted).count())
}

/// The middle item; of two, the lower, so that a tie never passes.
fn median<T, K: Ord>(items: impl Iterator<Item = T>, key: impl FnMut(&T) -> K) -> Option<T> {
    let mut items: Vec<T> = items.collect();
    items.sort_by_key(key);
    let middle = items.len().checked_sub(1)? / 2;
    Some(items.swap_remove(middle))
}

fn shown<'a>(question: &Question, screens: &'a [Screen<'a>]) -> Vec<&'a Screen<'a>> {
    question.part.shots.iter().map(|&shot| &screens[shot]).collect()
}
