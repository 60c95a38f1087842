//! The operator's HTTP side: the workers' artifact API, signed links, the public API, hooks and metrics.
//!
//! It keeps nothing but short-lived caches, so every replica can serve, leader or not.

mod access;
mod actions;
mod api;
mod artifacts;
mod cached;
mod dashboard;
mod events;
mod flagger;
mod memo;
mod metrics;
mod oidc;
mod rate;
mod refusal;
mod resources;
mod sealed;
mod served;
mod session;
mod settings;
#[cfg(test)]
mod testing;
mod tokens;
mod transfer;
mod worker;

use std::{
    net::{Ipv4Addr, Ipv6Addr, SocketAddr},
    sync::Arc,
    time::Duration,
};

use access::{Caller, Callers, Credential};
pub use api::IMPORT_ANNOTATION;
use axum::{Router, extract::State, http::StatusCode, middleware, routing::get, serve::ListenerExt};
pub use cached::{Cached, Outlined};
use futures::FutureExt;
use kube::{Client, runtime::reflector};
use memo::Memo;
pub use metrics::Metrics;
use rate::Rate;
use refusal::Refusal;
pub use settings::Settings;
use socket2::{Domain, Socket, Type};
use tokio::{net::TcpListener, sync::Semaphore};
use tokio_util::sync::CancellationToken;
pub use worker::TOKEN_AUDIENCE;

use crate::{
    api::{AcceptanceReview, VisualCapture},
    base::{Failure, Reason, Signer},
    store::{Index, Store, usage::Usage},
};

/// How long requests in flight may go on after a shutdown begins. Workers repeat what is cut off.
const GRACE: Duration = Duration::from_secs(5);
const BACKLOG: i32 = 1024;

/// The operator's view of one kind: a reflector's store for each watched namespace.
pub type Cache<K> = Vec<reflector::Store<Cached<K>>>;

/// What the server shares with the reconcilers.
pub struct Parts {
    pub client: Client,
    pub store: Store,
    pub signer: Signer,
    pub metrics: Metrics,
    pub usage: Arc<Usage>,
    pub reviews: Cache<AcceptanceReview>,
    pub captures: Cache<VisualCapture>,
}

type App = Arc<Server>;

struct Server {
    client: Client,
    store: Store,
    signer: Signer,
    metrics: Metrics,
    usage: Arc<Usage>,
    reviews: Cache<AcceptanceReview>,
    captures: Cache<VisualCapture>,
    workers: worker::Workers,
    callers: Callers,
    /// Where people sign in, if anywhere.
    provider: Option<oidc::Provider>,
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
    fn new(settings: &Settings, parts: Parts) -> Result<App, Failure> {
        let Parts { client, store, signer, metrics, usage, reviews, captures } = parts;
        let provider = settings.oidc.clone().map(|it| oidc::Provider::new(it, settings.oidc_client_secret.as_deref()));
        Ok(Arc::new(Self {
            provider: provider.transpose()?,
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
            usage,
            reviews,
            captures,
        }))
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
        .layer(middleware::from_fn(dashboard::for_people))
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
    let app = Server::new(&settings, parts)?;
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

/// `[::]` takes IPv4 too, and stands for `0.0.0.0` on a node that has no IPv6.
fn bind(address: SocketAddr) -> std::io::Result<TcpListener> {
    let bind = |address: SocketAddr| {
        let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
        if address.is_ipv6() {
            socket.set_only_v6(false)?;
        }
        socket.set_reuse_address(true)?;
        socket.set_nonblocking(true)?;
        socket.bind(&address.into())?;
        socket.listen(BACKLOG)?;
        TcpListener::from_std(socket.into())
    };
    match bind(address) {
        Err(_) if address.ip() == Ipv6Addr::UNSPECIFIED => bind((Ipv4Addr::UNSPECIFIED, address.port()).into()),
        bound => bound,
    }
}

async fn listen(app: &App, address: SocketAddr, routes: Router) -> Result<(), Failure> {
    let failed = |error| Failure::new(Reason::ListenFailed, format!("cannot serve on {address}: {error}"));
    let listener = bind(address).map_err(failed)?.tap_io(|socket| drop(socket.set_nodelay(true)));
    axum::serve(listener, routes).with_graceful_shutdown(app.stopping.clone().cancelled_owned()).await.map_err(failed)
}

#[cfg(test)]
mod tests {
    use tokio::net::TcpStream;

    use super::*;

    #[tokio::test]
    async fn the_default_address_answers_on_each_family_that_the_machine_has() {
        let listener = bind((Ipv6Addr::UNSPECIFIED, 0).into()).unwrap();
        let port = listener.local_addr().unwrap().port();
        assert!(TcpStream::connect((Ipv4Addr::LOCALHOST, port)).await.is_ok());
        let has_ipv6 = std::net::TcpListener::bind((Ipv6Addr::LOCALHOST, 0)).is_ok();
        assert_eq!(TcpStream::connect((Ipv6Addr::LOCALHOST, port)).await.is_ok(), has_ipv6);
    }
}
