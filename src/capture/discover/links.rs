//! Pages from links, nearest first.

use futures::future::join_all;

use super::{Explorer, Found, found::signs_out};
use crate::api::capture::Page;

impl Explorer<'_> {
    pub async fn follow_links(self, given: &[Page], found: &mut Found, tabs: usize, notes: &mut Vec<String>) {
        found.add_path("/");
        let others =
            given.iter().filter(|page| page.instances.is_empty() && page.path != "/" && !signs_out(&page.path));
        let mut queue: Vec<String> = std::iter::once("/".into()).chain(others.map(|page| page.path.clone())).collect();
        while !queue.is_empty() && !found.is_cut() {
            let batch: Vec<_> = queue.drain(..tabs.min(queue.len())).collect();
            let jobs: Vec<_> = batch.iter().map(|path| self.setup.plain_job("links", path, self.role)).collect();
            // In the order of the queue, so that the limit always cuts at the same place.
            for (path, links) in batch.iter().zip(join_all(jobs.iter().map(|job| self.driver.links(job))).await) {
                let links = links.unwrap_or_else(|failure| {
                    if failure.message.contains("Download is starting") {
                        found.remove(path);
                    }
                    notes.push(
                        self.driver.redact(&format!("The links of {path} were not followed: {}", failure.message)),
                    );
                    Vec::new()
                });
                let harmless = links.iter().filter(|link| !signs_out(&link.text));
                let paths = harmless.filter_map(|link| self.setup.site.path_of(&link.url.parse().ok()?));
                queue.extend(paths.filter(|path| found.add_path(path)));
            }
        }
    }
}
