//! The things that a user sees as one: a line of text, an icon, a field, a button.

use super::{Item, Structure, ink::ink_of_icon};
use crate::evidence::Rect;

/// In common fonts, this share of a line's box is above the baseline, give or take a fiftieth.
const ASCENT: f64 = 0.8;
/// The height of a capital, in font sizes.
const CAP_HEIGHT: f64 = 0.72;
/// Anything larger is a picture.
const MAX_ICON: f64 = 40.0;
/// A box around one line is a button or a tag up to this height, and a panel beyond it.
const MAX_BUTTON_HEIGHT: f64 = 64.0;
/// Anything thinner is a rule, or is there for screen readers.
const MIN_SIDE: f64 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Text,
    Icon,
    Picture,
    /// A checkbox or a radio button.
    Toggle,
    /// A field of one line.
    Field,
    /// A control with a box around one line.
    Button,
    /// Any other box around one line.
    Tag,
    /// Any other box.
    Panel,
}

/// One line of text.
#[derive(Clone, Copy, Debug)]
pub struct Letters {
    pub element: usize,
    /// From the top of the capitals to the baseline.
    pub rect: Rect,
    pub size: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Part {
    pub element: usize,
    pub shape: Shape,
    pub rect: Rect,
    /// For an icon, what is drawn of it. Otherwise the same as `rect`.
    pub ink: Rect,
    /// Its first line of text.
    pub letters: Option<Letters>,
}

impl Part {
    /// Whether it is a box around one line.
    pub fn is_box(&self) -> bool {
        matches!(self.shape, Shape::Field | Shape::Button | Shape::Tag)
    }

    pub fn is_glyph(&self) -> bool {
        matches!(self.shape, Shape::Icon | Shape::Toggle)
    }

    pub fn is_control(&self) -> bool {
        matches!(self.shape, Shape::Field | Shape::Button)
    }
}

/// The point in the middle of a box.
pub fn middle(rect: &Rect) -> (f64, f64) {
    (rect.x + rect.width / 2.0, rect.y + rect.height / 2.0)
}

impl Structure<'_> {
    /// The element's own lines of text that show whole.
    pub fn lines(&self, element: usize) -> impl Iterator<Item = Part> {
        let (scene, style) = (self.scene, self.scene.style(element));
        let size = style.font_size;
        let lines = scene.element(element).lines.iter().filter(move |_| style.color.alpha() > 0.0);
        lines.filter_map(move |line| {
            let full =
                Rect { y: line.y + line.height * ASCENT - size * CAP_HEIGHT, height: size * CAP_HEIGHT, ..*line };
            let rect = full.intersection(&scene.nodes[element].inner_clip)?;
            let shows = rect.height > full.height - 1.0 && rect.width > 1.0 && scene.can_see(&rect);
            shows.then_some(Part {
                element,
                shape: Shape::Text,
                rect,
                ink: rect,
                letters: Some(Letters { element, rect, size }),
            })
        })
    }

    /// The element as one part, if it is seen as one and not merely as what it holds.
    pub(super) fn part(&self, index: usize, content: Option<&Item>) -> Option<Part> {
        let (scene, element) = (self.scene, self.scene.element(index));
        let rect = scene.shown(index).filter(|rect| rect.width.min(rect.height) >= MIN_SIDE)?;
        let shape = self.shape(index, content)?;
        // What is cut, or scrolled partly out of view, has no size or place to compare.
        let is_whole = rect.height > element.rect.height - 1.0 && rect.width > element.rect.width - 1.0;
        let shape = if is_whole && scene.can_see(&rect) { shape } else { Shape::Panel };
        let ink = if shape == Shape::Icon { ink_of_icon(scene, &rect)? } else { rect };
        Some(Part { element: index, shape, rect, ink, letters: content.and_then(|item| item.main.letters) })
    }

    fn shape(&self, index: usize, content: Option<&Item>) -> Option<Shape> {
        let (element, style) = (self.scene.element(index), self.scene.style(index));
        let (rect, boxed) = (element.rect, self.surfaces[index].boxed);
        let (is_small, is_low) = (rect.width.max(rect.height) <= MAX_ICON, rect.height <= MAX_BUTTON_HEIGHT);
        let is_drawn = boxed || style.background_image || element.adorned || !element.icon.is_empty();
        Some(match (element.tag.as_str(), element.attribute("type")) {
            ("input", "checkbox" | "radio") => Shape::Toggle,
            ("input", "range" | "file" | "color" | "image") | ("textarea" | "iframe", _) => Shape::Panel,
            ("input", "submit" | "button" | "reset") if boxed && is_low => Shape::Button,
            ("input" | "select", _) if boxed && is_low => Shape::Field,
            ("input" | "select", _) if content.is_none() => Shape::Panel,
            ("img" | "svg" | "canvas" | "video", _) if is_small => Shape::Icon,
            ("img" | "svg" | "canvas" | "video", _) => Shape::Picture,
            _ if content.is_none() && is_drawn && is_small && !(boxed && element.control) => Shape::Icon,
            _ if content.is_none() && (style.background_image || element.adorned) && !boxed => Shape::Panel,
            _ if !boxed => return None,
            _ if !is_low || content.is_some_and(|item| !item.one_line) => Shape::Panel,
            _ if element.control => Shape::Button,
            _ if content.is_none() => Shape::Panel,
            _ => Shape::Tag,
        })
    }
}
