//! Model reviewers. A model proposes; code checks what it cites, and does all counting.
//!
//! A [`Briefing`] says who reviews against what. Each reviewer is asked about each page (`question`), a [`Session`]
//! answers from the store or from the model, which may use `tools`, and `opinion` turns the answers and the findings
//! that were already open into scores and findings.

mod briefing;
pub mod calibration;
mod criteria;
mod document;
mod likeness;
mod material;
mod opinion;
mod persona;
mod probe;
mod provider;
mod question;
mod reply;
mod roster;
mod screen;
mod session;
mod tools;

pub use briefing::Briefing;
pub use opinion::{Opinion, merge_findings};
pub use persona::add_persona_files;
pub use probe::probe;
pub use question::Circumstances;
pub use session::Session;
pub use tools::Source;

use self::{
    material::{Material, Open},
    opinion::Hearing,
    question::{Planner, Question},
    screen::Screen,
};
use crate::{
    api::{Sources, panel::PanelSpec},
    base::{Failure, Progress},
    evidence::{Snapshot, memory::Memory, panel::Panel},
};

/// Whether a run has a model or asks for a reviewer, so that there is something to [`check`].
pub fn are_asked(spec: &PanelSpec, only: &[String]) -> bool {
    spec.model.is_some() || !roster::choose(spec, only).is_empty()
}

/// Finds what would stop the panel, without a snapshot or a network. `only` is a run's choice of reviewers.
pub fn check(spec: &PanelSpec, only: &[String], sources: &Sources) -> Result<(), Failure> {
    match Briefing::read(spec, only, sources)? {
        Some(briefing) if !briefing.seats.is_empty() => provider::Provider::new(&briefing.model, sources).map(drop),
        _ => Ok(()),
    }
}

pub struct Reviewed {
    pub panel: Panel,
    pub opinions: Vec<Opinion>,
    pub memory: Memory,
}

/// Has every reviewer judge `snapshot`. A reviewer's own failure is in its opinion, and leaves the others whole.
pub async fn review(
    briefing: &Briefing,
    session: &Session,
    snapshot: &Snapshot,
    circumstances: &Circumstances<'_>,
    progress: &Progress,
) -> Result<Reviewed, Failure> {
    let mut screens = Vec::new();
    for shot in &snapshot.manifest.shots {
        let exact = circumstances.baseline.is_some_and(|baseline| !baseline.ignores_volatile_text(&shot.page));
        screens.push(Screen::read(snapshot, shot, exact)?);
    }
    let material = Material { snapshot, screens, criteria: &briefing.criteria, source: circumstances.source };
    let open: Vec<Open> = circumstances.open.iter().map(|(id, sighting)| material.open(id, sighting)).collect();
    let planner = Planner::new(briefing, &material, circumstances, &open);

    let (mut notes, mut questions, mut hearings) = (planner.notes(), Vec::new(), Vec::new());
    for seat in &briefing.seats {
        let Some(own) = planner.questions(seat) else {
            notes.push(format!("{} was not asked: none of its pages is in this run.", seat.name));
            continue;
        };
        hearings.push((seat, own.map(|own| questions.extend(own)).map(|()| Vec::new())));
    }
    hear(session, &planner, questions, &mut hearings, progress).await?;
    let mut questions = Vec::new();
    if let Some((judge, Ok(answers))) = hearings.iter().find(|(seat, _)| seat.is_judge()) {
        for (pages, (criteria, seen)) in opinion::undecided(answers, &material, &open, circumstances.some_pages()) {
            questions.extend(planner.together(judge, &criteria, &pages, seen));
        }
    }
    hear(session, &planner, questions, &mut hearings, progress).await?;

    let (opinions, memory) = opinion::form(hearings, &material, &open, circumstances.some_pages());
    notes.extend(opinions.iter().flat_map(overruled).chain(briefing.notes.iter().cloned()));
    let panel = Panel {
        model: provider::describe(&briefing.model),
        reviews: opinions.iter().map(|opinion| opinion.review.clone()).collect(),
        criteria: opinions.iter().flat_map(|opinion| opinion.criteria.clone()).collect(),
        partial: briefing.partial,
        tokens: session.tokens(),
        notes,
    };
    Ok(Reviewed { panel, opinions, memory })
}

/// Adds the answers to `questions` to their reviewers' hearings. One failure is that of the whole hearing.
async fn hear<'a>(
    session: &Session,
    planner: &Planner<'a>,
    questions: Vec<Question<'a>>,
    hearings: &mut [Hearing<'a>],
    progress: &Progress,
) -> Result<(), Failure> {
    if questions.is_empty() {
        return Ok(());
    }
    for (answer, question) in session.answer(planner, &questions, progress).await?.into_iter().zip(questions) {
        let hearing = hearings.iter_mut().find(|(seat, _)| seat.name == question.seat.name);
        let (_, hearing) = hearing.expect("each question is for a seat");
        match (answer, &mut *hearing) {
            (Ok(answer), Ok(answers)) => answers.push((question, answer)),
            (Err(failure), Ok(_)) => *hearing = Err(failure),
            (_, Err(_)) => {}
        }
    }
    Ok(())
}

fn overruled(opinion: &Opinion) -> Option<String> {
    let ids = opinion.rechecks.iter().filter(|it| it.overruled).map(|it| it.id.as_str());
    let (ids, reviewer) =
        (Vec::from_iter(std::collections::BTreeSet::from_iter(ids)).join(", "), &opinion.review.reviewer);
    (!ids.is_empty()).then(|| {
        format!("{reviewer} ruled {ids} fixed, but what was cited has not changed. If a finding is wrong, waive it.")
    })
}
