//! Turns a briefing and a snapshot into the questions that the model is asked, each the size of one request.

mod circumstances;
mod exhibits;
mod parts;
mod piece;

use std::sync::Arc;

pub use circumstances::Circumstances;
pub use parts::Part;
pub use piece::{Piece, encode, pictures_of_mockup, render, tokens_in};
use serde_json::json;
use sha2::{Digest, Sha256};

use self::exhibits::Material;
use super::{
    Briefing, criteria,
    persona::{Evidence, Scale},
    provider::token_limits,
    reply::Expected,
    roster::{self, Seat},
    screen::Screen,
};
use crate::{
    base::{Failure, Reason},
    evidence::Snapshot,
};

/// Few enough that each gets attention, and that the schema and the reply stay small.
const CRITERIA_PER_QUESTION: usize = 15;
/// Room for the task, the schema and a request for repair.
const TASK_TOKENS: u32 = 700;

/// One request, once.
#[derive(Clone)]
pub struct Question {
    pub reviewer: String,
    pub optional: bool,
    pub sample: u8,
    pub system: Vec<Arc<str>>,
    pub part: Arc<Part>,
    /// What follows the evidence.
    pub task: Vec<Piece>,
    pub expected: Expected,
}

impl Question {
    /// An estimate, on the high side.
    pub fn tokens(&self) -> u32 {
        let system: u32 = self.system.iter().map(|text| tokens_in(text)).sum();
        system + self.part.tokens() + self.task.iter().map(|piece| piece.tokens).sum::<u32>() + TASK_TOKENS
    }

    /// Identifies the request up to the end of the evidence.
    pub fn prefix(&self) -> String {
        digest(self.system.iter().chain(self.part.pieces.iter().map(|piece| &piece.identity)).map(|text| &**text))
    }

    /// Identifies the reply of `model` to this question.
    pub fn digest(&self, model: &str) -> String {
        let own = [self.prefix(), self.reviewer.clone(), self.sample.to_string(), self.expected.schema().to_string()];
        digest(own.iter().map(String::as_str).chain([model]).chain(self.task.iter().map(|piece| &*piece.identity)))
    }
}

fn digest<'a>(texts: impl Iterator<Item = &'a str>) -> String {
    let hash =
        texts.fold(Sha256::new(), |hash, text| hash.chain_update((text.len() as u64).to_le_bytes()).chain_update(text));
    hex::encode(hash.finalize())
}

pub struct Questions<'a> {
    /// Each reviewer's in a row.
    pub questions: Vec<Question>,
    /// Each reviewer, with the number of its questions or the reason why it cannot be asked.
    pub hearings: Vec<(&'a Seat, Result<usize, Failure>)>,
    pub notes: Vec<String>,
}

impl<'a> Questions<'a> {
    pub fn new(briefing: &'a Briefing, snapshot: &Snapshot, screens: &[Screen], circumstances: &Circumstances) -> Self {
        let material = Material { snapshot, screens, measured: circumstances.measured, mockups: &briefing.mockups };
        let planner = Planner { briefing, shared: shared_prompt(briefing).into(), material, circumstances };
        let mut all = Self { questions: Vec::new(), hearings: Vec::new(), notes: planner.notes() };
        for seat in &briefing.seats {
            let pages: Vec<&str> = planner.material.page_names().into_iter().filter(|page| seat.wants(page)).collect();
            if pages.is_empty() && circumstances.left_out(|flow| seat.wants(flow)) {
                all.notes.push(format!("{} was not asked: none of its pages is in this run.", seat.name));
                continue;
            }
            let asked = planner.questions(seat, &pages).map(|(parts, questions)| {
                if parts > 1 {
                    all.notes.push(format!("{} saw the snapshot in {parts} parts, which were merged.", seat.name));
                }
                let count = questions.len();
                all.questions.extend(questions);
                count
            });
            all.hearings.push((seat, asked));
        }
        all
    }
}

/// The start of every request of a run.
fn shared_prompt(briefing: &Briefing) -> String {
    let mut prompt = include_str!("rules.md").to_owned();
    for (name, text) in &briefing.documents {
        prompt += &format!("\n<document name={}>\n{text}\n</document>\n", json!(name));
    }
    if !briefing.criteria.is_empty() {
        prompt += "\nThe product's acceptance criteria:\n";
    }
    prompt
        .extend(briefing.criteria.iter().enumerate().map(|(index, text)| format!("{}: {text}\n", criteria::id(index))));
    prompt
}

struct Planner<'a> {
    briefing: &'a Briefing,
    shared: Arc<str>,
    material: Material<'a>,
    circumstances: &'a Circumstances<'a>,
}

impl Planner<'_> {
    fn notes(&self) -> Vec<String> {
        let (pages, mut notes) = (self.material.page_names(), Vec::new());
        if self.material.screens.iter().all(|screen| screen.shot.evidence.is_none()) {
            notes.push(
                "The snapshot has no layout evidence, so no reviewer's citation of the screen can be verified.".into(),
            );
        }
        let is_unknown = |pattern: &str| {
            let fits = |page: &str| roster::matches(pattern, page);
            !self.circumstances.left_out(fits) && !pages.iter().any(|page| fits(page))
        };
        for (page, _) in self.briefing.mockups.iter().filter(|(page, _)| is_unknown(page)) {
            notes.push(format!("The mock-up of {page} was not used: the snapshot has no such page."));
        }
        for seat in &self.briefing.seats {
            let unknown = seat.persona.pages.iter().filter(|page| is_unknown(page));
            notes.extend(
                unknown.map(|page| format!("{} asks for the page {page}, which the snapshot lacks.", seat.name)),
            );
        }
        notes
    }

    /// The number of parts, and the questions.
    fn questions(&self, seat: &Seat, pages: &[&str]) -> Result<(usize, Vec<Question>), Failure> {
        let parts = self.parts(seat, pages)?;
        let persona: Arc<str> = seat.persona.prompt.as_str().into();
        let (system, introduction) = match self.briefing.model.share_screens {
            true => (
                vec![self.shared.clone()],
                Some(Piece::text(format!("The evidence ends here. Your role:\n\n{persona}"))),
            ),
            false => (vec![self.shared.clone(), persona], None),
        };
        let (count, mut questions) = (parts.len(), Vec::new());
        for part in parts.into_iter().map(Arc::new) {
            let shots: Vec<String> =
                part.shots.iter().map(|&shot| self.material.screens[shot].shot.id.clone()).collect();
            let manifest = &self.material.snapshot.manifest;
            let remark =
                self.circumstances.remark(manifest, &seat.name, &seat.persona.evidence, &shots, self.remark_tokens());
            let extent = if count > 1 {
                "These are only some of the application's screens, and a long one may go on in another part. \
                 Call nothing missing that may be there. "
            } else {
                ""
            };
            for (task, expected) in self.tasks(seat, &shots) {
                let task = introduction.iter().cloned().chain([remark.clone(), Piece::text(format!("{extent}{task}"))]);
                let question = Question {
                    reviewer: seat.name.clone(),
                    optional: seat.optional,
                    sample: 0,
                    system: system.clone(),
                    part: part.clone(),
                    task: task.collect(),
                    expected,
                };
                questions.extend((0..seat.samples).map(|sample| Question { sample, ..question.clone() }));
            }
        }
        Ok((count, questions))
    }

    fn remark_tokens(&self) -> u32 {
        (token_limits(&self.briefing.model).0 / 50).clamp(150, 1000)
    }

    fn parts(&self, seat: &Seat, pages: &[&str]) -> Result<Vec<Part>, Failure> {
        if pages.is_empty() {
            let (wanted, there) = (seat.persona.pages.join(", "), self.material.page_names().join(", "));
            let message =
                format!("{} asks for the pages {wanted}, and the snapshot has {there}. Correct its pages.", seat.name);
            return Err(Failure::new(Reason::ReviewerHasNoPages, message));
        }
        let Briefing { model, seats, .. } = self.briefing;
        // To share their screens, reviewers must get the same evidence in the same parts.
        let (wanted, alike) = match model.share_screens {
            true => (Evidence::all(), seats.as_slice()),
            false => (seat.persona.evidence.clone(), std::slice::from_ref(seat)),
        };
        let persona = alike.iter().map(|seat| tokens_in(&seat.persona.prompt)).max().unwrap_or_default();
        let (limit, fixed) =
            (token_limits(model).0, tokens_in(&self.shared) + persona + self.remark_tokens() + TASK_TOKENS + 150);
        let pages = pages.iter().map(|page| self.material.page(page, &wanted)).collect::<Result<Vec<_>, _>>()?;
        parts::pack(&pages, limit.saturating_sub(fixed)).map_err(|lacking| {
            let message = format!(
                "the persona, documents and mock-ups of {} leave no room for a screenshot in a request of {limit} tokens. \
                 Raise model.maxTokensPerRequest to {} or more, or shorten them.",
                seat.name,
                limit.max(fixed) + lacking
            );
            Failure::new(Reason::ModelRequestTooLarge, message)
        })
    }

    fn tasks(&self, seat: &Seat, shots: &[String]) -> Vec<(String, Expected)> {
        if !seat.is_judge() {
            let scale = seat.persona.scale;
            let needs_level = matches!(scale, Scale::Grade | Scale::Stars);
            return vec![(format!("Review these screens. {}", scale.instruction()), Expected::Review { needs_level })];
        }
        let ids: Vec<String> = (0..self.briefing.criteria.len()).map(criteria::id).collect();
        let task = |ids: &[String]| {
            let text =
                format!("Rule on {}. Your reply has one key for each, and no findings or score.", ids.join(", "));
            (text, Expected::Rulings { criteria: ids.to_vec(), shots: shots.to_vec() })
        };
        ids.chunks(CRITERIA_PER_QUESTION).map(task).collect()
    }
}
