//! The rendered elements of a page.

use std::{collections::BTreeMap, iter::successors, sync::LazyLock};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Color, Style};
use crate::evidence::Rect;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(extend("required" = ["elements", "styles", "viewport", "document", "truncated"]))]
pub struct Layout {
    /// The rendered elements, in document order; the contents of frames come last.
    pub elements: Vec<Element>,
    pub styles: Vec<Style>,
    /// Where the window was.
    pub viewport: Rect,
    /// All that can be scrolled to.
    pub document: Rect,
    /// A limit left elements out.
    pub truncated: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(extend("required" = ["tag", "rect", "style"]))]
pub struct Element {
    /// The index of its parent.
    pub parent: Option<usize>,
    /// In a sweep, a number that it keeps from width to width.
    pub node: u32,
    /// `::before` or `::after` for a pseudo-element that is positioned or has words, and `::placeholder` for a field's.
    pub tag: String,
    pub rect: Rect,
    /// Its place among the siblings with its tag, rendered or not, from 1.
    pub nth: u32,
    /// An index into the layout's styles.
    pub style: usize,
    /// Those that name or identify it.
    pub attributes: BTreeMap<String, String>,
    /// Its own text, or a field's value. Never a password, or what a mask hides.
    pub text: String,
    /// The boxes of that text, a line each.
    pub lines: Vec<Rect>,
    /// For each word that the end of a line cuts in two, how many of its characters are before and after the break.
    pub split_words: Vec<[u32; 2]>,
    /// The text of its pseudo-elements.
    pub icon: String,
    /// The colour of the icon that it is, or that its pseudo-elements draw.
    pub icon_color: Option<Color>,
    /// If it clips or scrolls, the extent of what is in it.
    pub content: Option<Rect>,
    /// The own width and height of a bitmap that is scaled to fill the element, whatever its shape.
    pub natural_size: Option<[f64; 2]>,
    /// It has a `::before` or `::after` in the flow, which takes room.
    pub adorned: bool,
    /// A link, button or field.
    pub control: bool,
    /// Disabled, inert, or the label of a disabled control.
    pub disabled: bool,
    pub masked: bool,
    /// Its children are those of its shadow root.
    pub shadow: bool,
    /// An open modal dialog or popover.
    pub top_layer: bool,
    /// Its children that `display: none` alone hides, each as `tag#id.class.class`.
    pub undisplayed: Vec<String>,
}

impl Element {
    /// Empty if it has none.
    pub fn attribute(&self, name: &str) -> &str {
        self.attributes.get(name).map_or("", String::as_str)
    }

    pub fn is_pseudo(&self) -> bool {
        self.tag.starts_with("::")
    }
}

impl Layout {
    pub fn style(&self, index: usize) -> &Style {
        static UNSTYLED: LazyLock<Style> = LazyLock::new(Style::default);
        self.styles.get(self.elements[index].style).unwrap_or(&UNSTYLED)
    }

    /// A parent comes before its children, so a damaged file cannot make a loop.
    pub fn parent(&self, index: usize) -> Option<usize> {
        self.elements[index].parent.filter(|&parent| parent < index)
    }

    /// The element, its parent, and so on up to the root.
    pub fn lineage(&self, index: usize) -> impl Iterator<Item = usize> + '_ {
        successors(Some(index), |&index| self.parent(index))
    }

    /// Whether `inner` is `outer` or within it.
    pub fn holds(&self, outer: usize, inner: usize) -> bool {
        self.lineage(inner).find(|&index| index <= outer) == Some(outer)
    }

    /// Whether it is in the frame that a site puts around every page.
    pub fn is_in_frame(&self, index: usize) -> bool {
        let landmarks = ["nav", "header", "footer", "aside", "navigation", "banner", "contentinfo"];
        let elements = self.lineage(index).map(|at| &self.elements[at]);
        let names: Vec<&str> = elements.flat_map(|element| [element.tag.as_str(), element.attribute("role")]).collect();
        !names.contains(&"main") && names.iter().any(|name| landmarks.contains(name))
    }

    /// The element's own text without its children's, or an empty field's placeholder, if a user can see it.
    pub fn visible_text(&self, index: usize) -> Option<&str> {
        let element = &self.elements[index];
        let hides = |at: usize| {
            let (style, Element { rect, content, .. }) = (self.style(at), &self.elements[at]);
            let shut =
                content.is_some() && self.parent(at).is_some_and(|up| up > 0) && rect.width.min(rect.height) <= 1.0;
            style.erased || style.transparency > 0.99 || shut
        };
        let off_page = |line: &Rect| line.right() <= self.document.x || line.bottom() <= self.document.y;
        let hidden =
            self.lineage(index).any(hides) || (!element.lines.is_empty() && element.lines.iter().all(off_page));
        let text = if element.text.is_empty() && !self.style(index).invisible {
            element.attribute("placeholder")
        } else {
            &element.text
        };
        (!text.is_empty() && !hidden && element.tag != "::placeholder").then_some(text)
    }

    /// How the element looks, as pairs such as `("background", "#1a56db")` and `("font size", "14px")`.
    pub fn appearance(&self, index: usize) -> Vec<(&'static str, String)> {
        let style = self.style(index);
        let or_none = |present: bool, value: String| if present { value } else { "none".into() };
        let border = style.border.into_iter().fold(0.0, f64::max);
        let mut pairs = vec![
            ("background", or_none(style.background.alpha() > 0.0, style.background.to_string())),
            ("border", or_none(border > 0.0, format!("{border}px {}", style.border_color))),
            ("corner radius", format!("{}px", style.radius)),
            ("opacity", format!("{:.2}", 1.0 - style.transparency)),
        ];
        if !self.elements[index].text.is_empty() {
            pairs.extend([
                ("text colour", style.color.to_string()),
                ("font size", format!("{}px", style.font_size)),
                ("font weight", style.font_weight.to_string()),
                ("font", style.font_family.split(',').next().unwrap_or_default().replace('"', "")),
            ]);
        }
        pairs
    }
}
