//! Compares two PNG files.

use std::{
    fs,
    path::{Path, PathBuf},
};

use super::pixels::{self, Frame, Patch, Picture, Tolerance};
use crate::{base::Failure, evidence::image::png_file};

pub struct PngFile {
    path: PathBuf,
    bytes: Vec<u8>,
}

impl PngFile {
    pub fn read(path: &Path) -> Result<Self, Failure> {
        Ok(Self { path: path.to_owned(), bytes: fs::read(path).map_err(Failure::file(path))? })
    }

    /// Refuses a damaged or oversized image without decoding it.
    pub fn check(&self) -> Result<(), Failure> {
        png_file::check(&self.bytes).map_err(|error| error.of(self.path.display()))
    }

    pub fn decode(&self) -> Result<Picture, Failure> {
        Picture::decode(&self.bytes).map_err(|error| error.of(self.path.display()))
    }
}

/// How `after` differs from `before`. If it does, the diff image is written to `diff`, where that is given.
pub fn compare(before: &Path, after: &Path, diff: Option<&Path>, tolerance: Tolerance) -> Result<Vec<Patch>, Failure> {
    let (old, new) = (PngFile::read(before)?, PngFile::read(after)?);
    if old.bytes == new.bytes {
        return new.check().map(|()| Vec::new());
    }
    let (before, after) = rayon::join(move || old.decode(), move || new.decode());
    let (before, after) = (before?, after?);
    let patches = pixels::compare(&before, &after, tolerance, Frame::Window);
    if let Some(path) = diff.filter(|_| !patches.is_empty()) {
        make_room(path)?;
        fs::write(path, pixels::paint(&before, &after, &patches, tolerance)).map_err(Failure::file(path))?;
    }
    Ok(patches)
}

/// Makes the folder that `file` will be in.
pub fn make_room(file: &Path) -> Result<(), Failure> {
    file.parent().map_or(Ok(()), |folder| fs::create_dir_all(folder).map_err(Failure::file(folder)))
}
