use jiff::Timestamp;
use reqwest::{
    Method,
    header::{ACCEPT, COOKIE},
};
use serde_json::json;

use super::cookie::SESSION;
use crate::server::{
    session::Identity,
    testing::{Rig, review},
};

/// The cookie of a new session.
async fn signed_in(rig: &Rig) -> String {
    rig.user("reader", &["get", "list"], "shop");
    let ticket = rig.app.begin_session("reader", &Identity::Token("reader".into()), Timestamp::now()).await.unwrap();
    SESSION.set(&rig.app.signer, &ticket, false).1
}

/// The list of reviews, and the page of the review `a`.
async fn pages(rig: &Rig) -> [String; 2] {
    let cookie = signed_in(rig).await;
    let page = async |path| rig.get(path).header(COOKIE, &cookie).send().await.unwrap().text().await.unwrap();
    [page("/ui").await, page("/ui/shop/a").await]
}

#[tokio::test]
async fn signing_out_ends_that_session_for_every_copy_of_its_cookie_and_no_other() {
    let rig = Rig::start().await;
    let (left, kept) = (signed_in(&rig).await, signed_in(&rig).await);
    let lands_on = async |cookie| rig.get("/ui").header(COOKIE, cookie).send().await.unwrap().url().path().to_owned();
    assert_eq!(lands_on(&left).await, "/ui");
    let leave = rig.request(Method::POST, "/ui/sign-out").header("sec-fetch-site", "same-origin");
    leave.header(COOKIE, &left).send().await.unwrap();
    assert_eq!([lands_on(&left).await, lands_on(&kept).await], ["/ui/sign-in", "/ui"]);
}

#[tokio::test]
async fn a_pass_of_some_pages_or_from_before_an_edit_is_not_ready() {
    for (partial, generation, why) in
        [(false, 1, "Ready to ship"), (true, 1, "Only some pages"), (false, 2, "before the latest edit")]
    {
        let mut rig = Rig::start().await;
        let mut passed =
            review("shop", "a", json!({"phase": "Completed", "run": 3, "verdict": "pass", "partial": partial}));
        passed.metadata.generation = Some(generation);
        rig.apply(passed);
        let [list, page] = pages(&rig).await;
        let is_ready = !partial && generation == 1;
        assert!(page.contains(why) && page.contains("Ready to ship") == is_ready, "{why}");
        assert_eq!(list.contains(r#">Ready</dt><dd class="toned">1<"#), is_ready);
        assert_eq!(list.contains(r#">Not ready</dt><dd class="toned">1<"#), !is_ready);
    }
}

#[tokio::test]
async fn a_browser_gets_a_page_where_a_program_gets_json() {
    let rig = Rig::start().await;
    for path in ["/artifacts/shop/uid-1/runs/1/ab", "/artifacts/", "/nothing"] {
        for (accepted, begins) in [("text/html,*/*", "<!DOCTYPE html>"), ("*/*", "{")] {
            let response = rig.get(path).header(ACCEPT, accepted).send().await.unwrap();
            assert!(
                response.status().is_client_error() && response.text().await.unwrap().starts_with(begins),
                "{path}"
            );
        }
    }
}
