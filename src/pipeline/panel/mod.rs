//! Asks the model reviewers.

mod agent_file;
mod source;
#[cfg(test)]
mod tests;

use super::{Host, conclude::Record};
use crate::{
    base::Failure,
    evidence::Snapshot,
    reviewers,
    reviewers::{Briefing, Circumstances, Reviewed, Session},
};

/// Adds the panel and its findings to the measured ones, and writes `agent-NAME.md` into the snapshot's folder.
pub async fn ask(record: &mut Record, host: &Host, snapshot: &Snapshot) -> Result<(), Failure> {
    let Record { order, assessment, history, registry, .. } = record;
    let Some(briefing) = Briefing::read(&order.spec.panel, &order.request.reviewers, &host.sources)? else {
        return Ok(());
    };
    let checkout = super::scratch()?;
    let source = match briefing.has_reviewers() {
        true => source::open(order, host, checkout.path(), &mut assessment.notes).await?,
        false => None,
    };
    let session =
        Session::new(&briefing.model, &host.sources, host.store.clone(), order.scope.clone(), order.started_at);
    let circumstances = Circumstances {
        measured: &assessment.findings,
        comparison: assessment.comparison.as_ref(),
        history,
        open: &registry.recall(),
        source: source.as_ref(),
        baseline: Some(&order.spec.baseline),
        chosen_pages: !order.request.pages.is_empty(),
        skipped: &assessment.skipped,
    };
    let Reviewed { panel, opinions, memory } =
        reviewers::review(&briefing, &session, snapshot, &circumstances, &host.progress).await?;
    for opinion in &opinions {
        let path = snapshot.path(&format!("agent-{}.md", opinion.review.reviewer))?;
        let text = agent_file::write(opinion, &panel.model, &snapshot.manifest.name);
        tokio::fs::write(&path, text).await.map_err(Failure::file(&path))?;
    }
    reviewers::merge_findings(&mut assessment.findings, opinions.into_iter().flat_map(|opinion| opinion.findings));
    (assessment.panel, assessment.memory) = (Some(panel), Some(memory));
    Ok(())
}
