//! Starts the application for one run, and takes it away again whatever has happened.

use std::time::Duration;

use kube::ResourceExt;

use crate::{
    api::{ReviewSpec, names::shorten, status::Steps},
    base::{Failure, Reason},
    evidence::ledger::{Ledger, Migrations},
    operator::plan::{
        Effect, JobState, PodState, after,
        conditions::bounded,
        program::{ENVIRONMENT, ProgramLaunch, Purpose, of_run},
        review::{Given, ReviewPlan},
        stage::{Moment, Progress},
    },
    pipeline::{
        ledger::{self, Traces},
        sequence::Event,
    },
};

/// How long to wait for the environment's pod to go, which on a lost node it never does.
const TEARDOWN: Duration = Duration::from_secs(90);

/// What an environment's Job is allowed beyond its own timeouts. It ends the Job only if the operator is gone.
const SLACK: Duration = Duration::from_secs(3600);

/// The `environment` of one run, if its spec has one.
pub struct Application<'a> {
    spec: &'a ReviewSpec,
    run: u32,
    job: String,
    /// The same for every run, so that the application's address is too.
    service: String,
    pub url: String,
    at: Moment<'a>,
}

/// The longest that a run can need its application.
pub fn longest_use(spec: &ReviewSpec) -> Duration {
    let ready_timeout = spec.environment.as_ref().map_or(Duration::ZERO, |spec| spec.ready_timeout.0);
    ready_timeout * 2 + spec.capture.as_ref().map_or(Duration::ZERO, |capture| capture.timeout.0) + SLACK
}

fn migrations(steps: &Steps) -> Option<Migrations> {
    serde_json::from_str(steps.migrations.as_ref()?).ok()
}

impl<'a> Application<'a> {
    pub fn of(Given { review, spec, at, .. }: Given<'a>, run: u32) -> Self {
        let uid = review.uid().unwrap_or_default();
        let service =
            format!("env-{}-{}", shorten(&review.name_any().replace('.', "-"), 48), uid.get(..5).unwrap_or(&uid));
        let url = format!("http://{service}.{}.svc", review.namespace().unwrap_or_default());
        Self { spec, run, job: of_run(ENVIRONMENT, run), service, url, at }
    }

    /// Copies into status what only the pod knows, since that is about to be deleted.
    pub fn note(&self, steps: &mut Steps) {
        let Some(pod) = self.at.pod(&self.job) else { return };
        steps.migrations = pod.migrations.clone().or(steps.migrations.take());
        if pod.images.len() >= steps.images.len() {
            steps.images.clone_from(&pod.images);
        }
    }

    pub fn provision(&self, plan: &mut ReviewPlan, steps: &mut Steps) -> Progress {
        let Some(mut spec) = self.spec.environment.clone() else { return Progress::Succeeded };
        spec.ready_timeout = self.at.setup.bounded(spec.ready_timeout);
        let (ready_timeout, path, now) = (spec.ready_timeout, spec.ready_path.clone(), self.at.now);
        let purpose = Purpose::Environment { spec, service: self.service.clone() };
        let launch = ProgramLaunch { purpose, run: self.run, timeout: longest_use(self.spec) };
        let since = plan.status.common.since(now);
        let progress = plan.run_once(launch, &mut steps.environment_job, since, self.at);
        if let Some(failure) = migrations(steps).and_then(|report| report.error) {
            return Progress::Failed(failure);
        }
        let deadline = after(since, ready_timeout.0);
        match progress {
            Progress::Succeeded => Progress::Failed(ended("it exited before it was ready.")),
            Progress::Failed(failure) if failure.reason == Reason::ProgramFailed => {
                Progress::Failed(ended(&failure.message))
            }
            Progress::Going if self.at.pod(&self.job).is_some_and(|pod| pod.ready) => {
                // No snapshot from before this moment belongs to the run.
                if let Some(inputs) = &mut plan.status.common.inputs {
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
                plan.wake_by(deadline);
                progress
            }
        }
    }

    /// How an application that was ready has ended. A pod that was taken away took its log along.
    pub fn end(&self, steps: &Steps) -> Option<Event> {
        match self.at.pod(&self.job).map(|pod| &pod.state) {
            _ if !steps.was_ready => None,
            Some(PodState::Failed(failure)) => Some(Event::Crashed(ended(&failure.message))),
            Some(PodState::Succeeded) => Some(Event::Crashed(ended("it exited before the capture was done."))),
            Some(PodState::Lost(failure)) => Some(Event::Stopped(ended(&failure.message))),
            None => Some(Event::Stopped(ended("its pod went before the capture was done."))),
            Some(_) => None,
        }
    }

    pub fn clean_up(&self, plan: &mut ReviewPlan, steps: &mut Steps) -> Progress {
        // An edit may have withdrawn the command since the step began.
        let withdrawn = || Failure::new(Reason::Superseded, "the spec no longer confirms it.");
        let Some(mut spec) = self.spec.environment.clone() else { return Progress::Failed(withdrawn()) };
        let Some(cleanup) = spec.cleanup.take().filter(|it| it.confirm) else { return Progress::Failed(withdrawn()) };
        spec.program.command = cleanup.command;
        let (timeout, url) = (self.at.setup.bounded(spec.ready_timeout).0, self.url.clone());
        let launch = ProgramLaunch { purpose: Purpose::Cleanup { spec, url }, run: self.run, timeout };
        plan.run_once(launch, &mut steps.cleanup_job, plan.status.common.since(self.at.now), self.at)
    }

    pub fn tear_down(&self, plan: &mut ReviewPlan, steps: &mut Steps) -> Progress {
        let (job, deadline) = (self.at.job(&self.job), after(plan.status.common.since(self.at.now), TEARDOWN));
        steps.environment_job = steps.environment_job.take().or(job.map(|job| job.name.clone()));
        steps.left_behind = job.is_some() && self.at.now >= deadline;
        if steps.left_behind || job.is_none_or(|job| job.state != JobState::Deleting) {
            plan.effects.extend(self.removal(steps));
        }
        if job.is_none() || steps.left_behind {
            return Progress::Succeeded;
        }
        plan.wake_by(deadline);
        Progress::Going
    }

    fn may_exist(&self, steps: &Steps) -> bool {
        steps.environment_job.is_some() || self.spec.environment.is_some()
    }

    pub fn removal(&self, steps: &Steps) -> Vec<Effect> {
        let job = self.at.job(&self.job).filter(|job| job.state != JobState::Deleting);
        let stop = job.map(|job| Effect::Stop { job: job.name.clone(), uid: job.uid.clone() });
        stop.into_iter()
            .chain(self.may_exist(steps).then(|| Effect::DeleteService { name: self.service.clone() }))
            .collect()
    }

    pub fn ledger(&self, steps: &Steps) -> Option<Ledger> {
        let job = steps.environment_job.as_ref().map(|job| format!("Job {job}"));
        let traces = Traces {
            created: job.iter().flat_map(|job| [job.clone(), format!("Service {}", self.service)]).collect(),
            left: job.into_iter().filter(|_| steps.left_behind).collect(),
            migrations: migrations(steps),
        };
        self.may_exist(steps).then(|| ledger::of_run(self.spec, steps, traces))
    }
}

fn with_advice(mut failure: Failure) -> Failure {
    if failure.reason == Reason::ImagePullFailed {
        failure.message += " If it was loaded into the node, give it `imagePullPolicy: IfNotPresent` in the review.";
    }
    failure
}

fn ended(how: &str) -> Failure {
    let message = format!("the application ended: {how} Check environment.command and env.");
    bounded(&Failure::new(Reason::EnvironmentFailed, message))
}
