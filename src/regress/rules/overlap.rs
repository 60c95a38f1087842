//! Things that were apart, and now lie over each other.

use std::collections::{BTreeSet, HashMap};

use crate::{
    evidence::Rect,
    inspect::scene::{Mark, Paint, SLACK},
    regress::{
        pair::{Both, Kept, Pair},
        regression::Regression,
        view::View,
    },
};

/// Boxes share a border, and letters lean out of their place, by less than this.
const MIN_DEPTH: f64 = 3.0;

pub fn find(pair: &Pair) -> Vec<Regression> {
    let shown = pair.kept.iter().filter(|kept| kept.is.sight.shows());
    let kept: HashMap<usize, &Kept> = shown.map(|kept| (kept.at.is, kept)).collect();
    let (mut found, mut reported) = (Vec::new(), BTreeSet::new());
    for mark in pair.after.marks.iter().filter(|mark| mark.paint != Paint::Box) {
        let Some(thing) = kept.get(&mark.element) else { continue };
        let others = pair.after.marks_in(mark.shown);
        for other in others.filter(|other| other.paint == Paint::Box || kept.contains_key(&other.element)) {
            let Some((own, theirs)) = pair.after.branches(mark.element, other.element) else { continue };
            if reported.contains(&(own.min(theirs), own.max(theirs))) {
                continue;
            }
            if let Some(regression) = collision(pair, thing.at, [mark, other], [own, theirs]) {
                reported.insert((own.min(theirs), own.max(theirs)));
                found.push(regression);
            }
        }
    }
    found
}

fn collision(pair: &Pair, at: Both, [mark, other]: [&Mark; 2], branches: [usize; 2]) -> Option<Regression> {
    let (after, met) = (&pair.after, pair.then(other.element)?);
    let shared = mark.shown.intersection(&other.shown).filter(|part| part.width.min(part.height) >= MIN_DEPTH)?;
    let floats = |upper: &Mark, branch: usize, lower: &Mark| after.can_uncover(upper.element, branch, lower);
    let holds_the_same = |branch: usize| pair.then(branch).is_none_or(|branch| pair.has_same_contents(branch));
    let counts = were_apart(&pair.before, at.was, met.was)
        && shows(after, mark, other)
        && branches.into_iter().all(holds_the_same)
        && !floats(mark, branches[0], other)
        && !floats(other, branches[1], mark);
    if !counts {
        return None;
    }
    let (own, theirs) = pair.before.branches(at.was, met.was)?;
    let layout = &pair.before.layout;
    let effect = format!("{} now overlaps {}", pair.name(at), pair.name(met));
    let regression = Regression::new(pair, layout.parent(own).unwrap_or(own), at, effect)
        .caused_by(format!("{} and {}", layout.signature(own.min(theirs)), layout.signature(own.max(theirs))))
        .measured(format!("by {:.0} px", shared.width.min(shared.height)));
    Some(Regression { rect: shared.grown(MIN_DEPTH), ..regression })
}

fn were_apart(before: &View, a: usize, b: usize) -> bool {
    let boxes = |at: usize| before.marks.iter().filter(move |mark| mark.element == at).map(|mark| mark.shown);
    let meet = |a: Rect, b: Rect| a.intersection(&b).is_some_and(|part| part.width.min(part.height) > SLACK);
    boxes(b).next().is_some() && !boxes(a).any(|own| boxes(b).any(|theirs| meet(own, theirs)))
}

/// A caption on a picture and a button in a field are designs. An edge that runs through something is not.
fn shows(after: &View, mark: &Mark, other: &Mark) -> bool {
    let is_set_in =
        |inner: &Mark, outer: &Mark| outer.paint != Paint::Text && outer.full.grown(SLACK).contains(&inner.full);
    match (mark.paint, other.paint) {
        _ if is_set_in(mark, other) || is_set_in(other, mark) => false,
        (Paint::Text, Paint::Picture) => after.shows_picture_at(other, mark),
        (Paint::Text | Paint::Control, Paint::Box) => {
            after.has_box(other.element) && !after.element(other.element).is_pseudo()
        }
        (Paint::Text | Paint::Control, Paint::Text | Paint::Control) => true,
        _ => false,
    }
}
