//! One POST to a webhook, repeated until it is taken. The address may be a secret, so errors name only its host.

use std::time::{Duration, Instant};

use backon::{ExponentialBuilder, Retryable};
use reqwest::{
    Client, Response, StatusCode,
    header::{AUTHORIZATION, LOCATION, RETRY_AFTER},
    redirect::Policy,
};
use serde_json::Value;
use url::Url;

use super::{guard::Guard, undelivered};
use crate::{
    base::{AttemptError, Failure},
    store::root_cause,
};

const PATIENCE: Duration = Duration::from_secs(120);
const FIRST_PAUSE: Duration = Duration::from_millis(500);
const TIMEOUT: Duration = Duration::from_secs(15);
const MOST_REDIRECTS: usize = 5;

pub struct Post {
    pub url: String,
    pub authorization: Option<String>,
    pub delivery_id: String,
    pub body: Value,
    pub guard: Guard,
}

fn refused(cause: impl Into<String>) -> AttemptError {
    undelivered(cause.into()).into()
}

impl Post {
    pub async fn send(&self) -> Result<(), Failure> {
        let start = Instant::now();
        (|| self.attempt())
            .retry(ExponentialBuilder::new().with_min_delay(FIRST_PAUSE).without_max_times())
            .adjust(|error, backoff| error.pause(backoff, PATIENCE.saturating_sub(start.elapsed())))
            .notify(|error, _| tracing::warn!(failure = %error.failure, "trying the webhook again"))
            .await
            .map_err(|error| error.failure)
    }

    /// Follows redirects itself, so that each hop is checked and the body goes along.
    async fn attempt(&self) -> Result<(), AttemptError> {
        let first = Url::parse(&self.url).map_err(|error| refused(format!("the address is not a URL ({error}).")))?;
        let mut url = first.clone();
        for _ in 0..=MOST_REDIRECTS {
            let response = self.hop(&url, url.origin() == first.origin()).await?;
            let header = |name| response.headers().get(name).and_then(|value| value.to_str().ok());
            let status = response.status();
            let answered = format!("{} answered {status}.", url.host_str().unwrap_or_default());
            match status {
                _ if status.is_success() => return Ok(()),
                StatusCode::TEMPORARY_REDIRECT | StatusCode::PERMANENT_REDIRECT => {
                    url = header(LOCATION).and_then(|to| url.join(to).ok()).ok_or(refused(answered))?;
                }
                _ if status.is_server_error() || matches!(status.as_u16(), 408 | 429) => {
                    let retry_after =
                        header(RETRY_AFTER).and_then(|seconds| seconds.parse().ok()).map(Duration::from_secs);
                    return Err(AttemptError { retry_after, ..AttemptError::transient(undelivered(answered)) });
                }
                _ => {
                    return Err(refused(format!("{answered} Check the webhook's address, credentials and format.")));
                }
            }
        }
        Err(refused(format!("the webhook redirected more than {MOST_REDIRECTS} times.")))
    }

    async fn hop(&self, url: &Url, with_credentials: bool) -> Result<Response, AttemptError> {
        Guard::check_scheme(url).map_err(refused)?;
        let host = url.host_str().unwrap_or_default();
        let unreachable = |error: &(dyn std::error::Error + 'static)| {
            AttemptError::transient(undelivered(format!("{host} could not be reached ({}).", root_cause(error))))
        };
        let name = (host.trim_matches(['[', ']']), url.port_or_known_default().unwrap_or_default());
        let addresses: Vec<_> = tokio::net::lookup_host(name).await.map_err(|error| unreachable(&error))?.collect();
        self.guard.check(host, &addresses).map_err(refused)?;
        // Only the addresses that were checked are dialled: a second look-up could give others.
        let client = Client::builder().resolve_to_addrs(host, &addresses).redirect(Policy::none()).timeout(TIMEOUT);
        let client = client.user_agent(concat!("sightline/", env!("CARGO_PKG_VERSION"))).build();
        let mut request = client.map_err(|error| unreachable(&error))?.post(url.clone()).json(&self.body);
        if let Some(authorization) = self.authorization.as_ref().filter(|_| with_credentials) {
            request = request.header(AUTHORIZATION, authorization);
        }
        request.header("Sightline-Delivery", &self.delivery_id).send().await.map_err(|error| {
            if error.is_builder() {
                return refused("the value of authorizationFrom must be one line of text.");
            }
            unreachable(&error.without_url())
        })
    }
}
