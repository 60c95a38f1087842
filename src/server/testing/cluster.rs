//! A stand-in for the little of the Kubernetes API that the server uses. `e2e/` asks the same of a real one.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex},
};

use axum::{
    Json, Router,
    body::Bytes,
    extract::State,
    http::{Method, StatusCode, Uri},
};
use serde_json::{Value, json};

#[derive(Clone, Default)]
pub struct Cluster(pub Arc<Mutex<Contents>>);

#[derive(Default)]
pub struct Contents {
    /// By path.
    pub objects: BTreeMap<String, Value>,
    /// Each token's audience and user.
    pub tokens: BTreeMap<String, (Option<&'static str>, Value)>,
    /// `USER VERB RESOURCE [SUBRESOURCE] NAMESPACE`.
    pub grants: Vec<String>,
}

impl Cluster {
    pub fn routes(&self) -> Router {
        Router::new().fallback(answer).with_state(self.clone())
    }
}

async fn answer(State(cluster): State<Cluster>, method: Method, uri: Uri, body: Bytes) -> (StatusCode, Json<Value>) {
    let mut contents = cluster.0.lock().unwrap();
    let mut body: Value = serde_json::from_slice(&body).unwrap_or_default();
    let spec = body["spec"].clone();
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    if uri.path().ends_with("/tokenreviews") {
        body["status"] = match contents.tokens.get(&text(&spec["token"])) {
            Some((audience, user)) if *audience == spec["audiences"][0].as_str() => {
                json!({"authenticated": true, "user": user, "audiences": spec["audiences"]})
            }
            _ => json!({"user": {}}),
        };
    } else if uri.path().ends_with("/subjectaccessreviews") {
        let asked = ["verb", "resource", "subresource", "namespace"].map(|field| &spec["resourceAttributes"][field]);
        let asked = Vec::from_iter(asked.into_iter().filter_map(Value::as_str)).join(" ");
        body["status"] = json!({"allowed": contents.grants.contains(&format!("{} {asked}", text(&spec["user"])))});
    } else if method == Method::POST {
        contents.objects.insert(format!("{}/{}", uri.path(), text(&body["metadata"]["name"])), body.clone());
    } else if let Some(object) = contents.objects.get_mut(uri.path()) {
        if method == Method::PATCH {
            for (name, value) in body["metadata"]["annotations"].as_object().unwrap() {
                object["metadata"]["annotations"][name] = value.clone();
            }
            object["metadata"]["annotations"].as_object_mut().unwrap().retain(|_, value| !value.is_null());
        }
        body = object.clone();
    } else {
        return (StatusCode::NOT_FOUND, Json(json!({"status": "Failure", "reason": "NotFound", "code": 404})));
    }
    (StatusCode::OK, Json(body))
}
