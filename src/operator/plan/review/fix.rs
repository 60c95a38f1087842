//! The loop of fixes: a failing verdict starts the user's fixer, and its end makes another run due.

use jiff::Timestamp;

use super::{Given, ReviewPlan, due::Due};
use crate::{
    api::status::{
        ConditionType::{Escalated, Posted},
        Fixing, Phase, ReviewStatus, RunStatus, Truth,
    },
    base::{Failure, Reason},
    evidence::{
        fix_loop::FixResult,
        run::{self, RunSummary},
    },
    operator::plan::{
        conditions::{bounded, remove, set},
        program::{FIX, ProgramLaunch, Purpose, of_run},
        stage::Progress,
    },
    pipeline::fix,
};

/// An approval can end an escalation too, so the condition follows whichever judgement is shown.
pub fn show_escalation(status: &mut RunStatus, summary: &RunSummary, now: Timestamp) {
    match &summary.loop_stopped {
        Some(it) => set(status, Escalated, Truth::True, it.reason.as_str(), &it.message, now),
        None => remove(status, Escalated),
    }
}

/// Reports what a finished run means for its pull request and the loop, and calls the fixer if that goes on.
pub fn continue_loop(plan: &mut ReviewPlan, given: Given, summary: &RunSummary) {
    let now = given.at.now;
    match &summary.posting_error {
        Some(it) => set(&mut plan.status.common, Posted, Truth::False, it.reason.as_str(), &it.message, now),
        None => remove(&mut plan.status.common, Posted),
    }
    let escalation = summary.escalation.as_ref().map(|message| Failure::new(Reason::Escalated, message));
    summary.posting_error.iter().chain(&escalation).for_each(|failure| plan.warn(failure));
    plan.status.iteration = Some(summary.iteration).filter(|_| given.spec.fix.is_some());

    if given.sequence(&plan.status).fixer_after(summary).is_some() && !Due::of(&plan.status, given).outdates_result() {
        plan.status.memory.fixing = Some(Fixing::default());
    }
}

/// Whether the latest run is of an image or a commit that a fixer made, and that the spec does not name.
pub fn is_unapplied(status: &ReviewStatus, given: Given) -> bool {
    given.inputs(status).after_fix && status.memory.fixing.is_none() && *given.spec != given.review.spec
}

/// Whether the due run has to wait for the fixer.
pub fn wait_for_fixer(plan: &mut ReviewPlan, given: Given) -> bool {
    let Some(mut fixing) = plan.status.memory.fixing.clone().filter(|fixing| !fixing.ended) else { return false };
    let (run, now, setup) = (plan.status.common.number(), given.at.now, given.at.setup);
    let name = of_run(FIX, run);
    let Some(fix) = given.spec.fix.clone() else {
        plan.status.memory.fixing = None;
        plan.stop(&name, given.at);
        return false;
    };
    if given.spec.recurrence.suspend && fixing.job.is_none() && given.at.job(&name).is_none() {
        return false;
    }
    // Waiting holds no place among the concurrent runs.
    plan.enter(Phase::Waiting, now);
    let findings =
        format!("{}{}", setup.service_url, setup.signer.run_path(&given.scope(&plan.status), run, run::FILE));
    let launch =
        ProgramLaunch { purpose: Purpose::Fix { program: fix.program, findings }, run, timeout: fix.timeout.0 };
    let progress = plan.run_once(launch, &mut fixing.job, plan.status.common.since(given.at.now), given.at);
    let written = given.at.pod(&name).and_then(|pod| pod.said.as_deref()).unwrap_or_default();
    let result = match progress {
        Progress::Going => {
            plan.working("Fixing", &format!("The fixer is working on the findings of run {run}."), now);
            None
        }
        Progress::HeldUp(by) => {
            plan.held_up(&by, now);
            None
        }
        Progress::Succeeded => Some(fix::result(written, None)),
        Progress::Failed(failure) => Some(fix::result(written, Some(bounded(&failure).to_string()))),
    };
    if let Some(result) = result {
        fixing.ended = true;
        record(plan, result, now);
    }
    plan.status.memory.fixing = Some(fixing);
    true
}

fn record(plan: &mut ReviewPlan, result: FixResult, now: Timestamp) {
    match &result.error {
        Some(error) => plan.warn(&Failure::new(Reason::FixerFailed, error)),
        None => plan.tell("FixerEnded", "The fixer has ended, and its work is reviewed next."),
    }
    // A fixer that names no image or commit has left the last ones standing.
    let earlier = plan.status.fix.take().unwrap_or_default();
    let (image, head) = (result.image.or(earlier.image), result.head.or(earlier.head));
    plan.status.fix = Some(FixResult { image, head, ..result });
    // The wait for a rollout that the fixer began starts now.
    plan.status.common.phase_since = Some(now);
}

/// For a run that is starting: whether it reviews a fixer's work. What a fixer said holds for that
/// run alone, and an edited spec outranks it.
pub fn take(status: &mut ReviewStatus, given: Given) -> bool {
    let unreviewed =
        status.memory.fixing.take().is_some() || (status.last_was_superseded() && given.inputs(status).after_fix);
    if given.edits(status).capture || !unreviewed {
        let fix = status.fix.take().filter(|_| unreviewed);
        status.fix = fix.map(|fix| FixResult { image: None, head: None, ..fix });
    }
    unreviewed
}
