use super::*;
use crate::{
    base::Reason,
    evidence::{
        fix_loop::{
            EscalationReason::{self, *},
            FixResult, LoopDriver,
        },
        run::State,
    },
};

/// A review whose first run begins a loop with `driver`, or none.
struct Looping {
    review: Series,
    driver: Option<LoopDriver>,
    last: Option<Run>,
    fix: Option<FixResult>,
}

impl Looping {
    fn new(driver: Option<LoopDriver>) -> Self {
        Self { review: Series::of(&["home", "cart"], json!({})), driver, last: None, fix: None }
    }

    /// Each of `rules` is found on the cart, and is of high severity unless it is `wrapping`.
    fn run(&mut self, rules: &[&str]) -> (u32, Option<EscalationReason>) {
        let severity = |rule| if rule == "wrapping" { Severity::Medium } else { Severity::High };
        let mut run = self.review.run(&Vec::from_iter(rules.iter().map(|&rule| finding(rule, severity(rule), "cart"))));
        let fix_loop = match &self.last {
            Some(last) => FixLoop::after(last, self.driver == Some(LoopDriver::Fixer), self.fix.take()),
            None => FixLoop::begin(self.driver),
        };
        fix_loop.place(&mut run, &self.review.registry, 5);
        let run = self.last.insert(run);
        (run.iteration, run.escalation.as_ref().map(|escalation| escalation.reason))
    }

    fn set(&mut self, policy: Value) {
        self.review.policy = from_value(policy).unwrap();
    }

    fn attempts(&self) -> Vec<(State, bool)> {
        let last = self.last.as_ref().unwrap().iterations.last().unwrap();
        last.blocking.iter().map(|attempt| (attempt.state.unwrap(), attempt.fixed)).collect()
    }
}

#[test]
fn failing_again_outside_a_loop_is_no_iteration() {
    let mut it = Looping::new(None);
    for rules in [&["a"][..], &["a"], &["a", "b"]] {
        assert_eq!(it.run(rules), (1, None));
    }
}

#[test]
fn a_loop_calls_fixed_only_what_is_fixed() {
    let mut it = Looping::new(Some(LoopDriver::Agent));
    it.run(&["a", "b", "c", "d"]);
    it.set(json!({"waivers": [{"rule": "b", "reason": "Known"}], "rules": [{"name": "c", "enabled": false}]}));
    assert_eq!(it.run(&["b", "c", "d"]), (2, None));
    let states = [(State::Fixed, true), (State::Waived, false), (State::Unchecked, false), (State::Open, false)];
    assert_eq!(it.attempts(), states);
}

#[test]
fn a_stricter_gate_is_not_the_doing_of_the_fix() {
    let mut it = Looping::new(Some(LoopDriver::Agent));
    it.run(&["a", "wrapping"]);
    it.set(json!({"gate": {"failOn": "medium"}}));
    assert_eq!(it.run(&["wrapping"]), (2, None));
}

#[test]
fn an_escalation_lasts_exactly_as_long_as_its_cause() {
    let stuck = || {
        let mut it = Looping::new(Some(LoopDriver::Fixer));
        it.run(&["a"]);
        assert_eq!([it.run(&["a"]), it.run(&["a", "b"])], [(2, Some(NothingFixed)); 2]);
        it
    };
    assert_eq!(stuck().run(&["b"]), (1, None));

    let mut it = stuck();
    it.set(json!({"waivers": [{"rule": "a", "reason": "Known"}]}));
    assert_eq!(it.run(&["a", "b"]), (1, None));

    let mut it = stuck();
    it.driver = None;
    assert_eq!(it.run(&["a"]), (1, None));

    let mut it = Looping::new(Some(LoopDriver::Agent));
    it.run(&["a"]);
    assert_eq!(
        [it.run(&["a", "b"]), it.run(&["a"]), it.run(&["a"])],
        [(2, Some(NewBlockingIssue)), (1, None), (1, None)]
    );
}

#[test]
fn a_fix_whose_review_failed_or_was_superseded_is_judged_by_the_next_verdict() {
    for (reason, escalation) in [(Reason::EnvironmentFailed, Some(ReviewFailed)), (Reason::Superseded, None)] {
        let mut it = Looping::new(Some(LoopDriver::Fixer));
        it.run(&["a", "b"]);
        (it.fix, it.review.manifest.error) = (Some(FixResult::default()), Some(Failure::new(reason, "no")));
        assert_eq!([it.run(&[]), it.run(&[])], [(2, escalation); 2]);
        it.review.manifest.error = None;
        assert_eq!((it.run(&["b"]), it.attempts()), ((2, None), vec![(State::Fixed, true), (State::Open, false)]));
    }
}

#[test]
fn a_pass_of_other_pages_ends_neither_a_loop_nor_its_escalation() {
    let mut it = Looping::new(Some(LoopDriver::Agent));
    it.run(&["a"]);
    for escalation in [None, Some(NothingFixed)] {
        it.review.manifest.selection = Some(vec!["home".into()]);
        assert_eq!(it.run(&[]), (2, escalation));
        it.review.manifest.selection = None;
        assert_eq!(it.run(&["a"]), (2, Some(NothingFixed)));
    }
    assert_eq!(it.run(&[]), (1, None));
}
