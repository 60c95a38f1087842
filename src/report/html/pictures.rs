//! The pictures of a report: within it, or as files beside it.

use std::{
    collections::HashMap,
    fs::{self, File},
    io::{BufRead, BufReader, Cursor, Seek},
    path::Path,
};

use base64::{Engine, prelude::BASE64_STANDARD};
use rayon::prelude::*;

use super::{super::wording, cut::Cut};
use crate::evidence::{Image, Rect, Snapshot};

/// Bytes for tiles, crops and whole screenshots, so that no kind crowds out another. Together, and encoded once more
/// as an attachment, they stay under the 25 MB that mail servers take.
pub const CAP: [usize; 3] = [4_000_000, 4_000_000, 7_000_000];

/// How many screenshots are decoded at a time.
const BATCH: usize = 8;
/// With more screenshots than this, tiles are made smaller so that each still gets one.
const MANY: usize = 150;
/// A PNG of more bytes than this holds photographs, which JPEG keeps in far fewer.
const HEAVY: usize = 500_000;

pub struct Picture {
    pub uri: String,
    /// The part of the screenshot that it shows, in image pixels.
    pub area: Rect,
    /// What `uri` holds: the area, or the whole screenshot for the browser to crop.
    pub holds: Rect,
}

#[derive(Default)]
pub struct Pictures<'a> {
    taken: HashMap<&'a str, Vec<(Cut, Picture)>>,
    /// Files that the cap kept out of the report at full size. It refers to them instead.
    pub left_out: Vec<&'a str>,
    pub unreadable: Vec<&'a str>,
}

impl<'a> Pictures<'a> {
    /// Refers to the files in `folder`. Only their headers are read, so that it takes next to no time.
    pub fn refer(folder: &Path, wanted: impl Iterator<Item = (&'a str, Cut)>) -> Self {
        let mut pictures = Self::default();
        for (file, cut) in wanted {
            let opened = Snapshot::path_in(folder, file).ok().and_then(|path| File::open(path).ok());
            match opened.map(BufReader::new).and_then(bounds) {
                Some(holds) => {
                    let picture = Picture { uri: wording::address(file), area: cut.area(holds), holds };
                    pictures.taken.entry(file).or_default().push((cut, picture));
                }
                None if pictures.unreadable.contains(&file) => {}
                None => pictures.unreadable.push(file),
            }
        }
        pictures
    }

    /// Embeds as many of `wanted` as `room` allows, the first ones first. Each screenshot is decoded at most once.
    pub fn embed(folder: &Path, wanted: Vec<(&'a str, Cut)>, mut room: [usize; 3]) -> Self {
        let mut files = Vec::new();
        let mut cuts = HashMap::<&str, Vec<Cut>>::new();
        for (file, cut) in wanted {
            let of_file = cuts.entry(file).or_insert_with(|| {
                files.push(file);
                Vec::new()
            });
            if !of_file.contains(&cut) {
                of_file.push(cut);
            }
        }

        let tile_height = if files.len() > MANY { 170 } else { 340 };
        let mut pictures = Self::default();
        for batch in files.chunks(BATCH) {
            let affordable = |file| cuts[file].iter().copied().filter(|&cut| room[share(cut)] > 0).collect();
            let jobs: Vec<(&str, Vec<Cut>)> = batch.iter().map(|file| (*file, affordable(file))).collect();
            let made: Vec<_> = jobs.par_iter().map(|(file, cuts)| develop(folder, file, cuts, tile_height)).collect();
            for (&file, made) in batch.iter().zip(made) {
                let Some((whole, mut made)) = made else {
                    pictures.unreadable.push(file);
                    continue;
                };
                made.retain(|(cut, picture)| {
                    room[share(*cut)] = room[share(*cut)].saturating_sub(picture.uri.len());
                    room[share(*cut)] > 0
                });
                if made.iter().all(|(cut, _)| *cut != Cut::Whole) {
                    pictures.left_out.push(file);
                    made.push((Cut::Whole, Picture { uri: wording::address(file), area: whole, holds: whole }));
                }
                pictures.taken.insert(file, made);
            }
        }
        pictures
    }

    pub fn get(&self, file: &str, cut: Cut) -> Option<&Picture> {
        self.taken.get(file)?.iter().find(|(made, _)| *made == cut).map(|(_, picture)| picture)
    }
}

fn share(cut: Cut) -> usize {
    match cut {
        Cut::Tile { .. } => 0,
        Cut::Crop { .. } => 1,
        Cut::Whole => 2,
    }
}

fn bounds(png: impl BufRead + Seek) -> Option<Rect> {
    let (width, height) = png::Decoder::new(png).read_header_info().ok()?.size();
    Some(Rect::new(0.0, 0.0, width.into(), height.into()))
}

fn develop(folder: &Path, file: &str, cuts: &[Cut], tile_height: u32) -> Option<(Rect, Vec<(Cut, Picture)>)> {
    let png = fs::read(Snapshot::path_in(folder, file).ok()?).ok()?;
    let whole = bounds(Cursor::new(&png))?;
    let as_it_is = |cut: Cut| cut == Cut::Whole && png.len() <= HEAVY;
    let image = if cuts.iter().all(|&cut| as_it_is(cut)) { None } else { Some(Image::decode(&png).ok()?) };
    let uri = |kind: &str, bytes: &[u8]| format!("data:image/{kind};base64,{}", BASE64_STANDARD.encode(bytes));
    let picture = |&cut: &Cut| {
        let area = cut.area(whole);
        let jpeg = match cut {
            _ if as_it_is(cut) => None,
            Cut::Whole => Some(image.as_ref()?.fit(1920, 16_000).to_jpeg(75)).filter(|jpeg| jpeg.len() < png.len()),
            Cut::Tile { .. } => Some(image.as_ref()?.crop(&area)?.fit(2 * tile_height, tile_height).to_jpeg(78)),
            // From 90 up the encoder keeps colour at full resolution, which a finding about contrast needs.
            Cut::Crop { .. } => Some(image.as_ref()?.crop(&area)?.fit(800, 500).to_jpeg(90)),
        };
        Some((
            cut,
            Picture { uri: jpeg.map_or_else(|| uri("png", &png), |jpeg| uri("jpeg", &jpeg)), area, holds: area },
        ))
    };
    Some((whole, cuts.iter().map(picture).collect::<Option<_>>()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cap_keeps_the_first_pictures_and_names_the_rest() {
        let folder = tempfile::tempdir().unwrap();
        let png = Image { width: 8, height: 8, rgba: vec![255; 256] }.to_png();
        let files = ["a.png", "b.png", "c.png"];
        files.iter().for_each(|file| fs::write(folder.path().join(file), &png).unwrap());
        let tile = Cut::Tile { aspect: 1.0 };
        let wanted = || files.iter().flat_map(|&file| [(file, tile), (file, Cut::Whole)]).collect();
        let one = Pictures::embed(folder.path(), wanted(), CAP).get("a.png", Cut::Whole).unwrap().uri.len();

        let pictures = Pictures::embed(folder.path(), wanted(), [CAP[0], 0, one + 1]);
        assert_eq!(pictures.left_out, ["b.png", "c.png"]);
        assert!(pictures.get("c.png", tile).is_some());
    }

    #[test]
    fn a_file_outside_the_folder_is_not_read() {
        let outer = tempfile::tempdir().unwrap();
        fs::create_dir(outer.path().join("run")).unwrap();
        fs::write(outer.path().join("a.png"), Image { width: 1, height: 1, rgba: vec![0; 4] }.to_png()).unwrap();
        let pictures = Pictures::embed(&outer.path().join("run"), vec![("../a.png", Cut::Whole)], CAP);
        assert_eq!(pictures.unreadable, ["../a.png"]);
    }
}
