//! Whether a shot, or a part of it, is the same as in an earlier run. Dates, times and generated ids make no difference.

use std::{
    path::PathBuf,
    sync::{LazyLock, OnceLock},
};

use regex::Regex;
use sha2::{Digest, Sha256};

use crate::evidence::{Image, Rect};

/// What lies this far above or below an element, in CSS pixels, may be what mends it: a label, a caption, a hint.
const NEAR: f64 = 120.0;

pub fn digest<T: AsRef<[u8]>>(parts: impl IntoIterator<Item = T>) -> String {
    let add = |hash: Sha256, part: T| hash.chain_update((part.as_ref().len() as u64).to_le_bytes()).chain_update(part);
    hex::encode(parts.into_iter().fold(Sha256::new(), add).finalize())
}

/// Data without the timestamps and generated ids that are new on every visit.
pub fn steady(data: &str) -> String {
    static NOISE: LazyLock<Regex> = LazyLock::new(|| {
        let dates = r"\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:?\d\d)?)?|\b1[6-9]\d{8}(\d{3}|\.\d+)?\b";
        let ids = r"\b[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\b|\b[0-9a-f]{20,}\b|\b[0-7][0-9A-HJKMNP-TV-Z]{25}\b";
        let tracing = r#""(request|trace|span|correlation)[-_]?id":"[^"]*"|"(took|elapsed|latency)\w*":[\d.]+"#;
        Regex::new(&format!("(?i){dates}|{ids}|{tracing}")).expect("it is valid")
    });
    NOISE.replace_all(data, "*").into_owned()
}

/// A shot with stand-ins for its volatile text.
pub struct Likeness {
    /// Of its pixels and the words of its items.
    pub digest: String,
    picture: PathBuf,
    scale: f64,
    /// Each item's words and box. Empty if they do not pair with those of the true shot.
    items: Vec<(String, Rect)>,
    /// A digest of each row of pixels, made when it is first needed.
    rows: OnceLock<Vec<[u8; 8]>>,
}

impl Likeness {
    /// `pixels` is the digest of `picture`, and the true shot has `true_items` items.
    pub fn new(picture: PathBuf, pixels: &str, scale: f64, mut items: Vec<(String, Rect)>, true_items: usize) -> Self {
        let digest = digest(items.iter().map(|(label, _)| label.as_str()).chain([pixels]));
        if items.len() != true_items {
            items.clear();
        }
        Self { digest, picture, scale, items, rows: OnceLock::new() }
    }

    pub fn label(&self, item: usize) -> Option<&str> {
        self.items.get(item).map(|(label, _)| label.as_str())
    }

    /// The item whose words have this digest, unless there are several.
    pub fn only_item_with(&self, words: &str) -> Option<usize> {
        let mut alike = (0..self.items.len()).filter(|&item| digest([&self.items[item].0]) == words);
        alike.next().filter(|_| alike.next().is_none())
    }

    /// The words of the items that have a number.
    pub fn figures(&self) -> impl Iterator<Item = &str> {
        let has_number = |label: &&str| label.split_once('"').is_some_and(|(_, text)| text.contains(char::is_numeric));
        self.items.iter().map(|(label, _)| label.as_str()).filter(has_number)
    }

    /// A digest of the item and the full width of the shot around it. It outlasts a move up or down, but not one across
    /// the `fold`.
    pub fn around(&self, item: usize, fold: f64) -> String {
        let rows = self.rows.get_or_init(|| Image::open(&self.picture).map_or(Vec::new(), |image| row_digests(&image)));
        let Some((label, rect)) = self.items.get(item).filter(|_| !rows.is_empty()) else { return self.digest.clone() };
        let row = |y: f64| ((y * self.scale) as usize).min(rows.len());
        let band = rows[row(rect.y - NEAR)..row(rect.bottom() + NEAR)].as_flattened();
        digest([band, label.as_bytes(), &[u8::from(rect.bottom() <= fold)]])
    }
}

fn row_digests(image: &Image) -> Vec<[u8; 8]> {
    let of_row = |row: &[u8]| Sha256::digest(row)[..8].try_into().expect("it has 32 bytes");
    image.rgba.chunks_exact(image.width as usize * 4).map(of_row).collect()
}

#[cfg(test)]
mod tests {
    use super::steady;

    #[test]
    fn times_and_ids_in_data_are_noise_and_amounts_are_not() {
        let order = |at: &str, second: u64, id: &str, total: u32| {
            steady(&format!(r#"{{"at":"{at}","epoch":{second},"id":"{id}","requestId":"r{second}","total":{total}}}"#))
        };
        let first = order("2026-05-03T09:05:00Z", 1_790_000_000, "0b9f3c1e-77aa-4c0d-9e21-5d6f7a8b9c0d", 15);
        let later = |total| order("2027-01-01T10:00:07.12+01:00", 1_800_000_000_123, "9c1185a5c5e9fc5461280897", total);
        assert_eq!(first, later(15));
        assert_ne!(first, later(16));
    }
}
