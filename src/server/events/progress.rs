//! How far the workers of a run have come, from what they publish in the store.

use crate::{
    api::{VisualCapture, status::Phase},
    base::{Failure, Update},
    evidence::text::clip,
    server::{
        Server,
        served::{Served, place},
    },
    store::Scope,
};

/// A worker is not trusted to keep its updates small, or few.
const LARGEST_UPDATE: u64 = 16 << 10;
const MOST_SHARDS: usize = 64;

impl Server {
    /// The sum over the shards of the stage in hand, if they have said anything.
    pub(in crate::server) async fn progress<K: Served>(&self, resource: &K) -> Result<Option<Update>, Failure> {
        let Some(status) = resource.run_status() else { return Ok(None) };
        let referenced = resource.as_review().and_then(|review| review.spec.capture_ref.as_ref());
        let referenced = referenced.and_then(|it| self.cached::<VisualCapture>(place(resource).0, &it.name));
        let (scope, stage): (Scope, _) = match status.phase {
            Some(Phase::Capturing) => (referenced.map_or_else(|| resource.scope(), |it| it.open().scope()), "capture"),
            Some(Phase::Reviewing) => (resource.scope(), "review"),
            _ => return Ok(None),
        };
        let prefix = scope.key(&format!("work/{stage}-"));
        let mut entries = self.store.list(&scope.key("work")).await?;
        entries.retain(|it| it.key.starts_with(&prefix) && it.key.split('/').nth(4) == Some("progress"));
        entries.retain(|it| it.size <= LARGEST_UPDATE && Some(it.modified) >= status.started_at);
        entries.sort_by_key(|entry| entry.modified);
        let order = |key: &str| key.split('/').nth(3).map(str::to_owned);
        let latest = entries.last().and_then(|entry| order(&entry.key));

        let mut sum: Option<Update> = None;
        for entry in entries.iter().filter(|entry| order(&entry.key) == latest).take(MOST_SHARDS) {
            let Some(shard) = self.store.get_json::<Update>(&entry.key).await? else { continue };
            let (done, total) = sum.map_or((0, 0), |sum| (sum.done, sum.total));
            let (done, total) = (done.saturating_add(shard.done), total.saturating_add(shard.total));
            sum = Some(Update { stage: clip(&shard.stage, 100), detail: clip(&shard.detail, 300), done, total });
        }
        Ok(sum)
    }
}
