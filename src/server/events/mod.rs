//! Server-sent events for one resource.

mod progress;
mod stage;

use std::{convert::Infallible, time::Duration};

use axum::{
    http::StatusCode,
    response::{
        IntoResponse, Response, Sse,
        sse::{Event, KeepAlive},
    },
};
use futures::{StreamExt, stream};
use kube::ResourceExt;
use serde::Serialize;
use serde_json::json;
pub use stage::RunEvent;
use tokio::{sync::OwnedSemaphorePermit, time::Instant};

use super::{
    App, Credential, Refusal, Server,
    access::TRUSTED_FOR,
    served::{Served, place},
};
use crate::base::{Reason, Update};

pub const MOST_STREAMS: usize = 1024;
const POLL: Duration = Duration::from_millis(200);
const PROGRESS_INTERVAL: Duration = Duration::from_secs(1);

struct Follower<K> {
    app: App,
    credential: Credential,
    resource: K,
    told: RunEvent,
    progress: Option<Update>,
    progress_read: Instant,
    checked: Instant,
    _place: OwnedSemaphorePermit,
}

impl Server {
    /// The current state, then each change, until the resource is gone or the caller may no longer read it.
    pub(super) async fn events<K: Served>(
        self: &App,
        credential: Credential,
        namespace: &str,
        name: &str,
    ) -> Result<Response, Refusal> {
        let resource: K = self.get(&self.authenticate(&credential).await?, namespace, name).await?;
        let place = self.streams.clone().try_acquire_owned().map_err(|_| {
            let message = format!("{MOST_STREAMS} event streams are open, which is the limit");
            Refusal::new(StatusCode::TOO_MANY_REQUESTS, Reason::TooManyRequests, message)
        })?;
        let told = RunEvent::current(&resource);
        let first = event(told.event, &told);
        let (app, now) = (self.clone(), Instant::now());
        let follower = Follower {
            app,
            credential,
            resource,
            told,
            progress: None,
            progress_read: now,
            checked: now,
            _place: place,
        };
        let later = stream::unfold(follower, |mut follower| async { Some((follower.next().await?, follower)) });
        let events = stream::iter([first]).chain(later.flat_map(stream::iter)).map(Ok::<_, Infallible>);
        let events =
            Sse::new(events.take_until(self.stopping.clone().cancelled_owned())).keep_alive(KeepAlive::default());
        // nginx would otherwise hold events back until its buffer fills.
        Ok(([("x-accel-buffering", "no")], events).into_response())
    }
}

fn event(name: impl ToString, data: &impl Serialize) -> Event {
    Event::default().event(name.to_string()).data(json!(data).to_string())
}

fn version(resource: &impl ResourceExt) -> Option<u128> {
    resource.meta().resource_version.as_ref()?.parse().ok()
}

impl<K: Served> Follower<K> {
    /// What has happened in the next moment; none when the stream is to end.
    async fn next(&mut self) -> Option<Vec<Event>> {
        tokio::time::sleep(POLL).await;
        let (namespace, name) = place(&self.resource);
        let cached = self.app.cached::<K>(namespace, name).filter(|cached| cached.uid() == self.resource.uid());
        if self.checked.elapsed() >= TRUSTED_FOR {
            let caller = self.app.identify(&self.credential).await.ok()?;
            self.app.require::<K>(&caller, "get", namespace, Some(name)).await.ok()?;
            // The cache has had time to catch up with a new resource, so this one is deleted.
            cached.as_ref()?;
            self.checked = Instant::now();
        }
        let mut events = Vec::new();
        // The first sight came from the API server, and the cache may be behind it.
        if let Some(newer) = cached.filter(|cached| version(&**cached) > version(&self.resource)) {
            self.resource = newer.open();
            for change in self.told.until(&self.resource) {
                events.push(event(change.event, &change));
                self.told = change;
            }
        }
        if self.told.is_running() && self.progress_read.elapsed() >= PROGRESS_INTERVAL {
            let progress = self.app.progress(&self.resource).await.unwrap_or_default();
            events
                .extend(progress.iter().filter(|_| progress != self.progress).map(|update| event("progress", update)));
            (self.progress, self.progress_read) = (progress, Instant::now());
        }
        Some(events)
    }
}
