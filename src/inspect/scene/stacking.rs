//! The order in which things are painted, after appendix E of CSS 2.

use super::Paint;
use crate::evidence::page::{Layout, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Phase {
    OwnBackground,
    Below(i32),
    Block,
    Float,
    Inline,
    Positioned(i32),
    TopLayer,
}

/// A path through nested layers. Of two, the greater is painted later.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Order(Vec<(Phase, usize)>);

impl Order {
    fn then(&self, phase: Phase, place: usize) -> Self {
        Self([self.0.as_slice(), &[(phase, place)]].concat())
    }
}

pub struct Stacking {
    boxes: Vec<Order>,
    texts: Vec<Order>,
}

impl Stacking {
    pub fn new(layout: &Layout) -> Self {
        let (mut boxes, mut texts) = (Vec::new(), Vec::new());
        // For each element: the stacking context of its positioned descendants, and the layer of the others.
        let mut around: Vec<(Order, Order)> = Vec::new();
        for (index, element) in layout.elements.iter().enumerate() {
            let (style, parent) = (layout.style(index), layout.parent(index));
            let (context, layer) = parent.map(|parent| around[parent].clone()).unwrap_or_default();
            // Pseudo-elements are listed after their host's children, but ::before is painted before them.
            let place = parent.filter(|_| element.tag == "::before").map_or(index * 2, |host| host * 2 + 1);
            let is_item =
                parent.is_some_and(|up| ["flex", "grid"].iter().any(|kind| layout.style(up).display.ends_with(kind)));
            let z_index = style.z_index.filter(|_| style.position != Position::Static || is_item);
            let is_context = z_index.is_some()
                || matches!(style.position, Position::Fixed | Position::Sticky)
                || style.transparency > 0.0
                || style.holds_fixed
                || style.filtered
                || style.shaped
                || style.isolated;
            let phase =
                z_index.map_or(Phase::Positioned(0), |z| if z < 0 { Phase::Below(z) } else { Phase::Positioned(z) });
            let is_atomic =
                is_item || style.display.starts_with("inline-") || matches!(element.tag.as_str(), "img" | "iframe");
            let own = match () {
                () if element.top_layer => Some(Order::default().then(Phase::TopLayer, place)),
                () if is_context || style.position != Position::Static => Some(context.then(phase, place)),
                () if style.floats => Some(layer.then(Phase::Float, place)),
                () if is_atomic => Some(layer.then(Phase::Inline, place)),
                () => None,
            };
            boxes.push(match &own {
                Some(own) => own.then(Phase::OwnBackground, place),
                None => layer.then(if style.is_inline() { Phase::Inline } else { Phase::Block }, place),
            });
            let layer = own.unwrap_or(layer);
            texts.push(layer.then(Phase::Inline, place + 1));
            let closed = is_context || element.top_layer || element.tag == "iframe";
            around.push((if closed { layer.clone() } else { context }, layer));
        }
        Self { boxes, texts }
    }

    pub fn of(&self, element: usize, paint: Paint) -> &Order {
        if paint == Paint::Text { &self.texts[element] } else { &self.boxes[element] }
    }
}
