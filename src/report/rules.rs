//! What each rule finds, in a sentence, for tools that list rules apart from their findings.

use crate::evidence::Issue;

/// A name that ends in a slash stands for a family of rules.
const MEANINGS: &[(&str, &str)] = &[
    ("collision", "Text or a control that overlaps something, or is covered."),
    ("protrusion", "Content that sticks out of its container."),
    ("viewport-overflow", "Something that makes the page scroll sideways, or is cut off at an edge of the window."),
    ("viewport-tag", "A page that a phone shrinks, because its viewport tag is missing or too wide."),
    ("clipped-text", "Text or a control that a box cuts off."),
    ("wrapping", "A word or a label that breaks where it should not."),
    ("misaligned", "Neighbours that are out of line with each other."),
    ("off-centre", "A label or an icon that is not in the middle of its box."),
    ("uneven-spacing", "One gap that differs from the others in a list or a bar."),
    ("cramped", "Text or controls that touch their box or each other."),
    ("uneven-size", "An item of another size than those beside it."),
    ("distorted", "A picture or a control that is out of proportion."),
    ("uneven-type", "One item of a group in another font or size."),
    ("heading-size", "A heading whose size does not fit its rank."),
    ("lost-style", "An element that lacks the look of its kind."),
    ("broken-border", "Corners or lines of a border that do not fit together."),
    ("odd-page", "A part of one page that looks different on the other pages."),
    ("contrast", "Text or a control that does not stand out enough from its background."),
    ("expect-visible", "Something that the review expects to show, and that does not."),
    ("expect-absent", "Something that shows, though the review expects it not to."),
    ("broken-image", "An image that did not load, or has no size."),
    ("blank-page", "A page with no content."),
    ("error-page", "An error in place of the page."),
    ("same-page", "Two pages that give the same picture."),
    ("stand-in", "A page that has lost nearly all of its baseline's content."),
    ("endless-spinner", "A loading indicator that does not go."),
    ("small-text", "Words that are too small to read."),
    ("failed-font", "A web font that did not load."),
    ("missing-glyph", "Characters or icons that are drawn as an empty box."),
    ("tap-target", "A control that is too small, and too near another, to tap."),
    ("placeholder-text", "Text such as undefined or NaN in place of a value."),
    ("axe/", "A violation of WCAG 2.2 A or AA, as axe-core finds it."),
    ("focus-visible", "A control that looks the same when it has the keyboard's focus."),
    ("keyboard-trap", "Controls that the Tab key does not leave."),
    ("focus-hidden", "A control that cannot be seen while it has the focus."),
    ("mouse-only", "A control that the Tab key does not reach."),
    ("uncaught-exception", "An exception in the page that nothing caught."),
    ("failed-request", "A request of the page that failed."),
    ("console-error", "An error that the page wrote to the console."),
    ("failed-step", "A step of a flow that could not be done."),
    ("server-exception", "An exception that the server logged during the capture."),
    ("visual-change", "A screenshot that differs from the baseline."),
    ("unstable-region", "A part of a page that keeps changing."),
    ("regression/", "Something that has got worse since the baseline."),
    ("review/", "A fault that a model reviewer pointed out."),
];

fn find(rule: &str) -> Option<&'static str> {
    let is_named = |name: &str| rule == name || (name.ends_with('/') && rule.starts_with(name));
    MEANINGS.iter().find(|(name, _)| is_named(name)).map(|(_, meaning)| *meaning)
}

pub fn meaning(issue: &Issue) -> String {
    find(&issue.rule)
        .map_or_else(|| format!("What the reviewer {} reports as {}.", issue.reviewer, issue.rule), Into::into)
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_measured_rule_has_a_meaning() {
        for rule in crate::inspect::rule_names().chain(crate::regress::rule_names()) {
            assert!(super::find(rule).is_some(), "{rule}");
        }
    }
}
