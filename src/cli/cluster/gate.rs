//! Decides whether a finished run answers for what is deployed now, and asks for another if nothing says so.

use std::time::Duration;

use jiff::Timestamp;
use tokio::time::Instant;

use super::{Cluster, Subject, freshness::Beginning, refusal};
use crate::{
    api::{
        request::{RUN_ANNOTATION, WAIT_PREFIX, new_id},
        status::{Phase, Question, ReviewStatus},
    },
    base::{Failure, Reason},
    cli::{Exit, output},
    operator::{Tie, tie},
};

/// How long a caller who may not start a run gives the operator to notice a deploy and start one itself.
const TIME_TO_NOTICE: Duration = Duration::from_secs(5);

/// A pod may start during the first run that a gate asks for. If that happens again, more runs will not help.
const MOST_RUNS: u32 = 2;

pub struct Gate<'a> {
    cluster: &'a Cluster,
    question: Question<'a>,
    /// Whether the caller chose the run's pages, and so exits by the latest run even if that is partial.
    accepts_partial: bool,
    beginning: Beginning,
    runs_asked: u32,
    refused_at: Option<Instant>,
}

impl<'a> Gate<'a> {
    pub fn new(cluster: &'a Cluster, subject: &Subject, question: Question<'a>) -> Self {
        let beginning =
            Beginning { status: subject.review_status().cloned().unwrap_or_default(), at: Timestamp::now() };
        let accepts_partial = question.request.is_some();
        Self { cluster, question, accepts_partial, beginning, runs_asked: 0, refused_at: None }
    }

    pub fn accepting_partial(self) -> Self {
        Self { accepts_partial: true, ..self }
    }

    /// How the run ended, once `subject` answers the question.
    pub async fn answer(&mut self, subject: &Subject) -> Result<Option<Exit>, Failure> {
        let exit = subject.answer(&self.question);
        let (Some(_), Subject::Review(review), Some(status)) = (exit, subject, subject.review_status()) else {
            return exit.map_or_else(|| keep_waiting(subject), |exit| Ok(Some(exit)));
        };
        // The operator may not have seen a profile's edit yet. A caller who may not read profiles must trust it.
        match review.clone().with_live_profiles(&self.cluster.client).await.map_err(refusal) {
            Ok(now) if status.common.inputs.as_ref().is_some_and(|it| it.profiles != now.spec.origin.stamp()) => {
                return Ok(None);
            }
            Err(failure) if failure.reason != Reason::Forbidden => return Err(failure),
            _ => {}
        }
        let tie = tie(&self.cluster.client, review, self.captured_at(status)).await.map_err(unreadable_trigger)?;
        match decide(tie, &self.question, &self.beginning, status) {
            Decision::Accept => Ok(exit),
            Decision::Wait => keep_waiting(subject),
            Decision::Run(why) => self.ask_for_run(subject, &why).await.map(|()| None),
        }
    }

    /// When the run that the caller exits by looked at the application.
    fn captured_at(&self, status: &ReviewStatus) -> Option<Timestamp> {
        match status.partial && !self.accepts_partial {
            true => status.standing_run().map(|run| run.started_at),
            false => status.snapshot.as_ref().map(|snapshot| snapshot.captured_at),
        }
    }

    async fn ask_for_run(&mut self, subject: &Subject, why: &str) -> Result<(), Failure> {
        let (name, run) = (subject.name(), subject.status().run.unwrap_or_default());
        let doubt = format!("run {run} of {name} may be of an earlier release, because {why}");
        if subject.suspended() {
            let message = format!("{doubt}. It is suspended, so no run will start. Set spec.suspend to false.");
            return Err(Failure::new(Reason::Suspended, message));
        }
        // Another run would not be the one that `--request` names.
        if self.question.request.is_some() || self.runs_asked == MOST_RUNS {
            return Err(Failure::new(
                Reason::Outdated,
                format!("{doubt}. Start another run once its pods have settled."),
            ));
        }
        if let Some(refused_at) = self.refused_at {
            let message = format!(
                "{doubt}. You may not start another run. Give this account `patch` on the review, or change \
                 spec.revision with each release and pass it as --revision."
            );
            return if refused_at.elapsed() < TIME_TO_NOTICE {
                Ok(())
            } else {
                Err(Failure::new(Reason::Outdated, message))
            };
        }
        match self.cluster.annotate(subject, RUN_ANNOTATION, &format!("{WAIT_PREFIX}{}", new_id())).await {
            Ok(_) => {
                self.runs_asked += 1;
                output::aside(&format!("Asked for a new run: {doubt}."));
            }
            Err(failure) if failure.reason == Reason::Forbidden => self.refused_at = Some(Instant::now()),
            Err(failure) => return Err(failure),
        }
        Ok(())
    }
}

#[derive(Debug, PartialEq)]
enum Decision {
    Accept,
    Wait,
    /// Ask for a run, for this reason.
    Run(String),
}

fn decide(tie: Tie, question: &Question, beginning: &Beginning, status: &ReviewStatus) -> Decision {
    // Whoever names a revision or a run has said what the verdict must be about.
    let is_named = question.revision.is_some() || question.request.is_some() || question.after_run.is_some();
    match tie {
        Tie::Holds => Decision::Accept,
        Tie::Changed => Decision::Wait,
        Tie::Broken(why) => Decision::Run(why),
        Tie::Unreadable(_) | Tie::Missing(_) if is_named || beginning.precedes_capture(status) => Decision::Accept,
        // The operator has been at work meanwhile, and would have seen a rollout.
        Tie::Unreadable(_) if *status != beginning.status => Decision::Accept,
        Tie::Unreadable(why) | Tie::Missing(why) => Decision::Run(why),
    }
}

fn keep_waiting(subject: &Subject) -> Result<Option<Exit>, Failure> {
    let busy = subject.awaits_approval() || subject.status().phase.is_some_and(Phase::is_running);
    if subject.suspended() && !busy { Err(suspended(subject)) } else { Ok(None) }
}

fn unreadable_trigger(error: kube::Error) -> Failure {
    match refusal(error) {
        Failure { reason: Reason::Forbidden, message } => Failure::new(
            Reason::WorkloadUnreadable,
            format!("a workload in the review's triggers cannot be read: {message}"),
        ),
        failure => failure,
    }
}

pub fn suspended(subject: &Subject) -> Failure {
    let message = format!("{} is suspended, so no run will start. Set spec.suspend to false.", subject.name());
    Failure::new(Reason::Suspended, message)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn naming_a_revision_or_a_run_excuses_a_lack_of_evidence_but_not_evidence_of_another_release() {
        let beginning = Beginning { status: ReviewStatus::default(), at: Timestamp::UNIX_EPOCH };
        let run = || Decision::Run(String::new());
        for (question, if_missing) in [
            (Question::default(), run()),
            (Question { revision: Some("v1"), ..Default::default() }, Decision::Accept),
            (Question { request: Some("a"), ..Default::default() }, Decision::Accept),
            (Question { after_run: Some(1), ..Default::default() }, Decision::Accept),
        ] {
            let decide = |tie| decide(tie, &question, &beginning, &beginning.status);
            assert_eq!([Tie::Missing(String::new()), Tie::Broken(String::new())].map(decide), [if_missing, run()]);
        }
    }
}
