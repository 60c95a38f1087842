//! Turns what the shards' tests did into a manifest.

use std::collections::{BTreeMap, BTreeSet};

use super::{Share, seal};
use crate::{
    api::capture::Suite,
    base::{Failure, Reason},
    capture::{Call, TestEnding, TestReport},
    evidence::{
        Manifest,
        manifest::{BrowserInfo, PageFailure},
        suite::Tests,
    },
    store::Files,
};

pub fn merge(mut manifest: Manifest, suite: &Suite, shares: Vec<Share>) -> (Manifest, Files) {
    let (mut tests, mut stored, mut earlier) = (Vec::<TestReport>::new(), BTreeMap::new(), BTreeSet::new());
    // Every shard runs the projects that others depend on. If such a test fails in any, it has failed.
    let identity = |test: &TestReport| (test.id.clone(), Vec::from_iter(test.calls.iter().map(|call| call.id.clone())));
    let has_failed = |test: &TestReport| matches!(test.ending, TestEnding::Failed | TestEnding::Unfinished);
    for share in shares {
        manifest.error = manifest.error.or(share.problem);
        let own = Vec::from_iter(share.tests.iter().map(identity));
        for test in share.tests {
            let repeated = earlier.get(&identity(&test));
            match repeated.and_then(|it| tests.iter_mut().find(|known| identity(known) == *it)) {
                Some(known) if has_failed(&test) => *known = test,
                Some(_) => {}
                None => tests.push(test),
            }
        }
        earlier.extend(own);
        stored.extend(share.files);
    }
    tests.sort_by_key(|test| (test.title.clone(), test.id.clone()));

    let mut summary = Tests { removed: suite.removed.clone(), ..Tests::default() };
    // Some disks ignore case.
    let mut by_id = BTreeMap::<String, Vec<(String, Call)>>::new();
    for test in tests {
        manifest.failures.extend(failure_of(&test));
        match test.ending {
            TestEnding::Skipped => summary.skipped.push(test.title.clone()),
            TestEnding::Flaky => manifest.notes.push(format!("The test {} passed only on a retry.", test.title)),
            _ => {}
        }
        for call in test.calls {
            by_id.entry(call.id.to_lowercase()).or_default().push((test.title.clone(), call));
        }
    }

    let (mut files, mut masks, mut browsers) = (Files::new(), BTreeMap::<String, bool>::new(), Vec::new());
    for mut calls in by_id.into_values() {
        let titles: Vec<String> = calls.iter().map(|(title, _)| title.clone()).collect();
        let (_, Call { id, folder, page, browser, outcome }) = calls.swap_remove(0);
        if let [first, second, ..] = &titles[..] {
            let callers =
                if first == second { format!("twice by {first}") } else { format!("by {first} and by {second}") };
            let message = format!("the shot {id} was taken {callers}. Give each call a name of its own.");
            manifest.failures.push(failure(&page.name, Reason::DuplicateShot, message));
        } else {
            files.extend(stored.remove(&folder).unwrap_or_default());
            browsers.extend(outcome.shots.first().map(|_| browser));
            manifest.shots.extend(outcome.shots);
            manifest.failures.extend(outcome.failure);
            manifest.notes.extend(outcome.notes);
            outcome.masks.into_iter().for_each(|(selector, matched)| *masks.entry(selector).or_default() |= matched);
        }
        if manifest.pages.iter().all(|known| known.name != page.name) {
            manifest.pages.push(page);
        }
    }
    if manifest.error.is_none() && manifest.failures.is_empty() {
        manifest.error = untaken(&manifest);
        seal::note_unmatched(&mut manifest, &masks);
    }
    (Manifest { browser: together(&browsers), tests: Some(summary), ..manifest }, files)
}

/// A test that failed at one of its shots is already accounted for.
fn failure_of(test: &TestReport) -> Option<PageFailure> {
    let message = match test.ending {
        TestEnding::Failed if test.calls.iter().any(|call| call.outcome.failure.is_some()) => return None,
        TestEnding::Failed => format!("it failed{}", test.error.as_deref().unwrap_or_default()),
        TestEnding::Unfinished => "it did not run to its end".into(),
        _ => return None,
    };
    Some(failure(&test.title, Reason::TestFailed, message))
}

fn failure(page: &str, reason: Reason, message: String) -> PageFailure {
    PageFailure { page: page.into(), visit: None, reason, message, file: None }
}

/// What was asked for, and no test took.
fn untaken(manifest: &Manifest) -> Option<Failure> {
    let mut asked = manifest.selection.iter().flatten();
    let message = match asked.find(|&name| manifest.pages.iter().all(|page| page.name != *name)) {
        Some(name) => format!("no test took the shot {name:?}."),
        None if manifest.shots.is_empty() => {
            "no test took a shot. Call `await sightline(page, \"name\")` in one.".into()
        }
        None => return None,
    };
    Some(Failure::new(Reason::NothingCaptured, message))
}

/// Projects may use several browsers.
fn together(browsers: &[BrowserInfo]) -> BrowserInfo {
    let distinct: BTreeSet<_> = browsers.iter().map(|browser| (&*browser.name, &*browser.version)).collect();
    let (names, versions): (Vec<_>, Vec<_>) = distinct.into_iter().unzip();
    let fonts = browsers.first().and_then(|browser| browser.fonts.clone());
    BrowserInfo { name: names.join(", "), version: versions.join(", "), fonts }
}
