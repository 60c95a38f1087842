//! Refuses a capture that is too large, before any of it is taken.

use super::{Setup, tasks::distinct};
use crate::{
    api::capture::{Flow, Page},
    base::Failure,
    evidence::explored::MAX_STATES,
};

/// Room for the most pages that discovery gives, at three sizes and in both colour schemes.
const MAX_SHOTS: usize = 20_000;

impl Setup<'_> {
    pub(super) fn check_limits(&self, pages: &[Page]) -> Result<(), Failure> {
        let pages = pages.iter().filter(|page| self.takes(&page.name)).map(|page| self.shots_of_page(page));
        let flows = self.spec.flows.iter().filter(|flow| self.takes(&flow.name)).map(|flow| self.shots_of_flow(flow));
        let shots: usize = pages.chain(flows).sum();
        if shots > MAX_SHOTS {
            return Err(Failure::invalid(format!(
                "the capture would take {shots} shots, and the limit is {MAX_SHOTS}. Split it into several, or give it \
                 fewer instances, roles, viewports, scroll positions or pages to explore."
            )));
        }
        Ok(())
    }

    fn shots_of_page(&self, page: &Page) -> usize {
        let options = self.options_of(page);
        let whole = options.full_page.unwrap_or(true) || options.element.is_some();
        let positions = distinct(&options.scroll_positions.unwrap_or_default()).len();
        let states = if options.explore == Some(true) { MAX_STATES } else { 0 };
        page.instances.len().max(1)
            * self.roles_of(&options.roles).len()
            * self.viewports_of(&options.viewports).count()
            * distinct(options.color_schemes.as_ref().unwrap_or(&self.spec.color_schemes)).len()
            * ((positions + usize::from(whole)).max(1) + states)
    }

    fn shots_of_flow(&self, flow: &Flow) -> usize {
        let viewports = if flow.viewports.is_some() { self.viewports_of(&flow.viewports).count() } else { 1 };
        self.roles_of(&flow.roles).len() * viewports * self.schemes_of(flow).len() * (flow.steps.len() + 1)
    }
}
