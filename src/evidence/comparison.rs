//! How a run's shots differ from its baseline.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Rect;

/// The rule of a finding that reports a difference from the baseline.
pub const VISUAL_CHANGE: &str = "visual-change";

/// The rule of a finding that reports a difference between two takes of one shot.
pub const UNSTABLE_REGION: &str = "unstable-region";

/// Whether findings of `rule` report something that held in the baseline and is now broken.
pub fn is_regression(rule: &str) -> bool {
    rule.starts_with("regression/")
}

/// The inspector's rules that can describe the same defect as this rule of regressions.
pub fn same_defect(regression: &str) -> &'static [&'static str] {
    match regression {
        "regression/hidden" => &["collision", "clipped-text", "viewport-overflow", "contrast", "expect-visible"],
        "regression/cut" => &["clipped-text", "viewport-overflow", "protrusion"],
        "regression/overlap" => &["collision", "protrusion"],
        "regression/icon" => &["broken-image", "missing-glyph", "contrast"],
        "regression/shape" => &["distorted", "uneven-size"],
        "regression/wrapping" => &["wrapping", "uneven-size"],
        "regression/alignment" => &["misaligned", "off-centre"],
        "regression/spacing" => &["cramped", "uneven-spacing"],
        "regression/colour" => &["contrast", "lost-style"],
        "regression/border" => &["broken-border"],
        "regression/look" => &["lost-style", "uneven-type", "heading-size", "small-text"],
        _ => &[],
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Comparison {
    /// The baseline in words, such as `run 4, approved on 2026-12-24`.
    pub baseline: String,
    pub shots: Vec<ShotChange>,
    /// Such as a change of browser that probably explains the differences.
    pub notes: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum ChangeState {
    Same,
    Changed,
    New,
    Removed,
}

/// One shot against its baseline. File names are relative to the run's folder.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ShotChange {
    pub shot: String,
    pub page: String,
    pub state: ChangeState,
    /// Whether an approval has accepted this difference.
    pub approved: bool,
    /// Where this appearance was seen before. If it was approved there, the change does not block.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub precedent: Option<Precedent>,
    /// The digest of the baseline's picture.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub baseline_digest: Option<String>,
    pub before: Option<String>,
    pub after: Option<String>,
    /// The picture with the differences marked.
    pub diff: Option<String>,
    pub regions: Vec<Region>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Precedent {
    /// Identifies the record of it in the store.
    pub id: String,
    /// Such as `approved in run 2 of pr-7/shop`, or `back as in run 4, which was approved`.
    pub words: String,
}

impl ShotChange {
    /// With no pictures and no regions yet.
    pub fn new(shot: &str, page: &str, state: ChangeState) -> Self {
        let (shot, page) = (shot.to_owned(), page.to_owned());
        Self {
            shot,
            page,
            state,
            approved: false,
            precedent: None,
            baseline_digest: None,
            before: None,
            after: None,
            diff: None,
            regions: Vec::new(),
        }
    }
}

/// One difference within a shot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Region {
    /// Where it was; null for inserted content.
    pub before: Option<Rect>,
    /// Where it is; null for removed content.
    pub after: Option<Rect>,
    /// Such as `text 'Total' became 'Sum'`.
    pub explanation: String,
    /// For inserted or removed content, the line in the other picture at which it is missing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gap: Option<Rect>,
    /// The parts of the explanation. Empty if there was no layout to tell them from.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub causes: Vec<Cause>,
}

impl Region {
    /// A region that lists this many causes may have more.
    pub const MOST_CAUSES: usize = 4;

    /// Where it is in the earlier picture, and in the later one.
    pub fn places(&self) -> [Option<Rect>; 2] {
        [self.before.or(self.gap), self.after.or(self.gap)]
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Cause {
    /// The same on every shot and in every run that shows this change. A rejection names it.
    pub id: String,
    pub words: String,
}
