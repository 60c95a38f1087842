//! Finds pages that the spec does not list.

mod found;
mod links;
mod sample;
mod sitemap;
mod storybook;

use found::Found;

use super::{Driver, Setup};
use crate::{
    api::capture::{Discover, Page},
    base::{Failure, Reason},
    evidence::proof::Coverage,
};

/// The pages to add to `given`, and what share of all they are together.
pub async fn discover(
    setup: &Setup<'_>,
    driver: &Driver,
    how: &Discover,
    given: &[Page],
    tabs: usize,
    notes: &mut Vec<String>,
) -> Result<(Vec<Page>, Coverage), Failure> {
    let failed = |source: &str, problem: String| {
        Failure::new(Reason::DiscoveryFailed, driver.redact(&format!("{source}: {problem}. Check `discover`.")))
    };
    let role = setup.roles_of(&setup.spec.page_defaults.roles).swap_remove(0);
    let explorer = Explorer { setup, driver, role: role.as_deref() };
    let mut found = Found::new(setup.spec, how, given);
    // Links are followed from the front page, so it is always part of the sample.
    if how.links {
        found.add_path("/");
    }
    if let Some(path) = &how.sitemap {
        explorer.read_sitemaps(path, &mut found, notes).await.map_err(|problem| failed("the sitemap", problem))?;
    }
    if let Some(path) = &how.storybook {
        explorer.read_stories(path, &mut found).await.map_err(|problem| failed(path, problem))?;
    }
    if how.links {
        explorer.follow_links(given, &mut found, tabs, notes).await;
    }
    let (pages, left_out) = found.finish(|path| driver.redact(path));
    if left_out > 0 {
        notes.push(format!(
            "Discovery stopped at maxPages ({}); at least {left_out} more were left out.",
            how.max_pages
        ));
    }
    if pages.is_empty() && given.is_empty() && setup.spec.flows.is_empty() {
        return Err(failed("discovery", "it found no pages".into()));
    }
    let taken = (given.len() + pages.len()) as u32;
    Ok((pages, Coverage { taken, found: taken + left_out as u32 }))
}

#[derive(Clone, Copy)]
struct Explorer<'a> {
    setup: &'a Setup<'a>,
    driver: &'a Driver,
    role: Option<&'a str>,
}
