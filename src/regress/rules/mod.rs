//! The rules: one a file, each a pure function of a [`Pair`].

mod alignment;
mod cut;
mod hidden;
mod icon;
mod look;
mod overlap;
pub mod relations;
mod shape;
mod spacing;
mod wrapping;

use super::{pair::Pair, regression::Regression};
use crate::evidence::Category::{self, *};

/// The gravest effect comes first, and speaks for the others in its block.
pub const RULES: &[Rule] = &[
    rule("regression/hidden", MissingElement, hidden::find, "Bring it back into view."),
    rule("regression/cut", Layout, cut::find, "Give it the room that it had, or let it shrink or wrap."),
    rule("regression/overlap", Layout, overlap::find, "Keep the two apart, as the baseline does."),
    rule("regression/icon", MissingElement, icon::find, "Check the icon's file or font, and its colour."),
    rule("regression/shape", Layout, shape::find, "Restore its width and height."),
    rule("regression/wrapping", Layout, wrapping::find, "Give it the width that it had."),
    rule("regression/alignment", Layout, alignment::find, "Line them up again."),
    rule("regression/spacing", Spacing, spacing::find, "Restore the margin, padding or gap."),
    rule("regression/look", Typography, look::find, "Check that the styles that it had still apply to it."),
];

pub struct Rule {
    pub name: &'static str,
    pub category: Category,
    pub find: fn(&Pair) -> Vec<Regression>,
    pub advice: &'static str,
}

const fn rule(
    name: &'static str,
    category: Category,
    find: fn(&Pair) -> Vec<Regression>,
    advice: &'static str,
) -> Rule {
    Rule { name, category, find, advice }
}
