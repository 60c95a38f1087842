//! Explains where pixels differ by how the two layouts differ.
//!
//! The pixels decide what changed. The layouts only name it, so an edit that does not show is never reported.
//! Live content is the exception, since its pixels say nothing.

mod area;
pub(super) mod edits;
mod matching;
mod place;
mod words;

use std::collections::HashMap;

pub use area::Area;
use edits::{Edit, NOTICEABLE, What};
pub use matching::Matching;

use super::pixels::{Kind, Patch};
use crate::evidence::{
    Rect, change,
    comparison::{Cause, Region},
    page::Layout,
};

/// The most edits that are looked at to explain one area.
const MAX_CANDIDATES: usize = 32;

#[derive(Clone, Debug, PartialEq)]
pub struct Reason {
    /// The same wherever the same change shows.
    pub cause: String,
    pub words: String,
    pub selector: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Explained {
    pub area: Area,
    /// Never empty.
    pub reasons: Vec<Reason>,
}

impl Explained {
    pub fn region(&self) -> Region {
        let shown = |rect: Rect| (rect.area() > 0.0).then_some(rect);
        let words: Vec<&str> = self.reasons.iter().map(|reason| reason.words.as_str()).collect();
        let (before, after) = (shown(self.area.before), shown(self.area.after));
        let gap = [self.area.before, self.area.after].into_iter().find(|rect| rect.area() <= 0.0);
        // Pixels that no element accounts for are not the same change as other such pixels.
        let named = self.reasons.iter().filter(|reason| reason.selector.is_some());
        let cause = |Reason { cause, words, .. }: &Reason| {
            // Two new prices are one finding, but a person may want one and not the other.
            let is_of_text = cause.starts_with("text '");
            Cause { id: change::id_of(if is_of_text { words } else { cause }), words: words.clone() }
        };
        let causes = named.map(cause).collect();
        Region { before, after, explanation: words.join("; "), gap, causes }
    }
}

/// Explains `patches` of pictures with `scale` image pixels to a CSS pixel.
pub fn explain(patches: &[Patch], scale: f64, explainer: Option<&Explainer>) -> Vec<Explained> {
    let explained = |area: Area| {
        let reasons = explainer.and_then(|explainer| explainer.reasons(&area));
        let reasons = reasons.unwrap_or_else(|| vec![words::of_pixels(&area)]);
        Explained { area: explainer.map_or(area, |explainer| explainer.on_shown(area)), reasons }
    };
    Area::all(patches, scale).into_iter().map(explained).collect()
}

pub struct Explainer<'a> {
    before: &'a Layout,
    after: &'a Layout,
    /// The same elements as people see them, if those layouts have stand-ins.
    shown: [&'a Layout; 2],
    edits: Vec<Edit>,
    /// For an element of the later layout, a direct edit close within it that pushes things about.
    pushers: HashMap<usize, usize>,
}

impl<'a> Explainer<'a> {
    pub fn new(judged @ [before, after]: [&'a Layout; 2], shown: [&'a Layout; 2], edits: Vec<Edit>) -> Self {
        let tags = |layout: &'a Layout| layout.elements.iter().map(|element| &element.tag);
        let shown =
            [0, 1].map(|side| if tags(shown[side]).eq(tags(judged[side])) { shown[side] } else { judged[side] });
        let pushing = edits.iter().enumerate().rev().filter(|(_, edit)| edit.is_direct() && edit.takes_room());
        let pushers = pushing.flat_map(|(index, edit)| edit.around.iter().map(move |&up| (up, index))).collect();
        Self { before, after, shown, edits, pushers }
    }

    /// A change that only the layouts show. What is gone is placed at what held it.
    pub fn of_edit(&self, edit: &Edit) -> Explained {
        let ([was, is], holder) = (edit.rects(), edit.around.first().map(|&at| self.after.elements[at].rect));
        let after = if edit.after.is_some() { is } else { holder.unwrap_or(was) };
        let area = Area { kind: Kind::Changed, before: if edit.before.is_some() { was } else { is }, after };
        let unmoved = Area { before: after, ..area };
        Explained { area: self.on_shown(area), reasons: vec![self.words(edit, &unmoved)] }
    }

    fn on_shown(&self, area: Area) -> Area {
        let before = place::on_shown(area.before, self.before, self.shown[0]);
        Area { before, after: place::on_shown(area.after, self.after, self.shown[1]), ..area }
    }

    fn reasons(&self, area: &Area) -> Option<Vec<Reason>> {
        let mut fitting: Vec<_> =
            self.edits.iter().map(|edit| (area.fit(edit), edit)).filter(|(fit, _)| *fit > 0.0).collect();
        fitting.sort_by(|a, b| b.0.total_cmp(&a.0));

        let mut reasons: Vec<Reason> = Vec::new();
        for (_, edit) in fitting.iter().filter(|(_, edit)| edit.is_direct()).take(MAX_CANDIDATES) {
            let reason = self.words(edit, area);
            if reasons.len() < Region::MOST_CAUSES && reasons.iter().all(|known| known.cause != reason.cause) {
                reasons.push(reason);
            }
        }
        if reasons.is_empty() {
            reasons.push(match fitting.first() {
                Some((_, edit)) => self.knock_on(edit, area),
                None if matches!(area.kind, Kind::Widened | Kind::Narrowed) => return None,
                None => words::of_pixels_in(area, self.after, area.holder(self.after)?),
            });
        }
        Some(reasons)
    }

    /// A move or a resize belongs to the edit beside it that caused it, if there is one.
    fn knock_on(&self, edit: &Edit, area: &Area) -> Reason {
        let own = self.words(edit, area);
        // Everything is within the body, so sharing only that says nothing.
        let near =
            edit.around.iter().take(3).take_while(|&&at| !matches!(&*self.after.elements[at].tag, "body" | "html"));
        // Taking something away does not make new space further down, nor does adding something use it up.
        let can_cause = |pusher: &&usize| {
            let ([was, is], what) = (self.edits[**pusher].rects(), &self.edits[**pusher].what);
            match (what, area.kind) {
                (What::Removed, Kind::Inserted) => was.y >= area.before.y,
                (What::Inserted, Kind::Removed) => is.y >= area.after.y,
                _ => true,
            }
        };
        match near.filter_map(|element| self.pushers.get(element)).find(can_cause) {
            Some(&pusher) => {
                let root = self.words(&self.edits[pusher], &Area { kind: Kind::Changed, ..*area });
                Reason { words: format!("{}, so {}", root.words, own.words), cause: root.cause, ..own }
            }
            None => Reason { cause: self.words(self.leader(edit), area).cause, ..own },
        }
    }

    /// What moves with its siblings, or grows with what is around it, is one change with the first of them.
    fn leader<'e>(&'e self, edit: &'e Edit) -> &'e Edit {
        let growth = |edit: &Edit| edit.rects()[1].width - edit.rects()[0].width;
        let leads = |other: &&Edit| match (&other.what, &edit.what, other.after.zip(edit.after)) {
            (What::Moved, What::Moved, _) => other.around.get(1) == edit.around.get(1),
            (What::Resized, What::Resized, Some((outer, inner))) => {
                growth(edit).abs() >= NOTICEABLE
                    && (growth(other) - growth(edit)).abs() < NOTICEABLE
                    && self.after.holds(outer.element, inner.element)
            }
            _ => false,
        };
        self.edits.iter().find(leads).unwrap_or(edit)
    }

    /// The cause comes from the stand-ins, so that it is the same in the next run.
    fn words(&self, edit: &Edit, area: &Area) -> Reason {
        let mut spoken = edit.clone();
        if let (What::Text { was, is }, Some(old), Some(new)) = (&mut spoken.what, edit.before, edit.after) {
            for (text, layout, place) in [(was, self.shown[0], old), (is, self.shown[1], new)] {
                *text = layout.visible_text(place.element).filter(|_| !text.is_empty()).unwrap_or(text).to_owned();
            }
        }
        let cause = words::of_edit(edit, area, self.before, self.after).cause;
        Reason { cause, ..words::of_edit(&spoken, area, self.shown[0], self.shown[1]) }
    }
}
