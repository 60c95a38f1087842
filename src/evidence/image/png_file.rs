//! Opens PNG files, within the size limits.

use std::io::Cursor;

use png::{DecodingError, Transformations};

use crate::base::{Failure, Reason};

/// The most pixels that an image may have.
const MAX_PIXELS: u64 = 100_000_000;

/// The most pixels that either side of an image may have.
pub const MAX_SIDE: u32 = 250_000;

pub type Reader<'a> = png::Reader<Cursor<&'a [u8]>>;

#[derive(Debug, thiserror::Error)]
pub enum ImageError {
    #[error("not a whole, valid PNG image ({0})")]
    Corrupt(#[from] DecodingError),
    #[error(
        "{0} x {1} pixels is past the limit of {millions} million pixels, or {MAX_SIDE} a side",
        millions = MAX_PIXELS / 1_000_000
    )]
    TooLarge(u32, u32),
}

impl ImageError {
    /// The failure of the image called `name`.
    pub fn of(self, name: impl std::fmt::Display) -> Failure {
        let reason = match self {
            Self::Corrupt(_) => Reason::InvalidImage,
            Self::TooLarge(..) => Reason::ImageTooLarge,
        };
        Failure::new(reason, format!("{name}: {self}"))
    }
}

/// Reads the header, and refuses an image that is too large before any memory is set aside for it.
pub fn open(bytes: &[u8], transformations: Transformations) -> Result<Reader<'_>, ImageError> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(transformations);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info()?.size();
    if u64::from(width) * u64::from(height) > MAX_PIXELS || width.max(height) > MAX_SIDE {
        return Err(ImageError::TooLarge(width, height));
    }
    Ok(decoder.read_info()?)
}

/// Checks the size, the structure and every chunk's checksum, and decodes no pixels.
pub fn check(bytes: &[u8]) -> Result<(), ImageError> {
    Ok(open(bytes, Transformations::IDENTITY)?.finish()?)
}
