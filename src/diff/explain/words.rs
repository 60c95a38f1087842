//! Puts a change into words.

use super::{
    Area, Reason,
    edits::{Edit, NOTICEABLE, What},
};
use crate::{
    diff::pixels::Kind,
    evidence::{
        Rect,
        page::Layout,
        text::{clip, one_line},
    },
};

/// How much of a text is quoted, and how much of that comes before the first difference.
const QUOTED: usize = 60;
const LEAD_IN: usize = 20;

/// What the pixels alone say.
pub fn of_pixels(area: &Area) -> Reason {
    let (cause, words) = match area.kind {
        Kind::Changed => ("pixels", format!("{} changed", size(&area.after))),
        Kind::Inserted => ("rows inserted", format!("{:.0} px inserted", area.after.height)),
        Kind::Removed => ("rows removed", format!("{:.0} px removed", area.before.height)),
        Kind::Widened => ("wider", format!("the shot is {:.0} px wider", area.after.width)),
        Kind::Narrowed => ("narrower", format!("the shot is {:.0} px narrower", area.before.width)),
    };
    Reason { cause: cause.into(), words, selector: None }
}

/// For a change that the layouts do not show, such as new pixels in an image: the element that it is in.
pub fn of_pixels_in(area: &Area, layout: &Layout, element: usize) -> Reason {
    let (plain, name) = (of_pixels(area), layout.plain_name(element));
    Reason {
        cause: format!("{} in {}", plain.cause, layout.signature(element)),
        words: match area.kind {
            Kind::Changed => format!("{name} looks different"),
            _ => format!("{} in {name}", plain.words),
        },
        selector: Some(layout.selector(element)),
    }
}

pub fn of_edit(edit: &Edit, area: &Area, before: &Layout, after: &Layout) -> Reason {
    let (layout, element) = match (edit.before, edit.after) {
        (_, Some(place)) => (after, place.element),
        (place, None) => (before, place.expect("an edit has a side").element),
    };
    let (signature, [was, is]) = (layout.signature(element), edit.rects());
    let name = match edit.what {
        What::Inserted | What::Removed => name_block(layout, element, &signature),
        What::Resized | What::Moved => layout.plain_name(element),
        _ => layout.describe(element),
    };
    let rows =
        |kind: Kind, rect: Rect| if area.kind == kind { format!(", {:.0} px", rect.height) } else { String::new() };
    let (cause, words) = match &edit.what {
        What::Inserted => {
            (format!("inserted {signature}"), format!("{name} inserted{}", rows(Kind::Inserted, area.after)))
        }
        What::Removed => {
            (format!("removed {signature}"), format!("{name} removed{}", rows(Kind::Removed, area.before)))
        }
        What::Text { was, is } => {
            // Counts, prices and times differ from page to page and from run to run.
            let words = of_text(was, is);
            (words.replace(char::is_numeric, ""), words)
        }
        What::Style(change) => (change.clone(), format!("{name}: {change}")),
        What::Padding { was, is } => {
            (format!("padding {:?}", new_sides(was, is)), format!("{name}: padding {was} to {is}"))
        }
        What::Redrawn => return of_pixels_in(area, layout, element),
        What::Resized => (format!("resized {signature}"), format!("{name} became {}", of_resize(&was, &is))),
        What::Moved => (format!("moved {signature}"), format!("{name} moved {}", of_move(&was, &is, area))),
    };
    Reason { cause, words, selector: Some(layout.selector(element)) }
}

/// A block that came or went is best known by its markup and its first words, as in `div.banner 'Sale'`.
fn name_block(layout: &Layout, element: usize, signature: &str) -> String {
    let (name, markup) = (layout.describe(element), signature.rsplit(' ').next().unwrap_or(signature));
    let says_enough = if name.starts_with("text '") { !markup.contains(['.', '#']) } else { name.ends_with('\'') };
    let within = (element..layout.elements.len()).take_while(|&at| layout.holds(element, at));
    match within.filter(|_| !says_enough).find_map(|at| layout.visible_text(at)) {
        Some(text) => format!("{markup} '{}'", clip(&one_line(text), 40)),
        None => name,
    }
}

/// The sides of a CSS shorthand that changed, as they are now. One rule may override many, and leave other sides be.
fn new_sides<'a>(was: &'a str, is: &'a str) -> [Option<&'a str>; 4] {
    let side = |shorthand: &'a str, at: usize| [at, at % 2, 0].into_iter().find_map(|at| shorthand.split(' ').nth(at));
    [0, 1, 2, 3].map(|at| side(is, at).filter(|&now| Some(now) != side(was, at)))
}

fn size(rect: &Rect) -> String {
    format!("{:.0} x {:.0} px", rect.width, rect.height)
}

fn of_resize(was: &Rect, is: &Rect) -> String {
    in_directions([(is.width - was.width, "wider", "narrower"), (is.height - was.height, "taller", "shorter")])
}

fn of_move(was: &Rect, is: &Rect, area: &Area) -> String {
    let (right, down) = area.travel(was, is);
    in_directions([(right, "right", "left"), (down, "down", "up")])
}

fn in_directions(changes: [(f64, &str, &str); 2]) -> String {
    let parts = changes.into_iter().filter(|(by, ..)| by.abs() >= NOTICEABLE);
    let words = parts.map(|(by, on, back)| format!("{} px {}", by.abs().round(), if by > 0.0 { on } else { back }));
    words.collect::<Vec<_>>().join(" and ")
}

fn of_text(was: &str, is: &str) -> String {
    let (was, is) = (one_line(was), one_line(is));
    let shared = was.chars().zip(is.chars()).take_while(|(a, b)| a == b).count();
    let skipped = if shared > QUOTED - LEAD_IN { shared - LEAD_IN } else { 0 };
    let quote = |text: &str| {
        let shown: String = (skipped > 0).then_some('…').into_iter().chain(text.chars().skip(skipped)).collect();
        format!("'{}'", clip(&shown, QUOTED))
    };
    match (was.is_empty(), is.is_empty()) {
        (true, _) => format!("text {} appeared", quote(&is)),
        (_, true) => format!("text {} is gone", quote(&was)),
        _ => format!("text {} became {}", quote(&was), quote(&is)),
    }
}

#[cfg(test)]
mod tests {
    use super::{new_sides, of_text};

    #[test]
    fn one_rule_for_padding_is_one_cause_whatever_it_overrode() {
        let expected = [None, Some("24px"), None, Some("24px")];
        assert_eq!([new_sides("7px", "7px 24px"), new_sides("0px 8px 2px", "0px 24px 2px")], [expected; 2]);
    }

    #[test]
    fn a_long_text_is_quoted_where_it_differs() {
        let start = "Orders placed before noon on a working day are sent";
        assert_eq!(
            of_text(&format!("{start} today"), &format!("{start} soon")),
            "text '…orking day are sent today' became '…orking day are sent soon'"
        );
    }
}
