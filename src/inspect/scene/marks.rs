//! The things that put ink on the page.

use super::{Node, SLACK};
use crate::evidence::{
    Rect,
    page::{Color, Layout, Style},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paint {
    /// One line of an element's own text.
    Text,
    /// An image, drawing, video or frame.
    Picture,
    /// A field or a button that has a box to see.
    Control,
    /// Any other background or border.
    Box,
}

#[derive(Clone, Debug)]
pub struct Mark {
    pub element: usize,
    pub paint: Paint,
    /// Its extent before clipping. For text that is the band with the letters, without the space between lines.
    pub full: Rect,
    pub shown: Rect,
    /// How much it hides of what is below it, from 0 to 1. An image counts as 1, so the pixels must confirm it.
    pub fill: f64,
}

impl Mark {
    /// Stands for whatever an element has in `area`, to ask what lies over it.
    pub fn of_content(element: usize, area: Rect) -> Self {
        Self { element, paint: Paint::Text, full: area, shown: area, fill: 0.0 }
    }
}

/// The share of the font size that letters take up, from the top of a capital to a little below the baseline.
const INK_HEIGHT: f64 = 0.8;
/// An inline box that is taller than this many ems has wrapped.
const ONE_LINE: f64 = 2.0;

/// The band of a line that has the letters.
pub fn ink_of(line: &Rect, style: &Style) -> Rect {
    let height = line.height.min(style.font_size * INK_HEIGHT);
    Rect { y: line.y + (line.height - height) / 2.0, height, ..*line }
}

/// The colours of an element's letters: one, or those of the gradient that shows through them.
pub fn text_colors(layout: &Layout, index: usize) -> &[Color] {
    match &layout.style(index).color {
        color if color.alpha() > 0.0 => std::slice::from_ref(color),
        _ => layout
            .lineage(index)
            .map(|at| &layout.style(at).text_fill)
            .find(|fill| !fill.is_empty())
            .map_or(&[], Vec::as_slice),
    }
}

pub fn gather(layout: &Layout, nodes: &[Node], judged: &Rect) -> Vec<Mark> {
    let mut marks = Vec::new();
    for (index, (element, node)) in layout.elements.iter().zip(nodes).enumerate() {
        let style = layout.style(index);
        if node.hidden || style.invisible || matches!(element.tag.as_str(), "html" | "body") {
            continue;
        }
        let mut add = |paint, full: Rect, clip: &Rect, fill| {
            let shown = full.intersection(clip).filter(|shown| shown.width.min(shown.height) > SLACK);
            if let Some(shown) = shown.filter(|shown| shown.intersection(judged).is_some()) {
                marks.push(Mark { element: index, paint, full, shown, fill });
            }
        };
        let fill = node.opacity * if style.background_image { 1.0 } else { style.background.alpha() };
        // The box of an inline element that wraps takes in parts of lines that it does not paint.
        let has_shape = !style.is_inline() || element.rect.height < style.font_size * ONE_LINE;
        match element.tag.as_str() {
            "img" | "svg" | "video" | "canvas" | "iframe" => {
                add(Paint::Picture, element.rect, &node.clip, node.opacity)
            }
            "input" | "select" | "textarea" => add(Paint::Control, element.rect, &node.clip, fill),
            _ if style.is_painted() && has_shape => {
                add(
                    if node.control == Some(index) { Paint::Control } else { Paint::Box },
                    element.rect,
                    &node.clip,
                    fill,
                );
            }
            _ => {}
        }
        if !element.lines.is_empty() && !text_colors(layout, index).is_empty() {
            for line in &element.lines {
                add(Paint::Text, ink_of(line, style), &node.inner_clip, 0.0);
            }
        }
    }
    marks
}
