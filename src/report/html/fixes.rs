//! The loop of fixes: what each one was to mend, and what came of it.

use maud::{Markup, html};

use super::{Exhibits, Section, cut::Cut, figure};
use crate::{
    evidence::{
        Run,
        fix_loop::{Attempt, Iteration},
        run::State,
    },
    report::wording,
};

/// The pictures, which are crops already.
pub fn wanted(run: &Run) -> impl Iterator<Item = (&str, Cut)> {
    let attempts = run.iterations.iter().flat_map(|iteration| &iteration.blocking);
    attempts.flat_map(|attempt| [&attempt.before, &attempt.after]).flatten().map(|file| (file.as_str(), Cut::Whole))
}

pub fn section(run: &Run, exhibits: &Exhibits) -> Option<Section> {
    let body = html! { @for (index, iteration) in run.iterations.iter().enumerate() { (card(index + 1, iteration, exhibits)) } };
    (!run.iterations.is_empty()).then_some(Section { title: "Fixes", count: Some(run.iterations.len()), body })
}

fn card(number: usize, iteration: &Iteration, exhibits: &Exhibits) -> Markup {
    let fix = iteration.fix.clone().unwrap_or_default();
    let fixed = iteration.blocking.iter().filter(|attempt| attempt.fixed).count();
    let facts = [("Cause", fix.cause), ("Commit", fix.head), ("Image", fix.image)];
    html! {
        article.card.padded.stack {
            div.row {
                h3 { "Fix " (number) } span.small.soft { "after run " (iteration.run) }
                span.count.push { (fixed) " of " (iteration.blocking.len()) " fixed" }
            }
            @if facts.iter().any(|(_, value)| value.is_some()) { (super::look::facts(&facts)) }
            @if let Some(error) = fix.error { p.callout.bad { "The fixer did not finish: " (error) } }
            @if !iteration.introduced.is_empty() {
                p.callout.bad { "Newly blocking after this fix: " (iteration.introduced.join(", ")) }
            }
            ul.lines { @for tried in &iteration.blocking { (attempt(tried, exhibits)) } }
        }
    }
}

fn attempt(attempt: &Attempt, exhibits: &Exhibits) -> Markup {
    let sides = [("Before", &attempt.before), ("After", &attempt.after)];
    html! {
        li {
            div.grow.stack {
                p {
                    @match attempt.state {
                        _ if attempt.fixed => { span.badge.good { "Fixed" } }
                        None | Some(State::New | State::Open) => { span.badge.bad { "Not fixed" } }
                        Some(state) => { span.badge.caution { (wording::label(state)) } }
                    }
                    " " b { (attempt.id) } " " (attempt.description)
                }
                @if attempt.before.is_some() || attempt.after.is_some() {
                    div.sides.attempt {
                        @for (name, file) in sides.into_iter().filter_map(|(name, file)| Some((name, file.as_ref()?))) {
                            a.crop href=(wording::address(file)) {
                                (figure::marked(exhibits.pictures.get(file, Cut::Whole), &attempt.id, [], 1.0))
                                span.small.soft { (name) }
                            }
                        }
                    }
                }
            }
        }
    }
}
