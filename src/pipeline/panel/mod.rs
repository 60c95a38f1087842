//! Asks the model reviewers.

mod agent_file;

use super::{Host, conclude::Assessment, order::ReviewOrder};
use crate::{
    base::Failure,
    evidence::{Snapshot, run::ScoreRow},
    reviewers,
    reviewers::{Briefing, Circumstances, Session},
};

/// Adds the panel and its findings to the measured ones, and writes `agent-NAME.md` into the snapshot's folder.
pub async fn ask(
    order: &ReviewOrder,
    host: &Host,
    snapshot: &Snapshot,
    history: &[ScoreRow],
    assessment: &mut Assessment,
) -> Result<(), Failure> {
    let Some(briefing) = Briefing::read(&order.spec.panel, &order.request.reviewers, &host.sources)? else {
        return Ok(());
    };
    let session =
        Session::new(&briefing.model, &host.sources, host.store.clone(), order.scope.clone(), order.started_at);
    let circumstances = Circumstances {
        measured: &assessment.findings,
        comparison: assessment.comparison.as_ref(),
        history,
        chosen_pages: !order.request.pages.is_empty(),
        skipped: &assessment.skipped,
    };
    let (panel, opinions) = reviewers::review(&briefing, &session, snapshot, &circumstances, &host.progress).await?;
    for opinion in &opinions {
        let path = snapshot.path(&format!("agent-{}.md", opinion.review.reviewer))?;
        let text = agent_file::write(opinion, &panel.model, &snapshot.manifest.name);
        tokio::fs::write(&path, text).await.map_err(Failure::file(&path))?;
    }
    reviewers::merge_findings(&mut assessment.findings, opinions.into_iter().flat_map(|opinion| opinion.findings));
    assessment.panel = Some(panel);
    Ok(())
}
