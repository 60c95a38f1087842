//! The computed styles that decide what is painted where.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Color;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(extend("required" = ["display", "color", "font_size", "font_weight", "font_family"]))]
pub struct Style {
    pub display: String,
    pub position: Position,
    pub floats: bool,
    pub overflow_x: Overflow,
    pub overflow_y: Overflow,
    /// By `visibility`, which a child may undo.
    pub invisible: bool,
    /// Clipped to nothing, children and all, as text for screen readers is.
    pub erased: bool,
    /// One less the opacity.
    pub transparency: f64,
    pub z_index: Option<i32>,
    pub isolated: bool,
    /// It is the containing block even of fixed descendants.
    pub holds_fixed: bool,
    pub transform: Option<Transform>,
    /// Moved from its place in the flow by a negative margin or a relative offset.
    pub nudged: bool,
    /// A filter or a blend mode alters its colours.
    pub filtered: bool,
    /// A mask or a clip path alters its outline.
    pub shaped: bool,
    /// Of its text.
    pub color: Color,
    /// The colours of a gradient that is clipped to its letters, and shows where they are transparent.
    pub text_fill: Vec<Color>,
    pub background: Color,
    pub background_image: bool,
    /// The visible widths: top, right, bottom, left.
    pub border: [f64; 4],
    pub border_color: Color,
    /// As CSS writes it, such as `8px 12px`, if there is any.
    pub padding: Option<String>,
    /// As CSS writes it. This and the next two are absent from a layout of an earlier version.
    pub margin: Option<String>,
    pub line_height: Option<String>,
    /// How a flex or grid box places its children, such as `row nowrap, normal, center, gap 8px`.
    pub arrangement: Option<String>,
    /// Of its top left corner.
    pub radius: f64,
    /// The radii, clockwise from the top left, if they differ.
    pub corners: Option<[f64; 4]>,
    pub box_shadow: bool,
    /// An `outline` is drawn around it.
    pub outlined: bool,
    /// Its text has a shadow or a stroke.
    pub text_effect: bool,
    pub font_size: f64,
    pub font_weight: u16,
    pub font_family: String,
    /// Whether it underlines the text in it. Absent from a layout that was stored without its text's styles.
    pub underlined: Option<bool>,
    pub italic: bool,
    pub uppercase: bool,
    /// It centres its lines of text.
    pub centred: bool,
    /// It is an item of a list, and has no bullet or number.
    pub unmarked: bool,
    pub ellipsis: bool,
    pub line_clamp: bool,
    pub rtl: bool,
    pub ignores_pointer: bool,
    /// The cursor over it is the hand that offers a click.
    pub pointer_cursor: bool,
    /// It is sticky at the bottom of what scrolls, or at the side where lines end.
    pub sticks_to_end: bool,
    /// It has a transition of its place or size.
    pub slides: bool,
    /// It has an animation without end.
    pub looping: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Position {
    #[default]
    Static,
    Relative,
    Sticky,
    Absolute,
    Fixed,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Overflow {
    #[default]
    Visible,
    Hidden,
    Scroll,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Transform {
    Identity,
    /// Shifted or scaled.
    Moved,
    /// Rotated, skewed or mirrored, so that its box says little about its shape.
    Turned,
}

impl Style {
    pub fn is_out_of_flow(&self) -> bool {
        matches!(self.position, Position::Absolute | Position::Fixed)
    }

    pub fn scrolls(&self) -> bool {
        self.overflow_x == Overflow::Scroll || self.overflow_y == Overflow::Scroll
    }

    pub fn is_inline(&self) -> bool {
        self.display == "inline"
    }

    /// Clockwise from the top left.
    pub fn radii(&self) -> [f64; 4] {
        self.corners.unwrap_or([self.radius; 4])
    }

    /// Whether its font draws pictures in place of letters.
    pub fn has_icon_font(&self) -> bool {
        let family = self.font_family.split(',').next().unwrap_or_default().to_lowercase();
        ["icon", "symbols", "awesome", "glyph"].iter().any(|word| family.contains(word))
    }

    /// Whether it draws a box of its own.
    pub fn is_painted(&self) -> bool {
        self.background.alpha() > 0.0 || self.background_image || self.border.iter().any(|&width| width > 0.0)
    }
}
