//! An order for each stage of run 3 of one review.

use serde_json::{Value, json};

use crate::{evidence::run::RunSummary, pipeline::order::Order, store::Scope};

const NOW: &str = "2026-12-25T00:00:00Z";

pub fn scope() -> Scope {
    Scope::of_uid("shop", "1")
}

fn order(value: Value) -> Order {
    serde_json::from_value(value).unwrap()
}

pub fn capture() -> Order {
    order(
        json!({"capture": {"scope": scope(), "number": 3, "name": "a", "started_at": NOW, "spec": {}, "request": {}}}),
    )
}

pub fn review() -> Order {
    order(json!({"review": {
        "scope": scope(), "number": 3, "name": "a", "started_at": NOW, "spec": {}, "request": {},
        "snapshot_scope": "shop/uid-referenced", "snapshot": 7, "borrowed_scope": "shop/key-main",
    }}))
}

pub fn approve() -> Order {
    let approval = json!({"id": "x", "run": 3, "shots": [], "accept_findings": false, "at": NOW});
    order(json!({"approve": {"scope": scope(), "approval": approval}}))
}

pub fn notify() -> Order {
    order(json!({"notify": {
        "scope": scope(), "id": "3-1", "namespace": "shop", "name": "a", "run": RunSummary::default(),
        "recipients": [], "allow_local": false,
    }}))
}
