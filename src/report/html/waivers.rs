//! One block of waivers for the findings that a reader has ticked.

use jiff::{ToSpan, tz::TimeZone};
use maud::{Markup, html};

use super::findings;
use crate::evidence::{Issue, Run};

pub fn tick(issue: &Issue) -> Markup {
    html! {
        label.choice.scripted.push {
            input type="checkbox" data-waive=(issue.fingerprint) autocomplete="off"; "Waive" span.spoken { " " (issue.id) }
        }
    }
}

pub fn tray(run: &Run) -> Markup {
    let until = run.finished_at.to_zoned(TimeZone::UTC).date().saturating_add(90.days());
    let has_waivers = run.issues.iter().any(|issue| issue.waiver.is_some());
    html! {
        form #waivers .card.padded.stack.scripted data-until=(until) autocomplete="off" hidden {
            div.row { h3.grow {} button.quiet type="reset" { "Untick all" } }
            label.field { "Why is that acceptable?" input type="text" name="reason" maxlength="1024" required; }
            label.choice {
                input type="checkbox" name="appended" checked[has_waivers];
                span { "The review already has " code { "waivers" } ", so add to their end" }
            }
            (findings::snippet(""))
        }
    }
}
