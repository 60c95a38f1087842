use serde_json::{Value, json};

use super::*;
use crate::server::testing::{Rig, review, send};

/// A review that has opted in, and whose latest run is for `request`.
fn guarded(request: &str, mut status: Value) -> AcceptanceReview {
    status["run"] = 1.into();
    status["lastHandledRequest"] = request.into();
    let mut review = review("shop", "a", status);
    review.annotations_mut().insert(KEY_ANNOTATION.into(), hex::encode(Sha256::digest("key")));
    review.annotations_mut().insert(RUN_ANNOTATION.into(), request.into());
    review
}

/// What the rollback hook and then the gate answer.
async fn call(rig: &Rig, checksum: &str, metadata: Value) -> (u16, u16) {
    let body = json!({"name": "shop", "namespace": "shop", "phase": "Progressing", "checksum": checksum, "metadata": metadata});
    let rollback = send(rig.post("/hooks/flagger/shop/a/rollback", body.clone())).await.0;
    (rollback, send(rig.post("/hooks/flagger/shop/a", body)).await.0)
}

#[tokio::test]
async fn only_a_finished_pass_opens_the_gate_and_only_a_finished_failure_rolls_back() {
    let mut rig = Rig::start().await;
    for (status, expected) in [
        (json!({"phase": "Queued"}), (409, 409)),
        (json!({"phase": "Reviewing"}), (409, 409)),
        (json!({"phase": "Completed", "verdict": "pass"}), (409, 200)),
        (json!({"phase": "Completed", "verdict": "warn"}), (409, 200)),
        (json!({"phase": "Completed", "verdict": "fail"}), (200, 412)),
        (json!({"phase": "Failed"}), (200, 412)),
    ] {
        rig.apply(guarded("flagger-abc", status.clone()));
        assert_eq!(call(&rig, "abc", json!({"key": "key"})).await, expected, "{status}");
    }
}

#[tokio::test]
async fn another_checksums_result_decides_nothing_and_a_run_is_requested() {
    let mut rig = Rig::start().await;
    for verdict in ["pass", "fail"] {
        rig.apply(guarded("flagger-old", json!({"phase": "Completed", "verdict": verdict})));
        for _ in 0..2 {
            assert_eq!(call(&rig, "new", json!({"key": "key"})).await, (409, 409));
            assert_eq!(rig.review("shop", "a").annotations()[RUN_ANNOTATION], "flagger-new");
        }
    }
}

#[tokio::test]
async fn a_pass_of_a_revision_that_is_the_checksum_needs_no_further_run() {
    let mut rig = Rig::start().await;
    let mut review = guarded("manual", json!({"phase": "Completed", "verdict": "pass", "revision": "abc"}));
    review.spec.revision = Some("abc".into());
    rig.apply(review);
    assert_eq!(call(&rig, "abc", json!({"key": "key"})).await, (409, 200));
}

#[tokio::test]
async fn without_the_reviews_key_nothing_is_told_and_nothing_starts() {
    let mut rig = Rig::start().await;
    rig.apply(guarded("flagger-abc", json!({"phase": "Completed", "verdict": "pass"})));
    for metadata in [json!(null), json!({}), json!({"key": "wrong"})] {
        assert_eq!(call(&rig, "new", metadata).await, (403, 403));
    }
    assert_eq!(call(&rig, "", json!({"key": "key"})).await, (400, 400));
    assert_eq!(rig.review("shop", "a").annotations()[RUN_ANNOTATION], "flagger-abc");
    rig.apply(review("shop", "a", json!({})));
    assert_eq!(call(&rig, "new", json!({"key": "key"})).await, (403, 403));
}

#[tokio::test]
async fn a_later_runs_pass_does_not_open_the_gate_for_an_earlier_checksum() {
    let mut rig = Rig::start().await;
    let mut review = guarded("flagger-abc", json!({"phase": "Completed", "verdict": "pass"}));
    review.status.as_mut().unwrap().common.inputs.as_mut().unwrap().past_request = true;
    rig.apply(review);
    for _ in 0..2 {
        assert_eq!(call(&rig, "abc", json!({"key": "key"})).await, (409, 409));
        assert_eq!(rig.review("shop", "a").annotations()[RUN_ANNOTATION], "flagger-abc after run 1");
    }
}
