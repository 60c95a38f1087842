//! What is done once for a whole capture: the health check, the logins, and working out the tasks.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    Driver, Outcome, Task,
    discover::discover,
    expression, readiness,
    site::{Site, fill},
    tasks::{Visit, make_stems_unique},
    viewports,
};
use crate::{
    api::{
        CaptureSpec, Sources,
        capture::{Instance, Page},
        sources::Reference,
    },
    base::{Failure, Progress, Reason},
    evidence::{
        manifest::{PageFailure, PageInfo, Viewport},
        proof::Coverage,
        text::clip,
    },
};

/// A spec that has been checked, with what it needs to be carried out.
pub struct Setup<'a> {
    pub(super) spec: &'a CaptureSpec,
    pub(super) site: Site,
    /// Empty until `with_viewports`, since the driver knows the devices.
    pub(super) viewports: Vec<Viewport>,
    pub(super) sources: &'a Sources,
    pub(super) progress: &'a Progress,
    /// The pages and flows to take; empty means all.
    pub(super) only: &'a [String],
    pub(super) headed: bool,
}

/// The work of a capture, which every shard must see alike.
#[derive(Default, Serialize, Deserialize)]
pub struct Prepared {
    pub pages: Vec<PageInfo>,
    /// The pages' tasks, then the flows'.
    pub tasks: Vec<Task>,
    pub coverage: Option<Coverage>,
    pub failures: Vec<PageFailure>,
    pub notes: Vec<String>,
    /// The screenshot of the login or the setup that failed.
    pub error_file: Option<String>,
    /// That screenshot, and the trace of the steps.
    #[serde(default)]
    pub error_files: Vec<String>,
    /// Whether the capture got far enough to need its `cleanup`.
    pub may_have_changed_data: bool,
}

impl Prepared {
    fn stop_at(&mut self, Outcome { failure, files, .. }: Outcome) -> Result<(), Failure> {
        let Some(PageFailure { reason, message, file, .. }) = failure else { return Ok(()) };
        (self.error_file, self.error_files) = (file, files);
        Err(Failure::new(reason, message))
    }
}

impl<'a> Setup<'a> {
    pub fn new(
        spec: &'a CaptureSpec,
        only: &'a [String],
        sources: &'a Sources,
        progress: &'a Progress,
    ) -> Result<Self, Failure> {
        spec.check()?;
        Reference::all_in(spec).iter().try_for_each(|reference| sources.get(reference).map(drop))?;
        let site = Site::parse(spec.target.url.as_deref())?;
        let setup = Self { spec, site, viewports: Vec::new(), sources, progress, only, headed: false };
        spec.check_selection(only).map(|()| setup)
    }

    /// Whether the browser shows its window.
    pub fn headed(self, headed: bool) -> Self {
        Self { headed, ..self }
    }

    pub async fn with_viewports(mut self, driver: &Driver) -> Result<Self, Failure> {
        self.viewports = viewports::resolve(&self.spec.viewports, driver).await?;
        self.check_limits(&self.spec.given_pages())?;
        Ok(self)
    }

    /// Fills in `prepared`, as far as that can be done.
    pub async fn prepare(&self, driver: &Driver, prepared: &mut Prepared) -> Result<(), Failure> {
        let (started, ()) = tokio::try_join!(driver.start(), readiness::target_answers(self, driver))?;
        for login in &self.spec.logins {
            self.progress.step("Logging in", &login.name, 0, 0);
            let task = self.plain_task(&format!("login-{}", login.name), &login.path, Some(&login.name));
            prepared.stop_at(driver.log_in(&task).await?)?;
        }
        prepared.may_have_changed_data = true;
        prepared.stop_at(self.set_up(driver).await?)?;
        readiness::data_is_there(self, driver).await?;

        let mut pages = self.spec.given_pages();
        if let Some(how) =
            self.spec.discover.as_ref().filter(|_| self.only.is_empty() || self.check_selection(&pages).is_err())
        {
            self.progress.stage("Discovering pages");
            let (found, coverage) = discover(self, driver, how, &pages, started.tabs, &mut prepared.notes).await?;
            pages.extend(found);
            prepared.coverage = self.only.is_empty().then_some(coverage);
            self.check_selection(&pages)?;
            self.check_limits(&pages)?;
        }
        for page in pages.iter().filter(|page| self.takes(&page.name)) {
            prepared.pages.push(self.page_info(page));
            self.add_tasks(driver, page, prepared).await?;
        }
        for flow in self.spec.flows.iter().filter(|flow| self.takes(&flow.name)) {
            prepared.pages.push(self.flow_info(flow));
            prepared.tasks.extend(self.flow_tasks(flow)?);
        }
        make_stems_unique(&mut prepared.tasks);
        Ok(())
    }

    pub(super) fn takes(&self, name: &String) -> bool {
        self.only.is_empty() || self.only.contains(name)
    }

    fn check_selection(&self, pages: &[Page]) -> Result<(), Failure> {
        self.spec.check_selection_among(pages, self.only)
    }

    async fn add_tasks(&self, driver: &Driver, page: &Page, prepared: &mut Prepared) -> Result<(), Failure> {
        let instances = page.instances.iter().map(Some).chain(page.instances.is_empty().then_some(None));
        for instance in instances.collect::<Vec<_>>() {
            for role in self.roles_of(&self.options_of(page).roles) {
                let (role, label) = (role.as_deref(), instance.map(|instance| instance.label.as_str()));
                match self.params_of(driver, instance, role).await? {
                    Ok(params) => {
                        prepared.tasks.extend(self.page_tasks(Visit { page, instance: label, role, params })?)
                    }
                    Err(message) => prepared.failures.push(PageFailure {
                        visit: None,
                        page: page.name.clone(),
                        reason: Reason::InstanceNotFound,
                        message: clip(&driver.redact(&message), 1000),
                        file: None,
                    }),
                }
            }
        }
        Ok(())
    }

    /// The inner error fails the page, and the outer one the capture.
    async fn params_of(
        &self,
        driver: &Driver,
        instance: Option<&Instance>,
        role: Option<&str>,
    ) -> Result<Result<BTreeMap<String, String>, String>, Failure> {
        let mut params = instance.map(|instance| instance.params.clone()).unwrap_or_default();
        if let Some(Instance { label, resolve: Some(resolve), .. }) = instance {
            let body = readiness::json(driver, role, &self.site.at(&fill(&resolve.from, &params))).await;
            let how = resolve.clone();
            match expression::bounded(&resolve.from, move || expression::resolve(&how, &body?)).await? {
                Ok(found) => params.extend(found),
                Err(problem) => return Ok(Err(format!("{} gave no instance {label}: {problem}", resolve.from))),
            }
        }
        Ok(Ok(params))
    }
}
