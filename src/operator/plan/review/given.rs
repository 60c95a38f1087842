//! What a review's plan is made from, and what follows from that and a status. Nothing here changes anything.

use kube::ResourceExt;

use super::{ObservedReview, rollout::Workloads, steps};
use crate::{
    api::{
        AcceptanceReview, ReviewSpec,
        request::RunRequest,
        status::{Inputs, ReviewStatus},
    },
    operator::plan::{inputs::Edits, stage::Moment},
    pipeline::{
        order::{ReviewOrder, RunContext},
        sequence::Sequence,
    },
    store::{Files, Scope},
};

const REPORT: &str = "report.html";

#[derive(Clone, Copy)]
pub struct Given<'a> {
    pub review: &'a AcceptanceReview,
    /// The spec, with the image and the commit that a fixer has made.
    pub spec: &'a ReviewSpec,
    /// The inputs that a run would start with now.
    pub present: &'a Inputs,
    pub observed: &'a ObservedReview,
    pub workloads: Workloads<'a>,
    pub at: Moment<'a>,
}

impl Given<'_> {
    /// What the latest run was started with.
    pub fn inputs<'s>(&'s self, status: &'s ReviewStatus) -> &'s Inputs {
        status.common.inputs.as_ref().unwrap_or(self.present)
    }

    pub fn edits(&self, status: &ReviewStatus) -> Edits {
        Edits::between(self.inputs(status), self.present)
    }

    pub fn sequence<'s>(&'s self, status: &'s ReviewStatus) -> Sequence<'s> {
        Sequence { spec: self.spec, reviewers: &self.inputs(status).reviewers }
    }

    /// Where the latest run is kept.
    pub fn scope(&self, status: &ReviewStatus) -> Scope {
        self.scope_of(&self.inputs(status).folder)
    }

    fn scope_of(&self, folder: &str) -> Scope {
        Scope::of_folder(&self.review.namespace().unwrap_or_default(), folder)
    }

    pub fn report_url(&self, status: &ReviewStatus, run: u32) -> String {
        self.at.setup.signer.run_url(&self.scope(status), run, REPORT)
    }

    /// The link to a run's report, if it is among the run's `files`.
    pub fn report_link(&self, status: &ReviewStatus, run: u32, files: &Files) -> Option<String> {
        files.contains_key(REPORT).then(|| self.report_url(status, run))
    }

    /// The latest run, as far as it has come.
    pub fn order(&self, status: &ReviewStatus) -> ReviewOrder {
        let (inputs, number, steps) =
            (self.inputs(status).clone(), status.common.number(), status.memory.steps.as_ref());
        let linked = self.spec.pull_request.as_ref().is_some_and(|pull| pull.link_report);
        ReviewOrder {
            scope: self.scope(status),
            number,
            name: self.review.name_any(),
            started_at: status.common.started_at.unwrap_or_default(),
            // A superseded run is recorded under the revision that it was for.
            spec: ReviewSpec { revision: status.revision.clone(), ..self.spec.clone() },
            snapshot_scope: self.scope_of(status.snapshot.as_ref().map_or(&inputs.folder, |it| &it.folder)),
            snapshot: status.snapshot.as_ref().map_or(0, |snapshot| snapshot.run),
            borrowed_scope: self.observed.borrowed_scope.clone(),
            context: RunContext {
                restart: inputs.requested && self.spec.fix.is_some(),
                fix: status.fix.clone().filter(|_| inputs.after_fix),
                stopped: status.common.error.clone(),
                crash: steps.and_then(|steps| steps.crash.clone()),
                ledger: steps.and_then(|steps| steps::Application::of(*self, number).ledger(steps)),
                namespace: self.review.namespace(),
                report_link: linked.then(|| self.report_url(status, number)),
            },
            request: RunRequest {
                label: inputs.label,
                pages: inputs.pages,
                reviewers: inputs.reviewers,
                ..Default::default()
            },
        }
    }
}
