//! The operator's HTTP side: the workers' artifact API, signed links, the public API, hooks and metrics.
//!
//! It keeps nothing but short-lived caches, so every replica can serve, leader or not.

mod access;
mod actions;
mod api;
mod artifacts;
mod dashboard;
mod events;
mod flagger;
mod memo;
mod metrics;
mod rate;
mod refusal;
mod resources;
mod served;
mod settings;
#[cfg(test)]
mod testing;
mod tokens;
mod transfer;
mod worker;

use std::{net::SocketAddr, sync::Arc, time::Duration};

use access::{Caller, Callers};
pub use api::IMPORT_ANNOTATION;
use axum::{Router, extract::State, http::StatusCode, middleware, routing::get, serve::ListenerExt};
use futures::FutureExt;
use kube::{Client, runtime::reflector};
use memo::Memo;
pub use metrics::Metrics;
use rate::Rate;
use refusal::Refusal;
pub use settings::Settings;
use tokio::{net::TcpListener, sync::Semaphore};
use tokio_util::sync::CancellationToken;
pub use worker::TOKEN_AUDIENCE;

use crate::{
    api::{AcceptanceReview, VisualCapture},
    base::{Failure, Reason, Signer},
    store::{Index, Store},
};

/// How long requests in flight may go on after a shutdown begins. Workers repeat what is cut off.
const GRACE: Duration = Duration::from_secs(5);

/// The operator's view of one kind: a reflector's store for each watched namespace.
pub type Cache<K> = Vec<reflector::Store<K>>;

/// What the server shares with the reconcilers.
pub struct Parts {
    pub client: Client,
    pub store: Store,
    pub signer: Signer,
    pub metrics: Metrics,
    pub reviews: Cache<AcceptanceReview>,
    pub captures: Cache<VisualCapture>,
}

type App = Arc<Server>;

struct Server {
    client: Client,
    store: Store,
    signer: Signer,
    metrics: Metrics,
    reviews: Cache<AcceptanceReview>,
    captures: Cache<VisualCapture>,
    workers: worker::Workers,
    callers: Callers,
    /// A permit for each open event stream.
    streams: Arc<Semaphore>,
    /// A report asks for hundreds of files of one index.
    indexes: Memo<String, Arc<Index<serde_json::Value>>>,
    /// For each worker and each signed link.
    transfer_rate: Rate,
    max_upload: u64,
    stopping: CancellationToken,
}

impl Server {
    fn new(settings: &Settings, Parts { client, store, signer, metrics, reviews, captures }: Parts) -> App {
        Arc::new(Self {
            workers: worker::Workers::new(client.clone()),
            callers: Callers::new(client.clone(), settings.requests_per_second),
            streams: Arc::new(Semaphore::new(events::MOST_STREAMS)),
            indexes: Memo::new(Duration::from_secs(5), 16),
            transfer_rate: Rate::per_second(settings.requests_per_second.saturating_mul(20)),
            max_upload: u64::from(settings.max_upload_mib) << 20,
            stopping: CancellationToken::new(),
            client,
            store,
            signer,
            metrics,
            reviews,
            captures,
        })
    }
}

fn routes(app: &App) -> Router {
    Router::new()
        .merge(worker::routes())
        .merge(artifacts::routes())
        .merge(dashboard::routes())
        .merge(api::routes())
        .merge(flagger::routes())
        .fallback(async || Refusal::not_found("there is no such route. /api/v1/openapi.json lists them."))
        .layer(middleware::from_fn_with_state(app.clone(), metrics::count))
        .route("/healthz", get("ok"))
        .route("/readyz", get(ready))
        .with_state(app.clone())
}

/// Ready once a cache of each kind is full. One namespace that cannot be listed must not stop the others.
async fn ready(State(app): State<App>) -> (StatusCode, &'static str) {
    let filled = app.reviews.iter().any(|cache| cache.wait_until_ready().now_or_never().is_some())
        && app.captures.iter().any(|cache| cache.wait_until_ready().now_or_never().is_some());
    if filled { (StatusCode::OK, "ok") } else { (StatusCode::SERVICE_UNAVAILABLE, "the first lists have not arrived") }
}

/// Serves until `shutdown`.
pub async fn serve(
    settings: Settings,
    parts: Parts,
    shutdown: impl Future<Output = ()> + Send + 'static,
) -> Result<(), Failure> {
    let app = Server::new(&settings, parts);
    let scrapes = Router::new().route("/metrics", get(metrics::scrape)).with_state(app.clone());
    let both = async {
        tokio::try_join!(listen(&app, settings.listen, routes(&app)), listen(&app, settings.metrics_listen, scrapes))
    };
    let overdue = async {
        shutdown.await;
        app.stopping.cancel();
        tokio::time::sleep(GRACE).await;
    };
    tokio::select! {
        served = both => served.map(drop),
        () = overdue => Ok(()),
    }
}

async fn listen(app: &App, address: SocketAddr, routes: Router) -> Result<(), Failure> {
    let failed = |error| Failure::new(Reason::ListenFailed, format!("cannot serve on {address}: {error}"));
    let listener = TcpListener::bind(address).await.map_err(failed)?.tap_io(|socket| drop(socket.set_nodelay(true)));
    axum::serve(listener, routes).with_graceful_shutdown(app.stopping.clone().cancelled_owned()).await.map_err(failed)
}
