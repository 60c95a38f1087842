//! Decides whether a finished run answers for what is deployed now, and asks for another if nothing says so.

use std::time::Duration;

use tokio::time::Instant;

use super::{Cluster, Subject, refusal};
use crate::{
    api::{
        request::{RUN_ANNOTATION, WAIT_PREFIX, new_id},
        status::{Cause, Phase, Question, ReviewStatus},
    },
    cli::{Exit, output},
    evidence::Failure,
    operator::{Tie, tie},
};

/// How long a caller who may not start a run gives the operator to notice a deploy and start one itself.
const TIME_TO_NOTICE: Duration = Duration::from_secs(5);

const FORBIDDEN: &str = "Forbidden";

pub struct Gate<'a> {
    cluster: &'a Cluster,
    question: Question<'a>,
    /// The review's status when the wait began.
    before: ReviewStatus,
    asked: bool,
    refused_at: Option<Instant>,
}

impl<'a> Gate<'a> {
    pub fn new(cluster: &'a Cluster, subject: &Subject, question: Question<'a>) -> Self {
        let before = subject.review_status().cloned().unwrap_or_default();
        Self { cluster, question, before, asked: false, refused_at: None }
    }

    /// How the run ended, once `subject` answers the question.
    pub async fn answer(&mut self, subject: &Subject) -> Result<Option<Exit>, Failure> {
        let exit = subject.answer(&self.question);
        let (Some(_), Subject::Review(review), Some(status)) = (exit, subject, subject.review_status()) else {
            return exit.map_or_else(|| keep_waiting(subject), |exit| Ok(Some(exit)));
        };
        let Question { revision, request, after_run } = self.question;
        // Whoever names a revision or a run has said what the verdict must be about.
        let is_named = revision.is_some() || request.is_some() || after_run.is_some();
        match tie(&self.cluster.client, review).await.map_err(unreadable_trigger)? {
            Tie::Holds => Ok(exit),
            Tie::Changed => keep_waiting(subject),
            _ if is_named || self.is_fresh(status) => Ok(exit),
            // The operator has been at work meanwhile, and would have seen a rollout.
            Tie::Unreadable(_) if *status != self.before => Ok(exit),
            Tie::Unreadable(why) | Tie::Missing(why) => self.ask_for_run(subject, &why).await.map(|()| None),
        }
    }

    /// Whether the verdict is of a capture that was made while this gate waited.
    fn is_fresh(&self, status: &ReviewStatus) -> bool {
        let before = &self.before.common;
        // Applying a review starts its run a moment before the gate can look. A schedule knows nothing of a deploy.
        let just_started = before.phase == Some(Phase::Capturing)
            && !matches!(before.cause, Some(Cause::Schedule | Cause::NewSnapshot));
        let judged = if status.partial { status.standing_run().map(|whole| whole.run) } else { status.common.run };
        // A shared capture's new snapshot may have been begun long ago.
        (self.asked || status.common.cause != Some(Cause::NewSnapshot))
            && (judged > before.run || just_started && judged == before.run)
    }

    async fn ask_for_run(&mut self, subject: &Subject, why: &str) -> Result<(), Failure> {
        let (name, run) = (subject.name(), subject.status().run.unwrap_or_default());
        let doubt = format!("run {run} of {name} may be of an earlier release, because {why}");
        if subject.suspended() {
            let message = format!("{doubt}. It is suspended, so no run will start. Set spec.suspend to false.");
            return Err(Failure::new("Suspended", message));
        }
        if let Some(refused_at) = self.refused_at {
            let message = format!(
                "{doubt}. You may not start another run. Give this account `patch` on the review, or change \
                 spec.revision with each release and pass it as --revision."
            );
            return if refused_at.elapsed() < TIME_TO_NOTICE { Ok(()) } else { Err(Failure::new("Outdated", message)) };
        }
        match self.cluster.annotate(subject, RUN_ANNOTATION, &format!("{WAIT_PREFIX}{}", new_id())).await {
            Ok(_) => {
                self.asked = true;
                output::aside(&format!("Asked for a new run: {doubt}."));
            }
            Err(failure) if failure.reason == FORBIDDEN => self.refused_at = Some(Instant::now()),
            Err(failure) => return Err(failure),
        }
        Ok(())
    }
}

fn keep_waiting(subject: &Subject) -> Result<Option<Exit>, Failure> {
    let busy = subject.awaits_approval() || subject.status().phase.is_some_and(Phase::is_running);
    if subject.suspended() && !busy { Err(suspended(subject)) } else { Ok(None) }
}

fn unreadable_trigger(error: kube::Error) -> Failure {
    match refusal(error) {
        Failure { reason, message } if reason == FORBIDDEN => {
            Failure::new("WorkloadUnreadable", format!("a workload in the review's triggers cannot be read: {message}"))
        }
        failure => failure,
    }
}

pub fn suspended(subject: &Subject) -> Failure {
    let message = format!("{} is suspended, so no run will start. Set spec.suspend to false.", subject.name());
    Failure::new("Suspended", message)
}
