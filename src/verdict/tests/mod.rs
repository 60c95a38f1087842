mod fix_loop;
mod life_cycle;

use serde_json::{Value, from_value, json};

use super::*;
use crate::{
    base::Reason,
    evidence::{
        Category, Occurrence, Rect, Severity, Shot, Weight,
        manifest::{PageFailure, Viewport},
        panel::{Panel, Review},
        run::ScoreRow,
    },
};

fn shot(page: &str) -> Shot {
    let viewport = Viewport { name: "mobile".into(), width: 375, height: 667, ..Viewport::default() };
    Shot { id: format!("{page}-mobile"), page: page.into(), viewport, ..Shot::default() }
}

fn finding(rule: &str, severity: Severity, page: &str) -> Finding {
    Finding {
        reviewer: INSPECTOR.into(),
        rule: rule.into(),
        cause: "header".into(),
        category: Category::Layout,
        severity,
        weight: Weight::BySeverity,
        description: format!("{rule} on {page}"),
        measurement: None,
        recommendation: "Mend it.".into(),
        agreed_by: Vec::new(),
        occurrences: vec![Occurrence::at(&shot(page), "header > span.price", Rect::new(300.0, 10.0, 60.0, 20.0))],
    }
}

/// A review that keeps its registry and history from one run to the next.
#[derive(Default)]
struct Series {
    manifest: Manifest,
    policy: Policy,
    accepted: Vec<Accepted>,
    panel: Option<Panel>,
    registry: Registry,
    history: Vec<ScoreRow>,
    searched_log: bool,
}

impl Series {
    fn of(pages: &[&str], policy: Value) -> Self {
        let manifest = Manifest { shots: pages.iter().copied().map(shot).collect(), ..Manifest::default() };
        Self { manifest, policy: from_value(policy).unwrap(), ..Self::default() }
    }

    fn run(&mut self, findings: &[Finding]) -> Run {
        let mut run = Run {
            run: self.history.len() as u32 + 1,
            started_at: "2027-03-01T23:00:00Z".parse().unwrap(),
            history: self.history.clone(),
            panel: self.panel.clone(),
            ..Run::default()
        };
        let case = Case {
            returned: &[],
            manifest: &self.manifest,
            findings,
            policy: &self.policy,
            accepted: &self.accepted,
            only: &[],
            skipped: &[],
            searched_log: self.searched_log,
            memory: None,
            layout: &|_| Default::default(),
        };
        judge(&mut run, &case, &mut self.registry);
        self.history.push(ScoreRow::from(&run.summarize()));
        run
    }
}

fn verdict(policy: Value, findings: &[Finding]) -> Option<Verdict> {
    Series::of(&["home", "cart"], policy).run(findings).verdict
}

fn panel(score: Option<u8>, optional: bool) -> Option<Panel> {
    let error = score.is_none().then(|| Failure::new(Reason::ModelRefused, "it refused"));
    let review = Review { reviewer: "ux-critic".into(), score, spread: Some(4), optional, error, ..Review::default() };
    Some(Panel { reviews: vec![review], ..Panel::default() })
}

#[test]
fn pass_means_no_finding_and_warn_means_none_that_blocks() {
    let medium = [finding("wrapping", Severity::Medium, "home")];
    assert_eq!(verdict(json!({}), &[]), Some(Verdict::Pass));
    assert_eq!(verdict(json!({}), &medium), Some(Verdict::Warn));
    assert_eq!(verdict(json!({}), &[finding("collision", Severity::High, "home")]), Some(Verdict::Fail));
    assert_eq!(verdict(json!({"gate": {"failOn": "medium"}}), &medium), Some(Verdict::Fail));
}

#[test]
fn what_was_not_reviewed_has_no_verdict() {
    assert_eq!(Series::of(&[], json!({})).run(&[]).error.unwrap().reason, Reason::NothingCaptured);

    let mut review = Series::of(&["home"], json!({}));
    review.panel = panel(None, true);
    assert_eq!(review.run(&[]).verdict, Some(Verdict::Pass));
    review.panel = panel(None, false);
    assert_eq!(review.run(&[]).verdict, None);

    review.panel = None;
    review.manifest.failures.push(PageFailure {
        visit: None,
        page: "cart".into(),
        reason: Reason::named("LoggedOut"),
        message: String::new(),
        file: None,
    });
    let run = review.run(&[]);
    assert_eq!((run.verdict, run.score, run.error.unwrap().reason.as_str()), (None, None, "LoggedOut"));
}

#[test]
fn one_cause_on_many_pages_is_one_issue_whatever_the_order() {
    let mut findings = vec![
        finding("collision", Severity::Medium, "home"),
        finding("collision", Severity::High, "cart"),
        finding("contrast", Severity::High, "home"),
        finding("wrapping", Severity::Low, "home"),
    ];
    let run = Series::of(&["home", "cart"], json!({})).run(&findings);
    findings.reverse();
    assert_eq!(run, Series::of(&["home", "cart"], json!({})).run(&findings));
    let first = &run.issues[0];
    assert_eq!(
        (run.issues.len(), first.id.as_str(), first.severity, first.occurrences.len()),
        (3, "VIS-001", Severity::High, 2)
    );
    assert_eq!(first.screenshot_region, "top right of cart at mobile (375 px), and on 1 more page");
    assert_eq!(run.pass_if_fixed, ["VIS-001", "VIS-002"]);
    assert_eq!(run.summary, "Fail: 2 blocking of 3 issues in 2 shots of 2 pages.");
}

#[test]
fn an_issue_keeps_its_id_while_it_is_new_there_fixed_and_back() {
    let (old, young) = (finding("wrapping", Severity::Low, "home"), finding("collision", Severity::High, "home"));
    let mut review = Series::of(&["home"], json!({}));
    let states = |run: &Run| run.issues.iter().map(|issue| format!("{} {}", issue.id, issue.new)).collect::<Vec<_>>();
    assert_eq!(states(&review.run(std::slice::from_ref(&old))), ["VIS-001 true"]);
    assert_eq!(states(&review.run(&[old.clone(), young.clone()])), ["VIS-002 true", "VIS-001 false"]);
    assert_eq!(review.run(std::slice::from_ref(&young)).fixed[0].id, "VIS-001");
    let back = review.run(&[old, young]);
    assert_eq!((states(&back), back.fixed.len()), (vec!["VIS-002 false".into(), "VIS-001 true".into()], 0));
}

#[test]
fn an_issue_on_a_page_that_was_left_out_is_not_fixed() {
    let defect = [finding("collision", Severity::High, "cart")];
    let mut review = Series::of(&["home", "cart"], json!({}));
    review.run(&defect);
    review.manifest.selection = Some(vec!["home".into()]);
    let subset = review.run(&[]);
    assert_eq!((subset.fixed.len(), subset.partial, subset.scores[0].delta), (0, true, None));
    review.manifest.selection = None;
    let whole = review.run(&defect);
    assert_eq!((whole.issues[0].new, whole.scores[0].delta), (false, Some(0)));
}

#[test]
fn a_waiver_covers_only_its_own_places_until_its_last_day() {
    let both = [finding("contrast", Severity::High, "home"), finding("contrast", Severity::High, "cart")];
    let waived = |mut waiver: Value| {
        waiver["reason"] = "Known".into();
        Series::of(&["home", "cart"], json!({"waivers": [waiver]})).run(&both)
    };
    assert_eq!(waived(json!({"rule": "contrast", "page": "home"})).verdict, Some(Verdict::Fail));
    let run = waived(json!({"rule": "contrast", "until": "2027-03-01"}));
    assert_eq!((run.verdict, run.score, run.issues[0].standing), (Some(Verdict::Pass), Some(100), Standing::Waived));
    let run = waived(json!({"rule": "contrast", "until": "2027-02-28"}));
    assert_eq!((run.verdict, run.notes[0].contains("expired on 2027-02-28")), (Some(Verdict::Fail), true));
    assert_eq!(waived(json!({"fingerprint": fingerprint(&both[0])})).verdict, Some(Verdict::Pass));
    for (selector, covered) in [(".price", true), ("header", true), (".pri", false), ("price", false), ("head", false)]
    {
        assert_eq!(waived(json!({"selector": selector})).counts.waived == 1, covered, "{selector}");
    }
    assert!(waived(json!({"rule": "contast"})).notes[0].contains("matches no finding"));
}

#[test]
fn rules_can_be_switched_off_or_graded_again() {
    let axe = [finding("axe/label", Severity::High, "home")];
    let off = json!({"name": "axe/*", "enabled": false});
    assert_eq!(verdict(json!({"rules": [off]}), &axe), Some(Verdict::Pass));
    assert_eq!(verdict(json!({"rules": [off, {"name": "axe/label", "severity": "low"}]}), &axe), Some(Verdict::Warn));
}

#[test]
fn new_only_excuses_an_accepted_finding_until_it_spreads_or_worsens() {
    let known = finding("collision", Severity::High, "home");
    let mut review = Series::of(&["home", "cart"], json!({"gate": {"newOnly": true}}));
    for _rerun in 0..2 {
        assert_eq!(review.run(std::slice::from_ref(&known)).verdict, Some(Verdict::Fail));
    }
    review.accepted = vec![Accepted {
        fingerprint: fingerprint(&known),
        severity: Severity::High,
        pages: vec!["home".into()],
        elements: known.occurrences.iter().filter_map(Accepted::element_of).collect(),
    }];
    let mut elsewhere = known.clone();
    elsewhere.occurrences[0].selector = Some("button#pay".into());
    assert_eq!(review.run(&[elsewhere]).verdict, Some(Verdict::Fail));
    assert_eq!(review.run(std::slice::from_ref(&known)).verdict, Some(Verdict::Warn));
    assert_eq!(review.run(&[finding("collision", Severity::Critical, "home")]).verdict, Some(Verdict::Fail));
    assert_eq!(review.run(&[known, finding("collision", Severity::High, "cart")]).verdict, Some(Verdict::Fail));
}

#[test]
fn weight_and_fail_on_change_overrule_severity() {
    let weighed = |weight, severity| Finding { weight, ..finding("claim", severity, "home") };
    assert_eq!(verdict(json!({}), &[weighed(Weight::Blocking, Severity::Low)]), Some(Verdict::Fail));
    let unverified_beside_true =
        [weighed(Weight::Unverified, Severity::Critical), weighed(Weight::BySeverity, Severity::Low)];
    assert_eq!(verdict(json!({}), &unverified_beside_true), Some(Verdict::Warn));
    let change = [finding("visual-change", Severity::Medium, "home")];
    assert_eq!(verdict(json!({"gate": {"failOn": "low"}}), &change), Some(Verdict::Warn));
    assert_eq!(verdict(json!({"gate": {"failOnChange": true}}), &change), Some(Verdict::Fail));
}

#[test]
fn more_pages_of_the_same_quality_score_the_same() {
    let score = |pages: &[&str]| {
        let each =
            pages.iter().flat_map(|page| [finding("a", Severity::High, page), finding(page, Severity::Medium, page)]);
        Series::of(pages, json!({})).run(&each.collect::<Vec<_>>()).score
    };
    assert_eq!((score(&["home"]), score(&["home", "cart", "help"])), (Some(76), Some(76)));
}

#[test]
fn a_model_score_below_the_minimum_fails_and_a_change_within_its_spread_is_noise() {
    let mut review = Series::of(&["home"], json!({}));
    review.panel = panel(Some(72), false);
    assert_eq!(review.run(&[]).verdict, Some(Verdict::Pass));
    review.panel = panel(Some(69), false);
    let run = review.run(&[]);
    assert_eq!((run.verdict, run.scores[1].delta, run.scores[1].noise), (Some(Verdict::Fail), Some(-3), true));
    assert_eq!(run.blockers, ["ux-critic gave 69, below the minimum of 70"]);
}
