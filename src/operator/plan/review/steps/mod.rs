//! Takes the steps of a run as Jobs, in the order that its [`Sequence`](crate::pipeline::sequence::Sequence) gives.
//!
//! The sequence's state is `status.steps` and `status.error`. A step is written there before anything is started for it.

mod environment;
mod snapshot;
mod workers;

pub use environment::Application;
pub use snapshot::{has_new_snapshot, own_capture_name, own_capture_phase};

use super::{Given, ReviewPlan};
use crate::{
    api::status::{Phase, Step, Steps},
    base::{Failure, Reason},
    operator::plan::{conditions::bounded, stage::Progress},
    pipeline::sequence::{Event, Next, State},
};

/// Takes the run one step further. It has failed only when it is ready to be sealed.
pub fn take(plan: &mut ReviewPlan, given: Given, superseded: Option<Failure>) -> Progress {
    let before = plan.status.clone();
    let (sequence, application) = (given.sequence(&before), Application::of(given, before.common.number()));
    // A stored run that names no step has only its capture left to wait for.
    let steps = before.memory.steps.clone().unwrap_or(Steps { current: Step::Capturing, ..Steps::default() });
    let (step, mut state) = (steps.current, State { steps, stopped: before.common.error.clone() });
    application.note(&mut state.steps);

    let stop = superseded.clone().or(state.stopped.clone()).map(Event::Stopped);
    let from_outside = stop.into_iter().chain(application.end(&state.steps)).chain(workers::logs_lost(&before, given));
    let mut transition = from_outside.map(|event| sequence.advance(&mut state, event)).find(|it| it.next != Next::Stay);
    let mut progress = Progress::Going;
    if transition.is_none() {
        match perform(plan, given, &application, &mut state.steps) {
            Progress::Succeeded => transition = Some(sequence.advance(&mut state, Event::Done)),
            Progress::Failed(failure) => {
                transition = Some(sequence.advance(&mut state, Event::Failed(bounded(&failure))))
            }
            waiting => progress = waiting,
        }
    }
    plan.status.memory.steps = Some(state.steps);
    let Some(transition) = transition else { return progress };

    transition.warning.inspect(|warning| plan.warn(warning));
    plan.status.common.error = state.stopped.as_ref().map(bounded);
    if state.stopped.is_some() && !step.is_closing() {
        abandon(plan, given, step, transition.next);
    }
    if transition.next == Next::Step {
        plan.status.common.phase_since = Some(given.at.now);
        return Progress::Going;
    }
    // A pull request hears of a run that failed too, and only the review's Job has the token to tell it.
    let is_told = |failure: &Failure| given.spec.pull_request.is_some() && failure.reason != Reason::Superseded;
    match superseded.or(state.stopped).filter(|failure| !is_told(failure)) {
        Some(failure) => Progress::Failed(failure),
        None => {
            plan.enter(Phase::Reviewing, given.at.now);
            Progress::Going
        }
    }
}

fn perform(plan: &mut ReviewPlan, given: Given, application: &Application, steps: &mut Steps) -> Progress {
    match steps.current {
        Step::ChoosingFlows => workers::choose_flows(plan, given, steps),
        Step::CheckingReviewers => workers::check_reviewers(plan, given),
        Step::FollowingLogs => workers::follow_logs(plan, given),
        Step::Provisioning => application.provision(plan, steps),
        Step::Capturing => snapshot::get(plan, given, application, &steps.skipped_flows),
        Step::Collecting => workers::collect(plan, given, steps),
        Step::CleaningUp => application.clean_up(plan, steps),
        Step::TearingDown => application.tear_down(plan, steps),
    }
}

/// Ends what was under way for `step` when the run stopped.
fn abandon(plan: &mut ReviewPlan, given: Given, step: Step, next: Next) {
    workers::dismiss(plan, given, step);
    // Its flows must not go on behind the cleanup. The next run would replace it, but only once a rollout is over.
    let outlasts_run = given.workloads.is_rolling_out(&plan.status)
        && own_capture_phase(given.observed).is_some_and(Phase::is_running);
    if step == Step::Capturing && plan.status.snapshot.is_none() && (next == Next::Step || outlasts_run) {
        plan.effects.extend(snapshot::removal(given.observed));
    }
}
