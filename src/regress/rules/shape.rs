//! Pictures and controls that have lost their shape.

use crate::regress::{
    pair::{Both, Kept, Pair, side_by_side, size},
    regression::Regression,
    view::{Kind, MAX_ICON_SIZE},
};

/// Proportions that are off by this factor show in a face or a circle.
const DISTORTED: f64 = 1.15;
/// A change of size by this factor is beyond any adjustment of padding.
const OUT_OF_SCALE: f64 = 2.0;
/// Narrower than this, a field shows only a few letters.
const MIN_FIELD_WIDTH: f64 = 64.0;
/// Lower than this, a control has no room around its label.
const MIN_CONTROL_HEIGHT: f64 = 20.0;
/// In font sizes, the height of a text area with room for two lines.
const TWO_LINES: f64 = 3.0;
/// Smaller than this, an icon cannot be recognised.
const MIN_ICON_SIZE: f64 = 10.0;

pub fn find(pair: &Pair) -> Vec<Regression> {
    let report = |kept: &Kept| {
        let fault = match (kept.was.kind, kept.is.kind) {
            (Kind::Picture, Kind::Picture) => picture(pair, kept),
            (Kind::Control, Kind::Control) if pair.has_same_contents(kept.at) => control(pair, kept),
            _ => None,
        }?;
        let found = Regression::new(pair, kept.at.was, kept.at, format!("{} is now {fault}", pair.name(kept.at)));
        Some(found.measured(format!("{}, and was {}", size(&kept.is.rect), size(&kept.was.rect))))
    };
    pair.whole().filter_map(report).chain(pair.unedited().filter_map(|at| square(pair, at))).collect()
}

/// A checkbox, an avatar or a button with only an icon, of which one side has changed.
fn square(pair: &Pair, at: Both) -> Option<Regression> {
    let [was, is] = pair.rects(at);
    let is_ornament =
        pair.before.contents[at.was].letters == 0 && pair.before.has_box(at.was) && pair.after.has_box(at.is);
    let keeps_a_side = (was.width - is.width).abs().min((was.height - is.height).abs()) < 1.0;
    let counts = is_ornament
        && keeps_a_side
        && (MIN_ICON_SIZE..=MAX_ICON_SIZE * OUT_OF_SCALE).contains(&was.width)
        && (was.width - was.height).abs() < 1.0
        && factor(is.width, is.height) >= DISTORTED;
    counts.then(|| {
        let found = Regression::new(pair, at.was, at, format!("{} is now stretched or squashed", pair.name(at)));
        found.measured(format!("{}, and was {}", size(&is), size(&was)))
    })
}

fn factor(a: f64, b: f64) -> f64 {
    (a / b).max(b / a)
}

fn picture(pair: &Pair, &Kept { at, was, is }: &Kept) -> Option<&'static str> {
    let (was, is) = (was.rect, is.rect);
    let (old, new) = (pair.before.element(at.was).natural_size, pair.after.element(at.is).natural_size);
    let (longest, now_longest) = (was.width.max(was.height), is.width.max(is.height));
    match new.map(|[width, height]| width / height) {
        Some(own) if factor(own, is.width / is.height) >= DISTORTED => (old.is_none_or(|old| Some(old) == new)
            && factor(own, was.width / was.height) < DISTORTED.sqrt())
        .then_some("stretched out of its proportions"),
        // Another picture may have any size.
        _ if old.is_some() && old != new => None,
        _ if (MIN_ICON_SIZE..=MAX_ICON_SIZE).contains(&longest) && now_longest > MAX_ICON_SIZE * OUT_OF_SCALE => {
            Some("several times its size")
        }
        _ => (is.width.min(is.height) < MIN_ICON_SIZE
            && was.width.min(was.height) >= is.width.min(is.height) * DISTORTED * DISTORTED)
            .then_some("too small to make out"),
    }
}

fn control(pair: &Pair, kept: &Kept) -> Option<&'static str> {
    let (at, was, is, after) = (kept.at, kept.was.rect, kept.is.rect, &pair.after);
    let element = after.element(at.is);
    let is_button = !matches!(element.tag.as_str(), "input" | "select" | "textarea")
        || matches!(element.attribute("type"), "submit" | "button" | "reset");
    let was_round =
        factor(was.width, was.height) < DISTORTED.sqrt() && pair.before.style(at.was).radius * 2.0 >= was.width;
    // A button that fills a line of its own is a design. One that outgrows what is beside it is not.
    let outgrows = |grown: fn(&Kept) -> f64| {
        let beside = |other: &&Kept| other.is.kind == Kind::Control && side_by_side(&other.is.rect, &is);
        grown(kept) >= OUT_OF_SCALE && pair.whole().filter(beside).any(|other| grown(other) < DISTORTED)
    };
    let has_one_line = after.line_count(at.is) <= 1;
    match () {
        _ if !is_button && is.width < MIN_FIELD_WIDTH && was.width >= is.width * OUT_OF_SCALE => {
            Some("too narrow to use")
        }
        _ if element.tag == "textarea"
            && is.height < after.style(at.is).font_size * TWO_LINES
            && was.height >= is.height * OUT_OF_SCALE =>
        {
            Some("too low for more than one line")
        }
        _ if !after.has_box(at.is) || !pair.before.has_box(at.was) => None,
        _ if was_round && factor(is.width, is.height) >= DISTORTED * DISTORTED => Some("oblong, and was round"),
        _ if is_button && outgrows(|it| it.is.rect.width / it.was.rect.width) => {
            Some("stretched far wider than its label")
        }
        _ if element.tag != "textarea"
            && was.height >= MIN_CONTROL_HEIGHT
            && is.height >= was.height * OUT_OF_SCALE
            && has_one_line =>
        {
            Some("stretched far taller than its label")
        }
        _ if is.height < MIN_CONTROL_HEIGHT && was.height >= is.height * OUT_OF_SCALE => Some("squashed flat"),
        _ => None,
    }
}
