//! Gets a run its snapshot, from the review's own VisualCapture or from the one in `captureRef`.

use std::{collections::BTreeMap, time::Duration};

use jiff::Timestamp;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use kube::{Resource, ResourceExt};

use super::Application;
use crate::{
    api::{
        AcceptanceReview, CaptureSpec, VisualCapture,
        names::shorten,
        status::{
            ApprovalPhase, CaptureStatus, Inputs, Phase, Question, ReviewStatus, SnapshotStatus, WANTED_ANNOTATION,
            Wanted,
        },
    },
    base::{Failure, Reason},
    evidence::text::count,
    operator::{
        labels,
        plan::{
            Effect, after,
            capture::unmet_want,
            program::of_run,
            review::{Given, ObservedReview, ReviewPlan},
            stage::{Progress, longest},
        },
    },
    pipeline::pull_request::choose::Choice,
    store::Scope,
};

/// Part of the UID keeps it apart from a user's capture of the review's name, and from a deleted review's.
pub fn own_capture_name(review: &impl ResourceExt) -> String {
    let uid = review.uid().unwrap_or_default();
    format!("{}-{}", shorten(&review.name_any(), 240), uid.get(..5).unwrap_or(&uid))
}

pub fn own_capture_phase(observed: &ObservedReview) -> Option<Phase> {
    observed.own_capture.as_ref()?.status.as_ref()?.common.phase
}

/// The capture's result, if it has one for its present spec.
fn finished(capture: &VisualCapture) -> Option<(&CaptureStatus, &Inputs)> {
    let status = capture.answer(&Question::default())?;
    Some((status, status.common.inputs.as_ref()?))
}

pub fn has_new_snapshot(status: &ReviewStatus, referenced: Option<&VisualCapture>) -> bool {
    referenced.and_then(finished).is_some_and(|(capture, inputs)| {
        let judged = |it: &SnapshotStatus| Some(it.run) == capture.common.run && it.folder == inputs.folder;
        // A snapshot of some pages cannot stand for the application.
        inputs.pages.is_empty()
            && capture.common.phase_since > status.common.started_at
            && !status.snapshot.as_ref().is_some_and(judged)
    })
}

/// Deletes the review's own capture, and the order of its run, which would hold pruning up.
pub fn removal(observed: &ObservedReview) -> Vec<Effect> {
    let Some(capture) = &observed.own_capture else { return Vec::new() };
    let order = capture.status.as_ref().and_then(|status| status.common.run).map(|run| of_run("capture", run));
    let release = order.map(|order| Effect::Release { scope: Scope::of_capture(capture), order });
    [Effect::DeleteCapture { name: capture.name_any() }].into_iter().chain(release).collect()
}

/// Succeeds once `status.snapshot` names one that can be judged.
pub fn get(plan: &mut ReviewPlan, given: Given, application: &Application, skipped_flows: &[String]) -> Progress {
    let Given { review, spec, observed, at, .. } = given;
    let run = given.inputs(&plan.status).clone();
    let own_spec = spec.capture.clone().map(|mut capture| {
        capture.target.url = spec.environment.as_ref().map(|_| application.url.clone()).or(capture.target.url);
        Choice::skip(skipped_flows, &mut capture);
        capture
    });
    let own_spec = own_spec.as_ref();
    if own_spec.is_none() {
        plan.effects.extend(removal(observed));
    }
    let capture = if own_spec.is_some() { &observed.own_capture } else { &observed.referenced_capture }.as_deref();
    let usable = capture.filter(|capture| own_spec.is_none_or(|spec| *spec == capture.spec));
    if let Some(capture) = usable
        && let Some((status, inputs)) = finished(capture)
        && will_do(&run, inputs.fresh_since, &inputs.pages)
    {
        return take(plan, capture, status, inputs);
    }
    if let Some(progress) = plan.wait_out_error(at) {
        return progress;
    }

    let (limit, failure) = match own_spec.or(capture.map(|capture| &capture.spec)) {
        // The capture ends by its own deadlines; this is for one that is never allowed to. A shared capture
        // may have a run to finish before it starts ours.
        Some(spec) => (
            longest(at.setup.bounded(spec.timeout).0, at.setup) * 2 + Duration::from_secs(60),
            Failure::new(Reason::Timeout, "the VisualCapture did not finish a snapshot in time. See its status."),
        ),
        None => {
            let name = spec.capture_ref.as_ref().map_or("", |reference| &reference.name);
            let message = format!("VisualCapture {name} does not exist. Create it, or correct spec.captureRef.");
            (at.setup.start_timeout, Failure::new(Reason::CaptureNotFound, message))
        }
    };
    let deadline = after(plan.status.common.since(at.now), limit);
    if at.now >= deadline {
        return Progress::Failed(failure);
    }
    plan.wake_by(deadline);
    match (own_spec, capture) {
        (None, None) => return Progress::HeldUp(failure),
        (_, Some(capture)) if capture.metadata.deletion_timestamp.is_some() => {}
        (_, Some(capture)) if usable.is_some() && is_on_its_way(&run, capture) => return relay(capture),
        (Some(own_spec), _) => {
            let wanted = Wanted { folder: Some(run.folder.clone()), history_key: None, ..wanted(&run, capture) };
            plan.effects.push(Effect::PutCapture(Box::new(own_capture(review, own_spec, capture, &wanted))));
        }
        (None, Some(capture)) => plan.effects.push(Effect::Want {
            capture: capture.name_any(),
            version: capture.resource_version(),
            wanted: wanted(&run, Some(capture)),
        }),
    }
    Progress::Going
}

/// Whether a capture that started after `since` with `pages` will do for the run.
fn will_do(run: &Inputs, since: Option<Timestamp>, pages: &[String]) -> bool {
    since >= run.fresh_since && (pages.is_empty() || pages == run.pages)
}

fn is_on_its_way(run: &Inputs, capture: &VisualCapture) -> bool {
    match (unmet_want(capture), capture.status.as_ref().and_then(|status| status.common.inputs.as_ref())) {
        (Some(wanted), _) => will_do(run, Some(wanted.since), &wanted.pages),
        (None, Some(started)) => will_do(run, started.fresh_since, &started.pages),
        (None, None) => false,
    }
}

/// A want that is new to the capture, and that still serves any other review whose want is unmet.
fn wanted(run: &Inputs, capture: Option<&VisualCapture>) -> Wanted {
    let met = capture.and_then(|capture| capture.status.as_ref()?.common.inputs.as_ref()?.fresh_since);
    let unmet = capture.and_then(unmet_want);
    let earlier = met.max(unmet.as_ref().map(|wanted| wanted.since));
    Wanted {
        since: run.fresh_since.max(earlier.map(|it| after(it, Duration::from_millis(1)))).unwrap_or_default(),
        label: run.label.clone(),
        pages: if unmet.is_some() { Vec::new() } else { run.pages.clone() },
        ..capture.and_then(Wanted::on).unwrap_or_default()
    }
}

/// None of the review's labels or annotations is copied: a GitOps tool would take the capture for its own.
fn own_capture(
    review: &AcceptanceReview,
    spec: &CaptureSpec,
    existing: Option<&VisualCapture>,
    wanted: &Wanted,
) -> VisualCapture {
    let mut metadata = existing.map(|capture| capture.metadata.clone()).unwrap_or_else(|| ObjectMeta {
        name: Some(own_capture_name(review)),
        namespace: review.namespace(),
        labels: Some(labels::of_child(&review.name_any(), &review.uid().unwrap_or_default())),
        ..Default::default()
    });
    metadata.owner_references = Some(Vec::from_iter(review.controller_owner_ref(&())));
    let wanted = serde_json::to_string(wanted).expect("a want has only text keys");
    metadata.annotations.get_or_insert_with(BTreeMap::new).insert(WANTED_ANNOTATION.into(), wanted);
    VisualCapture { metadata, spec: spec.clone(), status: None }
}

fn take(plan: &mut ReviewPlan, capture: &VisualCapture, status: &CaptureStatus, inputs: &Inputs) -> Progress {
    // The run must be compared with the baseline that an approval in progress is making.
    if plan.status.approval.as_ref().is_some_and(|approval| approval.phase == ApprovalPhase::Pending) {
        return Progress::Going;
    }
    let (name, shots) = (status.snapshot.clone().unwrap_or_default(), status.shots.unwrap_or(0));
    plan.status.snapshot = Some(SnapshotStatus {
        name: name.clone(),
        captured_at: status.captured_at.or(status.common.phase_since).unwrap_or_default(),
        capture: capture.name_any(),
        run: status.common.run.unwrap_or_default(),
        folder: inputs.folder.clone(),
    });
    match &status.common.error {
        // With no more than a manifest to look at there is no need for a Job. Otherwise the report shows what was captured.
        Some(error) if shots == 0 && status.common.artifacts.len() <= 1 => Progress::Failed(error.clone()),
        _ => {
            plan.tell("Captured", format!("Snapshot {name} has {}.", count(shots as usize, "shot")));
            Progress::Succeeded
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
