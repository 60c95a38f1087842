//! What the reviewers think, from their answers: findings are matched with each other and with the open ones, samples
//! are reduced to their median, and a reviewer's worst page gives its score.

mod agreement;
mod answer;
mod citation;
mod claims;
mod identity;
mod rulings;
mod votes;

use std::collections::{BTreeMap, BTreeSet};

pub use agreement::merge_findings;
pub use answer::{Answer, Rechecked};
pub use citation::Sight;
pub use rulings::undecided;

use super::{
    material::{Material, Open},
    persona::Scale,
    question::Question,
    roster::Seat,
    screen::words,
};
use crate::{
    base::Failure,
    evidence::{
        Finding, Severity, Weight,
        memory::{Memory, Sighting},
        panel::{Criterion, Fulfilment, Review},
        text::count,
    },
};

pub type Answered<'a> = (Question<'a>, Answer);

/// A reviewer and its answers, or why it has none.
pub type Hearing<'a> = (&'a Seat, Result<Vec<Answered<'a>>, Failure>);

#[derive(Default)]
pub struct Opinion {
    pub review: Review,
    pub findings: Vec<Finding>,
    /// The score of each sample of the worst page.
    pub samples: Vec<u8>,
    /// Each page's summary.
    pub summaries: Vec<(String, String)>,
    /// What the reviewer checked of its own accord.
    pub checks: Vec<(String, Fulfilment)>,
    /// Jargon that is on the screens, and terms that were named but are not.
    pub jargon: Vec<String>,
    pub unseen_jargon: Vec<String>,
    /// The judge's rulings.
    pub criteria: Vec<Criterion>,
    /// The rulings on its open findings.
    pub rechecks: Vec<Rechecked>,
    /// Each page with a tool that was called for it.
    pub calls: Vec<(String, String)>,
}

/// The findings that are open after this run, as they are gathered.
struct Remembering<'a> {
    material: &'a Material<'a>,
    open: &'a [Open],
    sightings: Vec<Sighting>,
    /// For each fingerprint, whether any reviewer stands by it.
    confirmed: BTreeMap<String, bool>,
}

impl Remembering<'_> {
    fn confirm(&mut self, sighting: Sighting) {
        if sighting.finding.weight != Weight::Unverified {
            self.confirmed.insert(sighting.fingerprint(), true);
            self.sightings.push(self.material.marked(sighting));
        }
    }

    /// Keeps the reviewer's open findings that it could not have ruled on.
    fn pass_on(&mut self, reviewer: &str, was_considered: impl Fn(&Sighting) -> bool) {
        let own = self.open.iter().map(|open| &open.sighting).filter(|it| it.finding.reviewer == reviewer);
        self.sightings.extend(own.filter(|it| !was_considered(it)).cloned());
    }
}

/// An opinion for each hearing, and what is open afterwards.
pub fn form(
    mut hearings: Vec<Hearing>,
    material: &Material,
    open: &[Open],
    some_pages: bool,
) -> (Vec<Opinion>, Memory) {
    let mut memory = Remembering { material, open, sightings: Vec::new(), confirmed: BTreeMap::new() };
    let is_seated = |open: &&Open| hearings.iter().any(|(seat, _)| seat.name == open.sighting.finding.reviewer);
    memory.sightings.extend(open.iter().filter(|open| !is_seated(open)).map(|open| open.sighting.clone()));

    let judge = hearings.iter().find(|(seat, _)| seat.is_judge());
    let mut judged = judge.map(|hearing| Opinion::of_judge(hearing, some_pages, &mut memory));
    let of_personas = open.iter().map(|open| &open.sighting).filter(|it| it.finding.reviewer != super::roster::JUDGE);
    let of_judge = memory.sightings.iter().filter(|it| memory.confirmed.contains_key(&it.fingerprint()));
    let answers = hearings.iter_mut().flat_map(|(_, answers)| answers.iter_mut().flatten());
    identity::unify(of_personas.chain(of_judge), answers.map(|(_, answer)| &mut answer.found).collect(), material);

    let mut opinions = Vec::new();
    for hearing @ (seat, answers) in &hearings {
        let mut opinion =
            judged.take_if(|_| seat.is_judge()).unwrap_or_else(|| Opinion::of_persona(hearing, &mut memory));
        for (question, answer) in answers.iter().flatten() {
            opinion.calls.extend(answer.reads.iter().map(|read| (question.sheet.name.clone(), read.call.to_string())));
        }
        distinct(&mut opinion.calls);
        (opinion.review.reviewer, opinion.review.optional) = (seat.name.clone(), seat.optional);
        opinion.review.error = answers.as_ref().err().cloned();
        let pages = material.snapshot.manifest.pages.iter().map(|page| &page.name);
        opinion.review.unseen_pages = pages.filter(|page| !seat.wants(page)).cloned().collect();
        opinions.push(opinion);
    }
    let unruled = memory.confirmed.into_iter().filter(|(_, confirmed)| !confirmed).map(|(it, _)| it).collect();
    (opinions, Memory { sightings: memory.sightings, unruled })
}

impl Opinion {
    fn of_judge((seat, answers): &Hearing, some_pages: bool, memory: &mut Remembering) -> Self {
        let Ok(answers) = answers else {
            memory.pass_on(&seat.name, |_| false);
            return Self::default();
        };
        let of_sample = |sample| Vec::from_iter(answers.iter().filter(|(question, _)| question.sample == sample));
        let (samples, material) = (Vec::from_iter((0..seat.samples).map(of_sample)), memory.material);
        let decided = rulings::decide(&samples, material, memory.open, some_pages);
        memory.pass_on(&seat.name, |earlier| {
            let was_decided = decided.iter().any(|it| !it.is_left_open && it.criterion.text == earlier.finding.cause);
            was_decided && (earlier.page.is_empty() || !some_pages || !material.screens_of(&earlier.page).is_empty())
        });
        let mut opinion = Self::default();
        for rulings::Decided { criterion, sighting, .. } in decided {
            opinion.criteria.push(criterion);
            opinion.findings.extend(sighting.as_ref().map(|sighting| sighting.finding.clone()));
            sighting.into_iter().for_each(|sighting| memory.confirm(sighting));
        }
        let [met, partial, missing] = tally(opinion.criteria.iter().map(|criterion| criterion.status));
        opinion.review.summary = format!("Of the criteria, {met} met, {partial} partial and {missing} missing.");
        opinion
    }

    /// A reviewer that failed has no score, but its open findings stand.
    fn of_persona((seat, answers): &Hearing, memory: &mut Remembering) -> Self {
        let (material, mut opinion) = (memory.material, Self::default());
        let pages = Vec::from_iter(material.page_names().into_iter().filter(|page| seat.wants(page)));
        memory.pass_on(&seat.name, |earlier| pages.contains(&earlier.page.as_str()));
        let mut scored = Vec::new();
        for page in pages {
            let mut samples = vec![Vec::new(); seat.samples.into()];
            for (question, answer) in answers.iter().flatten().filter(|(question, _)| question.sheet.page == page) {
                samples[usize::from(question.sample)].push(answer);
            }
            let is_here = |open: &&Open| open.sighting.finding.reviewer == seat.name && open.sighting.page == page;
            for settled in votes::settle(&samples, &Vec::from_iter(memory.open.iter().filter(is_here)), material) {
                opinion.findings.push(settled.sighting.finding.clone());
                match settled.unruled {
                    Some(open) => {
                        memory.confirmed.entry(open.fingerprint.clone()).or_insert(false);
                        memory.sightings.push(open.sighting.clone());
                    }
                    None => memory.confirm(settled.sighting),
                }
            }
            scored.extend(answers.is_ok().then_some((page, samples)));
        }
        opinion.findings.sort_by_key(|finding| std::cmp::Reverse((finding.weight, finding.severity)));
        opinion.score(&scored, seat.persona.scale);
        opinion
    }

    /// A page's words are those of its median sample, so that score, rating and words belong together.
    fn score(&mut self, pages: &[(&str, Vec<Vec<&Answer>>)], scale: Scale) {
        let lowest = |answers: &&Vec<&Answer>| answers.iter().map(|answer| answer.score).min().unwrap_or_default();
        let (mut terms, mut checks, mut level) = (BTreeMap::new(), BTreeMap::new(), 5);
        for (page, samples) in pages {
            let answers = median(samples.iter(), lowest).expect("there is a sample");
            let (score, summary) = (lowest(&answers), Vec::from_iter(answers.iter().map(|it| &*it.summary)).join(" "));
            if self.review.score.is_none_or(|worst| score < worst) {
                self.review.score = Some(score);
                self.review.summary = if pages.len() > 1 { format!("{page}: {summary}") } else { summary.clone() };
                self.samples = samples.iter().map(|answers| lowest(&answers)).collect();
            }
            self.review.page_scores.insert(page.to_string(), score);
            self.summaries.push((page.to_string(), summary));
            self.rechecks.extend(samples.iter().flatten().flat_map(|answer| answer.rechecks.clone()));
            for answer in answers {
                level = answer.level.min(level);
                self.review.decisions.extend(answer.decisions.iter().filter(|it| !it.is_empty()).cloned());
                for (term, is_seen) in &answer.jargon {
                    terms.entry(words(term)).or_insert((term.clone(), false)).1 |= is_seen;
                }
                for check in &answer.checks {
                    let (_, status) =
                        checks.entry(words(&check.subject)).or_insert((check.subject.clone(), check.status));
                    *status = check.status.min(*status);
                }
            }
        }
        for (term, is_seen) in terms.into_values() {
            if is_seen { &mut self.jargon } else { &mut self.unseen_jargon }.push(term);
        }
        distinct(&mut self.review.decisions);
        self.checks = checks.into_values().collect();
        let extremes = self.samples.iter().max().zip(self.samples.iter().min());
        self.review.spread = extremes.filter(|_| self.samples.len() > 1).map(|(max, min)| max - min);
        self.review.rating = self.review.score.map(|_| self.rating(scale, level));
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

fn distinct<T: Clone + Ord>(items: &mut Vec<T>) {
    let mut seen = BTreeSet::new();
    items.retain(|item| seen.insert(item.clone()));
}
