//! What a reviewer is told about the run. Most of it is new every night, so it is no part of a reply's digest.

use serde_json::json;

use super::piece::BYTES_PER_TOKEN;
use crate::{
    api::baseline::BaselineSpec,
    evidence::{
        Finding, Shot,
        comparison::{ChangeState, Comparison},
        memory::Sighting,
        run::ScoreRow,
        text::clip,
    },
    reviewers::{Source, persona::Evidence, roster::Seat},
};

#[derive(Default)]
pub struct Circumstances<'a> {
    /// The inspector's findings.
    pub measured: &'a [Finding],
    pub comparison: Option<&'a Comparison>,
    pub history: &'a [ScoreRow],
    /// The reviewers' open findings, each with its issue's id.
    pub open: &'a [(String, Sighting)],
    pub source: Option<&'a Source>,
    /// Says on which pages another date or id is a change.
    pub baseline: Option<&'a BaselineSpec>,
    /// Whether a request chose this run's pages.
    pub chosen_pages: bool,
    /// The flows that a pull request's diff left out.
    pub skipped: &'a [String],
}

impl Circumstances<'_> {
    /// Whether this run has only some of the spec's pages and flows.
    pub(in crate::reviewers) fn some_pages(&self) -> bool {
        self.chosen_pages || !self.skipped.is_empty()
    }

    /// Whether this run may lack what `wanted` accepts on purpose, as opposed to its name being mistyped.
    pub(super) fn left_out(&self, wanted: impl Fn(&str) -> bool) -> bool {
        self.chosen_pages || self.skipped.iter().any(|flow| wanted(flow))
    }

    pub(super) fn has_changed(&self, shot: &Shot) -> bool {
        let mut changes = self.comparison.iter().flat_map(|comparison| &comparison.shots);
        changes.any(|change| change.shot == shot.id && change.state == ChangeState::Changed)
    }

    /// A remark of at most `tokens` for a reviewer who is shown `pages` and not the `others`.
    pub(super) fn remark(&self, seat: &Seat, pages: &[&str], others: &[&str], tokens: u32) -> String {
        let (reviewer, wanted) = (seat.name.as_str(), &seat.persona.evidence);
        // The margin is for the line that counts the rest.
        let limit = tokens as usize * BYTES_PER_TOKEN - 30;
        let mut text = match others {
            [] if self.some_pages() => "This run leaves out the other pages.".into(),
            [] => "There are no other pages.".into(),
            _ => format!("Other pages: {}.", clip(&others.join(", "), limit / 3)),
        };
        let scores = self.history.iter().filter(|row| !row.partial && wanted.contains(&Evidence::Scores));
        let own = scores.flat_map(|row| &row.scores).filter(|score| score.reviewer == reviewer);
        let mut earlier: Vec<String> = own.rev().take(3).map(|score| score.score.to_string()).collect();
        earlier.reverse();
        if !earlier.is_empty() {
            text += &format!(
                " Your previous scores for your worst page, the latest last: {}. That may be another page; score what you see now.",
                earlier.join(", ")
            );
        }
        let changes = self.changes(pages).into_iter().filter(|_| wanted.contains(&Evidence::Changes));
        let mut changes = changes.peekable();
        if changes.peek().is_some() {
            text += "\nChanged since the baseline:";
        }
        while let Some(change) = changes.next_if(|change| text.len() + change.len() < limit) {
            text.extend(["\n", &change]);
        }
        if let unlisted @ 1.. = changes.count() {
            text += &format!("\n- and {unlisted} more");
        }
        text
    }

    fn changes(&self, pages: &[&str]) -> Vec<String> {
        let mut lines = Vec::new();
        for change in self.comparison.iter().flat_map(|comparison| &comparison.shots) {
            match change.state {
                ChangeState::Removed => lines.push(format!("- {} is gone", change.shot)),
                _ if !pages.contains(&change.page.as_str()) => {}
                ChangeState::New => lines.push(format!("- {} is new", change.shot)),
                ChangeState::Changed | ChangeState::Same => lines.extend(
                    change
                        .regions
                        .iter()
                        .map(|region| format!("- {}: {}", change.shot, json!(clip(&region.explanation, 160)))),
                ),
            }
        }
        lines
    }
}
