//! What an approval on a borrower does to its lender, and going back to an earlier appearance.

use serde_json::json;

use super::{
    precedent::was_reported,
    rig::{Pages, Rig, approval, open_changes},
};
use crate::{
    evidence::{
        Approval, Occurrence, Run,
        Verdict::{Fail, Pass, Warn},
        approval::Remark,
        comparison::VISUAL_CHANGE,
        manifest::ConsoleError,
    },
    store::{Scope, prune::Retention},
};

const FIRST: Pages = &[("home", 0), ("cart", 0)];
const HOME: Pages = &[("home", 100), ("cart", 0)];
const HOME_AGAIN: Pages = &[("home", 200), ("cart", 0)];
const CART: Pages = &[("home", 0), ("cart", 100)];
const BOTH: Pages = &[("home", 100), ("cart", 100)];

async fn main_branch() -> Rig {
    let mut main = Rig::new(json!({}));
    main.run(FIRST).await;
    main
}

/// A pull request whose first run shows `pages` and is approved.
async fn approved_pull(main: &Rig, name: &str, pages: Pages<'_>) -> Rig {
    let mut pull = main.borrower_named(name);
    pull.run(pages).await;
    pull.approve_for_lender(approval("a", 1, &[]), true).await;
    pull
}

fn rejection(run: &Run, shot: &str) -> Approval {
    let changes = run.comparison.as_ref().unwrap().changes();
    let change = changes.iter().find(|change| change.places.iter().any(|place| place.shot.shot == shot));
    let remark = Remark { change: Some(change.unwrap().id.clone()), rejected: true, ..Remark::default() };
    Approval { remarks: vec![remark], ..approval("no", run.run, &[]) }
}

#[tokio::test]
async fn what_was_approved_on_a_pull_request_passes_after_the_merge_and_becomes_the_baseline() {
    let mut main = main_branch().await;
    let proposed = &[("home", 100), ("help", 0)];
    approved_pull(&main, "pull", proposed).await.lose("").await;
    assert_eq!(main.run(FIRST).await.verdict, Some(Pass));
    let merged = main.run(proposed).await;
    assert_eq!(merged.verdict, Some(Pass));
    assert_eq!(merged.notes, ["3 changed screenshots are approved in run 1 of pull."]);
    assert_eq!((main.run(proposed).await.notes, main.borrower().run(proposed).await.notes), (vec![], vec![]));
    assert_eq!(open_changes(&main.run(&[("home", 50), ("help", 0)]).await), ["home Changed"]);
}

#[tokio::test]
async fn a_merged_shot_may_differ_from_the_approved_one_by_the_lenders_thresholds_and_no_more() {
    let mut main = main_branch().await;
    approved_pull(&main, "pull", HOME).await.lose("").await;
    main.host.store.prune(&main.order.scope, &Retention::of_review(1)).await.unwrap();
    assert_eq!(main.run(&[("home", 120), ("cart", 0)]).await.verdict, Some(Fail));
    assert_eq!(main.run(&[("home", 102), ("cart", 0)]).await.verdict, Some(Pass));
}

#[tokio::test]
async fn an_approver_with_no_say_over_the_lender_opens_only_the_borrower() {
    let mut main = main_branch().await;
    let mut pull = main.borrower();
    pull.run(HOME).await;
    let said = pull.approve_for_lender(approval("a", 1, &[]), false).await;
    assert!(said.unwrap().starts_with("main will need an approval of its own"));
    assert_eq!(main.run(HOME).await.verdict, Some(Fail));
    let said = pull.approve_for_lender(approval("b", 1, &[]), true).await;
    assert_eq!(said.unwrap(), "main will accept the change to 1 screenshot.");
    assert_eq!(main.run(HOME).await.verdict, Some(Pass));
}

#[tokio::test]
async fn a_change_that_its_author_approved_does_not_get_in_behind_a_later_one() {
    for (was_entitled, verdict) in [(false, Fail), (true, Pass)] {
        let mut main = main_branch().await;
        let mut pull = main.borrower();
        pull.run(HOME).await;
        pull.approve_for_lender(approval("a", 1, &[]), was_entitled).await;
        pull.run(HOME_AGAIN).await;
        pull.approve_for_lender(approval("b", 2, &[]), true).await;
        assert_eq!(main.run(HOME_AGAIN).await.verdict, Some(verdict));
    }
}

#[tokio::test]
async fn a_run_that_was_compared_with_something_else_is_not_handed_on() {
    let (mut main, mut other) = (main_branch().await, None);
    for compare_to in ["Previous", "None"] {
        let pull = other.insert(main.borrower_named(&compare_to.to_lowercase()));
        pull.order.spec.baseline.compare_to = serde_json::from_value(json!(compare_to)).unwrap();
        pull.run(HOME).await;
        assert_eq!(pull.approve_for_lender(approval("a", 1, &[]), true).await, None);
    }
    let mut pull = main.borrower();
    pull.run(HOME).await;
    pull.order.borrowed_scope = other.map(|other| other.order.scope);
    assert_eq!(pull.approve_for_lender(approval("a", 1, &[]), true).await, None);
    assert_eq!(main.run(HOME).await.verdict, Some(Fail));
}

#[tokio::test]
async fn two_pull_requests_that_change_different_pages_both_merge_in_either_order() {
    for first_merged in [HOME, CART, BOTH] {
        let mut main = main_branch().await;
        approved_pull(&main, "one", HOME).await;
        approved_pull(&main, "two", CART).await;
        assert_eq!([main.run(first_merged).await.verdict, main.run(BOTH).await.verdict], [Some(Pass); 2]);
    }
}

#[tokio::test]
async fn a_branch_that_lacks_a_merged_change_is_not_blocked_by_it_and_does_not_approve_its_undoing() {
    let mut main = main_branch().await;
    main.approve(approval("first", 1, &[])).await.unwrap();
    approved_pull(&main, "one", HOME).await;
    main.run(HOME).await;
    let mut behind = main.borrower_named("two");
    assert_eq!(behind.run(FIRST).await.verdict, Some(Warn));
    behind.run(CART).await;
    let said = behind.approve_for_lender(approval("a", 2, &[]), true).await.unwrap();
    assert!(said.starts_with("main will accept the change to 1 screenshot. main is not told of the return"), "{said}");
    assert_eq!([main.run(BOTH).await.verdict, main.run(CART).await.verdict], [Some(Pass), Some(Warn)]);
}

#[tokio::test]
async fn going_back_names_the_earlier_run_and_only_warns_if_that_was_approved() {
    let mut main = main_branch().await;
    for (run, pages) in [(2, HOME), (3, HOME_AGAIN)] {
        main.run(pages).await;
        main.approve(approval(&run.to_string(), run, &[])).await.unwrap();
    }
    for (pages, verdict, run) in
        [(HOME, Warn, "2, which was approved"), (FIRST, Fail, "1, which has no approval on record")]
    {
        let back = main.run(pages).await;
        assert_eq!((back.verdict, open_changes(&back)), (Some(verdict), vec!["home Changed".into()]));
        assert_eq!(back.notes, [format!("1 changed screenshot is back as in run {run}.")]);
    }
    assert_eq!(main.run(BOTH).await.verdict, Some(Fail));
    assert_eq!(main.run(HOME_AGAIN).await.verdict, Some(Pass));
}

#[tokio::test]
async fn an_approval_that_was_undone_blocks_again_whoever_gave_it() {
    let mut main = main_branch().await;
    for (run, pages) in [(2, HOME), (3, HOME_AGAIN)] {
        main.run(pages).await;
        main.approve(approval(&run.to_string(), run, &[])).await.unwrap();
    }
    main.approve(approval("undo", 1, &[])).await.unwrap();
    assert_eq!([main.run(HOME).await.verdict, main.run(HOME_AGAIN).await.verdict], [Some(Fail); 2]);

    let mut main = main_branch().await;
    approved_pull(&main, "pull", HOME).await;
    main.run(HOME).await;
    main.approve(approval("undo", 1, &[])).await.unwrap();
    assert_eq!(main.run(HOME).await.verdict, Some(Fail));

    let mut pull = main.borrower_named("other");
    pull.run(FIRST).await;
    pull.run(CART).await;
    pull.approve_for_lender(approval("a", 2, &[]), true).await;
    pull.approve_for_lender(approval("undo", 1, &[]), false).await;
    pull.approve_for_lender(approval("a", 2, &[]), true).await;
    assert_eq!(main.run(CART).await.verdict, Some(Fail));
}

#[tokio::test]
async fn the_lenders_rejection_holds_against_a_borrowers_approval() {
    let mut main = main_branch().await;
    let shown = main.run(HOME).await;
    main.approve(rejection(&shown, "home")).await.unwrap();
    approved_pull(&main, "pull", HOME).await;
    let run = main.run(HOME).await;
    assert_eq!((run.verdict, run.rejections.len(), run.needs_approval()), (Some(Fail), 1, false));
}

#[tokio::test]
async fn a_rollback_does_not_let_in_what_was_approved_against_the_lenders_rejection() {
    let mut main = main_branch().await;
    let changed = main.run(HOME).await;
    main.approve(rejection(&changed, "home")).await.unwrap();
    let mut pull = main.borrower();
    pull.run(HOME).await;
    let said = pull.approve_for_lender(approval("a", 1, &[]), true).await.unwrap();
    assert_eq!(said, "main has rejected the change to 1 screenshot, and still blocks it.");
    assert_eq!([main.run(FIRST).await.verdict, main.run(HOME).await.verdict], [Some(Pass), Some(Fail)]);
}

#[tokio::test]
async fn a_change_that_was_rejected_on_the_borrower_is_not_handed_on_with_the_rest() {
    let mut main = main_branch().await;
    let mut pull = main.borrower();
    let proposed = &[("home", 100), ("cart", 0), ("help", 0)];
    let shown = pull.run(proposed).await;
    pull.approve_for_lender(rejection(&shown, "home"), true).await;
    pull.approve_for_lender(approval("a", 1, &[]), true).await;
    assert_eq!(open_changes(&main.run(proposed).await), ["home Changed"]);
}

#[tokio::test]
async fn going_back_can_be_rejected_and_then_blocks_even_after_it_was_gone() {
    let mut main = main_branch().await;
    main.approve(approval("first", 1, &[])).await.unwrap();
    main.run(HOME).await;
    main.approve(approval("a", 2, &[])).await.unwrap();
    let nearly_first = &[("home", 2), ("cart", 0)];
    let back = main.run(nearly_first).await;
    assert_eq!(back.verdict, Some(Warn));
    assert_eq!(main.approve(rejection(&back, "home")).await.unwrap().verdict, Some(Fail));
    assert_eq!([main.run(HOME).await.verdict, main.run(FIRST).await.verdict], [Some(Pass), Some(Fail)]);
}

#[tokio::test]
async fn findings_that_were_accepted_with_a_change_arrive_with_its_page_and_not_before() {
    let mut main = main_branch().await;
    let mut pull = main.borrower();
    let crash = ConsoleError { uncaught: true, message: "TypeError: total is undefined".into(), stack: None };
    for rig in [&mut main, &mut pull] {
        rig.shot.console.push(crash.clone());
    }
    pull.run(HOME).await;
    let accept = |id, run| Approval { accept_findings: true, ..approval(id, run, &[]) };
    let said = pull.approve_for_lender(accept("a", 1), true).await.unwrap();
    assert!(said.ends_with("main does not get the findings accepted on 1 other page."), "{said}");
    assert_eq!([main.run(FIRST).await.verdict, main.run(HOME).await.verdict], [Some(Fail); 2]);
    pull.run(BOTH).await;
    pull.approve_for_lender(accept("b", 2), true).await;
    for (pages, verdict) in [(HOME, Fail), (BOTH, Warn), (BOTH, Warn)] {
        assert_eq!(main.run(pages).await.verdict, Some(verdict));
    }
}

#[tokio::test]
async fn a_run_that_lacks_only_an_approval_says_so() {
    let mut main = main_branch().await;
    let run = main.run(HOME).await;
    assert!(run.summarize().needs_approval);
    assert!(run.summary.starts_with("Fail: waiting for approval of 1 visual change in"), "{}", run.summary);
    main.shot.console.push(ConsoleError { uncaught: true, message: "TypeError".into(), stack: None });
    assert!(!main.run(HOME).await.needs_approval());
}

#[tokio::test]
async fn a_second_record_of_a_look_does_not_bring_back_an_undone_approval() {
    let mut main = main_branch().await;
    approved_pull(&main, "pull", HOME).await.approve_for_lender(approval("again", 1, &[]), true).await;
    approved_pull(&main, "alike", &[("home", 101), ("cart", 0)]).await;
    assert_eq!(main.run(HOME).await.verdict, Some(Pass));
    main.approve(approval("undo", 1, &[])).await.unwrap();
    assert_eq!(main.run(HOME).await.verdict, Some(Fail));
}

#[tokio::test]
async fn an_approval_does_not_count_if_the_borrowers_thresholds_may_have_hidden_a_change() {
    let of_page = json!({"pages": [{"name": "home", "maxChangedPixels": 1}]});
    for (mut baseline, verdict) in [(json!({"threshold": 50}), Fail), (of_page, Fail), (json!({"threshold": 0}), Pass)]
    {
        let mut main = main_branch().await;
        let mut pull = main.borrower();
        baseline["review"] = json!("main");
        pull.order.spec.baseline = serde_json::from_value(baseline).unwrap();
        pull.run(HOME).await;
        pull.approve_for_lender(approval("a", 1, &[]), true).await;
        let merged = main.run(HOME).await;
        assert_eq!((merged.verdict, merged.notes[0].contains("looser")), (Some(verdict), verdict == Fail));

        pull.order.spec.baseline.thresholds = Default::default();
        pull.order.spec.baseline.pages.clear();
        pull.run(HOME_AGAIN).await;
        pull.approve_for_lender(approval("b", 2, &[]), true).await;
        assert_eq!(main.run(HOME_AGAIN).await.verdict, Some(verdict));
    }
}

#[tokio::test]
async fn an_offer_excuses_only_the_findings_that_its_approver_was_shown() {
    let off = json!({"rules": [{"name": VISUAL_CHANGE, "enabled": false}]});
    let waived = json!({"waivers": [{"rule": VISUAL_CHANGE, "reason": "mine"}]});
    for (policy, is_shown) in [(json!({}), true), (off, false), (waived, false)] {
        let main = main_branch().await;
        let mut pull = main.borrower();
        pull.order.spec.policy = serde_json::from_value(policy).unwrap();
        pull.run(HOME).await;
        for id in ["a", "again"] {
            pull.approve_for_lender(approval(id, 1, &[]), true).await;
        }
        let offers = main.host.store.precedents(&main.order.scope).await.unwrap();
        let excuses =
            |rule| offers.iter().all(|it| was_reported(it.terms("home").unwrap(), rule, &Occurrence::default()));
        assert_eq!((offers.len(), excuses(VISUAL_CHANGE), excuses("regression/cut")), (2, is_shown, false));
    }
}

#[tokio::test]
async fn a_later_approval_on_a_borrower_replaces_its_earlier_one() {
    let with_help: Pages = &[("home", 0), ("cart", 0), ("help", 0)];
    for (first, reworked, is_entitled) in [(HOME, HOME_AGAIN, true), (HOME, FIRST, false), (with_help, FIRST, false)] {
        let mut main = main_branch().await;
        let mut pull = approved_pull(&main, "pull", first).await;
        pull.run(reworked).await;
        pull.approve_for_lender(approval("b", 2, &[]), is_entitled).await;
        assert_eq!(main.run(first).await.verdict, Some(Fail));
    }
}

#[tokio::test]
async fn a_borrower_can_return_to_its_earlier_look_and_its_author_can_approve_that_again() {
    let mut main = main_branch().await;
    let mut pull = approved_pull(&main, "pull", HOME).await;
    for (run, pages, is_entitled) in [(2, HOME_AGAIN, true), (3, HOME, true), (4, HOME, false)] {
        pull.run(pages).await;
        pull.approve_for_lender(approval(&run.to_string(), run, &[]), is_entitled).await;
    }
    assert_eq!([main.run(HOME_AGAIN).await.verdict, main.run(HOME).await.verdict], [Some(Fail), Some(Pass)]);
}

#[tokio::test]
async fn an_offer_only_warns_once_the_lenders_shot_has_changed_and_can_be_withdrawn() {
    let noisy: Pages = &[("home", 1), ("cart", 0)];
    for (between, named, verdict) in [(HOME_AGAIN, &[][..], Warn), (noisy, &[][..], Pass), (FIRST, &["home"][..], Fail)]
    {
        let mut main = main_branch().await;
        approved_pull(&main, "pull", HOME).await;
        main.run(between).await;
        main.approve(approval("own", 2, named)).await.unwrap();
        assert_eq!(main.run(HOME).await.verdict, Some(verdict));
    }
}

#[tokio::test]
async fn a_return_that_one_of_the_lenders_approvers_rejects_on_a_borrower_blocks_the_lender() {
    for (is_entitled, verdict) in [(true, Fail), (false, Warn)] {
        let mut main = main_branch().await;
        main.approve(approval("first", 1, &[])).await.unwrap();
        main.run(HOME).await;
        main.approve(approval("a", 2, &[])).await.unwrap();
        let mut pull = main.borrower();
        let back = pull.run(FIRST).await;
        let said = pull.approve_for_lender(rejection(&back, "home"), is_entitled).await;
        assert_eq!((main.run(FIRST).await.verdict, said.is_none()), (Some(verdict), is_entitled));
    }
}

#[tokio::test]
async fn an_approver_who_is_shown_no_change_is_told_which_run_to_approve() {
    for proposed in [HOME, &[("cart", 0)]] {
        let mut main = main_branch().await;
        let mut pull = main.borrower();
        pull.run(proposed).await;
        pull.approve_for_lender(approval("author", 1, &[]), false).await;
        pull.run(proposed).await;
        let said = pull.approve_for_lender(approval("a", 2, &[]), true).await.unwrap();
        assert!(said.ends_with("approve the run that first showed it."), "{said}");
        assert_eq!(main.run(proposed).await.verdict, Some(Fail));
        pull.approve_for_lender(approval("b", 1, &[]), true).await;
        assert_eq!(main.run(proposed).await.verdict, Some(Pass));
    }
}

#[tokio::test]
async fn a_borrower_knows_nothing_of_other_borrowers_or_of_another_namespaces_latest_run() {
    let main = main_branch().await;
    approved_pull(&main, "one", HOME).await;
    let mut other = main.borrower_named("two");
    let run = other.run(HOME).await;
    assert_eq!((run.verdict, run.notes), (Some(Fail), vec![]));

    let scope = Scope::of_key("pr-7", "shop");
    (other.order.scope, other.order.snapshot_scope) = (scope.clone(), scope);
    other.order.spec.baseline.compare_to = serde_json::from_value(json!("Previous")).unwrap();
    assert!(other.run(HOME).await.error.unwrap().message.contains("lends only its approved baseline"));
}
