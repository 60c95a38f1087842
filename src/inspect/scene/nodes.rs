//! What an element inherits from those around it: clipping, reach, opacity and state.

use super::reach::{Reach, Side, overhang};
use crate::evidence::{
    Rect,
    page::{Element, Layout, Overflow, Position, Style, Transform},
};

pub const EVERYWHERE: Rect = Rect::new(-1e7, -1e7, 2e7, 2e7);

/// Anything taller is a card or a part of the page, even if it can be clicked or has a class such as `is-disabled`.
pub const MAX_CONTROL_HEIGHT: f64 = 120.0;
/// Below this opacity nothing can be made out.
const LEAST_OPACITY: f64 = 0.02;

#[derive(Clone, Debug)]
pub struct Node {
    /// What its box is cut to.
    pub clip: Rect,
    /// What its contents are cut to.
    pub inner_clip: Rect,
    /// Where its box has to be for scrolling to show it.
    pub reach: Reach,
    /// The same, for its contents.
    pub inner_reach: Reach,
    /// How far a user can scroll its contents towards each [`Side`].
    pub travel: [f64; 4],
    /// The element whose clipping applies to it: its parent, or its containing block if it is out of the flow.
    pub holder: Option<usize>,
    /// Whether it cuts or scrolls its contents. The root's overflow is the window's.
    pub clips: bool,
    /// It is fixed to the window, or in something that is.
    pub fixed: bool,
    pub opacity: f64,
    /// Nothing of it or in it can be seen.
    pub hidden: bool,
    /// It is rotated or mirrored, or in something that is.
    pub turned: bool,
    pub disabled: bool,
    /// Hidden from assistive technology: its author calls it decoration, or a copy.
    pub decorative: bool,
    /// The nearest control that it is or is in. A label that offers a click counts as one.
    pub control: Option<usize>,
    pub children: Vec<usize>,
}

pub fn derive(layout: &Layout) -> Vec<Node> {
    let mut nodes: Vec<Node> = Vec::with_capacity(layout.elements.len());
    let (page, window) = (Reach::of_window(&scrollable_page(layout)), Reach::of_window(&layout.viewport));
    for (index, element) in layout.elements.iter().enumerate() {
        let (style, parent, holder) = (layout.style(index), layout.parent(index), holder_of(layout, index));
        let held = holder.map(|holder| &nodes[holder]);
        let fixed = held.map_or(style.position == Position::Fixed, |held| held.fixed);
        let clip = held.map_or(EVERYWHERE, |held| held.inner_clip);
        let reach = held.map_or(if fixed { window } else { page }, |held| held.inner_reach);
        let has_box = !matches!(style.display.as_str(), "inline" | "contents" | "table-row")
            || matches!(element.tag.as_str(), "iframe" | "svg");
        let overflow_at = |side: Side| match () {
            () if !has_box || is_window(layout, index) => Overflow::Visible,
            () if element.tag == "select" => Overflow::Hidden,
            () => overflow_at(style, side),
        };
        let cuts = |side: Side| overflow_at(side) != Overflow::Visible;
        let (port, beyond) = (port_of(element, style), overhang(element, style.border));
        let travel =
            Side::ALL.map(|side| if overflow_at(side) == Overflow::Scroll { beyond[side as usize] } else { 0.0 });
        let [top, right, bottom, left] = Side::ALL.map(|side| side.of(if cuts(side) { &port } else { &clip }));
        let above = parent.map(|parent| &nodes[parent]);
        let inherited = |flag: fn(&Node) -> bool| above.is_some_and(flag);
        let opacity = above.map_or(1.0, |above| above.opacity) * (1.0 - style.transparency);
        let is_control = element.control || (element.tag == "label" && style.pointer_cursor);
        nodes.push(Node {
            clip,
            inner_clip: Rect::from_edges(-left, -top, right, bottom).intersection(&clip).unwrap_or_default(),
            reach,
            inner_reach: reach.inside(index, &port, cuts, travel),
            travel,
            holder,
            clips: Side::ALL.into_iter().any(cuts),
            fixed,
            opacity,
            hidden: inherited(|node| node.hidden) || style.erased || opacity < LEAST_OPACITY,
            turned: inherited(|node| node.turned) || style.transform == Some(Transform::Turned),
            disabled: inherited(|node| node.disabled)
                || element.disabled
                || (element.rect.height <= MAX_CONTROL_HEIGHT
                    && element.attribute("class").split(' ').any(is_disabled)),
            decorative: inherited(|node| node.decorative) || element.attribute("aria-hidden") == "true",
            control: if is_control { Some(index) } else { above.and_then(|above| above.control) },
            children: Vec::new(),
        });
        if let Some(parent) = parent {
            nodes[parent].children.push(index);
        }
    }
    nodes
}

fn holder_of(layout: &Layout, index: usize) -> Option<usize> {
    layout.lineage(index).skip(1).find(|&up| {
        let (around, is_frame) = (layout.style(up), layout.elements[up].tag == "iframe");
        match layout.style(index).position {
            _ if layout.elements[index].top_layer => is_frame,
            Position::Fixed => is_frame || around.holds_fixed,
            Position::Absolute => is_frame || around.holds_fixed || around.position != Position::Static,
            _ => true,
        }
    })
}

pub fn overflow_at(style: &Style, side: Side) -> Overflow {
    if side.is_across() { style.overflow_x } else { style.overflow_y }
}

/// Whether its overflow is applied to the window in place of its own box.
fn is_window(layout: &Layout, index: usize) -> bool {
    match layout.elements[index].tag.as_str() {
        "html" => true,
        "body" => layout.parent(index).is_some_and(|root| layout.style(root).overflow_x == Overflow::Visible),
        _ => false,
    }
}

/// The part of the document that the window can be scrolled to.
fn scrollable_page(layout: &Layout) -> Rect {
    let body = layout.elements.iter().position(|element| element.tag == "body");
    let roots = || [0].into_iter().chain(body).filter(|&root| root < layout.elements.len());
    let (window, mut page) = (layout.viewport, layout.document);
    if roots().next_back().is_some_and(|root| layout.style(root).rtl) {
        page.x += window.width - page.width;
    }
    let [top, right, bottom, left] = Side::ALL.map(|side| {
        let locks = |root| is_window(layout, root) && overflow_at(layout.style(root), side) == Overflow::Hidden;
        side.of(if roots().any(locks) { &window } else { &page })
    });
    Rect::from_edges(-left, -top, right, bottom)
}

/// Where its contents can show. A field keeps its text out of its padding too.
fn port_of(element: &Element, style: &Style) -> Rect {
    let is_padded = |side: Side| element.tag == "select" || (is_field(element) && side.is_across());
    let inset = |side: Side| style.border[side as usize] + if is_padded(side) { padding_at(style, side) } else { 0.0 };
    let [top, right, bottom, left] = Side::ALL.map(|side| side.of(&element.rect) - inset(side));
    Rect::from_edges(-left, -top, right, bottom)
}

/// Whether it shows a value that the user types or chooses.
pub fn is_field(element: &Element) -> bool {
    match element.tag.as_str() {
        "input" => !matches!(element.attribute("type"), "submit" | "button" | "reset" | "image"),
        tag => tag == "select" || tag == "textarea",
    }
}

pub fn padding_at(style: &Style, side: Side) -> f64 {
    let lengths: Vec<&str> = style.padding.iter().flat_map(|padding| padding.split(' ')).collect();
    // The shorthand leaves out a side that is like the opposite one, and all that are like the top.
    let given = [side as usize, side as usize % 2, 0].into_iter().find_map(|at| lengths.get(at));
    given.and_then(|length| length.strip_suffix("px")?.parse().ok()).unwrap_or(0.0)
}

/// Links and custom controls have no `disabled` attribute, so frameworks mark them with a class.
fn is_disabled(class: &str) -> bool {
    class == "disabled" || class.ends_with("-disabled")
}
