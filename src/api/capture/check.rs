//! What a schema cannot see: names that refer to one another, and expressions.

use std::collections::BTreeSet;

use super::{ANONYMOUS, CaptureSpec, Instance, Page, PageOptions, Step, Stub};
use crate::{base::Failure, evidence::text::clip};

/// The CEL library recurses for each bracket and operator, and an expression of 1,024 characters can hold 500.
const CEL_STACK: usize = 64 << 20;
/// Parsing nested brackets takes far more stack than that, and no real expression has so many.
const DEEPEST_CEL: i32 = 32;

impl CaptureSpec {
    /// Finds the first mistake that would otherwise show only during a capture.
    pub fn check(&self) -> Result<(), Failure> {
        let of = |place: String| move |problem: String| Failure::invalid(format!("{place}: {problem}"));
        if jiff::tz::TimeZone::get(&self.time_zone).is_err() {
            return Err(of("timeZone".into())(format!(
                "{:?} is not a time zone such as Europe/Berlin",
                self.time_zone
            )));
        }
        self.check_suite().map_err(of("tests".into()))?;
        for requirement in &self.target.requires {
            compiles(&requirement.expression).map_err(of("target.requires".into()))?;
        }
        let PageOptions { roles, viewports, .. } = &self.page_defaults;
        self.check_names(roles, viewports).map_err(of("pageDefaults".into()))?;
        check_stubs(self.page_defaults.stubs.iter().flatten()).map_err(of("pageDefaults".into()))?;
        for (name, routine) in [("setup", &self.setup), ("cleanup", &self.cleanup)] {
            let Some(routine) = routine else { continue };
            let role = routine.role.clone().map(|role| vec![role]);
            self.check_names(&role, &None).and(check_steps(&routine.steps)).map_err(of(name.into()))?;
        }
        for page in &self.pages {
            self.check_page(page).map_err(of(format!("page {}", page.name)))?;
        }
        for flow in &self.flows {
            let place = || of(format!("flow {}", flow.name));
            self.check_names(&flow.roles, &flow.viewports).map_err(place())?;
            check_steps(&flow.steps).and(check_stubs(&flow.stubs)).map_err(place())?;
            for pattern in &flow.path_patterns {
                globset::Glob::new(pattern).map_err(|error| error.to_string()).map_err(place())?;
            }
        }
        Ok(())
    }

    /// Fails if one of `only` cannot be a page or a flow. What discovery or tests will find is not known yet.
    pub fn check_selection(&self, only: &[String]) -> Result<(), Failure> {
        if self.discover.is_some() || self.tests.is_some() {
            Ok(())
        } else {
            self.check_selection_among(&self.given_pages(), only)
        }
    }

    pub fn check_selection_among(&self, pages: &[Page], only: &[String]) -> Result<(), Failure> {
        let flows = self.flows.iter().map(|flow| flow.name.as_str());
        let names: Vec<_> = pages.iter().map(|page| page.name.as_str()).chain(flows).collect();
        only.iter().find(|name| !names.contains(&name.as_str())).map_or(Ok(()), |name| {
            let (name, names) = (clip(name, 100), clip(&names.join(", "), 500));
            Err(Failure::invalid(format!("there is no page or flow {name:?}; choose from {names}")))
        })
    }

    /// The pages that the spec lists, or its target if it gives nothing else to capture.
    pub fn given_pages(&self) -> Vec<Page> {
        if self.pages.is_empty() && self.flows.is_empty() && self.discover.is_none() && self.tests.is_none() {
            return vec![Page { name: "home".into(), path: "/".into(), ..Page::default() }];
        }
        self.pages.clone()
    }

    fn check_names(&self, roles: &Option<Vec<String>>, viewports: &Option<Vec<String>>) -> Result<(), String> {
        let logins = self.logins.iter().map(|login| login.name.as_str());
        among("role", roles, logins.chain([ANONYMOUS]).collect())?;
        among("viewport", viewports, self.viewports.iter().map(|viewport| viewport.name.as_str()).collect())
    }

    fn check_page(&self, page: &Page) -> Result<(), String> {
        self.check_names(&page.options.roles, &page.options.viewports)?;
        check_stubs(page.options.stubs.iter().flatten())?;
        let mut given = page
            .instances
            .iter()
            .flat_map(|it| it.params.keys().chain(it.resolve.iter().flat_map(|how| how.params.keys())));
        if let Some(name) = given.find(|name| page.path.contains(&format!("/:{name}"))) {
            return Err(format!("write {{{name}}} in the path, not :{name}"));
        }
        let api = page.options.api.as_ref().or(self.page_defaults.api.as_ref());
        let needed: BTreeSet<_> =
            api.into_iter().flatten().chain([&page.path]).flat_map(|path| parameters(path)).collect();
        match needed.first() {
            Some(name) if page.instances.is_empty() => Err(format!("give instances with a value for {{{name}}}")),
            _ => page.instances.iter().try_for_each(|instance| {
                check_instance(instance, &needed).map_err(|problem| format!("instance {}: {problem}", instance.label))
            }),
        }
    }
}

fn check_steps(steps: &[Step]) -> Result<(), String> {
    let sends_nothing = |step: &Step| step.wait.is_some() || step.expect.is_some();
    let mistaken = steps.iter().position(|step| step.expect_status.is_some() && sends_nothing(step));
    mistaken.map_or(Ok(()), |at| Err(format!("step {}: put expectStatus on the step that sends the request", at + 1)))
}

fn check_stubs<'a>(stubs: impl IntoIterator<Item = &'a Stub>) -> Result<(), String> {
    let mut places = stubs.into_iter().flat_map(|stub| stub.patch.iter().flat_map(|patch| patch.keys()));
    let mistaken = places.find(|place| !place.starts_with('/'));
    mistaken.map_or(Ok(()), |place| Err(format!("{place:?} is no place to patch; write one such as /items/*/name")))
}

fn check_instance(instance: &Instance, needed: &BTreeSet<&str>) -> Result<(), String> {
    let mut given: BTreeSet<_> = instance.params.keys().map(String::as_str).collect();
    if let Some(resolve) = &instance.resolve {
        resolve
            .items
            .iter()
            .chain(&resolve.condition)
            .chain(resolve.params.values())
            .try_for_each(|cel| compiles(cel))?;
        given.extend(resolve.params.keys().map(String::as_str));
    }
    needed.difference(&given).next().map_or(Ok(()), |name| Err(format!("give a value for {{{name}}}")))
}

fn among(kind: &str, names: &Option<Vec<String>>, known: Vec<&str>) -> Result<(), String> {
    let unknown = names.iter().flatten().find(|name| !known.contains(&name.as_str()));
    unknown.map_or(Ok(()), |name| Err(format!("there is no {kind} {name:?}; choose from {}", known.join(", "))))
}

fn compiles(expression: &str) -> Result<(), String> {
    let depths = expression.chars().scan(0, |depth, character| {
        *depth = (*depth + i32::from("([{".contains(character)) - i32::from(")]}".contains(character))).max(0);
        Some(*depth)
    });
    if depths.max() > Some(DEEPEST_CEL) {
        return Err(format!("{:?} has brackets more than {DEEPEST_CEL} deep", clip(expression, 60)));
    }
    let compile = || cel::Program::compile(expression).map(drop).map_err(|error| error.to_string());
    let compiled = std::thread::scope(|threads| {
        let thread = std::thread::Builder::new().stack_size(CEL_STACK).spawn_scoped(threads, compile);
        thread.map_err(|error| error.to_string())?.join().unwrap_or_else(|_| Err("it cannot be parsed".into()))
    });
    compiled.map_err(|error| format!("{expression:?} is not valid CEL: {error}"))
}

/// The names between braces in `path`.
fn parameters(path: &str) -> impl Iterator<Item = &str> {
    let names = path.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    names.filter(|name| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "_-".contains(c)))
}

#[cfg(test)]
mod tests {
    use super::CaptureSpec;

    #[test]
    fn a_mistake_that_the_schema_cannot_see_is_named_with_its_place() {
        for (yaml, expected) in [
            ("pages: [{name: a, path: /, as: [admin]}]", r#"page a: there is no role "admin"; choose from anonymous"#),
            ("pageDefaults: {viewports: [tv]}", r#"pageDefaults: there is no viewport "tv""#),
            ("pages: [{name: a, path: '/{id}'}]", "page a: give instances with a value for {id}"),
            ("pages: [{name: a, path: '/{id}', instances: [{label: b}]}]", "page a: instance b: give a value for {id}"),
            ("target: {requires: [{path: /, expression: 'size('}]}", r#"target.requires: "size(" is not valid CEL"#),
            ("pages: [{name: a, path: '/:id', instances: [{label: b, params: {id: c}}]}]", "page a: write {id} in"),
            ("setup: {as: admin, steps: []}", r#"setup: there is no role "admin""#),
            ("pageDefaults: {stubs: [{url: /a, patch: {items.name: b}}]}", r#"pageDefaults: "items.name" is no place"#),
            ("flows: [{name: a, steps: [{expect: {text: b}, expectStatus: 422}]}]", "flow a: step 1: put expectStatus"),
            ("{tests: {command: [a]}, target: {allowedHosts: []}}", "tests: target.allowedHosts cannot go with it"),
            ("timeZone: Mars/Olympus", "timeZone: \"Mars/Olympus\" is not a time zone"),
        ] {
            let message = serde_saphyr::from_str::<CaptureSpec>(yaml).unwrap().check().unwrap_err().message;
            assert!(message.starts_with(expected), "{message}");
        }
        assert_eq!(CaptureSpec::default().check(), Ok(()));
    }

    #[test]
    fn the_deepest_expressions_that_the_schema_allows_overflow_no_stack() {
        assert_eq!(super::compiles(&["1"; 512].join("+")), Ok(()));
        assert_eq!(super::compiles(&format!("{}1", "a?1:".repeat(60))), Ok(()));
        for (open, close) in [("(", ")"), ("[", "]")] {
            assert_eq!(super::compiles(&format!("{}1{}", open.repeat(32), close.repeat(32))), Ok(()));
            assert!(super::compiles(&format!("{}1{}", open.repeat(511), close.repeat(511))).is_err());
        }
    }

    #[test]
    fn a_request_may_name_only_pages_that_can_exist() {
        let check =
            |yaml, name: &str| serde_saphyr::from_str::<CaptureSpec>(yaml).unwrap().check_selection(&[name.into()]);
        assert_eq!([check("{}", "home"), check("discover: {links: true}", "cart")], [Ok(()), Ok(())]);
        assert!(check("{}", "cart").unwrap_err().message.ends_with("choose from home"));
    }
}
