//! The spec's `setup` and `cleanup`.

use super::{Driver, Outcome, Setup, Task, plan::steps};
use crate::{api::capture::Routine, base::Failure};

impl Setup<'_> {
    pub(super) async fn set_up(&self, driver: &Driver) -> Result<Outcome, Failure> {
        let Some(routine) = &self.spec.setup else { return Ok(Outcome::default()) };
        self.progress.stage("Setting up");
        driver.set_up(&self.task_for("setup", routine)?).await
    }

    /// A note on what went wrong, if anything did. Data that is left behind says nothing about the pages.
    pub async fn clean_up(&self, driver: &Driver) -> Option<String> {
        let routine = self.spec.cleanup.as_ref()?;
        self.progress.stage("Cleaning up");
        let outcome = async { driver.clean_up(&self.task_for("cleanup", routine)?).await }.await;
        let problem = outcome.map_or_else(|failure| Some(failure.message), |it| Some(it.failure?.message))?;
        Some(format!("The run's data may still be in the application: {problem}"))
    }

    fn task_for(&self, name: &str, routine: &Routine) -> Result<Task, Failure> {
        let role = routine.role.as_ref().or(self.spec.logins.first().map(|login| &login.name));
        let plain = self.plain_task(name, &routine.path, role.map(String::as_str));
        Ok(Task { steps: steps(self, &routine.steps)?, ..plain })
    }
}
