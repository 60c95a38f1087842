//! The store as a worker pod reaches it: through the operator's artifact API.

use std::{
    error::Error,
    path::PathBuf,
    sync::atomic::{AtomicU32, Ordering::Relaxed},
    time::{Duration, Instant},
};

use backon::{ExponentialBuilder, Retryable};
use bytes::Bytes;
use jiff::Timestamp;
use reqwest::{Client, Method, RequestBuilder, Response, StatusCode, header::IF_NONE_MATCH};

use super::{Entry, decode, unavailable};
use crate::base::{AttemptError, Failure, Reason};

/// Long enough for the operator's pod to be replaced and its volume to move to another node.
const PATIENCE: Duration = Duration::from_secs(300);
const BACKOFF: ExponentialBuilder = ExponentialBuilder::new()
    .with_min_delay(Duration::from_millis(100))
    .with_max_delay(Duration::from_secs(2))
    .without_max_times();
/// A token that is refused may be in the middle of its rotation; one that stays refused will not get better.
const TRIES_WITH_A_REFUSED_TOKEN: u32 = 5;

#[derive(Clone, Debug)]
pub struct Remote {
    client: Client,
    /// For a log, which may be silent for any time.
    patient_client: Client,
    url: String,
    token_file: PathBuf,
}

struct Reply<B = Bytes> {
    status: StatusCode,
    body: B,
    /// Whether an earlier attempt may have taken effect unseen.
    repeated: bool,
}

impl Remote {
    /// The route of one object, which the query's `key` names.
    pub const OBJECT: &str = "/worker/v1/object";
    /// The route that lists the folder `key`.
    pub const FOLDER: &str = "/worker/v1/folder";
    /// The route that lists the containers whose logs a step's worker may read, and the route of one such log.
    pub const LOGS: &str = "/worker/v1/logs";
    pub const LOG: &str = "/worker/v1/log";

    /// `url` is the operator's Service.
    pub fn new(url: &str, token_file: PathBuf) -> Result<Self, Failure> {
        // A proxy that is set for the target or the model must not be handed the token.
        let builder = || Client::builder().no_proxy().tls_certs_only([]).connect_timeout(Duration::from_secs(3));
        Ok(Self {
            client: builder().read_timeout(Duration::from_secs(120)).build().map_err(unavailable)?,
            patient_client: builder().build().map_err(unavailable)?,
            url: url.trim_end_matches('/').into(),
            token_file,
        })
    }

    pub(super) async fn get(&self, key: &str) -> Result<Option<Bytes>, Failure> {
        let reply = self.send(self.request(Method::GET, Self::OBJECT, key), Some(StatusCode::NOT_FOUND)).await?;
        Ok(reply.status.is_success().then_some(reply.body))
    }

    pub(super) async fn exists(&self, key: &str) -> Result<bool, Failure> {
        let reply = self.send(self.request(Method::HEAD, Self::OBJECT, key), Some(StatusCode::NOT_FOUND)).await?;
        Ok(reply.status.is_success())
    }

    pub(super) async fn holds(&self, key: &str, size: u64) -> Result<bool, Failure> {
        let request = self.request(Method::HEAD, Self::OBJECT, key).query(&[("size", size)]);
        Ok(self.send(request, Some(StatusCode::NOT_FOUND)).await?.status.is_success())
    }

    pub(super) async fn put(&self, key: &str, bytes: Bytes, only_if_absent: bool) -> Result<bool, Failure> {
        let request = self.request(Method::PUT, Self::OBJECT, key).body(bytes.clone());
        if !only_if_absent {
            return self.send(request, None).await.map(|_| true);
        }
        let reply = self.send(request.header(IF_NONE_MATCH, "*"), Some(StatusCode::PRECONDITION_FAILED)).await?;
        Ok(reply.status.is_success() || (reply.repeated && self.get(key).await? == Some(bytes)))
    }

    pub(super) async fn delete(&self, key: &str) -> Result<(), Failure> {
        self.send(self.request(Method::DELETE, Self::OBJECT, key), None).await.map(drop)
    }

    pub(super) async fn list(&self, prefix: &str) -> Result<Vec<Entry>, Failure> {
        decode(prefix, &self.send(self.request(Method::GET, Self::FOLDER, prefix), None).await?.body)
    }

    /// The ids of the containers whose logs this worker's order names.
    pub async fn logged_containers(&self) -> Result<Vec<String>, Failure> {
        decode(Self::LOGS, &self.send(self.client.get(format!("{}{}", self.url, Self::LOGS)), None).await?.body)
    }

    /// A response that brings the container's log as it is written, a time before each line. None if it is gone.
    pub async fn follow_log(&self, container: &str, since: Timestamp) -> Result<Option<Response>, Failure> {
        let request = self.patient_client.get(format!("{}{}", self.url, Self::LOG));
        let request = request.query(&[("container", container), ("since", &since.to_string())]);
        let reply =
            self.send_and(request, Some(StatusCode::NOT_FOUND), |response| std::future::ready(Ok(response))).await?;
        Ok(reply.status.is_success().then_some(reply.body))
    }

    /// Empty if the log is, or if the container is gone.
    pub async fn last_log_line(&self, container: &str) -> Result<String, Failure> {
        let request = self.client.get(format!("{}{}", self.url, Self::LOG)).query(&[("container", container)]);
        let reply = self.send(request, Some(StatusCode::NOT_FOUND)).await?;
        Ok(if reply.status.is_success() { String::from_utf8_lossy(&reply.body).into_owned() } else { String::new() })
    }

    fn request(&self, method: Method, route: &str, key: &str) -> RequestBuilder {
        self.client.request(method, format!("{}{route}", self.url)).query(&[("key", key)])
    }

    async fn send(&self, request: RequestBuilder, expected: Option<StatusCode>) -> Result<Reply, Failure> {
        self.send_and(request, expected, Response::bytes).await
    }

    /// Repeats `request` until it succeeds, is answered with `expected`, or is refused for good.
    async fn send_and<B, F: Future<Output = reqwest::Result<B>>>(
        &self,
        request: RequestBuilder,
        expected: Option<StatusCode>,
        read: impl Fn(Response) -> F,
    ) -> Result<Reply<B>, Failure> {
        let (start, attempts, refusals) = (Instant::now(), AtomicU32::new(0), AtomicU32::new(0));
        let attempt = || async {
            let repeated = attempts.fetch_add(1, Relaxed) > 0;
            // The kubelet replaces the file before the token in it expires.
            let token = tokio::fs::read_to_string(&self.token_file).await.map_err(Failure::file(&self.token_file))?;
            let request = request.try_clone().ok_or_else(|| unavailable(format!("{} is not a URL", self.url)))?;
            let unanswered = |error: reqwest::Error| {
                AttemptError::transient(unavailable(format!("{} did not answer ({})", self.url, root_cause(&error))))
            };
            let response = request.bearer_auth(token.trim()).send().await.map_err(unanswered)?;
            let status = response.status();
            if status.is_success() || Some(status) == expected {
                return Ok(Reply { status, body: read(response).await.map_err(unanswered)?, repeated });
            }
            let is_transient = match status {
                StatusCode::UNAUTHORIZED => refusals.fetch_add(1, Relaxed) + 1 < TRIES_WITH_A_REFUSED_TOKEN,
                StatusCode::TOO_MANY_REQUESTS | StatusCode::REQUEST_TIMEOUT => true,
                _ => status.is_server_error(),
            };
            let failure = explain(status, &response.bytes().await.map_err(unanswered)?);
            Err(AttemptError { failure, is_transient, retry_after: None })
        };
        attempt
            .retry(BACKOFF)
            .adjust(|error, backoff| error.pause(backoff, PATIENCE.saturating_sub(start.elapsed())))
            .notify(|error, _| tracing::warn!(failure = %error.failure, "trying the artifact store again"))
            .await
            .map_err(|error| error.failure)
    }
}

/// The operator's own words, which the answer to a HEAD or one from a mesh does not have.
fn explain(status: StatusCode, body: &[u8]) -> Failure {
    serde_json::from_slice(body).unwrap_or_else(|_| match status {
        StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN => Failure::new(
            Reason::StoreRefused,
            format!("the operator answered {status}: this pod may not use that artifact"),
        ),
        _ => unavailable(format!("the operator answered {status}")),
    })
}

/// The innermost error, which says what happened and names no URL.
pub fn root_cause<'a>(error: &'a (dyn Error + 'static)) -> &'a (dyn Error + 'static) {
    error.source().map_or(error, root_cause)
}
