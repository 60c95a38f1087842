//! A snapshot as a plain folder. Files are read when asked for, so memory does not grow with the number of shots.

use std::{
    fs,
    path::{Component, Path, PathBuf},
};

use serde::de::DeserializeOwned;

use super::{Image, Manifest, Shot, manifest, page::PageEvidence};
use crate::base::{Failure, Reason};

#[derive(Clone, Debug)]
pub struct Snapshot {
    pub folder: PathBuf,
    pub manifest: Manifest,
}

impl Snapshot {
    pub fn open(folder: &Path) -> Result<Self, Failure> {
        Ok(Self { folder: folder.to_owned(), manifest: read_json(&folder.join(manifest::FILE))? })
    }

    pub fn shot(&self, id: &str) -> Option<&Shot> {
        self.manifest.shots.iter().find(|shot| shot.id == id)
    }

    /// Where `file` is. The name comes from a pod that ran a browser, so it must stay inside the folder.
    pub fn path(&self, file: &str) -> Result<PathBuf, Failure> {
        Self::path_in(&self.folder, file)
    }

    pub fn path_in(folder: &Path, file: &str) -> Result<PathBuf, Failure> {
        let inside = !file.is_empty() && Path::new(file).components().all(|part| matches!(part, Component::Normal(_)));
        let refusal =
            || Failure::new(Reason::InvalidArtifact, format!("{file:?} is not a file name within a snapshot"));
        inside.then(|| folder.join(file)).ok_or_else(refusal)
    }

    /// Writes the file `name` of `folder`, making the folders on its way.
    pub async fn write_in(folder: &Path, name: &str, bytes: &[u8]) -> Result<(), Failure> {
        let path = Self::path_in(folder, name)?;
        tokio::fs::create_dir_all(path.parent().unwrap_or(folder)).await.map_err(Failure::file(&path))?;
        tokio::fs::write(&path, bytes).await.map_err(Failure::file(&path))
    }

    pub fn image(&self, file: &str) -> Result<Image, Failure> {
        Image::open(&self.path(file)?)
    }

    pub fn json<T: DeserializeOwned>(&self, file: &str) -> Result<T, Failure> {
        read_json(&self.path(file)?)
    }

    /// The shot's evidence; empty if the capture took screenshots alone.
    pub fn evidence(&self, shot: &Shot) -> Result<PageEvidence, Failure> {
        shot.evidence.as_deref().map_or_else(|| Ok(PageEvidence::default()), |file| self.json(file))
    }
}

pub fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T, Failure> {
    serde_json::from_slice(&fs::read(path).map_err(Failure::file(path))?).map_err(Failure::file(path))
}
