//! One side of a comparison: the things that a user looks at in it, and what each element holds.

use std::ops::Deref;

use super::sight::{self, Loss, Sight};
use crate::{
    evidence::{Rect, page::Color},
    inspect::scene::{Mark, SLACK, Scene},
};

/// Anything larger is a picture or a panel, and no icon.
pub const MAX_ICON_SIZE: f64 = 48.0;
/// The least difference in a channel at which a background shows as a box.
const VISIBLE_TINT: u8 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Text,
    /// A field, or a button that is more than its words.
    Control,
    Picture,
}

/// Something that a user reads, works or looks at.
#[derive(Clone, Copy, Debug)]
pub struct Thing {
    pub kind: Kind,
    /// For text, the band with the letters.
    pub rect: Rect,
    pub sight: Sight,
    /// It is the label or the icon of a control.
    pub is_part: bool,
}

/// What is in an element.
#[derive(Clone, Copy, Debug, Default)]
pub struct Contents {
    pub things: usize,
    pub letters: usize,
    /// The box around the things that show.
    pub extent: Option<Rect>,
}

pub struct View<'a> {
    scene: Scene<'a>,
    /// By element.
    pub things: Vec<Option<Thing>>,
    pub contents: Vec<Contents>,
    in_view: Vec<bool>,
}

impl<'a> Deref for View<'a> {
    type Target = Scene<'a>;

    fn deref(&self) -> &Scene<'a> {
        &self.scene
    }
}

impl<'a> View<'a> {
    pub fn new(scene: Scene<'a>) -> Self {
        let count = scene.nodes.len();
        let mut things: Vec<Option<Thing>> = Vec::with_capacity(count);
        for index in 0..count {
            let is_control = |up: usize| things[up].is_some_and(|thing| thing.kind == Kind::Control);
            let is_part = scene.layout.lineage(index).skip(1).any(is_control);
            things.push(kind_of(&scene, index).map(|kind| {
                let rect = if kind == Kind::Text { letters(&scene, index) } else { scene.element(index).rect };
                Thing { kind, rect, is_part, sight: sight::of(&scene, index, kind, rect) }
            }));
        }
        let mut contents = vec![Contents::default(); count];
        let join = |a: Option<Rect>, b: Option<Rect>| a.zip(b).map(|(a, b)| a.union(&b)).or(a).or(b);
        for index in (0..count).rev() {
            let (element, own) = (scene.element(index), &mut contents[index]);
            // Evidence of different ages records different pseudo-elements, and different insides of drawings.
            let counts =
                !element.is_pseudo() && scene.layout.parent(index).is_none_or(|up| scene.element(up).tag != "svg");
            if let Some(thing) = things[index].filter(|_| counts) {
                (own.things, own.letters) = (own.things + 1, own.letters + element.text.chars().count());
                own.extent = join(own.extent, Some(thing.rect).filter(|_| thing.sight.shows()));
            }
            if let (Contents { things, letters, extent }, Some(up)) = (*own, scene.layout.parent(index)) {
                let around = contents[up];
                let extent = join(around.extent, extent);
                contents[up] = Contents { things: around.things + things, letters: around.letters + letters, extent };
            }
        }
        let is_in_view = |index: usize| {
            let is_whole =
                |shown: Rect| shown.grown(SLACK).contains(&scene.element(index).rect) && scene.can_see(&shown);
            scene.shown(index).is_some_and(is_whole)
                && !scene.nodes[index].turned
                && !scene.is_behind_dialog(index)
                && sight::by_style(&scene, index).is_none()
        };
        let in_view = (0..count).map(is_in_view).collect();
        Self { scene, things, contents, in_view }
    }

    /// The box in which a user sees the element.
    pub fn extent(&self, index: usize) -> Rect {
        match (self.things[index], self.contents[index].extent) {
            (Some(thing), _) => thing.rect,
            (None, Some(extent)) if !self.has_box(index) => extent,
            _ => self.element(index).rect,
        }
    }

    /// Whether a border or a background sets the element off from what is around it.
    pub fn has_box(&self, index: usize) -> bool {
        let style = self.style(index);
        let ground = self.layout.lineage(index).skip(1).map(|up| self.style(up).background);
        let ground = ground.into_iter().find(|color| color.alpha() > 0.5).unwrap_or(Color::WHITE);
        let shows = |color: Color| ground.towards(color, color.alpha()).distance(ground) >= VISIBLE_TINT;
        let is_framed = style.border.iter().all(|&width| width > 0.0) && shows(style.border_color);
        is_framed || style.background_image || style.box_shadow || shows(style.background)
    }

    /// The same, but for text in a box of its own it is that box.
    pub fn outline(&self, index: usize) -> Rect {
        if self.has_box(index) { self.element(index).rect } else { self.extent(index) }
    }

    /// The element, or the one thing that it wraps, if that has a box to see.
    pub fn face(&self, index: usize) -> Option<usize> {
        let only_child = |&at: &usize| match self.nodes[at].children[..] {
            [child] if self.element(at).text.is_empty() => Some(child),
            _ => None,
        };
        std::iter::successors(Some(index), only_child).find(|&at| self.has_box(at))
    }

    /// The box around what is in the flow of an element.
    pub fn inside(&self, index: usize) -> Option<Rect> {
        let own = (self.line_count(index) > 0).then(|| letters(self, index));
        let children = self.nodes[index].children.iter().filter(|&&child| !self.style(child).is_out_of_flow());
        let parts = children.filter(|&&child| self.contents[child].extent.is_some()).map(|&child| self.outline(child));
        own.into_iter().chain(parts).reduce(|all, next| all.union(&next))
    }

    /// Whether all of the element's box is on the picture, and neither a style nor a dialog has put it away.
    pub fn is_in_view(&self, index: usize) -> bool {
        self.in_view[index]
    }

    /// Whether something is painted over most of the element.
    pub fn is_veiled(&self, index: usize) -> bool {
        self.veils(&Mark::of_content(index, self.element(index).rect)).next().is_some()
    }

    /// How many lines the element's own text has.
    pub fn line_count(&self, index: usize) -> usize {
        self.element(index).lines.chunk_by(|a, b| (a.y - b.y).abs() < a.height / 2.0).count()
    }

    /// Whether all that is in the element fits into it and shows. If not, moving it about may well be the repair.
    pub fn is_sound(&self, outer: usize) -> bool {
        let room = self.element(outer).rect.grown(SLACK);
        let is_written_over = |index: usize, rect: Rect| {
            let mut others = self.marks_in(rect.grown(-SLACK)).map(|mark| mark.element);
            others.any(|at| self.things[at].is_some() && self.branches(index, at).is_some())
        };
        self.within(outer).all(|index| {
            self.things[index].is_none_or(|Thing { rect, sight, .. }| match sight {
                Sight::Whole => {
                    rect.x >= room.x
                        && rect.right() <= room.right()
                        && (self.line_count(index) > 1 || !is_written_over(index, rect))
                }
                Sight::Partial(_)
                | Sight::Scrolled(_)
                | Sight::Lost(Loss::Cut(_) | Loss::OffPage | Loss::Covered(_)) => false,
                Sight::Lost(_) | Sight::Unknown => true,
            })
        })
    }
}

fn kind_of(scene: &Scene, index: usize) -> Option<Kind> {
    let (element, style) = (scene.element(index), scene.style(index));
    let is_empty = element.text.is_empty() && scene.nodes[index].children.is_empty();
    let is_small = element.rect.width.max(element.rect.height) <= MAX_ICON_SIZE;
    let draws_icon = !element.icon.is_empty() || style.background_image || style.shaped;
    match element.tag.as_str() {
        "::placeholder" => None,
        "img" | "svg" | "video" | "canvas" | "iframe" => Some(Kind::Picture),
        "input" | "select" | "textarea" | "button" => Some(Kind::Control),
        _ if element.control && (is_empty || (style.is_painted() && !style.is_inline())) => Some(Kind::Control),
        _ if !element.lines.is_empty() => Some(Kind::Text),
        _ => (is_empty && is_small && draws_icon).then_some(Kind::Picture),
    }
}

/// The box around the letters of the element's own text.
pub fn letters(scene: &Scene, index: usize) -> Rect {
    scene.text_area(index).unwrap_or_default()
}
