//! Removes the artifacts of deleted resources, some time after they are gone. Those under a history key stay.

use std::{collections::BTreeSet, time::Duration};

use jiff::Timestamp;
use object_store::path::Path;

use crate::{
    base::Failure,
    store::{Scope, Store, unavailable},
};

/// Holds the time at which the scope was first found to have no owner.
const ORPHANED: &str = "orphaned.json";

/// The folders directly in `prefix`. Listing whole would read every blob's name.
async fn folders(store: &Store, prefix: Option<&Path>) -> Result<Vec<Path>, Failure> {
    let Store::Direct(objects) = store else { return Ok(Vec::new()) };
    Ok(objects.list_with_delimiter(prefix).await.map_err(unavailable)?.common_prefixes)
}

/// `uids` are those of every resource in the namespaces that are `watched`.
pub async fn remove_orphans(
    store: &Store,
    watched: impl Fn(&str) -> bool,
    uids: &BTreeSet<String>,
    keep_for: Duration,
    now: Timestamp,
) -> Result<(), Failure> {
    for namespace in folders(store, None).await?.iter().filter(|namespace| watched(namespace.as_ref())) {
        for folder in folders(store, Some(namespace)).await? {
            let scope = Scope::of_folder(namespace.as_ref(), folder.filename().unwrap_or_default());
            if scope.folder().strip_prefix("uid-").is_none_or(|uid| uids.contains(uid)) {
                continue;
            }
            let marker = scope.key(ORPHANED);
            match store.get_json::<Timestamp>(&marker).await? {
                None => store.put_json(&marker, &now).await?,
                Some(since) if now.duration_since(since).as_secs_f64() >= keep_for.as_secs_f64() => {
                    store.delete_where(scope.as_str(), |entry| entry.key != marker).await?;
                    store.delete(&marker).await?;
                    tracing::info!(%scope, "removed the artifacts of a deleted resource");
                }
                Some(_) => {}
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn only_a_deleted_resources_own_artifacts_go_and_only_after_the_wait() {
        let store = Store::memory();
        let kept = ["a/key-shop/blobs/1", "a/uid-live/blobs/1", "signing-key", "unwatched/uid-gone/blobs/1"];
        for key in kept.into_iter().chain(["a/uid-gone/blobs/1"]) {
            store.put(key, "x".into()).await.unwrap();
        }
        let remove_at = async |second| {
            let (now, uids) = (Timestamp::from_second(second).unwrap(), ["live".to_owned()].into());
            remove_orphans(&store, |namespace| namespace == "a", &uids, Duration::from_secs(60), now).await.unwrap();
            store.list("").await.unwrap().into_iter().map(|entry| entry.key).collect::<Vec<_>>()
        };
        remove_at(100).await;
        assert!(remove_at(159).await.contains(&"a/uid-gone/blobs/1".to_owned()));
        assert_eq!(remove_at(160).await, kept);
    }
}
