//! The first screen: can we ship, why not, and what is new.

use maud::{Markup, html};

use super::{
    super::{
        look::{self, Icon},
        wording,
    },
    Exhibits, figure, review,
};
use crate::evidence::{
    IssueGroup, Manifest, Run, Severity, Verdict,
    comparison::{ChangeState, Comparison},
    run::Standing,
    text::count,
};

/// As many lines of a list as the first screen holds.
const LINES: usize = 4;

pub fn of_run(run: &Run, manifest: &Manifest, exhibits: &Exhibits) -> Markup {
    let facts = [
        ("Review", Some(run.name.clone())),
        ("Run", Some(format!("{}{}", run.run, if run.partial { " (partial)" } else { "" }))),
        ("Revision", run.revision.clone()),
        ("Pull request", run.pull_request.as_ref().map(|pull| format!("{}#{}", pull.repository, pull.number))),
        ("Application", run.target.clone()),
        ("Covers", (!manifest.shots.is_empty()).then(|| coverage(manifest))),
        ("Started", Some(wording::moment(run.started_at))),
    ];
    let words = |why: &str| html! { h1 { (wording::title(run)) } p { (why) } (review::button(run, exhibits)) };
    if wording::is_superseded(run.error.as_ref()) {
        let why = "It was stopped because the review or the application changed, so it has no verdict.";
        return look::banner("plain", Icon::Again, words(why), None, &facts);
    }
    html! {
        @if run.needs_approval() {
            (look::banner("note", Icon::Eye, words("Only its visual changes block the release."), run.score, &facts))
        } @else {
            (look::hero(run.verdict, words(&wording::explanation(run.verdict, run.counts)), run.score, &facts))
        }
        @if let Some(escalation) = &run.escalation { p #escalation .callout.bad { b { "A person is needed. " } (escalation) } }
        @if run.partial {
            p.callout.caution { "Only some of the review's pages or reviewers took part in this run." }
        }
        @match run.verdict {
            Some(_) => { div.answers { (reasons(run)) (news(run)) } }
            None => { (failures(run, manifest, exhibits)) }
        }
    }
}

pub fn of_comparison(comparison: &Comparison) -> Markup {
    let (different, all) = (wording::changes(comparison).count(), comparison.shots.len());
    let (verdict, headline) = match different {
        _ if all == 0 || !comparison.notes.is_empty() => (None, "The comparison is incomplete".into()),
        0 => (Some(Verdict::Pass), "No differences".into()),
        1 => (Some(Verdict::Warn), "1 screenshot differs".into()),
        _ => (Some(Verdict::Warn), format!("{different} screenshots differ")),
    };
    let tally = |state| Some(comparison.shots.iter().filter(|shot| shot.state == state).count().to_string());
    let facts = [
        ("Changed", tally(ChangeState::Changed)),
        ("New", tally(ChangeState::New)),
        ("Removed", tally(ChangeState::Removed)),
        ("Unchanged", tally(ChangeState::Same)),
    ];
    let summary = format!("Compared {} with {}.", count(all, "screenshot"), comparison.baseline);
    html! {
        (look::hero(verdict, html! { h1 { (headline) } p { (summary) } }, None, &facts))
        @for note in &comparison.notes { p.callout.bad { (note) } }
    }
}

fn coverage(manifest: &Manifest) -> String {
    let pages = wording::distinct(manifest.shots.iter().map(|shot| &shot.page)).len();
    let sample = manifest.coverage.filter(|coverage| coverage.taken < coverage.found);
    format!(
        "{}, {}",
        sample.map_or_else(|| count(pages, "page"), |sample| sample.to_string()),
        count(manifest.shots.len(), "screenshot")
    )
}

fn reasons(run: &Run) -> Markup {
    let (blocking, advisory) = (wording::blocking(run), wording::advisory(run));
    let (title, issues) = match run.verdict {
        Some(Verdict::Fail) => ("What stands in the way", blocking),
        _ if advisory.is_empty() => ("Nothing blocks this release", advisory),
        _ => ("Nothing blocks, but worth a look", advisory),
    };
    let (groups, others) = (IssueGroup::all(issues), wording::other_blockers(run));
    let unlisted: usize = groups.iter().skip(LINES).map(|group| 1 + group.others.len()).sum();
    let counts = [
        (Severity::Critical, run.counts.critical),
        (Severity::High, run.counts.high),
        (Severity::Medium, run.counts.medium),
        (Severity::Low, run.counts.low),
    ];
    html! {
        div #reasons .card.padded.stack {
            h2 { (title) }
            @if groups.is_empty() && others.is_empty() {
                p.soft { "No open finding on any page that was reviewed." }
            } @else {
                ul.lines {
                    @for line in others { li { span.lead { span.badge.bad { "Gate" } } span.grow { (line) } } }
                    @for group in groups.iter().take(LINES) { (line(group)) }
                }
            }
            @if !run.issues.is_empty() {
                p.row.small.foot {
                    @for (severity, count) in counts.into_iter().filter(|(_, count)| *count > 0) {
                        span.tally.(severity.to_string()) { (count) " " (severity) }
                    }
                    @if run.counts.waived > 0 { span.tally { (run.counts.waived) " waived" } }
                    a.push href="#findings" data-unfiltered {
                        @if unlisted > 0 { (unlisted) " more like these" } @else { "All findings" }
                    }
                }
            }
        }
    }
}

fn line(group: &IssueGroup) -> Markup {
    let (issue, rest) = (group.first, group.rest().map(|rest| format!("and {rest}")));
    let place = [Some(issue.id.clone()), Some(wording::whereabouts(issue)), wording::widths(&issue.occurrences), rest];
    let place: Vec<_> = place.into_iter().flatten().filter(|part| !part.is_empty()).collect();
    html! {
        li {
            span.lead { (look::severity(issue.severity)) }
            a.grow.entry href={ "#" (issue.id) } { span { (look::prose(&issue.description)) } span.small.soft { (place.join(" · ")) } }
        }
    }
}

fn news(run: &Run) -> Markup {
    let previous = wording::previous_run(run);
    let new = run.issues.iter().filter(|issue| issue.new && issue.standing != Standing::Waived);
    let changed = run.comparison.as_ref().map(|comparison| wording::changes(comparison).count());
    let decisions = wording::decisions(run).len();
    let figure = |number: usize, tone: &str, label: &str| {
        html! { div.(if number > 0 { tone } else { "plain" }) { dt.small.soft { (label) } dd.toned { (number) } } }
    };
    html! {
        div #news .card.padded.stack {
            @if let Some(previous) = previous {
                h2 { "Since run " (previous) }
                dl.figures {
                    (figure(run.counts.new as usize, "bad", "New"))
                    (figure(run.counts.fixed as usize, "good", "Fixed"))
                    @if run.counts.unchecked > 0 { (figure(run.counts.unchecked as usize, "caution", "Not checked")) }
                    @if let Some(changed) = changed { (figure(changed, "note", "Changed shots")) }
                }
                @if run.counts.new + run.counts.fixed + run.counts.unchecked > 0 {
                    ul.lines.small {
                        @for issue in new.take(2) {
                            li { span.lead { span.badge.note { "New" } } a.grow.entry href={ "#" (issue.id) } { span { (issue.description) } } }
                        }
                        @for issue in run.unchecked.iter().take(1) {
                            li { span.lead { span.badge.caution { "Not checked" } } a.grow.entry href="#unchecked" { span { (issue.description) } } }
                        }
                        @for issue in run.fixed.iter().take(2) {
                            li { span.lead { span.badge.good { "Fixed" } } span.grow.entry { span { (issue.description) } } }
                        }
                    }
                }
            } @else {
                h2 { "The first result" }
                p.soft { "From the next run on, this shows what is new and what was fixed." }
                @if let Some(changed) = changed { dl.figures { (figure(changed, "note", "Changed shots")) } }
            }
            @if decisions > 0 { p.small.foot { a href="#decisions" { (count(decisions, "pending decision")) } } }
        }
    }
}

fn failures(run: &Run, manifest: &Manifest, exhibits: &Exhibits) -> Markup {
    let failure = |title: &str, visits: &[String], message: &str, file: Option<&str>| {
        html! {
            li.failure {
                div.grow {
                    h3 { (title) }
                    @if !visits.is_empty() { p.small.soft { (visits.join("; ")) } }
                    pre { (look::prose(&wording::sentence(message))) }
                }
                @if let Some(view) = file.and_then(|file| exhibits.views.of_file(file)) {
                    (figure::tile(view, "What the browser showed", exhibits))
                }
            }
        }
    };
    let repeats_a_page = manifest.error.is_none() && run.error == manifest.failure();
    html! {
        div #reasons .card.padded.stack {
            h2 { "Why there is no verdict" }
            ul.lines {
                @if let Some(error) = run.error.as_ref().filter(|_| !repeats_a_page) {
                    (failure(error.reason.as_str(), &[], &error.message, manifest.error_file.as_deref()))
                }
                @for alike in manifest.failures.chunk_by(|a, b| (&a.page, &a.reason, &a.message) == (&b.page, &b.reason, &b.message)) {
                    @let visits: Vec<_> = alike.iter().filter_map(|it| Some(it.visit.as_ref()?.split_once("--")?.1.replace("--", " · "))).collect();
                    @let failed = &alike[0];
                    (failure(&format!("{}: {}", failed.page, failed.reason), &visits, &failed.message, failed.file.as_deref()))
                }
            }
            p.small.soft.foot { "What was not reviewed is never passed. Mend the cause and run the review again." }
        }
    }
}
