//! Whether two elements look the same, wherever they are and whatever they say.

use super::Scene;
use crate::evidence::page::Color;

/// Colours that are no further apart than this in any channel pass for one.
pub const SAME_COLOUR: u8 = 3;
/// Opacities that are no further apart than this pass for one.
const SAME_OPACITY: f64 = 0.05;
/// The last words of the classes by which pages mark a state where they have no attribute for it.
const STATES: [&str; 4] = ["active", "selected", "current", "invalid"];

impl Scene<'_> {
    /// Whether it is marked as current, chosen, disabled or wrongly filled in, and so should look different.
    pub fn has_state(&self, index: usize) -> bool {
        let element = self.element(index);
        let is_set = |name: &&str| !matches!(element.attribute(name), "" | "false");
        let names_state = |class: &str| STATES.contains(&class.rsplit(['-', '_']).next().unwrap_or_default());
        ["aria-current", "aria-selected", "aria-pressed"].iter().any(is_set)
            || (element.disabled && element.control)
            || element.attribute("class").split_whitespace().any(names_state)
    }

    /// The colour behind an element's content, pictures aside.
    pub fn ground(&self, index: usize) -> Color {
        let fills: Vec<Color> = self.layout.lineage(index).map(|at| self.style(at).background).collect();
        fills.iter().rev().fold(Color::WHITE, |ground, fill| ground.towards(*fill, fill.alpha()))
    }

    /// The colour in which its letters show there.
    pub fn ink(&self, index: usize) -> Color {
        let color = self.style(index).color;
        self.ground(index).towards(color, color.alpha() * self.nodes[index].opacity)
    }

    /// Whether a border of it differs in colour from what is behind it.
    pub fn shows_border(&self, index: usize) -> bool {
        let (style, behind) = (self.style(index), self.ground(self.layout.parent(index).unwrap_or(index)));
        style.border != [0.0; 4]
            && behind.towards(style.border_color, style.border_color.alpha()).distance(behind) > SAME_COLOUR
    }

    /// Whether the two are written in the same way. What is in them is not compared.
    pub fn have_same_type(&self, a: usize, b: usize) -> bool {
        let font = |at: usize| {
            let style = self.style(at);
            let is_underlined = self.layout.lineage(at).any(|up| self.style(up).underlined == Some(true));
            (style.font_size, style.font_weight, &style.font_family, style.italic, style.uppercase, is_underlined)
        };
        font(a) == font(b) && self.ink(a).distance(self.ink(b)) <= SAME_COLOUR
    }

    /// Whether the two have the same type, fill, outline and ornaments. What is in them is not compared.
    pub fn have_same_look(&self, a: usize, b: usize) -> bool {
        let marks = |at: usize| {
            let (style, element) = (self.style(at), self.element(at));
            let drawn = [style.background_image, style.box_shadow, style.outlined, style.filtered, style.invisible];
            (drawn, style.border, style.border_color, element.adorned, &element.icon, element.icon_color)
        };
        self.have_same_type(a, b)
            && marks(a) == marks(b)
            && self.ground(a).distance(self.ground(b)) <= SAME_COLOUR
            && (self.nodes[a].opacity - self.nodes[b].opacity).abs() <= SAME_OPACITY
    }
}
