//! Each flow as a filmstrip, with what went wrong at each step.

use maud::{Markup, html};

use super::{super::wording, Exhibits, Section, figure, views::View};
use crate::evidence::{Shot, text::clip};

/// The most errors under one frame. The viewer has all.
const ERRORS: usize = 3;

pub fn section(exhibits: &Exhibits) -> Option<Section> {
    let shots = exhibits.views.all.iter().filter_map(|view| Some((view, view.own_shot()?)));
    let frames: Vec<_> = shots.filter(|(_, shot)| shot.flow.is_some()).collect();
    let take = |shot: &Shot| (shot.page.clone(), wording::variant(&Shot { step: None, ..shot.clone() }));
    let takes = wording::distinct(frames.iter().map(|(_, shot)| take(shot)));
    let body = html! {
        @for this in &takes {
            (strip(&this.0, &this.1, frames.iter().copied().filter(|(_, shot)| take(shot) == *this).collect(), exhibits))
        }
    };
    let flows = wording::distinct(takes.iter().map(|(flow, _)| flow)).len();
    (flows > 0).then_some(Section { title: "Flows", count: Some(flows), body })
}

fn strip(flow: &str, variant: &str, mut frames: Vec<(&View, &Shot)>, exhibits: &Exhibits) -> Markup {
    frames.sort_by_key(|(_, shot)| shot.step);
    let failed = frames.iter().find(|(_, shot)| shot.action.as_ref().is_some_and(|action| action.error.is_some()));
    html! {
        article.card.padded.stack {
            div.row {
                h3 { (flow) } span.small.soft { (variant) }
                @if let Some(video) = frames.iter().find_map(|(_, shot)| shot.video.as_ref()) {
                    a.small href=(wording::address(video)) { "Video" }
                }
                @if let Some(trace) = frames.iter().find_map(|(_, shot)| shot.action.as_ref()?.trace.as_ref()) {
                    a.small href=(wording::address(trace)) title="Open it with npx playwright show-trace" { "Trace" }
                }
                @if let Some((_, shot)) = failed { span.badge.bad.push { "Failed at step " (shot.step.unwrap_or_default()) } }
            }
            ol.tiles.filmstrip {
                @for (view, shot) in &frames {
                    @let action = shot.action.as_ref().map_or("open the page", |action| &action.description);
                    @let errors = errors(shot);
                    li {
                        (figure::tile(view, &format!("{}. {action}", shot.step.unwrap_or_default()), exhibits))
                        @for error in errors.iter().take(ERRORS) { samp.callout.bad { (clip(error, 240)) } }
                        @if errors.len() > ERRORS { span.small.soft { (errors.len() - ERRORS) " more" } }
                    }
                }
                @for (_, shot) in failed.iter() {
                    @for (later, action) in (1..).zip(shot.action.iter().flat_map(|action| &action.unreached)) {
                        li.unreached {
                            span.picture.absent { "Not reached" }
                            span.small { (shot.step.unwrap_or_default() + later) ". " (action) }
                        }
                    }
                }
            }
        }
    }
}

/// What went wrong while `shot` was being made: its step, scripts and requests.
pub fn errors(shot: &Shot) -> Vec<String> {
    let step = shot.action.iter().filter_map(|action| action.error.clone());
    let console = shot.console.iter().map(|error| error.message.clone());
    let requests = shot.requests.iter().map(|request| {
        let outcome = request.status.map(|status| status.to_string()).or(request.error.clone()).unwrap_or_default();
        format!("{} {}: {outcome}", request.method, request.url)
    });
    wording::distinct(step.chain(console).chain(requests))
}
