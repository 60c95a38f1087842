//! How the run was made, what the report leaves out, and how to use it.

use maud::{Markup, html};

use super::{
    super::{BRIEF, JUNIT, SARIF, VERIFICATION, look, wording},
    Exhibits, Section,
    pictures::Pictures,
};
use crate::evidence::{Manifest, Run, run, text::count};

const KEYS: [(&[&str], &str); 14] = [
    (&["r"], "Review the changes"),
    (&["y", "n"], "Accept or reject this change"),
    (&["Y"], "Accept all that are left"),
    (&["c"], "Comment on this change"),
    (&["f"], "Finish, and see what will be approved"),
    (&["j", "k"], "Next and previous finding or change"),
    (&["Enter"], "Open the finding's screenshot"),
    (&["←", "→"], "Previous and next screenshot"),
    (&["1", "2", "3", "4"], "Findings, slider, side by side, highlighted"),
    (&["z"], "Zoom"),
    (&["Esc"], "Close"),
    (&["/"], "Search the findings"),
    (&["t"], "Light or dark"),
    (&["?"], "This list"),
];

pub fn section(run: &Run, manifest: &Manifest, exhibits: &Exhibits) -> Section {
    let (browser, notes) = (&manifest.browser, wording::notes(run, manifest));
    let listed = [
        ("Snapshot", run.snapshot.clone()),
        ("Browser", (!browser.name.is_empty()).then(|| format!("{} {}", browser.name, browser.version))),
        (
            "Model",
            run.panel.as_ref().map(|panel| format!("{}, {}", panel.model, count(panel.tokens as usize, "token"))),
        ),
        ("Took", Some(wording::duration(run.started_at, run.ended_at()))),
        ("Sightline", Some(env!("CARGO_PKG_VERSION").into())),
    ];
    let body = html! {
        div.card.padded.stack {
            (look::facts(&listed))
            @for approval in &run.approvals {
                p.callout.good {
                    (approval.effect())
                    @if let Some(by) = &approval.by { " by " (by) }
                    " on " (wording::moment(approval.at))
                    @if approval.is_whole() && !run.rejections.is_empty() { ", apart from what was rejected" }
                    @if approval.accept_findings { ", and its findings were accepted" } "."
                    @for remark in approval.remarks.iter().filter(|remark| remark.change.is_none()) { " " q { (remark.comment) } }
                }
            }
            @if let Some(pull) = &run.pull_request {
                @if let Some(url) = pull.review_url.as_ref().filter(|url| url.starts_with("https://") || url.starts_with("http://")) {
                    p { a href=(url) target="_blank" rel="noreferrer" { "The review on the pull request" } }
                }
                @if let Some(error) = &pull.error { p.callout.caution { "Not all was posted to the pull request. " (error) } }
            }
            @if !notes.is_empty() { ul.lines.small.callout { @for note in notes { li { span { (look::prose(note)) } } } } }
            (omissions(&exhibits.pictures))
            p.row.small.files {
                span.soft { "Beside this report:" }
                @for file in [BRIEF, VERIFICATION, run::FILE, JUNIT, SARIF] { a href=(file) { (file) } }
            }
        }
    };
    Section { title: "About", count: None, body }
}

pub fn omissions(pictures: &Pictures) -> Markup {
    let lists = [
        (&pictures.left_out, "left out at full size, to keep this file small enough to mail"),
        (&pictures.unreadable, "could not be read"),
    ];
    html! {
        @for (files, why) in lists.into_iter().filter(|(files, _)| !files.is_empty()) {
            details.omitted {
                summary { (format!("{} {why}", count(files.len(), "picture"))) }
                p.row.small.files { @for file in files { a href=(wording::address(file)) { (file) } } }
            }
        }
    }
}

pub fn keys() -> Markup {
    html! {
        dialog #keys .card.padded aria-labelledby="keys-title" {
            div.stack {
                h2 #keys-title { "Keyboard shortcuts" }
                dl.rows { @for (keys, action) in KEYS { dt { @for key in keys { kbd { (key) } " " } } dd { (action) } } }
                button data-close { "Close" }
            }
        }
    }
}
