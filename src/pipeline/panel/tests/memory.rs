//! What becomes of an open finding.

use super::*;

async fn failing(spec: Value) -> Shop {
    let mut shop =
        Shop::of(spec, &[("home", &["Welcome", "at 10:00"]), ("cart", &["Total 12", "Offer A", "at 10:00"])]).await;
    assert_eq!(states(&shop.run(finds("cart", claim("cart", "Total 12", json!({})))).await), ["VIS-001 high new"]);
    shop
}

#[tokio::test]
async fn nothing_is_cleared_or_lowered_while_its_pixels_are_unchanged() {
    let mut shop = failing(json!({})).await;
    shop.edit("home", 0, "Hello");
    assert!(fails(&shop.run(rules("fixed")).await));

    shop.edit("cart", 1, "Offer B");
    let run = shop.run(rules("fixed")).await;
    assert!(shop.asked()[0].text.contains("- VIS-001 (high, cart e1): \"It is wrong.\""));
    assert_eq!(states(&run), ["VIS-001 high open"]);
    assert!(run.panel.unwrap().notes[0].contains("ruled VIS-001 fixed, but"));

    shop.spec["model"]["name"] = "another".into();
    let milder = finds("cart", claim("cart", "Total 12", json!({"severity": "low", "category": "typography"})));
    assert_eq!(states(&shop.run(milder).await), ["VIS-001 high open"]);
}

#[tokio::test]
async fn a_finding_is_fixed_only_by_a_ruling_and_comes_back_with_its_id() {
    let mut shop = failing(json!({})).await;
    shop.edit("cart", 0, "Total 13");
    assert_eq!(states(&shop.run(rules("open")).await), ["VIS-001 high open"]);
    shop.edit("cart", 0, "Total 15");
    let run = shop.run(rules("fixed")).await;
    assert_eq!((states(&run), fails(&run)), (vec!["VIS-001 fixed".into()], false));

    // The stored answer about this state holds only a ruling, and the finding is no longer open.
    shop.edit("cart", 0, "Total 13");
    assert_eq!((states(&shop.run(nothing).await), shop.asked().len()), (vec!["VIS-001 high new".into()], 0));
}

#[tokio::test]
async fn silence_is_not_checked_and_goes_on_blocking() {
    let mut shop = failing(json!({})).await;
    shop.edit("cart", 0, "Total 13");
    let run = shop.run(nothing).await;
    assert!(fails(&run) && shop.asked()[1].text.contains("no ruling on VIS-001"));
    assert_eq!(states(&run), ["VIS-001 high open", "VIS-001 not checked"]);

    shop.spec["gate"] = json!({"failOn": "critical"});
    assert_eq!(states(&shop.run(rules("unsure")).await), ["VIS-001 not checked"]);
    assert_eq!(states(&shop.run(rules("fixed")).await), ["VIS-001 fixed"]);
}

#[tokio::test]
async fn an_optional_reviewer_that_fails_takes_no_finding_with_it() {
    let mut shop = failing(json!({"reviewers": [{"name": "ux-critic", "optional": true}]})).await;
    shop.edit("cart", 1, "Offer B");
    let run = shop.run(|_, _| json!({"score": 101})).await;
    assert!(fails(&run) && run.panel.unwrap().reviews[0].error.is_some());
}

#[tokio::test]
async fn it_takes_most_samples_of_every_reviewer_who_found_it_to_clear_a_finding() {
    let mut shop = failing(json!({"samples": 3, "reviewers": [{"name": "ux-critic"}, {"name": "product-qa"}]})).await;
    let fixed_for = |testers: usize| {
        move |asked: &Asked, page: &str| {
            let is_fixed = asked.system.contains("interaction designer") || asked.number < testers;
            rules(if is_fixed { "fixed" } else { "open" })(asked, page)
        }
    };
    shop.edit("cart", 0, "Total 13");
    assert_eq!(states(&shop.run(fixed_for(1)).await), ["VIS-001 high open"]);
    shop.edit("cart", 0, "Total 15");
    assert_eq!(states(&shop.run(fixed_for(2)).await), ["VIS-001 fixed"]);
    // The sample that disagreed does not bring it back.
    assert_eq!((states(&shop.run(nothing).await).len(), shop.asked().len()), (0, 0));
}

#[tokio::test]
async fn a_wrong_date_is_looked_at_again_when_the_date_changes() {
    let mut shop = Shop::of(json!({}), &[("cart", &["at 25:00"])]).await;
    shop.run(finds("cart", claim("cart", "at 25:00", json!({"category": "wrong_data"})))).await;
    shop.edit("cart", 0, "at 15:00");
    assert_eq!(states(&shop.run(rules("fixed")).await), ["VIS-001 fixed"]);
}

#[tokio::test]
async fn an_unverified_claim_that_is_not_repeated_is_not_called_fixed() {
    let mut shop = Shop::of(json!({}), &[("cart", &["Total 12"])]).await;
    assert!(!fails(&shop.run(finds("cart", claim("cart", "Free shipping", json!({})))).await));
    shop.edit("cart", 0, "Total 13");
    assert_eq!(states(&shop.run(nothing).await), [""; 0]);
}

#[tokio::test]
async fn a_finding_of_the_first_release_keeps_its_id_and_its_waiver() {
    let (selector, digest) = ("body > main > p", crate::evidence::memory::digest);
    let fingerprint = digest("ux-critic", "review/content", selector);
    let known = json!({
        "id": "VIS-001", "first_run": 0, "open_since": 0, "fixed_in": null, "reviewer": "ux-critic",
        "rule": "review/content", "severity": "high", "description": "Wrong", "pages": ["cart"],
    });
    let mut shop = Shop::of(json!({}), &[("cart", &["Total 12"])]).await;
    shop.registry = from_value(json!({"issued": 1, "known": {&fingerprint: &known}})).unwrap();
    assert!(fails(&shop.run(nothing).await));
    let run = shop.run(finds("cart", claim("cart", "Total 12", json!({})))).await;
    assert_eq!((states(&run), &run.issues[0].fingerprint), (vec!["VIS-001 high open".into()], &fingerprint));

    let mut unverified = Shop::of(json!({}), &[("cart", &["Total 12"])]).await;
    unverified.registry = from_value(json!({"issued": 1, "known": {"f0": known}})).unwrap();
    assert!(!fails(&unverified.run(rules("open")).await));

    let waivers = json!({"waivers": [{"fingerprint": fingerprint, "reason": "Known"}]});
    let mut fresh = Shop::of(waivers, &[("cart", &["Total 12"])]).await;
    assert_eq!(fresh.run(finds("cart", claim("cart", "Total 12", json!({})))).await.counts.waived, 1);
}

#[tokio::test]
async fn a_reply_that_is_sent_back_for_a_ruling_loses_no_finding() {
    let mut shop = failing(json!({})).await;
    shop.edit("cart", 0, "Total 15");
    let script = |asked: &Asked, page: &str| match asked.number {
        0 => json!({"findings": [claim("cart", "Offer A", json!({}))]}),
        _ => rules("fixed")(asked, page),
    };
    assert_eq!(states(&shop.run(script).await), ["VIS-002 high new", "VIS-001 fixed"]);
}

#[tokio::test]
async fn a_reply_that_is_sent_back_for_a_ruling_is_no_second_chance_for_the_rest() {
    let mut shop = failing(json!({})).await;
    shop.edit("cart", 0, "Total 15");
    let script = |asked: &Asked, page: &str| match asked.number {
        0 => json!({"score": 40}),
        _ => rules("fixed")(asked, page),
    };
    let run = shop.run(script).await;
    assert_eq!((states(&run), run.score), (vec!["VIS-001 fixed".into()], Some(40)));
}

#[tokio::test]
async fn the_waiver_of_a_finding_does_not_excuse_a_graver_one_on_its_element() {
    for graver in [json!({"severity": "critical"}), json!({"category": "wrong_data"})] {
        let mut shop = Shop::of(json!({}), &[("cart", &["Total 12"])]).await;
        let first = shop.run(finds("cart", claim("cart", "Total 12", json!({})))).await;
        shop.spec["waivers"] = json!([{"fingerprint": first.issues[0].fingerprint, "reason": "Only its font"}]);
        assert!(!fails(&shop.run(nothing).await));
        shop.edit("cart", 0, "Total 99");
        let run = shop.run(finds("cart", claim("cart", "Total 99", graver))).await;
        assert!(fails(&run) && run.issues[0].recommendation.contains("another reason"));
        assert!(fails(&shop.run(nothing).await));
        shop.spec["waivers"][0]["reason"] = "Test data".into();
        assert!(!fails(&shop.run(nothing).await));
    }
}

#[tokio::test]
async fn a_wrong_sum_can_be_mended_by_a_figure_far_from_it() {
    let mut shop = Shop::of(json!({}), &[("cart", &["Tea 10", "Thanks", "Total 12"])]).await;
    shop.run(finds("cart", claim("cart", "Total 12", json!({"category": "wrong_data"})))).await;
    shop.edit("cart", 1, "Thank you");
    assert_eq!(states(&shop.run(rules("fixed")).await), ["VIS-001 high open"]);
    shop.edit("cart", 0, "Tea 12");
    assert_eq!(states(&shop.run(rules("fixed")).await), ["VIS-001 fixed"]);
}

#[tokio::test]
async fn a_finding_follows_its_element_to_another_selector() {
    let mut shop = Shop::of(json!({}), &[("cart", &["Tea", "Total 12"])]).await;
    shop.run(finds("cart", claim("cart", "Total 12", json!({})))).await;
    shop.shots[0].1.insert(0, "Sale".into());
    assert_eq!(states(&shop.run(rules("fixed")).await), ["VIS-001 high open"]);
    assert!(shop.asked()[0].text.contains("VIS-001 (high, cart e3)"));
}
