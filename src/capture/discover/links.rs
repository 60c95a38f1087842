//! Pages from links, nearest first.

use std::collections::HashSet;

use futures::future::join_all;

use super::{
    Explorer, Found,
    found::{is_detour, signs_out},
};
use crate::{
    api::capture::Page,
    base::Failure,
    capture::{Task, protocol::Link, tasks::Visit},
};

/// How many pages are chosen before their links are known. It is fixed, so that every machine takes the same sample.
const ROUND: usize = 4;

impl Explorer<'_> {
    pub async fn follow_links(self, given: &[Page], found: &mut Found, tabs: usize, notes: &mut Vec<String>) {
        let others =
            given.iter().filter(|page| page.instances.is_empty() && page.path != "/" && !signs_out(&page.path));
        let mut round: Vec<String> = std::iter::once("/".into()).chain(others.map(|page| page.path.clone())).collect();
        let mut visited: HashSet<String> = round.iter().cloned().collect();
        while !round.is_empty() {
            for batch in round.chunks(tabs) {
                let asked: Vec<_> = batch.iter().map(|path| self.links_of(path, given)).collect();
                for (path, links) in batch.iter().zip(join_all(asked).await) {
                    let links = links.unwrap_or_else(|failure| {
                        if failure.message.contains("Download is starting") {
                            found.remove(path);
                        }
                        let note = format!("The links of {path} were not followed: {}", failure.message);
                        notes.push(self.driver.redact(&note));
                        Vec::new()
                    });
                    let harmless = links.iter().filter(|link| !signs_out(&link.text));
                    let paths = harmless.filter_map(|link| self.setup.site.path_of(&link.url.parse().ok()?));
                    paths.filter(|path| !is_detour(path)).for_each(|path| found.add_path(&path));
                }
            }
            round =
                std::iter::from_fn(|| found.take()).filter(|path| visited.insert(path.clone())).take(ROUND).collect();
        }
    }

    async fn links_of(&self, path: &str, given: &[Page]) -> Result<Vec<Link>, Failure> {
        self.driver.links(&self.task_for(path, given)?).await
    }

    /// A listed page is opened as it will be captured.
    fn task_for(&self, path: &str, given: &[Page]) -> Result<Task, Failure> {
        let found = Page { path: path.into(), ..Page::default() };
        let page = given.iter().find(|page| page.path == path && page.instances.is_empty()).unwrap_or(&found);
        let role = self.setup.roles_of(&self.setup.options_of(page).roles).swap_remove(0);
        let visit = Visit { page, instance: None, role: role.as_deref(), params: Default::default() };
        Ok(Task { sweep: None, ..self.setup.page_tasks(visit)?.swap_remove(0) })
    }
}
