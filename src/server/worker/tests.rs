use bytes::Bytes;
use reqwest::Method;
use serde_json::json;

use crate::{
    base::Reason,
    evidence::run::RunSummary,
    pipeline::order::Order,
    server::{
        routes,
        testing::{Rig, orders, orders::scope, send},
    },
    store::{Blob, Files, Index, Remote, RunIndex, SnapshotSummary, Store},
};

fn remote(rig: &Rig, url: &str, token: &str) -> Store {
    let file = rig.folder.path().join(token);
    std::fs::write(&file, format!("{token}\n")).unwrap();
    Store::Remote(Remote::new(url, file).unwrap())
}

async fn worker(rig: &Rig, order: &Order) -> Store {
    rig.worker(&order.name(), order).await;
    remote(rig, &rig.url, &order.name())
}

fn judgement(judgement: u32, order: &Order) -> RunIndex {
    let approval = if let Order::Approve(order) = order { Some(order.approval.clone()) } else { None };
    Index::new(RunSummary { run: 3, judgement, approval, ..Default::default() }, Files::new())
}

#[tokio::test]
async fn a_worker_reads_its_order_and_keeps_state_under_any_name() {
    let (rig, order) = (Rig::start().await, orders::capture());
    let store = worker(&rig, &order).await;
    assert_eq!(store.get_json(&order.key()).await.unwrap(), Some(order.clone()));
    let key = format!("{}/a b+c&é.json", order.work());
    assert_eq!(store.get(&key).await.unwrap(), None);
    assert!(store.create(&key, "1".into()).await.unwrap());
    assert!(!store.create(&key, "1".into()).await.unwrap());
    store.put(&key, Bytes::new()).await.unwrap();
    assert_eq!(store.get(&key).await.unwrap().unwrap(), "");
    assert_eq!(store.list(&order.work()).await.unwrap(), rig.app.store.list(&order.work()).await.unwrap());
    store.delete(&key).await.unwrap();
    assert!(!store.exists(&key).await.unwrap());
    assert_eq!(store.get("signing-key").await.unwrap_err().reason, Reason::StoreRefused);
}

#[tokio::test]
async fn only_a_pod_of_the_operators_own_running_job_is_a_worker() {
    let (rig, order) = (Rig::start().await, orders::capture());
    let read = |token: &str| send(rig.get(Remote::OBJECT).query(&[("key", order.key())]).bearer_auth(token));
    let (pods, jobs) = ("/api/v1/namespaces/shop/pods", "/apis/batch/v1/namespaces/shop/jobs");
    let copied = json!(rig.app.signer.job_annotations(&order, "real"));
    for (name, kind, field, value) in [
        ("unowned", pods, "ownerReferences", json!([])),
        ("unselected", pods, "labels", json!({})),
        ("recreated-pod", pods, "uid", json!("another")),
        ("recreated-job", jobs, "uid", json!("another")),
        ("look-alike", jobs, "annotations", copied),
        ("unsigned", jobs, "annotations", json!({"sightline.dev/order": order.key()})),
        ("abroad", jobs, "namespace", json!("other")),
        ("deleted", jobs, "deletionTimestamp", json!("2026-12-25T00:00:00Z")),
    ] {
        rig.worker(name, &order).await;
        rig.cluster().objects.get_mut(&format!("{kind}/{name}")).unwrap()["metadata"][field] = value;
        assert_eq!(read(name).await.0, 403, "{name}");
    }
    rig.worker("ended", &order).await;
    rig.cluster().objects.get_mut(&format!("{jobs}/ended")).unwrap()["status"] =
        json!({"conditions": [{"type": "Failed", "status": "True"}]});
    assert_eq!(read("ended").await.0, 403);
    rig.user("admin", &["get", "patch"], "shop");
    assert_eq!((read("admin").await.0, read("unknown").await.0), (401, 401));
    rig.worker("real", &order).await;
    assert_eq!(read("real").await.0, 200);
    assert_eq!(send(rig.get("/api/v1/reviews").bearer_auth("real")).await.0, 401);
}

#[tokio::test]
async fn a_blob_is_stored_only_under_its_own_digest_whatever_its_size() {
    let rig = Rig::start().await;
    let store = worker(&rig, &orders::review()).await;
    for size in [10, 256 << 10, 2 << 20] {
        let bytes: Bytes = (0..size).map(|at| (at % 251) as u8).collect();
        let key = scope().blob(&Blob::of(&bytes).digest);
        assert_eq!(store.put(&key, bytes.slice(1..)).await.unwrap_err().reason, Reason::DigestMismatch);
        assert!(!store.exists(&key).await.unwrap());
        let blob = store.put_blob(&scope(), bytes.clone()).await.unwrap();
        assert!(store.get_blob(&scope(), &blob).await.unwrap() == bytes);
    }
    assert_eq!(std::fs::read_dir(rig.folder.path().join("store/shop/uid-1/blobs")).unwrap().count(), 3);
}

#[tokio::test]
async fn an_upload_past_the_limit_is_refused_whether_or_not_it_declares_its_size() {
    let (rig, order) = (Rig::start().await, orders::capture());
    let (store, key) = (worker(&rig, &order).await, format!("{}/big", order.work()));
    assert_eq!(store.put(&key, vec![0; 20 << 20].into()).await.unwrap_err().reason, Reason::UploadTooLarge);
    let pieces = futures::stream::iter((0..33).map(|_| std::io::Result::Ok(vec![0; 64 << 10])));
    let request = rig.request(Method::PUT, Remote::OBJECT).query(&[("key", &key)]).bearer_auth(order.name());
    assert_eq!(send(request.body(reqwest::Body::wrap_stream(pieces))).await.0, 413);
    assert!(!store.exists(&key).await.unwrap());
}

#[tokio::test]
async fn large_uploads_of_a_namespace_take_turns_and_small_ones_pass_them() {
    let (rig, order) = (Rig::start().await, orders::capture());
    let (store, turns) = (worker(&rig, &order).await, rig.app.workers.upload_turns(&order).await);
    let all = turns.acquire_many(turns.available_permits() as u32).await.unwrap();
    let (large, sender) = (Bytes::from(vec![0; 1 << 20]), store.clone());
    let waiting = tokio::spawn(async move { sender.put_blob(&scope(), large).await });
    for number in 0..20 {
        store.put_json(&order.progress(0), &number).await.unwrap();
    }
    assert!(!waiting.is_finished());
    drop(all);
    waiting.await.unwrap().unwrap();
}

#[tokio::test]
async fn a_sealed_snapshot_is_never_replaced_and_its_worker_can_only_tidy_up() {
    let (rig, order) = (Rig::start().await, orders::capture());
    let (store, key, state) = (worker(&rig, &order).await, scope().snapshot(3), format!("{}/state", order.work()));
    let index = |shots| Index::new(SnapshotSummary { shots, ..Default::default() }, Files::new());
    store.put(&state, "x".into()).await.unwrap();
    assert_eq!(store.create(&key, "{}".into()).await.unwrap_err().reason, Reason::InvalidInput);
    assert!(store.create_json(&key, &index(1)).await.unwrap());
    assert!(!store.create_json(&key, &index(2)).await.unwrap());
    assert_eq!(store.put_json(&key, &index(2)).await.unwrap_err().reason, Reason::AlreadyExists);
    assert_eq!(store.snapshot(&scope(), 3).await.unwrap(), Some(index(1)));
    assert_eq!(store.put_blob(&scope(), "late".into()).await.unwrap_err().reason, Reason::StageSealed);
    assert_eq!(store.put(&state, "y".into()).await.unwrap_err().reason, Reason::StageSealed);
    assert_eq!(store.delete(&key).await.unwrap_err().reason, Reason::StoreRefused);
    store.delete(&state).await.unwrap();
}

#[tokio::test]
async fn an_approval_adds_the_next_judgement_and_no_other() {
    let (rig, review, approve) = (Rig::start().await, orders::review(), orders::approve());
    let (reviewer, approver) = (worker(&rig, &review).await, worker(&rig, &approve).await);
    reviewer.seal_run(&scope(), judgement(1, &review)).await.unwrap();
    assert_eq!(reviewer.put(&scope().score_row(3), "{}".into()).await.unwrap_err().reason, Reason::StageSealed);
    assert_eq!(approver.seal_run(&scope(), judgement(3, &approve)).await.unwrap_err().reason, Reason::InvalidInput);
    assert_eq!(approver.seal_run(&scope(), judgement(2, &review)).await.unwrap_err().reason, Reason::InvalidInput);
    approver.seal_run(&scope(), judgement(2, &approve)).await.unwrap();
    assert_eq!(approver.seal_run(&scope(), judgement(3, &approve)).await.unwrap_err().reason, Reason::StageSealed);
    assert_eq!(approver.run(&scope(), 3).await.unwrap(), Some(judgement(2, &approve)));
}

#[tokio::test]
async fn a_worker_outlasts_an_operator_that_dies_mid_request_and_a_token_that_is_rotated_meanwhile() {
    let (rig, order) = (Rig::start().await, orders::capture());
    rig.worker("fresh", &order).await;
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let store = remote(&rig, &format!("http://{}", listener.local_addr().unwrap()), "expired");
    let upload = tokio::spawn(async move { store.put_blob(&scope(), "picture".into()).await });
    for _ in 0..2 {
        drop(listener.accept().await.unwrap());
    }
    std::fs::write(rig.folder.path().join("expired"), "fresh").unwrap();
    tokio::spawn(axum::serve(listener, routes(&rig.app)).into_future());
    let blob = upload.await.unwrap().unwrap();
    assert_eq!(rig.app.store.get_blob(&scope(), &blob).await.unwrap(), "picture");
}
