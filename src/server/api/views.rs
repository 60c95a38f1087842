//! What the API answers with. The OpenAPI document takes its schemas from these types.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    base::Failure,
    evidence::{
        Verdict,
        run::{Counts, Score},
    },
    server::served::{Served, place},
};

/// One page of a list.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "PageOf{T}")]
pub struct Page<T> {
    pub items: Vec<T>,
    /// Give this as `after` for the next page. Null on the last.
    pub next: Option<String>,
}

/// A resource and its status.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "ResourceWith{S}")]
pub struct Item<S> {
    pub namespace: String,
    pub name: String,
    /// Whether `status` is the result for the present spec and the latest request. Gate on nothing else.
    pub finished: bool,
    pub status: S,
}

impl<S: Clone + Default> Item<S> {
    pub fn of<K: Served<Status = S>>(resource: &K) -> Self {
        let ((namespace, name), status) = (place(resource), resource.status().cloned().unwrap_or_default());
        Self { namespace: namespace.into(), name: name.into(), finished: resource.is_answered(), status }
    }
}

/// A request that the operator has yet to carry out.
#[derive(Serialize, JsonSchema)]
pub struct Accepted {
    /// A run echoes this in `status.lastHandledRequest` and in its events, an approval in `status.approval.request`.
    pub request: String,
}

/// The review that was made for a check. Read and follow it like any other.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Created {
    pub name: String,
    /// When the operator deletes it.
    pub expires_at: Timestamp,
}

/// A finished run of a review or a capture.
#[derive(Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct StoredRun {
    pub run: u32,
    /// When it started; for a capture, when the snapshot was taken.
    pub at: Timestamp,
    /// The snapshot's name.
    pub snapshot: Option<String>,
    pub revision: Option<String>,
    /// Null for a capture, and with `error`.
    pub verdict: Option<Verdict>,
    pub error: Option<Failure>,
    /// Whether some pages or reviewers were left out.
    pub partial: bool,
    pub summary: String,
    pub scores: Vec<Score>,
    pub findings: Option<Counts>,
    /// A signed link to the list of the run's files. Add a file's name, such as `report.html`, to get that file.
    pub files_url: String,
}
