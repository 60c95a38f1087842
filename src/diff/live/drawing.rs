//! Pictures, charts and bars, which only their pixels describe.

use std::collections::HashMap;

use crate::{
    diff::{
        explain::Area,
        pixels::{self, Frame, Picture},
        view::Gauge,
    },
    evidence::{Rect, page::Layout},
};

/// A colour that fills this much of a drawing on two loads is part of its design.
const MAIN_COLOUR: f64 = 0.02;
/// A drawing that differs between two loads across this much of its area is live as a whole.
const MOSTLY: f64 = 0.25;
/// Around a smaller difference, in CSS pixels, there is room for a longer number.
const ROOM: f64 = 12.0;

pub fn is_picture(layout: &Layout, index: usize) -> bool {
    matches!(layout.elements[index].tag.as_str(), "img" | "svg" | "canvas" | "video" | "object" | "textarea")
}

/// The part of the first of two loads' drawings that is live, from its corner.
pub fn live_part([own, twin]: [&Picture; 2], gauge: Gauge) -> Option<Rect> {
    let whole = Rect::new(0.0, 0.0, own.width as f64, own.height() as f64).scaled(gauge.scale.recip());
    if (own.width, own.height()) != (twin.width, twin.height()) {
        return Some(whole);
    }
    let patches = pixels::compare(twin, own, gauge.tolerance, Frame::Page);
    let part = patches.iter().map(|patch| Area::of(patch, gauge.scale).after).reduce(|a, b| a.union(&b))?;
    Some(part.grown(ROOM).intersection(&whole).filter(|_| part.area() < MOSTLY * whole.area()).unwrap_or(whole))
}

pub fn is_same([was, is]: [&Picture; 2], gauge: Gauge) -> bool {
    pixels::compare(was, is, gauge.tolerance, Frame::Page).is_empty()
}

/// The share of the picture that each colour has.
fn palette(picture: &Picture) -> HashMap<[u8; 3], f64> {
    let (mut shares, each) = (HashMap::new(), ((picture.width * picture.height()) as f64).recip());
    for run in (0..picture.height()).flat_map(|y| picture.whole().pixels(y).chunk_by(PartialEq::eq)) {
        *shares.entry(run[0]).or_default() += each * run.len() as f64;
    }
    shares
}

/// One colour, and a frame at most.
pub fn is_blank(picture: &Picture) -> bool {
    palette(picture).values().any(|&share| share > 1.0 - MAIN_COLOUR)
}

/// Whether `was` has the main colours that both `loads` have, and they still show something if it did.
pub fn keeps_its_design(was: &Picture, loads: [&Picture; 2]) -> bool {
    let (old, [own, twin]) = (palette(was), loads.map(palette));
    let is_main = |colour| [&own, &twin].iter().all(|it| it.get(colour).is_some_and(|&share| share >= MAIN_COLOUR));
    own.keys().all(|colour| !is_main(colour) || old.contains_key(colour)) && (is_blank(was) || !is_blank(loads[0]))
}
