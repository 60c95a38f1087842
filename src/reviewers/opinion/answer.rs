//! A reply about one page, with its citations checked. This is what is stored, so it names elements by their selectors
//! and needs nothing else from the run that paid for it.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    citation::Sight,
    claims::{self, is_same_place, tidy},
    rulings::{self, Checked},
};
use crate::{
    evidence::{Occurrence, Weight, memory::Sighting},
    reviewers::{
        criteria,
        material::{Material, Open},
        persona::Scale,
        question::Question,
        reply::{self, Check, Fate, Recheck, Report},
        screen::words,
        tools::{self, Call, Read, Tool},
    },
};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Answer {
    pub found: Vec<Sighting>,
    /// Open findings that it did not clear.
    pub upheld: Vec<Sighting>,
    /// The fingerprints of those that it cleared.
    pub cleared: Vec<String>,
    /// The fingerprints of those that it was asked about.
    pub asked: Vec<String>,
    /// What it said of each open finding.
    pub rechecks: Vec<Rechecked>,
    pub checks: Vec<Check>,
    /// Each term, and whether it is on the screen.
    pub jargon: Vec<(String, bool)>,
    pub decisions: Vec<String>,
    pub summary: String,
    pub level: u8,
    pub score: u8,
    /// The judge's.
    pub rulings: Vec<Checked>,
    /// The tools that it called.
    pub reads: Vec<Read>,
    /// The shots of other pages that it cites.
    glances: Vec<Read>,
    /// The shots whose dates and ids it rests on, with their exact digests.
    exact: Vec<(String, String)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rechecked {
    pub id: String,
    pub fate: Fate,
    pub explanation: String,
    /// It was ruled fixed, but nothing that it rests on has changed.
    pub overruled: bool,
}

impl Answer {
    /// The answer to each of `questions`, or what is wrong with `reply`.
    pub fn read(reply: &Value, questions: &[&Question], sight: &Sight) -> Result<Vec<Self>, String> {
        let names: Vec<&str> = questions.iter().map(|question| question.sheet.name.as_str()).collect();
        let mut answers = match sight.seat.is_judge() {
            true => Self::of_judge(reply, &names, questions, sight)?,
            false => Self::of_persona(reply, &names, questions, sight)?,
        };
        for (answer, question) in answers.iter_mut().zip(questions) {
            let places = answer.rulings.iter().filter_map(|ruling| ruling.at.as_ref());
            let glance = |at: &Occurrence| {
                let call = Call { tool: Tool::Zoom, target: at.shot.clone(), query: String::new(), from: 0 };
                Read { identity: likeness_of(&call.target, sight.material), call }
            };
            answer.glances = places.filter(|at| at.page != question.sheet.page).map(glance).collect();
        }
        Ok(answers)
    }

    fn of_judge(reply: &Value, names: &[&str], questions: &[&Question], sight: &Sight) -> Result<Vec<Self>, String> {
        let ids = Vec::from_iter(questions[0].criteria.iter().map(|&index| criteria::id(index)));
        let mut answers = Vec::new();
        for (page, question) in reply::rulings(reply, names, &ids)?.into_iter().zip(questions) {
            let index =
                |id: &String| question.criteria[ids.iter().position(|asked| asked == id).expect("it was asked")];
            let rulings = page
                .rulings
                .iter()
                .map(|ruling| rulings::check(index(&ruling.criterion), ruling, &question.sheet.page, sight));
            let rulings: Vec<Checked> = rulings.collect::<Result<_, _>>()?;
            let shots = question.sheet.part.shots.iter().filter(|_| rulings.iter().any(|ruling| ruling.about_dates));
            let exact = shots.filter_map(|shot| Some((shot.clone(), sight.material.screen(shot)?.exact_digest())));
            answers.push(Self { exact: exact.collect(), rulings, ..Self::default() });
        }
        Ok(answers)
    }

    fn of_persona(reply: &Value, names: &[&str], questions: &[&Question], sight: &Sight) -> Result<Vec<Self>, String> {
        let reports = reply::reports(reply, names, matches!(sight.seat.persona.scale, Scale::Grade | Scale::Stars))?;
        let mut answers = Vec::from_iter(reports.iter().zip(questions).map(|(it, asked)| Self::of(it, asked, sight)));
        for (own, claim) in reports.iter().enumerate().flat_map(|(own, it)| it.findings.iter().map(move |it| (own, it)))
        {
            // A finding is kept with the page that it is on, whichever entry it came in.
            let screen = claim.at.shot.as_ref().and_then(|shot| sight.material.screen(shot.trim()));
            let is_there =
                |index: &usize| screen.is_some_and(|screen| screen.shot.page == questions[*index].sheet.page);
            let index = [own].into_iter().chain(0..questions.len()).find(is_there).unwrap_or(own);
            answers[index].found.push(sight.material.marked(claims::check(claim, &questions[index].sheet.page, sight)));
        }
        Ok(answers)
    }

    /// All but the new findings.
    fn of(report: &Report, question: &Question, sight: &Sight) -> Self {
        let screens = sight.material.screens_of(&question.sheet.page);
        let terms = report.jargon.iter().filter(|term| !words(term).is_empty());
        let mut answer = Self {
            checks: report.checks.iter().map(|it| Check { subject: tidy(&it.subject), status: it.status }).collect(),
            jargon: terms.map(|term| (tidy(term), screens.iter().any(|it| !it.find(term).is_empty()))).collect(),
            decisions: report.decisions.iter().map(|decision| tidy(decision)).collect(),
            summary: tidy(&report.summary),
            level: report.level.unwrap_or(1).clamp(1, 5),
            score: report.score,
            asked: question.open.iter().map(|open| open.fingerprint.clone()).collect(),
            ..Self::default()
        };
        for open in &question.open {
            let rulings = report.rulings.iter().filter(|ruling| ruling.id.trim().eq_ignore_ascii_case(&open.id));
            let ruling = rulings.min_by_key(|ruling| ruling.status);
            match ruling.map(|ruling| ruling.status) {
                Some(Fate::Fixed) if !open.held => answer.cleared.push(open.fingerprint.clone()),
                Some(Fate::Open) => answer.upheld.push(upheld(open, ruling, sight)),
                _ => answer.upheld.extend(open.held.then(|| upheld(open, None, sight))),
            }
            answer.rechecks.extend(ruling.map(|ruling| Rechecked {
                id: open.id.clone(),
                fate: ruling.status,
                explanation: tidy(&ruling.explanation),
                overruled: open.held && ruling.status == Fate::Fixed,
            }));
        }
        answer
    }

    /// Whether it says what has become of `open`.
    fn settles(&self, open: &Open) -> bool {
        let mut seen = self.found.iter().chain(&self.upheld);
        open.held || self.cleared.contains(&open.fingerprint) || seen.any(|it| it.fingerprint() == open.fingerprint)
    }

    /// The open findings that it passes over in silence.
    pub fn silent_on<'a>(&self, question: &Question<'a>) -> Vec<&'a Open> {
        let is_silent = |open: &&Open| !self.settles(open) && self.rechecks.iter().all(|it| it.id != open.id);
        question.open.iter().copied().filter(is_silent).collect()
    }

    /// Takes from `second` its new findings and the rulings that this one lacks. It is no second chance for the rest.
    pub fn complete(&mut self, second: Self, question: &Question) {
        for Open { id, fingerprint, .. } in self.silent_on(question) {
            self.upheld.extend(second.upheld.iter().filter(|it| it.fingerprint() == *fingerprint).cloned());
            self.cleared.extend(second.cleared.iter().filter(|it| *it == fingerprint).cloned());
            self.rechecks.extend(second.rechecks.iter().filter(|it| it.id == *id).cloned());
        }
        self.found.extend(second.found);
        self.reads = second.reads;
    }

    /// Takes the place of `earlier`, which was about the same pixels. Only a finding that came or went may move the score,
    /// or an edit to any file that a tool had read would be another chance to reach `minScore`.
    pub fn follow(&mut self, earlier: &Self) {
        if self.cleared.is_empty() && (self.found.is_empty() || self.score > earlier.score) {
            (self.score, self.level, self.summary) = (earlier.score, earlier.level, earlier.summary.clone());
        }
    }

    /// Whether an earlier run's answer still holds, given that its page is the same.
    pub fn holds(&self, question: &Question, material: &Material) -> bool {
        let mut verified = self.found.iter().chain(&self.upheld).filter(|it| it.finding.weight != Weight::Unverified);
        question.open.iter().all(|open| self.settles(open))
            && self.exact.iter().all(|(shot, was)| material.screen(shot).is_some_and(|it| it.exact_digest() == *was))
            && self.glances.iter().all(|read| likeness_of(&read.call.target, material) == read.identity)
            && verified.all(|sighting| material.mark(sighting) == sighting.mark)
            && self.reads.iter().all(|read| tools::run(&read.call, question.seat, material).identity == read.identity)
    }
}

fn likeness_of(shot: &str, material: &Material) -> String {
    material.screen(shot).map(|screen| screen.likeness.digest.clone()).unwrap_or_default()
}

/// The open finding at the place where the ruling sees it. A ruling may raise its severity, and cannot lower it.
fn upheld(open: &Open, ruling: Option<&Recheck>, sight: &Sight) -> Sighting {
    let mut sighting = sight.material.relocated(&open.sighting);
    let finding = &mut sighting.finding;
    finding.severity = ruling.and_then(|ruling| ruling.severity).unwrap_or(finding.severity).max(finding.severity);
    let now = ruling.filter(|_| !open.held).and_then(|ruling| sight.locate(&ruling.at)).map(|cited| cited.at);
    let is_elsewhere = |now: &Occurrence| !finding.occurrences.iter().any(|at| is_same_place(at, now));
    if let Some(now) = now.filter(|now| now.selector.is_some()).filter(is_elsewhere) {
        let replaced = Vec::from_iter(finding.occurrences.drain(..finding.occurrences.len().min(1))).pop();
        let (detail, source) = replaced.map(|at| (at.detail, at.source)).unwrap_or_default();
        finding.occurrences.insert(0, Occurrence { detail, source, ..now });
    }
    sight.material.marked(sighting)
}
