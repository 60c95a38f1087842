//! What the browser saw in a page at the moment of a shot. `browser/src/evidence/` writes it.

mod color;
mod facts;
mod layout;
mod naming;
mod plain_name;
mod style;
mod sweep;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use color::Color;
pub use facts::{BrokenImage, FailedFont, FocusProbe, MissingGlyphs, Violation};
pub use layout::{Element, Layout};
pub use style::{Overflow, Position, Style, Transform};
pub use sweep::{MAX_ITEM_HEIGHT, SLACK, Sweep, SweepView, Symptom, SymptomKind};

/// The contents of a shot's evidence file. Elements are referred to by their index in the layout.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct PageEvidence {
    /// What the spec asked for: any of `layout` and `accessibility`. The layout is there either way, to name elements.
    pub gathered: Vec<String>,
    pub layout: Option<Layout>,
    /// The accessibility tree, as YAML.
    pub accessibility_tree: Option<String>,
    pub violations: Vec<Violation>,
    pub focus: Vec<FocusProbe>,
    pub broken_images: Vec<BrokenImage>,
    pub failed_fonts: Vec<FailedFont>,
    pub missing_glyphs: Vec<MissingGlyphs>,
}
