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

/// What pages ask for in order to learn whether it is there: a session, a draft, optional settings.
static PROBE: LazyLock<Regex> = LazyLock::new(|| {
    let session = "me|whoami|session|auth|token|refresh|login|user|current[-_]?user|userinfo|profile|account";
    pattern(&format!(r"(?i)/({session}|current|draft|cart|flags|features|preferences|banner|announcement)(\.json)?/?$"))
});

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

fn effect(request: &FailedRequest, fill: Fill) -> Effect {
    match request.resource_type.as_str() {
        "document" | "script" | "stylesheet" | "websocket" => return Effect::Missing,
        "fetch" | "xhr" | "eventsource" => {}
        _ => return Effect::Other,
    }
    let is_named = Url::parse(&request.url).is_ok_and(|url| PROBE.is_match(url.path()));
    let may_be_probe = match request.status {
        _ if request.inconclusive => true,
        _ if request.by_step => false,
        Some(401 | 404) => is_named || matches!(request.method.as_str(), "GET" | "HEAD"),
        Some(403) => is_named,
        _ => false,
    };
    match fill {
        Fill::Full if may_be_probe => Effect::Handled,
        Fill::Sparse if may_be_probe && is_named => Effect::Handled,
        _ => Effect::Missing,
    }
}

fn report(request: &FailedRequest, scene: &Scene) -> Option<Defect> {
    let FailedRequest { method, url, resource_type, status, error, to_target, .. } = request;
    let (own, effect) = (request.own || *to_target, effect(request, scene.content.fill));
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
