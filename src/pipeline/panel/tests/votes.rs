//! Which claims are one finding, what they must cite, and the score.

use super::*;
use crate::evidence::run::Standing;

const CART: (&str, &[&str]) = ("cart", &["Total 12", "Tea 10", "Cake 5"]);

#[tokio::test]
async fn samples_that_name_one_defect_differently_still_agree() {
    let content = |quote, changes| claim("cart", quote, changes);
    let categories = ["wrong_data", "content", "layout"].map(|it| content("Total 12", json!({"category": it})));
    let by_criterion = ["Total 12", "Tea 10", "Cake 5"].map(|quote| content(quote, json!({"criterion": "c1"})));
    let crossed = [("Total 12", "Tea 10"), ("Tea 10", "Total 12"), ("Cake 5", "Total 12")];
    let crossed = crossed.map(|(quote, other)| content(quote, json!({"other_quote": other})));
    let scattered = ["Total 12", "Tea 10", "Cake 5"].map(|quote| content(quote, json!({})));
    for (claims, issues) in [(categories, 1), (by_criterion, 1), (crossed, 1), (scattered, 3)] {
        let mut shop = Shop::of(json!({"samples": 3, "criteria": ["It sums."]}), &[CART]).await;
        let script =
            move |asked: &Asked, _: &str| match claims.get(asked.number).filter(|_| !asked.text.contains("Rule on")) {
                Some(claim) => json!({"findings": [claim]}),
                None => json!({"rulings": [{"criterion": "c1", "explanation": "", "shot": "cart", "status": "met"}]}),
            };
        let run = shop.run(script).await;
        assert_eq!((run.counts.blocking, run.issues.len()), (1, issues), "{:?}", run.issues);
        let again = shop.run(nothing).await;
        assert_eq!((again.counts.blocking, again.issues.len(), again.counts.new), (1, issues, 0));
    }
}

#[tokio::test]
async fn a_small_remark_on_an_element_is_no_vote_against_a_grave_defect() {
    let mut shop = Shop::of(json!({"samples": 3}), &[CART]).await;
    let script = |asked: &Asked, _: &str| {
        let on = |next: usize, changes| claim("cart", CART.1[(asked.number + next) % 3], changes);
        json!({"findings": [on(0, json!({})), on(1, json!({"severity": "low"}))]})
    };
    assert_eq!(shop.run(script).await.counts.blocking, 1);
}

#[tokio::test]
async fn a_second_defect_of_one_element_is_kept_and_ruled_on_with_the_first() {
    let mut shop = Shop::of(json!({}), &[CART]).await;
    let both = ["No way back.", "No way to pay."].map(|it| claim("cart", "Total 12", json!({"description": it})));
    shop.run(move |_, _| json!({"findings": both})).await;
    shop.edit("cart", 0, "Total 13");
    shop.run(rules("open")).await;
    assert!(shop.asked()[0].text.contains(r#""No way back." "No way to pay.""#), "{}", shop.asked()[0].text);
}

#[tokio::test]
async fn what_one_sample_of_three_sees_is_at_most_medium() {
    let mut shop = Shop::of(json!({"samples": 3}), &[CART]).await;
    let once = |asked: &Asked, _: &str| json!({"findings": Vec::from_iter((asked.number == 0).then(|| claim("cart", "Tea 10", json!({}))))});
    assert_eq!(states(&shop.run(once).await), ["VIS-001 medium new"]);
}

#[tokio::test]
async fn one_selector_on_two_pages_is_two_findings_but_three_reviewers_or_a_shared_header_make_one() {
    let reviewers = ["ux-critic", "product-qa", "ceo-reviewer"].map(|name| json!({"name": name}));
    let mut shop =
        Shop::of(json!({"reviewers": reviewers}), &[("home", &["nav Shpo", "Oops"]), ("cart", &["nav Shpo", "Oops"])])
            .await;
    let script = |asked: &Asked, page: &str| {
        let category = json!({"category": if asked.system.contains("tester") { "runtime" } else { "content" }});
        json!({"findings": (["nav Shpo", "Oops"].map(|quote| claim(page, quote, category.clone())))})
    };
    let run = shop.run(script).await;
    let shapes = run.issues.iter().map(|issue| (issue.occurrences.len(), issue.agreed_by.len()));
    assert_eq!(Vec::from_iter(shapes), [(2, 2), (1, 2), (1, 2)]);
}

#[tokio::test]
async fn a_finding_needs_one_citation_that_checks_out() {
    for (quote, changes, places) in [
        ("Totl 99", json!({"element": "e1"}), Some(1)),
        ("Total 12", json!({"element": "e99"}), Some(1)),
        ("Total 12", json!({"other_shot": "pay", "other_quote": "Pay 15"}), Some(2)),
        ("Total 12", json!({"other_shot": "pay", "other_quote": "Pay 99"}), Some(1)),
        ("", json!({"absent": "a way to check out"}), Some(1)),
        ("", json!({"absent": "Tea 10"}), None),
        ("Total 12", json!({"shot": "the cart"}), Some(1)),
        ("Totl 99", json!({}), None),
        ("", json!({"file": "cart.js", "line": 1, "code": "total"}), None),
    ] {
        let mut shop = Shop::of(json!({}), &[CART, ("pay", &["Pay 15"])]).await;
        let issue = shop.run(finds("cart", claim("cart", quote, changes.clone()))).await.issues.remove(0);
        assert_eq!(
            (issue.standing == Standing::Blocking).then_some(issue.occurrences.len()),
            places,
            "{quote} {changes}"
        );
    }
}

#[tokio::test]
async fn the_worst_page_is_the_score_and_the_headline() {
    let names = Vec::from_iter((0..30).map(|number| format!("p{number}")));
    let mut shop = Shop::of(json!({}), &Vec::from_iter(names.iter().map(|name| (name.as_str(), &["Text"][..])))).await;
    let run =
        shop.run(|_, page| json!({"score": if ["p3", "p9", "p17", "p25"].contains(&page) { 20 } else { 85 }})).await;
    assert_eq!((run.score, run.scores[0].score, run.scores[1].score), (Some(20), 100, 20));
    assert_eq!(run.blockers, ["ux-critic gave 20, below the minimum of 70 (p17 20, p25 20, p3 20, p9 20)"]);
}
