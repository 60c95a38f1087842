//! What a worker may do in the store: a function of its order alone.

use crate::{pipeline::order::Order, store::Scope};

/// What a review may read of its own scope: all but other workers' orders and unfinished state.
const RECORDS: [&str; 7] = ["blobs", "snapshots", "runs", "history", "issues", "baseline", "replies"];
/// What a borrower needs: the baseline, its earlier looks, and the score rows, which say whether a first run counts.
/// What other borrowers have offered and what was rejected are not among them.
const LENT: [&str; 3] = ["history", "baseline/own", "baseline/precedents"];
/// These lead to every file of the lender's runs, so they stay in its namespace.
const LENT_IN_NAMESPACE: [&str; 2] = ["runs", "baseline/recent.json"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Ask whether an object exists.
    Probe,
    /// Read an object or list a folder.
    Read,
    Write,
    Delete,
}

/// What a key that a worker may write holds, which decides how the write is checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output<'a> {
    Blob { digest: &'a str },
    Snapshot,
    Judgement { run: u32, judgement: u32 },
    Record,
}

pub fn allows(order: &Order, action: Action, key: &str) -> bool {
    is_plain(key)
        && match action {
            Action::Probe => reads(order, key) || output(order, key).is_some(),
            Action::Read => reads(order, key),
            Action::Write => output(order, key).is_some(),
            Action::Delete => is_below(key, &order.work()),
        }
}

fn reads(order: &Order, key: &str) -> bool {
    let any_of = |scope: &Scope, folders: &[&str]| folders.iter().any(|folder| is_within(key, &scope.key(folder)));
    let is_own = |scope: &Scope| is_below(key, &scope.marks()) || any_of(scope, &RECORDS);
    key == order.key()
        || is_within(key, &order.work())
        || match order {
            Order::Capture(order) => key == order.scope.snapshot(order.number),
            Order::Review(order) => {
                is_own(&order.scope)
                    || is_below(key, &order.scope.steps(order.number))
                    || key == order.snapshot_scope.snapshot(order.snapshot)
                    || digest(&order.snapshot_scope, key).is_some()
                    || order.borrowed_scope.as_ref().is_some_and(|scope| {
                        any_of(scope, &LENT)
                            || digest(scope, key).is_some()
                            || key == format!("{}/own.json", scope.marks())
                            || (scope.namespace() == order.scope.namespace() && any_of(scope, &LENT_IN_NAMESPACE))
                    })
            }
            Order::Approve(order) => is_own(&order.scope),
            Order::Step(order) => {
                let scope = &order.review.snapshot_scope;
                // One that follows logs starts before the snapshot has a number.
                key == scope.snapshot(order.review.snapshot)
                    || (order.is_following() && is_below(key, &scope.key("snapshots")))
                    || digest(scope, key).is_some()
            }
            Order::Notify(_) | Order::Status(_) => false,
        }
}

/// What `key` is among the outputs of `order`, if it is one.
pub fn output<'a>(order: &Order, key: &'a str) -> Option<Output<'a>> {
    let scope = order.scope();
    let blob = || digest(scope, key).map(|digest| Output::Blob { digest });
    let below = |folder| is_below(key, &scope.key(folder));
    let is_of_baseline = below("baseline") || is_below(key, &scope.marks());
    match order {
        _ if !is_plain(key) => None,
        _ if is_below(key, &order.work()) => Some(Output::Record),
        Order::Capture(order) if key == scope.snapshot(order.number) => Some(Output::Snapshot),
        Order::Capture(_) => blob(),
        Order::Review(order) if key == scope.judgement(order.number, 1) => {
            Some(Output::Judgement { run: order.number, judgement: 1 })
        }
        Order::Review(order) => {
            let own = key == scope.issues(order.number) || key == scope.score_row(order.number);
            (own || below("replies") || is_of_baseline).then_some(Output::Record).or_else(blob)
        }
        Order::Approve(order) => {
            let run = order.approval.run;
            let judgement = key.rsplit(['/', '.']).nth(1).and_then(|number| number.parse().ok());
            match judgement.filter(|&judgement| judgement > 1 && key == scope.judgement(run, judgement)) {
                Some(judgement) => Some(Output::Judgement { run, judgement }),
                None => (key == scope.score_row(run) || is_of_baseline).then_some(Output::Record).or_else(blob),
            }
        }
        Order::Step(order) => (key == order.result()).then_some(Output::Record),
        Order::Notify(_) | Order::Status(_) => None,
    }
}

/// The SHA-256 that `key` names, if it is a blob of `scope`.
fn digest<'a>(scope: &Scope, key: &'a str) -> Option<&'a str> {
    let digest = key.strip_prefix(&scope.key("blobs/"))?;
    (digest.len() == 64 && digest.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'))).then_some(digest)
}

/// Whether `key` means to every store just what it says.
fn is_plain(key: &str) -> bool {
    key.len() <= 1024
        && !key.contains(|c: char| c.is_control() || c == '\\')
        && key.split('/').all(|part| !matches!(part, "" | "." | "..") && part.len() <= 240)
}

fn is_below(key: &str, folder: &str) -> bool {
    key.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/'))
}

fn is_within(key: &str, folder: &str) -> bool {
    key == folder || is_below(key, folder)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::{Action::*, *};
    use crate::server::testing::orders;

    /// The actions allowed on `key`, by their initials; `BLOB` stands for a digest.
    fn rights(order: &Order, key: &str) -> String {
        let key = key.replace("BLOB", &"a".repeat(64));
        let initials = [(Probe, 'p'), (Read, 'r'), (Write, 'w'), (Delete, 'd')].into_iter();
        initials.filter(|(action, _)| allows(order, *action, &key)).map(|(_, initial)| initial).collect()
    }

    #[test]
    fn each_stage_reads_its_inputs_and_writes_only_its_own_outputs() {
        let stages = [orders::capture(), orders::review(), orders::approve(), orders::notify()];
        for (key, expected) in [
            ("shop/uid-1/blobs/BLOB", ["pw", "prw", "prw", ""]),
            ("shop/uid-1/blobs/not-a-digest", ["", "pr", "pr", ""]),
            ("shop/uid-1/snapshots/3.json", ["prw", "pr", "pr", ""]),
            ("shop/uid-1/snapshots/2.json", ["", "pr", "pr", ""]),
            ("shop/uid-1/runs", ["", "pr", "pr", ""]),
            ("shop/uid-1/runs/3/1.json", ["", "prw", "pr", ""]),
            ("shop/uid-1/runs/3/2.json", ["", "pr", "prw", ""]),
            ("shop/uid-1/runs/3/02.json", ["", "pr", "pr", ""]),
            ("shop/uid-1/runs/2/2.json", ["", "pr", "pr", ""]),
            ("shop/uid-1/history/3.json", ["", "prw", "prw", ""]),
            ("shop/uid-1/history/2.json", ["", "pr", "pr", ""]),
            ("shop/uid-1/issues/3.json", ["", "prw", "pr", ""]),
            ("shop/uid-1/baseline/current.json", ["", "prw", "prw", ""]),
            ("shop/uid-1/baseline", ["", "pr", "pr", ""]),
            ("_marks/shop/uid-1/own.json", ["", "prw", "prw", ""]),
            ("_marks/shop/key-main/own.json", ["", "pr", "", ""]),
            ("_marks/shop/uid-10/own.json", ["", "", "", ""]),
            ("shop/titles/name-shop.json", ["", "", "", ""]),
            ("shop/uid-1/title.json", ["", "", "", ""]),
            ("shop/uid-1/replies/x.json", ["", "prw", "pr", ""]),
            ("shop/uid-1/orders/capture-3.json", ["pr", "", "", ""]),
            ("shop/uid-1/orders/review-3.json", ["", "pr", "", ""]),
            ("shop/uid-1/work/capture-3", ["pr", "", "", ""]),
            ("shop/uid-1/work/capture-3/progress/0.json", ["prwd", "", "", ""]),
            ("shop/uid-1/work/capture-30/x", ["", "", "", ""]),
            ("shop/uid-1/work/notify-3-1/0", ["", "", "", "prwd"]),
            ("shop/uid-referenced/snapshots/7.json", ["", "pr", "", ""]),
            ("shop/uid-referenced/snapshots/6.json", ["", "", "", ""]),
            ("shop/uid-referenced/blobs/BLOB", ["", "pr", "", ""]),
            ("shop/uid-referenced/blobs", ["", "", "", ""]),
            ("shop/key-main/baseline/recent.json", ["", "pr", "", ""]),
            ("shop/key-main/baseline/offers/a.json", ["", "", "", ""]),
            ("shop/key-main/replies/x.json", ["", "", "", ""]),
            ("shop/uid-10/blobs/BLOB", ["", "", "", ""]),
            ("other/uid-1/blobs/BLOB", ["", "", "", ""]),
            ("shop/uid-1/baseline/../runs/2/1.json", ["", "", "", ""]),
            ("shop/uid-1", ["", "", "", ""]),
            ("signing-key", ["", "", "", ""]),
            ("", ["", "", "", ""]),
        ] {
            assert_eq!(stages.each_ref().map(|order| rights(order, key)), expected, "{key}");
        }
    }

    #[test]
    fn another_namespace_reads_a_lent_baseline_but_cannot_find_the_lenders_other_files_or_write() {
        let Order::Review(mut order) = orders::review() else { unreachable!() };
        order.borrowed_scope = Some(Scope::of_key("staging", "main"));
        let order = Order::Review(order);
        for (key, expected) in [
            ("baseline/own/1.json", "pr"),
            ("baseline/precedents/a.json", "pr"),
            ("baseline", ""),
            ("baseline/offers", ""),
            ("baseline/offers/a.json", ""),
            ("baseline/rejected/a.json", ""),
            ("baseline/recent.json", ""),
            ("blobs/BLOB", "pr"),
            ("blobs", ""),
            ("runs/1/1.json", ""),
            ("snapshots/1.json", ""),
        ] {
            assert_eq!(rights(&order, &format!("staging/key-main/{key}")), expected, "{key}");
        }
        let marks = Scope::of_key("staging", "main").marks();
        assert_eq!(["own.json", "rejected/a.json"].map(|key| rights(&order, &format!("{marks}/{key}"))), ["pr", ""]);
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn no_spelling_of_a_key_leaves_the_workers_folder(tail in r"(/|\.|\.\.|%2e|%2F|\\|\x00|é|a|runs){0,12}") {
            let order = orders::capture();
            let key = format!("{}{tail}", order.work());
            if allows(&order, Write, &key) {
                let stored = object_store::path::Path::from(key.as_str());
                prop_assert!(is_below(stored.as_ref(), &order.work()));
                prop_assert_eq!(stored.parts().count(), key.split('/').count());
                prop_assert!(stored.parts().all(|part| part.as_ref() != ".."));
            }
        }
    }
}
