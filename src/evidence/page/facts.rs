//! What the browser was asked about a page, beyond its layout.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// One element that breaks one rule of axe-core.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Violation {
    pub rule: String,
    /// `minor`, `moderate`, `serious` or `critical`.
    pub impact: String,
    pub help: String,
    pub url: String,
    pub element: usize,
    pub summary: String,
}

/// A control that was given the keyboard's focus.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct FocusProbe {
    pub element: usize,
    /// The CSS properties that changed on it, within it or around it.
    pub changes: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct BrokenImage {
    pub element: usize,
    pub url: String,
    /// The spec blocks or ignores its request.
    pub excused: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct FailedFont {
    pub family: String,
    /// Empty if it is declared where scripts cannot read.
    pub urls: Vec<String>,
    /// The spec blocks or ignores its request.
    pub excused: bool,
}

/// Characters that were drawn as the empty box.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct MissingGlyphs {
    pub element: usize,
    pub characters: String,
}
