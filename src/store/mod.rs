//! Keeps artifacts: on a disk or in a bucket, or, from a worker pod, through the operator.
//!
//! [`Scope`] gives the layout. Blobs are named by their content, and an [`Index`] is written last and only once,
//! so a snapshot or a judgement is whole or absent.

pub mod baseline;
mod blobs;
pub mod check;
mod damage;
mod history;
mod index;
mod links;
mod lost_titles;
mod open;
pub mod orphans;
mod owner;
pub mod precedents;
pub mod prune;
mod rejections;
mod remote;
mod scope;
pub mod title;
pub mod usage;

use std::{fmt::Display, path::Path, sync::Arc};

pub use blobs::{Blob, Files};
use bytes::Bytes;
pub use damage::remove_unfinished_writes;
use futures::{Stream, StreamExt, TryStreamExt};
pub use index::{Index, RunIndex, SnapshotIndex, SnapshotSummary};
use jiff::Timestamp;
use object_store::{ObjectStore, ObjectStoreExt, PutMode, local::LocalFileSystem, memory::InMemory, path::Path as Key};
pub use remote::{Remote, root_cause};
pub use scope::Scope;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::base::{Failure, Reason};

#[derive(Clone, Debug)]
pub enum Store {
    Direct(Arc<dyn ObjectStore>),
    Remote(Remote),
}

/// One stored object.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub key: String,
    pub size: u64,
    pub modified: Timestamp,
}

pub(crate) fn unavailable(error: impl Display) -> Failure {
    Failure::new(
        Reason::StoreUnavailable,
        format!("the artifact store failed: {error}. Check that it is reachable and not full."),
    )
}

impl Store {
    /// A store in `folder`, which is made if need be.
    pub fn folder(folder: &Path) -> Result<Self, Failure> {
        std::fs::create_dir_all(folder).map_err(Failure::file(folder))?;
        let objects = LocalFileSystem::new_with_prefix(folder).map_err(Failure::file(folder))?;
        Ok(Self::Direct(Arc::new(objects.with_automatic_cleanup(true).with_fsync(true))))
    }

    pub fn memory() -> Self {
        Self::Direct(Arc::new(InMemory::new()))
    }

    pub async fn get(&self, key: &str) -> Result<Option<Bytes>, Failure> {
        match self {
            Self::Remote(remote) => remote.get(key).await,
            Self::Direct(objects) => found(async { objects.get(&Key::from(key)).await?.bytes().await }.await),
        }
    }

    pub async fn exists(&self, key: &str) -> Result<bool, Failure> {
        match self {
            Self::Remote(remote) => remote.exists(key).await,
            Self::Direct(objects) => Ok(found(objects.head(&Key::from(key)).await)?.is_some()),
        }
    }

    pub async fn put(&self, key: &str, bytes: Bytes) -> Result<(), Failure> {
        self.write(key, bytes, PutMode::Overwrite).await.map(drop)
    }

    /// Writes `key` only if it is absent, and says whether it was.
    pub async fn create(&self, key: &str, bytes: Bytes) -> Result<bool, Failure> {
        self.write(key, bytes, PutMode::Create).await
    }

    async fn write(&self, key: &str, bytes: Bytes, mode: PutMode) -> Result<bool, Failure> {
        match self {
            Self::Remote(remote) => remote.put(key, bytes, mode == PutMode::Create).await,
            Self::Direct(objects) => match objects.put_opts(&Key::from(key), bytes.into(), mode.into()).await {
                Ok(_) => Ok(true),
                Err(object_store::Error::AlreadyExists { .. }) => Ok(false),
                Err(error) => Err(unavailable(error)),
            },
        }
    }

    pub async fn delete(&self, key: &str) -> Result<(), Failure> {
        match self {
            Self::Remote(remote) => remote.delete(key).await,
            Self::Direct(objects) => found(objects.delete(&Key::from(key)).await).map(drop),
        }
    }

    /// Everything below the folder `prefix`, in order of key.
    pub async fn list(&self, prefix: &str) -> Result<Vec<Entry>, Failure> {
        let mut entries: Vec<Entry> = match self {
            Self::Remote(remote) => remote.list(prefix).await?,
            Self::Direct(objects) => entries(objects, prefix).try_collect().await?,
        };
        // No key begins with a dot. File managers leave such files, and so does an unfinished copy.
        entries.retain(|entry| !entry.key.rsplit('/').next().is_some_and(|name| name.starts_with('.')));
        entries.sort_by(|a, b| a.key.cmp(&b.key));
        Ok(entries)
    }

    /// The names of the folders directly in `prefix`. Listing it whole would read every blob's name.
    pub async fn folders(&self, prefix: &str) -> Result<Vec<String>, Failure> {
        let listed = self.objects()?.list_with_delimiter(Some(&Key::from(prefix))).await.map_err(unavailable)?;
        Ok(listed.common_prefixes.iter().filter_map(|folder| Some(folder.filename()?.to_owned())).collect())
    }

    /// The folders that may be namespaces. A volume has `lost+found` too, which only root can read.
    pub async fn namespaces(&self) -> Result<Vec<String>, Failure> {
        let is_name = |name: &String| name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'));
        Ok(self.folders("").await?.into_iter().filter(is_name).collect())
    }

    /// Every scope of `namespace`.
    pub async fn scopes(&self, namespace: &str) -> Result<Vec<Scope>, Failure> {
        Ok(self.folders(namespace).await?.iter().filter_map(|folder| Scope::named(namespace, folder)).collect())
    }

    pub async fn get_json<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>, Failure> {
        self.get(key).await?.map(|bytes| decode(key, &bytes)).transpose()
    }

    pub async fn put_json(&self, key: &str, value: &impl Serialize) -> Result<(), Failure> {
        self.put(key, encode(value)).await
    }

    /// Writes `key` only if it is absent, and says whether it was.
    pub async fn create_json(&self, key: &str, value: &impl Serialize) -> Result<bool, Failure> {
        self.create(key, encode(value)).await
    }
}

fn entries(objects: &Arc<dyn ObjectStore>, prefix: &str) -> impl Stream<Item = Result<Entry, Failure>> + use<> {
    // A name that no key can have is somebody else's file, such as the one for a folder's icon on macOS.
    let is_key = |object: &object_store::Result<_>| !matches!(object, Err(object_store::Error::InvalidPath { .. }));
    let listed = objects.list(Some(&Key::from(prefix))).filter(move |object| std::future::ready(is_key(object)));
    listed.map_err(unavailable).map_ok(|object| Entry {
        key: object.location.to_string(),
        size: object.size,
        modified: Timestamp::from_millisecond(object.last_modified.timestamp_millis()).unwrap_or_default(),
    })
}

fn found<T>(result: object_store::Result<T>) -> Result<Option<T>, Failure> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(object_store::Error::NotFound { .. }) => Ok(None),
        Err(error) => Err(unavailable(error)),
    }
}

fn encode(value: &impl Serialize) -> Bytes {
    serde_json::to_vec(value).expect("records have only text keys").into()
}

fn decode<T: DeserializeOwned>(key: &str, bytes: &[u8]) -> Result<T, Failure> {
    serde_json::from_slice(bytes)
        .map_err(|error| Failure::new(Reason::StoreCorrupt, format!("{key} cannot be read: {error}")))
}
