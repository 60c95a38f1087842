//! Plans a VisualCapture.

use jiff::Timestamp;
use kube::ResourceExt;

use super::{
    Effect, Launch, Observed, Plan, Setup, artifacts,
    conditions::{Situation, bounded, show},
    inputs::{Edits, catch_up, new_request},
    stage::{Moment, Progress},
};
use crate::{
    api::{
        CaptureSpec, VisualCapture,
        request::RunRequest,
        status::{CaptureStatus, Cause, Inputs, Phase, Wanted},
    },
    base::{Failure, Reason},
    evidence::text::count,
    operator::{digest::digest, numbers::Series},
    pipeline::order::{CaptureOrder, Order},
    store::{Scope, SnapshotIndex, SnapshotSummary},
};

/// How many snapshots a capture keeps when no review owns it.
pub const KEPT_SNAPSHOTS: u32 = 10;

#[derive(Clone, Debug, Default)]
pub struct ObservedCapture {
    pub common: Observed,
    /// The sealed snapshot of the run in progress.
    pub result: Option<SnapshotIndex>,
}

pub fn plan(capture: &VisualCapture, observed: &ObservedCapture, setup: &Setup, now: Timestamp) -> Plan<CaptureStatus> {
    let mut plan = Plan::observing(capture.status.as_ref(), capture.metadata.generation, setup);
    let present = Inputs {
        generation: plan.status.common.observed_generation,
        capture: digest(&capture.spec),
        folder: Scope::of_capture(capture).folder().into(),
        ..Default::default()
    };
    plan.status.common.inputs.iter_mut().for_each(|recorded| catch_up(recorded, &present));
    let edited = plan.status.common.inputs.as_ref().is_some_and(|recorded| Edits::between(recorded, &present).capture);
    let at = Moment { observed: &observed.common, setup, now };
    let mut planner = Planner { capture, present, edited, wanted: unmet_want(capture), at, plan };

    match planner.plan.status.common.phase {
        Some(phase) if phase.is_running() => planner.run(observed.result.as_ref()),
        Some(phase) if phase.is_pending() => planner.start(),
        _ => planner.enqueue_if_due(),
    }
    planner.tidy();
    planner.plan
}

/// What reviews have asked of the capture and no run has started for.
pub fn unmet_want(capture: &VisualCapture) -> Option<Wanted> {
    let met = capture.status.as_ref().and_then(|status| status.common.inputs.as_ref()?.fresh_since);
    Wanted::on(capture).filter(|wanted| Some(wanted.since) > met)
}

struct Planner<'a> {
    capture: &'a VisualCapture,
    present: Inputs,
    edited: bool,
    wanted: Option<Wanted>,
    at: Moment<'a>,
    plan: Plan<CaptureStatus>,
}

impl Planner<'_> {
    fn enqueue_if_due(&mut self) {
        let status = &self.plan.status.common;
        let cause = if self.wanted.is_some() {
            Cause::Review
        } else if status.inputs.is_none() {
            Cause::Created
        } else if self.edited || status.error.as_ref().is_some_and(|error| error.reason == Reason::Superseded) {
            Cause::SpecChanged
        } else if new_request(&self.capture.metadata, status).is_some() {
            Cause::Requested
        } else {
            return;
        };
        self.plan.status = CaptureStatus { common: status.clone(), ..Default::default() };
        self.plan.enqueue(cause, self.at.now);
    }

    fn start(&mut self) {
        // A review that wants a snapshot already holds a turn, and would wait for ever on a second.
        let (scope, needs_turn) = (Scope::of_capture(self.capture), self.wanted.is_none());
        let Some(number) = self.plan.admit(&scope, Series::Snapshots, needs_turn, self.at) else { return };
        let status = &mut self.plan.status.common;
        let annotation = new_request(&self.capture.metadata, status);
        let request = annotation.map(RunRequest::from_annotation).transpose().unwrap_or_else(|failure| {
            status.error = Some(bounded(&failure));
            None
        });
        if self.wanted.is_some() {
            status.cause = Some(Cause::Review);
        }
        let earlier = status.inputs.take();
        // A snapshot that serves two purposes has every page.
        let (label, pages) = match (request, self.wanted.clone()) {
            (Some(request), None) if earlier.is_some() && !self.edited => (request.label, request.pages),
            (Some(request), _) => (request.label, Vec::new()),
            (None, Some(wanted)) => (wanted.label, wanted.pages),
            (None, None) => (None, Vec::new()),
        };
        let fresh_since = self.wanted.as_ref().map(|wanted| wanted.since).or(earlier.and_then(|it| it.fresh_since));
        status.inputs = Some(Inputs { label, pages, fresh_since, ..self.present.clone() });
        self.plan.begin(number, annotation, self.at.now);
        let allowed = self.spec().timeout;
        if allowed < self.capture.spec.timeout {
            self.plan.tell("TimeoutShortened", format!("The chart's limits.longestTimeout allows {allowed} at most."));
        }
        // With no claim on the number, what the store has under it may be another resource's.
        if self.at.store_is_lost().is_some() {
            self.run(None);
        }
    }

    fn spec(&self) -> CaptureSpec {
        CaptureSpec { timeout: self.at.setup.bounded(self.capture.spec.timeout), ..self.capture.spec.clone() }
    }

    fn order(&self) -> CaptureOrder {
        let status = &self.plan.status.common;
        let inputs = status.inputs.clone().unwrap_or_default();
        CaptureOrder {
            scope: Scope::of_folder(&self.capture.namespace().unwrap_or_default(), &inputs.folder),
            number: status.run.unwrap_or_default(),
            name: self.capture.owning_review().map_or_else(|| self.capture.name_any(), |review| review.name.clone()),
            started_at: status.started_at.unwrap_or_default(),
            spec: self.spec(),
            request: RunRequest { label: inputs.label, pages: inputs.pages, ..Default::default() },
        }
    }

    fn run(&mut self, result: Option<&SnapshotIndex>) {
        let (order, now) = (Order::Capture(Box::new(self.order())), self.at.now);
        let (scope, name, number) = (order.scope().clone(), order.name(), self.plan.status.common.run.unwrap_or(0));
        if let Some(index) = result {
            self.plan.effects.push(Effect::Release { scope: scope.clone(), order: name });
            self.plan.status.common.artifacts =
                artifacts(&index.files, |file| self.at.setup.signer.snapshot_url(&scope, number, file));
            return self.finish(&index.summary);
        }
        if let Some(failure) = self.at.store_is_lost() {
            self.plan.stop(&name, self.at);
            self.plan.effects.push(Effect::Release { scope, order: name });
            return self.finish(&SnapshotSummary { error: Some(failure.clone()), ..Default::default() });
        }

        // A capture that reviews share is not restarted for one of them: that one gets the next snapshot.
        let superseded = self.edited || (self.wanted.is_some() && self.capture.owning_review().is_some());
        let progress = if superseded {
            self.plan.stop(&name, self.at);
            Progress::Failed(Failure::new(
                Reason::Superseded,
                "its inputs changed, so another capture takes its place.",
            ))
        } else if let Some(failure) = &self.plan.status.common.error {
            Progress::Failed(failure.clone())
        } else if self.capture.spec.tests.as_ref().is_some_and(|tests| tests.program.image.is_none()) {
            Progress::Failed(Failure::invalid("tests.image is required in a cluster"))
        } else {
            let launch = Launch { order, run: number, timeout: self.spec().longest() };
            self.plan.supervise(launch, self.plan.status.common.phase_since.unwrap_or(now), self.at)
        };
        if let Some(failure) = self.plan.outcome(progress, &name, self.at) {
            self.plan.effects.push(Effect::SealSnapshot { scope, number, failure, at: now });
        }
    }

    fn finish(&mut self, summary: &SnapshotSummary) {
        let (now, status) = (self.at.now, &mut self.plan.status);
        status.snapshot = Some(summary.name.clone()).filter(|name| !name.is_empty());
        status.captured_at = status.snapshot.is_some().then_some(summary.captured_at);
        status.shots = Some(summary.shots);
        status.common.error = summary.error.as_ref().map(bounded);
        match status.common.error.clone() {
            None => {
                let message = format!("Snapshot {} has {}.", summary.name, count(summary.shots as usize, "shot"));
                show(&mut status.common, Situation::Passed, "Captured", &message, now);
                self.plan.enter(Phase::Completed, now);
                self.plan.tell("Captured", message);
            }
            Some(error) => {
                show(
                    &mut status.common,
                    Situation::NotPassed { enforced: true },
                    error.reason.as_str(),
                    &error.message,
                    now,
                );
                self.plan.enter(Phase::Failed, now);
                self.plan.report(&error);
            }
        }
        self.plan.prune = self.capture.owning_review().is_none();
        if self.edited || summary.error.as_ref().is_some_and(|error| error.reason == Reason::Superseded) {
            self.enqueue_if_due();
        }
    }

    fn tidy(&mut self) {
        let running = self.plan.status.common.phase.is_some_and(Phase::is_running);
        let current = Vec::from_iter(running.then(|| Order::Capture(Box::new(self.order())).name()));
        let keep = if self.capture.owning_review().is_some() { 1 } else { KEPT_SNAPSHOTS };
        self.plan.tidy(&current, keep, self.at);
    }
}
