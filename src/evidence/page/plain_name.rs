//! What a person who looks at the page would call an element.

use super::Layout;
use crate::evidence::text::{clip, one_line};

/// How much of a label is quoted.
const QUOTED: usize = 40;
/// How far out a control may be for its contents to be called by its name.
const CONTROL_DEPTH: usize = 4;

impl Layout {
    /// Such as `field 'City'`, `the footer` or `the block with 'Delivery'`. Markup is the last resort.
    pub fn plain_name(&self, index: usize) -> String {
        let element = &self.elements[index];
        let quote = |words: &str| format!("'{}'", clip(one_line(words).trim_end_matches([':', '*', ' ']), QUOTED));
        let control = self.lineage(index).take(CONTROL_DEPTH).find(|&up| self.elements[up].control);
        if let Some(label) = self.label_of(index) {
            return format!("field {}", quote(label));
        }
        if let Some(control) = control.filter(|&control| {
            control != index && self.words_in(index).is_none_or(|own| self.words_in(control) == Some(own))
        }) {
            let is_icon = self.words_in(index).is_none();
            return format!("{}{}", if is_icon { "the icon of " } else { "" }, self.plain_name(control));
        }
        let is_block = element.text.is_empty() && !element.control;
        let noun = match element.tag.as_str() {
            "header" | "footer" | "form" | "table" | "dialog" | "video" | "figure" => element.tag.as_str(),
            "nav" => "navigation",
            "aside" => "sidebar",
            "ul" | "ol" => "list",
            "tr" => "row",
            "img" | "svg" | "canvas" => "picture",
            "html" | "body" | "main" => return "the page".into(),
            _ => "block",
        };
        match (self.describe(index), self.words_in(index)) {
            (described, _) if described.ends_with('\'') && (!is_block || matches!(noun, "block" | "picture")) => {
                described
            }
            (_, Some(words)) => format!("the {noun} with {}", quote(words)),
            (markup, None) if noun == "block" => markup,
            (markup, None) => format!("the {noun} ({markup})"),
        }
    }

    /// The first words in the element.
    fn words_in(&self, index: usize) -> Option<&str> {
        let mut within = (index..self.elements.len()).take_while(|&at| self.holds(index, at));
        within.find_map(|at| self.visible_text(at))
    }

    /// The words of the `<label>` of a field.
    fn label_of(&self, index: usize) -> Option<&str> {
        let field = &self.elements[index];
        if !matches!(field.tag.as_str(), "input" | "select" | "textarea") {
            return None;
        }
        let id = field.attribute("id");
        let named = self.elements.iter().position(|label| !id.is_empty() && label.attribute("for") == id);
        self.words_in(named.or_else(|| self.lineage(index).find(|&up| self.elements[up].tag == "label"))?)
    }
}
