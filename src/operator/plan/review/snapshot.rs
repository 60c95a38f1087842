//! Gets a run its snapshot, from the review's own VisualCapture or from the one in `captureRef`.

use std::{collections::BTreeMap, time::Duration};

use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use kube::{Resource, ResourceExt};

use super::Planner;
use crate::{
    api::{
        AcceptanceReview, CaptureSpec, VisualCapture,
        names::shorten,
        status::{CaptureStatus, Inputs, Phase, Question, SnapshotStatus, WANTED_ANNOTATION, Wanted},
    },
    base::{Failure, Reason},
    evidence::text::count,
    operator::{
        labels,
        plan::{
            Effect, after,
            capture::unmet_want,
            program::of_run,
            stage::{Progress, longest},
        },
    },
    pipeline::change::choose::Choice,
    store::Scope,
};

/// Part of the UID keeps it apart from a user's capture of the review's name, and from a deleted review's.
pub fn own_capture_name(review: &AcceptanceReview) -> String {
    let uid = review.uid().unwrap_or_default();
    format!("{}-{}", shorten(&review.name_any(), 240), uid.get(..5).unwrap_or(&uid))
}

/// The capture's result, if it has one for its present spec.
fn finished(capture: &VisualCapture) -> Option<(&CaptureStatus, &Inputs)> {
    let status = capture.answer(&Question::default())?;
    Some((status, status.common.inputs.as_ref()?))
}

impl<'a> Planner<'a> {
    pub(super) fn has_new_snapshot(&self) -> bool {
        let status = &self.plan.status;
        self.observed.referenced_capture.as_deref().and_then(finished).is_some_and(|(capture, inputs)| {
            let judged = |it: &SnapshotStatus| Some(it.run) == capture.common.run && it.folder == inputs.folder;
            // A snapshot of some pages cannot stand for the application.
            inputs.pages.is_empty()
                && capture.common.phase_since > status.common.started_at
                && !status.snapshot.as_ref().is_some_and(judged)
        })
    }

    fn own_capture_phase(&self) -> Option<Phase> {
        self.observed.own_capture.as_ref()?.status.as_ref()?.common.phase
    }

    pub(super) fn own_capture_failed(&self) -> bool {
        self.own_capture_phase() == Some(Phase::Failed)
    }

    pub(super) fn own_capture_is_running(&self) -> bool {
        self.own_capture_phase().is_some_and(Phase::is_running)
    }

    /// Deletes the review's own capture, and the order of its run, which would hold pruning up.
    pub(super) fn drop_own_capture(&mut self) {
        let Some(capture) = &self.observed.own_capture else { return };
        self.plan.effects.push(Effect::DeleteCapture { name: capture.name_any() });
        let order = capture.status.as_ref().and_then(|status| status.common.run).map(|run| of_run("capture", run));
        self.plan.effects.extend(order.map(|order| Effect::Release { scope: Scope::of_capture(capture), order }));
    }

    /// Whether a capture that started after `since` with `pages` will do for this run.
    fn will_do(&self, since: Option<jiff::Timestamp>, pages: &[String]) -> bool {
        since >= self.inputs().fresh_since && (pages.is_empty() || pages == self.inputs().pages)
    }

    /// The review's own capture, as this run needs it.
    fn capture_spec(&self) -> Option<CaptureSpec> {
        let mut capture = self.spec.capture.clone()?;
        if self.spec.change.environment.is_some() {
            capture.target.url = Some(self.environment_url());
        }
        let skipped = self.plan.status.steps.iter().flat_map(|steps| steps.skipped_flows.clone()).collect();
        Choice { skipped, ..Default::default() }.apply(&mut capture);
        Some(capture)
    }

    /// Succeeds once `status.snapshot` names one that can be judged.
    pub(super) fn get_snapshot(&mut self) -> Progress {
        let own_spec = self.capture_spec();
        let own_spec = own_spec.as_ref();
        if own_spec.is_none() {
            self.drop_own_capture();
        }
        let capture = if own_spec.is_some() { &self.observed.own_capture } else { &self.observed.referenced_capture };
        let capture = capture.as_deref();
        let usable = capture.filter(|capture| own_spec.is_none_or(|spec| *spec == capture.spec));
        if let Some(capture) = usable
            && let Some((status, inputs)) = finished(capture)
            && self.will_do(inputs.fresh_since, &inputs.pages)
        {
            return self.take_snapshot(capture, status, inputs);
        }
        if let Some(progress) = self.plan.setback(self.at) {
            return progress;
        }

        let (limit, failure) = match own_spec.or(capture.map(|capture| &capture.spec)) {
            // The capture ends by its own deadlines; this is for one that is never allowed to. A shared capture
            // may have a run to finish before it starts ours.
            Some(spec) => (
                longest(spec.timeout.0, self.at.setup) * 2 + Duration::from_secs(60),
                Failure::new(Reason::Timeout, "the VisualCapture did not finish a snapshot in time. See its status."),
            ),
            None => {
                let name = self.review.spec.capture_ref.as_ref().map_or("", |reference| &reference.name);
                let message = format!("VisualCapture {name} does not exist. Create it, or correct spec.captureRef.");
                (self.at.setup.start_timeout, Failure::new(Reason::CaptureNotFound, message))
            }
        };
        let deadline = after(self.since(), limit);
        if self.at.now >= deadline {
            return Progress::Failed(failure);
        }
        self.plan.wake_by(deadline);
        match (own_spec, capture) {
            (None, None) => return Progress::HeldUp(failure),
            (_, Some(capture)) if capture.metadata.deletion_timestamp.is_some() => {}
            (_, Some(capture)) if usable.is_some() && self.is_on_its_way(capture) => return relay(capture),
            (Some(spec), _) => self.plan.effects.push(Effect::PutCapture(Box::new(self.own_capture(spec, capture)))),
            (None, Some(capture)) => self.plan.effects.push(Effect::Want {
                capture: capture.name_any(),
                version: capture.resource_version(),
                wanted: Wanted {
                    history_key: Wanted::on(capture).and_then(|wanted| wanted.history_key),
                    ..self.wanted(Some(capture))
                },
            }),
        }
        Progress::Going
    }

    fn is_on_its_way(&self, capture: &VisualCapture) -> bool {
        match (unmet_want(capture), capture.status.as_ref().and_then(|status| status.common.inputs.as_ref())) {
            (Some(wanted), _) => self.will_do(Some(wanted.since), &wanted.pages),
            (None, Some(started)) => self.will_do(started.fresh_since, &started.pages),
            (None, None) => false,
        }
    }

    /// A want that is new to the capture, and that still serves any other review whose want is unmet.
    fn wanted(&self, capture: Option<&VisualCapture>) -> Wanted {
        let inputs = self.inputs();
        let met = capture.and_then(|capture| capture.status.as_ref()?.common.inputs.as_ref()?.fresh_since);
        let unmet = capture.and_then(unmet_want);
        let earlier = met.max(unmet.as_ref().map(|wanted| wanted.since));
        Wanted {
            since: inputs.fresh_since.max(earlier.map(|it| after(it, Duration::from_millis(1)))).unwrap_or_default(),
            label: inputs.label.clone(),
            pages: if unmet.is_some() { Vec::new() } else { inputs.pages.clone() },
            history_key: self.review.spec.history_key.clone(),
        }
    }

    /// None of the review's labels or annotations is copied: a GitOps tool would take the capture for its own.
    fn own_capture(&self, spec: &CaptureSpec, existing: Option<&VisualCapture>) -> VisualCapture {
        let mut metadata = existing.map(|capture| capture.metadata.clone()).unwrap_or_else(|| ObjectMeta {
            name: Some(own_capture_name(self.review)),
            namespace: self.review.namespace(),
            labels: Some(labels::of_child(&self.review.name_any(), &self.review.uid().unwrap_or_default())),
            ..Default::default()
        });
        metadata.owner_references = Some(Vec::from_iter(self.review.controller_owner_ref(&())));
        let wanted = serde_json::to_string(&self.wanted(existing)).expect("a want has only text keys");
        metadata.annotations.get_or_insert_with(BTreeMap::new).insert(WANTED_ANNOTATION.into(), wanted);
        VisualCapture { metadata, spec: spec.clone(), status: None }
    }

    fn take_snapshot(&mut self, capture: &VisualCapture, status: &CaptureStatus, inputs: &Inputs) -> Progress {
        // The run must be compared with the baseline that an approval in progress is making.
        if self.approval_launch().is_some() {
            return Progress::Going;
        }
        let (name, shots) = (status.snapshot.clone().unwrap_or_default(), status.shots.unwrap_or(0));
        self.plan.status.snapshot = Some(SnapshotStatus {
            name: name.clone(),
            captured_at: status.captured_at.or(status.common.phase_since).unwrap_or_default(),
            capture: capture.name_any(),
            run: status.common.run.unwrap_or_default(),
            folder: inputs.folder.clone(),
        });
        match &status.common.error {
            // With no more than a manifest to look at there is no need for a Job. Otherwise the report shows what was captured.
            Some(error) if shots == 0 && status.common.artifacts.len() <= 1 => {
                self.plan.status.common.error = Some(error.clone());
                Progress::Going
            }
            _ => {
                self.plan.tell("Captured", format!("Snapshot {name} has {}.", count(shots as usize, "shot")));
                Progress::Succeeded
            }
        }
    }
}

/// What holds the capture up holds the review up.
fn relay(capture: &VisualCapture) -> Progress {
    let running = capture.status.as_ref().filter(|status| status.common.phase.is_some_and(Phase::is_running));
    match running.and_then(|status| status.common.progress()) {
        Some(shown) if shown.reason != Phase::Capturing.to_string() => {
            Progress::HeldUp(Failure::new(Reason::named(&shown.reason), &shown.message))
        }
        _ => Progress::Going,
    }
}
