//! Where to look, in words.

use std::collections::BTreeSet;

use crate::evidence::{Manifest, Occurrence, Rect, Widths, text::count};

/// Such as `top right of home at mobile (375 px), and on 3 more pages`.
pub fn in_words(occurrences: &[Occurrence], manifest: &Manifest) -> String {
    let Some(first) = occurrences.first() else { return "no one place".into() };
    let shot = manifest.shots.iter().find(|shot| shot.id == first.shot);
    let viewport = shot.map(|shot| &shot.viewport);
    let mut words = match (first.rect, viewport) {
        (Some(rect), Some(viewport)) => {
            format!(
                "{} of {}",
                position(&rect, first.widths.map_or(viewport.width, |at| at.max), viewport.height),
                first.page
            )
        }
        _ => format!("the whole of {}", first.page),
    };
    words += &match (first.widths, viewport) {
        (Some(Widths { min, max }), _) if min != max => format!(" at widths {min} to {max} px"),
        (Some(Widths { min, .. }), Some(viewport)) if min != viewport.width => format!(" at a width of {min} px"),
        (_, Some(viewport)) => format!(" at {} ({} px)", viewport.name, viewport.width),
        (_, None) => String::new(),
    };
    words.extend(shot.and_then(|shot| shot.state.as_ref()).map(|state| format!(" {}", state.name)));
    match occurrences.iter().map(|at| &at.page).collect::<BTreeSet<_>>().len() - 1 {
        0 => words,
        others => format!("{words}, and on {}", count(others, "more page")),
    }
}

fn position(rect: &Rect, width: u32, height: u32) -> String {
    let third =
        |start: f64, size: f64, whole: u32| ((start + size / 2.0) * 3.0 / f64::from(whole)).clamp(0.0, 2.0) as usize;
    let across = ["left", "centre", "right"][third(rect.x, rect.width, width)];
    if rect.y >= f64::from(height) {
        return format!("{:.0} px down the {across}", rect.y);
    }
    format!("{} {across}", ["top", "middle", "bottom"][third(rect.y, rect.height, height)])
}
