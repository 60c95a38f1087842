//! The fields of a review that say when it runs and how long runs are kept.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Recurrence {}

/// CEL rules across these fields. They sit on the whole spec, into which the fields are flattened.
pub(super) fn rules(_spec: &mut schemars::Schema) {}
