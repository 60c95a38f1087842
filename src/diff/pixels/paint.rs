//! Draws the diff image: the later picture in pale grey, changes in red, insertions in green, and a blue bar where
//! something was removed.
//!
//! It has a palette, so there is a third as much to compress.

use std::{io::Write, ops::Range};

use super::{Kind, Patch, Picture, Tolerance, picture::Pixel};

/// The palette has ramps of this many shades, so that text stays legible under a mark.
const SHADES: u8 = 64;
/// Each ramp's darkest and lightest colour.
const RAMPS: [(Pixel, Pixel); 4] = [
    ([150, 150, 150], [255, 255, 255]),
    ([140, 0, 20], [255, 90, 90]),
    ([0, 90, 40], [170, 240, 190]),
    ([0, 80, 230], [0, 80, 230]),
];
const RED: u8 = SHADES;
const GREEN: u8 = 2 * SHADES;
const BLUE: u8 = 3 * SHADES;

/// A frame this far around a change lets the eye find even a single pixel.
const MARGIN: usize = 4;
const BAR: usize = 2;

/// The diff image as a PNG, of the size of `after`.
pub fn paint(before: &Picture, after: &Picture, patches: &[Patch], tolerance: Tolerance) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, after.width as u32, after.height() as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette());
    encoder.set_compression(png::Compression::Fastest);
    let write = || -> Result<(), png::EncodingError> {
        let mut file = encoder.write_header()?;
        let mut rows = file.stream_writer_with_size(1 << 16)?;
        let canvas = Canvas { before, after, tolerance };
        let (mut grey, mut marked) = (vec![0; after.width], vec![0; after.width]);
        let (mut waiting, mut in_reach) = (patches.iter().peekable(), Vec::new());
        for y in 0..after.height() {
            if !after.whole().repeats(y) {
                for (to, &[red, green, blue]) in grey.iter_mut().zip(after.whole().pixels(y)) {
                    *to = ((u16::from(red) + 2 * u16::from(green) + u16::from(blue)) / 16) as u8;
                }
            }
            in_reach.extend(std::iter::from_fn(|| waiting.next_if(|patch| patch.after.start <= y + MARGIN)));
            in_reach.retain(|patch| y < patch.after.end + MARGIN || patch.kind == Kind::Narrowed);
            marked.copy_from_slice(&grey);
            in_reach.iter().for_each(|patch| canvas.mark(patch, y, &mut marked));
            rows.write_all(&marked)?;
        }
        rows.finish()?;
        file.finish()
    };
    write().expect("every row has the image's width, and memory takes any amount");
    bytes
}

fn palette() -> Vec<u8> {
    let blend = |dark: u8, light: u8, shade: u8| {
        dark + (u16::from(light - dark) * u16::from(shade) / u16::from(SHADES - 1)) as u8
    };
    let ramp = |(dark, light): (Pixel, Pixel)| {
        (0..SHADES).flat_map(move |shade| [0, 1, 2].map(|channel| blend(dark[channel], light[channel], shade)))
    };
    RAMPS.into_iter().flat_map(ramp).collect()
}

struct Canvas<'a> {
    before: &'a Picture,
    after: &'a Picture,
    tolerance: Tolerance,
}

impl Canvas<'_> {
    /// Draws the part of `patch` that lies in row `y`.
    fn mark(&self, patch: &Patch, y: usize, row: &mut [u8]) {
        let (columns, within, width) = (patch.columns.clone(), patch.after.contains(&y), row.len());
        match patch.kind {
            Kind::Changed => {
                if within {
                    let was = self.before.strip(columns.clone()).pixels(y - patch.after.start + patch.before.start);
                    let pairs = was.iter().zip(self.after.strip(columns.clone()).pixels(y));
                    for (shade, (&was, &is)) in row[columns.clone()].iter_mut().zip(pairs) {
                        if self.tolerance.tells_apart(was, is) {
                            *shade = RED + *shade % SHADES;
                        }
                    }
                }
                let frame = grown(&columns, MARGIN, width);
                if y + MARGIN == patch.after.start || y + 1 == patch.after.end + MARGIN {
                    row[frame].fill(RED + SHADES / 2);
                } else {
                    (row[frame.start], row[frame.end - 1]) = (RED + SHADES / 2, RED + SHADES / 2);
                }
            }
            Kind::Inserted | Kind::Widened if within => {
                row[columns].iter_mut().for_each(|shade| *shade = GREEN + *shade % SHADES);
            }
            Kind::Removed if grown(&patch.after, BAR, usize::MAX).contains(&y) => row[columns].fill(BLUE),
            Kind::Narrowed => row[width.saturating_sub(2 * BAR)..].fill(BLUE),
            _ => {}
        }
    }
}

fn grown(range: &Range<usize>, by: usize, limit: usize) -> Range<usize> {
    range.start.saturating_sub(by)..limit.min(range.end + by)
}
