//! Decides when an exception takes the place of an error response in the same step, so that one fault is one finding.

use url::Url;

use super::{SERVER_EXCEPTION, exceptions::Exception};
use crate::{
    api::gate::Policy,
    evidence::{Finding, Severity, Shot, Weight, manifest::FailedRequest},
    verdict::{fingerprint, matches_name},
};

pub fn is_error_response(finding: &Finding) -> bool {
    finding.rule == "failed-request" && finding.cause.ends_with(" 5xx") && finding.severity >= Severity::High
}

/// Takes the error response of `shot` out of `findings`, if `exception` stands for it. `reported` is its finding.
/// Returns the response's weight, which that finding has to take over.
///
/// That both came in one step does not prove that one caused the other. So unless the log names the request, the
/// response goes only if the exception is sure to block in its place.
pub fn remove_response(
    exception: &Exception,
    reported: &Finding,
    shot: &Shot,
    policy: &Policy,
    findings: &mut Vec<Finding>,
) -> Option<Weight> {
    let failed: Vec<&FailedRequest> = shot.requests.iter().filter(|request| request.status >= Some(500)).collect();
    let (first, others) = failed.split_first()?;
    let is_alone = first.to_target && others.iter().all(|it| (&it.method, &it.url) == (&first.method, &first.url));
    (is_alone && (names(exception, first) || !may_be_excused(reported, policy))).then_some(())?;
    let is_in_shot = |finding: &Finding| finding.occurrences.iter().any(|at| at.shot == shot.id);
    let index = findings.iter().position(|finding| is_error_response(finding) && is_in_shot(finding))?;
    let weight = findings[index].weight;
    findings[index].occurrences.retain(|at| at.shot != shot.id);
    if findings[index].occurrences.is_empty() {
        findings.remove(index);
    }
    Some(weight)
}

/// Whether the logger's line has the request's path, as Django's `Internal Server Error: /save` does.
fn names(exception: &Exception, request: &FailedRequest) -> bool {
    let line = exception.text.lines().next().filter(|line| !line.contains(&exception.headline)).unwrap_or_default();
    Url::parse(&request.url).is_ok_and(|url| url.path() != "/" && line.split(' ').any(|word| word == url.path()))
}

pub fn may_be_excused(exception: &Finding, policy: &Policy) -> bool {
    let is_named = |name: &String| matches_name(name, SERVER_EXCEPTION);
    policy.gate.new_only
        || policy.rules.iter().any(|rule| is_named(&rule.name))
        || policy.waivers.iter().any(|waiver| {
            waiver.rule.as_ref().is_none_or(is_named)
                && waiver.fingerprint.as_ref().is_none_or(|wanted| *wanted == fingerprint(exception))
        })
}
