//! Where a run stands in the loop of fixes, and when the loop needs a person.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Registry;
use crate::{
    base::Reason,
    evidence::{
        Issue, Run, Severity, Verdict,
        fix_loop::{Attempt, Escalation, EscalationReason, FixResult, Iteration, LoopDriver},
        run::State,
        text::{clip, count},
    },
};

/// What the runs before this one leave to it. The default is no loop.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FixLoop {
    #[serde(default)]
    driver: Option<LoopDriver>,
    /// The loop's earlier reviews. The last is still to be held against this run.
    pub iterations: Vec<Iteration>,
    /// Why the loop has stopped. That holds for as long as its causes block.
    escalation: Option<Escalation>,
    /// The issues that were known before the last fix, by id.
    #[serde(default)]
    known: BTreeMap<String, Severity>,
    /// The pull request's commit in the previous run.
    pub failed_head: Option<String>,
}

impl FixLoop {
    /// A loop that starts with this run, or none.
    pub fn begin(driver: Option<LoopDriver>) -> Self {
        Self { driver, ..Self::default() }
    }

    /// The loop as `previous` leaves it. `fix` is what the fixer said since, if one ran.
    pub fn after(previous: &Run, has_fixer: bool, fix: Option<FixResult>) -> Self {
        let driver = if has_fixer { LoopDriver::Fixer } else { LoopDriver::Agent };
        let in_loop = previous.loop_driver == Some(driver) || fix.is_some();
        if !in_loop || has_ended(previous) {
            return Self::begin(has_fixer.then_some(driver));
        }
        let mut iterations = previous.iterations.clone();
        // A run with no verdict is no review, and does not use up an iteration.
        if previous.verdict == Some(Verdict::Fail) && previous.escalation.is_none() {
            let blocking = super::blocking(previous).map(attempt).collect();
            iterations.push(Iteration { run: previous.run, blocking, introduced: Vec::new(), fix });
        }
        let found = previous.issues.iter().map(|issue| (issue.id.clone(), issue.severity));
        let unchecked = previous.unchecked.iter().map(|issue| (issue.id.clone(), issue.severity));
        Self {
            driver: Some(driver),
            iterations,
            escalation: previous.escalation.clone(),
            known: found.chain(unchecked).collect(),
            failed_head: previous.pull_request.as_ref().map(|pull| pull.head.clone()),
        }
    }

    /// Sets the loop's fields of a run that `registry` has been advanced with.
    pub fn place(&self, run: &mut Run, registry: &Registry, max_iterations: u32) {
        if let Some(ended) = self.escalation.as_ref().filter(|escalation| !still_holds(escalation, run, registry)) {
            let next = match ended.reason {
                // This is the review that the last fix was owed.
                EscalationReason::ReviewFailed => Self { escalation: None, ..self.clone() },
                // The escalation was the end of its loop. Only a fixer begins the next one unasked.
                _ => Self::begin(self.driver.filter(|driver| *driver == LoopDriver::Fixer)),
            };
            return next.place(run, registry, max_iterations);
        }
        run.loop_driver = self.driver;
        run.iterations = self.iterations.clone();
        run.iteration = run.iterations.len() as u32 + 1;
        run.max_iterations = max_iterations;
        if self.escalation.is_none() && run.verdict.is_some() {
            self.assess_last_fix(run, registry);
        }
        run.escalation = match (&self.escalation, run.verdict) {
            (Some(earlier), Some(Verdict::Fail)) => {
                Some(Escalation { remaining: run.pass_if_fixed.clone(), ..earlier.clone() })
            }
            (Some(earlier), _) => Some(earlier.clone()),
            (None, Some(Verdict::Pass | Verdict::Warn)) => None,
            // The run that takes its place reviews the fix.
            (None, _) if run.error.as_ref().is_some_and(|error| error.reason == Reason::Superseded) => None,
            (None, _) => self.driver.and_then(|_| escalate(run)),
        };
    }

    fn assess_last_fix(&self, run: &mut Run, registry: &Registry) {
        let Some(mut last) = run.iterations.pop() else { return };
        for attempt in &mut last.blocking {
            let state = state_of(&attempt.id, run, registry);
            (attempt.state, attempt.fixed) = (Some(state), state == State::Fixed);
        }
        // An issue that blocks only because the gate has changed is not the fix's doing.
        let brought = super::blocking(run).filter(|issue| {
            last.blocking.iter().all(|attempt| attempt.id != issue.id)
                && self.known.get(&issue.id).is_none_or(|before| issue.severity > *before)
        });
        last.introduced = brought.map(|issue| issue.id.clone()).collect();
        run.iterations.push(last);
    }
}

fn attempt(issue: &Issue) -> Attempt {
    // A picture from the width sweep has no counterpart among the next run's shots.
    let focus = issue.focus().filter(|(at, _)| at.image.is_none());
    let (shot, area) = focus.map(|(at, area)| (at.shot.clone(), area)).unzip();
    Attempt { id: issue.id.clone(), description: clip(&issue.description, 300), shot, area, ..Attempt::default() }
}

fn state_of(id: &str, run: &Run, registry: &Registry) -> State {
    match run.issues.iter().find(|issue| issue.id == id) {
        Some(issue) => issue.state(),
        None if registry.is_fixed(id) => State::Fixed,
        None => State::Unchecked,
    }
}

/// A pass ends the loop, unless it was of a part that leaves out what the loop is about.
fn has_ended(run: &Run) -> bool {
    let mut attempts = run.iterations.last().into_iter().flat_map(|last| &last.blocking);
    let left_out = run.partial && attempts.any(|attempt| attempt.state == Some(State::Unchecked));
    matches!(run.verdict, Some(Verdict::Pass | Verdict::Warn)) && run.escalation.is_none() && !left_out
}

fn still_holds(escalation: &Escalation, run: &Run, registry: &Registry) -> bool {
    let unresolved = |id: &String| {
        run.pass_if_fixed.contains(id) || (run.partial && state_of(id, run, registry) == State::Unchecked)
    };
    match escalation.reason {
        _ if run.verdict.is_none() => true,
        EscalationReason::ReviewFailed => false,
        // The loop stopped over a score.
        _ if escalation.causes.is_empty() => run.partial || run.blockers.len() > run.pass_if_fixed.len(),
        _ => escalation.causes.iter().any(unresolved),
    }
}

fn escalate(run: &Run) -> Option<Escalation> {
    let (reason, root_cause) = stop(run)?;
    let last = run.iterations.last();
    let remaining: Vec<String> = match run.verdict {
        Some(_) => run.pass_if_fixed.clone(),
        None => last.iter().flat_map(|last| &last.blocking).map(|attempt| attempt.id.clone()).collect(),
    };
    let causes = match last {
        Some(last) if reason == EscalationReason::NewBlockingIssue => last.introduced.clone(),
        _ => remaining.clone(),
    };
    Some(Escalation { reason, run: run.run, iterations: run.iteration, remaining, causes, root_cause })
}

/// Why a loop whose latest run did not pass should go no further.
fn stop(run: &Run) -> Option<(EscalationReason, String)> {
    use EscalationReason::*;
    let last = run.iterations.last();
    let fix = last.and_then(|last| last.fix.as_ref());
    let cause = fix.and_then(|fix| fix.cause.as_deref());
    let is_unchanged =
        |attempt: &Attempt| attempt.state == Some(State::Unchecked) || run.pass_if_fixed.contains(&attempt.id);
    let (reason, words) = if let Some(cause) = cause.filter(|cause| is_deeper(cause)) {
        return Some((
            DeeperCause,
            format!("The fixer found a cause beyond its reach: {}.", cause.trim_end_matches('.')),
        ));
    } else if let Some(error) = fix.and_then(|fix| fix.error.as_ref()) {
        (FixerFailed, format!("The fixer failed: {}.", error.trim_end_matches('.')))
    } else if let Some(error) = &run.error {
        fix.map(|_| (ReviewFailed, format!("The review after the fix reached no verdict: {error}")))?
    } else if let Some(last) = last.filter(|last| !last.introduced.is_empty()) {
        (NewBlockingIssue, format!("The change since run {} brought {}.", last.run, last.introduced.join(", ")))
    } else if let Some(last) = last.filter(|last| !last.blocking.is_empty() && last.blocking.iter().all(is_unchanged)) {
        (NothingFixed, format!("None of the blocking issues of run {} was fixed.", last.run))
    } else if run.iteration >= run.max_iterations {
        (IterationsUsedUp, format!("The limit of {} is reached.", count(run.max_iterations as usize, "review")))
    } else {
        return None;
    };
    let worst = run
        .blockers
        .first()
        .map(|blocker| format!(" The first blocker is {}.", clip(blocker.trim_end_matches('.'), 300)));
    Some((reason, words + &cause.map(|cause| format!(" The fixer said: {cause}")).or(worst).unwrap_or_default()))
}

fn is_deeper(cause: &str) -> bool {
    let cause = cause.trim_start().to_lowercase().replacen("back-end", "backend", 1);
    cause.starts_with("backend") || cause.starts_with("architectur")
}
