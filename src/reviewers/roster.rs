//! Who sits on the panel in one run.

use globset::Glob;

use super::{document, persona::Persona};
use crate::{
    api::{
        Sources,
        panel::{PanelSpec, Reviewer},
    },
    base::{Failure, Reason},
    evidence::INSPECTOR,
};

/// The reviewer who rules on the criteria.
pub const JUDGE: &str = "criteria";
const ALL: &str = "all";
pub const RESERVED_NAMES: [&str; 3] = [ALL, JUDGE, INSPECTOR];

#[derive(Clone, Debug)]
pub struct Seat {
    pub name: String,
    pub persona: Persona,
    pub samples: u8,
    pub optional: bool,
}

impl Seat {
    pub fn judge(spec: &PanelSpec) -> Self {
        let persona = Persona::parse(JUDGE, include_str!("question/judge.md")).expect("it is a valid persona");
        Self { name: JUDGE.into(), persona, samples: spec.samples.unwrap_or(1), optional: false }
    }

    pub fn of(reviewer: &Reviewer, spec: &PanelSpec, sources: &Sources) -> Result<Self, Failure> {
        let name = &reviewer.name;
        let mut persona = match &reviewer.persona_from {
            Some(from) => Persona::parse(name, &document::read("personaFrom", from, sources)?)?,
            None => Persona::built_in(name).ok_or_else(|| unknown(name, spec))?,
        };
        if !reviewer.pages.is_empty() {
            persona.pages.clone_from(&reviewer.pages);
        }
        let samples = reviewer.samples.or(spec.samples).unwrap_or(1);
        Ok(Self { name: name.clone(), persona, samples, optional: reviewer.optional })
    }

    pub fn is_judge(&self) -> bool {
        self.name == JUDGE
    }

    pub fn wants(&self, page: &str) -> bool {
        self.persona.pages.is_empty() || self.persona.pages.iter().any(|pattern| matches(pattern, page))
    }
}

pub fn matches(pattern: &str, page: &str) -> bool {
    pattern == page || Glob::new(pattern).is_ok_and(|glob| glob.compile_matcher().is_match(page))
}

/// The spec's reviewers, or those of `only`, which may name built-in ones that the spec does not list.
pub fn choose(spec: &PanelSpec, only: &[String]) -> Vec<Reviewer> {
    let all = only.iter().any(|name| name == ALL);
    let listed = spec.reviewers.iter().filter(|reviewer| all || only.is_empty() || only.contains(&reviewer.name));
    let mut chosen: Vec<Reviewer> = listed.cloned().collect();
    for name in Persona::built_in_names().filter(|_| all).chain(only.iter().map(String::as_str)) {
        if !RESERVED_NAMES.contains(&name) && chosen.iter().all(|reviewer| reviewer.name != name) {
            chosen.push(Reviewer { name: name.into(), ..Default::default() });
        }
    }
    chosen
}

fn unknown(name: &str, spec: &PanelSpec) -> Failure {
    let own = spec.reviewers.iter().filter(|reviewer| reviewer.persona_from.is_some());
    let known: Vec<String> = Persona::built_in_names().map(Into::into).chain(own.map(|own| own.name.clone())).collect();
    let message = format!("there is no reviewer {name}. Choose from {}, or give it a personaFrom.", known.join(", "));
    Failure::new(Reason::UnknownReviewer, message)
}
