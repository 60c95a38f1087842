//! A small run with one of everything, for tests.

use crate::{
    base::{Failure, Reason},
    evidence::{
        Category, Issue, Manifest, Occurrence, Rect, Run, Severity, Shot, Verdict,
        fix_loop::{Attempt, Escalation, EscalationReason, Iteration},
        manifest::Viewport,
        panel::{Criterion, Fulfilment, Panel, Review},
        pull_request::{Diagnosis, FaultKind, PullRequestOutcome},
        run::{AppliedWaiver, Score, Standing},
    },
};

pub fn manifest() -> Manifest {
    let shot = |name: &str, width, height| Shot {
        id: format!("home-{name}"),
        page: "home".into(),
        file: format!("home-{name}.png"),
        color_scheme: "light".into(),
        viewport: Viewport { name: name.into(), width, height, scale: 1.0, ..Viewport::default() },
        ..Shot::default()
    };
    Manifest { shots: vec![shot("desktop", 1440, 900), shot("mobile", 375, 667)], ..Manifest::default() }
}

fn issue(number: u32, standing: Standing, shot: &Shot) -> Issue {
    let waived = standing == Standing::Waived;
    Issue {
        id: format!("VIS-{number:03}"),
        category: Category::Contrast,
        severity: Severity::High,
        description: "The price is too faint to read".into(),
        screenshot_region: "top left".into(),
        recommendation: "Use #767676.".into(),
        measurement: Some("2.9:1, needs 4.5:1".into()),
        rule: "contrast".into(),
        reviewer: "inspector".into(),
        agreed_by: Vec::new(),
        fingerprint: format!("f{number}"),
        standing,
        new: true,
        first_run: 1,
        waiver: waived.then(|| AppliedWaiver { reason: "Brand colour".into(), until: "2027-03-01".parse().ok() }),
        occurrences: vec![Occurrence { waived, ..Occurrence::at(shot, ".price", Rect::new(20.0, 40.0, 80.0, 20.0)) }],
    }
}

pub fn run() -> Run {
    let shots = manifest().shots;
    let score = |reviewer: &str, score| Score { reviewer: reviewer.into(), score, ..Score::default() };
    let review = Review {
        reviewer: "ux-critic".into(),
        summary: "Dense.".into(),
        decisions: vec!["Keep the tour?".into()],
        ..Review::default()
    };
    let criterion =
        Criterion { text: "Prices show".into(), status: Fulfilment::Partial, shot: None, explanation: "Faint".into() };
    Run {
        name: "shop".into(),
        run: 1,
        verdict: Some(Verdict::Fail),
        score: Some(72),
        scores: vec![score("inspector", 72), score("ux-critic", 61)],
        blockers: vec!["VIS-001 is high".into(), "ux-critic scored 61".into()],
        pass_if_fixed: vec!["VIS-001".into()],
        issues: vec![
            issue(1, Standing::Blocking, &shots[1]),
            issue(2, Standing::Accepted, &shots[0]),
            issue(3, Standing::Waived, &shots[0]),
        ],
        panel: Some(Panel { reviews: vec![review], criteria: vec![criterion], ..Panel::default() }),
        ..Run::default()
    }
}

pub fn unfinished() -> Run {
    Run {
        name: "shop".into(),
        error: Some(Failure::new(Reason::TargetUnreachable, "nothing answered")),
        ..Run::default()
    }
}

/// A pull request's run, after a fix that did not help.
pub fn escalated() -> Run {
    let diagnosis = Diagnosis {
        issue: "VIS-001".into(),
        severity: Severity::High,
        kind: FaultKind::ServerError,
        file: Some("shop/views.py".into()),
        line: Some(12),
        unanchored: None,
        exception: Some("KeyError: <price>".into()),
    };
    let escalation = Escalation {
        reason: EscalationReason::NothingFixed,
        run: 1,
        iterations: 2,
        remaining: vec!["VIS-001".into()],
        causes: vec!["VIS-001".into()],
        root_cause: "the fix changed nothing.".into(),
    };
    let attempt = Attempt { id: "VIS-001".into(), before: Some("before.png".into()), ..Attempt::default() };
    Run {
        pull_request: Some(PullRequestOutcome {
            diagnoses: vec![diagnosis],
            review_url: Some("javascript:1".into()),
            ..PullRequestOutcome::default()
        }),
        escalation: Some(escalation),
        iterations: vec![Iteration { blocking: vec![attempt], ..Iteration::default() }],
        ..run()
    }
}
