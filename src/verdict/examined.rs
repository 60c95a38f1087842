//! Whether a run examined a place again. An issue that is gone is fixed only where it did.

use std::collections::BTreeSet;

use regex::Regex;

use super::{
    Case, gate, masks,
    merge::{self, digest},
    place::{self, Place},
    registry::Known,
};
use crate::evidence::{
    Category, INSPECTOR, Run, Shot, Weight,
    comparison::{ShotChange, VISUAL_CHANGE, is_regression},
    memory::CRITERION,
    panel::{Criterion, Fulfilment},
    settings::PageSettings,
};
use crate::proof::{same_page, stand_in};

/// The rules that `ignoreRequests` can silence.
const ABOUT_REQUESTS: [&str; 4] = ["failed-request", "broken-image", "failed-font", "error-page"];

/// The rules that need a walk with the Tab key.
const ABOUT_KEYBOARD: [&str; 3] = ["focus-hidden", "keyboard-trap", "mouse-only"];

/// An error holds the reason why not, as a sentence.
pub type Examined = Result<(), &'static str>;

fn unless(skipped: bool, reason: &'static str) -> Examined {
    if skipped { Err(reason) } else { Ok(()) }
}

pub struct Examination<'a> {
    run: &'a Run,
    case: &'a Case<'a>,
    /// The ids of the shots that failed a proof.
    pub broken: BTreeSet<&'a str>,
}

impl<'a> Examination<'a> {
    pub fn new(run: &'a Run, case: &'a Case<'a>) -> Self {
        let broken = case.findings.iter().filter(|finding| matches!(finding.weight, Weight::Disproves(_)));
        let broken = broken.flat_map(|finding| &finding.occurrences).map(|at| at.shot.as_str()).collect();
        Self { run, case, broken }
    }

    /// Whether this run would have found `issue` at `place`, had it still been there.
    /// An issue with no place, such as a criterion that no page shows, needs every page.
    pub fn examined(&self, fingerprint: &str, issue: &Known, place: Option<&Place>) -> Examined {
        self.was_in_view(fingerprint, issue, place)?;
        let open = self.case.memory.iter().flat_map(|memory| &memory.sightings);
        let mut open = open.filter(|it| issue.reviewer != INSPECTOR && it.fingerprint() == fingerprint);
        unless(open.next().is_some(), "Not every reviewer who found it has ruled that it is fixed.")
    }

    fn was_in_view(&self, fingerprint: &str, issue: &Known, place: Option<&Place>) -> Examined {
        unless(self.run.error.is_some(), "The run reached no verdict.")?;
        unless(gate::is_off(&issue.rule, &self.case.policy.rules), "Its rule is switched off.")?;
        unless(issue.rule == "server-exception" && !self.case.searched_log, "The server's log was not searched.")?;
        self.reviewer_looked(fingerprint, issue, place)?;
        let Some(place) = place else {
            return unless(!self.case.has_all_steps(), "Some pages or steps were left out of this run.");
        };
        unless(self.case.left_out(&place.page), "Its page was left out of this run.")?;
        if self.was_approved(place) {
            return Ok(());
        }
        let still_found = self.case.findings.iter().filter(|finding| finding.rule == issue.rule);
        let mut still_found = still_found.filter(|finding| finding.occurrences.iter().any(|at| place.holds(at)));
        unless(self.case.is_unruled(fingerprint), NO_RULING)?;
        unless(still_found.any(|finding| merge::fingerprint(finding) == fingerprint), REPORTED_ELSEWHERE)?;
        if issue.rule == VISUAL_CHANGE {
            return unless(!self.was_compared(place), "Its shot was approved, or not compared with a baseline.");
        }
        unless(
            (issue.rule == stand_in::RULE || is_regression(&issue.rule)) && !self.was_compared(place),
            "Its shot was approved, or not compared with a baseline.",
        )?;
        unless(issue.rule == same_page::RULE && !self.case.has_all_pages(), "Some pages were left out of this run.")?;
        let browser = &self.case.manifest.browser.name;
        unless(place.browser.as_ref().is_some_and(|then| then != browser), "Another browser is used.")?;
        self.shots_of(place)?.into_iter().try_for_each(|shot| {
            let now = self.case.manifest.settings(&place.page);
            let then = place.settings.clone().unwrap_or_else(|| widest(now));
            let now = now.unwrap_or(&then).clone();
            unless(then.path != now.path, "Its page now has another path.")?;
            unless(then.stubs != now.stubs, "Its page now has other stubs.")?;
            unless(then.locale != now.locale, "Another locale is used.")?;
            unless(self.broken.contains(&*shot.id) && !place.page_was_broken, "Its page is blank or shows an error.")?;
            // These two are not looked for on a page that is known to be broken.
            let compares = [same_page::RULE, stand_in::RULE].contains(&issue.rule.as_str());
            unless(compares && self.broken.contains(&*shot.id), "Its page is blank or shows an error.")?;
            unless(shot.uninspected.is_some(), "Its page was too large to inspect whole.")?;
            was_explored(issue, shot)?;
            check_ran(issue, place, shot, &then, &now)?;
            requests_were_watched(issue, place, shot, &then, &now)?;
            if issue.category == Some(Category::Runtime) {
                return Ok(());
            }
            was_in_picture(place, shot, &then, &now)?;
            let concealed = masks::conceal(place, shot, &then, &now, || (self.case.layout)(shot));
            unless(concealed, "It is masked, hidden or dismissed.")
        })
    }

    fn reviewer_looked(&self, fingerprint: &str, issue: &Known, place: Option<&Place>) -> Examined {
        if issue.reviewer == INSPECTOR {
            return Ok(());
        }
        let panel = self.run.panel.as_ref();
        let review = panel.and_then(|panel| panel.reviews.iter().find(|review| review.reviewer == issue.reviewer));
        let review = review.filter(|review| review.error.is_none()).ok_or("Its reviewer gave no review.")?;
        let unseen = review.unseen_pages.iter().any(|page| place.is_none_or(|place| place.page == *page));
        unless(unseen, "Its reviewer was not shown its page.")?;

        let is_met = |criterion: &Criterion| {
            criterion.status == Fulfilment::Met && digest(&issue.reviewer, &issue.rule, &criterion.text) == fingerprint
        };
        let met = panel.is_some_and(|panel| panel.criteria.iter().any(is_met));
        unless(issue.rule == CRITERION && !met, "Its criterion was not judged.")?;

        // When two reviewers find the same, only one of them keeps the finding.
        let shared = self.case.findings.iter().filter(|finding| finding.agreed_by.contains(&issue.reviewer));
        let merged = shared.flat_map(|finding| &finding.occurrences).any(|at| {
            place.is_some_and(|place| {
                place.shot.as_ref() == Some(&at.shot)
                    && at.selector.as_ref().map_or(place.elements.is_empty(), |it| place.elements.contains(it))
            })
        });
        unless(merged, REPORTED_ELSEWHERE)
    }

    /// How the run compared the shot of `place` with its baseline.
    pub fn change_at(&self, place: &Place) -> Option<&'a ShotChange> {
        self.run.comparison.as_ref()?.shots.iter().find(|change| place.shot.as_ref() == Some(&change.shot))
    }

    /// Whether a regression's baseline has given way to another, so that it is neither open nor fixed.
    pub fn was_approved(&self, place: &Place) -> bool {
        let is_replaced = |change: &ShotChange| {
            change.baseline_digest.is_some() && (change.approved || change.baseline_digest != place.baseline)
        };
        place.baseline.is_some() && self.change_at(place).is_some_and(is_replaced)
    }

    fn was_compared(&self, place: &Place) -> bool {
        match self.change_at(place) {
            Some(change) => !change.approved,
            // The change was that the shot had been removed, and now the baseline has let go of it too.
            None => self.run.comparison.is_some() && place.viewport.is_none(),
        }
    }

    fn shots_of(&self, place: &Place) -> Result<Vec<&'a Shot>, &'static str> {
        let (manifest, shots) = (self.case.manifest, place.shots(self.case.manifest));
        let failed_before = place.step.as_ref().is_some_and(|step| step.failed);
        unless(!failed_before && shots.iter().any(|shot| shot.step_failed()), STEP_NOT_REACHED)?;
        match () {
            _ if !shots.is_empty() => Ok(shots),
            _ if manifest.shots.iter().all(|shot| shot.page != place.page) => Err("Its page is no longer captured."),
            _ if manifest.shots.iter().any(|shot| place.shares_flow_with(shot) && shot.step_failed()) => {
                Err(STEP_NOT_REACHED)
            }
            _ if place.opened => Err("The menu, tab, disclosure or dialog that it was in was not opened."),
            _ => Err("Its viewport, role or step is no longer captured."),
        }
    }
}

const NO_RULING: &str = "Its reviewer gave no ruling on it.";
const STEP_NOT_REACHED: &str = "Its flow stopped before it got there.";
const REPORTED_ELSEWHERE: &str = "It is now reported as part of another finding.";

/// What is assumed of a run that did not record its settings: it left nothing out.
fn widest(now: Option<&PageSettings>) -> PageSettings {
    let PageSettings { path, locale, full_page, element, .. } = now.cloned().unwrap_or_default();
    PageSettings { path, locale, full_page, element, layout: true, accessibility: true, ..PageSettings::default() }
}

fn was_explored(issue: &Known, shot: &Shot) -> Examined {
    let walked = shot.keyboard.as_ref().is_some_and(|walk| walk.complete);
    unless(ABOUT_KEYBOARD.contains(&issue.rule.as_str()) && !walked, "The Tab key did not go through its whole page.")?;
    let blocked = shot.state.as_ref().is_some_and(|state| state.blocked);
    unless(blocked && issue.category == Some(Category::Runtime), "A request was blocked there, so errors do not count.")
}

fn check_ran(issue: &Known, place: &Place, shot: &Shot, then: &PageSettings, now: &PageSettings) -> Examined {
    let expects = |visible: bool| {
        let asked = || shot.expectations.iter().filter(|expectation| expectation.expect_visible == visible);
        place.elements.iter().all(|selector| asked().any(|expectation| expectation.selector == *selector))
    };
    let has_accessibility = now.accessibility || !then.accessibility;
    let ran = match issue.rule.as_str() {
        "expect-visible" => expects(true),
        "expect-absent" => expects(false),
        "error-page" => now.expect_status.is_none() || now.expect_status == then.expect_status,
        "focus-visible" => has_accessibility,
        rule if rule.starts_with("axe/") => has_accessibility,
        _ => issue.category == Some(Category::Runtime) || now.layout || !then.layout,
    };
    unless(!ran, "The spec no longer asks for its check.")
}

fn requests_were_watched(
    issue: &Known,
    place: &Place,
    shot: &Shot,
    then: &PageSettings,
    now: &PageSettings,
) -> Examined {
    let about_requests = ABOUT_REQUESTS.contains(&issue.rule.as_str());
    let fewer_hosts = now.allowed_hosts.as_ref().is_some_and(|allowed| {
        then.allowed_hosts.as_ref().is_none_or(|earlier| earlier.iter().any(|host| !allowed.contains(host)))
    });
    unless(fewer_hosts && (about_requests || issue.category == Some(Category::Runtime)), "Fewer hosts are allowed.")?;
    if !about_requests {
        return Ok(());
    }
    let mut added = now.ignore_requests.iter().filter(|pattern| !then.ignore_requests.contains(pattern));
    let covers = |pattern: &String| {
        place.requests.is_empty() || place.requests.iter().any(|(address, _)| may_match(pattern, address))
    };
    unless(added.any(covers), "Its request is now ignored.")?;

    // A broken image or a server's exception takes the place of the request that failed with it.
    let key = |(address, status): &(String, Option<u16>)| (address.splitn(4, '/').nth(3).map(str::to_owned), *status);
    let mut failing = shot.requests.iter().map(|request| key(&place::request(request)));
    let still_fails = failing.any(|request| place.requests.iter().any(|known| key(known) == request));
    unless(still_fails, REPORTED_ELSEWHERE)
}

/// Whether a pattern of `ignoreRequests` matches `address` with some query.
fn may_match(pattern: &str, address: &str) -> bool {
    let origin = if pattern.starts_with('/') { r"\w+://[^/]+" } else { "" };
    let path = regex::escape(pattern.split('?').next().unwrap_or_default());
    let source = format!("^{origin}{}$", path.replace(r"\*\*", ".*").replace(r"\*", "[^/]*"));
    Regex::new(&source).map_or(true, |pattern| pattern.is_match(address))
}

fn was_in_picture(place: &Place, shot: &Shot, then: &PageSettings, now: &PageSettings) -> Examined {
    let cropped = (then.full_page && !now.full_page) || (now.element.is_some() && now.element != then.element);
    unless(cropped, "Less of its page is captured.")?;
    let range = now.sweep.filter(|_| shot.sweep.is_some());
    let swept = place.swept.is_none_or(|was| range.is_some_and(|is| is.min <= was.min && was.max <= is.max));
    unless(!swept, "Its widths are no longer swept.")
}
