//! Follows a started run until the store has its result.

use std::time::Duration;

use super::{Given, ReviewPlan, finish, steps};
use crate::{
    api::status::{Phase, ReviewStatus, Step},
    base::{Failure, Reason},
    operator::plan::{Effect, Launch, after, stage::Progress},
    pipeline::order::Order,
};

const TIMEOUT: Duration = Duration::from_secs(30 * 60);
const TIMEOUT_WITH_MODEL: Duration = Duration::from_secs(2 * 3600);
const NOTIFY_PATIENCE: Duration = Duration::from_secs(15);

pub fn follow(plan: &mut ReviewPlan, given: Given) {
    let (order, at) = (given.order(&plan.status), given.at);
    let timeout = if order.spec.panel.model.is_some() { TIMEOUT_WITH_MODEL } else { TIMEOUT };
    let launch = Launch { run: order.number, timeout, order: Order::Review(Box::new(order)) };
    let name = launch.order.name();
    let release = Effect::Release { scope: given.scope(&plan.status), order: name.clone() };
    if let Some(index) = &given.observed.result {
        // A moment's trouble must not cost the notifications.
        if at.observed.error.as_ref().is_none_or(|error| at.now >= after(error.since, NOTIFY_PATIENCE)) {
            plan.effects.push(release);
            finish::finish(plan, given, &index.summary, &index.files);
        }
        return;
    }
    if let Some(failure) = at.store_is_lost() {
        plan.stop(&name, at);
        plan.effects.push(release);
        let application = steps::Application::of(given, launch.run);
        plan.effects.extend(plan.status.memory.steps.iter().flat_map(|steps| application.removal(steps)));
        return finish::finish_unsealed(plan, given, failure);
    }

    let is_judging = plan.status.common.phase == Some(Phase::Reviewing);
    let superseded = superseding_change(&mut plan.status, given, is_judging)
        .map(|change| Failure::new(Reason::Superseded, format!("{change}, so another run takes this one's place.")));
    let progress = match superseded {
        _ if !is_judging => steps::take(plan, given, superseded),
        Some(failure) => {
            plan.stop(&name, at);
            Progress::Failed(failure)
        }
        None => plan.supervise(launch, plan.status.common.since(at.now), at),
    };
    if let Some(failure) = plan.outcome(progress, &name, at) {
        plan.effects.push(Effect::SealRun { order: Box::new(given.order(&plan.status)), failure });
    }
}

fn superseding_change(status: &mut ReviewStatus, given: Given, is_judging: bool) -> Option<&'static str> {
    if given.workloads.is_rolling_out(status) {
        return Some("a workload began another rollout");
    }
    // The edit may have come with a release, which nothing would show unless the workloads are followed.
    let sees_releases = status.is_tied_to_workloads() || given.spec.environment.is_some();
    let edits = given.edits(status);
    let is_checking = status.memory.steps.as_ref().is_some_and(|steps| steps.current == Step::CheckingReviewers);
    // The edit may be the very correction of what the old spec is failing for.
    let has_used_spec = is_judging || is_checking || status.common.error.is_some();
    if edits.capture || (edits.judgement && (has_used_spec || !sees_releases)) {
        return Some("the spec changed");
    }
    // Nothing has been judged yet, so this run can take the edit in its stride.
    if let Some(inputs) = status.common.inputs.as_mut().filter(|_| edits.judgement) {
        (inputs.generation, inputs.judgement) = (given.present.generation, given.present.judgement.clone());
        inputs.profiles.clone_from(&given.present.profiles);
        inputs.pages.clear();
        inputs.reviewers.retain(|reviewer| reviewer == "all");
    }
    None
}
