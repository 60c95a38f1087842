//! How much of the store each namespace takes, and the bound on that.

use std::{
    collections::BTreeMap,
    path::PathBuf,
    sync::{Mutex, MutexGuard},
    time::{Duration, Instant},
};

use futures::TryStreamExt;

use super::{Store, entries};
use crate::base::{Failure, Reason};

/// With no bound given, a namespace may take this many percent of a volume. The rest keeps the others running.
const SHARE_OF_VOLUME: u64 = 80;
/// A namespace at its bound is measured again this often, since pruning may have made room.
const RECOUNT: Duration = Duration::from_secs(10);

#[derive(Debug, Default)]
pub struct Usage {
    /// The store's folder, if it is on a volume.
    volume: Option<PathBuf>,
    limit: Option<u64>,
    /// Each namespace's bytes as last measured, with what has been stored since.
    counts: Mutex<BTreeMap<String, (u64, Instant)>>,
}

/// The size of a volume, and what is left of it, in bytes.
pub struct Space {
    pub capacity: u64,
    pub free: u64,
}

impl Usage {
    /// `location` is as for [`Store::open`].
    pub fn new(location: &str, limit: Option<u64>) -> Self {
        Self { volume: (!location.contains("://")).then(|| location.into()), limit, counts: Mutex::default() }
    }

    fn counts(&self) -> MutexGuard<'_, BTreeMap<String, (u64, Instant)>> {
        self.counts.lock().expect("no panic under this lock")
    }

    pub fn space(&self) -> Option<Space> {
        let volume = rustix::fs::statvfs(self.volume.as_ref()?).ok()?;
        Some(Space { capacity: volume.f_blocks * volume.f_frsize, free: volume.f_bavail * volume.f_frsize })
    }

    /// The most bytes that one namespace may take.
    pub fn limit(&self) -> Option<u64> {
        self.limit.or_else(|| Some(self.space()?.capacity / 100 * SHARE_OF_VOLUME).filter(|share| *share > 0))
    }

    pub fn by_namespace(&self) -> Vec<(String, u64)> {
        self.counts().iter().map(|(namespace, (bytes, _))| (namespace.clone(), *bytes)).collect()
    }

    pub async fn measure_all(&self, store: &Store) -> Result<(), Failure> {
        let namespaces = store.namespaces().await?;
        self.counts().retain(|namespace, _| namespaces.contains(namespace));
        for namespace in &namespaces {
            self.measure(store, namespace).await?;
        }
        Ok(())
    }

    async fn measure(&self, store: &Store, namespace: &str) -> Result<u64, Failure> {
        let sizes = entries(store.objects()?, namespace);
        let bytes = sizes.try_fold(0, |sum, entry| std::future::ready(Ok(sum + entry.size))).await?;
        self.counts().insert(namespace.into(), (bytes, Instant::now()));
        Ok(bytes)
    }

    pub fn add(&self, namespace: &str, bytes: u64) {
        self.counts().entry(namespace.into()).or_insert((0, Instant::now())).0 += bytes;
    }

    /// Fails if `namespace` has reached its bound.
    pub async fn require_room(&self, store: &Store, namespace: &str) -> Result<(), Failure> {
        let Some(limit) = self.limit() else { return Ok(()) };
        let count = self.counts().get(namespace).copied();
        let used = match count {
            Some((bytes, measured)) if bytes >= limit && measured.elapsed() >= RECOUNT => {
                self.measure(store, namespace).await?
            }
            count => count.map_or(0, |(bytes, _)| bytes),
        };
        if used < limit {
            return Ok(());
        }
        let message = format!(
            "namespace {namespace} has {} MiB in the store, and may have {}. Lower keepRuns or delete reviews, or raise \
             the chart's storage.namespaceMiB.",
            used >> 20,
            limit >> 20
        );
        Err(Failure::new(Reason::StoreFull, message))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_namespace_at_its_bound_stops_only_itself_and_only_until_it_has_made_room() {
        let (store, usage) = (Store::memory(), Usage::new("s3://artifacts", Some(10)));
        store.put("a/uid-1/blobs/1", "123456".into()).await.unwrap();
        usage.measure_all(&store).await.unwrap();
        assert_eq!(usage.require_room(&store, "a").await, Ok(()));
        usage.add("a", 4);
        assert_eq!(usage.require_room(&store, "a").await.unwrap_err().reason, Reason::StoreFull);
        assert_eq!(usage.require_room(&store, "b").await, Ok(()));
        usage.counts().get_mut("a").unwrap().1 -= RECOUNT;
        assert_eq!((usage.require_room(&store, "a").await, usage.by_namespace()), (Ok(()), vec![("a".into(), 6)]));
    }
}
