//! The fields of a review that concern model reviewers.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct PanelSpec {}

/// CEL rules across these fields. They sit on the whole spec, into which the fields are flattened.
pub(super) fn rules(_spec: &mut schemars::Schema) {}
