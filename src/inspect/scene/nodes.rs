//! What an element inherits from those around it: clipping, opacity and state.

use crate::evidence::{
    Rect,
    page::{Layout, Overflow, Position, Transform},
};

pub const EVERYWHERE: Rect = Rect::new(-1e7, -1e7, 2e7, 2e7);

/// On anything taller, a class such as `animations-disabled` is a setting of the page.
const MAX_CONTROL_HEIGHT: f64 = 120.0;

#[derive(Clone, Debug)]
pub struct Node {
    /// What its box is cut to.
    pub clip: Rect,
    /// What its contents are cut to.
    pub inner_clip: Rect,
    /// The element whose clipping applies to it: its parent, or its containing block if it is out of the flow.
    pub holder: Option<usize>,
    /// Whether it cuts or scrolls its contents. The root's overflow is the window's.
    pub clips: bool,
    pub opacity: f64,
    /// Nothing of it or in it can be seen.
    pub hidden: bool,
    /// It is rotated or mirrored, or in something that is.
    pub turned: bool,
    pub disabled: bool,
    /// Hidden from assistive technology: its author calls it decoration, or a copy.
    pub decorative: bool,
    pub children: Vec<usize>,
}

pub fn derive(layout: &Layout) -> Vec<Node> {
    let mut nodes: Vec<Node> = Vec::with_capacity(layout.elements.len());
    for (index, element) in layout.elements.iter().enumerate() {
        let (style, parent) = (layout.style(index), layout.parent(index));
        let holder = layout.lineage(index).skip(1).find(|&up| {
            let around = layout.style(up);
            let holds_all = around.holds_fixed || layout.elements[up].tag == "iframe";
            match style.position {
                _ if element.top_layer => layout.elements[up].tag == "iframe",
                Position::Fixed => holds_all,
                Position::Absolute => holds_all || around.position != Position::Static,
                _ => true,
            }
        });
        let clip = holder.map_or(EVERYWHERE, |holder| nodes[holder].inner_clip);
        let is_window = element.tag == "html"
            || (element.tag == "body" && parent.is_some_and(|root| layout.style(root).overflow_x == Overflow::Visible));
        let has_box = !matches!(style.display.as_str(), "inline" | "contents" | "table-row") || element.tag == "iframe";
        let cuts = |overflow: Overflow| overflow != Overflow::Visible && has_box && !is_window;
        let (across, down) = (cuts(style.overflow_x), cuts(style.overflow_y));
        let [top, right, bottom, left] = style.border;
        let rect = element.rect;
        let (left, right) = if across { (rect.x + left, rect.right() - right) } else { (clip.x, clip.right()) };
        let (top, bottom) = if down { (rect.y + top, rect.bottom() - bottom) } else { (clip.y, clip.bottom()) };
        let above = parent.map(|parent| &nodes[parent]);
        let inherited = |flag: fn(&Node) -> bool| above.is_some_and(flag);
        let opacity = above.map_or(1.0, |above| above.opacity) * (1.0 - style.transparency);
        nodes.push(Node {
            clip,
            inner_clip: Rect::from_edges(left, top, right, bottom).intersection(&clip).unwrap_or_default(),
            holder,
            clips: across || down,
            opacity,
            hidden: inherited(|node| node.hidden) || style.erased || opacity < 0.02,
            turned: inherited(|node| node.turned) || style.transform == Some(Transform::Turned),
            disabled: inherited(|node| node.disabled)
                || element.disabled
                || (rect.height <= MAX_CONTROL_HEIGHT && element.attribute("class").split(' ').any(is_disabled)),
            decorative: inherited(|node| node.decorative) || element.attribute("aria-hidden") == "true",
            children: Vec::new(),
        });
        if let Some(parent) = parent {
            nodes[parent].children.push(index);
        }
    }
    nodes
}

/// Links and custom controls have no `disabled` attribute, so frameworks mark them with a class.
fn is_disabled(class: &str) -> bool {
    class == "disabled" || class.ends_with("-disabled")
}
