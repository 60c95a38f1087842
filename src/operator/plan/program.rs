//! Sees a user's own program through. Unlike a worker it is never started twice, since it may have changed something.

use std::time::Duration;

use jiff::Timestamp;

use super::{
    Effect, Plan, PodFacts, PodState,
    conditions::Status,
    stage::{Moment, Progress},
};
use crate::{
    api::environment::{Environment, Program},
    base::{Failure, Reason},
};

/// A Job that runs a user's image. It has no order, and so no access to the store.
#[derive(Debug)]
pub struct ProgramLaunch {
    pub purpose: Purpose,
    pub run: u32,
    pub timeout: Duration,
}

#[derive(Debug)]
pub enum Purpose {
    /// The application, behind the Service `service`.
    Environment { spec: Environment, service: String },
    /// `spec` has the cleanup's command in place of the application's.
    Cleanup { spec: Environment, url: String },
    /// `findings` is a signed link into the run that failed.
    Fix { program: Program, findings: String },
}

pub const ENVIRONMENT: &str = "environment";
pub const CLEANUP: &str = "cleanup";
pub const FIX: &str = "fix";

/// The name that a Job of one run goes by, as a worker's goes by that of its order.
pub fn of_run(component: &str, run: u32) -> String {
    format!("{component}-{run}")
}

impl ProgramLaunch {
    pub fn component(&self) -> &'static str {
        match self.purpose {
            Purpose::Environment { .. } => ENVIRONMENT,
            Purpose::Cleanup { .. } => CLEANUP,
            Purpose::Fix { .. } => FIX,
        }
    }

    pub fn program(&self) -> &Program {
        match &self.purpose {
            Purpose::Environment { spec, .. } | Purpose::Cleanup { spec, .. } => &spec.program,
            Purpose::Fix { program, .. } => program,
        }
    }
}

impl<'a> Moment<'a> {
    /// The pod that speaks for a Job. One that was lost does so only until it is replaced.
    pub fn pod(&self, name: &str) -> Option<&'a PodFacts> {
        let job = self.job(name)?;
        let pods = self.observed.pods.iter().filter(|pod| pod.job_uid == job.uid);
        pods.min_by_key(|pod| matches!(pod.state, PodState::Lost(_)))
    }
}

impl<S: Status> Plan<S> {
    /// `seen` is the Job's name in status. It is set only once a watch has shown the Job, so that from then on the
    /// Job's absence means that it is gone.
    pub(super) fn run_once(
        &mut self,
        launch: ProgramLaunch,
        seen: &mut Option<String>,
        since: Timestamp,
        at: Moment,
    ) -> Progress {
        let name = of_run(launch.component(), launch.run);
        if launch.program().image.is_none() {
            return Progress::Failed(Failure::invalid(format!(
                "a cluster needs an image for the {}",
                launch.component()
            )));
        }
        match (at.job(&name), &seen) {
            (None, Some(job)) => Progress::Failed(Failure::new(Reason::Evicted, format!("Job {job} was deleted."))),
            (None, None) => self.start(&name, since, launch.timeout, Effect::Run(Box::new(launch)), at),
            (Some(job), _) => {
                *seen = Some(job.name.clone());
                match at.pod(&name).map(|pod| &pod.state) {
                    // A sidecar may keep the Job from completing.
                    Some(PodState::Succeeded) => Progress::Succeeded,
                    Some(PodState::Lost(failure)) => Progress::Failed(failure.clone()),
                    _ => self.follow(&name, since, launch.timeout, at),
                }
            }
        }
    }
}
