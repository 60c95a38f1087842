//! Files, stored by their content.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use bytes::Bytes;
use futures::{StreamExt, TryStreamExt, stream};
use object_store::{GetResultPayload, ObjectStoreExt, path::Path as Key};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use sha2::{Digest, Sha256};
use tokio::fs;
use tokio_util::io::ReaderStream;

use super::{Scope, Store, decode, found, unavailable};
use crate::{
    base::{Failure, Reason},
    evidence::Snapshot,
};

const PARALLEL_TRANSFERS: usize = 4;
const PIECE: usize = 256 << 10;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Blob {
    /// `sha256:` and the digest in hex.
    pub digest: String,
    pub size: u64,
}

impl Blob {
    pub fn of(bytes: &[u8]) -> Self {
        Self { digest: format!("sha256:{}", hex::encode(Sha256::digest(bytes))), size: bytes.len() as u64 }
    }
}

/// A folder's files by their relative names.
pub type Files = BTreeMap<String, Blob>;

impl Store {
    pub async fn put_blob(&self, scope: &Scope, bytes: Bytes) -> Result<Blob, Failure> {
        let blob = Blob::of(&bytes);
        let key = scope.blob(&blob.digest);
        if !self.holds(&key, blob.size).await? {
            self.put(&key, bytes).await?;
        }
        Ok(blob)
    }

    /// Whether the blob `key` need not be written. A bucket checks what it keeps, but a disk does not.
    pub async fn holds(&self, key: &str, size: u64) -> Result<bool, Failure> {
        let objects = match self {
            Self::Remote(remote) => return remote.holds(key, size).await,
            Self::Direct(objects) => objects,
        };
        let has_size = found(objects.head(&Key::from(key)).await)?.is_some_and(|object| object.size == size);
        Ok(has_size && (!self.is_on_disk() || self.matches_its_name(key).await?))
    }

    /// Whether the blob `key` is there, with the digest that it is named by.
    pub(super) async fn matches_its_name(&self, key: &str) -> Result<bool, Failure> {
        let Some(object) = found(self.objects()?.get(&Key::from(key)).await)? else { return Ok(false) };
        let mut pieces = match object.payload {
            // The library's own pieces are 8 KiB, each a trip to another thread.
            GetResultPayload::File(file, _) => {
                ReaderStream::with_capacity(fs::File::from_std(file), PIECE).map_err(unavailable).boxed()
            }
            GetResultPayload::Stream(pieces) => pieces.map_err(unavailable).boxed(),
        };
        let mut digest = Sha256::new();
        while let Some(piece) = pieces.try_next().await? {
            digest.update(&piece);
        }
        Ok(key.ends_with(&hex::encode(digest.finalize())))
    }

    pub async fn get_blob(&self, scope: &Scope, blob: &Blob) -> Result<Bytes, Failure> {
        let key = scope.blob(&blob.digest);
        let damaged =
            || Failure::new(Reason::StoreCorrupt, format!("{key} is missing from the store or has been changed"));
        self.get(&key).await?.filter(|bytes| Blob::of(bytes) == *blob).ok_or_else(damaged)
    }

    /// The JSON file `name` of `files`, if there is one.
    pub async fn file_json<T: DeserializeOwned>(
        &self,
        scope: &Scope,
        files: &Files,
        name: &str,
    ) -> Result<Option<T>, Failure> {
        let Some(blob) = files.get(name) else { return Ok(None) };
        decode(name, &self.get_blob(scope, blob).await?).map(Some)
    }

    /// Stores the files `names` of `folder`.
    pub async fn upload(&self, scope: &Scope, folder: &Path, names: Vec<String>) -> Result<Files, Failure> {
        let upload = |name: String| async move {
            let path = Snapshot::path_in(folder, &name)?;
            let bytes = fs::read(&path).await.map_err(Failure::file(&path))?;
            Ok((name, self.put_blob(scope, bytes.into()).await?))
        };
        stream::iter(names).map(upload).buffer_unordered(PARALLEL_TRANSFERS).try_collect().await
    }

    /// Stores every file below `folder`.
    pub async fn upload_folder(&self, scope: &Scope, folder: &Path) -> Result<Files, Failure> {
        let mut names = Vec::new();
        walk(folder, PathBuf::new(), &mut names).map_err(Failure::file(folder))?;
        self.upload(scope, folder, names).await
    }

    /// Writes `files` into `folder`.
    pub async fn download(&self, scope: &Scope, files: &Files, folder: &Path) -> Result<(), Failure> {
        let download = |(name, blob): (String, Blob)| async move {
            Snapshot::write_in(folder, &name, &self.get_blob(scope, &blob).await?).await
        };
        stream::iter(files.clone()).map(download).buffer_unordered(PARALLEL_TRANSFERS).try_collect().await
    }
}

fn walk(root: &Path, below: PathBuf, names: &mut Vec<String>) -> std::io::Result<()> {
    for entry in std::fs::read_dir(root.join(&below))? {
        let entry = entry?;
        let name = below.join(entry.file_name());
        if entry.file_type()?.is_dir() {
            walk(root, name, names)?;
        } else {
            names.push(name.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"));
        }
    }
    Ok(())
}
