use super::*;
use crate::{
    base::Reason,
    evidence::{
        Widths,
        manifest::{Expectation, FailedRequest, PageInfo, StepOutcome},
        panel::{Criterion, Fulfilment},
        proof::Claim,
        run::State,
        settings::PageSettings,
    },
};

fn shop() -> Series {
    let mut review = Series::of(&["home", "cart"], json!({}));
    let settings = PageSettings { layout: true, accessibility: true, full_page: true, ..PageSettings::default() };
    let info = |name: &str| PageInfo { name: name.into(), description: None, settings: Some(settings.clone()) };
    review.manifest.pages = vec![info("cart"), info("home")];
    review
}

fn cart(review: &mut Series) -> &mut PageSettings {
    review.manifest.pages[0].settings.as_mut().unwrap()
}

fn on_cart(rule: &str) -> Finding {
    finding(rule, Severity::High, "cart")
}

/// `fixed`, or why the only earlier issue was not checked.
fn fate(run: &Run) -> &str {
    match (&run.fixed[..], &run.unchecked[..]) {
        ([_], []) => "fixed",
        ([], [issue]) => &issue.reason,
        other => panic!("{other:?}"),
    }
}

/// `found` is gone from a run after `change`, and then from one without it.
#[track_caller]
fn assert_unchecked(mut review: Series, found: &Finding, change: impl FnOnce(&mut Series), reason: &str) {
    review.run(std::slice::from_ref(found));
    let before = (review.manifest.clone(), review.policy.clone(), review.panel.clone(), review.searched_log);
    change(&mut review);
    let run = review.run(&[]);
    assert!(fate(&run).contains(reason), "{}", fate(&run));
    (review.manifest, review.policy, review.panel, review.searched_log) = before;
    assert_eq!(fate(&review.run(&[])), "fixed");
}

/// Makes `cart` a flow with these steps, which ends at the one named `failing`.
fn walk(review: &mut Series, steps: &[&str], failing: Option<&str>) {
    cart(review).steps = Some(steps.len() as u32);
    review.manifest.shots.retain(|shot| shot.page != "cart");
    for (number, &step) in (1..).zip(steps) {
        let error = (failing == Some(step)).then(|| "no such element".to_owned());
        let action = Some(StepOutcome { description: step.into(), error, ..StepOutcome::default() });
        review.manifest.shots.push(Shot {
            id: format!("cart--step-{number}"),
            step: Some(number),
            action,
            ..shot("cart")
        });
        if failing == Some(step) {
            break;
        }
    }
}

fn at_step(rule: &str, step: u32) -> Finding {
    let mut found = Finding { category: Category::Runtime, weight: Weight::Blocking, ..on_cart(rule) };
    found.occurrences[0].shot = format!("cart--step-{step}");
    found
}

#[test]
fn an_issue_is_not_fixed_by_capturing_or_checking_less() {
    let check = |rule, change: fn(&mut Series), reason| assert_unchecked(shop(), &on_cart(rule), change, reason);
    check("contrast", |it| it.manifest.selection = Some(vec!["home".into()]), "left out");
    check("contrast", |it| it.manifest.shots.truncate(1), "page is no longer captured");
    check("contrast", |it| it.manifest.shots[1].id = "cart-desktop".into(), "viewport");
    check("contrast", |it| it.manifest.shots[1].viewport.width = 414, "viewport");
    check("contrast", |it| it.manifest.error = Some(Failure::new(Reason::Timeout, "too slow")), "no verdict");
    check("contrast", |it| cart(it).path = "/other".into(), "another path");
    check("contrast", |it| cart(it).locale = "de-DE".into(), "locale");
    check("contrast", |it| it.manifest.browser.name = "firefox".into(), "browser");
    check("tap-target", |it| it.manifest.shots[1].viewport.touch = true, "viewport");
    check("contrast", |it| cart(it).full_page = false, "Less of its page");
    check("contrast", |it| cart(it).element = Some("nav".into()), "Less of its page");
    check("contrast", |it| cart(it).dismiss = vec!["#close".into()], "dismissed");
    check("contrast", |it| cart(it).layout = false, "its check");
    check("axe/label", |it| cart(it).accessibility = false, "its check");
    check("error-page", |it| cart(it).expect_status = Some(500), "its check");
    check("broken-image", |it| cart(it).allowed_hosts = Some(Vec::new()), "Fewer hosts");
    check(
        "wrapping",
        |it| it.policy = from_value(json!({"rules": [{"name": "w*", "enabled": false}]})).unwrap(),
        "off",
    );

    let searching = Series { searched_log: true, ..shop() };
    assert_unchecked(searching, &on_cart("server-exception"), |it| it.searched_log = false, "log");

    let mut expecting = shop();
    let selector = "header > span.price".into();
    expecting.manifest.shots[1].expectations =
        vec![Expectation { selector, expect_visible: true, ..Default::default() }];
    assert_unchecked(
        expecting,
        &on_cart("expect-visible"),
        |it| it.manifest.shots[1].expectations.clear(),
        "its check",
    );

    let (mut sweeping, mut swept) = (shop(), on_cart("collision"));
    (cart(&mut sweeping).sweep, sweeping.manifest.shots[1].sweep) =
        (Some(Widths { min: 320, max: 900 }), Some("s".into()));
    swept.occurrences[0].image = Some("sweep.png".into());
    assert_unchecked(sweeping, &swept, |it| cart(it).sweep = Some(Widths { min: 400, max: 900 }), "swept");
}

#[test]
fn an_error_page_fixes_nothing_that_was_on_the_page() {
    let mut review = shop();
    review.run(&[on_cart("contrast")]);
    let error_page = Finding { weight: Weight::Disproves(Claim::Application), ..on_cart("error-page") };
    assert!(fate(&review.run(&[error_page])).contains("shows an error"));
    assert_eq!(review.run(&[]).fixed.len(), 2);
}

#[test]
fn a_request_that_still_fails_is_not_fixed_when_another_finding_explains_it() {
    let (mut review, mut found) = (shop(), on_cart("failed-request"));
    let failed = |url: &str| vec![FailedRequest { url: url.into(), status: Some(500), ..Default::default() }];
    found.occurrences[0].detail = Some("POST http://one/pay answered 500".into());
    review.manifest.shots[1].requests = failed("http://one/pay?n=1");
    review.run(&[found]);
    review.manifest.shots[1].requests = failed("http://two/pay?n=2");
    assert!(fate(&review.run(&[])).contains("another finding"));
    review.manifest.shots[1].requests.clear();
    assert_eq!(fate(&review.run(&[])), "fixed");
}

#[test]
fn only_the_reviewer_that_found_an_issue_can_call_it_fixed() {
    let judged = || Series { panel: panel(Some(90), true), ..shop() };
    let claim = Finding { reviewer: "ux-critic".into(), ..on_cart("review/layout") };
    assert_unchecked(judged(), &claim, |it| it.panel = None, "no review");
    assert_unchecked(judged(), &claim, |it| it.panel = panel(None, true), "no review");
    let narrow = |it: &mut Series| it.panel.as_mut().unwrap().reviews[0].unseen_pages = vec!["cart".into()];
    assert_unchecked(judged(), &claim, narrow, "not shown");

    let mut review = judged();
    review.run(std::slice::from_ref(&claim));
    let measured = Finding { agreed_by: vec!["ux-critic".into()], ..on_cart("collision") };
    assert!(fate(&review.run(&[measured])).contains("another finding"));

    let mut review = judged();
    let met = Criterion { text: "header".into(), status: Fulfilment::Met, shot: None, explanation: String::new() };
    review.panel.as_mut().unwrap().criteria = vec![met];
    let unmet = Finding { rule: "criterion".into(), occurrences: Vec::new(), ..claim };
    assert_unchecked(review, &unmet, |it| it.panel.as_mut().unwrap().criteria.clear(), "criterion");
}

#[test]
fn an_issue_at_a_step_is_fixed_only_once_that_step_has_run() {
    const STEPS: [&str; 3] = ["next", "fill", "next"];
    let flow = || {
        let mut review = shop();
        walk(&mut review, &STEPS, None);
        review
    };
    assert_unchecked(flow(), &at_step("console-error", 3), |it| walk(it, &STEPS, Some("fill")), "stopped before");
    assert_unchecked(flow(), &at_step("console-error", 2), |it| walk(it, &STEPS, Some("fill")), "stopped before");
    assert_unchecked(flow(), &at_step("console-error", 2), |it| walk(it, &["next", "next"], None), "step is no longer");

    let mut review = flow();
    review.run(&[at_step("console-error", 2)]);
    walk(&mut review, &["hover", "next", "fill"], None);
    assert_eq!(fate(&review.run(&[])), "fixed");
}

#[test]
fn a_failed_step_can_be_excused_only_if_it_is_the_last() {
    let excuses = [
        json!({"waivers": [{"rule": "failed-step", "reason": "Known"}]}),
        json!({"waivers": [{"page": "cart", "reason": "Known"}]}),
        json!({"rules": [{"name": "failed-step", "enabled": false}]}),
        json!({"rules": [{"name": "*", "severity": "low"}]}),
        json!({"gate": {"newOnly": true}}),
    ];
    for (policy, (step, number)) in excuses.iter().flat_map(|policy| [(policy, ("fill", 1)), (policy, ("pay", 2))]) {
        let (mut review, failed) = (shop(), at_step("failed-step", number));
        review.policy = from_value(policy.clone()).unwrap();
        let elements = failed.occurrences.iter().filter_map(Accepted::element_of).collect();
        let (fingerprint, pages) = (fingerprint(&failed), vec!["cart".into()]);
        review.accepted = vec![Accepted { fingerprint, severity: failed.severity, pages, elements }];
        walk(&mut review, &["fill", "pay"], Some(step));
        assert_eq!(review.run(&[failed]).verdict == Some(Verdict::Fail), step == "fill", "{policy} at {step}");
    }
}

#[test]
fn an_issue_that_was_not_checked_comes_back_open_or_is_fixed_page_by_page() {
    let both = [on_cart("contrast"), finding("contrast", Severity::High, "home")];
    let mut review = shop();
    let mut only = |page: &str, findings: &[Finding]| {
        review.manifest.selection = (!page.is_empty()).then(|| vec![page.into()]);
        review.run(findings)
    };
    assert_eq!(only("", &both).issues[0].state(), State::New);
    for _ in 0..3 {
        let run = only("home", &[]);
        assert_eq!((run.unchecked[0].since_run, &run.unchecked[0].pages[..]), (2, &["cart".to_owned()][..]));
        assert!(run.summary.ends_with("(1 not checked)."), "{}", run.summary);
    }
    let back = only("", &both);
    assert_eq!((back.issues[0].id.as_str(), back.issues[0].state(), back.unchecked.len()), ("VIS-001", State::Open, 0));
    assert_eq!(only("cart", &both[..1]).issues[0].state(), State::Open);
    assert_eq!(only("cart", &[]).unchecked[0].pages, ["home"]);
    assert_eq!(fate(&only("home", &[])), "fixed");
    assert_eq!(only("", &[]).counts, Default::default());
}

#[test]
fn an_issue_of_a_removed_page_is_listed_for_twenty_runs_and_never_as_fixed() {
    let mut review = shop();
    review.run(&[on_cart("contrast")]);
    review.manifest.shots.truncate(1);
    let counts: Vec<_> = (0..250).map(|_| review.run(&[]).counts).collect();
    assert_eq!(counts.iter().position(|counts| counts.unchecked == 0), Some(20));
    assert!(counts.iter().all(|counts| counts.fixed == 0));
}

#[test]
fn judging_a_run_again_gives_the_same_states() {
    let mut review = shop();
    review.run(&[on_cart("contrast"), finding("wrapping", Severity::Low, "home")]);
    review.manifest.selection = Some(vec!["home".into()]);
    let found = [finding("collision", Severity::High, "home")];
    let (first, registry) = (review.run(&found), review.registry.clone());
    review.history.pop();
    assert_eq!((first.counts.new, first.counts.fixed, first.counts.unchecked), (1, 1, 1));
    assert_eq!((review.run(&found), &review.registry), (first, &registry));
}

#[test]
fn an_issue_that_was_stored_with_only_its_pages_has_the_same_life_cycle() {
    let mut review = shop();
    let known = json!({
        "id": "VIS-007", "first_run": 0, "open_since": 0, "fixed_in": null, "reviewer": "inspector",
        "rule": "contrast", "severity": "high", "description": "Faint", "pages": ["cart"],
    });
    review.registry = from_value(json!({"issued": 7, "known": {"f1": known}})).unwrap();
    cart(&mut review).hide = vec!["#total".into()];
    assert!(fate(&review.run(&[])).contains("hidden"));
    cart(&mut review).hide.clear();
    assert_eq!(review.run(&[]).fixed[0].id, "VIS-007");
}
