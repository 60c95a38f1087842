//! What counts as an element's style where its pixels cannot be compared.

use crate::{
    diff::explain::edits::{NOTICEABLE, What},
    evidence::page::Layout,
};

/// An element of a layout.
pub type At<'a> = (&'a Layout, usize);

/// A property that a layout of an earlier version lacks is left out.
fn properties((layout, index): At) -> Vec<(&'static str, String)> {
    let (element, style) = (&layout.elements[index], layout.style(index));
    let switch = |on: bool| if on { "on" } else { "off" }.to_owned();
    let mut pairs = layout.appearance(index);
    pairs.extend([
        ("display", style.display.clone()),
        ("position", format!("{:?}", style.position).to_lowercase()),
        ("visibility", switch(!style.invisible && !style.erased)),
        ("padding", style.padding.clone().unwrap_or_else(|| "0px".into())),
        ("shadow", switch(style.box_shadow)),
        ("outline", switch(style.outlined)),
        ("background picture", switch(style.background_image)),
        ("filter", switch(style.filtered)),
        ("italics", switch(style.italic)),
        ("capitals", switch(style.uppercase)),
        ("centring", switch(style.centred)),
    ]);
    let optional = [
        ("margin", style.margin.clone()),
        ("line height", style.line_height.clone()),
        ("arrangement", style.arrangement.clone()),
        ("underline", style.underlined.map(switch)),
        ("icon colour", element.icon_color.map(|color| color.to_string())),
    ];
    pairs.extend(optional.into_iter().filter_map(|(name, value)| Some((name, value?))));
    pairs
}

/// The properties that differ, each with words such as `margin 8px to 16px`.
pub fn differences(was: At, is: At) -> Vec<(&'static str, String)> {
    let now = properties(is);
    let differing = properties(was).into_iter().filter_map(|(name, old)| {
        let (_, new) = now.iter().find(|(other, new)| *other == name && *new != old)?;
        Some((name, format!("{name} {old} to {new}")))
    });
    differing.collect()
}

/// How `is` looks different, other than in the properties that are `live`.
pub fn change(was: At, is: At, live: &[&str]) -> Option<What> {
    let words: Vec<_> =
        differences(was, is).into_iter().filter(|(name, _)| !live.contains(name)).map(|it| it.1).collect();
    match words.is_empty() {
        true => is_resized(was, is).then_some(What::Resized),
        false => Some(What::Style(words.join(", "))),
    }
}

/// A block within a block either has a width of its own or fills the room, whatever is in it.
fn is_resized(was: At, is: At) -> bool {
    let widths = |(layout, index): At| {
        let (parent, style) = (layout.parent(index)?, layout.style(index));
        let is_block = style.display == "block" && !style.floats && !style.is_out_of_flow();
        let has_contents = !layout.elements[index].text.is_empty()
            || (index + 1 < layout.elements.len() && layout.parent(index + 1) == Some(index));
        let (own, room) = (layout.elements[index].rect.width, layout.elements[parent].rect.width);
        (is_block && has_contents && layout.style(parent).display == "block").then_some([own, room - own])
    };
    widths(was).zip(widths(is)).is_some_and(|(old, new)| (0..2).all(|at| (old[at] - new[at]).abs() >= NOTICEABLE))
}
