//! The CustomResourceDefinitions, as the API server gets them and as files are checked against them.

use kube::CustomResourceExt;
use serde_json::{Value, json};

use super::{
    AcceptanceReview, VisualCapture,
    profile::{ClusterReviewProfile, ReviewProfile, settings},
};

pub fn all() -> [Value; 4] {
    [
        definition::<AcceptanceReview>(),
        definition::<VisualCapture>(),
        definition::<ReviewProfile>(),
        definition::<ClusterReviewProfile>(),
    ]
}

pub fn definition<K: CustomResourceExt>() -> Value {
    let mut crd = derived::<K>();
    let profile = |whose: &str| {
        let review = definition::<AcceptanceReview>();
        json!({
            "description": format!("Settings that {whose} can share, by naming it in `spec.profiles`."),
            "type": "object",
            "properties": {"spec": settings::schema(&schema(&review)["properties"]["spec"])},
            "required": ["spec"],
        })
    };
    let whole = &mut crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"];
    match K::api_resource().kind.as_str() {
        "ReviewProfile" => *whole = profile("the reviews of its namespace"),
        "ClusterReviewProfile" => *whole = profile("the reviews of every namespace"),
        kind => {
            // With no status at all, Flux and `helm --wait` would take a new resource for a ready one.
            whole["properties"]["status"]["default"] = json!({});
            if kind == "AcceptanceReview" {
                settings::drop_defaults(&mut whole["properties"]["spec"]);
            }
        }
    }
    crd
}

/// The definition as the types give it.
pub(super) fn derived<K: CustomResourceExt>() -> Value {
    let mut crd = serde_json::to_value(K::crd()).expect("a definition is plain data");
    tidy(&mut crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]);
    crd
}

/// The schema of a whole resource within its definition.
pub fn schema(crd: &Value) -> &Value {
    &crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]
}

fn tidy(schema: &mut Value) {
    let Some(fields) = schema.as_object_mut() else { return };
    // The API server drops a null from a field that is not nullable, so `key:` with no value means "unset" in CEL too.
    fields.shift_remove("nullable");
    if let Some(Value::Array(values)) = fields.get_mut("enum") {
        values.retain(|value| !value.is_null());
    }
    if fields.get("default").is_some_and(Value::is_null) {
        fields.shift_remove("default");
    }
    // Kubernetes warns about Rust's integer formats. Their ranges are kept, so that what is accepted can be read.
    let largest = match fields.get("format").and_then(Value::as_str) {
        Some("uint8") => Some(u8::MAX.into()),
        Some("uint16") => Some(u16::MAX.into()),
        Some("int16") => Some(i16::MAX.into()),
        Some("uint32") => Some(i32::MAX.into()),
        Some("uint64" | "uint") => Some(1_i64 << 53),
        _ => None,
    };
    if let Some(largest) = largest {
        fields.insert("format".into(), json!("int64"));
        fields.entry("maximum").or_insert(json!(largest));
    }
    for bound in ["minimum", "maximum"] {
        if let Some(whole) = fields.get(bound).and_then(Value::as_f64).filter(|number| number.fract() == 0.0) {
            fields.insert(bound.into(), json!(whole as i64));
        }
    }
    if let Some(Value::String(text)) = fields.get_mut("description") {
        *text = text.split("\n\n").map(|paragraph| paragraph.replace('\n', " ")).collect::<Vec<_>>().join("\n\n");
    }
    for (key, value) in fields {
        match (key.as_str(), value) {
            ("properties", Value::Object(properties)) => properties.values_mut().for_each(tidy),
            ("items" | "additionalProperties", inner) => tidy(inner),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_definition_fits_the_annotation_that_kubectl_apply_keeps() {
        for crd in all() {
            assert!(crd.to_string().len() < 256 * 1024);
        }
    }
}
