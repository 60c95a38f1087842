//! The browser, its window, and what is measured in it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::NAME;
use crate::api::schema::rule;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Browser {
    #[default]
    Chromium,
    Firefox,
    Webkit,
}

impl Browser {
    pub fn name(self) -> &'static str {
        match self {
            Self::Chromium => "chromium",
            Self::Firefox => "firefox",
            Self::Webkit => "webkit",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum ColorScheme {
    Light,
    Dark,
}

impl ColorScheme {
    pub fn name(self) -> &'static str {
        match self {
            Self::Light => "light",
            Self::Dark => "dark",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum EvidenceKind {
    Layout,
    Accessibility,
}

impl EvidenceKind {
    pub(super) fn all() -> Vec<Self> {
        vec![Self::Layout, Self::Accessibility]
    }
}

/// A window size.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Viewport {
    /// Names the viewport in file names and reports.
    #[schemars(length(max = 32), pattern(NAME))]
    pub name: String,
    /// Width in CSS pixels.
    #[schemars(range(min = 100, max = 7680))]
    pub width: u32,
    /// Height in CSS pixels.
    #[schemars(range(min = 100, max = 4320))]
    pub height: u32,
    /// Image pixels to a CSS pixel: 2 is a Retina screen. The default is 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = 4))]
    pub scale: Option<f64>,
    /// Whether the screen is a touch screen.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub touch: bool,
}

impl Viewport {
    pub(super) fn standard() -> Vec<Self> {
        let sizes = [("desktop", 1440, 900), ("tablet", 768, 1024), ("mobile", 375, 667)];
        sizes.map(|(name, width, height)| Self { name: name.into(), width, height, scale: None, touch: false }).into()
    }
}

/// A range of window widths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(transform = rule("self.from <= self.to", "from must not exceed to"))]
pub struct Sweep {
    /// The narrowest width, in CSS pixels.
    #[serde(default = "narrowest")]
    #[schemars(range(min = 100, max = 3840))]
    pub from: u32,
    /// The widest width, in CSS pixels.
    #[serde(default = "widest")]
    #[schemars(range(min = 100, max = 3840))]
    pub to: u32,
}

fn narrowest() -> u32 {
    320
}

fn widest() -> u32 {
    1400
}
