//! Compares two views with their live content set aside.
//!
//! That content, and what it pushes about, is blotted out of both pictures. Whatever lies beneath a blot is then
//! compared by its layout, so that nothing goes unjudged.

use super::{
    Live, Part, drawing, gauges, look,
    reflow::{Pair, Reflow},
    structure::Structure,
    words::{self, Columns},
};
use crate::{
    diff::{
        explain::{
            Matching,
            edits::{Edit, What, edits},
        },
        pixels::{Patch, Tolerance},
        view::{Gauge, View},
    },
    evidence::{Rect, page::Layout},
};

/// Glyphs and smoothed edges reach this far past their boxes, in CSS pixels.
const SPILL: f64 = 2.0;

/// Room for the border and the rounded corners at the end of a box.
const CORNER: f64 = 16.0;
/// Nobody reads a longer list of a shot's changes.
const MAX_CHANGES: usize = 200;

pub struct Aside {
    /// Where the pixels differ outside the blots.
    pub patches: Vec<Patch>,
    /// The edits that may explain those.
    pub elsewhere: Vec<Edit>,
    /// The changes beneath the blots.
    pub beneath: Vec<Edit>,
}

impl Aside {
    pub fn new(views: [&View; 2], layouts @ [before, after]: [&Layout; 2], live: &Live, gauge: Gauge) -> Self {
        let (matching, structure) = (Matching::by_place(before, after), Structure::new(layouts));
        let work = Work { views, live, gauge, reflow: Reflow { layouts, matching: &matching, structure: &structure } };
        let parts: Vec<_> =
            live.parts.iter().filter_map(|(&is, &part)| Some(([matching.in_before[is]?, is], part))).collect();
        let own: Vec<_> = parts.iter().flat_map(|&(pair, part)| work.boxes_of(pair, part)).collect();
        let pairs: Vec<_> = parts.iter().map(|&(pair, _)| pair).collect();
        let (mut pushed, columns) = (work.reflow.boxes(&pairs), work.reflow.columns(&pairs));
        pushed.extend(columns.iter().map(|column| column.boxes));
        let blots: Vec<_> = own.iter().chain(&pushed).map(|&rects| blot(rects)).collect();

        let pictures = [0, 1].map(|side| views[side].picture.blotted(blots.iter().map(|it| it[side]), gauge.scale));
        let gauge = Gauge { tolerance: Tolerance { ignore_blots: true, ..gauge.tolerance }, ..gauge };
        let mut patches = gauge.patches([&pictures[0], &pictures[1]], views);
        patches.retain(|patch| !patch.only_stretches_a_blot(&pictures[0], &pictures[1]));

        let mut elsewhere = edits(before, after, &matching);
        elsewhere.retain(|edit| !work.is_live(edit));
        let mut beneath: Vec<_> = parts.iter().flat_map(|&(pair, part)| work.changes_in(pair, part)).collect();
        beneath.extend(work.new_words());
        let is_content = |edit: &&Edit| matches!(edit.what, What::Inserted | What::Removed | What::Text { .. });
        let others = elsewhere.iter().filter(is_content).cloned().chain(work.restyled());
        beneath.extend(others.filter(|edit| edit.rects().iter().any(|rect| touches(&blots, rect))));
        let pictures = matching.pairs().map(|(was, is)| [was, is]).filter(|pair| drawing::is_picture(after, pair[1]));
        let pictures =
            pictures.map(|pair| (pair, work.reflow.rects(pair))).filter(|(_, rects)| touches(&pushed, &rects[1]));
        let columns = columns
            .iter()
            .filter(|column| column.is_rigid)
            .map(|column| (column.pair, tops(work.reflow.rects(column.pair))));
        for (pair, rects) in pictures.chain(columns) {
            let is_told = |edit: &Edit| edit.around.first().is_some_and(|&at| after.holds(pair[1], at));
            if work.is_redrawn(rects, &own) && !beneath.iter().any(is_told) {
                beneath.push(work.edit(What::Redrawn, pair));
            }
        }
        beneath.truncate(MAX_CHANGES);
        Self { patches: gauge.tolerance.exceeded_by(patches), elsewhere, beneath }
    }
}

/// Both sides get the same columns, so that their rows can still be paired.
fn blot([old, new]: [Rect; 2]) -> [Rect; 2] {
    let Rect { x, width, .. } = old.union(&new);
    [old, new].map(|rect| Rect { x, width, ..rect }.grown(SPILL))
}

/// What both have of a box that may have been stretched, short of its bottom corners.
fn tops([old, new]: [Rect; 2]) -> [Rect; 2] {
    let height = if old.height == new.height { new.height } else { old.height.min(new.height) - CORNER };
    [old, new].map(|rect| Rect { height, ..rect })
}

fn touches(boxes: &[[Rect; 2]], rect: &Rect) -> bool {
    boxes.iter().flatten().any(|it| it.intersection(rect).is_some())
}

/// What the panes around an element leave of `rect`. The root and the body pass their overflow to the window.
fn clipped(layout: &Layout, index: usize, rect: Rect) -> Option<Rect> {
    let mut panes = layout.lineage(index).map(|up| &layout.elements[up]).filter(|it| it.content.is_some());
    panes.try_fold(
        rect,
        |rect, pane| if matches!(&*pane.tag, "html" | "body") { Some(rect) } else { rect.intersection(&pane.rect) },
    )
}

struct Work<'a> {
    views: [&'a View; 2],
    live: &'a Live<'a>,
    gauge: Gauge,
    reflow: Reflow<'a>,
}

impl Work<'_> {
    fn edit(&self, what: What, pair: Pair) -> Edit {
        Edit::new(what, self.reflow.layouts, pair.map(Some))
    }

    fn boxes_of(&self, pair: Pair, part: Part) -> Option<[Rect; 2]> {
        let (layouts, rects) = (self.reflow.layouts, self.reflow.rects(pair));
        let boxes = match part {
            // A block may have no box of its own, as with `display: contents` or floats.
            Part::Named | Part::Rows => [0, 1].map(|side| {
                let all = self
                    .reflow
                    .within(side, pair[side])
                    .into_iter()
                    .filter(|&at| !layouts[side].style(at).is_out_of_flow() || at == pair[side]);
                let shown = all.filter_map(|at| clipped(layouts[side], at, layouts[side].elements[at].rect));
                shown.filter(|rect| rect.area() > 0.0).reduce(|a, b| a.union(&b)).unwrap_or(rects[side])
            }),
            Part::Words { .. } | Part::Gauge => self.reflow.lines(pair)?,
            Part::Drawing { part, .. } if part.grown(1.0).area() >= rects[1].area() => rects,
            Part::Drawing { part, .. } => rects.map(|rect| Rect { x: rect.x + part.x, y: rect.y + part.y, ..part }),
        };
        Some([clipped(layouts[0], pair[0], boxes[0])?, clipped(layouts[1], pair[1], boxes[1])?])
    }

    /// Whether the edit is for `changes_in` to judge.
    fn is_live(&self, edit: &Edit) -> bool {
        let Some(&at) = edit.around.first() else { return false };
        let part = self.live.parts.get(&at).filter(|_| edit.before.is_some() && edit.after.is_some());
        let is_in_known_block = self.reflow.layouts[1].lineage(at).any(|up| {
            self.live.parts.get(&up).is_some_and(Part::is_block) && self.reflow.matching.in_before[up].is_some()
        });
        is_in_known_block || matches!((part, &edit.what), (Some(Part::Words { .. } | Part::Gauge), What::Text { .. }))
    }

    fn changes_in(&self, pair @ [was, is]: Pair, part: Part) -> Vec<Edit> {
        let [before, after] = self.reflow.layouts;
        let again = self.live.again.and_then(|view| Some((view, view.evidence.layout.as_ref()?)));
        let (old, new) = (&before.elements[was].text, &after.elements[is].text);
        let reworded_unless = |agrees: bool| (!agrees).then(|| What::Text { was: old.clone(), is: new.clone() });
        let what = match (part, again) {
            (Part::Words { twin }, Some((_, again))) => {
                reworded_unless(words::agree(old, new, &again.elements[twin].text))
            }
            (Part::Gauge, _) => reworded_unless(gauges::is_same_kind(old, new)),
            (Part::Drawing { twin, .. }, Some((view, again))) => {
                let sides = [(self.views[0], before, was), (self.views[1], after, is), (view, again, twin)];
                match sides.map(|(view, layout, at)| view.picture.cropped(layout.elements[at].rect, self.gauge.scale)) {
                    [Some(old), Some(new), Some(twin)] if drawing::keeps_its_design(&old, [&new, &twin]) => None,
                    _ => Some(What::Redrawn),
                }
            }
            _ => return self.reflow.structure.changes(was, is),
        };
        Vec::from_iter(what.map(|what| self.edit(what, pair)))
    }

    /// Texts that only change places between loads, and are new.
    fn new_words(&self) -> Vec<Edit> {
        let [before, after] = self.reflow.layouts;
        let Some(again) = self.live.again.and_then(|view| view.evidence.layout.as_ref()) else { return Vec::new() };
        let is_unstable = |&(_, is): &(usize, usize)| match self.live.block_of(after, is) {
            Some(block) => block == Part::Rows,
            None => self.live.parts.get(&is).is_some_and(|part| *part != Part::Gauge),
        };
        let text = |was: usize, is: usize| What::Text {
            was: before.elements[was].text.clone(),
            is: after.elements[is].text.clone(),
        };
        let news = Columns::new(after).news(&Columns::new(before), &Columns::new(again));
        news.into_iter().filter(is_unstable).map(|(was, is)| self.edit(text(was, is), [was, is])).collect()
    }

    /// The elements outside the blocks that have another style.
    fn restyled(&self) -> impl Iterator<Item = Edit> {
        let [before, after] = self.reflow.layouts;
        let again = self.live.again.and_then(|view| view.evidence.layout.as_ref());
        self.reflow.matching.pairs().filter(|&(_, is)| !self.live.is_in_block(after, is)).filter_map(
            move |(was, is)| {
                let live: Vec<_> = match (self.live.parts.get(&is), again) {
                    (Some(&Part::Drawing { twin, .. }), Some(again)) => look::differences((again, twin), (after, is)),
                    _ => Vec::new(),
                };
                let what = look::change((before, was), (after, is), &live.iter().map(|it| it.0).collect::<Vec<_>>())?;
                Some(self.edit(what, [was, is]))
            },
        )
    }

    /// Whether a box that was blotted out only for having been pushed has other pixels where it is now.
    fn is_redrawn(&self, rects: [Rect; 2], live: &[[Rect; 2]]) -> bool {
        let is_clear = |side: usize| live.iter().all(|it| it[side].intersection(&rects[side]).is_none());
        let crop = |side: usize| self.views[side].picture.cropped(rects[side], self.gauge.scale);
        let is_whole =
            |side: usize| rects[side].bottom() * self.gauge.scale <= self.views[side].picture.height() as f64 + 1.0;
        (0..2).all(is_clear)
            && (rects[0].y == rects[1].y || (0..2).all(is_whole))
            && crop(0).zip(crop(1)).is_some_and(|(old, new)| !drawing::is_same([&old, &new], self.gauge))
    }
}
