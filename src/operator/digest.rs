//! Short, stable fingerprints.

use serde::Serialize;
use sha2::{Digest, Sha256};

/// Sixteen hex digits that depend on `value` but not on the order of its fields.
pub fn digest(value: &impl Serialize) -> String {
    let mut json = serde_json::to_value(value).expect("specs have only text keys");
    json.sort_all_objects();
    hex::encode(&Sha256::digest(json.to_string())[..8])
}
