//! The pieces of a request. Pictures are only described here, and are cut and encoded when a request is sent,
//! so that a stored reply costs no decoding and memory does not grow with the snapshot.

use std::{
    collections::{HashMap, HashSet},
    io::Cursor,
    path::PathBuf,
    sync::Arc,
};

use bytes::Bytes;

use crate::{
    base::{Failure, Reason},
    evidence::{Image, Rect},
    reviewers::{
        provider::{Block, Picture},
        screen::Screen,
    },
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
/// For a reviewer who can zoom, a wider tile is reduced to this. At 1440 pixels, text keeps three quarters of its size,
/// and the picture costs 60% of the tokens.
const REDUCED_WIDTH: f64 = 1092.0;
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
    pub tokens: u32,
}

#[derive(Clone, Debug)]
enum Content {
    Text(Arc<str>),
    Elements(Arc<[Line]>),
    /// Pictures with one identity have the same pixels. The owner is a shot or a mock-up.
    Picture {
        drawing: Drawing,
        identity: Arc<str>,
        owner: Arc<str>,
    },
}

#[derive(Clone, Debug)]
enum Drawing {
    /// An area of a PNG in its own pixels, and the size at which it is sent.
    Tile(Png, Rect, (u32, u32)),
    Jpeg(Bytes),
}

/// One element in words. A request lists only the first of those that have one identity.
#[derive(Clone, Debug)]
pub struct Line {
    pub text: String,
    pub identity: String,
}

/// A PNG that tiles are cut from. It has `scale` pixels to a CSS pixel.
struct Original<'a> {
    png: Png,
    digest: &'a str,
    owner: &'a str,
    size: (u32, u32),
    scale: f64,
}

#[derive(Clone, Debug, PartialEq)]
enum Png {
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
        Self { tokens: tokens_in(&text), content: Content::Text(text) }
    }

    pub fn elements(lines: Vec<Line>) -> Self {
        Self { tokens: tokens_in(&list(&lines)), content: Content::Elements(lines.into()) }
    }

    /// A shot's tiles, each with its area in CSS pixels.
    pub fn tiles_of(screen: &Screen, reduced: bool) -> Vec<(Rect, Self)> {
        Original::of(screen).tiles(if reduced { REDUCED_WIDTH } else { SIDE })
    }

    /// As much of `wanted`, from its top, as one picture can show sharply. A small area is shown at twice its size.
    pub fn close_up(screen: &Screen, wanted: Rect) -> (Rect, Self) {
        let area = Rect { height: wanted.height.min(TILE_AREA / wanted.width).min(SIDE), ..wanted };
        let factor = if area.width.max(area.height) * 2.0 <= REDUCED_WIDTH { 2.0 } else { 1.0 };
        (area, Original::of(screen).tile(area, sent_size(&area.scaled(factor), SIDE)))
    }

    pub fn is_picture(&self) -> bool {
        self.identity().is_some()
    }

    /// What a picture shares with those that have the same pixels.
    pub fn identity(&self) -> Option<&str> {
        match &self.content {
            Content::Picture { identity, .. } => Some(identity),
            _ => None,
        }
    }

    /// `pieces`, with each picture and each element only where it first comes.
    pub fn without_repeats(pieces: &[Self]) -> Vec<Self> {
        let (mut pictures, mut elements, mut kept) = (HashMap::new(), HashSet::new(), Vec::new());
        for piece in pieces {
            match &piece.content {
                Content::Picture { identity, owner, .. } => match pictures.get(identity) {
                    Some(first) => kept.push(Self::text(format!("The same picture as in {first}."))),
                    None => {
                        pictures.insert(identity, owner);
                        kept.push(piece.clone());
                    }
                },
                Content::Elements(lines) => {
                    let new: Vec<Line> = lines.iter().filter(|line| elements.insert(&line.identity)).cloned().collect();
                    kept.extend((!new.is_empty()).then(|| Self::elements(new)));
                }
                Content::Text(_) => kept.push(piece.clone()),
            }
        }
        kept
    }
}

fn list(lines: &[Line]) -> String {
    lines.iter().fold("Elements:".into(), |text, line| text + "\n" + &line.text)
}

impl<'a> Original<'a> {
    fn of(screen: &'a Screen) -> Self {
        let Screen { path, pixels, size, shot, .. } = screen;
        Self { png: Png::File(path.clone()), digest: pixels, owner: &shot.id, size: *size, scale: shot.viewport.scale }
    }

    fn tiles(&self, widest: f64) -> Vec<(Rect, Piece)> {
        let columns = spans(f64::from(self.size.0) / self.scale, TILE_WIDTH);
        let rows = spans(f64::from(self.size.1) / self.scale, (TILE_AREA / columns[0].1).min(SIDE));
        let areas =
            rows.iter().flat_map(|&(y, height)| columns.iter().map(move |&(x, width)| Rect::new(x, y, width, height)));
        areas.map(|area| (area, self.tile(area, sent_size(&area, widest)))).collect()
    }

    fn tile(&self, area: Rect, (width, height): (u32, u32)) -> Piece {
        let drawing = Drawing::Tile(self.png.clone(), area.scaled(self.scale), (width, height));
        let (identity, owner) = (format!("{} {area:?}", self.digest).into(), self.owner.into());
        Piece {
            content: Content::Picture { drawing, identity, owner },
            tokens: patches(width.into(), height.into()) as u32,
        }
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

fn sent_size(area: &Rect, widest: f64) -> (u32, u32) {
    let mut factor = (widest / area.width).min(SIDE / area.height).min(1.0);
    while patches(area.width * factor, area.height * factor) > PATCHES {
        factor -= 0.005;
    }
    (((area.width * factor) as u32).max(1), ((area.height * factor) as u32).max(1))
}

/// A mock-up as pieces, or what is wrong with it.
pub fn pictures_of_mockup(bytes: &[u8]) -> Result<Vec<Piece>, String> {
    let (kept, digest, owner) = (Bytes::copy_from_slice(bytes), Blob::of(bytes).digest, "an earlier mock-up");
    if bytes.starts_with(&[0xff, 0xd8, 0xff]) {
        if bytes.len() > MAX_PICTURE_BYTES {
            return Err("is a JPEG of more than 1 MiB. Make it smaller, or a PNG.".into());
        }
        let content = Content::Picture { drawing: Drawing::Jpeg(kept), identity: digest.into(), owner: owner.into() };
        return Ok(vec![Piece { content, tokens: JPEG_TOKENS }]);
    }
    let unreadable =
        |error| format!("is not a whole PNG or JPEG ({error}). In a ConfigMap it belongs under binaryData.");
    let (width, height) = size_of(bytes).map_err(unreadable)?;
    if u64::from(width) * u64::from(height) > MAX_MOCKUP_PIXELS {
        return Err(format!("has more than {} megapixels. Make it smaller.", MAX_MOCKUP_PIXELS / 1_000_000));
    }
    Image::decode(bytes).map_err(|error| format!("is damaged: {error}"))?;
    // Design tools export at twice or three times the size.
    let scale = (f64::from(width) / SIDE).max(1.0);
    let tiles = Original { png: Png::Bytes(kept), digest: &digest, owner, size: (width, height), scale }.tiles(SIDE);
    Ok(tiles.into_iter().map(|(_, piece)| piece).collect())
}

/// One block for each piece.
pub fn render(pieces: &[Piece]) -> Result<Vec<Block>, Failure> {
    let mut decoded: Option<(&Png, Image)> = None;
    let mut blocks = Vec::new();
    for piece in pieces {
        blocks.push(match &piece.content {
            Content::Text(text) => Block::Text(text.to_string()),
            Content::Elements(lines) => Block::Text(list(lines)),
            Content::Picture { drawing: Drawing::Jpeg(bytes), .. } => {
                Block::Image(Picture { media_type: "image/jpeg", bytes: bytes.to_vec() })
            }
            Content::Picture { drawing: Drawing::Tile(png, area, (width, height)), .. } => {
                let image = match decoded.take() {
                    Some((open, image)) if open == png => image,
                    _ => decode(png)?,
                };
                let tile = image.crop(area).expect("a tile lies within its image");
                let tile = if tile.width < *width { doubled(&tile) } else { tile }.fit(*width, *height);
                decoded = Some((png, image));
                Block::Image(encode(&tile))
            }
        });
    }
    Ok(blocks)
}

fn doubled(image: &Image) -> Image {
    let widened = |row: &[u8]| Vec::from_iter(row.chunks_exact(4).flat_map(|pixel| pixel.repeat(2)));
    let rgba = image.rgba.chunks_exact(image.width as usize * 4).flat_map(|row| widened(row).repeat(2)).collect();
    Image { width: image.width * 2, height: image.height * 2, rgba }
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
            let original = Original { png: Png::File(PathBuf::new()), digest: "", owner: "", size: (width, height), scale: 1.0 };
            let tiles = original.tiles(SIDE);
            let covered = tiles.iter().fold(tiles[0].0, |all, (area, _)| all.union(area));
            prop_assert_eq!(covered, Rect::new(0.0, 0.0, width.into(), height.into()));
            prop_assert!(tiles.iter().map(|(area, _)| area.area()).sum::<f64>() >= covered.area());
            for (area, piece) in &tiles {
                let (sent_width, sent_height) = sent_size(area, SIDE);
                prop_assert!(piece.tokens <= 1568 && sent_width.max(sent_height) <= 1568);
                prop_assert!(f64::from(sent_width + 1) >= 0.9 * area.width);
            }
        }
    }
}
