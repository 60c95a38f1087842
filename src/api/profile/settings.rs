//! The fields of a review that a profile may set.

use std::sync::LazyLock;

use serde_json::{Value, json};

use crate::api::{AcceptanceReview, crd};

/// Each is taken whole from one place, so that a profile's key is never sent to a review's other model.
/// What says which application or release is meant is not among them.
const PATHS: &[&str] = &[
    "capture.target.readyTimeout",
    "capture.target.headers",
    "capture.target.cookies",
    "capture.target.basicAuth",
    "capture.target.allowedHosts",
    "capture.target.ownHosts",
    "capture.target.caFrom",
    "capture.logins",
    "capture.browser",
    "capture.viewports",
    "capture.colorSchemes",
    "capture.locale",
    "capture.timeZone",
    "capture.fixedTime",
    "capture.dismiss",
    "capture.mask",
    "capture.hide",
    "capture.evidence",
    "capture.sweep",
    "capture.pageDefaults.waitFor",
    "capture.pageDefaults.timeout",
    "capture.pageDefaults.settleTimeout",
    "capture.pageDefaults.fullPage",
    "capture.pageDefaults.video",
    "capture.pageDefaults.explore",
    "capture.ignoreRequests",
    "capture.timeout",
    "baseline.lendTo",
    "baseline.threshold",
    "baseline.maxChangedPixels",
    "baseline.ignoreAntialiasing",
    "baseline.ignoreVolatileText",
    "model",
    "reviewers",
    "samples",
    "criteria",
    "contextFrom",
    "gate.failOn",
    "gate.minScore",
    "gate.newOnly",
    "gate.failOnChange",
    "gate.enforce",
    "waivers",
    "rules",
    "schedule",
    "keepRuns",
    "notify",
];

pub struct Setting {
    pub path: &'static str,
    /// Whether it is a list that is empty unless it is given.
    pub adds_up: bool,
    pub most_items: Option<u64>,
}

pub static SETTINGS: LazyLock<Vec<Setting>> = LazyLock::new(|| {
    let review = crd::derived::<AcceptanceReview>();
    let setting = |path: &&'static str| {
        let field =
            path.split('.').fold(&crd::schema(&review)["properties"]["spec"], |at, name| &at["properties"][name]);
        let adds_up = field["type"] == "array" && field["default"].as_array().is_none_or(Vec::is_empty);
        Setting { path, adds_up, most_items: field["maxItems"].as_u64() }
    };
    PATHS.iter().map(setting).collect()
});

/// Leaves the settings' defaults to Sightline. If the API server filled them in, they would override every profile.
pub fn drop_defaults(review_spec: &mut Value) {
    let mut rules = Vec::new();
    for path in PATHS {
        let mut field = &mut *review_spec;
        for name in path.split('.') {
            field = &mut field["properties"][name];
            let default = field.as_object_mut().and_then(|fields| fields.shift_remove("default"));
            if let Some(default) = default.filter(|default| !default.is_object()) {
                let shown = default.as_str().map_or_else(|| default.to_string(), Into::into);
                let about = field["description"].as_str().unwrap_or_default();
                field["description"] = json!(format!("{about} The default is `{shown}`."));
                rules.push(no_stored_default(path, &default));
            }
        }
    }
    review_spec["x-kubernetes-validations"].as_array_mut().expect("a review has rules").extend(rules);
}

/// The API server once wrote each default into a review, and `kubectl apply` leaves it there. Nothing tells it from
/// a choice, so a review cannot take one along when it gets its first profile.
fn no_stored_default(path: &str, default: &Value) -> Value {
    let holds = |spec: &str| {
        let nested = path.rsplit('.').fold(default.clone(), |inner, name| json!({name: inner}));
        matches(spec, &nested)
    };
    json!({
        "rule": format!("!has(self.profiles) || has(oldSelf.profiles) || !({} && {})", holds("self"), holds("oldSelf")),
        "message": format!(
            "{path} is stored with its default, which would override a profile. Take it out, as `kubectl replace` \
             does if your file lacks it. If you mean it, set it again afterwards"
        ),
    })
}

/// A CEL expression for whether `at` has all that `value` has.
fn matches(at: &str, value: &Value) -> String {
    let parts: Vec<String> = match value {
        Value::Object(fields) => {
            let field = |(name, inner)| format!("has({at}.{name}) && {}", matches(&format!("{at}.{name}"), inner));
            fields.iter().map(field).collect()
        }
        Value::Array(items) => {
            let each = items.iter().enumerate().map(|(index, item)| matches(&format!("{at}[{index}]"), item));
            [format!("size({at}) == {}", items.len())].into_iter().chain(each).collect()
        }
        plain => vec![format!("{at} == {plain}")],
    };
    parts.join(" && ")
}

/// The schema of a profile's spec.
pub fn schema(review_spec: &Value) -> Value {
    let mut spec = json!({"description": "Fields of an AcceptanceReview's spec.", "type": "object"});
    for path in PATHS {
        let (mut from, mut to) = (review_spec, &mut spec);
        for name in path.split('.') {
            (from, to) = (&from["properties"][name], &mut to["properties"][name]);
            (to["description"], to["type"]) = (from["description"].clone(), from["type"].clone());
        }
        *to = from.clone();
    }
    spec["properties"]["capture"]["description"] =
        json!("How to capture. It is not used by a review with `captureRef`.");
    spec["properties"]["baseline"]["description"] = json!("What counts as a change, and who may borrow the baseline.");
    spec
}
