//! Starts the application for one run, and takes it away again whatever has happened.

use std::time::Duration;

use kube::ResourceExt;

use super::Planner;
use crate::{
    api::{change::Environment, names::shorten, status::Steps},
    base::{Failure, Reason},
    evidence::{
        FORMAT_VERSION,
        change::{CleanupState, Ledger, Migrations},
    },
    operator::plan::{
        Effect, JobState, PodState, after,
        conditions::bounded,
        program::{ENVIRONMENT, ProgramLaunch, Purpose, of_run},
        stage::Progress,
    },
};

/// How long to wait for the environment's pod to go, which on a lost node it never does.
const TEARDOWN: Duration = Duration::from_secs(90);

/// What an environment's Job is allowed beyond its own timeouts. It ends the Job only if the operator is gone.
const SLACK: Duration = Duration::from_secs(3600);

fn migrations(steps: &Steps) -> Option<Migrations> {
    serde_json::from_str(steps.migrations.as_ref()?).ok()
}

impl Planner<'_> {
    /// The same for every run, so that the application's address is too.
    fn service(&self) -> String {
        let uid = self.review.uid().unwrap_or_default();
        format!("env-{}-{}", shorten(&self.review.name_any().replace('.', "-"), 48), uid.get(..5).unwrap_or(&uid))
    }

    pub(super) fn environment_url(&self) -> String {
        format!("http://{}.{}.svc", self.service(), self.review.namespace().unwrap_or_default())
    }

    fn environment_job(&self) -> String {
        of_run(ENVIRONMENT, self.number())
    }

    /// Copies into status what only the pod knows, since that is about to be deleted.
    pub(super) fn note_environment(&self, steps: &mut Steps) {
        let Some(pod) = self.at.pod(&self.environment_job()) else { return };
        steps.migrations = pod.migrations.clone().or(steps.migrations.take());
        if pod.images.len() >= steps.images.len() {
            steps.images.clone_from(&pod.images);
        }
    }

    /// The longest that a run can need its application.
    pub(super) fn longest_use(&self) -> Duration {
        let ready_timeout = self.spec.change.environment.as_ref().map_or(Duration::ZERO, |spec| spec.ready_timeout.0);
        ready_timeout * 2 + self.spec.capture.as_ref().map_or(Duration::ZERO, |capture| capture.timeout.0) + SLACK
    }

    pub(super) fn provision(&mut self, steps: &mut Steps) -> Progress {
        let Some(spec) = self.spec.change.environment.clone() else { return Progress::Succeeded };
        let (ready_timeout, path, now) = (spec.ready_timeout, spec.ready_path.clone(), self.at.now);
        let launch = ProgramLaunch {
            purpose: Purpose::Environment { spec, service: self.service() },
            run: self.number(),
            timeout: self.longest_use(),
        };
        let progress = self.plan.run_once(launch, &mut steps.environment_job, self.since(), self.at);
        if let Some(failure) = migrations(steps).and_then(|report| report.error) {
            return Progress::Failed(failure);
        }
        let deadline = after(self.since(), ready_timeout.0);
        match progress {
            Progress::Succeeded => Progress::Failed(ended("it exited before it was ready.")),
            Progress::Failed(failure) if failure.reason == Reason::ProgramFailed => {
                Progress::Failed(ended(&failure.message))
            }
            Progress::Going if self.at.pod(&self.environment_job()).is_some_and(|pod| pod.ready) => {
                steps.was_ready = true;
                // No snapshot from before this moment belongs to the run.
                if let Some(inputs) = &mut self.plan.status.common.inputs {
                    inputs.fresh_since = inputs.fresh_since.max(Some(now));
                }
                Progress::Succeeded
            }
            Progress::HeldUp(failure) if now >= deadline => Progress::Failed(with_advice(failure)),
            Progress::Failed(failure) => Progress::Failed(with_advice(failure)),
            Progress::Going if now >= deadline => Progress::Failed(Failure::new(
                Reason::EnvironmentNotReady,
                format!(
                    "{path} did not answer well within {ready_timeout}. Check port and readyPath, that the application \
                     listens on every address and that its supporting containers start, or raise readyTimeout."
                ),
            )),
            progress => {
                self.plan.wake_by(deadline);
                progress
            }
        }
    }

    /// Why an application that was ready is no longer there.
    pub(super) fn environment_lost(&self, steps: &Steps) -> Option<Failure> {
        match self.at.pod(&self.environment_job()).map(|pod| &pod.state) {
            _ if !steps.was_ready => None,
            Some(PodState::Lost(failure) | PodState::Failed(failure)) => Some(ended(&failure.message)),
            Some(PodState::Succeeded) | None => Some(ended("its pod went before the capture was done.")),
            Some(_) => None,
        }
    }

    pub(super) fn clean_up(&mut self, steps: &mut Steps) -> Progress {
        let Some(mut spec) = self.spec.change.environment.clone().filter(|_| steps.was_ready) else {
            return Progress::Succeeded;
        };
        let Some(cleanup) = spec.cleanup.take().filter(|cleanup| cleanup.confirm) else { return Progress::Succeeded };
        spec.program.command = cleanup.command;
        let (timeout, url) = (spec.ready_timeout.0, self.environment_url());
        let launch = ProgramLaunch { purpose: Purpose::Cleanup { spec, url }, run: self.number(), timeout };
        match self.plan.run_once(launch, &mut steps.cleanup_job, self.since(), self.at) {
            Progress::Failed(failure) => {
                steps.cleanup_error = Some(bounded(&failure).message);
                self.plan.warn(&Failure::new(Reason::CleanupFailed, failure.message));
                Progress::Succeeded
            }
            progress => progress,
        }
    }

    pub(super) fn tear_down(&mut self, steps: &mut Steps) -> Progress {
        let (job, deadline) = (self.at.job(&self.environment_job()), after(self.since(), TEARDOWN));
        steps.environment_job = steps.environment_job.take().or(job.map(|job| job.name.clone()));
        steps.left_behind = job.is_some() && self.at.now >= deadline;
        if steps.left_behind || job.is_none_or(|job| job.state != JobState::Deleting) {
            self.remove_environment(steps);
        }
        if job.is_none() || steps.left_behind {
            return Progress::Succeeded;
        }
        self.plan.wake_by(deadline);
        Progress::Going
    }

    pub(super) fn remove_environment(&mut self, steps: &Steps) {
        let job = self.at.job(&self.environment_job()).filter(|job| job.state != JobState::Deleting);
        self.plan.effects.extend(job.map(|job| Effect::Stop { job: job.name.clone(), uid: job.uid.clone() }));
        if steps.environment_job.is_some() || self.spec.change.environment.is_some() {
            self.plan.effects.push(Effect::DeleteService { name: self.service() });
        }
    }

    pub(super) fn ledger(&self) -> Option<Ledger> {
        let environment: Option<&Environment> = self.spec.change.environment.as_ref();
        let steps =
            self.plan.status.steps.as_ref().filter(|it| it.environment_job.is_some() || environment.is_some())?;
        let started = steps.environment_job.iter();
        let created =
            Vec::from_iter(started.flat_map(|job| [format!("Job {job}"), format!("Service {}", self.service())]));
        let (left, removed) = created.iter().cloned().partition(|it| steps.left_behind && it.starts_with("Job"));
        let unconfirmed = environment.and_then(|it| it.cleanup.as_ref()).is_some_and(|cleanup| !cleanup.confirm);
        let cleanup = match (&steps.cleanup_error, &steps.cleanup_job) {
            (Some(_), _) => CleanupState::Failed,
            (None, Some(_)) => CleanupState::Succeeded,
            (None, None) if steps.was_ready && unconfirmed => CleanupState::NotConfirmed,
            (None, None) => CleanupState::None,
        };
        Some(Ledger {
            format_version: FORMAT_VERSION,
            created,
            removed,
            left,
            images: steps.images.clone(),
            migrations: migrations(steps),
            cleanup,
            cleanup_error: steps.cleanup_error.clone(),
            ..Default::default()
        })
    }
}

fn with_advice(mut failure: Failure) -> Failure {
    if failure.reason == Reason::ImagePullFailed {
        failure.message += " If it was loaded into the node, give it `imagePullPolicy: IfNotPresent` in the review.";
    }
    failure
}

fn ended(how: &str) -> Failure {
    Failure::new(Reason::EnvironmentFailed, format!("the application ended: {how} Check environment.command and env."))
}
