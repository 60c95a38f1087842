//! Whether a user can see a thing, and if not, what the evidence shows to be in the way.

use super::view::Kind;
use crate::{
    evidence::Rect,
    inspect::scene::{MOSTLY, Mark, OPAQUE, SLACK, Scene, Visibility},
};

/// Cutting off less than this does not reach into a letter.
const NOTICEABLE_CUT: f64 = 3.0;
/// Fainter than this, nothing can be made out.
const MIN_OPACITY: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sight {
    Whole,
    Partial(Loss),
    Lost(Loss),
    /// This element must be scrolled to show all of it.
    Scrolled(usize),
    /// The picture cannot tell: it is masked, shortened, behind a dialog or meant for screen readers.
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
    let node = &scene.nodes[index];
    let reach = if kind == Kind::Text { &node.inner_reach } else { &node.reach };
    if let Some(cut) = reach.worst_cut(rect).filter(|cut| cut.past >= NOTICEABLE_CUT) {
        let (loss, is_offered) = match cut.by {
            Some(by) => (Loss::Cut(by), scene.can_bring_back(index, &cut)),
            None => (Loss::OffPage, scene.is_on_track(index, 0, cut.side)),
        };
        return Some(match () {
            _ if is_offered => Sight::Unknown,
            _ if cut.share >= MOSTLY => Sight::Lost(loss),
            _ => Sight::Partial(loss),
        });
    }
    let mut clippers = scene.holders(index).skip(usize::from(kind != Kind::Text)).filter(|&at| scene.nodes[at].clips);
    let hides_it =
        |&at: &usize| scene.style(at).scrolls() && !scene.element(at).rect.grown(NOTICEABLE_CUT).contains(&rect);
    let (left, right) = scene.window_sides();
    let passes_window = (rect.right() - right).max(left - rect.x) >= NOTICEABLE_CUT;
    clippers.find(hides_it).map(Sight::Scrolled).or(passes_window.then_some(Sight::Partial(Loss::OffPage)))
}

fn by_paint(scene: &Scene, index: usize, kind: Kind, rect: Rect) -> Sight {
    let is_pictured = rect.intersection(&scene.picture).is_some_and(|part| part.area() * 2.0 >= rect.area());
    if !is_pictured || !scene.can_see(&rect) || scene.is_behind_dialog(index) {
        return Sight::Unknown;
    }
    if let Visibility::Covered(by) = scene.visibility(index) {
        return Sight::Lost(Loss::Covered(by));
    }
    let mark = Mark::of_content(index, rect);
    let is_solid = |cover: &Mark| cover.fill * scene.style(cover.element).background.alpha() >= OPAQUE;
    if scene.covers(&mark, MOSTLY).any(is_solid) {
        return Sight::Unknown;
    }
    let is_blank = match kind {
        Kind::Text => !scene.has_ink(&rect),
        // A button is known by its label, and a field by its outline.
        Kind::Control if scene.element(index).tag != "input" && !scene.element(index).lines.is_empty() => {
            !scene.has_ink(&scene.text_area(index).unwrap_or(rect))
        }
        Kind::Control | Kind::Picture => scene.is_even(&rect.grown(1.0)),
    };
    if is_blank { Sight::Lost(Loss::Blank) } else { Sight::Whole }
}
