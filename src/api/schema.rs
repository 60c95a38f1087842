//! Helpers that put Kubernetes' extensions into the schemas derived from the types.

use schemars::Schema;
use serde_json::{Value, json};

/// Adds a CEL rule: `#[schemars(transform = rule("self.from <= self.to", "from must not exceed to"))]`.
pub fn rule(expression: &'static str, message: &'static str) -> impl Fn(&mut Schema) {
    move |schema| {
        if let Value::Array(rules) = schema.ensure_object().entry("x-kubernetes-validations").or_insert(json!([])) {
            rules.push(json!({"rule": expression, "message": message}));
        }
    }
}

/// Makes `key` the identity of a list's items, so that the API server refuses two with the same value.
pub fn keyed_by(key: &'static str) -> impl Fn(&mut Schema) {
    move |schema| {
        schema.insert("x-kubernetes-list-type".into(), json!("map"));
        schema.insert("x-kubernetes-list-map-keys".into(), json!([key]));
    }
}
