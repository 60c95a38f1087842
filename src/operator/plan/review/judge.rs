//! Takes a started run through its stages, until the store has its result.

use std::time::Duration;

use kube::ResourceExt;

use super::Planner;
use crate::{
    api::{ReviewSpec, request::RunRequest, status::Phase},
    base::{Failure, Reason},
    operator::plan::{Effect, Launch, after, stage::Progress},
    pipeline::{
        change::ChangeOrder,
        order::{Order, ReviewOrder},
    },
};

const TIMEOUT: Duration = Duration::from_secs(30 * 60);
const TIMEOUT_WITH_MODEL: Duration = Duration::from_secs(2 * 3600);
const NOTIFY_PATIENCE: Duration = Duration::from_secs(15);

impl Planner<'_> {
    pub(super) fn run(&mut self) {
        let launch = self.review_launch();
        let name = launch.order.name();
        if let Some(index) = &self.observed.result {
            // A moment's trouble must not cost the notifications.
            if self.at.observed.setback.as_ref().is_some_and(|it| self.at.now < after(it.since, NOTIFY_PATIENCE)) {
                return;
            }
            self.plan.effects.push(Effect::Release { scope: self.scope(), order: name });
            return self.finish(&index.summary, &index.files);
        }
        if let Some(failure) = self.at.store_is_lost() {
            self.plan.stop(&name, self.at);
            self.plan.effects.push(Effect::Release { scope: self.scope(), order: name });
            self.plan.status.steps.clone().inspect(|steps| self.remove_environment(steps));
            return self.finish(&self.unsealed(failure.clone()), &Default::default());
        }

        let capturing = self.plan.status.common.phase == Some(Phase::Capturing);
        let superseded = self.superseding_change(capturing);
        let superseded = superseded.map(|change| {
            Failure::new(Reason::Superseded, format!("{change}, so another run takes this one's place."))
        });
        let error = self.plan.status.common.error.clone().filter(|_| capturing);
        let progress = match (self.plan.status.steps.clone(), error.or(superseded.clone())) {
            (Some(steps), _) if capturing => self.take_step(steps, superseded),
            (_, Some(failure)) => {
                self.plan.stop(&name, self.at);
                // The next run would replace it too, but only once the rollout is over.
                if capturing && self.is_rolling_out() && self.own_capture_is_running() {
                    self.drop_own_capture();
                }
                Progress::Failed(failure)
            }
            _ if capturing => match self.get_snapshot() {
                Progress::Succeeded => {
                    self.plan.enter(Phase::Reviewing, self.at.now);
                    Progress::Going
                }
                progress => progress,
            },
            _ => self.plan.supervise(launch, self.since(), self.at),
        };
        if let Some(failure) = self.plan.outcome(progress, &name, self.at) {
            self.plan.effects.push(Effect::SealRun { order: Box::new(self.review_order()), failure });
        }
    }

    fn superseding_change(&mut self, capturing: bool) -> Option<&'static str> {
        if self.is_rolling_out() {
            return Some("a workload began another rollout");
        }
        // The edit may have come with a release, which nothing would show unless the workloads are followed.
        let sees_releases = self.plan.status.is_tied_to_workloads() || self.spec.change.environment.is_some();
        if self.edits.capture || (self.edits.judgement && !(capturing && sees_releases)) {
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

    pub(super) fn review_order(&self) -> ReviewOrder {
        let (status, inputs) = (&self.plan.status, self.inputs().clone());
        let linked = self.spec.change.pull_request.as_ref().is_some_and(|pull| pull.link_report);
        ReviewOrder {
            scope: self.scope(),
            number: status.common.run.unwrap_or_default(),
            name: self.review.name_any(),
            started_at: status.common.started_at.unwrap_or_default(),
            // A superseded run is recorded under the revision that it was for.
            spec: ReviewSpec { revision: status.revision.clone(), ..self.spec.clone().into_owned() },
            snapshot_scope: self.scope_of(status.snapshot.as_ref().map_or(&inputs.folder, |it| &it.folder)),
            snapshot: status.snapshot.as_ref().map_or(0, |snapshot| snapshot.run),
            borrowed_scope: self.observed.borrowed_scope.clone(),
            change: ChangeOrder {
                restart: inputs.requested && self.spec.change.fix.is_some(),
                fix: status.fix.clone().filter(|_| inputs.after_fix),
                stopped: status.common.error.clone(),
                ledger: self.ledger(),
                namespace: self.review.namespace(),
                report_link: linked.then(|| self.at.setup.signer.run_url(&self.scope(), self.number(), "report.html")),
            },
            request: RunRequest {
                label: inputs.label,
                pages: inputs.pages,
                reviewers: inputs.reviewers,
                ..Default::default()
            },
        }
    }

    fn review_launch(&self) -> Launch {
        let order = self.review_order();
        let timeout = if order.spec.panel.model.is_some() { TIMEOUT_WITH_MODEL } else { TIMEOUT };
        Launch { run: order.number, timeout, order: Order::Review(Box::new(order)) }
    }
}
