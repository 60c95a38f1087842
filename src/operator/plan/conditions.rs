//! The one place where a situation becomes a phase and conditions.

use jiff::Timestamp;

use super::{Plan, Setup};
use crate::{
    api::status::{
        CaptureStatus, Cause, Condition, ConditionType,
        ConditionType::{Complete, Passed, Ready, Reconciling, Stalled},
        Phase, ReviewStatus, RunStatus, Truth,
        Truth::{False, True, Unknown},
    },
    base::{Failure, Reason},
    evidence::text::{clip, one_line},
};

const MESSAGE_LIMIT: usize = 2000;

#[derive(Clone, Copy, Debug)]
pub enum Situation {
    InProgress,
    Passed,
    NotPassed { enforced: bool },
    NeverRan,
}

/// Sets the five conditions of a run.
pub fn show(status: &mut RunStatus, situation: Situation, reason: &str, message: &str, now: Timestamp) {
    let row = match situation {
        Situation::InProgress => [Some(True), Some(False), Some(Unknown), Some(Unknown), None],
        Situation::Passed => [None, Some(True), Some(True), Some(True), None],
        Situation::NotPassed { enforced: true } => [None, Some(True), Some(False), Some(False), Some(True)],
        Situation::NotPassed { enforced: false } => [None, Some(True), Some(False), Some(True), None],
        Situation::NeverRan => [None, Some(False), Some(Unknown), Some(Unknown), None],
    };
    for (kind, truth) in [Reconciling, Complete, Passed, Ready, Stalled].into_iter().zip(row) {
        match truth {
            Some(truth) => set(status, kind, truth, reason, message, now),
            None => remove(status, kind),
        }
    }
}

pub fn set(status: &mut RunStatus, kind: ConditionType, truth: Truth, reason: &str, message: &str, now: Timestamp) {
    let unchanged = status.condition(kind).filter(|old| old.status == truth);
    let condition = Condition {
        kind,
        status: truth,
        reason: clip(reason, 128),
        message: clip(&one_line(message), MESSAGE_LIMIT),
        observed_generation: status.observed_generation,
        last_transition_time: unchanged.map_or(whole_second(now), |old| old.last_transition_time),
    };
    if kind == Ready {
        status.answer = format!("{}: {}", condition.reason, condition.message);
    }
    match status.conditions.iter_mut().find(|old| old.kind == kind) {
        Some(old) => *old = condition,
        None => status.conditions.push(condition),
    }
}

pub fn remove(status: &mut RunStatus, kind: ConditionType) {
    status.conditions.retain(|condition| condition.kind != kind);
}

fn whole_second(time: Timestamp) -> Timestamp {
    Timestamp::from_second(time.as_second()).unwrap_or(time)
}

/// `failure` as status may hold it: its text can come from a page or a log.
pub fn bounded(failure: &Failure) -> Failure {
    Failure::new(Reason::named(&clip(failure.reason.as_str(), 128)), clip(&one_line(&failure.message), MESSAGE_LIMIT))
}

/// The status of either kind.
pub trait Status: Clone + Default + PartialEq {
    fn common(&mut self) -> &mut RunStatus;
    /// The reason that conditions give while nothing holds the run up.
    fn doing(&self) -> String;
}

impl Status for CaptureStatus {
    fn doing(&self) -> String {
        Phase::Capturing.to_string()
    }

    fn common(&mut self) -> &mut RunStatus {
        &mut self.common
    }
}

impl Status for ReviewStatus {
    fn doing(&self) -> String {
        let phase = self.common.phase.unwrap_or(Phase::Capturing);
        let steps = self.memory.steps.as_ref().filter(|_| phase == Phase::Capturing);
        steps.map_or(phase.to_string(), |steps| steps.current.to_string())
    }

    fn common(&mut self) -> &mut RunStatus {
        &mut self.common
    }
}

impl<S: Status> Plan<S> {
    /// A plan that changes nothing but to say that `generation` has been seen.
    pub(super) fn observing(status: Option<&S>, generation: Option<i64>, setup: &Setup) -> Self {
        let mut plan = Self::keeping(status.cloned().unwrap_or_default());
        let status = plan.status.common();
        status.observed_generation = generation.unwrap_or_default();
        status.service.clone_from(&setup.service_url);
        for condition in &mut status.conditions {
            condition.observed_generation = status.observed_generation;
        }
        plan
    }

    pub(super) fn enter(&mut self, phase: Phase, now: Timestamp) {
        let status = self.status.common();
        if status.phase != Some(phase) {
            (status.phase, status.phase_since) = (Some(phase), Some(now));
        }
    }

    /// Makes a run due, and takes the last result out of sight.
    pub(super) fn enqueue(&mut self, cause: Cause, now: Timestamp) {
        self.enter(Phase::Queued, now);
        let status = self.status.common();
        (status.cause, status.queued_at, status.error) = (Some(cause), Some(now), None);
        status.artifacts.clear();
        show(status, Situation::InProgress, "Queued", "A run is about to start.", now);
    }

    /// Gives the queued run its number.
    pub(super) fn begin(&mut self, number: u32, request: Option<&str>, now: Timestamp) {
        self.enter(Phase::Capturing, now);
        let status = self.status.common();
        (status.run, status.started_at) = (Some(number), Some(now));
        if let Some(request) = request {
            status.last_handled_request = Some(request.to_owned());
        }
        let message = format!("Run {number} started: {}.", status.cause.map_or("it was due", Cause::explanation));
        show(status, Situation::InProgress, "Capturing", &message, now);
        self.tell("Started", message);
    }

    pub(super) fn working(&mut self, reason: &str, message: &str, now: Timestamp) {
        show(self.status.common(), Situation::InProgress, reason, message, now);
    }

    /// Says what holds the run up, with an Event the first time. The first wording is kept, because the cluster's
    /// own changes with every retry and each change would be a write.
    pub(super) fn held_up(&mut self, by: &Failure, now: Timestamp) {
        if self.status.common().progress().is_none_or(|shown| shown.reason != by.reason.as_str()) {
            self.warn(by);
            self.working(by.reason.as_str(), &by.message, now);
        }
    }
}
