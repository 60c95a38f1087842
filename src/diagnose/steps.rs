//! Ties what the server logged, and what the page threw, to the findings of the steps at that time.

use std::collections::BTreeMap;

use jiff::{SignedDuration, Timestamp};

use super::{
    Fault, Faults, Frame, ServerLog,
    exceptions::Exception,
    frames,
    responses::{is_error_response, may_be_excused, remove_response},
    trace::own,
};
use crate::{
    api::gate::Policy,
    evidence::{
        Category, Finding, INSPECTOR, Manifest, Occurrence, Severity, Shot, Weight, pull_request::FaultKind, text::clip,
    },
    verdict::fingerprint,
};

pub const SERVER_EXCEPTION: &str = "server-exception";

/// A server logs an exception a little after its response, and a worker later still.
const LAG: SignedDuration = SignedDuration::from_secs(2);

const LONGEST_TRACE: usize = 20_000;

/// Adds a finding for each exception in `log`. `own` says whether the server is this run's alone.
pub fn add_server_exceptions(
    log: &ServerLog,
    own: bool,
    policy: &Policy,
    manifest: &Manifest,
    findings: &mut Vec<Finding>,
    faults: &mut Faults,
) {
    let mut found: BTreeMap<(String, Weight), Finding> = BTreeMap::new();
    for exception in &log.exceptions {
        let shots = shots_at(exception.at, manifest);
        // On a shared server, what happens outside our steps may be anyone's doing. And a server that warns while it
        // starts, as of a database that is not up yet, has shown by becoming ready that it could go on.
        let got_over = exception.is_warning && exception.at < manifest.captured_at;
        let finding = finding(exception, !shots.is_empty() || (own && !got_over));
        let (text, frames) = (Some(exception.text.clone()), exception.frames.clone());
        faults.entry(fingerprint(&finding)).or_insert(Fault { kind: FaultKind::ServerError, text, frames });
        let replaced =
            shots.iter().filter_map(|shot| remove_response(exception, &finding, shot, policy, findings)).max();
        let finding = found.entry((finding.cause.clone(), finding.weight)).or_insert(finding);
        finding.weight = finding.weight.max(replaced.unwrap_or(finding.weight));
        let places = &mut finding.occurrences;
        for shot in shots {
            if places.iter().all(|at| at.shot != shot.id) {
                places.push(Occurrence {
                    detail: shot.action.as_ref().map(|step| step.description.clone()),
                    ..Occurrence::on(shot)
                });
            }
        }
    }
    findings.extend(found.into_values());
}

/// Whether the run's own server logged, from `since` on, an exception that is sure to block.
pub fn has_blocking_exception(log: &ServerLog, since: Timestamp, policy: &Policy) -> bool {
    log.exceptions.iter().any(|exception| exception.at >= since && !may_be_excused(&finding(exception, true), policy))
}

/// The steps that were under way at `time`, or had just ended.
fn shots_at(time: Timestamp, manifest: &Manifest) -> Vec<&Shot> {
    let steps = || {
        manifest
            .shots
            .iter()
            .filter_map(|shot| Some((shot, shot.action.as_ref()?)))
            .filter(|(_, step)| step.started_at <= time)
    };
    let mut shots: Vec<&Shot> = steps().filter(|(_, step)| time <= step.finished_at).map(|(shot, _)| shot).collect();
    if shots.is_empty() {
        shots.extend(
            steps()
                .filter(|(_, step)| time <= step.finished_at + LAG)
                .max_by_key(|(_, step)| step.finished_at)
                .map(|(shot, _)| shot),
        );
    }
    // Flows run side by side. One that got an error response is the one.
    let refused = |shot: &&Shot| shot.requests.iter().any(|request| request.to_target && request.status >= Some(500));
    if shots.iter().any(refused) {
        shots.retain(refused);
    }
    shots
}

fn finding(exception: &Exception, ours: bool) -> Finding {
    let origin = exception.frames.first().map(|frame| {
        let file = frame.segments().into_iter().rev().take(2).rev().collect::<Vec<_>>().join("/");
        (format!("{file} {}", frame.function.as_deref().unwrap_or_default()), format!("{file}:{}", frame.line))
    });
    let unnumbered = || exception.headline.split(|c: char| c.is_ascii_digit()).collect();
    let (cause, place) = origin.map_or_else(|| (unnumbered(), None), |(cause, place)| (cause, Some(place)));
    let start = place.as_ref().map_or("Find what raises it".into(), |place| {
        format!("Start at {place}, the innermost line outside the usual folders of libraries")
    });
    Finding {
        reviewer: INSPECTOR.into(),
        rule: SERVER_EXCEPTION.into(),
        cause: format!("{} {cause}", exception.name()),
        category: Category::Runtime,
        severity: if ours { Severity::High } else { Severity::Medium },
        weight: if ours { Weight::Blocking } else { Weight::BySeverity },
        description: format!("The server logged an exception: {}", clip(&exception.headline, 300)),
        measurement: place.map(|place| format!("raised at {place}")),
        recommendation: format!(
            "{start}. {} If the page reported success, make it report this failure too.",
            direction(exception.name())
        ),
        agreed_by: Vec::new(),
        occurrences: Vec::new(),
    }
}

fn direction(name: &str) -> &'static str {
    let is = |parts: &[&str]| parts.iter().any(|part| name.contains(part));
    match () {
        _ if is(&[
            "KeyError",
            "IndexError",
            "DoesNotExist",
            "NotFound",
            "OutOfBounds",
            "OutOfRange",
            "NoSuchElement",
        ]) =>
        {
            "It looks up something that is not there: check the key, or handle its absence."
        }
        _ if is(&["AttributeError", "NoMethodError", "TypeError", "NullPointer", "NullReference"]) => {
            "A value is missing or is not of the type expected there: check where it comes from."
        }
        _ if is(&["NameError", "ReferenceError", "ImportError"]) => {
            "It uses a name that is not defined: check the spelling and the imports."
        }
        _ if is(&["OperationalError", "ProgrammingError", "StatementInvalid", "Undefined"]) => {
            "The query does not fit the database: check for a missing migration."
        }
        _ if is(&["IntegrityError", "NotUnique", "Violation"]) => {
            "The data breaks a constraint: validate it before saving."
        }
        _ if is(&["ZeroDivision", "DivideByZero", "DivisionByZero"]) => "Handle the case in which the divisor is zero.",
        _ => "Check the values that reach it, and handle the case that fails.",
    }
}

/// Notes the faults behind the browser's findings. `original` gives a frame as its source map does.
pub fn add_browser_faults(
    manifest: &Manifest,
    findings: &[Finding],
    original: impl Fn(Frame) -> Frame,
    faults: &mut Faults,
) {
    for finding in findings {
        let fault = if is_error_response(finding) {
            Some(Fault { kind: FaultKind::ServerError, text: None, frames: Vec::new() })
        } else if finding.rule == "uncaught-exception" {
            let shots = manifest.shots.iter().filter(|shot| finding.occurrences.iter().any(|at| at.shot == shot.id));
            let mut errors = shots.flat_map(|shot| &shot.console).filter(|error| error.uncaught);
            errors.find(|error| finding.description.contains(&clip(&error.message, 300))).map(|error| {
                let text = error.stack.as_ref().unwrap_or(&error.message);
                let frames = own(frames(text).into_iter().map(&original));
                Fault { kind: FaultKind::BrowserError, text: Some(clip(text, LONGEST_TRACE)), frames }
            })
        } else {
            None
        };
        faults.extend(fault.map(|fault| (fingerprint(finding), fault)));
    }
}
