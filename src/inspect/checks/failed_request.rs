//! A request that failed, or was answered with an error.

use url::Url;

use crate::{
    evidence::{Severity, Weight, manifest::FailedRequest},
    inspect::{
        defect::Defect,
        scene::Scene,
        wording::{shown_address, stable_path},
    },
};

pub fn check(scene: &Scene) -> Vec<Defect> {
    let report = |request: &FailedRequest| {
        let FailedRequest { method, url, resource_type, status, error, to_target } = request;
        let severity = match status {
            _ if !to_target => Severity::Low,
            Some(500..) => Severity::High,
            _ => Severity::Medium,
        };
        let outcome = match status {
            Some(status) => format!("answered {status}"),
            None => format!("failed ({})", error.as_deref().unwrap_or("no response")),
        };
        let advice = match status {
            _ if !to_target => {
                "Check that this service is meant to be used here. If its failures do not matter, add it to \
                 ignoreRequests."
            }
            Some(500..) => "Look in the server's log for this request.",
            Some(401 | 403) => "Check that this role may make the request, or do not make it for this role.",
            Some(404 | 410) => "Correct the address, or deploy what it points to.",
            _ => {
                "Check the request against what the server accepts. If its failure does not matter, add it to \
                 ignoreRequests."
            }
        };
        let host = Url::parse(url).ok().filter(|_| !to_target).and_then(|url| url.host_str().map(str::to_owned));
        let class = status.map_or("failed".into(), |status| format!("{}xx", status / 100));
        let cause = format!("{method} {}{} {class}", host.unwrap_or_default(), stable_path(url));
        let what = format!("{method} {} {outcome}", shown_address(url));
        let defect = Defect::new(severity, cause, format!("A request ({resource_type}) went wrong: {what}"))
            .measured(what)
            .advise(advice);
        let weight = if scene.shot.flow.is_some() { Weight::Blocking } else { Weight::BySeverity };
        Defect { weight, requests: vec![url.clone()], ..defect }
    };
    scene.shot.requests.iter().map(report).collect()
}
