//! A person's acceptance of a run.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

/// An approval as it is recorded.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Approval {
    /// Identifies the request, so that it takes effect once however often it is delivered.
    pub id: String,
    pub run: u32,
    /// The approved shots, by id; empty means the whole run.
    pub shots: Vec<String>,
    pub accept_findings: bool,
    pub at: Timestamp,
    /// Known only if the caller was authenticated; an annotation cannot prove who wrote it.
    pub by: Option<String>,
}
