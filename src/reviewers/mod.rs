//! Model reviewers. A model proposes; code checks what it cites, and does all counting.
//!
//! A [`Briefing`] says who reviews against what. Each reviewer's evidence is cut into questions that fit one request
//! (`question`), a [`Session`] answers them from the store or from the model, and `opinion` turns the answers into
//! scores and findings.

mod briefing;
pub mod calibration;
mod criteria;
mod document;
mod opinion;
mod persona;
mod probe;
mod provider;
mod question;
mod reply;
mod roster;
mod screen;
mod session;

pub use briefing::Briefing;
pub use opinion::{CRITERION, Opinion, merge_findings};
pub use persona::add_persona_files;
pub use probe::probe;
pub use question::Circumstances;
pub use session::Session;

use self::{question::Questions, screen::Screen};
use crate::{
    api::{Sources, panel::PanelSpec},
    base::{Failure, Progress},
    evidence::{Snapshot, panel::Panel},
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

/// Has every reviewer judge `snapshot`. A reviewer's own failure is in its opinion, and leaves the others whole.
pub async fn review(
    briefing: &Briefing,
    session: &Session,
    snapshot: &Snapshot,
    circumstances: &Circumstances<'_>,
    progress: &Progress,
) -> Result<(Panel, Vec<Opinion>), Failure> {
    let screens = Screen::all(snapshot)?;
    let Questions { questions, hearings, mut notes } = Questions::new(briefing, snapshot, &screens, circumstances);
    let mut answers = session.answer(&questions, progress).await?.into_iter().zip(&questions);
    let mut opinions = Vec::new();
    for (seat, hearing) in hearings {
        let answered = hearing.and_then(|asked| {
            let own: Vec<_> = answers.by_ref().take(asked).collect();
            own.into_iter().map(|(answer, question)| Ok((question, answer?))).collect::<Result<Vec<_>, Failure>>()
        });
        let mut opinion = Opinion::form(seat, answered, &screens, &briefing.criteria, circumstances.some_pages());
        let pages = snapshot.manifest.pages.iter().map(|page| &page.name);
        opinion.review.unseen_pages = pages.filter(|page| !seat.wants(page)).cloned().collect();
        opinions.push(opinion);
    }
    notes.extend(briefing.notes.iter().cloned());
    let panel = Panel {
        model: provider::describe(&briefing.model),
        reviews: opinions.iter().map(|opinion| opinion.review.clone()).collect(),
        criteria: opinions.iter().flat_map(|opinion| opinion.criteria.clone()).collect(),
        partial: briefing.partial,
        tokens: session.tokens(),
        notes,
    };
    Ok((panel, opinions))
}
