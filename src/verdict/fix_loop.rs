//! Where a run stands in the loop of fixes, and when the loop needs a person.

use serde::{Deserialize, Serialize};

use crate::evidence::{
    Issue, Run, Verdict,
    change::{Attempt, Escalation, EscalationReason, FixResult, Iteration},
    text::{clip, count},
};

/// What the runs before this one leave to it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FixLoop {
    /// The loop's earlier reviews. The last is still to be held against this run.
    pub iterations: Vec<Iteration>,
    /// A loop that has stopped stays so until a pass or a manual request.
    escalation: Option<Escalation>,
    /// The pull request's commit in the previous run.
    pub failed_head: Option<String>,
}

impl FixLoop {
    /// The loop as `previous` leaves it. `fix` is what the fixer said since, if one ran.
    pub fn after(previous: &Run, fix: Option<FixResult>) -> Self {
        let mut iterations = previous.iterations.clone();
        match previous.verdict {
            Some(Verdict::Pass | Verdict::Warn) => return Self::default(),
            Some(Verdict::Fail) if previous.escalation.is_none() => {
                let attempt = |issue: &Issue| {
                    // A picture from the width sweep has no counterpart among the next run's shots.
                    let (shot, area) = issue
                        .focus()
                        .filter(|(at, _)| at.image.is_none())
                        .map(|(at, area)| (at.shot.clone(), area))
                        .unzip();
                    Attempt {
                        id: issue.id.clone(),
                        description: clip(&issue.description, 300),
                        shot,
                        area,
                        ..Attempt::default()
                    }
                };
                iterations.push(Iteration {
                    run: previous.run,
                    blocking: super::blocking(previous).map(attempt).collect(),
                    introduced: Vec::new(),
                    fix,
                });
            }
            // A run with no verdict is no review, and does not use up an iteration.
            _ => {}
        }
        let failed_head = previous.pull_request.as_ref().map(|pull| pull.head.clone());
        Self { iterations, escalation: previous.escalation.clone(), failed_head }
    }

    /// Sets the loop's fields of a judged run.
    pub fn place(&self, run: &mut Run, max_iterations: u32) {
        run.iterations = self.iterations.clone();
        run.iteration = run.iterations.len() as u32 + 1;
        run.max_iterations = max_iterations;
        let remaining = run.pass_if_fixed.clone();
        if let (None, Some(last), Some(_)) = (&self.escalation, run.iterations.last_mut(), run.verdict) {
            last.blocking.iter_mut().for_each(|attempt| attempt.fixed = !remaining.contains(&attempt.id));
            last.introduced =
                remaining.iter().filter(|id| last.blocking.iter().all(|attempt| attempt.id != **id)).cloned().collect();
        }
        run.escalation = match (run.verdict, &self.escalation) {
            (Some(Verdict::Pass | Verdict::Warn), _) => None,
            (Some(Verdict::Fail), Some(earlier)) => Some(Escalation { remaining, ..earlier.clone() }),
            (None, Some(earlier)) => Some(earlier.clone()),
            (_, None) => stop(run).map(|(reason, root_cause)| {
                let listed =
                    run.iterations.last().into_iter().flat_map(|last| &last.blocking).map(|attempt| attempt.id.clone());
                let remaining = if run.verdict.is_some() { remaining } else { listed.collect() };
                Escalation { reason, run: run.run, iterations: run.iteration, remaining, root_cause }
            }),
        };
    }
}

/// Why a loop whose latest run did not pass should go no further.
fn stop(run: &Run) -> Option<(EscalationReason, String)> {
    use EscalationReason::*;
    let last = run.iterations.last();
    let fix = last.and_then(|last| last.fix.as_ref());
    let cause = fix.and_then(|fix| fix.cause.as_deref());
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
    } else if let Some(last) =
        last.filter(|last| !last.blocking.is_empty() && last.blocking.iter().all(|attempt| !attempt.fixed))
    {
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
