//! Who is to be told of a judgement.

use kube::ResourceExt;

use super::{NotifyOrder, Recipient};
use crate::{
    api::{AcceptanceReview, notify::Occasion},
    evidence::{
        Verdict,
        run::{RunSummary, ScoreRow},
    },
    store::Scope,
};

impl NotifyOrder {
    /// None if nobody asked for what happened. `previous` is the run before, or this run's former judgement.
    pub fn due(
        review: &AcceptanceReview,
        scope: &Scope,
        run: &RunSummary,
        previous: Option<&ScoreRow>,
        report_url: Option<String>,
        allow_local: bool,
    ) -> Option<Self> {
        let mut recipients = Vec::new();
        for (position, notification) in review.spec.notifications.notify.iter().enumerate() {
            let occasions: Vec<_> = notification.when.iter().copied().filter(|&it| arose(it, run, previous)).collect();
            if !occasions.is_empty() {
                recipients.push(Recipient { position, webhook: notification.webhook.clone(), occasions });
            }
        }
        (!recipients.is_empty()).then(|| Self {
            scope: scope.clone(),
            id: format!("{}-{}", run.run, run.judgement),
            namespace: review.namespace().unwrap_or_default(),
            name: review.name_any(),
            run: run.clone(),
            previous_verdict: previous.and_then(|row| row.verdict),
            report_url,
            recipients,
            allow_local,
        })
    }
}

fn arose(occasion: Occasion, run: &RunSummary, previous: Option<&ScoreRow>) -> bool {
    match occasion {
        // A pass of some pages says nothing of the others.
        Occasion::VerdictChanged if run.partial && matches!(run.verdict, Some(Verdict::Pass | Verdict::Warn)) => false,
        Occasion::VerdictChanged => previous.is_none_or(|row| row.verdict != run.verdict),
        Occasion::Approved => run.approval.is_some(),
        // The run's own news went out with its first judgement.
        _ if run.approval.is_some() => false,
        Occasion::Finished => true,
        Occasion::Failed => run.verdict == Some(Verdict::Fail),
        Occasion::Errored => run.verdict.is_none(),
        Occasion::NewFindings => run.counts.new > 0,
        Occasion::Escalated => run.escalation.is_some(),
    }
}
