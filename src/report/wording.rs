//! How a run is put into words, so that every document and the dashboard say the same.

use jiff::Timestamp;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::base::{Failure, Reason};
use crate::evidence::{
    INSPECTOR, Issue, Manifest, Occurrence, Run, Shot, Verdict,
    change::Change,
    comparison::{ChangeState, Comparison, ShotChange},
    panel::{Criterion, Review},
    pull_request::Diagnosis,
    run::{Counts, Score, Standing},
    text::count,
};

/// The answer to "can we ship?".
pub fn headline(verdict: Option<Verdict>, partial: bool) -> &'static str {
    match verdict {
        Some(Verdict::Pass | Verdict::Warn) if partial => "Nothing blocks in the part that was reviewed",
        Some(Verdict::Pass) => "Ready to ship",
        Some(Verdict::Warn) => "Ready to ship, with warnings",
        Some(Verdict::Fail) => "Not ready to ship",
        None => "The review did not finish",
    }
}

pub fn is_superseded(error: Option<&Failure>) -> bool {
    error.is_some_and(|error| error.reason == Reason::Superseded)
}

pub const SUPERSEDED: &str = "Replaced by a newer run";

pub fn title(run: &Run) -> &'static str {
    match () {
        () if is_superseded(run.error.as_ref()) => SUPERSEDED,
        () if run.needs_approval() => "Waiting for approval",
        () => headline(run.verdict, run.partial),
    }
}

/// The reason for the headline.
pub fn explanation(verdict: Option<Verdict>, counts: Counts) -> String {
    let unchecked = match counts.unchecked {
        _ if verdict.is_none() => String::new(),
        0 => String::new(),
        1 => " 1 earlier finding was not checked.".into(),
        many => format!(" {many} earlier findings were not checked."),
    };
    what_was_found(verdict, counts) + &unchecked
}

fn what_was_found(verdict: Option<Verdict>, counts: Counts) -> String {
    let findings = count(counts.total as usize, "finding");
    match (verdict, counts.blocking) {
        (None, _) => "The application was not reviewed in full, so it has neither passed nor failed.".into(),
        (Some(Verdict::Pass), _) if counts.waived > 0 => "Nothing was found but what has been waived.".into(),
        (Some(Verdict::Pass), _) => "Nothing was found on any page that was reviewed.".into(),
        (Some(Verdict::Warn), _) => format!("The review has {findings}, and nothing that blocks the release."),
        (Some(Verdict::Fail), 0) => {
            "No finding blocks the release, but a score is too low or a change was rejected.".into()
        }
        (Some(Verdict::Fail), all) if all == counts.total => format!("{findings} must be resolved before release."),
        (Some(Verdict::Fail), some) => format!("{some} of {findings} must be resolved before release."),
    }
}

pub fn verdict_word(verdict: Option<Verdict>) -> String {
    verdict.map_or_else(|| "no verdict".into(), |verdict| verdict.to_string())
}

/// `missing_element` as `Missing element`.
pub fn label(name: impl ToString) -> String {
    sentence(&name.to_string().replace('_', " "))
}

/// A message with a capital, if it starts with a word and not with an address or a name from the spec.
pub fn sentence(message: &str) -> String {
    let is_word = |word: &str| word.bytes().all(|letter| letter.is_ascii_lowercase());
    match message.split(' ').next() {
        Some(first) if !first.is_empty() && is_word(first) => message[..1].to_uppercase() + &message[1..],
        _ => message.to_owned(),
    }
}

pub fn moment(at: Timestamp) -> String {
    at.strftime("%-d %b %Y, %H:%M UTC").to_string()
}

pub fn duration(from: Timestamp, to: Timestamp) -> String {
    match to.duration_since(from).as_secs().max(1) {
        seconds @ ..60 => format!("{seconds} s"),
        seconds => format!("{} min {} s", seconds / 60, seconds % 60),
    }
}

/// How a score moved, if there is one to hold it against.
pub fn delta(score: &Score) -> Option<String> {
    Some(match score.delta? {
        0 => "no change".into(),
        delta if score.noise => format!("{delta:+}, within noise"),
        delta => format!("{delta:+}"),
    })
}

/// The viewport widths of `places`, with ranges that touch joined: `320–412, 768 px`.
pub fn widths<'a>(places: impl IntoIterator<Item = &'a Occurrence>) -> Option<String> {
    let mut ranges: Vec<_> = places.into_iter().filter_map(|at| at.widths).map(|at| (at.min, at.max)).collect();
    ranges.sort_unstable();
    ranges.dedup_by(|next, kept| {
        let touches = next.0 <= kept.1.saturating_add(1);
        if touches {
            kept.1 = kept.1.max(next.1);
        }
        touches
    });
    let range = |&(min, max): &(u32, u32)| if min == max { min.to_string() } else { format!("{min}–{max}") };
    (!ranges.is_empty()).then(|| format!("{} px", ranges.iter().map(range).collect::<Vec<_>>().join(", ")))
}

/// Each of `items` once, in the order of first appearance.
pub fn distinct<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = Vec::new();
    for item in items {
        if !seen.contains(&item) {
            seen.push(item);
        }
    }
    seen
}

pub fn pages(issue: &Issue) -> Vec<&str> {
    distinct(issue.occurrences.iter().map(|at| at.page.as_str()).filter(|page| !page.is_empty()))
}

/// The pages of an issue in a few words: `home, cart and 3 more pages`.
pub fn whereabouts(issue: &Issue) -> String {
    few_of(&pages(issue))
}

pub fn few_of(pages: &[&str]) -> String {
    match pages {
        [first, second, rest @ ..] if rest.len() > 1 => {
            format!("{first}, {second} and {}", count(rest.len(), "more page"))
        }
        few => few.join(", "),
    }
}

/// What tells a shot from the others of its page.
pub fn variant(shot: &Shot) -> String {
    // A flow's steps are told apart by their numbers, wherever they have scrolled to.
    let scroll = shot
        .scroll
        .as_ref()
        .filter(|_| shot.flow.is_none())
        .map(|to| format!("at {}", to.as_str().map_or(to.to_string(), str::to_owned)));
    let parts = [
        shot.step.map(|step| format!("step {step}")),
        Some(shot.viewport.name.clone()),
        shot.instance.clone(),
        shot.role.clone(),
        (shot.color_scheme != "light").then(|| shot.color_scheme.clone()),
        scroll,
        shot.state.as_ref().map(|state| state.name.clone()),
    ];
    parts.into_iter().flatten().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ")
}

/// A file of the run's folder as a relative address, which no name can make into one that leads elsewhere.
pub fn address(file: &str) -> String {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');
    let parts = file.split('/').filter(|part| !matches!(*part, "" | "." | ".."));
    parts.map(|part| utf8_percent_encode(part, ESCAPED).to_string()).collect::<Vec<_>>().join("/")
}

pub fn blocking(run: &Run) -> Vec<&Issue> {
    run.issues.iter().filter(|issue| issue.standing == Standing::Blocking).collect()
}

/// The issues that a waiver does not cover and that do not block.
pub fn advisory(run: &Run) -> Vec<&Issue> {
    run.issues.iter().filter(|issue| !matches!(issue.standing, Standing::Blocking | Standing::Waived)).collect()
}

/// What fails the gate and is no issue, such as a score below the minimum.
pub fn other_blockers(run: &Run) -> Vec<&String> {
    run.blockers.iter().filter(|line| !run.pass_if_fixed.iter().any(|id| line.starts_with(id))).collect()
}

pub fn reviews(run: &Run) -> &[Review] {
    run.panel.as_ref().map_or(&[], |panel| &panel.reviews)
}

pub fn criteria(run: &Run) -> &[Criterion] {
    run.panel.as_ref().map_or(&[], |panel| &panel.criteria)
}

pub fn diagnosis<'a>(run: &'a Run, issue: &Issue) -> Option<&'a Diagnosis> {
    run.pull_request.as_ref()?.diagnoses.iter().find(|diagnosis| diagnosis.issue == issue.id)
}

/// The shots that differ from their baseline.
pub fn changes(comparison: &Comparison) -> impl Iterator<Item = &ShotChange> {
    comparison.shots.iter().filter(|change| change.state != ChangeState::Same)
}

/// A change in one line, such as `Button 'Pay': padding 8px to 12px, and 2 more like it`.
pub fn change(change: &Change) -> String {
    match change.wordings.len() - 1 {
        0 => sentence(&change.wordings[0]),
        more => format!("{}, and {more} more like it", sentence(&change.wordings[0])),
    }
}

/// A question that waits for a person.
pub struct Decision<'a> {
    pub asked_by: &'a str,
    pub question: String,
}

pub fn decisions(run: &Run) -> Vec<Decision<'_>> {
    let approval = run.comparison.iter().filter_map(|comparison| {
        let pending = changes(comparison).filter(|shot| shot.is_pending()).count() - run.rejected_shots().len();
        let question =
            format!("Is the new look of {} intended? If so, approve this run.", count(pending, "screenshot"));
        (pending > 0).then_some(Decision { asked_by: INSPECTOR, question })
    });
    let asked = reviews(run).iter().flat_map(|review| {
        review.decisions.iter().map(|question| Decision { asked_by: &review.reviewer, question: question.clone() })
    });
    asked.chain(approval).collect()
}

/// The run that `new` and `fixed` are measured against.
pub fn previous_run(run: &Run) -> Option<u32> {
    run.history.iter().rev().filter(|row| row.verdict.is_some()).find_map(|row| row.run)
}

/// Everything that a stage thought a reader should know, once each.
pub fn notes<'a>(run: &'a Run, manifest: &'a Manifest) -> Vec<&'a String> {
    let compared = run.comparison.iter().flat_map(|comparison| &comparison.notes);
    let reviewed = run.panel.iter().flat_map(|panel| &panel.notes);
    distinct(run.notes.iter().chain(&manifest.notes).chain(compared).chain(reviewed))
}

/// Why an issue that is shown does not count.
pub fn excuse(issue: &Issue) -> Option<String> {
    let waiver = issue.waiver.as_ref().map(|waiver| {
        let extent = if issue.standing == Standing::Waived { "Waived" } else { "Waived in some places" };
        let until = waiver.until.map(|day| format!(" until {day}")).unwrap_or_default();
        format!("{extent}{until}: {}", waiver.reason)
    });
    match issue.standing {
        Standing::Accepted => Some("Accepted when an earlier run was approved, so it does not block.".into()),
        Standing::Unverified => Some("What the reviewer cited was not found on the page, so this cannot block.".into()),
        Standing::Blocking | Standing::Warning | Standing::Waived => waiver,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::evidence::Widths;

    #[test]
    fn ranges_of_widths_that_touch_are_joined() {
        let at = |min, max| Occurrence { widths: Some(Widths { min, max }), ..Occurrence::default() };
        let places = [at(768, 768), at(375, 375), at(320, 400), at(401, 412)];
        assert_eq!(widths(&places).unwrap(), "320–412, 768 px");
        assert_eq!(widths(&[Occurrence::default()]), None);
    }

    #[test]
    fn no_file_name_makes_a_link_that_leaves_the_folder() {
        assert_eq!(address("javascript:alert(1)"), "javascript%3Aalert%281%29");
        assert_eq!(address("//example.com/../a b.png"), "example.com/a%20b.png");
        assert_eq!(address("diffs/home.png"), "diffs/home.png");
    }
}
