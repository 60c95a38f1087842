//! Text and controls that overlap, or are covered so that they cannot be read or clicked.

mod backdrop;
mod blocked;
mod covered;
mod crossing;
mod field_icon;
mod overlap;
mod page_end;

use std::collections::HashSet;

use crate::{
    evidence::{Rect, Severity, page::SymptomKind},
    inspect::{
        defect::Defect,
        scene::{Mark, Paint, SLACK, Scene},
    },
};

/// A fill this strong lets nothing below it be made out.
const SCREEN: f64 = 0.9;
/// How much of the surroundings of an overlap a finding's box takes in.
const CONTEXT: f64 = 80.0;
/// A mark is in a pile if this many others touch it, beyond one for each word that it has room for.
const CROWD: usize = 64;
const AREA_OF_A_WORD: f64 = 200.0;
/// In a pile, one mark of each size is judged in each square of this many pixels, against this many others.
const SAMPLED_EVERY: f64 = 16.0;
const MEETINGS_SAMPLED: usize = 8;

/// Two marks of unrelated elements that share pixels.
struct Meeting<'s> {
    upper: &'s Mark,
    lower: &'s Mark,
    shared: Rect,
    /// The ancestors of each that are siblings: the two things that the layout has run together.
    upper_branch: usize,
    lower_branch: usize,
}

pub fn check(scene: &Scene) -> Vec<Defect> {
    let mut found = blocked::check(scene);
    found.extend(backdrop::check(scene).into_iter().chain(page_end::check(scene)));
    found.extend(scene.paragraphs().filter_map(|lines| overlap::own_lines(scene, lines)));
    let mut sampled = HashSet::new();
    for lower in scene.marks.iter().filter(|mark| mark.paint != Paint::Box) {
        if let Some(defect) =
            Some(lower).filter(|mark| mark.paint == Paint::Text).and_then(|text| field_icon::check(scene, text))
        {
            found.push(defect);
            continue;
        }
        let crowd = CROWD + (lower.shown.area() / AREA_OF_A_WORD) as usize;
        let near = Vec::from_iter(scene.marks_in(lower.shown).rev().take(crowd));
        let meet = |upper| Meeting::of(scene, upper, lower);
        let judge = |meeting: Meeting| match meeting.upper.paint {
            Paint::Text => overlap::check(scene, &meeting),
            _ => crossing::check(scene, &meeting).or_else(|| covered::check(scene, &meeting)),
        };
        if near.len() < crowd {
            found.extend(near.into_iter().rev().filter_map(meet).filter_map(judge));
        } else if sampled
            .insert([lower.shown.x, lower.shown.y, lower.shown.width].map(|at| (at / SAMPLED_EVERY) as i32))
        {
            // The pairs of a pile grow with its square, and a few of them say enough.
            found.extend(near.into_iter().filter_map(meet).take(MEETINGS_SAMPLED).find_map(judge));
        }
    }
    found
}

/// Whether two siblings of one kind are shifted side by side, as a carousel does with the slides that wait their turn.
fn are_slides(scene: &Scene, a: usize, b: usize) -> bool {
    let kind = |at: usize| (&scene.element(at).tag, scene.element(at).attribute("class").split(' ').next());
    let middle = |at: usize| scene.element(at).rect.y + scene.element(at).rect.height / 2.0;
    let is_shifted = |at: usize| scene.style(at).is_out_of_flow() && scene.style(at).transform.is_some();
    kind(a) == kind(b) && is_shifted(a) && is_shifted(b) && (middle(a) - middle(b)).abs() <= SLACK
}

/// Whether the words of an open menu or dialog lie on the page's with nothing between. Closing it does not make it readable.
fn is_see_through(scene: &Scene, upper: &Mark, lower: &Mark) -> bool {
    let is_between = |mark: &Mark| scene.is_above(mark, lower);
    [upper, lower].iter().all(|mark| mark.paint == Paint::Text)
        && scene.is_in_overlay(upper.element, 0)
        && !scene.is_in_overlay(lower.element, 0)
        && !scene.fills_in(upper.shown).any(is_between)
}

impl<'s> Meeting<'s> {
    fn of(scene: &Scene, upper: &'s Mark, lower: &'s Mark) -> Option<Self> {
        let shared = upper.shown.intersection(&lower.shown).filter(|shared| shared.width.min(shared.height) > SLACK)?;
        if upper.element == lower.element || !scene.is_above(upper, lower) {
            return None;
        }
        let (upper_branch, lower_branch) = match scene.branches(upper.element, lower.element) {
            Some(branches) => branches,
            // An element's own text can meet its children, but its box holds them.
            None if lower.paint == Paint::Text && lower.element < upper.element => {
                (scene.path(upper.element, lower.element + 1).last()?, lower.element)
            }
            None if upper.paint == Paint::Text && upper.element < lower.element => {
                (upper.element, scene.path(lower.element, upper.element + 1).last()?)
            }
            // A negative z-index has sunk the text below the background of a box around it.
            None if lower.paint == Paint::Text => (upper.element, lower.element),
            None => return None,
        };
        let is_meant = scene.nodes[upper.element].turned
            || scene.nodes[lower.element].turned
            || scene.is_behind_dialog(lower.element)
            || (scene.can_uncover(upper.element, upper_branch, lower) && !is_see_through(scene, upper, lower))
            || are_slides(scene, upper_branch, lower_branch)
            || scene.veils(lower).any(|veil| {
                veil.shown.contains(&shared)
                    && scene.is_in_overlay(veil.element, 0)
                    && !scene.is_in_overlay(lower.element, 0)
            });
        (!is_meant && scene.can_see(&shared)).then_some(Self { upper, lower, shared, upper_branch, lower_branch })
    }

    /// Whether the author moved either of the two out of the flow.
    fn is_arranged(&self, scene: &Scene) -> bool {
        let mut around =
            scene.path(self.upper.element, self.upper_branch).chain(scene.path(self.lower.element, self.lower_branch));
        around.any(|index| scene.is_placed(index))
    }

    /// Whether something opaque lies over both, or between them.
    fn is_screened(&self, scene: &Scene) -> bool {
        scene.fills_in(self.shared).any(|screen| {
            screen.fill > SCREEN
                && screen.paint != Paint::Picture
                && screen.element != self.lower.element
                && (screen.element != self.upper.element || self.upper.paint == Paint::Text)
                && screen.shown.grown(1.0).contains(&self.shared)
                && scene.is_above(screen, if self.upper.paint == Paint::Text { self.lower } else { self.upper })
        })
    }

    fn defect(&self, scene: &Scene, severity: Severity, verb: &str) -> Defect {
        let layout = scene.layout;
        let (upper, lower) = (self.upper.element, self.lower.element);
        let branches = [self.upper_branch, self.lower_branch];
        let (names, mut causes) = (branches.map(|at| layout.name(at)), branches.map(|at| layout.signature(at)));
        let advice = match self.is_arranged(scene) {
            true => format!(
                "Check the offset, negative margin or absolute position of {} against {}, and reserve room for it.",
                names[0], names[1]
            ),
            false => format!(
                "Let {} and {} wrap or grow: look for a fixed width or height, or `white-space: nowrap`.",
                names[0], names[1]
            ),
        };
        causes.sort();
        let around = self.shared.grown(CONTEXT);
        let both = self.upper.shown.union(&self.lower.shown);
        let cover = if self.upper.paint == Paint::Box { layout.name(upper) } else { layout.describe(upper) };
        Defect::new(severity, causes.join(" with "), format!("{cover} {verb} {}", layout.describe(lower)))
            .at(lower, both.intersection(&around).unwrap_or(both))
            .with_symptom(SymptomKind::Overlap, &[upper, lower])
            .measured(format!("they share {:.0} × {:.0} px", self.shared.width, self.shared.height))
            .advise(advice)
    }
}
