//! A page measured across a range of widths.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Layout;

/// Less than this many pixels is rounding.
pub const SLACK: f64 = 1.5;

/// Anything taller is a card, and a grid of cards may end as it likes.
pub const MAX_ITEM_HEIGHT: f64 = 90.0;

/// The contents of a shot's sweep file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Sweep {
    /// The widths at which pictures were taken: between them they show every symptom.
    pub views: Vec<SweepView>,
    #[serde(alias = "strains")]
    pub symptoms: Vec<Symptom>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SweepView {
    pub width: u32,
    /// A picture of the band of the page that has the symptoms.
    pub file: String,
    pub layout: Layout,
}

/// A relation between boxes that holds over a range of widths. Most are harmless; one that is a defect gives its range.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Symptom {
    pub kind: SymptomKind,
    /// The `node` of each element involved, in document order.
    pub nodes: Vec<u32>,
    pub min: u32,
    pub max: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum SymptomKind {
    /// Two elements share pixels.
    Overlap,
    /// An element leaves the nearest painted box around it.
    Outside,
    /// An element is cut by a box that hides its overflow.
    Cut,
    /// An element passes a side of the viewport.
    Beyond,
    /// The document is wider than the viewport.
    Scrolls,
    /// An element is alone below a row of its siblings.
    Wrapped,
}
