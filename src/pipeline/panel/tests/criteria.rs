//! The judge's rulings.

use super::*;

async fn shop(shots: &[(&str, &[&str])]) -> Shop {
    Shop::of(json!({"reviewers": [], "criteria": ["The totals agree."]}), shots).await
}

fn ruling(status: &str, shot: &str, changes: Value) -> Value {
    json!({"rulings": [with(json!({"criterion": "c1", "explanation": "As seen.", "shot": shot, "status": status}), changes)]})
}

fn elsewhere() -> Value {
    json!({"not_concerned": ["c1"]})
}

#[tokio::test]
async fn a_criterion_that_spans_pages_is_judged_with_them_together() {
    let mut shop = shop(&[("home", &["Welcome"]), ("cart", &["Total 12"]), ("pay", &["Pay 15"])]).await;
    let judge = |asked: &Asked, page: &str| match page {
        "home" => elsewhere(),
        "together" if asked.text.contains("\"Total 15\"") && asked.text.contains("\"Pay 15\"") => {
            ruling("met", "pay", json!({}))
        }
        "together" => ruling("missing", "pay", json!({})),
        _ => ruling("spans", "", json!({})),
    };
    assert_eq!(states(&shop.run(judge).await), ["VIS-001 high new"]);
    shop.edit("home", 0, "Hello");
    assert_eq!((fails(&shop.run(judge).await), shop.asked_pages()), (true, vec!["home".into()]));
    shop.edit("cart", 0, "Total 15");
    assert_eq!(states(&shop.run(judge).await), ["VIS-001 fixed"]);
    assert_eq!((shop.asked_pages(), shop.asked()[1].pictures), (vec!["cart".into(), "together".into()], 2));
}

#[tokio::test]
async fn one_that_needs_an_interaction_cannot_pass_until_a_flow_shows_it() {
    for status in ["needs_flow", "partial", "met"] {
        let mut shop = shop(&[("cart", &["Remove"])]).await;
        let judge = move |_: &Asked, page: &str| match page {
            "cart" => ruling(status, "cart", json!({"flow_to_add": "open the cart and click Remove"})),
            _ => ruling("met", "remove/1", json!({})),
        };
        let run = shop.run(judge).await;
        assert!(fails(&run) && run.issues[0].description.starts_with("Criterion not reviewed"), "{status}");
        assert!(run.issues[0].recommendation.ends_with("click Remove"));
        shop.shots.push(("remove/1".into(), vec!["Empty".into()]));
        assert_eq!(states(&shop.run(judge).await), ["VIS-001 fixed"]);
    }
}

#[tokio::test]
async fn a_missing_criterion_neither_improves_on_the_same_page_nor_lapses_on_a_changed_one() {
    let mut shop = shop(&[("home", &["Total 12"]), ("cart", &["Total 13"])]).await;
    assert!(fails(&shop.run(|_, page| ruling(if page == "cart" { "missing" } else { "met" }, page, json!({}))).await));
    shop.spec["model"]["name"] = "another".into();
    assert_eq!(states(&shop.run(|_, page| ruling("met", page, json!({}))).await), ["VIS-001 high open"]);
    shop.edit("cart", 0, "Total 14");
    let judge = |_: &Asked, page: &str| if page == "cart" { elsewhere() } else { ruling("missing", "cart", json!({})) };
    assert_eq!(states(&shop.run(judge).await), ["VIS-001 high open"]);
    assert!(shop.asked()[0].text.contains("- VIS-001, c1 on cart: \"As seen.\""));
}

#[tokio::test]
async fn a_ruling_on_a_date_lasts_only_as_long_as_the_date() {
    let mut shop = shop(&[("cart", &["at 10:00"])]).await;
    assert!(!fails(&shop.run(|_, page| ruling("met", page, json!({"about_dates": true}))).await));
    shop.edit("cart", 0, "at 25:00");
    assert!(fails(&shop.run(|_, page| ruling("missing", page, json!({}))).await));
}

#[tokio::test]
async fn a_ruling_that_rests_on_another_page_does_not_outlast_that_page() {
    let mut shop = shop(&[("cart", &["Total 12"]), ("pay", &["Pay 15"])]).await;
    let judge = |asked: &Asked, page: &str| match (page, asked.text.contains("Pay 12")) {
        ("pay", _) => elsewhere(),
        (_, agrees) => ruling(if agrees { "met" } else { "missing" }, "cart", json!({"other_pages": ["pay"]})),
    };
    assert!(fails(&shop.run(judge).await));
    shop.edit("pay", 0, "Pay 12");
    assert_eq!(states(&shop.run(judge).await), ["VIS-001 fixed"]);
}

#[tokio::test]
async fn pages_together_cannot_vouch_for_what_one_of_them_needs_a_flow_for() {
    let mut shop = shop(&[("cart", &["Remove"]), ("pay", &["Pay 15"])]).await;
    let judge = |_: &Asked, page: &str| match page {
        "cart" => ruling("needs_flow", "cart", json!({"flow_to_add": "click Remove"})),
        "pay" => ruling("spans", "", json!({})),
        _ => ruling("met", "pay", json!({})),
    };
    assert!(fails(&shop.run(judge).await));
}

#[tokio::test]
async fn a_ruling_that_quotes_a_time_lasts_only_as_long_as_the_time() {
    let mut shop = shop(&[("cart", &["at 10:00"])]).await;
    assert!(!fails(&shop.run(|_, page| ruling("met", page, json!({"quote": "at 10:00"}))).await));
    shop.edit("cart", 0, "at 25:00");
    assert!(fails(&shop.run(|_, page| ruling("missing", page, json!({}))).await));
}

#[tokio::test]
async fn a_run_that_lacks_one_of_its_pages_does_not_decide_a_criterion() {
    let mut shop = shop(&[("cart", &["Total 12"]), ("pay", &["Pay 15"])]).await;
    let judge = |status| {
        move |_: &Asked, page: &str| match page {
            "together" => ruling(status, "cart", json!({})),
            _ => ruling("spans", "", json!({"other_pages": ["cart", "pay"]})),
        }
    };
    assert!(fails(&shop.run(judge("missing")).await));
    (shop.shots, shop.only) = (vec![("cart".into(), vec!["Total 13".into()])], vec!["cart".into()]);
    assert_eq!(states(&shop.run(judge("met")).await), ["VIS-001 not checked"]);
}
