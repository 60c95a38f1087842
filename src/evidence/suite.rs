//! What a snapshot knows of the Playwright tests that took it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Tests {
    /// The titles of the tests that were skipped, or that failed as they are marked to.
    pub skipped: Vec<String>,
    /// The spec's `tests.removed`.
    pub removed: Vec<String>,
}
