//! Whether a user can see a thing, and if not, what the evidence shows to be in the way.

use super::view::{self, Kind};
use crate::{
    evidence::{Rect, page::Overflow},
    inspect::scene::{Mark, SLACK, Scene},
};

/// With less than this share left, nobody recognises a thing.
const LOST_SHARE: f64 = 0.15;
/// Cutting off less than this does not reach into a letter.
const NOTICEABLE_CUT: f64 = 3.0;
/// Fainter than this, nothing can be made out.
const MIN_OPACITY: f64 = 0.05;
/// A cover hides what is under this share of it, if it is this opaque.
const COVERED: f64 = 0.85;
/// A box that scrolls must be this large to show anything.
const MIN_SCROLLER: f64 = 8.0;
/// Colours that differ by less than this in each channel are one colour.
const SAME_COLOUR: u8 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sight {
    Whole,
    Partial(Loss),
    Lost(Loss),
    /// The picture cannot tell: it is masked, scrolled away, behind a dialog or meant for screen readers.
    Unknown,
}

/// An index is that of the element that is to blame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    Undisplayed,
    Invisible(usize),
    Transparent(usize),
    Collapsed,
    Cut(usize),
    OffPage,
    Covered(usize),
    /// It is in its place, and no pixel tells it from its background.
    Blank,
}

impl Sight {
    pub fn shows(self) -> bool {
        matches!(self, Self::Whole | Self::Partial(_))
    }
}

pub fn of(scene: &Scene, index: usize, kind: Kind, rect: Rect) -> Sight {
    by_style(scene, index)
        .or_else(|| (rect.width.min(rect.height) <= SLACK).then_some(Sight::Lost(Loss::Collapsed)))
        .or_else(|| scene.nodes[index].turned.then_some(Sight::Unknown))
        .or_else(|| by_clipping(scene, index, kind, rect))
        .or_else(|| by_place(scene, rect))
        .unwrap_or_else(|| by_paint(scene, index, kind, rect))
}

/// What its styles and those around it decide alone.
pub fn by_style(scene: &Scene, index: usize) -> Option<Sight> {
    let lineage = || scene.layout.lineage(index);
    let is_set_aside = |up: usize| {
        let (element, style) = (scene.element(up), scene.style(up));
        let is_for_screen_readers =
            style.erased || (scene.nodes[up].clips && element.rect.width.max(element.rect.height) <= 1.0);
        is_for_screen_readers || style.looping || element.attribute("data-sightline-hidden") == "true"
    };
    if scene.element(index).masked || lineage().any(is_set_aside) {
        return Some(Sight::Unknown);
    }
    if let Some(outermost) = lineage().take_while(|&up| scene.style(up).invisible).last() {
        return Some(Sight::Lost(Loss::Invisible(outermost)));
    }
    lineage()
        .take_while(|&up| scene.nodes[up].opacity < MIN_OPACITY)
        .last()
        .map(|up| Sight::Lost(Loss::Transparent(up)))
}

fn by_clipping(scene: &Scene, index: usize, kind: Kind, rect: Rect) -> Option<Sight> {
    let holders = std::iter::successors(Some(index), |&at| scene.nodes[at].holder);
    for clipper in holders.skip(usize::from(kind != Kind::Text)).filter(|&at| scene.nodes[at].clips) {
        let (style, window) = (scene.style(clipper), scene.element(clipper).rect);
        let scrolled = scene.element(clipper).content.filter(|_| window.width.min(window.height) >= MIN_SCROLLER);
        let reach = |overflow: Overflow| match overflow {
            Overflow::Visible => rect,
            Overflow::Hidden => window,
            Overflow::Scroll => scrolled.map_or(window, |content| content.union(&window)),
        };
        let (across, down) = (reach(style.overflow_x), reach(style.overflow_y));
        let reach = Rect::from_edges(across.x, down.y, across.right(), down.bottom());
        match cut(rect, reach, Loss::Cut(clipper)) {
            Some(_) if scene.is_in_carousel(index, clipper) => return Some(Sight::Unknown),
            None if style.scrolls() && !window.grown(SLACK).contains(&rect) => return Some(Sight::Unknown),
            None => {}
            found => return found,
        }
    }
    None
}

fn by_place(scene: &Scene, rect: Rect) -> Option<Sight> {
    let ((left, right), page) = (scene.window_sides(), scene.layout.document);
    cut(rect, Rect::from_edges(left, page.y, right, page.bottom().max(rect.bottom())), Loss::OffPage)
}

fn cut(rect: Rect, reach: Rect, loss: Loss) -> Option<Sight> {
    let left = rect.intersection(&reach).unwrap_or_default();
    match (rect.width - left.width).max(rect.height - left.height) {
        _ if left.area() < rect.area() * LOST_SHARE => Some(Sight::Lost(loss)),
        lost => (lost >= NOTICEABLE_CUT).then_some(Sight::Partial(loss)),
    }
}

fn by_paint(scene: &Scene, index: usize, kind: Kind, rect: Rect) -> Sight {
    let is_pictured = rect.intersection(&scene.picture).is_some_and(|part| part.area() * 2.0 >= rect.area());
    if !is_pictured || !scene.can_see(&rect) || scene.is_behind_dialog(index) {
        return Sight::Unknown;
    }
    let mark = Mark::of_content(index, rect);
    for cover in scene.covers(&mark, COVERED) {
        let outer = scene.branches(cover.element, index).map_or(cover.element, |(outer, _)| outer);
        if scene.is_in_overlay(cover.element, outer) || scene.can_scroll_clear(cover.element, outer, &mark) {
            return Sight::Unknown;
        }
        // A picture or a pattern may be clear, so the pixels must agree.
        let is_solid = cover.fill * scene.style(cover.element).background.alpha() >= COVERED;
        if is_solid || (kind == Kind::Text && cover.fill >= COVERED && !scene.shows_text(&mark, &rect)) {
            return Sight::Lost(Loss::Covered(cover.element));
        }
    }
    let is_blank = match kind {
        Kind::Text => !scene.has_ink(&rect),
        // A button is known by its label, and a field by its outline.
        Kind::Control if scene.element(index).tag != "input" && !scene.element(index).lines.is_empty() => {
            !scene.has_ink(&view::letters(scene, index))
        }
        Kind::Control | Kind::Picture => is_flat(scene, &rect.grown(1.0)),
    };
    if is_blank { Sight::Lost(Loss::Blank) } else { Sight::Whole }
}

pub fn is_flat(scene: &Scene, area: &Rect) -> bool {
    let mut pixels = scene.pixels(area);
    pixels.next().is_some_and(|first| pixels.all(|pixel| pixel.distance(first) < SAME_COLOUR))
}
