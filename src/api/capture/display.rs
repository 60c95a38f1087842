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

/// A window size, or a device.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(transform = rule(
    "has(self.device) || (has(self.width) && has(self.height))",
    "give width and height, or a device"
))]
pub struct Viewport {
    /// Names the viewport in file names and reports.
    #[schemars(length(max = 32), pattern(NAME))]
    pub name: String,
    /// One of Playwright's devices, such as `iPhone 15` or `Pixel 7`. It gives whichever other fields are unset.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 64))]
    pub device: Option<String>,
    /// Width in CSS pixels.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 100, max = 7680))]
    pub width: Option<u32>,
    /// Height in CSS pixels.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 100, max = 4320))]
    pub height: Option<u32>,
    /// Image pixels to a CSS pixel: 2 is a Retina screen. The default is 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = 4))]
    pub scale: Option<f64>,
    /// Whether the browser acts as a phone's does: it says so to the server, and obeys the page's viewport tag. The
    /// default is true up to a width of 480.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mobile: Option<bool>,
    /// Whether the screen is a touch screen. The default is the value of `mobile`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub touch: Option<bool>,
}

impl Viewport {
    pub(crate) fn standard() -> Vec<Self> {
        let sized = |(name, width, height): (&str, _, _)| Self {
            name: name.into(),
            width: Some(width),
            height: Some(height),
            ..Self::default()
        };
        [("desktop", 1440, 900), ("tablet", 768, 1024), ("mobile", 375, 667)].map(sized).into()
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
