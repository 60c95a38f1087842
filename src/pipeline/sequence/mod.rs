//! The order of a run, as a state machine. Nothing here does any work: the operator takes each step as a Job, a laptop
//! takes it as a process, and both say what came of it.
//!
//! A run that stops skips to its closing steps, so that it ends only once its application is gone.

#[cfg(test)]
mod tests;

use super::{collect::Collected, pull_request::choose::Choice};
use crate::{
    api::{
        ReviewSpec,
        fix::Fix,
        status::{Step, Steps},
    },
    base::{Failure, Reason},
    evidence::{Verdict, run::RunSummary},
    reviewers,
};

#[derive(Clone, Copy)]
pub struct Sequence<'a> {
    pub spec: &'a ReviewSpec,
    /// The reviewers that a request chose.
    pub reviewers: &'a [String],
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct State {
    pub steps: Steps,
    /// Why the run will have no verdict.
    pub stopped: Option<Failure>,
}

/// What a host has to say of the step in hand.
#[derive(Clone, Debug)]
pub enum Event {
    Done,
    Failed(Failure),
    /// Something outside the step ends the run, such as a signal or a newer spec.
    Stopped(Failure),
    /// The run's own application has exited by itself.
    Crashed(Failure),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    /// The step in hand goes on.
    Stay,
    /// `steps.current` is another step now.
    Step,
    /// No step is left. The snapshot is judged, or a run that has stopped is recorded.
    Judge,
}

#[derive(Debug, PartialEq)]
pub struct Transition {
    pub next: Next,
    /// A failure that the run goes on after.
    pub warning: Option<Failure>,
}

impl<'a> Sequence<'a> {
    pub fn begin(self) -> Steps {
        let steps = Steps::default();
        Steps { current: self.first_of(Step::ALL, &steps).unwrap_or(Step::Capturing), ..steps }
    }

    pub fn advance(self, state: &mut State, event: Event) -> Transition {
        let (step, mut warning) = (state.steps.current, None);
        let searches_log = self.spec.logs().is_some();
        match (event, step) {
            (Event::Stopped(_) | Event::Crashed(_), _) if step.is_closing() => return Transition::STAY,
            // If it died of an exception, its log is the better account. The judge looks there.
            (Event::Crashed(failure), _) if searches_log => {
                state.steps.crash.get_or_insert(failure);
                return Transition::STAY;
            }
            (Event::Stopped(failure) | Event::Crashed(failure), _) => state.stopped = Some(failure),

            (Event::Done, Step::Provisioning) => state.steps.was_ready = true,
            (Event::Done, Step::CleaningUp) => state.steps.cleaned_up = true,
            (Event::Done, _) => {}

            (Event::Failed(failure), Step::ChoosingFlows) => {
                state.steps.skipped_flows.clear();
                warning = Some(Failure::new(Reason::FlowsNotChosen, format!("Every flow runs, because of {failure}")));
            }
            // Source maps only make a diagnosis better. A log that was not searched could hide an exception.
            (Event::Failed(failure), Step::Collecting) if !searches_log => warning = Some(failure),
            (Event::Failed(failure), Step::CleaningUp) => {
                state.steps.cleanup_error = Some(failure.message.clone());
                warning = Some(Failure::new(Reason::CleanupFailed, failure.message));
            }
            (Event::Failed(failure), _) => state.stopped = Some(state.steps.crash.clone().unwrap_or(failure)),
        }
        let left =
            Step::ALL.into_iter().filter(|later| *later > step && (later.is_closing() || state.stopped.is_none()));
        let following = self.first_of(left, &state.steps);
        state.steps.current = following.unwrap_or(step);
        Transition { next: following.map_or(Next::Judge, |_| Next::Step), warning }
    }

    /// The fixer that a judged run calls for. Another run follows it.
    pub fn fixer_after(self, run: &RunSummary) -> Option<&'a Fix> {
        self.spec.fix.as_ref().filter(|_| run.verdict == Some(Verdict::Fail) && run.loop_stopped.is_none())
    }

    fn first_of(self, candidates: impl IntoIterator<Item = Step>, steps: &Steps) -> Option<Step> {
        let environment = self.spec.environment.as_ref();
        candidates.into_iter().find(|step| match step {
            Step::ChoosingFlows => Choice::is_needed(self.spec),
            Step::CheckingReviewers => reviewers::are_asked(&self.spec.panel, self.reviewers),
            Step::FollowingLogs => self.spec.logs().is_some(),
            Step::Provisioning => environment.is_some(),
            Step::Capturing => true,
            Step::Collecting => Collected::is_needed(self.spec),
            Step::CleaningUp => {
                steps.was_ready && environment.and_then(|it| it.cleanup.as_ref()).is_some_and(|it| it.confirm)
            }
            // An edit may have taken the environment out of the spec while it ran.
            Step::TearingDown => environment.is_some() || steps.environment_job.is_some(),
        })
    }
}

impl Transition {
    const STAY: Self = Self { next: Next::Stay, warning: None };
}
