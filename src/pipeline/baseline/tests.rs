//! Baselines and approvals over several runs.

use serde_json::json;

use super::rig::{Pages, Rig, approval, open_changes};
use crate::{
    base::{Failure, Reason},
    evidence::{
        Approval,
        Verdict::{Fail, Pass},
        manifest::{ConsoleError, PageFailure, StepOutcome},
    },
    pipeline::conclude::abandon,
};

const FIRST: Pages = &[("home", 0), ("cart", 0)];
const SECOND: Pages = &[("home", 100), ("cart", 100)];
const THIRD: Pages = &[("home", 200), ("cart", 200)];
const BOTH_CHANGED: [&str; 2] = ["home Changed", "cart Changed"];

async fn after_first_run(baseline: serde_json::Value) -> Rig {
    let mut rig = Rig::new(baseline);
    let first = rig.run(FIRST).await;
    assert_eq!((first.verdict, first.comparison), (Some(Pass), None));
    rig
}

#[tokio::test]
async fn a_change_fails_every_run_until_it_is_approved() {
    let mut rig = after_first_run(json!({})).await;
    for _ in 0..2 {
        let run = rig.run(SECOND).await;
        assert_eq!((run.verdict, run.issues.len(), run.issues[0].occurrences.len()), (Some(Fail), 1, 2));
    }
    let judged = rig.approve(approval("a", 3, &[])).await.unwrap();
    assert_eq!((judged.verdict, judged.run, judged.judgement), (Some(Pass), 3, 2));
    let next = rig.run(SECOND).await;
    assert_eq!(
        (next.verdict, next.comparison.unwrap().baseline.as_str()),
        (Some(Pass), "run 3, approved on 1970-01-01")
    );
}

#[tokio::test]
async fn shots_are_approved_one_by_one_and_an_unknown_one_approves_nothing() {
    let mut rig = after_first_run(json!({})).await;
    let pages = &[("home", 100), ("help", 0)];
    assert_eq!(open_changes(&rig.run(pages).await), ["home Changed", "help New", "cart Removed"]);
    let refusal = rig.approve(approval("a", 2, &["help", "hom"])).await.unwrap_err();
    assert_eq!(refusal.message, "run 2 has no shot hom, so nothing was approved. The nearest is home.");
    let judged = rig.approve(approval("b", 2, &["cart", "home"])).await.unwrap();
    assert_eq!((judged.verdict, open_changes(&judged)), (Some(Fail), vec!["help New".into()]));
    assert_eq!(open_changes(&rig.run(pages).await), ["help New"]);
}

#[tokio::test]
async fn an_approval_takes_effect_once_and_an_older_run_can_be_approved() {
    let mut rig = after_first_run(json!({})).await;
    rig.run(SECOND).await;
    rig.approve(approval("a", 2, &[])).await.unwrap();
    rig.approve(approval("b", 1, &[])).await.unwrap();
    assert_eq!(rig.approve(approval("a", 2, &[])).await.unwrap().judgement, 2);
    assert_eq!(open_changes(&rig.run(SECOND).await), BOTH_CHANGED);
}

#[tokio::test]
async fn an_approval_that_crashed_before_its_seal_is_finished_by_the_retry() {
    let mut rig = after_first_run(json!({})).await;
    rig.run(SECOND).await;
    rig.approve(approval("a", 2, &[])).await.unwrap();
    rig.host.store.delete(&rig.order.scope.judgement(2, 2)).await.unwrap();
    let judged = rig.approve(approval("a", 2, &[])).await.unwrap();
    assert_eq!((judged.verdict, judged.approvals.len()), (Some(Pass), 1));
}

#[tokio::test]
async fn a_subset_neither_becomes_the_baseline_nor_removes_the_rest() {
    let mut rig = Rig::new(json!({}));
    let only_home = Some(vec!["home".to_owned()]);
    rig.manifest.selection = only_home.clone();
    assert!(rig.run(&[("home", 50)]).await.notes[0].contains("does not become it"));
    rig.manifest.selection = None;
    assert!(rig.run(FIRST).await.notes[0].contains("for pixels only"));
    rig.manifest.selection = only_home;
    assert_eq!(open_changes(&rig.run(&[("home", 100)]).await), ["home Changed"]);
    rig.approve(approval("a", 3, &[])).await.unwrap();
    rig.manifest.selection = None;
    assert_eq!(open_changes(&rig.run(SECOND).await), ["cart Changed"]);
}

#[tokio::test]
async fn an_incomplete_run_is_neither_adopted_nor_approvable() {
    let mut rig = Rig::new(json!({}));
    rig.manifest.failures.push(PageFailure {
        visit: None,
        page: "cart".into(),
        reason: Reason::Timeout,
        message: String::new(),
        file: None,
    });
    rig.run(&[("home", 50)]).await;
    assert!(rig.approve(approval("a", 1, &[])).await.unwrap_err().message.contains("is incomplete (Timeout)"));
    assert!(rig.approve(approval("a", 7, &[])).await.unwrap_err().message.contains("The latest is run 1"));
    rig.manifest.failures.clear();
    let broken_step = StepOutcome { error: Some("no such button".into()), ..Default::default() };
    rig.shot.action = Some(broken_step);
    rig.run(&[("home", 50)]).await;
    rig.shot.action = None;
    assert_eq!(rig.run(FIRST).await.comparison, None);
}

#[tokio::test]
async fn a_first_run_that_was_then_sealed_with_no_verdict_is_no_baseline() {
    for compare_to in ["Approved", "Previous"] {
        let mut rig = after_first_run(json!({"compareTo": compare_to})).await;
        rig.lose("runs").await;
        abandon(&rig.order, Failure::new(Reason::Evicted, ""), &rig.host.store).await.unwrap();
        assert_eq!(rig.run(SECOND).await.comparison, None);
        assert_eq!(open_changes(&rig.run(FIRST).await), BOTH_CHANGED);
    }
}

/// Each file and folder in turn is lost or cut short. The change must then be seen, or the run must have no verdict.
#[tokio::test]
async fn no_damage_to_the_store_passes_a_change_or_stops_runs_for_good() {
    for (compare_to, approves) in [("Approved", true), ("Approved", false), ("Previous", false), ("Previous", true)] {
        let mut whole = after_first_run(json!({"compareTo": compare_to})).await;
        let (approved, changed) = if approves { (SECOND, THIRD) } else { (FIRST, SECOND) };
        if approves {
            whole.run(SECOND).await;
            whole.approve(approval("a", 2, &[])).await.unwrap();
        }
        let (scope, files) = (whole.order.scope.clone(), whole.host.store.list("").await.unwrap());
        let within = |folders: &[&str]| {
            let is_within = |key: &&String| folders.iter().any(|folder| key.starts_with(&scope.key(folder)));
            Vec::from_iter(files.iter().map(|file| &file.key).filter(is_within).cloned())
        };
        let records = files.iter().filter(|file| !file.key.contains("/blobs/")).map(|file| vec![file.key.clone()]);
        let folders = [&[""][..], &["blobs"], &["baseline"], &["runs", "history"], &["runs", "baseline"]].map(within);
        for (keys, is_cut) in records.chain(folders).flat_map(|keys| [(keys.clone(), false), (keys, true)]) {
            let mut rig = Rig::new(json!({"compareTo": compare_to}));
            rig.order = whole.order.clone();
            for file in &files {
                let bytes = whole.host.store.get(&file.key).await.unwrap().unwrap();
                match (keys.contains(&file.key), is_cut) {
                    (false, _) => rig.host.store.put(&file.key, bytes).await.unwrap(),
                    (true, true) => rig.host.store.put(&file.key, bytes.slice(..bytes.len() / 2)).await.unwrap(),
                    (true, false) => {}
                }
            }
            let case = format!("{compare_to}, cut: {is_cut}, {keys:?}");
            let run = rig.run(changed).await;
            assert!(run.verdict.is_none_or(|verdict| verdict == Fail), "{case}");
            if let Some(error) = run.error {
                assert_eq!(error.reason, Reason::BaselineMissing, "{case}");
                for compare_to in ["None", compare_to] {
                    rig.order.spec.baseline.compare_to = serde_json::from_value(json!(compare_to)).unwrap();
                    assert_eq!(rig.run(approved).await.verdict, Some(Pass), "{case}");
                }
                assert_eq!(rig.run(changed).await.verdict, Some(Fail), "{case}");
            }
        }
    }
}

#[tokio::test]
async fn a_damaged_rejection_shuts_the_gate_until_the_baseline_is_started_again() {
    let mut rig = after_first_run(json!({})).await;
    let store = rig.host.store.clone();
    store.put(&rig.order.scope.key("baseline/rejected/c1.json"), "{".into()).await.unwrap();
    assert_eq!(Vec::from_iter(store.check(true).await.unwrap().iter().map(|fault| fault.remedy)), [None]);
    assert_eq!(rig.run(FIRST).await.error.unwrap().reason, Reason::BaselineMissing);
    for compare_to in ["None", "Approved"] {
        rig.order.spec.baseline.compare_to = serde_json::from_value(json!(compare_to)).unwrap();
        assert_eq!(rig.run(FIRST).await.verdict, Some(Pass));
    }
}

#[tokio::test]
async fn checking_a_store_finds_each_damage_and_mending_leaves_only_what_is_lost() {
    let rig = after_first_run(json!({})).await;
    let (store, scope) = (&rig.host.store, &rig.order.scope);
    assert_eq!(store.check(false).await.unwrap(), []);
    let report = store.run(scope, 1).await.unwrap().unwrap().files["report.html"].clone();
    for key in [scope.score_row(1), scope.issues(1), scope.blob(&report.digest)] {
        store.put(&key, "{".into()).await.unwrap();
    }
    for (mends, faults) in [(false, 4), (true, 4), (false, 1)] {
        assert_eq!(store.check(mends).await.unwrap().len(), faults);
    }
    assert_eq!(store.history(scope, 1).await.unwrap()[0].verdict, Some(Pass));
}

#[tokio::test]
async fn a_lost_baseline_leaves_every_run_without_a_verdict_until_a_new_one_is_asked_for() {
    for compare_to in [json!("Approved"), json!("Previous")] {
        let mut rig = after_first_run(json!({"compareTo": compare_to})).await;
        rig.lose("baseline").await;
        for _ in 0..2 {
            let run = rig.run(SECOND).await;
            assert_eq!((run.verdict, run.error.unwrap().reason.as_str()), (None, "BaselineMissing"));
            rig.host.store.keep_latest(&rig.order.scope, "runs", 1, &Default::default()).await.unwrap();
        }
        for compare_to in [json!("None"), compare_to] {
            rig.order.spec.baseline.compare_to = serde_json::from_value(compare_to).unwrap();
            assert!(rig.run(SECOND).await.verdict.is_some());
        }
        assert_eq!(open_changes(&rig.run(FIRST).await), BOTH_CHANGED);
    }
}

#[tokio::test]
async fn a_baseline_needs_only_what_it_pins() {
    let mut rig = after_first_run(json!({})).await;
    rig.run(SECOND).await;
    rig.run(SECOND).await;
    let (store, scope) = (rig.host.store.clone(), rig.order.scope.clone());
    let pins = store.baseline_pins(&scope).await.unwrap();
    assert_eq!(Vec::from_iter(pins.runs), [1]);
    rig.lose("runs").await;
    for entry in store.list(&scope.key("blobs")).await.unwrap() {
        if pins.digests.iter().all(|digest| scope.blob(digest) != entry.key) {
            store.delete(&entry.key).await.unwrap();
        }
    }
    assert_eq!(open_changes(&rig.run(SECOND).await), BOTH_CHANGED);
}

#[tokio::test]
async fn previous_moves_on_with_each_snapshot_and_none_compares_nothing() {
    let mut rig = after_first_run(json!({"compareTo": "Previous"})).await;
    assert_eq!(open_changes(&rig.run(SECOND).await), BOTH_CHANGED);
    assert_eq!(open_changes(&rig.judge_again().await), BOTH_CHANGED);
    rig.approve(approval("a", 3, &["home"])).await.unwrap();
    assert_eq!(open_changes(&rig.judge_again().await), ["cart Changed"]);
    assert_eq!(rig.run(SECOND).await.verdict, Some(Pass));

    let run = after_first_run(json!({"compareTo": "None"})).await.run(SECOND).await;
    assert_eq!((run.verdict, run.comparison, run.notes), (Some(Pass), None, vec![]));
}

#[tokio::test]
async fn a_borrower_needs_a_baseline_and_its_approvals_stay_its_own() {
    let mut main = Rig::new(json!({}));
    let mut pull = main.borrower();
    assert_eq!(pull.run(FIRST).await.error.unwrap().reason, Reason::BaselineMissing);
    main.run(FIRST).await;
    let proposed = &[("home", 100), ("help", 0)];
    assert_eq!(open_changes(&pull.run(proposed).await), ["home Changed", "help New", "cart Removed"]);
    pull.approve(approval("a", 2, &[])).await.unwrap();
    assert_eq!(pull.run(proposed).await.verdict, Some(Pass));
    assert_eq!(pull.run(FIRST).await.verdict, Some(Pass));
    assert_eq!(main.run(proposed).await.verdict, Some(Fail));
    pull.order.borrowed_scope = None;
    assert!(pull.run(FIRST).await.error.unwrap().message.contains("main, which does not exist"));
}

#[tokio::test]
async fn a_borrower_takes_an_approval_back_by_approving_an_older_run() {
    let mut pull = after_first_run(json!({})).await.borrower();
    let proposed = &[("home", 100), ("help", 0)];
    pull.run(FIRST).await;
    pull.run(proposed).await;
    pull.approve(approval("a", 2, &[])).await.unwrap();
    pull.run(proposed).await;
    pull.approve(approval("b", 3, &[])).await.unwrap();
    assert_eq!(pull.run(proposed).await.verdict, Some(Pass));
    pull.approve(approval("c", 1, &[])).await.unwrap();
    assert_eq!(open_changes(&pull.run(proposed).await), ["home Changed", "help New", "cart Removed"]);
}

#[tokio::test]
async fn only_an_approval_that_accepts_findings_excuses_them() {
    let mut rig = Rig::new(json!({}));
    let crash = ConsoleError { uncaught: true, message: "TypeError: total is undefined".into(), stack: None };
    rig.shot.console.push(crash);
    rig.run(FIRST).await;
    assert_eq!(rig.run(FIRST).await.verdict, Some(Fail));
    assert_eq!(rig.approve(approval("a", 2, &[])).await.unwrap().verdict, Some(Fail));
    let accepting = |id, shots| Approval { accept_findings: true, ..approval(id, 2, shots) };
    assert_eq!(rig.approve(accepting("b", &["home"])).await.unwrap().verdict, Some(Fail));
    assert_eq!(rig.approve(accepting("c", &["cart"])).await.unwrap().counts.blocking, 0);
    assert_eq!(rig.run(FIRST).await.counts.blocking, 0);
    rig.shot.console[0].message = "RangeError: too many items".into();
    assert_eq!(rig.run(FIRST).await.verdict, Some(Fail));
}

#[tokio::test]
async fn a_page_has_its_own_thresholds() {
    let mut rig = after_first_run(json!({"threshold": 120, "pages": [{"name": "cart", "threshold": 10}]})).await;
    assert_eq!(open_changes(&rig.run(SECOND).await), ["cart Changed"]);
    let mut rig = after_first_run(json!({"pages": [{"name": "cart", "maxChangedPixels": 32}]})).await;
    assert_eq!(open_changes(&rig.run(SECOND).await), ["home Changed"]);
    let run = Rig::new(json!({"pages": [{"name": "crat"}]})).run(FIRST).await;
    assert!(run.notes[0].contains("crat, but no page or flow has that name"));
}

#[tokio::test]
async fn another_browser_or_other_fonts_are_named_as_the_likely_cause() {
    let mut rig = Rig::new(json!({}));
    let browser = |version: &str, fonts| json!({"name": "chromium", "version": version, "fonts": fonts});
    rig.manifest.browser = serde_json::from_value(browser("155", "a")).unwrap();
    rig.run(FIRST).await;
    rig.manifest.browser = serde_json::from_value(browser("156", "b")).unwrap();
    assert!(rig.run(FIRST).await.comparison.unwrap().notes.is_empty());
    let run = rig.run(SECOND).await;
    let cause = "the browser was chromium 155 and is now chromium 156, and the installed fonts have changed";
    assert!(run.comparison.unwrap().notes[0].contains(cause) && run.issues[0].recommendation.contains(cause));
}

#[tokio::test]
async fn a_test_whose_shot_failed_its_proof_cannot_be_left_out_unless_it_is_removed() {
    let mut rig = Rig::new(json!({}));
    rig.manifest.tests = Some(Default::default());
    rig.run(FIRST).await;
    let (store, scope, own) = (rig.host.store.clone(), rig.order.scope.clone(), crate::store::baseline::Series::Own);
    let (version, Some(mut baseline)) = store.baseline(&scope, own).await.unwrap() else { panic!("no baseline") };
    baseline.awaited.insert("pay--desktop".into());
    store.replace_baseline(&scope, own, version, &baseline).await.unwrap();
    let run = rig.run(FIRST).await;
    assert_eq!((run.verdict, run.issues[0].rule.as_str()), (Some(Fail), "missing-shot"));
    for removed in [vec!["pay".into()], vec![]] {
        rig.manifest.tests.as_mut().unwrap().removed = removed;
        assert_eq!(rig.run(FIRST).await.verdict, Some(Pass));
    }
}
