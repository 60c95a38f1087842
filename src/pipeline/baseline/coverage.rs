//! What a snapshot can speak for.

use std::collections::BTreeSet;

use crate::{
    base::{Failure, Reason},
    evidence::{Manifest, Shot},
    pipeline::order::ReviewOrder,
    store::{
        Files,
        baseline::{Neutral, Reference, References},
    },
    verdict::matches_name,
};

/// The snapshot's shots as a baseline would hold them.
pub fn references(run: u32, manifest: &Manifest, files: &Files) -> Result<References, Failure> {
    let stored = |file: &String| {
        let missing = || Failure::new(Reason::InvalidArtifact, format!("{file} is in the manifest but was not stored"));
        files.get(file).cloned().ok_or_else(missing)
    };
    let reference = |shot: &Shot| {
        let neutral = shot.neutral.as_ref().map(|take| {
            let evidence = take.evidence.as_ref().and_then(|file| files.get(file)).cloned();
            stored(&take.file).map(|image| Neutral { image, evidence, masks: take.masks.clone() })
        });
        let reference = Reference {
            run,
            page: shot.page.clone(),
            file: shot.file.clone(),
            image: stored(&shot.file)?,
            evidence: shot.evidence.as_ref().and_then(|file| files.get(file)).cloned(),
            browser: manifest.browser.clone(),
            masks: shot.masks.clone(),
            neutral: neutral.transpose()?,
            approved: false,
        };
        Ok((shot.id.clone(), reference))
    };
    manifest.shots.iter().map(reference).collect()
}

/// Makes the skipped flows lie outside the selection, so that the baseline does not report their shots as removed.
pub fn leave_out(manifest: &mut Manifest, order: &ReviewOrder, skipped: &[String]) {
    if !skipped.is_empty() && manifest.selection.is_none() {
        let pages = order.spec.capture.iter().flat_map(|capture| &capture.pages).map(|page| &page.name);
        manifest.selection = Some(pages.chain(manifest.pages.iter().map(|page| &page.name)).cloned().collect());
    }
}

/// Whether the snapshot has every shot that `page` now has, so that any other is removed.
pub fn covers(manifest: &Manifest, page: &str) -> bool {
    manifest.selection.as_ref().is_none_or(|selected| selected.iter().any(|name| name == page))
        && manifest.failures.iter().all(|failure| failure.page != page)
        && !manifest.shots.iter().any(|shot| shot.page == page && shot.step_failed())
}

/// Whether a shot that the snapshot lacks is removed. A test that was left out looks like one that is gone, so with
/// tests only the spec can say so.
pub fn is_removed(manifest: &Manifest, id: &str, page: &str) -> bool {
    let is_named = |name: &String| matches_name(name, id) || matches_name(name, page);
    covers(manifest, page) && manifest.tests.as_ref().is_none_or(|tests| tests.removed.iter().any(is_named))
}

/// Whether the snapshot shows all that the spec asks for, and no flow broke off.
pub fn is_whole(order: &ReviewOrder, manifest: &Manifest) -> bool {
    let only = order.spec.capture.as_ref().map_or(&[][..], |capture| &capture.only);
    let as_specified = |selected: &Vec<String>| !only.is_empty() && only.iter().all(|name| selected.contains(name));
    manifest.selection.as_ref().is_none_or(as_specified)
        && manifest.failure().is_none()
        && !manifest.shots.iter().any(Shot::step_failed)
}

/// Makes `shots` what the snapshot shows, and leaves those that it cannot speak for or has not proven.
pub fn update(shots: &mut References, manifest: &Manifest, current: References, unproven: &BTreeSet<String>) {
    shots.retain(|id, reference| unproven.contains(id) || !is_removed(manifest, id, &reference.page));
    shots.extend(current.into_iter().filter(|(id, _)| !unproven.contains(id)));
}

/// The shots that are still to be adopted once they are proven.
pub fn awaited(
    shots: &References,
    manifest: &Manifest,
    earlier: &BTreeSet<String>,
    unproven: &BTreeSet<String>,
) -> BTreeSet<String> {
    let is_given_up = |id: &String| manifest.tests.is_some() && is_removed(manifest, id, page_of_call(id));
    let earlier = earlier.iter().filter(|&id| !is_given_up(id));
    earlier.chain(unproven).filter(|&id| !shots.contains_key(id)).cloned().collect()
}

/// The name that a test gave to the shot `id`.
pub fn page_of_call(id: &str) -> &str {
    id.split_once("--").map_or(id, |(page, _)| page)
}
