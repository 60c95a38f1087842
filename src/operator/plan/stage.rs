//! Sees one Job through: starts it, waits for it, and gives up on it with a reason.

use std::time::Duration;

use jiff::Timestamp;

use super::{
    Effect, JobFacts, JobState, Launch, Observed, Plan, PodFacts, PodState, Setup, Turn, after, conditions::Status,
};
use crate::{
    api,
    base::{Failure, Reason},
    operator::numbers::Series,
    store::Scope,
};

/// Lets a worker report its own timeout, which says more than the operator can.
const GRACE: Duration = Duration::from_secs(20);

/// How often to look for what no watch shows: a Job whose pods are refused, or the end of a reconcile's error.
const RECHECK: Duration = Duration::from_secs(5);

/// How long a Job may go on after its run has ended, so that its pod can exit and keep its log.
const LINGER: Duration = Duration::from_secs(30);

/// What every step of a plan is given.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub observed: &'a Observed,
    pub setup: &'a Setup,
    pub now: Timestamp,
}

#[derive(Debug, PartialEq)]
pub enum Progress {
    Going,
    HeldUp(Failure),
    Succeeded,
    Failed(Failure),
}

impl<'a> Moment<'a> {
    /// The store's failure, if it has lasted so long that a run must end without being recorded.
    pub fn store_is_lost(&self) -> Option<&'a Failure> {
        let error = self.observed.error.as_ref().filter(|error| error.of_store)?;
        (self.now >= after(error.since, self.setup.start_timeout)).then_some(&error.failure)
    }

    pub fn job(&self, order: &str) -> Option<&'a JobFacts> {
        self.observed.jobs.iter().find(|job| job.order == order)
    }
}

/// The longest that a stage can last.
pub fn longest(timeout: Duration, setup: &Setup) -> Duration {
    setup.start_timeout + timeout + GRACE
}

impl<S: Status> Plan<S> {
    /// The number for a queued run, if it may start now.
    pub(super) fn admit(&mut self, scope: &Scope, series: Series, needs_turn: bool, at: Moment) -> Option<u32> {
        let number = at.observed.next_number.max(self.status.common().run.unwrap_or(0) + 1);
        match if needs_turn { at.observed.turn } else { Turn::Granted } {
            Turn::NotAsked => return None,
            Turn::Behind { limit } => {
                let message = format!("Waiting for a turn: the chart's limits allow {limit} at once.");
                self.working("ConcurrencyLimit", &message, at.now);
                return None;
            }
            Turn::Granted if at.store_is_lost().is_some() => {}
            Turn::Granted => match self.wait_out_error(at) {
                Some(Progress::HeldUp(by) | Progress::Failed(by)) => {
                    self.held_up(&by, at.now);
                    return None;
                }
                _ => self.effects.push(Effect::Claim { scope: scope.clone(), series, number }),
            },
        }
        Some(number)
    }

    /// What the reconcile's error means for the step in hand, if there is one.
    pub(super) fn wait_out_error(&mut self, at: Moment) -> Option<Progress> {
        let error = at.observed.error.as_ref()?;
        self.wake_by(after(at.now, RECHECK));
        let (failure, lasting) = (error.failure.clone(), at.now >= after(error.since, at.setup.start_timeout));
        Some(if lasting { Progress::Failed(failure) } else { Progress::HeldUp(failure) })
    }

    /// Starts the Job if there is none, which also replaces one that was deleted, and follows it.
    pub(super) fn supervise(&mut self, launch: Launch, since: Timestamp, at: Moment) -> Progress {
        let (order, timeout) = (launch.order.name(), launch.timeout);
        match at.job(&order) {
            Some(_) => self.follow(&order, since, timeout, at),
            None => self.start(&order, since, timeout, Effect::Start(Box::new(launch)), at),
        }
    }

    /// Asks for the Job `name`, which does not exist, unless something stands in its way.
    pub(super) fn start(
        &mut self,
        name: &str,
        since: Timestamp,
        timeout: Duration,
        create: Effect,
        at: Moment,
    ) -> Progress {
        match self.wait_out_error(at) {
            Some(Progress::HeldUp(by)) if at.now >= after(since, timeout) => return Progress::Failed(by),
            Some(progress) => return progress,
            None => {}
        }
        // Runs never overlap, so the pods of a superseded one must be gone first. On a lost node they never are.
        let had_finished = |job: &JobFacts| {
            let mut pods = at.observed.pods.iter().filter(|pod| pod.job_uid == job.uid).peekable();
            pods.peek().is_some() && pods.all(|pod| pod.state == PodState::Succeeded)
        };
        let clear = at.observed.jobs.iter().all(|job| job.state != JobState::Deleting || had_finished(job))
            || at.now >= after(since, at.setup.start_timeout / 2);
        let progress = self.follow(name, since, timeout, at);
        if clear && progress == Progress::Going {
            self.effects.push(create);
        }
        progress
    }

    /// How the Job of `order` is doing. One that cannot succeed is stopped.
    pub(super) fn follow(&mut self, order: &str, since: Timestamp, timeout: Duration, at: Moment) -> Progress {
        let job = at.job(order);
        let of_job = |pod: &&PodFacts| job.is_some_and(|job| job.uid == pod.job_uid && job.state != JobState::Deleting);
        let pods: Vec<&PodFacts> = at.observed.pods.iter().filter(of_job).collect();
        if let Some(end) = job.and_then(|job| end_of(job, &pods)) {
            // A Job whose pods have all ended is left for their logs.
            if matches!(end, Progress::Failed(_)) && !pods.iter().all(|pod| pod.state.has_ended()) {
                self.stop(order, at);
            }
            return end;
        }

        let obstacle = job.and_then(|job| obstacle(job, &pods));
        let started = pods.iter().filter_map(|pod| pod.started).chain([after(since, at.setup.start_timeout)]).min();
        let mut deadline = after(started.unwrap_or(since), timeout + GRACE);
        if let Some((_, blocked_since)) = obstacle {
            deadline = deadline.min(after(blocked_since, at.setup.start_timeout.min(timeout)));
        }
        let obstacle = obstacle.map(|(failure, _)| failure.clone());
        if at.now >= deadline {
            self.stop(order, at);
            return Progress::Failed(obstacle.unwrap_or_else(|| timed_out(order, timeout, &pods)));
        }
        self.wake_by(deadline);
        if pods.iter().all(|pod| pod.state.has_ended()) {
            self.wake_by(after(at.now, RECHECK));
        }
        obstacle.map_or(Progress::Going, Progress::HeldUp)
    }

    /// Shows the progress of a run whose result is not sealed yet, and returns the failure to seal it with, if any.
    pub(super) fn outcome(&mut self, progress: Progress, order: &str, at: Moment) -> Option<Failure> {
        // While the store fails, a result may be there unread, and none can be sealed.
        let progress = match at.observed.error.as_ref().filter(|error| error.of_store) {
            Some(_) => self.wait_out_error(at).unwrap_or(progress),
            None => progress,
        };
        match progress {
            Progress::Going => {
                let (doing, status) = (self.status.doing(), self.status.common());
                if status.progress().is_none_or(|shown| shown.reason != doing) {
                    let message = format!("Run {} is in progress.", status.run.unwrap_or_default());
                    self.working(&doing, &message, at.now);
                }
                None
            }
            Progress::HeldUp(by) => {
                self.held_up(&by, at.now);
                None
            }
            Progress::Succeeded | Progress::Failed(_) => {
                self.wake_by(at.now);
                Some(if let Progress::Failed(failure) = progress { failure } else { result_missing(order) })
            }
        }
    }

    pub(super) fn stop(&mut self, order: &str, at: Moment) {
        self.effects.extend(at.job(order).filter(|job| job.state == JobState::Active).map(stop));
    }

    /// Deletes the Jobs of runs that are no longer kept, and those that outlast their run, as with a sidecar that
    /// never exits. The orders in `current` are left alone.
    pub(super) fn tidy(&mut self, current: &[String], keep_runs: u32, at: Moment) {
        let status = self.status.common();
        let (run, lingered) = (status.run.unwrap_or(0), after(status.phase_since.unwrap_or(at.now), LINGER));
        for job in at.observed.jobs.iter().filter(|job| job.run <= run && !current.contains(&job.order)) {
            match job.state {
                JobState::Active if at.now < lingered => self.wake_by(lingered),
                JobState::Active => self.effects.push(stop(job)),
                JobState::Succeeded | JobState::Failed(_) if run - job.run >= keep_runs => self.effects.push(stop(job)),
                _ => {}
            }
        }
    }
}

fn stop(job: &JobFacts) -> Effect {
    Effect::Stop { job: job.name.clone(), uid: job.uid.clone() }
}

/// How the Job has ended, if it has. Its pods know more about why than it does.
fn end_of(job: &JobFacts, pods: &[&PodFacts]) -> Option<Progress> {
    let fatal = pods.iter().find_map(|pod| match &pod.state {
        PodState::Failed(failure) | PodState::Unstartable(failure) => Some(failure),
        _ => None,
    });
    match (&job.state, fatal) {
        (JobState::Succeeded, _) => Some(Progress::Succeeded),
        (_, Some(failure)) => Some(Progress::Failed(failure.clone())),
        (JobState::Failed(failure), None) => Some(Progress::Failed(last_loss(pods).unwrap_or(failure).clone())),
        (JobState::Active | JobState::Deleting, None) => None,
    }
}

fn last_loss<'a>(pods: &[&'a PodFacts]) -> Option<&'a Failure> {
    let losses = pods.iter().filter_map(|pod| match &pod.state {
        PodState::Lost(failure) => Some((pod.created, failure)),
        _ => None,
    });
    losses.max_by_key(|(created, _)| *created).map(|(_, failure)| failure)
}

/// What keeps the Job from running, and since when. A shard that waits for another's place is not held up.
fn obstacle<'a>(job: &'a JobFacts, pods: &[&'a PodFacts]) -> Option<(&'a Failure, Timestamp)> {
    if pods.iter().any(|pod| matches!(pod.state, PodState::Running | PodState::Succeeded)) {
        return None;
    }
    let blocked = pods.iter().find_map(|pod| match &pod.state {
        PodState::Blocked(failure) => Some((failure, pod.created)),
        _ => None,
    });
    blocked.or(job.refusal.as_ref().filter(|_| pods.is_empty()).map(|failure| (failure, job.created)))
}

fn timed_out(order: &str, timeout: Duration, pods: &[&PodFacts]) -> Failure {
    let advice = if let Some(loss) = last_loss(pods) {
        format!("An earlier attempt ended with {loss}")
    } else if pods.iter().all(|pod| pod.started.is_none()) {
        "Its pod never started: see the Events of its namespace.".into()
    } else if order.starts_with("capture") {
        "Raise the capture's timeout, give it more shards, or capture fewer pages.".into()
    } else {
        "See the log of its pod while it runs, and give it more CPU or less to do.".into()
    };
    Failure::new(Reason::Timeout, format!("{order} did not finish within {}. {advice}", api::Duration(timeout)))
}

/// For a Job that succeeded and left nothing in the store.
fn result_missing(order: &str) -> Failure {
    Failure::new(
        Reason::ResultMissing,
        format!(
            "the Job of {order} ended without storing a result. Check that its image is this version of Sightline."
        ),
    )
}
