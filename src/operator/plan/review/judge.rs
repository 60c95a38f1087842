//! Takes a started run through its stages, until the store has its result.

use std::time::Duration;

use kube::ResourceExt;

use super::Planner;
use crate::{
    api::{ReviewSpec, request::RunRequest, status::Phase},
    evidence::Failure,
    operator::plan::{Effect, Launch, SUPERSEDED, stage::Progress},
    pipeline::order::{Order, ReviewOrder},
};

const TIMEOUT: Duration = Duration::from_secs(30 * 60);
const TIMEOUT_WITH_MODEL: Duration = Duration::from_secs(2 * 3600);

impl Planner<'_> {
    pub(super) fn run(&mut self) {
        let launch = self.review_launch();
        let name = launch.order.name();
        if let Some(index) = &self.observed.result {
            self.plan.effects.push(Effect::Release { scope: self.scope(), order: name });
            return self.finish(&index.summary, &index.files);
        }
        if let Some(failure) = self.at.store_is_lost() {
            self.plan.stop(&name, self.at);
            return self.finish(&self.unsealed(failure.clone()), &Default::default());
        }

        let capturing = self.plan.status.common.phase == Some(Phase::Capturing);
        let progress = if let Some(failure) = &self.plan.status.common.error {
            Progress::Failed(failure.clone())
        } else if let Some(change) = self.superseding_change(capturing) {
            self.plan.stop(&name, self.at);
            Progress::Failed(Failure::new(SUPERSEDED, format!("{change}, so another run takes this one's place.")))
        } else if capturing {
            self.get_snapshot()
        } else {
            self.plan.supervise(launch, self.plan.status.common.phase_since.unwrap_or(self.at.now), self.at)
        };
        if let Some(failure) = self.plan.outcome(progress, &name, self.at) {
            self.plan.effects.push(Effect::SealRun { order: Box::new(self.review_order()), failure });
        }
    }

    fn superseding_change(&mut self, capturing: bool) -> Option<&'static str> {
        if self.plan.status.rollouts.iter().any(|rollout| rollout.pending_since.is_some()) {
            return Some("a workload began another rollout");
        }
        if self.edits.capture || (self.edits.judgement && !capturing) {
            return Some("the spec changed");
        }
        // Nothing has been judged yet, so this run can take the edit in its stride.
        if let Some(inputs) = self.plan.status.common.inputs.as_mut().filter(|_| self.edits.judgement) {
            (inputs.generation, inputs.judgement) = (self.present.generation, self.present.judgement.clone());
            inputs.pages.clear();
            inputs.reviewers.retain(|reviewer| reviewer == "all");
            self.edits.judgement = false;
        }
        None
    }

    fn review_order(&self) -> ReviewOrder {
        let (status, inputs) = (&self.plan.status, self.inputs().clone());
        ReviewOrder {
            scope: self.scope(),
            number: status.common.run.unwrap_or_default(),
            name: self.review.name_any(),
            started_at: status.common.started_at.unwrap_or_default(),
            // A superseded run is recorded under the revision that it was for.
            spec: ReviewSpec { revision: status.revision.clone(), ..self.review.spec.clone() },
            snapshot_scope: self.scope_of(status.snapshot.as_ref().map_or(&inputs.folder, |it| &it.folder)),
            snapshot: status.snapshot.as_ref().map_or(0, |snapshot| snapshot.run),
            borrowed_scope: self.observed.borrowed_scope.clone(),
            change: Default::default(),
            request: RunRequest {
                label: inputs.label,
                pages: inputs.pages,
                reviewers: inputs.reviewers,
                ..Default::default()
            },
        }
    }

    pub(super) fn review_launch(&self) -> Launch {
        let order = self.review_order();
        let timeout = if order.spec.panel.model.is_some() { TIMEOUT_WITH_MODEL } else { TIMEOUT };
        Launch { run: order.number, timeout, order: Order::Review(Box::new(order)) }
    }
}
