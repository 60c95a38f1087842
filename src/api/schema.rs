//! Helpers that put Kubernetes' extensions into the schemas derived from the types.

use regex::Regex;
use schemars::Schema;
use serde_json::{Value, json};

use crate::base::Failure;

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

/// The regular expression in `field`, which a schema cannot check.
pub fn pattern(field: &str, text: &str) -> Result<Regex, Failure> {
    Regex::new(text).map_err(|error| {
        Failure::invalid(format!(
            "{field} is not a regular expression: {}",
            error.to_string().lines().last().unwrap_or_default()
        ))
    })
}
