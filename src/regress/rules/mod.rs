//! The rules. Each file finds one kind of regression, as a pure function of a [`Pair`].

mod alignment;
mod border;
mod colour;
mod cut;
mod emphasis;
mod hidden;
mod icon;
mod layers;
mod look;
mod matched;
mod overlap;
mod peers;
mod place;
pub mod relations;
mod shape;
mod spacing;
mod stray;
mod wrapping;

use super::{pair::Pair, regression::Regression};
use crate::evidence::Category::{self, *};

/// The gravest effect comes first, and speaks for the others in its block.
pub const RULES: &[Rule] = &[
    rule("regression/hidden", MissingElement, &[hidden::find], "Bring it back into view."),
    rule("regression/cut", Layout, &[cut::find], "Give it the room that it had, or let it shrink or wrap."),
    rule(
        "regression/overlap",
        Layout,
        &[overlap::find, layers::find],
        "Restore the places and the order that they had.",
    ),
    rule("regression/icon", MissingElement, &[icon::find], "Check the icon's file or font, and its colour."),
    rule("regression/shape", Layout, &[shape::find, matched::find], "Restore its width and height."),
    rule("regression/wrapping", Layout, &[wrapping::find], "Give it the width that it had."),
    rule("regression/alignment", Layout, &[alignment::find, place::find], "Line them up again."),
    rule("regression/spacing", Spacing, &[spacing::find], "Restore the margin, padding or gap."),
    rule(
        "regression/look",
        Typography,
        &[look::find, emphasis::find, stray::find, peers::find],
        "Check that the styles that it had still apply to it.",
    ),
    rule("regression/colour", Contrast, &[colour::find], "Check which rule or variable gives it its colour."),
    rule("regression/border", Layout, &[border::find], "Restore its borders and corners."),
];

type Finder = fn(&Pair) -> Vec<Regression>;

pub struct Rule {
    pub name: &'static str,
    pub category: Category,
    pub finders: &'static [Finder],
    pub advice: &'static str,
}

const fn rule(name: &'static str, category: Category, finders: &'static [Finder], advice: &'static str) -> Rule {
    Rule { name, category, finders, advice }
}
