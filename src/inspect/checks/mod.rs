//! The checks: one a file, each a pure function of a [`Scene`].

mod axe;
mod blank_page;
mod broken_image;
mod clipped_text;
mod collision;
mod console_error;
mod contrast;
mod endless_spinner;
mod error_page;
mod expectations;
mod failed_font;
mod failed_request;
mod failed_step;
mod focus_hidden;
mod focus_visible;
mod keyboard_trap;
mod missing_glyph;
mod mouse_only;
mod placeholder_text;
mod protrusion;
mod small_text;
mod tap_target;
mod uncaught_exception;
mod viewport_overflow;
mod viewport_tag;
mod wrapping;

use std::collections::HashSet;

use super::{consistency, defect::Defect, scene::Scene, states};
use crate::evidence::Category::{self, *};
use Needs::{Geometry, Nothing, Page};

/// A check that explains a failed request, as `broken-image` does, must come before `failed-request`.
pub const CHECKS: &[Check] = &[
    check("collision", Layout, Geometry, collision::check),
    check("protrusion", Layout, Geometry, protrusion::check),
    check("viewport-overflow", Responsive, Geometry, viewport_overflow::sideways::check),
    check("viewport-overflow", Responsive, Page, viewport_overflow::vertical::check),
    check("viewport-tag", Responsive, Page, viewport_tag::check),
    check("clipped-text", Layout, Geometry, clipped_text::check),
    check("wrapping", Responsive, Geometry, wrapping::check),
    check("contrast", Contrast, Page, contrast::check),
    check("expect-visible", MissingElement, Nothing, expectations::visible),
    check("expect-absent", MissingElement, Nothing, expectations::absent),
    check("broken-image", MissingElement, Page, broken_image::check),
    check("blank-page", MissingElement, Nothing, blank_page::check),
    check("blank-page", MissingElement, Nothing, blank_page::shell),
    check("error-page", MissingElement, Nothing, error_page::check),
    check("endless-spinner", MissingElement, Nothing, endless_spinner::check),
    check("small-text", Typography, Page, small_text::check),
    check("failed-font", Typography, Page, failed_font::check),
    check("missing-glyph", Typography, Page, missing_glyph::check),
    check("tap-target", Spacing, Page, tap_target::check),
    CONSISTENCY,
    check("axe", Accessibility, Nothing, axe::check),
    check("focus-visible", Accessibility, Nothing, focus_visible::check),
    check("focus-hidden", Accessibility, Nothing, focus_hidden::check),
    check("keyboard-trap", Accessibility, Nothing, keyboard_trap::check),
    check("mouse-only", Accessibility, Nothing, mouse_only::check),
    check("placeholder-text", Content, Page, placeholder_text::check),
    check("uncaught-exception", Runtime, Nothing, uncaught_exception::check),
    check("console-error", Runtime, Nothing, console_error::check),
    check("failed-request", Runtime, Nothing, failed_request::check),
    check("failed-step", Runtime, Nothing, failed_step::check),
];

/// It has several rules, which share their reading of the page.
pub const CONSISTENCY: Check = check("consistency", Layout, Page, consistency::check);

pub struct Check {
    pub rule: &'static str,
    pub category: Category,
    pub needs: Needs,
    find: fn(&Scene) -> Vec<Defect>,
}

/// When a check runs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Needs {
    /// On every shot.
    Nothing,
    /// On shots with `layout` evidence.
    Page,
    /// On those, and at the widths of a sweep.
    Geometry,
}

const fn check(rule: &'static str, category: Category, needs: Needs, find: fn(&Scene) -> Vec<Defect>) -> Check {
    Check { rule, category, needs, find }
}

/// Places reported for one rule on one shot, the worst first; past it, each further cause still gets one.
const MAX_PLACES: usize = 100;

impl Check {
    /// What it finds, once for each cause and element.
    pub fn run(&self, scene: &Scene) -> impl Iterator<Item = Defect> + use<> {
        let mut found: Vec<_> = (self.find)(scene).into_iter().filter_map(|it| states::narrow(scene, it)).collect();
        found.sort_by_key(|defect| std::cmp::Reverse(defect.severity));
        let (mut places, mut causes) = (HashSet::new(), HashSet::new());
        found.into_iter().filter(move |defect| {
            let cause = (defect.rule.clone(), defect.cause.clone());
            places.insert((cause.clone(), defect.element)) && (causes.insert(cause) || places.len() <= MAX_PLACES)
        })
    }
}
