//! What the binary and the npm package say to each other, through files, when a team's tests take the shots.

use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Outcome, Setup, Task, plan::plan, protocol::Plan, readiness, tasks::Visit};
use crate::{
    api::capture::{Page, Suite},
    base::Failure,
    evidence::{
        manifest::{BrowserInfo, PageInfo, Viewport},
        settings::PageSettings,
    },
};

/// What the tests are told. It is a file, so it holds no secret.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct SuitePlan {
    plan: Plan,
    /// What each call starts from.
    task: Task,
    settings: PageSettings,
    /// The names of the shots to take; empty means all.
    only: Vec<String>,
    /// The variables that hold Secrets.
    secret_variables: Vec<String>,
}

/// What the reporter leaves of one run of Playwright Test.
#[derive(Serialize, Deserialize, JsonSchema)]
pub struct SuiteReport {
    /// Such as `2/4`.
    pub shard: Option<String>,
    /// What went wrong outside any test.
    pub errors: Vec<String>,
    pub tests: Vec<TestReport>,
}

/// The last attempt at one test in one project.
#[derive(Serialize, Deserialize, JsonSchema)]
pub struct TestReport {
    /// The same in every shard.
    pub id: String,
    pub title: String,
    pub ending: TestEnding,
    /// Where and why it failed.
    pub error: Option<String>,
    pub calls: Vec<Call>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum TestEnding {
    Passed,
    /// It passed on a retry.
    Flaky,
    /// It was skipped, or failed as it is marked to.
    Skipped,
    Failed,
    /// It was meant to run, and did not, or was interrupted.
    Unfinished,
}

/// One call of `sightline(page, name)`.
#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Call {
    /// The id of its shot.
    pub id: String,
    /// Where its files are, within the plan's folder.
    pub folder: String,
    pub page: PageInfo,
    pub browser: BrowserInfo,
    pub outcome: Outcome,
}

impl Setup<'_> {
    /// The plan for tests that write into `folder`.
    pub fn suite_plan(mut self, suite: &Suite, folder: &Path) -> Result<SuitePlan, Failure> {
        // Each test has a window of its own.
        self.viewports = vec![Viewport::default()];
        let page = Page { path: "/".into(), ..Page::default() };
        let visit = Visit { page: &page, instance: None, role: None, params: Default::default() };
        let variables = suite.program.env.iter();
        let secret = variables.filter(|it| it.value_from.as_ref().is_some_and(|from| from.secret_key_ref.is_some()));
        Ok(SuitePlan {
            plan: Plan { secrets: Vec::new(), ..plan(&self, PathBuf::new(), folder, folder)? },
            task: self.page_tasks(visit)?.swap_remove(0),
            settings: self.page_info(&page).settings.unwrap_or_default(),
            only: self.only.to_vec(),
            secret_variables: secret.map(|variable| variable.name.clone()).collect(),
        })
    }

    /// Waits for `healthPath`. Without one nothing is asked, since the tests may start the application themselves.
    pub async fn await_health(&self) -> Result<(), Failure> {
        readiness::is_healthy(self).await
    }
}
