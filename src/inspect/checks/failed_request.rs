//! A request that failed, was answered with an error, or brought something that could not be used.

use std::sync::LazyLock;

use regex::Regex;
use url::Url;

use crate::{
    evidence::{
        Severity, Weight,
        manifest::FailedRequest,
        proof::{Claim, Fill},
    },
    inspect::{
        defect::Defect,
        scene::Scene,
        wording::{pattern, shown_address, stable_path},
    },
};

/// What pages ask for in order to learn whether it is there: a session, a draft, optional settings, a dialect.
static PROBE: LazyLock<Regex> = LazyLock::new(|| {
    let session = "me|whoami|session|auth|token|refresh|login|user|current[-_]?user|userinfo|profile|account";
    pattern(&format!(
        r"(?i)/({session}|current|draft|cart|flags|features|preferences|banner|announcement)(\.json)?/?$|/(locales?|i18n|translations)/"
    ))
});

/// This many items, or words, are content whatever else is missing.
const RICH: (u32, u32) = (3, 100);

pub fn check(scene: &Scene) -> Vec<Defect> {
    scene.shot.requests.iter().filter_map(|request| report(request, scene)).collect()
}

/// What the failure means for the page.
#[derive(PartialEq)]
enum Effect {
    /// The page lacks its own code or data.
    Missing,
    /// The page asked, was told no, and has its content.
    Handled,
    /// It is a picture, a font or the like.
    Other,
}

fn effect(request: &FailedRequest, scene: &Scene) -> Effect {
    match request.resource_type.as_str() {
        "document" | "script" | "stylesheet" | "websocket" => return Effect::Missing,
        "fetch" | "xhr" | "eventsource" => {}
        _ => return Effect::Other,
    }
    let is_read = matches!(request.method.as_str(), "GET" | "HEAD");
    let is_handled = match request.status {
        _ if scene.content.fill == Fill::Empty || (request.by_step && !(is_read && request.inconclusive)) => false,
        Some(400..500) if is_probe(request) => true,
        None if request.inconclusive => is_probe(request) || scene.content.fill == Fill::Full,
        Some(401 | 404) => is_read && scene.content.fill == Fill::Full && !is_the_content(request, scene),
        _ => false,
    };
    if is_handled { Effect::Handled } else { Effect::Missing }
}

fn is_probe(request: &FailedRequest) -> bool {
    Url::parse(&request.url).is_ok_and(|url| PROBE.is_match(url.path()))
}

/// Whether what was refused is what the page is there to show, so that the text around it is only its setting.
fn is_the_content(request: &FailedRequest, scene: &Scene) -> bool {
    let (shot, content) = (scene.shot, &scene.content);
    let name_in = |address: &str| {
        let url = Url::parse(address).ok()?;
        Some(url.path().trim_end_matches('/').rsplit('/').next()?.trim_end_matches(".json").to_lowercase())
    };
    let name = name_in(&request.url).unwrap_or_default();
    let heads_a_part = content.lines.iter().any(|line| line.heading && line.text.to_lowercase() == name);
    let others = shot
        .requests
        .iter()
        .filter(|other| other.own && other.resource_type == request.resource_type && !is_probe(other));
    let is_short_of_content = content.items < RICH.0 && content.words < RICH.1;
    let names_the_page = !name.is_empty() && (heads_a_part || name_in(&shot.url).as_ref() == Some(&name));
    // One asks whether a thing is there. A list is always there, even if it is empty.
    names_the_page || (is_short_of_content && (name.ends_with('s') || others.count() > 1))
}

fn report(request: &FailedRequest, scene: &Scene) -> Option<Defect> {
    let FailedRequest { method, url, resource_type, status, error, to_target, .. } = request;
    let (own, effect) = (request.own || *to_target, effect(request, scene));
    let (severity, weight) = match effect {
        _ if request.inconclusive && (!own || effect != Effect::Missing) => return None,
        _ if !own => (Severity::Low, Weight::BySeverity),
        Effect::Missing => (Severity::High, Weight::Disproves(Claim::Loaded)),
        Effect::Handled => (Severity::Medium, Weight::BySeverity),
        Effect::Other => (
            if *status >= Some(500) { Severity::High } else { Severity::Medium },
            if scene.shot.flow.is_some() { Weight::Blocking } else { Weight::BySeverity },
        ),
    };
    let outcome = match status {
        Some(status) => format!("answered {status}"),
        None => format!("failed ({})", error.as_deref().unwrap_or("no response")),
    };
    let advice = match status {
        _ if !own => "Check that this service is meant to be used here.",
        Some(500..) => "Look in the server's log for this request.",
        Some(401 | 403) => "Check that this role may make the request, or do not make it for this role.",
        Some(404 | 410) => "Correct the address, or deploy what it points to.",
        Some(_) => "Check the request against what the server accepts.",
        None => "Check that this address can be reached, and what it answers.",
    };
    let parsed = Url::parse(url).ok();
    let pattern = parsed.as_ref().filter(|_| *to_target).map_or_else(|| shown_address(url), |url| url.path().into());
    let host = parsed.as_ref().filter(|_| !to_target).and_then(Url::host_str).unwrap_or_default();
    let class = status.map_or("failed".into(), |status| format!("{}xx", status / 100));
    let what = format!("{method} {} {outcome}", shown_address(url));
    let cause = format!("{method} {host}{} {class}", stable_path(url));
    let defect = Defect::new(severity, cause, format!("A request ({resource_type}) went wrong: {what}"))
        .measured(what)
        .advise(format!("{advice} If its failure does not matter, add `{pattern:?}` to `ignoreRequests`."));
    Some(Defect { weight, requests: vec![url.clone()], ..defect })
}
