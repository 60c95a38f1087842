//! An image in the form that is quickest to compare.

use std::ops::Range;

use png::{ColorType, Transformations};

use crate::evidence::image::{Image, ImageError, png_file};

pub type Pixel = [u8; 3];

/// What shows through transparency. It is a colour that pages hardly use, so that clear differs from white and black.
const BACKDROP: Pixel = [0xc9, 0xd7, 0xb5];

/// Rows of opaque RGB. A row that repeats the one above is stored once, which about halves a screenshot.
pub struct Picture {
    pub width: usize,
    stored: Vec<u8>,
    /// Where each row starts in `stored`.
    starts: Vec<usize>,
}

impl Picture {
    pub fn decode(bytes: &[u8]) -> Result<Self, ImageError> {
        let mut reader = png_file::open(bytes, Transformations::normalize_to_color8())?;
        let (color, _) = reader.output_color_type();
        if reader.info().interlaced || !matches!(color, ColorType::Rgb | ColorType::Rgba) {
            return Ok(Self::from(&Image::decode(bytes)?));
        }
        let (width, height) = (reader.info().width as usize, reader.info().height as usize);
        let mut picture = Self::with_room(width, height);
        let (mut row, mut above) = (vec![0; width * color.samples()], vec![0; width * color.samples()]);
        while reader.read_row(&mut row)?.is_some() {
            picture.push(&row, &above);
            std::mem::swap(&mut row, &mut above);
        }
        reader.finish()?;
        Ok(picture)
    }

    pub(super) fn from_rows(width: usize, rows: impl ExactSizeIterator<Item = Vec<Pixel>>) -> Self {
        let (mut picture, mut above) = (Self::with_room(width, rows.len()), Vec::new());
        for row in rows {
            picture.push(row.as_flattened(), above.as_flattened());
            above = row;
        }
        picture
    }

    fn with_room(width: usize, height: usize) -> Self {
        Self { width, stored: Vec::with_capacity(width * height * 3), starts: Vec::with_capacity(height) }
    }

    /// Adds a row of RGB or RGBA.
    fn push(&mut self, row: &[u8], above: &[u8]) {
        let start = match self.starts.last() {
            Some(&last) if row == above => return self.starts.push(last),
            _ => self.stored.len(),
        };
        self.starts.push(start);
        if row.len() == self.width * 3 {
            self.stored.extend_from_slice(row);
        } else {
            self.stored.resize(start + self.width * 3, 0);
            for (to, &from) in self.stored[start..].as_chunks_mut().0.iter_mut().zip(row.as_chunks().0) {
                *to = opaque(from);
            }
        }
    }

    pub fn height(&self) -> usize {
        self.starts.len()
    }

    pub fn strip(&self, columns: Range<usize>) -> Strip<'_> {
        Strip { picture: self, left: columns.start, right: columns.end }
    }

    pub fn whole(&self) -> Strip<'_> {
        self.strip(0..self.width)
    }
}

impl From<&Image> for Picture {
    fn from(image: &Image) -> Self {
        let mut picture = Self::with_room(image.width as usize, image.height as usize);
        let mut above = &[][..];
        for row in image.rgba.chunks_exact(image.width as usize * 4) {
            picture.push(row, std::mem::replace(&mut above, row));
        }
        picture
    }
}

fn opaque([red, green, blue, alpha]: [u8; 4]) -> Pixel {
    if alpha == u8::MAX {
        return [red, green, blue];
    }
    let alpha = u16::from(alpha);
    let over = |front: u8, back: u8| ((u16::from(front) * alpha + u16::from(back) * (255 - alpha)) / 255) as u8;
    [over(red, BACKDROP[0]), over(green, BACKDROP[1]), over(blue, BACKDROP[2])]
}

/// Some columns of a picture, from top to bottom.
#[derive(Clone, Copy)]
pub struct Strip<'a> {
    picture: &'a Picture,
    pub left: usize,
    pub right: usize,
}

impl<'a> Strip<'a> {
    pub fn width(&self) -> usize {
        self.right - self.left
    }

    pub fn height(&self) -> usize {
        self.picture.height()
    }

    /// The strip of `columns`, counted from the picture's left edge.
    pub fn narrowed(&self, columns: Range<usize>) -> Self {
        self.picture.strip(columns)
    }

    /// Rows are compared as bytes, which is one vectorised `memcmp`.
    pub fn bytes(&self, y: usize) -> &'a [u8] {
        let start = self.picture.starts[y];
        &self.picture.stored[start + self.left * 3..start + self.right * 3]
    }

    pub fn pixels(&self, y: usize) -> &'a [Pixel] {
        self.bytes(y).as_chunks().0
    }

    /// Whether row `y` is the same as the row above it.
    pub fn repeats(&self, y: usize) -> bool {
        y > 0 && (self.picture.starts[y] == self.picture.starts[y - 1] || self.bytes(y) == self.bytes(y - 1))
    }
}
