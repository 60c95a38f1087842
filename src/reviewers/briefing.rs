//! What the spec gives the panel: reviewers, criteria, documents and mock-ups. It is read anew for each run.

use super::{
    criteria, document,
    question::{Piece, pictures_of_mockup},
    roster::{self, Seat},
};
use crate::{
    api::{
        Sources,
        panel::{Model, PanelSpec},
    },
    base::{Failure, Reason},
    evidence::{INSPECTOR, text::count},
};

const MAX_CRITERIA: usize = 200;

pub struct Briefing {
    pub model: Model,
    pub(super) seats: Vec<Seat>,
    /// Whether the run leaves out a reviewer of the spec, or its criteria.
    pub(super) partial: bool,
    pub(super) criteria: Vec<String>,
    /// Names and texts.
    pub(super) documents: Vec<(String, String)>,
    /// Pages and their pictures.
    pub(super) mockups: Vec<(String, Vec<Piece>)>,
    pub(super) notes: Vec<String>,
}

impl Briefing {
    /// `None` if the spec has no model. `only` is a run's choice of reviewers; empty means the spec's.
    pub fn read(spec: &PanelSpec, only: &[String], sources: &Sources) -> Result<Option<Self>, Failure> {
        let inspector_alone = !only.is_empty() && only.iter().all(|name| name == INSPECTOR);
        let chosen = roster::choose(spec, only);
        let Some(model) = spec.model.clone() else {
            let needs_model = |name| Failure::invalid(format!("the reviewer {name} needs a model. Add spec.model."));
            return chosen.first().map_or(Ok(None), |reviewer| Err(needs_model(&reviewer.name)));
        };
        let has_criteria = !spec.criteria.is_empty() || spec.spec_from.is_some();
        let mut briefing = Self {
            model,
            seats: chosen.iter().map(|reviewer| Seat::of(reviewer, spec, sources)).collect::<Result<_, _>>()?,
            partial: spec.reviewers.iter().any(|listed| !chosen.contains(listed)) || (inspector_alone && has_criteria),
            criteria: spec.criteria.clone(),
            documents: Vec::new(),
            mockups: Vec::new(),
            notes: Vec::new(),
        };
        if !inspector_alone {
            briefing.seats.extend(has_criteria.then(|| Seat::judge(spec)));
            briefing.read_documents(spec, sources)?;
            briefing.note_what_is_unused();
        }
        Ok(Some(briefing))
    }

    pub fn has_reviewers(&self) -> bool {
        !self.seats.is_empty()
    }

    fn read_documents(&mut self, spec: &PanelSpec, sources: &Sources) -> Result<(), Failure> {
        if let Some(from) = &spec.spec_from {
            let (name, text) = (document::name(from), document::read("specFrom", from, sources)?);
            let (found, prose) = criteria::in_document(&text);
            if found.is_empty() {
                return Err(Failure::invalid(format!("specFrom: {name} states no criterion. List them, one an item.")));
            }
            if found.len() > MAX_CRITERIA {
                let found = found.len();
                let message = format!(
                    "specFrom: {name} states {found} criteria, and the limit is {MAX_CRITERIA}. Split it among reviews."
                );
                return Err(Failure::invalid(message));
            }
            if prose > 0 {
                let prose = count(prose, "paragraph");
                self.notes.push(format!(
                    "Only the lists and tables of {name} are judged; its {prose} of prose served as context."
                ));
            }
            self.criteria.extend(found);
            self.documents.push((name.into(), text));
        }
        let mut seen = std::collections::HashSet::new();
        self.criteria.retain(|criterion| seen.insert(criterion.clone()));
        for from in &spec.context_from {
            self.documents.push((document::name(from).into(), document::read("contextFrom", from, sources)?));
        }
        for mockup in &spec.mockups_from {
            let invalid = |problem| {
                Failure::new(Reason::InvalidImage, format!("mockupsFrom: {} {problem}", document::name(&mockup.from)))
            };
            self.mockups
                .push((mockup.page.clone(), pictures_of_mockup(sources.bytes(&mockup.from)?).map_err(invalid)?));
        }
        Ok(())
    }

    fn note_what_is_unused(&mut self) {
        for seat in self.seats.iter().filter(|seat| !seat.persona.ignored.is_empty()) {
            let keys = seat.persona.ignored.join(", ");
            self.notes.push(format!("Persona {}: in its front matter, these are ignored: {keys}.", seat.name));
        }
        let sees_mockups = |seat: &Seat| seat.persona.evidence.contains(&super::persona::Evidence::Mockups);
        if self.seats.is_empty() {
            self.notes.push("The model was not asked: the spec lists no reviewer and no criterion.".into());
        } else if !self.mockups.is_empty() && !self.model.share_screens && !self.seats.iter().any(sees_mockups) {
            self.notes.push("No reviewer of this run looks at mock-ups; product-qa does.".into());
        }
    }
}
