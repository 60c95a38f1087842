//! Colours that have stopped doing their job. A new colour that does it as well is a plain change.

use crate::{
    evidence::Rect,
    inspect::scene::{SAME_COLOUR, commonest, is_field},
    regress::{
        pair::{Both, Pair},
        regression::Regression,
        view::{MAX_ICON_SIZE, View},
    },
};

/// WCAG's ratio for icons and the parts of controls, and the ratio under which they are hard to make out.
const CLEAR: (f64, f64) = (3.0, 1.8);
/// The ratio at which a hairline or a tint is plain to see, and the ratio under which it is gone.
const FAINT: (f64, f64) = (1.2, 1.07);
/// The background is taken from this far around.
const SURROUND: f64 = 3.0;
/// The luminance of the lightest surfaces of dark themes, and of the darkest of light ones.
const SURFACES: (f64, f64) = (0.06, 0.7);
/// Colours this far apart in some channel are plainly two colours.
const DISTINCT: u8 = 60;

pub fn find(pair: &Pair) -> Vec<Regression> {
    let judge = |at: Both| faded(pair, at).or_else(|| other_theme(pair, at)).or_else(|| icon(pair, at));
    pair.unedited().filter_map(judge).collect()
}

/// An icon, a checkbox, a bar or a dividing line, which has nothing but its colour to show for it.
fn faded(pair: &Pair, at: Both) -> Option<Regression> {
    let (before, after, [old, new]) = (&pair.before, &pair.after, pair.rects(at));
    let (was, is) = (before.element(at.was), after.element(at.is));
    let is_drawn = before.things[at.was].is_some() || before.style(at.was).is_painted();
    let is_repainted = before.style(at.was) != after.style(at.is)
        || was.icon_color != is.icon_color
        || before.ground(at.was) != after.ground(at.is);
    if !is_drawn || before.contents[at.was].letters > 0 || old.width.min(old.height) > MAX_ICON_SIZE || !is_repainted {
        return None;
    }
    let strength = |view: &View, rect: Rect| {
        let outer = rect.grown(SURROUND);
        let ring = [outer.y, outer.bottom() - 1.0].map(|y| Rect { y, height: 1.0, ..outer });
        let (ground, _) = commonest(ring.iter().flat_map(|edge| view.pixels(edge)).collect())?;
        view.pixels(&rect).map(|pixel| pixel.contrast(ground)).reduce(f64::max)
    };
    let (was, is) = (strength(before, old)?, strength(after, new)?);
    let has_faded = [CLEAR, FAINT].iter().any(|&(plain, lost)| was >= plain && is < lost);
    (has_faded && !after.is_veiled(at.is)).then(|| {
        let found = Regression::new(pair, at.was, at, format!("{} has faded into its background", pair.name(at)));
        Regression { rect: new, ..found }.measured(format!("{is:.2}:1, and was {was:.2}:1"))
    })
}

/// A field or a panel that has turned light on a page that is still dark, or a field that has turned dark on a light one.
fn other_theme(pair: &Pair, at: Both) -> Option<Regression> {
    let (before, after) = (&pair.before, &pair.after);
    let is_field = is_field(after.element(at.is));
    let has_words = after.contents[at.is].letters > 0 && after.nodes[at.is].control.is_none();
    if before.style(at.was).background == after.style(at.is).background || !(is_field || has_words) {
        return None;
    }
    let around = pair.then(after.layout.parent(at.is)?)?;
    let as_it_was =
        [before.ground(at.was), before.ground(around.was), after.ground(around.is)].map(|it| it.luminance());
    let own = after.ground(at.is);
    let tone = match own.luminance() {
        light if light >= SURFACES.1 && as_it_was.iter().all(|&it| it <= SURFACES.0) => "light on a dark",
        dark if dark <= SURFACES.0 && is_field && as_it_was.iter().all(|&it| it >= SURFACES.1) => "dark on a light",
        _ => return None,
    };
    let found = Regression::new(pair, at.was, at, format!("{} is now {tone} background", pair.name(at)));
    Some(found.measured(format!("{own}, and was {}", before.ground(at.was))))
}

/// The icon of a control, which had the colour of its label.
fn icon(pair: &Pair, at: Both) -> Option<Regression> {
    let (before, after) = (&pair.before, &pair.after);
    let (old, new) = (before.element(at.was).icon_color?, after.element(at.is).icon_color?);
    let label = pair.now(before.within(before.nodes[at.was].control?).find(|&inner| before.is_words(inner))?)?;
    let ground = after.ground(at.is);
    // An accent is as easy to see as the label. A colour that was meant for another background is not.
    let counts = old.distance(before.style(label.was).color) <= SAME_COLOUR
        && new.distance(after.style(label.is).color) >= DISTINCT
        && (new.luminance() > ground.luminance()) != (after.style(label.is).color.luminance() > ground.luminance());
    counts.then(|| {
        let effect = format!("{} no longer has the colour of its label", pair.name(at));
        Regression::new(pair, at.was, at, effect).measured(format!("{new}, and was {old}")).low_if(true)
    })
}
