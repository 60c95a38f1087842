//! Puts questions into requests. Several pages share one, so that the rules and the persona are not paid for with each.

use std::sync::Arc;

use serde_json::json;

use super::{Piece, Planner, Question, SCHEMA_TOKENS, fit, parts, tokens_in};
use crate::{
    evidence::{
        memory::{CRITERION, Sighting},
        text::clip,
    },
    reviewers::{criteria, likeness::digest, material::Open, roster::Seat},
};

/// With more, a model attends less to each, and the first run is hardly cheaper.
const PAGES_PER_REQUEST: usize = 4;

/// One request's questions. They are for the same reviewer and sample.
pub struct Batch<'a> {
    pub questions: Vec<&'a Question<'a>>,
    pub system: Vec<Arc<str>>,
    pub evidence: Vec<Piece>,
    pub task: Vec<Piece>,
}

impl Batch<'_> {
    pub fn seat(&self) -> &Seat {
        self.questions[0].seat
    }

    /// An estimate, on the high side, of all but the evidence and the task.
    pub fn prompt_tokens(&self) -> u32 {
        self.system.iter().map(|text| tokens_in(text)).sum::<u32>() + SCHEMA_TOKENS
    }

    pub fn tokens(&self) -> u32 {
        self.prompt_tokens() + parts::tokens(self.evidence.iter().chain(&self.task))
    }

    /// Identifies the request up to the end of the evidence.
    pub fn prefix(&self) -> String {
        let sheets = self.questions.iter().map(|question| question.sheet.identity.as_str());
        digest(self.system.iter().map(|text| &**text).chain(sheets))
    }
}

impl Planner<'_> {
    /// The batches have the questions in the same order.
    pub fn batches<'q>(&self, questions: &[&'q Question<'q>]) -> Vec<Batch<'q>> {
        let mut groups: Vec<Vec<&Question>> = Vec::new();
        for &question in questions {
            let can_join = |group: &&mut Vec<&'q Question<'q>>| {
                let (first, joined) = (group[0], [group.as_slice(), &[question]].concat());
                let is_alike = (&first.seat.name, first.sample, &first.criteria)
                    == (&question.seat.name, question.sample, &question.criteria);
                // A third of the room is left for open findings and for what tools bring.
                is_alike && joined.len() <= PAGES_PER_REQUEST && fit(&evidence(&joined), self.room(first.seat) / 3 * 2)
            };
            match groups.last_mut().filter(can_join) {
                Some(group) => group.push(question),
                None => groups.push(vec![question]),
            }
        }
        groups.into_iter().map(|group| self.batch(group)).collect()
    }

    fn batch<'q>(&self, questions: Vec<&'q Question<'q>>) -> Batch<'q> {
        let Question { seat, criteria, sheet, .. } = questions[0];
        let (mut system, mut task) = (vec![self.rules(seat).clone()], Vec::new());
        match self.briefing.model.share_screens {
            true => task.push(format!("The evidence ends here. Your role:\n\n{}", seat.persona.prompt)),
            false => system.push(seat.persona.prompt.as_str().into()),
        }
        let shots = questions.iter().flat_map(|question| &question.sheet.part.shots);
        let pages = Vec::from_iter(shots.filter_map(|shot| Some(self.material.screen(shot)?.shot.page.as_str())));
        let others = self.material.page_names().into_iter().filter(|page| seat.wants(page) && !pages.contains(page));
        task.push(self.circumstances.remark(seat, &pages, &Vec::from_iter(others), self.remark_tokens()));
        for question in questions.iter().filter(|question| !question.open.is_empty()) {
            let lines: String = question.open.iter().map(|open| self.describe(open)).collect();
            task.push(format!("Your open findings on {}:{lines}", question.sheet.name));
        }
        if questions.iter().any(|Question { sheet, .. }| !sheet.page.is_empty() && sheet.name != sheet.page) {
            task.push(
                "A part is only some of its page. Call nothing missing that may be in another. An open finding is \
                 `fixed` for a part that does not show it."
                    .into(),
            );
        }
        task.extend(self.unmet(criteria, &pages));
        let ids = Vec::from_iter(criteria.iter().map(|&index| criteria::id(index))).join(", ");
        task.push(match (seat.is_judge(), sheet.page.is_empty()) {
            (false, _) => self.instructions(seat),
            (true, false) => format!("{}Rule on {ids}.", self.instructions(seat)),
            (true, true) => format!(
                "{}Rule on {ids}. These are their pages together, so give one entry. List in `not_concerned` \
                 any that even they cannot decide.",
                self.instructions(seat)
            ),
        });
        Batch { system, evidence: evidence(&questions), task: vec![Piece::text(task.join("\n\n"))], questions }
    }

    /// Reminds the judge of those of `criteria` that were not met on `pages`.
    fn unmet(&self, criteria: &[usize], pages: &[&str]) -> Option<String> {
        let mut lines = String::new();
        for Open { id, sighting: Sighting { finding, page, .. }, .. } in self.open {
            let index = criteria
                .iter()
                .find(|&&index| finding.rule == CRITERION && self.material.criteria[index] == finding.cause);
            let seen = json!(clip(finding.measurement.as_deref().unwrap_or_default(), 400));
            let index = index.filter(|_| pages.contains(&page.as_str()));
            lines.extend(index.map(|&index| format!("\n- {id}, {} on {page}: {seen}", criteria::id(index))));
        }
        (!lines.is_empty())
            .then(|| format!("These were not met earlier. Rule `met` only if you see what has changed:{lines}"))
    }

    fn describe(&self, open: &Open) -> String {
        let finding = &open.sighting.finding;
        let places = finding.occurrences.iter().take(3).map(|at| match (self.material.item(at), &at.selector) {
            (Some((_, item)), _) => format!("{} e{}", at.shot, item + 1),
            (None, Some(selector)) => format!("{}, where it was {}", at.shot, json!(clip(selector, 120))),
            (None, None) => at.shot.clone(),
        });
        // One element may have had several defects, and it is fixed only when all are.
        let details = finding.occurrences.iter().filter_map(|at| at.detail.as_ref()).take(3);
        let words = [&finding.description].into_iter().chain(details).map(|words| json!(clip(words, 400)).to_string());
        let (places, words) = (Vec::from_iter(places).join("; "), Vec::from_iter(words).join(" "));
        let source = finding.occurrences.iter().find_map(|at| at.source.as_ref()).map(|line| format!("; {line}"));
        format!("\n- {} ({}, {places}{}): {words}", open.id, finding.severity, source.unwrap_or_default())
    }
}

fn evidence(questions: &[&Question]) -> Vec<Piece> {
    let titled = |question: &&Question| {
        let title = Piece::text(format!("# Page {}", question.sheet.name));
        [&[title], question.sheet.part.pieces.as_slice()].concat()
    };
    Piece::without_repeats(&Vec::from_iter(questions.iter().flat_map(titled)))
}
