//! Findings to issues, scores and a verdict. Everything here is pure.

mod examined;
mod fix_loop;
mod gate;
mod masks;
mod merge;
mod overlap;
mod place;
mod region;
mod registry;
mod score;
mod summary;
#[cfg(test)]
mod tests;
mod waivers;

use std::cmp::Reverse;

pub use fix_loop::FixLoop;
pub use gate::{cuts_flow_short, matches_name};
pub use merge::fingerprint;
pub use registry::Registry;

use crate::{
    api::gate::Policy,
    base::{Failure, Reason},
    evidence::{
        Finding, INSPECTOR, Issue, Manifest, Run, Shot, Verdict,
        memory::Memory,
        page::Layout,
        run::{Accepted, Standing},
    },
    proof,
};

/// What is to be judged, beside the run itself.
pub struct Case<'a> {
    pub manifest: &'a Manifest,
    pub findings: &'a [Finding],
    pub policy: &'a Policy,
    /// What approvals have accepted.
    pub accepted: &'a [Accepted],
    /// The changed shots that are as the baseline has had them before.
    pub returned: &'a [String],
    /// The spec's own `only`. A run of just these is a whole one.
    pub only: &'a [String],
    /// Flows that a pull request did not touch.
    pub skipped: &'a [String],
    pub searched_log: bool,
    /// What the model reviewers hold to be open; `None` if they were not asked, and in a run of version 0.1.
    pub memory: Option<&'a Memory>,
    /// Reads a shot's layout, which is empty if it has none.
    pub layout: &'a dyn Fn(&Shot) -> Layout,
}

impl Case<'_> {
    fn has_all_pages(&self) -> bool {
        self.manifest.selection.as_ref().is_none_or(|selected| {
            !self.only.is_empty() && self.only.iter().all(|name| selected.contains(name) || self.skipped.contains(name))
        })
    }

    /// Whether every page was captured, and every flow run to its end.
    fn has_all_steps(&self) -> bool {
        self.has_all_pages() && self.skipped.is_empty() && !self.manifest.shots.iter().any(Shot::step_failed)
    }

    fn is_unruled(&self, fingerprint: &str) -> bool {
        self.memory.is_some_and(|memory| memory.unruled.contains(fingerprint))
    }

    fn left_out(&self, page: &String) -> bool {
        self.skipped.contains(page) || self.manifest.selection.as_ref().is_some_and(|selected| !selected.contains(page))
    }
}

/// Fills in the issues, scores and verdict of `run`, which already has its number, panel, history and any error.
/// `registry` holds the ids given out so far, and gains the new ones.
pub fn judge(run: &mut Run, case: &Case, registry: &mut Registry) {
    run.error = run.error.take().or_else(|| case.manifest.failure()).or_else(|| unreviewed(run, case.manifest));
    run.partial = !case.has_all_pages() || run.panel.as_ref().is_some_and(|panel| panel.partial);

    let today = run.started_at.to_zoned(jiff::tz::TimeZone::UTC).date();
    let mut waivers = waivers::Waivers::new(&case.policy.waivers, registry.extents(&case.policy.waivers), today);
    let mut weighed: Vec<_> =
        case.findings.iter().filter_map(|finding| gate::weigh(finding, case, &mut waivers)).collect();
    run.proofs = proof::results(case.manifest, weighed.iter().map(|weighed| &weighed.finding));
    run.coverage = case.manifest.coverage;
    overlap::resolve(&mut weighed, case);
    run.issues = merge::merge(weighed.into_iter(), case);
    // A finding that got no ruling is not checked, but silence must not turn a fail into a pass.
    run.issues.retain(|issue| issue.standing == Standing::Blocking || !case.is_unruled(&issue.fingerprint));
    // What was seen can fail a page that was seen only in part. It cannot pass it.
    if run.error.is_none() && blocking(run).next().is_none() {
        run.error = case.manifest.shots.iter().find_map(proof::uninspected);
    }
    let all_answered = run.panel.iter().flat_map(|panel| &panel.reviews).all(|review| review.error.is_none());
    run.notes.extend(waivers.notes(!run.partial && all_answered && run.error.is_none() && case.has_all_steps()));
    run.issues.sort_by_cached_key(rank);
    registry.advance(run, case);

    run.counts = summary::count(run);
    run.score = score::inspector(&run.issues, case.manifest).filter(|_| run.error.is_none() || !run.issues.is_empty());
    run.scores = score::scorecard(run, case.has_all_pages() && case.manifest.failure().is_none());
    run.score = run.score.and(run.scores.iter().map(|score| score.score).min());
    run.pass_if_fixed = blocking(run).map(|issue| issue.id.clone()).collect();
    run.blockers = gate::blockers(run, &case.policy.gate);
    run.blockers.extend(run.rejections.iter().map(ToString::to_string));
    run.verdict = run.error.is_none().then_some(match () {
        _ if !run.blockers.is_empty() => Verdict::Fail,
        _ if run.counts.total > 0 => Verdict::Warn,
        _ => Verdict::Pass,
    });
    run.summary = summary::sentence(run, case);
}

fn blocking(run: &Run) -> impl Iterator<Item = &Issue> {
    run.issues.iter().filter(|issue| issue.standing == Standing::Blocking)
}

/// Not reviewed is never passed.
fn unreviewed(run: &Run, manifest: &Manifest) -> Option<Failure> {
    if manifest.shots.is_empty() {
        return Some(Failure::new(
            Reason::NothingCaptured,
            "the snapshot has no shots. Check the pages and flows that were selected.",
        ));
    }
    let mut required = run.panel.iter().flat_map(|panel| &panel.reviews).filter(|review| !review.optional);
    required.find_map(|review| {
        let error = review.error.as_ref()?;
        Some(Failure::new(
            error.reason.clone(),
            format!("reviewer {} gave no answer: {}", review.reviewer, error.message),
        ))
    })
}

/// A total order that does not depend on the order in which findings arrived.
fn rank(issue: &Issue) -> impl Ord + use<> {
    let reach = (merge::pages(issue).len(), issue.occurrences.len());
    (
        issue.standing,
        Reverse(issue.severity),
        issue.reviewer != INSPECTOR,
        Reverse(reach),
        issue.rule.clone(),
        issue.fingerprint.clone(),
    )
}
