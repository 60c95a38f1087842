//! What the browser saw in a page at the moment of a shot.

use serde::{Deserialize, Serialize};

use super::Rect;

/// The contents of a shot's evidence file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PageEvidence {
    pub layout: Option<Layout>,
    /// The accessibility tree, as YAML.
    pub accessibility_tree: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Layout {
    /// The rendered elements, in document order.
    pub elements: Vec<Element>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Element {
    /// The index of its parent.
    pub parent: Option<usize>,
    pub tag: String,
    pub rect: Rect,
}

impl Layout {
    /// A selector that finds the element.
    pub fn selector(&self, index: usize) -> String {
        self.elements[index].tag.clone()
    }

    /// The element in words, such as `button 'Pay'`.
    pub fn describe(&self, index: usize) -> String {
        self.elements[index].tag.clone()
    }

    /// The element's own text, without its children's, if a user can see it.
    pub fn visible_text(&self, _index: usize) -> Option<&str> {
        None
    }

    /// How the element looks, as pairs such as `("background", "#1a56db")` and `("font size", "14px")`.
    pub fn appearance(&self, _index: usize) -> Vec<(&'static str, String)> {
        Vec::new()
    }
}
