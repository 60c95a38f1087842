//! What is sent, and what is not sent again.

use super::*;

#[tokio::test]
async fn only_a_changed_page_is_asked_about_again_and_a_time_is_no_change() {
    let lines: &[&str] = &["nav Shop", "Text", "at 10:00"];
    let mut shop = Shop::of(json!({}), &["a", "b", "c", "d", "e"].map(|name| (name, lines))).await;
    shop.run(finds("b", claim("b", "at 10:00", json!({})))).await;
    assert_eq!(shop.asked_pages(), ["a b c d", "e"]);
    let first = &shop.asked()[0];
    assert_eq!(
        (first.pictures, first.text.matches("nav Shop").count(), first.text.matches("\"Text\"").count()),
        (1, 1, 4)
    );

    shop.edit("b", 2, "at 11:30");
    shop.edit("d", 1, "Other text");
    assert_eq!(
        (states(&shop.run(nothing).await), shop.asked_pages()),
        (vec!["VIS-001 high open".into()], vec!["d".into()])
    );
    shop.spec["baseline"] = json!({"pages": [{"name": "b", "ignoreVolatileText": false}]});
    shop.run(rules("open")).await;
    assert_eq!(shop.asked_pages(), ["b"]);
}

#[tokio::test]
async fn a_persona_starts_from_one_viewport_unless_it_cannot_ask_for_more() {
    let shots: &[(&str, &[&str])] = &[("home", &["Wide"]), ("home/mobile", &["Narrow"])];
    let mut shop = Shop::of(json!({"reviewers": [{"name": "ceo-reviewer"}, {"name": "ux-critic"}]}), shots).await;
    shop.run(nothing).await;
    assert_eq!(Vec::from_iter(shop.asked().iter().map(|asked| asked.pictures)), [1, 2]);
    assert!(shop.asked()[0].text.contains("Not shown unless you zoom: home/mobile"));
    shop.spec["model"]["maxToolCalls"] = 0.into();
    shop.run(nothing).await;
    assert!(shop.asked()[0].pictures == 2 && shop.asked()[0].system.contains("You run the company"));
}

#[tokio::test]
async fn an_answer_is_kept_with_what_its_tools_read() {
    let source = scratch().unwrap();
    let write = |file: &str, text: &str| std::fs::write(source.path().join(file), text).unwrap();
    write("cart.js", "// The cart.\ntotal = sum(rows) - 3;\n");
    write("other.js", "");
    let mut shop =
        Shop::of(json!({"source": {"folder": source.path()}}), &[("home", &["Welcome"]), ("cart", &["Total 12"])])
            .await;
    let script = |asked: &Asked, page: &str| match (page, asked.text.contains("total = sum(rows) - 3;")) {
        ("cart", false) => json!({"calls": [{"page": "cart", "tool": "read_file", "target": "cart.js"}]}),
        ("cart", true) => {
            json!({"findings": [claim("cart", "Total 12", json!({"file": "cart.js", "line": 9, "code": "sum(rows) - 3"}))]})
        }
        _ => json!({}),
    };
    let run = shop.run(script).await;
    assert_eq!(run.issues[0].source().unwrap().to_string(), "cart.js:2");
    assert!(shop.agent_file.contains("| cart | read\\_file \"cart.js\" |"), "{}", shop.agent_file);

    write("other.js", "changed");
    assert_eq!(shop.run(script).await.panel.unwrap().tokens, 0);
    write("cart.js", "\n// The cart.\ntotal = sum(rows) - 3;\n");
    let run = shop.run(rules("fixed")).await;
    assert_eq!((run.issues[0].source().unwrap().line, shop.asked_pages()), (3, vec!["cart".into()]));
}

#[tokio::test]
async fn tool_calls_are_bounded_and_count_against_the_budget() {
    let greedy =
        |_: &Asked, _: &str| json!({"calls": vec![json!({"tool": "zoom", "target": "home", "query": "e1"}); 3]});
    for (setting, pictures, verdict) in [
        (json!({}), vec![1, 4, 7, 10], Some(Verdict::Pass)),
        (json!({"maxToolCalls": 4}), vec![1, 4, 5], Some(Verdict::Pass)),
        (json!({"maxTokensPerRun": 6000}), vec![1], None),
    ] {
        let mut shop = Shop::of(json!({}), &[("home", &["Welcome"])]).await;
        shop.spec["model"] = with(shop.spec["model"].take(), setting);
        let run = shop.run(greedy).await;
        assert_eq!((Vec::from_iter(shop.asked().iter().map(|asked| asked.pictures)), run.verdict), (pictures, verdict));
    }
}

#[tokio::test]
async fn an_edit_to_a_file_that_was_read_is_no_second_chance_for_a_low_score() {
    let source = scratch().unwrap();
    let mut shop = Shop::of(json!({"source": {"folder": source.path()}}), &[("home", &["Welcome"])]).await;
    for (text, score) in [("one", 60), ("two", 80)] {
        std::fs::write(source.path().join("app.js"), text).unwrap();
        let script = move |asked: &Asked, _: &str| match asked.number {
            0 => json!({"calls": [{"tool": "read_file", "target": "app.js"}]}),
            _ => json!({"score": score}),
        };
        assert_eq!((shop.run(script).await.score, shop.asked().len()), (Some(60), 2));
    }
}
