//! Turns a briefing and a snapshot into questions. A question is about one page, so its answer lasts for as long as that
//! page does. Those that have no answer yet are asked a few to a request (`batch`).

mod batch;
mod circumstances;
mod exhibits;
mod parts;
mod piece;

use std::{collections::BTreeSet, sync::Arc};

pub use batch::Batch;
pub use circumstances::Circumstances;
pub use exhibits::heading;
pub use parts::fit;
pub use piece::{Piece, encode, pictures_of_mockup, render, tokens_in};
use serde_json::json;

use self::{exhibits::View, parts::Part};
use super::{
    Briefing, criteria,
    likeness::digest,
    material::{Material, Open},
    persona::{Evidence, Viewports},
    provider::{token_limits, tool_limit},
    roster::{self, Seat},
    tools::{self, Tool},
};
use crate::base::{Failure, Reason};

/// Few enough that each gets attention, and that the reply stays small.
const CRITERIA_PER_QUESTION: usize = 30;
/// Room for the schema and a request for repair.
const SCHEMA_TOKENS: u32 = 700;
/// Room for a page's title, and for the task.
const TASK_TOKENS: u32 = 150;
/// The name under which several pages are judged as one.
const TOGETHER: &str = "together";

/// The evidence that one question is about: a page, a part of a long one, or the pages that a criterion spans.
pub struct Sheet {
    /// What the reply calls it.
    pub name: String,
    /// Empty for several pages together.
    pub page: String,
    pub part: Part,
    identity: String,
}

#[derive(Clone)]
pub struct Question<'a> {
    pub seat: &'a Seat,
    pub sample: u8,
    pub sheet: Arc<Sheet>,
    /// For the judge, the indices of the criteria to rule on.
    pub criteria: Vec<usize>,
    /// The reviewer's own open findings there.
    pub open: Vec<&'a Open>,
    /// Identifies all but the sample and the open findings.
    identity: String,
}

impl Question<'_> {
    /// Identifies the answer of `model` to this question.
    pub fn digest(&self, model: &str) -> String {
        digest([&self.identity, &self.sample.to_string(), model])
    }
}

pub struct Planner<'a> {
    pub material: &'a Material<'a>,
    briefing: &'a Briefing,
    circumstances: &'a Circumstances<'a>,
    open: &'a [Open],
    /// The start of every request to a persona, and of every one to the judge.
    rules: [Arc<str>; 2],
}

impl<'a> Planner<'a> {
    pub fn new(
        briefing: &'a Briefing,
        material: &'a Material,
        circumstances: &'a Circumstances,
        open: &'a [Open],
    ) -> Self {
        let rules = [include_str!("reviewing.md"), ""].map(|own| shared_prompt(briefing, own).into());
        Self { material, briefing, circumstances, open, rules }
    }

    pub fn notes(&self) -> Vec<String> {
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

    /// `None` if this run leaves out all of the reviewer's pages on purpose.
    pub fn questions(&self, seat: &'a Seat) -> Option<Result<Vec<Question<'a>>, Failure>> {
        let pages: Vec<&str> = self.material.page_names().into_iter().filter(|page| seat.wants(page)).collect();
        if pages.is_empty() {
            let (wanted, there) = (seat.persona.pages.join(", "), self.material.page_names().join(", "));
            let message =
                format!("{} asks for the pages {wanted}, and the snapshot has {there}. Correct its pages.", seat.name);
            let is_meant = self.circumstances.left_out(|flow| seat.wants(flow));
            return (!is_meant).then(|| Err(Failure::new(Reason::ReviewerHasNoPages, message)));
        }
        let sheets = pages.iter().map(|page| self.sheets(seat, page)).collect::<Result<Vec<_>, _>>();
        let criteria = Vec::from_iter((0..self.briefing.criteria.len()).filter(|_| seat.is_judge()));
        Some(sheets.map(|sheets| self.about(seat, &sheets.concat(), &criteria)))
    }

    /// Questions on `criteria` about `pages` at once. `notes` has what the judge saw on each by itself, and serves for
    /// any that the request has no room for.
    pub fn together(&self, judge: &'a Seat, criteria: &[usize], pages: &[&str], notes: String) -> Vec<Question<'a>> {
        let room = self.room(judge);
        let notes = Piece::text(crate::evidence::text::clip(&notes, room as usize / 2));
        let (mut part, mut identity, mut left_out) = (Part::default(), Vec::new(), Vec::new());
        for viewports in [Viewports::All, Viewports::Widest] {
            let view = View { viewports, ..self.view(judge) };
            (part, identity) = (Part { pieces: vec![notes.clone()], shots: Vec::new() }, Vec::new());
            left_out.clear();
            for (name, page) in pages.iter().map(|name| (*name, view.page(self.material, name, &[]))) {
                let Part { pieces, shots } = page.whole();
                let joined = [part.pieces.as_slice(), &pieces].concat();
                if fit(&Piece::without_repeats(&joined), room) {
                    part.pieces = joined;
                    part.shots.extend(shots);
                } else {
                    left_out.push(name);
                }
                identity.push(page.identity);
            }
            if left_out.is_empty() {
                break;
            }
        }
        if !left_out.is_empty() {
            let names = crate::evidence::text::clip(&left_out.join(", "), 200);
            part.pieces.push(Piece::text(format!("There is no room for {names}. Only the notes tell of them.")));
        }
        let sheet = Sheet { name: TOGETHER.into(), page: String::new(), part, identity: digest(identity) };
        self.about(judge, &[sheet.into()], criteria)
    }

    /// In an order in which neighbours can share a request.
    fn about(&self, seat: &'a Seat, sheets: &[Arc<Sheet>], criteria: &[usize]) -> Vec<Question<'a>> {
        let prompt = digest([&**self.rules(seat), &seat.name, &seat.persona.prompt, &self.instructions(seat)]);
        let groups =
            if criteria.is_empty() { vec![criteria] } else { criteria.chunks(CRITERIA_PER_QUESTION).collect() };
        let mut questions = Vec::new();
        for (criteria, sample) in groups.into_iter().flat_map(|group| (0..seat.samples).map(move |it| (group, it))) {
            questions.extend(sheets.iter().map(|sheet| Question {
                seat,
                sample,
                sheet: sheet.clone(),
                criteria: criteria.into(),
                open: self.open_on(seat, &sheet.page).filter(|open| self.belongs(open, sheet)).collect(),
                identity: digest([&prompt, &sheet.identity, &format!("{criteria:?}")]),
            }));
        }
        questions
    }

    /// The judge rules on every criterion anyway.
    fn open_on(&self, seat: &'a Seat, page: &str) -> impl Iterator<Item = &'a Open> {
        let own = self.open.iter().filter(|open| open.sighting.finding.reviewer == seat.name && !seat.is_judge());
        own.filter(move |open| open.sighting.page == page)
    }

    /// Of a page in parts, those that have the finding's shot are asked about it.
    fn belongs(&self, open: &Open, sheet: &Sheet) -> bool {
        let at = open.sighting.finding.occurrences.first();
        let shot = at.and_then(|at| self.material.screen(&at.shot)).filter(|screen| screen.shot.page == sheet.page);
        sheet.name == sheet.page || shot.is_none_or(|screen| sheet.part.shots.contains(&screen.shot.id))
    }

    fn sheets(&self, seat: &'a Seat, name: &str) -> Result<Vec<Arc<Sheet>>, Failure> {
        let places = self.open_on(seat, name).filter(|open| !open.held).flat_map(|it| &it.sighting.finding.occurrences);
        let page = self.view(seat).page(self.material, name, &Vec::from_iter(places.map(|at| at.shot.as_str())));
        let room = self.room(seat);
        // A fifth is kept for what tools may bring, if it can be spared.
        let spared = if self.tools(seat).is_empty() { room } else { room - room / 5 };
        let parts = page.split(spared).or_else(|_| page.split(room)).map_err(|lacking| {
            let limit = token_limits(&self.briefing.model).0;
            let message = format!(
                "the persona, documents and mock-ups of {} leave no room for a screenshot in a request of {limit} tokens. \
                 Raise model.maxTokensPerRequest to {} or more, or shorten them.",
                seat.name,
                limit.max(self.fixed_tokens(seat)) + lacking
            );
            Failure::new(Reason::ModelRequestTooLarge, message)
        })?;
        let count = parts.len();
        let sheet = |(index, part): (usize, Part)| {
            let (called, identity) = match count {
                1 => (name.to_owned(), page.identity.clone()),
                _ => (
                    format!("{name}, part {}", index + 1),
                    format!("{} {index} {room} {:?}", page.identity, part.shots),
                ),
            };
            Arc::new(Sheet { name: called, page: name.into(), part, identity })
        };
        Ok(parts.into_iter().enumerate().map(sheet).collect())
    }

    fn rules(&self, seat: &Seat) -> &Arc<str> {
        &self.rules[usize::from(seat.is_judge())]
    }

    /// The reviewers who must get the same evidence in the same parts as `seat`, to share their screens.
    fn alike<'s>(&'s self, seat: &'s Seat) -> Vec<&'s Seat> {
        match self.briefing.model.share_screens && !seat.is_judge() {
            true => self.briefing.seats.iter().filter(|seat| !seat.is_judge()).collect(),
            false => vec![seat],
        }
    }

    pub fn tools(&self, seat: &Seat) -> BTreeSet<Tool> {
        let allowed = seat.persona.tools.iter().filter(|_| tool_limit(&self.briefing.model) > 0);
        allowed.copied().filter(|tool| tool.is_available(self.material)).collect()
    }

    /// A reviewer who cannot ask for more is shown everything.
    fn view(&self, seat: &Seat) -> View<'a> {
        let (alike, Briefing { model, mockups, .. }) = (self.alike(seat), self.briefing);
        let reduced = alike.iter().all(|seat| self.tools(seat).contains(&Tool::Zoom));
        let viewports = alike.iter().map(|seat| seat.persona.viewports).max().filter(|_| reduced);
        let evidence = if model.share_screens { Evidence::all() } else { seat.persona.evidence.clone() };
        let viewports = viewports.unwrap_or(Viewports::All);
        View { evidence, viewports, reduced, mockups, circumstances: self.circumstances }
    }

    /// What is said to a reviewer after the evidence, whatever that is.
    fn instructions(&self, seat: &Seat) -> String {
        let (tools, limit) = (self.tools(seat), tool_limit(&self.briefing.model));
        let tools = if tools.is_empty() { String::new() } else { tools::instructions(&tools, limit) + "\n\n" };
        match seat.is_judge() {
            true => tools,
            false => format!("{tools}Review these screens. {}", seat.persona.scale.instruction()),
        }
    }

    fn remark_tokens(&self) -> u32 {
        (token_limits(&self.briefing.model).0 / 50).clamp(150, 1000)
    }

    /// The most that a request holds beside its evidence and its open findings.
    fn fixed_tokens(&self, seat: &Seat) -> u32 {
        let own = |seat: &Seat| tokens_in(&seat.persona.prompt) + tokens_in(&self.instructions(seat));
        let own = self.alike(seat).into_iter().map(own).max().unwrap_or_default();
        tokens_in(self.rules(seat)) + own + self.remark_tokens() + SCHEMA_TOKENS + TASK_TOKENS
    }

    fn room(&self, seat: &Seat) -> u32 {
        token_limits(&self.briefing.model).0.saturating_sub(self.fixed_tokens(seat))
    }
}

fn shared_prompt(briefing: &Briefing, own_rules: &str) -> String {
    let mut prompt = [include_str!("rules.md"), own_rules].concat();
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
