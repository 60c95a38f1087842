//! What the model reviewers said, beside their findings.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::base::Failure;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Panel {
    pub model: String,
    pub reviews: Vec<Review>,
    pub criteria: Vec<Criterion>,
    /// Whether a request left out some of the spec's reviewers.
    pub partial: bool,
    /// Tokens paid for in this run; replies that were already stored cost none.
    pub tokens: u64,
    pub notes: Vec<String>,
}

/// One reviewer's answer.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Review {
    pub reviewer: String,
    /// From 0 to 100, the lowest of `page_scores`; null with `error`, and for the judge of the criteria.
    pub score: Option<u8>,
    /// The median of the samples for each page and flow.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub page_scores: BTreeMap<String, u8>,
    /// The distance between the lowest and the highest sample of the worst page.
    pub spread: Option<u8>,
    /// The score on the persona's own scale, such as `B, 4 jargon terms`.
    pub rating: Option<String>,
    pub summary: String,
    /// Questions that a person has to decide.
    pub decisions: Vec<String>,
    /// The pages of the snapshot that it was not shown.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unseen_pages: Vec<String>,
    /// Whether the run can pass without this reviewer.
    pub optional: bool,
    pub error: Option<Failure>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Fulfilment {
    Missing,
    Partial,
    Met,
}

crate::display_as_serialized!(Fulfilment);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Criterion {
    pub text: String,
    pub status: Fulfilment,
    /// The id of the shot that shows it.
    pub shot: Option<String>,
    pub explanation: String,
}
