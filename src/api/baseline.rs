//! The fields of a review that choose its baseline and say what counts as a change.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    lending::LendTo,
    schema::{keyed_by, rule},
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(transform = rule("has(self.review) || !has(self.__namespace__)", "namespace needs review"))]
pub struct BaselineSpec {
    /// Approved compares with the approved shots, or the first complete run's until some are. Previous compares with
    /// the run before. None compares with nothing.
    #[serde(default)]
    pub compare_to: CompareTo,
    /// Borrow the baseline of this AcceptanceReview, as a pull request borrows main's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 253))]
    pub review: Option<String>,
    /// The namespace of that review, if it is another. That review must name or select this one in its `lendTo`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 63), pattern(r"^[a-z0-9]([-a-z0-9]*[a-z0-9])?$"))]
    pub namespace: Option<String>,
    /// Other namespaces whose reviews may borrow this baseline, and so see its screenshots.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lend_to: Option<LendTo>,
    #[serde(flatten)]
    pub thresholds: Thresholds,
    /// Other thresholds for some pages and flows.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 500), transform = keyed_by("name"))]
    pub pages: Vec<PageThresholds>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum CompareTo {
    #[default]
    Approved,
    Previous,
    None,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Thresholds {
    /// How far red, green or blue may differ, from 0 to 254, in a pixel that counts as the same. The default is 3.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(max = 254))]
    pub threshold: Option<u8>,
    /// How many pixels may change in a shot that counts as the same. The default is 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(max = 100_000_000))]
    pub max_changed_pixels: Option<u32>,
    /// With false, a difference in how edges are smoothed is a change too. The default is true.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ignore_antialiasing: Option<bool>,
    /// With false, text that differs only in a date, time, age, duration or generated id is a change too. The default
    /// is true.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ignore_volatile_text: Option<bool>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PageThresholds {
    /// The name of a page or flow.
    #[schemars(length(min = 1, max = 253))]
    pub name: String,
    #[serde(flatten)]
    pub thresholds: Thresholds,
}

impl BaselineSpec {
    /// The review that it borrows from, such as `staging/shop`.
    pub fn lender_name(&self) -> Option<String> {
        let name = self.review.as_ref()?;
        Some(self.namespace.as_ref().map_or(name.clone(), |namespace| format!("{namespace}/{name}")))
    }

    pub fn ignores_volatile_text(&self, page: &str) -> bool {
        self.thresholds_for(page).ignore_volatile_text.unwrap_or(true)
    }

    /// The page's own thresholds, and the review's for those that it does not set.
    pub fn thresholds_for(&self, page: &str) -> Thresholds {
        let own = self.pages.iter().find(|entry| entry.name == page).map(|entry| entry.thresholds).unwrap_or_default();
        Thresholds {
            threshold: own.threshold.or(self.thresholds.threshold),
            max_changed_pixels: own.max_changed_pixels.or(self.thresholds.max_changed_pixels),
            ignore_antialiasing: own.ignore_antialiasing.or(self.thresholds.ignore_antialiasing),
            ignore_volatile_text: own.ignore_volatile_text.or(self.thresholds.ignore_volatile_text),
        }
    }
}
