use jiff::Timestamp;
use reqwest::header::COOKIE;
use serde_json::json;

use super::session;
use crate::server::testing::{Rig, review};

/// The list of reviews, and the page of the review `a`.
async fn pages(rig: &Rig) -> [String; 2] {
    rig.user("reader", &["get", "list"], "shop");
    let cookies = session::begin(&rig.app.signer, "reader", false, Timestamp::now()).unwrap();
    let cookie = cookies.values().next().unwrap();
    let page = async |path| rig.get(path).header(COOKIE, cookie).send().await.unwrap().text().await.unwrap();
    [page("/ui").await, page("/ui/shop/a").await]
}

#[tokio::test]
async fn a_pass_of_some_pages_or_from_before_an_edit_says_so() {
    for (partial, generation, expected) in
        [(false, 1, [false, false]), (true, 1, [true, false]), (false, 2, [false, true])]
    {
        let mut rig = Rig::start().await;
        let mut passed =
            review("shop", "a", json!({"phase": "Completed", "run": 3, "verdict": "pass", "partial": partial}));
        passed.metadata.generation = Some(generation);
        rig.apply(passed);
        for page in pages(&rig).await {
            assert!(page.contains("Ready") || partial);
            assert_eq!(["Only some pages", "before the latest edit"].map(|words| page.contains(words)), expected);
        }
    }
}
