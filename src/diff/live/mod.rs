//! Content that is not the same from one load to the next, and so cannot be compared by its pixels.
//!
//! The spec names such content with `byLayout`, and a second load shows the rest. Only words, pictures and the number
//! of like rows can be live. A part or a style that one load lacks stays a change, since that load may be broken.

mod aside;
mod drawing;
mod gauges;
mod look;
mod reflow;
mod structure;
mod words;

use std::collections::BTreeMap;

pub use aside::Aside;
use structure::Structure;

use super::{
    explain::Matching,
    view::{Gauge, View},
};
use crate::evidence::{Rect, page::Layout};

/// The driver gives this attribute to what `byLayout` names.
const MARK: &str = "data-sightline-live";
/// How far above a part that only one load has its list may be.
const LIST_REACH: usize = 4;

/// Whether `byLayout` names the element, or one around it.
pub fn is_named(layout: &Layout, index: usize) -> bool {
    layout.lineage(index).any(|up| layout.elements[up].attributes.contains_key(MARK))
}

/// How an element is live. `twin` is the element on the second load.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    /// The spec says so of all that is in it.
    Named,
    /// Its rows come, go or change places.
    Rows,
    Words {
        twin: usize,
    },
    /// Its figures are the same on both loads, but it is one of a panel of gauges, and so may drift.
    Gauge,
    /// `part` is measured from its corner.
    Drawing {
        twin: usize,
        part: Rect,
    },
}

/// The live elements of a view.
#[derive(Default)]
pub struct Live<'a> {
    parts: BTreeMap<usize, Part>,
    again: Option<&'a View>,
}

impl<'a> Live<'a> {
    /// `again` is the same shot on a second load.
    pub fn of(now: &View, again: Option<&'a View>, gauge: Gauge) -> Self {
        let Some(layout) = &now.evidence.layout else { return Self::default() };
        let named = (0..layout.elements.len()).filter(|&at| layout.elements[at].attributes.contains_key(MARK));
        let mut live = Self { parts: named.map(|at| (at, Part::Named)).collect(), again };
        if let Some((again, layouts)) = again.and_then(|again| Some((again, View::layouts([again, now])?))) {
            let matching = Matching::by_place(layouts[0], layout);
            live.add_rows(layouts, &matching);
            live.add_words(layouts, &matching);
            live.add_drawings([again, now], layouts, &matching, gauge);
        }
        let inner: Vec<_> = live
            .parts
            .keys()
            .copied()
            .filter(|&at| layout.parent(at).is_some_and(|up| live.is_in_block(layout, up)))
            .collect();
        live.parts.retain(|at, _| inner.binary_search(at).is_err());
        live
    }

    pub fn is_empty(&self) -> bool {
        self.parts.is_empty()
    }

    /// The elements that differ between the loads, and that the spec does not name.
    pub fn unstable(&self) -> impl Iterator<Item = usize> {
        self.parts.iter().filter(|(_, part)| !matches!(part, Part::Named | Part::Gauge)).map(|(&at, _)| at)
    }

    /// The block that the element is or is in, if that is compared by layout.
    fn block_of(&self, layout: &Layout, index: usize) -> Option<Part> {
        layout.lineage(index).filter_map(|up| self.parts.get(&up).copied()).filter(Part::is_block).last()
    }

    fn is_in_block(&self, layout: &Layout, index: usize) -> bool {
        self.block_of(layout, index).is_some()
    }

    fn add_rows(&mut self, layouts @ [again, now]: [&Layout; 2], matching: &Matching) {
        let (forth, back) = (Structure::new(layouts), Structure::new([now, again]));
        let mut has_like_rows = BTreeMap::new();
        for (twin, at) in matching.pairs() {
            let partners = forth.children(1, at).iter().map(|&child| matching.in_before[child]);
            let is_alike = partners.eq(forth.children(0, twin).iter().copied().map(Some))
                && look::differences((again, twin), (now, at)).is_empty();
            if is_alike || self.is_in_block(now, at) {
                continue;
            }
            let mut around = now.lineage(at).take(LIST_REACH).filter_map(|up| Some((matching.in_before[up]?, up)));
            let list = around.find(|&(twin, up)| {
                let agree = || forth.changes(twin, up).is_empty() && back.changes(up, twin).is_empty();
                *has_like_rows.entry(up).or_insert_with(agree)
            });
            self.parts.extend(list.map(|(_, up)| (up, Part::Rows)));
        }
    }

    fn add_words(&mut self, [again, now]: [&Layout; 2], matching: &Matching) {
        for (twin, at) in matching.pairs() {
            let (own, other) = (&now.elements[at].text, &again.elements[twin].text);
            if own != other && words::may_vary(own, other) {
                self.parts.entry(at).or_insert(Part::Words { twin });
            }
        }
        for at in gauges::among(now, |at| Some(&again.elements[matching.in_before[at]?].text)) {
            self.parts.entry(at).or_insert(Part::Gauge);
        }
    }

    fn add_drawings(
        &mut self,
        views: [&View; 2],
        layouts @ [again, now]: [&Layout; 2],
        matching: &Matching,
        gauge: Gauge,
    ) {
        let others: Vec<Rect> = self.parts.keys().map(|&at| now.elements[at].rect).collect();
        for (twin, at) in matching.pairs() {
            let (element, style) = (&now.elements[at], now.style(at));
            let is_leaf = element.text.is_empty() && (at + 1 == now.elements.len() || now.parent(at + 1) != Some(at));
            let is_picture = drawing::is_picture(now, at);
            let draws = is_picture || style.background_image || (is_leaf && style.is_painted() && !element.control);
            let is_restyled =
                || look::differences((again, twin), (now, at)).iter().any(|(name, _)| *name != "background");
            // Live text over a picture changes the picture's pixels.
            if !draws
                || element.masked
                || others.iter().any(|it| it.intersection(&element.rect).is_some())
                || is_restyled()
            {
                continue;
            }
            let crop = |side: usize, index: usize| {
                views[side].picture.cropped(layouts[side].elements[index].rect, gauge.scale)
            };
            let Some((own, other)) = crop(1, at).zip(crop(0, twin)) else { continue };
            if let Some(part) = drawing::live_part([&own, &other], gauge)
                && (!is_picture || drawing::is_blank(&own) == drawing::is_blank(&other))
                && (is_picture || is_leaf || part.area() * 2.0 > element.rect.area())
            {
                self.parts.entry(at).or_insert(Part::Drawing { twin, part });
            }
        }
    }
}

impl Part {
    fn is_block(&self) -> bool {
        matches!(self, Self::Named | Self::Rows)
    }
}
