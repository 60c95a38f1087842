//! Words that have lost what set them off from the text around them, or what made them easy to read.

use crate::{
    evidence::page::Style,
    regress::{
        pair::{Both, Pair},
        regression::Regression,
        view::View,
    },
};

/// The weight from which type is bold.
const BOLD: u16 = 600;
/// Text under this size is hard to read. It counts once it has shrunk by this share.
const TINY: (f64, f64) = (10.0, 0.2);
/// In font sizes, lines that are this far apart are easy to follow, and lines that are only this far apart touch.
const LEADING: (f64, f64) = (1.15, 1.0);
/// Headlines from this size are often set tight.
const HEADLINE: f64 = 28.0;

pub fn find(pair: &Pair) -> Vec<Regression> {
    let has_same_words =
        |&at: &Both| pair.before.is_words(at.was) && pair.before.element(at.was).text == pair.after.element(at.is).text;
    pair.unedited().filter(has_same_words).filter_map(|at| lost(pair, at)).collect()
}

fn is_monospace(style: &Style) -> bool {
    ["mono", "courier", "consol", "menlo"].iter().any(|name| style.font_family.to_lowercase().contains(name))
}

/// From one line to the next, in font sizes.
fn leading(view: &View, at: usize) -> Option<f64> {
    let steps = view.element(at).lines.windows(2).map(|two| (two[1].y - two[0].y) / view.style(at).font_size);
    steps.filter(|&step| step > LEADING.1 / 2.0).reduce(f64::min)
}

fn lost(pair: &Pair, at: Both) -> Option<Regression> {
    let (before, after) = (&pair.before, &pair.after);
    let (old, new, tag) = (before.style(at.was), after.style(at.is), after.element(at.is).tag.as_str());
    let around = pair.then(after.layout.parent(at.is)?)?;
    let is_in = |tags: &[&str]| after.layout.lineage(at.is).any(|up| tags.contains(&after.element(up).tag.as_str()));
    let blends_in = |view: &View, at: usize, around: usize| view.have_same_type(at, around) && !view.has_box(at);
    let is_tight = |(was, is): (f64, f64)| was >= LEADING.0 && is < LEADING.1 && new.font_size < HEADLINE;
    let is_label = new.display.starts_with("inline") && !is_in(&["pre"]) && after.nodes[at.is].control.is_none();
    let (effect, is_sure) = match tag {
        _ if new.font_size < TINY.0 && new.font_size <= old.font_size * (1.0 - TINY.1) => {
            ("is now too small to read", true)
        }
        _ if leading(before, at.was).zip(leading(after, at.is)).is_some_and(is_tight) => {
            ("now has lines that touch", true)
        }
        _ if is_monospace(old) && !is_monospace(new) && is_in(&["code", "pre", "kbd", "samp"]) => {
            ("is code, and has lost its fixed-width font", true)
        }
        _ if is_in(&["pre"])
            && before.line_count(at.was) > 1
            && after.line_count(at.is) == 1
            && before.is_sound(at.was)
            && after.element(at.is).rect.width <= before.element(around.was).rect.width =>
        {
            ("has lost its line breaks", true)
        }
        "strong" | "b"
            if old.font_weight >= BOLD
                && new.font_weight <= after.style(around.is).font_weight
                && new.font_weight < BOLD =>
        {
            ("is no longer bold", true)
        }
        "em" if old.italic && blends_in(after, at.is, around.is) => ("is no longer in italics", true),
        _ if is_label && before.has_box(at.was) && !after.has_box(at.is) && new.border == [0.0; 4] => {
            ("has lost the box that set it off", blends_in(after, at.is, around.is))
        }
        _ if is_in(&["pre"])
            && after.contents[around.is].things > after.contents[at.is].things
            && !blends_in(before, at.was, around.was)
            && blends_in(after, at.is, around.is) =>
        {
            ("has lost its highlighting", false)
        }
        _ => return None,
    };
    Some(Regression::new(pair, at.was, at, format!("{} {effect}", pair.name(at))).low_if(!is_sure))
}
