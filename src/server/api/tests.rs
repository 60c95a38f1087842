use kube::ResourceExt;
use reqwest::Method;
use serde_json::{Value, json};

use super::*;
use crate::{
    api::request::{APPROVE_ANNOTATION, RUN_ANNOTATION},
    base::Update,
    evidence::run::RunSummary,
    server::testing::{Rig, orders, review, send},
    store::{Blob, Files, Index},
};

const REVIEW: &str = "/api/v1/namespaces/shop/reviews/a";

async fn finished() -> Rig {
    let mut rig = Rig::start().await;
    let history = json!([{"run": 3, "startedAt": "2026-12-25T00:00:00Z", "finishedAt": "2026-12-25T00:01:00Z"}]);
    rig.apply(review("shop", "a", json!({"phase": "Completed", "run": 3, "verdict": "pass", "history": history})));
    rig.user("reader", &["get", "list"], "shop");
    rig.user("writer", &["get", "list", "patch"], "shop");
    rig
}

/// The `field` of every item, page by page.
async fn pages(rig: &Rig, path: &str, field: &str) -> Value {
    let (mut pages, mut after) = (Vec::new(), None::<String>);
    loop {
        let (_, page) =
            send(rig.get(path).query(&[("limit", Some("2")), ("after", after.as_deref())]).bearer_auth("reader")).await;
        pages.push(page["items"].as_array().unwrap().iter().map(|item| item[field].clone()).collect::<Value>());
        after = page["next"].as_str().map(Into::into);
        if after.is_none() {
            return pages.into();
        }
    }
}

#[tokio::test]
async fn a_reader_cannot_write_and_after_a_writers_request_the_old_pass_is_not_finished() {
    let rig = finished().await;
    for (route, body) in [("runs", json!({})), ("approvals", json!({})), ("history", json!([]))] {
        assert_eq!(send(rig.post(&format!("{REVIEW}/{route}"), body).bearer_auth("reader")).await.0, 403, "{route}");
    }
    assert_eq!(send(rig.get(REVIEW).bearer_auth("reader")).await.1["finished"], true);
    let (code, started) = send(rig.request(Method::POST, &format!("{REVIEW}/runs")).bearer_auth("writer")).await;
    assert_eq!((code, &started["request"]), (202, &json!(rig.review("shop", "a").annotations()[RUN_ANNOTATION])));
    assert_eq!(send(rig.get(REVIEW).bearer_auth("reader")).await.1["finished"], false);
}

#[tokio::test]
async fn an_approver_approves_and_changes_nothing_else() {
    let rig = finished().await;
    rig.user("approver", &["get"], "shop");
    rig.cluster().grants.push("approver create acceptancereviews approval shop".into());
    let post = async |path: &str, body| send(rig.post(path, body).bearer_auth("approver")).await.0;
    assert_eq!(post(&format!("{REVIEW}/approvals"), json!({})).await, 202);
    assert_eq!(post(&format!("{REVIEW}/runs"), json!({})).await, 403);
    assert_eq!(post(&format!("{REVIEW}/history"), json!([])).await, 403);
    assert_eq!(post("/api/v1/namespaces/shop/checks", json!({"url": "http://shop"})).await, 403);
}

#[tokio::test]
async fn only_somebody_who_may_approve_the_lender_leaves_a_voucher_on_it() {
    for may_approve_lender in [false, true] {
        let mut rig = finished().await;
        let (mut borrower, lender) = (rig.review("shop", "a"), review("staging", "main", json!({})));
        (borrower.spec.baseline.review, borrower.spec.baseline.namespace) =
            (Some("main".into()), Some("staging".into()));
        rig.apply(borrower);
        rig.apply(lender);
        rig.user("writer", if may_approve_lender { &["patch"] } else { &["get"] }, "staging");
        assert_eq!(send(rig.post(&format!("{REVIEW}/approvals"), json!({})).bearer_auth("writer")).await.0, 202);
        let borrower = rig.review("shop", "a");
        let voucher = borrower.voucher(&borrower.annotations()[APPROVE_ANNOTATION]).unwrap();
        assert_eq!(rig.review("staging", "main").annotations().contains_key(&voucher.key), may_approve_lender);
    }
}

#[tokio::test]
async fn lists_come_in_pages_and_hold_only_what_the_caller_may_list() {
    let mut rig = finished().await;
    rig.user("reader", &["list"], "blog");
    for (namespace, name) in [("shop", "c"), ("secret", "x"), ("shop", "b"), ("blog", "z")] {
        rig.apply(review(namespace, name, json!({})));
    }
    assert_eq!(pages(&rig, "/api/v1/reviews", "name").await, json!([["z", "a"], ["b", "c"]]));
    assert_eq!(pages(&rig, "/api/v1/namespaces/shop/reviews", "name").await, json!([["a", "b"], ["c"]]));
    assert_eq!(send(rig.get("/api/v1/namespaces/secret/reviews").bearer_auth("reader")).await.0, 403);
    for run in [2, 9, 10] {
        let index = Index::new(RunSummary { run, judgement: 1, ..Default::default() }, Files::new());
        rig.app.store.seal_run(&orders::scope(), index).await.unwrap();
    }
    assert_eq!(pages(&rig, &format!("{REVIEW}/runs"), "run").await, json!([[10, 9], [2]]));
    let (_, run) = send(rig.get(&format!("{REVIEW}/runs/9")).bearer_auth("reader")).await;
    assert_eq!(send(rig.get(run["filesUrl"].as_str().unwrap())).await.1["summary"]["run"], 9);
}

#[tokio::test]
async fn an_approval_names_its_caller_and_that_name_cannot_be_moved_to_another() {
    let rig = finished().await;
    let approve = || send(rig.post(&format!("{REVIEW}/approvals"), json!({})).bearer_auth("writer"));
    assert_eq!(approve().await.0, 202);
    assert_eq!(approve().await.1["reason"], "ApprovalPending");
    let review = rig.review("shop", "a");
    assert_eq!(ApprovalRequest::from_annotation(&review.annotations()[APPROVE_ANNOTATION]).unwrap().run, Some(3));
    assert_eq!(rig.app.signer.approver(&review).as_deref(), Some("writer"));
    for (from, to) in [("writer", "boss"), ("\"run\":3", "\"run\":4")] {
        let mut forged = review.clone();
        forged.annotations_mut().values_mut().for_each(|value| *value = value.replace(from, to));
        assert_eq!(rig.app.signer.approver(&forged), None);
    }
}

#[tokio::test]
async fn history_is_imported_with_no_token_only_as_announced_and_only_once() {
    let mut rig = finished().await;
    let rows = |score| json!([{"at": "2026-01-01T00:00:00Z", "partial": false, "scores": [{"reviewer": "ux", "score": score}]}]);
    let path = format!("{REVIEW}/history");
    assert_eq!(send(rig.post(&path, rows(70))).await.0, 401);
    let mut review = rig.review("shop", "a");
    review.annotations_mut().insert(IMPORT_ANNOTATION.into(), Blob::of(rows(70).to_string().as_bytes()).digest);
    rig.apply(review);
    for (score, expected) in [(99, 401), (70, 204), (70, 401)] {
        assert_eq!(send(rig.post(&path, rows(score))).await.0, expected);
    }
    assert_eq!(send(rig.get(&path).bearer_auth("reader")).await.1[0]["scores"][0]["score"], 70);
}

#[tokio::test]
async fn bad_input_is_refused_with_its_cause() {
    let mut rig = finished().await;
    let runs = format!("{REVIEW}/runs");
    let mut suspended = rig.review("shop", "a");
    suspended.spec.recurrence.suspend = true;
    rig.apply(suspended);
    for (request, code, words) in [
        (rig.post(&runs, json!({"page": ["home"]})), 400, "unknown field `page`"),
        (rig.post(&runs, json!({"id": "x".repeat(1 << 20)})), 413, "64 KiB"),
        (rig.request(Method::POST, &runs).body("\u{feff}{}\r\n"), 409, "suspended"),
        (rig.get(&format!("{runs}?limit=0")), 400, "from 1 to 500"),
        (rig.get(&format!("{runs}?after=x")), 400, "earlier page"),
        (rig.get(&format!("{runs}/7")), 404, "run 7"),
        (rig.get("/api/v1/namespaces/shop/reviews/..%2Fsecrets"), 400, "not a Kubernetes name"),
        (rig.get("/api/v1/namespaces/shop/reviews/b"), 404, "no AcceptanceReview b"),
    ] {
        let (status, failure) = send(request.bearer_auth("writer")).await;
        assert!(status == code && failure["message"].as_str().unwrap().contains(words), "{status} {failure}");
    }
}

#[tokio::test]
async fn a_stream_gives_the_state_then_the_shards_progress_then_the_verdict() {
    let mut rig = finished().await;
    rig.apply(review("shop", "a", json!({"phase": "Capturing", "run": 3})));
    for shard in [0, 1] {
        let update = Update { stage: "Capturing".into(), detail: "a\n\nevent: completed".into(), done: 1, total: 4 };
        rig.app.store.put_json(&orders::capture().progress(shard), &update).await.unwrap();
    }
    let mut stream = rig.get(&format!("{REVIEW}/events")).bearer_auth("reader").send().await.unwrap();
    let mut text = String::new();
    let mut until = async |words: &str| {
        while !text.contains(words) {
            let piece = tokio::time::timeout(std::time::Duration::from_secs(60), stream.chunk()).await;
            text.push_str(str::from_utf8(&piece.unwrap().unwrap().unwrap()).unwrap());
        }
    };
    until(r#""done":2,"total":8"#).await;
    rig.apply(review("shop", "a", json!({"phase": "Completed", "run": 3, "verdict": "fail"})));
    until(r#""verdict":"fail""#).await;
    let names: Vec<_> = text.lines().filter_map(|line| line.strip_prefix("event: ")).collect();
    assert_eq!(names, ["capturing", "progress", "captured", "reviewing", "completed"]);
}

#[tokio::test]
async fn every_documented_operation_is_served_and_refuses_a_stranger() {
    let rig = finished().await;
    let (_, document) = send(rig.get("/api/v1/openapi.json")).await;
    let mut operations = 0;
    for (path, item) in document["paths"].as_object().unwrap() {
        let path = path.replace("{namespace}", "shop").replace("{name}", "a").replace("{run}", "1");
        for method in
            [Method::GET, Method::POST].into_iter().filter(|it| item.get(it.as_str().to_lowercase()).is_some())
        {
            let expected = if path.starts_with("/hooks") { 403 } else { 401 };
            assert_eq!(send(rig.request(method, &path).json(&json!({"checksum": "a"}))).await.0, expected, "{path}");
            operations += 1;
        }
    }
    assert_eq!(operations, 20);
    for reference in document.to_string().split("\"$ref\":\"#").skip(1) {
        let pointer = reference.split('"').next().unwrap();
        assert!(document.pointer(pointer).is_some(), "{pointer}");
    }
}

#[test]
fn the_documented_requests_have_the_fields_of_the_real_ones() {
    let (one, id) = (vec!["a".to_owned()], "a".to_owned());
    let run = RunRequest {
        id: id.clone(),
        label: Some(id.clone()),
        pages: one.clone(),
        reviewers: one.clone(),
        headed: false,
    };
    let approval =
        ApprovalRequest { id, run: Some(1), shots: one, accept_findings: true, remarks: vec![Default::default()] };
    let fields = |object: &Value| object.as_object().unwrap().keys().cloned().collect::<Vec<_>>();
    for (name, real) in [("RunRequest", json!(run)), ("ApprovalRequest", json!(approval))] {
        assert_eq!(fields(&openapi::document()["components"]["schemas"][name]["properties"]), fields(&real));
    }
}

#[tokio::test]
async fn a_check_is_a_review_that_only_a_creator_can_make_and_only_its_own_time_ends() {
    let rig = finished().await;
    rig.user("creator", &["create"], "shop");
    let check = |user: &str, changes: Value| {
        let mut body = json!({
            "url": "http://shop.test/cart?id={1}", "viewports": ["mobile", "1280x720"], "criteria": ["It sums."],
            "model": {"provider": "OpenAI", "name": "m", "url": "http://llm.test"}, "callback": "https://ci.test/done",
        });
        body.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        send(rig.post("/api/v1/namespaces/shop/checks", body).bearer_auth(user))
    };
    assert_eq!(check("writer", json!({})).await.0, 403);
    assert_eq!(check("creator", json!({"model": null, "modelOf": "a"})).await.0, 403);
    let bad = [
        ("url", json!("file:///etc")),
        ("viewports", json!(["1x1"])),
        ("model", json!(null)),
        ("expiresAfter", json!("200h")),
    ];
    for (field, value) in bad {
        assert_eq!(check("creator", json!({field: value})).await.0, 400, "{field}");
    }

    let (code, created) = check("creator", json!({})).await;
    assert_eq!(code, 201, "{created}");
    let mut made = rig.review("shop", created["name"].as_str().unwrap());
    let spec = json!(made.spec);
    let parts = ["/capture/pages/0/path", "/capture/viewports/1/width", "/criteria/0", "/notify/0/webhook/url"];
    assert_eq!(
        json!(parts.map(|at| spec.pointer(at))),
        json!(["/cart?id=%7B1%7D", 1280, "It sums.", "https://ci.test/done"])
    );

    made.metadata.namespace = Some("shop".into());
    let (signer, end) = (&rig.app.signer, created["expiresAt"].as_str().unwrap().parse().unwrap());
    assert!(signer.has_expired(&made, end) && !signer.has_expired(&made, jiff::Timestamp::now()));
    let mut other = rig.review("shop", "a");
    other.annotations_mut().clone_from(made.annotations());
    assert!(!signer.has_expired(&other, end));
}
