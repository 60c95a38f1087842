//! What a check or a reviewer found, before it is merged, numbered and judged.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Rect, Shot, proof::Claim};

/// The reviewer of every measured finding.
pub const INSPECTOR: &str = "inspector";

/// How much a finding matters. Critical blocks use or hides content.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Low,
    Medium,
    High,
    Critical,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Category {
    Layout,
    Contrast,
    Responsive,
    MissingElement,
    Typography,
    Spacing,
    Accessibility,
    Runtime,
    Content,
    Change,
    WrongData,
    Navigation,
    Security,
}

impl Category {
    /// Whether a defect of this kind is another matter than any flaw in the looks or wording of its element.
    pub fn is_serious(self) -> bool {
        matches!(self, Self::WrongData | Self::Security)
    }
}

/// Displays each of these enums as it is spelt in JSON.
#[macro_export]
macro_rules! display_as_serialized {
    ($($name:ty),+) => {$(
        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(serde_json::to_value(self).unwrap_or_default().as_str().unwrap_or_default())
            }
        }
    )+};
}
display_as_serialized!(Severity, Category);

/// How the gate treats a finding.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Weight {
    /// A model's claim whose citation did not check out. It is shown and cannot block.
    Unverified,
    /// It blocks from `gate.failOn` up.
    #[default]
    BySeverity,
    /// It blocks whatever `gate.failOn` says: a failed flow, a missing criterion.
    Blocking,
    /// It blocks, no approval can accept it, and its shot never becomes a baseline.
    Disproves(Claim),
}

/// An inclusive range of viewport widths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Widths {
    pub min: u32,
    pub max: u32,
}

/// A line of the application's source.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SourceLine {
    /// Its path from the root of the source.
    pub file: String,
    pub line: u32,
    /// The line's text.
    pub code: String,
}

impl SourceLine {
    /// What is kept of a line of `text`.
    pub fn code_of(text: &str) -> String {
        super::text::clip(&super::text::one_line(text), 300)
    }

    pub fn is(&self, text: &str) -> bool {
        self.code == Self::code_of(text)
    }
}

impl std::fmt::Display for SourceLine {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

/// One place where a finding shows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Occurrence {
    /// The page or flow.
    pub page: String,
    /// The id of the shot in `manifest.json`.
    pub shot: String,
    pub selector: Option<String>,
    #[serde(rename = "box")]
    pub rect: Option<Rect>,
    /// The viewport widths at which it shows: the shot's own, or a range from the sweep.
    pub widths: Option<Widths>,
    /// The picture that `box` refers to, when it is not the shot's own: one from within a swept range, or of a second load.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub image: Option<String>,
    /// What is particular to this place.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
    /// The line that a model reviewer cited for it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<SourceLine>,
    /// Whether a waiver covers this place.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub waived: bool,
}

impl Occurrence {
    /// The whole of `shot`.
    pub fn on(shot: &Shot) -> Self {
        let widths = Some(Widths { min: shot.viewport.width, max: shot.viewport.width });
        Self { page: shot.page.clone(), shot: shot.id.clone(), widths, ..Self::default() }
    }

    /// One element of `shot`.
    pub fn at(shot: &Shot, selector: impl Into<String>, rect: Rect) -> Self {
        Self { selector: Some(selector.into()), rect: Some(rect), ..Self::on(shot) }
    }
}

/// One defect. Findings with the same reviewer, rule and cause become one issue.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Finding {
    pub reviewer: String,
    pub rule: String,
    /// Identifies the root cause within the rule. It holds no page name, position, count or user data,
    /// so that it is the same on every page that shares the defect and in the next run.
    pub cause: String,
    pub category: Category,
    pub severity: Severity,
    #[serde(default)]
    pub weight: Weight,
    pub description: String,
    /// What was measured, such as `2.9:1, needs 4.5:1`.
    pub measurement: Option<String>,
    pub recommendation: String,
    /// Other reviewers who found the same.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub agreed_by: Vec<String>,
    pub occurrences: Vec<Occurrence>,
}
