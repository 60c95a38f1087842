//! The look that the report and the dashboard share.

mod charts;
mod icons;

use base64::{Engine, prelude::BASE64_STANDARD};
pub use charts::trend;
pub use icons::Icon;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use sha2::{Digest, Sha256};

use super::wording;
use crate::evidence::{Severity, Verdict, run::Score};

const LOGO: &str = include_str!("logo.svg");

/// The styles and scripts of a kind of page. They are put in the page, and its policy lets nothing else run.
pub struct Assets {
    pub styles: &'static [&'static str],
    pub scripts: &'static [&'static str],
    /// Directives of the Content-Security-Policy beyond those for styles and scripts.
    pub directives: &'static str,
}

impl Assets {
    pub fn page(&self, title: &str, body: Markup) -> Markup {
        let style = [include_str!("base.css"), &self.styles.concat()].concat();
        let hash = |source: &str| format!("'sha256-{}'", BASE64_STANDARD.encode(Sha256::digest(source)));
        let scripts: Vec<_> = self.scripts.iter().map(|script| hash(script)).collect();
        let policy = format!(
            "default-src 'none'; base-uri 'none'; style-src {}; script-src {}; {}",
            hash(&style),
            scripts.join(" "),
            self.directives
        );
        html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta http-equiv="Content-Security-Policy" content=(policy);
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (title) " · Sightline" }
                    link rel="icon" href={ "data:image/svg+xml;base64," (BASE64_STANDARD.encode(LOGO)) };
                    style { (PreEscaped(style)) }
                }
                body {
                    (body)
                    @for script in self.scripts { script type="module" { (PreEscaped(script)) } }
                }
            }
        }
    }
}

pub fn brand() -> Markup {
    html! { (PreEscaped(LOGO)) "Sightline" }
}

/// The class that gives an element the colours of a verdict.
pub fn tone(verdict: Option<Verdict>) -> &'static str {
    match verdict {
        Some(Verdict::Pass) => "good",
        Some(Verdict::Warn) => "caution",
        Some(Verdict::Fail) => "bad",
        None => "unknown",
    }
}

pub fn verdict(verdict: Option<Verdict>) -> Markup {
    html! { span.badge.(tone(verdict)) { (Icon::of(verdict)) (wording::label(wording::verdict_word(verdict))) } }
}

pub fn superseded() -> Markup {
    html! { span.badge { (Icon::Again) "Replaced" } }
}

pub fn severity(severity: Severity) -> Markup {
    html! { span.badge.(severity.to_string()) { (wording::label(severity)) } }
}

pub fn delta(score: &Score) -> Markup {
    let tone = match score.delta.filter(|_| !score.noise) {
        Some(1..) => "good",
        Some(..=-1) => "bad",
        _ => "plain",
    };
    html! { @if let Some(delta) = wording::delta(score) { span.delta.(tone) { (delta) } } }
}

/// The verdict at the head of a page. A score is shown only beside a verdict: without one it is not of the whole.
pub fn hero(verdict: Option<Verdict>, words: Markup, score: Option<u8>, listed: &[(&str, Option<String>)]) -> Markup {
    banner(tone(verdict), Icon::of(verdict), words, verdict.and(score), listed)
}

/// The same for a state that is not a verdict.
pub fn banner(tone: &str, icon: Icon, words: Markup, score: Option<u8>, listed: &[(&str, Option<String>)]) -> Markup {
    html! {
        div.hero.card.(tone) {
            div.verdict {
                span.disc { (icon) }
                div.grow { (words) }
                @if let Some(score) = score { (charts::ring(score)) }
            }
            (facts(listed))
        }
    }
}

/// A message, with what it has between backticks as code.
pub fn prose(text: &str) -> Markup {
    let is_paired = text.matches('`').count().is_multiple_of(2) && !text.contains("``");
    html! {
        @if is_paired {
            @for (at, part) in text.split('`').enumerate() { @if at % 2 == 1 { code { (part) } } @else { (part) } }
        } @else {
            (text)
        }
    }
}

/// Those of `facts` that have a value.
pub fn facts(facts: &[(&str, Option<String>)]) -> Markup {
    html! {
        dl.facts { @for (name, value) in facts { @if let Some(value) = value { div { dt { (name) } dd { (value) } } } } }
    }
}
