use serde_json::{Value, json};

use super::{Event::*, *};
use crate::api::status::Step::*;

fn everything() -> Value {
    json!({
        "capture": {},
        "pullRequest": {
            "repository": "example/shop", "number": 1, "head": "a".repeat(40), "commitStatus": {},
            "tokenFrom": {"secretKeyRef": {"name": "github", "key": "token"}},
        },
        "model": {"provider": "Command", "command": ["model"]},
        "environment": {"port": 80, "cleanup": {"command": ["tidy"], "confirm": true}},
    })
}

fn failure(reason: Reason) -> Failure {
    Failure::new(reason, "It happened.")
}

/// The steps that a run takes, and how it stands afterwards. Each step is done unless `events` says otherwise.
fn walk(spec: Value, events: &[(Step, Event)]) -> (Vec<Step>, State, Vec<Reason>) {
    let spec: ReviewSpec = serde_json::from_value(spec).unwrap();
    let sequence = Sequence { spec: &spec, reviewers: &[] };
    let (mut state, mut taken, mut warnings) = (State { steps: sequence.begin(), stopped: None }, vec![], vec![]);
    loop {
        let step = state.steps.current;
        taken.push(step);
        let told = events.iter().filter(|(at, _)| *at == step).map(|(_, event)| event.clone()).chain([Done]);
        let moved = told.map(|event| sequence.advance(&mut state, event)).find(|it| it.next != Next::Stay).unwrap();
        warnings.extend(moved.warning.map(|warning| warning.reason));
        if moved.next == Next::Judge {
            return (taken, state, warnings);
        }
    }
}

#[test]
fn a_run_takes_only_the_steps_that_its_spec_needs() {
    assert_eq!(walk(json!({"capture": {}}), &[]).0, [Capturing]);
    assert_eq!(walk(everything(), &[]).0, Step::ALL);
}

#[test]
fn a_run_that_stops_is_torn_down_and_is_cleaned_up_if_its_application_was_ready() {
    let (taken, state, _) = walk(everything(), &[(Provisioning, Failed(failure(Reason::EnvironmentFailed)))]);
    assert_eq!(taken[3..], [Provisioning, TearingDown]);
    assert_eq!(state.stopped, Some(failure(Reason::EnvironmentFailed)));

    let signal = |step| (step, Stopped(failure(Reason::Interrupted)));
    let (taken, state, _) = walk(everything(), &[signal(Capturing), signal(CleaningUp), signal(TearingDown)]);
    assert_eq!(taken[4..], [Capturing, CleaningUp, TearingDown]);
    assert!(state.steps.cleaned_up);
}

#[test]
fn a_failed_choice_of_flows_and_a_failed_cleanup_only_warn_but_a_signal_stops_the_choice() {
    let fails = |step| (step, Failed(failure(Reason::Timeout)));
    let (taken, state, warnings) = walk(everything(), &[fails(ChoosingFlows), fails(CleaningUp)]);
    assert_eq!((taken, state.stopped), (Step::ALL.into(), None));
    assert_eq!(warnings, [Reason::FlowsNotChosen, Reason::CleanupFailed]);
    assert_eq!(
        walk(everything(), &[(ChoosingFlows, Stopped(failure(Reason::Interrupted)))]).0,
        [ChoosingFlows, TearingDown]
    );
}

#[test]
fn a_failure_to_collect_stops_only_a_run_that_searches_a_log() {
    let fails = [(Collecting, Failed(failure(Reason::Timeout)))];
    assert!(walk(everything(), &fails).1.stopped.is_some());
    let mut spec = everything();
    spec["serverLogs"] = json!({"enabled": false});
    assert_eq!(walk(spec, &fails).1.stopped, None);
}

#[test]
fn after_a_crash_the_log_is_still_collected_and_the_crash_explains_a_later_failure() {
    let crash = || (Capturing, Crashed(failure(Reason::EnvironmentFailed)));
    let (taken, state, _) = walk(everything(), &[crash()]);
    assert_eq!((taken, state.stopped, state.steps.crash.is_some()), (Step::ALL.into(), None, true));
    let (_, state, _) = walk(everything(), &[crash(), (Capturing, Failed(failure(Reason::TargetUnreachable)))]);
    assert_eq!(state.stopped, Some(failure(Reason::EnvironmentFailed)));
}
