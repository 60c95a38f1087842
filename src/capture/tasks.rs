//! Multiplies pages and flows by roles, viewports and colour schemes.

use std::collections::{BTreeMap, HashSet};

use globset::GlobBuilder;

use super::{
    Setup, Task,
    plan::{milliseconds, steps, stubs},
    protocol::{ApiRequest, Explore},
    site::fill,
};
use crate::{
    api::{
        Duration,
        capture::{ANONYMOUS, ColorScheme, EvidenceKind, Flow, Page, PageOptions},
    },
    base::Failure,
    evidence::{explored::MAX_STATES, manifest::Viewport},
};

const LOAD_TIMEOUT: Duration = Duration::from_secs(30);
const SETTLE_TIMEOUT: Duration = Duration::from_secs(10);

/// A page as one role sees one instance of it.
pub struct Visit<'a> {
    pub page: &'a Page,
    pub instance: Option<&'a str>,
    pub role: Option<&'a str>,
    pub params: BTreeMap<String, String>,
}

impl Setup<'_> {
    pub(super) fn options_of(&self, page: &Page) -> PageOptions {
        page.options.clone().or(self.spec.page_defaults.clone())
    }

    pub(super) fn roles_of(&self, named: &Option<Vec<String>>) -> Vec<Option<String>> {
        let first = self.spec.logins.first().map(|login| login.name.clone());
        named.as_ref().map_or(vec![first], |roles| distinct(roles).into_iter().map(Some).collect())
    }

    pub(super) fn viewports_of(&self, named: &Option<Vec<String>>) -> impl Iterator<Item = &Viewport> {
        self.viewports.iter().filter(|viewport| named.as_ref().is_none_or(|names| names.contains(&viewport.name)))
    }

    /// A task that just opens `path`, with the defaults' time limits.
    pub(super) fn plain_task(&self, name: &str, path: &str, role: Option<&str>) -> Task {
        let defaults = &self.spec.page_defaults;
        Task {
            stem: name.into(),
            page: name.into(),
            instance: None,
            role: role.map(Into::into),
            viewport: self.viewports[0].clone(),
            color_scheme: self.spec.color_schemes[0],
            url: self.site.at(path),
            expect_url: None,
            discovered: false,
            wait_for: None,
            timeout: milliseconds(defaults.timeout.unwrap_or(LOAD_TIMEOUT)),
            settle_timeout: milliseconds(defaults.settle_timeout.unwrap_or(SETTLE_TIMEOUT)),
            full_page: false,
            element: None,
            scroll_positions: Vec::new(),
            mask: self.spec.mask.clone(),
            hide: self.spec.hide.clone(),
            by_layout: Vec::new(),
            expect_visible: Vec::new(),
            expect_absent: Vec::new(),
            expect_status: None,
            api: Vec::new(),
            video: false,
            sweep: None,
            steps: Vec::new(),
            stubs: Vec::new(),
            explore: None,
            reload: false,
        }
    }

    pub(super) fn page_tasks(&self, Visit { page, instance, role, params }: Visit) -> Result<Vec<Task>, Failure> {
        let options = self.options_of(page);
        let plain = self.plain_task(&page.name, &fill(&page.path, &params), role);
        let api = options.api.iter().flatten().map(|path| fill(path, &params));
        let mut api = api.map(|path| ApiRequest { url: self.site.at(&path), path }).collect();
        let task = Task {
            instance: instance.map(Into::into),
            expect_url: page.expect_url.as_ref().map(|pattern| fill(pattern, &params)),
            discovered: self.spec.discover.is_some() && self.spec.pages.iter().all(|listed| listed.name != page.name),
            wait_for: options.wait_for,
            timeout: options.timeout.map_or(plain.timeout, milliseconds),
            settle_timeout: options.settle_timeout.map_or(plain.settle_timeout, milliseconds),
            full_page: options.full_page.unwrap_or(true),
            element: options.element,
            scroll_positions: distinct(&options.scroll_positions.unwrap_or_default()),
            mask: [self.spec.mask.clone(), options.mask.unwrap_or_default()].concat(),
            hide: [self.spec.hide.clone(), options.hide.unwrap_or_default()].concat(),
            by_layout: options.by_layout.unwrap_or_default(),
            expect_visible: options.expect_visible.unwrap_or_default(),
            expect_absent: options.expect_absent.unwrap_or_default(),
            expect_status: options.expect_status,
            video: options.video.unwrap_or(false),
            stubs: stubs(self, &options.stubs.unwrap_or_default())?,
            ..plain
        };
        let (mut tasks, mut sweep) = (Vec::new(), self.spec.sweep);
        for viewport in self.viewports_of(&options.viewports) {
            // Colours change nothing for the keyboard, so one walk at each viewport is enough.
            let mut keyboard = self.spec.evidence.contains(&EvidenceKind::Accessibility);
            for color_scheme in distinct(options.color_schemes.as_ref().unwrap_or(&self.spec.color_schemes)) {
                // What does not depend on the window is done once, by the first task.
                let (api, sweep) = (std::mem::take(&mut api), sweep.take());
                let explore = Explore { max_states: MAX_STATES, keyboard: std::mem::take(&mut keyboard) };
                let (viewport, explore) = (viewport.clone(), (options.explore == Some(true)).then_some(explore));
                tasks.push(named(Task { viewport, color_scheme, api, sweep, explore, ..task.clone() }));
            }
        }
        Ok(tasks)
    }

    pub(super) fn schemes_of(&self, flow: &Flow) -> Vec<ColorScheme> {
        distinct(flow.color_schemes.as_deref().unwrap_or(&self.spec.color_schemes[..1]))
    }

    pub(super) fn flow_tasks(&self, flow: &Flow) -> Result<Vec<Task>, Failure> {
        let (steps, stubs, mut tasks) = (steps(self, &flow.steps)?, stubs(self, &flow.stubs)?, Vec::new());
        let runs = if flow.viewports.is_some() { usize::MAX } else { 1 };
        for role in self.roles_of(&flow.roles) {
            let task = Task {
                mask: [self.spec.mask.clone(), flow.mask.clone()].concat(),
                by_layout: flow.by_layout.clone(),
                video: flow.video,
                steps: steps.clone(),
                stubs: stubs.clone(),
                ..self.plain_task(&flow.name, &flow.path, role.as_deref())
            };
            for viewport in self.viewports_of(&flow.viewports).take(runs) {
                let in_scheme = |color_scheme| named(Task { viewport: viewport.clone(), color_scheme, ..task.clone() });
                tasks.extend(self.schemes_of(flow).into_iter().map(in_scheme));
            }
        }
        Ok(tasks)
    }
}

/// The usual role and scheme are left out of a name, so that adding others to a spec renames no shot.
fn named(task: Task) -> Task {
    let role = task.role.as_deref().filter(|role| *role != ANONYMOUS);
    let scheme = (task.color_scheme != ColorScheme::Light).then(|| task.color_scheme.name());
    let parts = [Some(task.page.as_str()), task.instance.as_deref(), role, Some(&task.viewport.name), scheme];
    Task { stem: parts.into_iter().flatten().collect::<Vec<_>>().join("--"), ..task }
}

/// Makes stems differ even on a disk that ignores case. No name has a `+`, so the new ones are free.
pub fn make_stems_unique(tasks: &mut [Task]) {
    let mut taken = HashSet::new();
    for task in tasks {
        let candidates =
            std::iter::once(task.stem.clone()).chain((2..).map(|number| format!("{}+{number}", task.stem)));
        task.stem =
            candidates.into_iter().find(|stem| taken.insert(stem.to_lowercase())).expect("numbers do not run out");
    }
}

pub(super) fn distinct<T: Clone + PartialEq>(items: &[T]) -> Vec<T> {
    items.iter().enumerate().filter(|(at, item)| !items[..*at].contains(item)).map(|(_, item)| item.clone()).collect()
}

/// The flows that a change to `changed` files calls for: those with no `pathPatterns`, and those with one that matches.
pub fn flows_for<'a>(flows: &'a [Flow], changed: &[impl AsRef<str>]) -> Vec<&'a Flow> {
    // A pattern that cannot be read selects its flow: running too much is safer than too little.
    let touched = |pattern: &String| {
        let glob = GlobBuilder::new(pattern).literal_separator(true).build().map(|glob| glob.compile_matcher());
        glob.map_or(true, |glob| changed.iter().any(|file| glob.is_match(file.as_ref())))
    };
    flows.iter().filter(|flow| flow.path_patterns.is_empty() || flow.path_patterns.iter().any(touched)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_selects_the_flows_whose_patterns_it_touches_and_those_with_none() {
        let flows =
            [("cart", vec!["src/cart/**"]), ("top", vec!["src/*.js"]), ("always", vec![])].map(|(name, patterns)| {
                Flow {
                    name: name.into(),
                    path_patterns: patterns.into_iter().map(Into::into).collect(),
                    ..Flow::default()
                }
            });
        let names: Vec<_> = flows_for(&flows, &["src/cart/add/button.js"]).iter().map(|flow| &flow.name).collect();
        assert_eq!(names, ["cart", "always"]);
    }
}
