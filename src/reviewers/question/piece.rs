//! The pieces of a request. Pictures are only described here, and are cut and encoded when a request is sent,
//! so that a stored reply costs no decoding and memory does not grow with the snapshot.

use std::{io::Cursor, path::PathBuf, sync::Arc};

use bytes::Bytes;

use crate::{
    base::{Failure, Reason},
    evidence::{Image, Rect},
    reviewers::provider::{Block, Picture},
    store::Blob,
};

/// The longest side and the most 28-pixel patches (each a token) that every model takes without shrinking.
const SIDE: f64 = 1568.0;
const PATCHES: f64 = 1568.0;
const PATCH: f64 = 28.0;
/// A tile covers at most this many CSS pixels, so that text keeps nine tenths of its size. 1440 by 900 is one tile.
const TILE_AREA: f64 = 1440.0 * 960.0;
/// Wider pages are cut into columns.
const TILE_WIDTH: f64 = 1700.0;
/// Neighbours share this much, so that a line of text is whole in one of them.
const OVERLAP: f64 = 40.0;
/// Twenty pictures of this size, in base64, fit the smallest limit on a request.
const MAX_PICTURE_BYTES: usize = 1 << 20;
/// A JPEG is passed on unread; no model charges more for a picture than this.
const JPEG_TOKENS: u32 = 4784;
const MAX_MOCKUP_PIXELS: u64 = 50_000_000;

#[derive(Clone, Debug)]
pub struct Piece {
    content: Content,
    /// What must be the same for an earlier reply to hold.
    pub identity: Arc<str>,
    pub tokens: u32,
}

#[derive(Clone, Debug)]
enum Content {
    Text(Arc<str>),
    /// An area of a PNG in its own pixels, and the size at which it is sent.
    Tile(Png, Rect, (u32, u32)),
    Jpeg(Bytes),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Png {
    File(PathBuf),
    Bytes(Bytes),
}

/// Three bytes a token is more than English needs, and about right for JSON and for Chinese.
pub const BYTES_PER_TOKEN: usize = 3;

pub fn tokens_in(text: &str) -> u32 {
    text.len().div_ceil(BYTES_PER_TOKEN) as u32
}

impl Piece {
    pub fn text(text: impl Into<Arc<str>>) -> Self {
        let text = text.into();
        Self { tokens: tokens_in(&text), identity: text.clone(), content: Content::Text(text) }
    }

    /// Text whose wording may vary from run to run while `identity` stays, and that takes at most `tokens`.
    pub fn varying(text: String, identity: String, tokens: u32) -> Self {
        Self { content: Content::Text(text.into()), identity: identity.into(), tokens }
    }

    /// The tiles of a PNG with `scale` pixels to a CSS pixel, each with its area in CSS pixels.
    pub fn tiles(png: &Png, bytes: &[u8], scale: f64) -> Result<Vec<(Rect, Self)>, png::DecodingError> {
        let (width, height) = size_of(bytes)?;
        let (width, height, digest) = (f64::from(width) / scale, f64::from(height) / scale, Blob::of(bytes).digest);
        let columns = spans(width, TILE_WIDTH);
        let rows = spans(height, (TILE_AREA / columns[0].1).min(SIDE));
        let areas =
            rows.iter().flat_map(|&(y, height)| columns.iter().map(move |&(x, width)| Rect::new(x, y, width, height)));
        let tile = |area: Rect| {
            let (width, height) = sent_size(&area);
            let piece = Self {
                content: Content::Tile(png.clone(), area.scaled(scale), (width, height)),
                identity: format!("{digest} {area:?}").into(),
                tokens: patches(width.into(), height.into()) as u32,
            };
            (area, piece)
        };
        Ok(areas.map(tile).collect())
    }

    pub fn is_picture(&self) -> bool {
        !matches!(self.content, Content::Text(_))
    }
}

fn size_of(png: &[u8]) -> Result<(u32, u32), png::DecodingError> {
    Ok(png::Decoder::new(Cursor::new(png)).read_header_info()?.size())
}

/// The starts and lengths of equal, overlapping spans that cover `length`.
fn spans(length: f64, longest: f64) -> Vec<(f64, f64)> {
    let count = ((length - OVERLAP) / (longest - OVERLAP)).ceil().max(1.0);
    let step = ((length - OVERLAP) / count).ceil();
    (0..count as u32)
        .map(|index| f64::from(index) * step)
        .map(|start| (start, (step + OVERLAP).min(length - start)))
        .collect()
}

fn patches(width: f64, height: f64) -> f64 {
    (width / PATCH).ceil() * (height / PATCH).ceil()
}

fn sent_size(area: &Rect) -> (u32, u32) {
    let mut factor = (SIDE / area.width.max(area.height)).min(1.0);
    while patches(area.width * factor, area.height * factor) > PATCHES {
        factor -= 0.005;
    }
    (((area.width * factor) as u32).max(1), ((area.height * factor) as u32).max(1))
}

/// A mock-up as pieces, or what is wrong with it.
pub fn pictures_of_mockup(bytes: &[u8]) -> Result<Vec<Piece>, String> {
    let kept = Bytes::copy_from_slice(bytes);
    if bytes.starts_with(&[0xff, 0xd8, 0xff]) {
        if bytes.len() > MAX_PICTURE_BYTES {
            return Err("is a JPEG of more than 1 MiB. Make it smaller, or a PNG.".into());
        }
        return Ok(vec![Piece {
            content: Content::Jpeg(kept),
            identity: Blob::of(bytes).digest.into(),
            tokens: JPEG_TOKENS,
        }]);
    }
    let unreadable =
        |error| format!("is not a whole PNG or JPEG ({error}). In a ConfigMap it belongs under binaryData.");
    let (width, height) = size_of(bytes).map_err(unreadable)?;
    if u64::from(width) * u64::from(height) > MAX_MOCKUP_PIXELS {
        return Err(format!("has more than {} megapixels. Make it smaller.", MAX_MOCKUP_PIXELS / 1_000_000));
    }
    Image::decode(bytes).map_err(|error| format!("is damaged: {error}"))?;
    // Design tools export at twice or three times the size.
    let tiles = Piece::tiles(&Png::Bytes(kept), bytes, (f64::from(width) / SIDE).max(1.0)).map_err(unreadable)?;
    Ok(tiles.into_iter().map(|(_, piece)| piece).collect())
}

/// One block for each piece.
pub fn render(pieces: &[Piece]) -> Result<Vec<Block>, Failure> {
    let mut decoded: Option<(&Png, Image)> = None;
    let mut blocks = Vec::new();
    for piece in pieces {
        blocks.push(match &piece.content {
            Content::Text(text) => Block::Text(text.to_string()),
            Content::Jpeg(bytes) => Block::Image(Picture { media_type: "image/jpeg", bytes: bytes.to_vec() }),
            Content::Tile(png, area, (width, height)) => {
                let image = match decoded.take() {
                    Some((open, image)) if open == png => image,
                    _ => decode(png)?,
                };
                let tile = image.crop(area).expect("a tile lies within its image").fit(*width, *height);
                decoded = Some((png, image));
                Block::Image(encode(&tile))
            }
        });
    }
    Ok(blocks)
}

fn decode(png: &Png) -> Result<Image, Failure> {
    match png {
        Png::File(path) => Image::open(path),
        Png::Bytes(bytes) => {
            Image::decode(bytes).map_err(|error| Failure::new(Reason::InvalidImage, error.to_string()))
        }
    }
}

/// PNG keeps text sharp; photographs are too large as that.
pub fn encode(tile: &Image) -> Picture {
    match tile.to_png() {
        bytes if bytes.len() <= MAX_PICTURE_BYTES => Picture { media_type: "image/png", bytes },
        _ => Picture { media_type: "image/jpeg", bytes: tile.to_jpeg(80) },
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn tiles_cover_any_page_readably_and_within_the_limits(width in 1..4000u32, height in 1..50_000u32) {
            let mut header = Vec::new();
            drop(png::Encoder::new(&mut header, width, height).write_header());
            let tiles = Piece::tiles(&Png::File(PathBuf::new()), &header, 1.0).unwrap();
            let covered = tiles.iter().fold(tiles[0].0, |all, (area, _)| all.union(area));
            prop_assert_eq!(covered, Rect::new(0.0, 0.0, width.into(), height.into()));
            prop_assert!(tiles.iter().map(|(area, _)| area.area()).sum::<f64>() >= covered.area());
            for (area, piece) in &tiles {
                let (sent_width, sent_height) = sent_size(area);
                prop_assert!(piece.tokens <= 1568 && sent_width.max(sent_height) <= 1568);
                prop_assert!(f64::from(sent_width + 1) >= 0.9 * area.width);
            }
        }
    }
}
