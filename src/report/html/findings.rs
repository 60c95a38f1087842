//! Each issue with its evidence.

use maud::{Markup, html};

use super::{
    super::{look, wording},
    Exhibits, Section, figure, filters, waivers,
};
use crate::evidence::{
    Issue, IssueGroup, Manifest, Occurrence, Run,
    comparison::is_regression,
    run::{FILE, Standing, State, UncheckedIssue},
    text::{clip, count},
};
use crate::verdict::cuts_flow_short;

/// The most places that are listed for one issue.
const PLACES: usize = 30;

pub fn section(run: &Run, manifest: &Manifest, exhibits: &Exhibits) -> Option<Section> {
    let body = html! {
        @if !run.issues.is_empty() { (filters::controls(&run.issues)) }
        @for group in IssueGroup::all(&run.issues) {
            (card(run, group.first, manifest, exhibits))
            @if let Some(rest) = group.rest() {
                details.alike {
                    summary { (rest) }
                    div.stack { @for issue in &group.others { (card(run, issue, manifest, exhibits)) } }
                }
            }
        }
        @if !run.issues.is_empty() { (waivers::tray(run)) }
        @if !run.unchecked.is_empty() { (unchecked(&run.unchecked)) }
        @if !run.fixed.is_empty() {
            div #fixed .card.padded.stack {
                h3 { "Fixed " span.count { (run.fixed.len()) } }
                ul.lines {
                    @for fixed in &run.fixed {
                        li { span.badge.good { (fixed.id) } span.grow { (fixed.description) } }
                    }
                }
            }
        }
    };
    (!body.0.is_empty()).then_some(Section { title: "Findings", count: Some(run.issues.len()), body })
}

fn unchecked(issues: &[UncheckedIssue]) -> Markup {
    html! {
        div #unchecked .card.padded.stack {
            h3 { "Not checked " span.count { (issues.len()) } }
            p.small.soft { "Earlier runs found these. This run did not look for them, so they may still be there." }
            ul.lines {
                @for issue in issues {
                    li id=(issue.id) {
                        span.badge.caution { (issue.id) }
                        div.grow {
                            p { (issue.description) }
                            p.small.soft {
                                (issue.reason) " Not checked since run " (issue.since_run)
                                @if !issue.pages.is_empty() { " on " (clip(&issue.pages.join(", "), 120)) } "."
                            }
                        }
                    }
                }
            }
        }
    }
}

fn card(run: &Run, issue: &Issue, manifest: &Manifest, exhibits: &Exhibits) -> Markup {
    let reviewers = [&issue.reviewer].into_iter().chain(&issue.agreed_by).map(String::as_str);
    let example = exhibits.views.example(issue).map(|(_, at)| at).or(issue.occurrences.first());
    let diagnosis = wording::diagnosis(run, issue);
    let source = diagnosis.and_then(|diagnosis| {
        let file = diagnosis.file.as_ref()?;
        Some(html! {
            code { (file) @if let Some(line) = diagnosis.line { ":" (line) } }
            @if diagnosis.unanchored.is_none() { " " span.badge.note { "In this pull request" } }
        })
    });
    let rows = [
        ("Source", source),
        ("Measured", issue.measurement.as_ref().map(|measurement| html! { samp { (measurement) } })),
        ("How to fix", Some(look::prose(&issue.recommendation))),
        ("Where", Some(html! { (issue.screenshot_region) })),
        ("Widths", wording::widths(&issue.occurrences).map(|widths| html! { (widths) })),
        ("Element", example.and_then(|at| at.selector.as_ref()).map(|selector| html! { code { (selector) } })),
        ("Fingerprint", Some(html! { code { (issue.fingerprint) } })),
    ];
    html! {
        article.finding.card id=(issue.id) tabindex="-1" data-facets=(filters::values(issue)) data-words=(filters::words(issue)) data-new[issue.new] {
            (crop(issue, exhibits))
            div.stack {
                div.row {
                    (look::severity(issue.severity))
                    @match issue.standing {
                        Standing::Blocking => { span.badge.solid { "Blocks release" } }
                        Standing::Warning => {}
                        excused => { span.badge { (wording::label(excused)) } }
                    }
                    @if is_regression(&issue.rule) { span.badge.caution { "Regression" } }
                    @if issue.state() == State::New && wording::previous_run(run).is_some() { span.badge.note { "New" } }
                    span.small.soft {
                        (issue.rule) " · " (reviewers.collect::<Vec<_>>().join(", "))
                        @if issue.first_run < run.run { " · since run " (issue.first_run) }
                    }
                    a.id.push href={ "#" (issue.id) } title="Link to this finding" { (issue.id) }
                }
                h3 { (look::prose(&issue.description)) }
                @if let Some(excuse) = wording::excuse(issue) { p.callout { (excuse) } }
                dl.rows {
                    @for (name, value) in rows {
                        @if let Some(value) = value.filter(|value| !value.0.is_empty()) { dt { (name) } dd { (value) } }
                    }
                }
                div.more {
                    @if !issue.occurrences.is_empty() { (places(issue, exhibits)) }
                    @if let Some(trace) = diagnosis.and_then(|diagnosis| diagnosis.exception.as_ref()) {
                        details { summary { "Stack trace" } (snippet(trace)) }
                    }
                    // The waiver of a change would excuse every later change of its element.
                    @if issue.standing != Standing::Waived && issue.rule != crate::evidence::comparison::VISUAL_CHANGE && !cuts_flow_short(&issue.rule, &issue.occurrences, manifest) {
                        (waivers::tick(issue))
                    }
                }
            }
        }
    }
}

fn crop(issue: &Issue, exhibits: &Exhibits) -> Markup {
    let Some((view, at)) = exhibits.views.example(issue) else { return html! {} };
    let content = html! {
        (figure::marked(exhibits.pictures.get(view.file, view.crop(at.rect)), &format!("Where {} shows", issue.id), at.rect, view.scale()))
        span.small.soft { (view.name()) }
    };
    figure::opener(view, "crop", Some(&issue.id), content)
}

fn places(issue: &Issue, exhibits: &Exhibits) -> Markup {
    let place = |at: &Occurrence| {
        html! {
            p.row {
                @match exhibits.views.of_place(at) {
                    Some(view) => { (figure::opener(view, "", Some(&issue.id), html! { (view.name()) })) }
                    None => { (at.page) }
                }
                @if let Some(widths) = wording::widths([at]) { span.soft { (widths) } }
                @if at.waived { span.badge { "Waived" } }
            }
            @if let Some(selector) = &at.selector { code.soft { (selector) } }
            @if let Some(detail) = &at.detail { pre { (detail) } }
        }
    };
    html! {
        details {
            summary { (count(issue.occurrences.len(), "place")) " on " (wording::whereabouts(issue)) }
            ul.lines.small {
                @for at in issue.occurrences.iter().take(PLACES) { li { div.grow { (place(at)) } } }
                @if issue.occurrences.len() > PLACES {
                    li { span { (issue.occurrences.len() - PLACES) " more are in " a href=(FILE) { (FILE) } "." } }
                }
            }
        }
    }
}

/// Text to paste elsewhere.
pub fn snippet(text: &str) -> Markup {
    html! { div.snippet { pre.grow tabindex="0" { code { (text) } } button.scripted type="button" data-copy { "Copy" } } }
}
