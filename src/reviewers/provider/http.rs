//! Posts JSON to a model server, and decides what is worth another try.

use std::{error::Error, sync::Mutex, time::Duration};

use backon::{ExponentialBuilder, Retryable};
use bytes::Bytes;
use jiff::{Timestamp, fmt::rfc2822};
use reqwest::{
    Client, StatusCode, Url,
    header::{CONTENT_TYPE, HeaderMap, HeaderValue},
    redirect::Policy,
};
use serde_json::Value;
use tokio::time::{Instant, sleep_until};

use super::{MAX_RESPONSE_BYTES, timed_out, too_large};
use crate::{
    api::{Sources, panel::Model},
    base::{AttemptError, Failure, Reason},
};

const BACKOFF: ExponentialBuilder =
    ExponentialBuilder::new().with_min_delay(Duration::from_millis(250)).with_factor(3.0).with_max_times(4);
/// A server that asks for a longer pause than this is out of service as far as one run is concerned.
const LONGEST_PAUSE: Duration = Duration::from_secs(300);

/// A limit that the account's owner has set, or an empty balance, comes as a plain 400 that only its words tell apart.
const OUT_OF_MONEY: [&str; 5] =
    ["spend_limit_reached", "insufficient_quota", "billing_error", "API usage limits", "credit balance is too low"];

pub struct Endpoint {
    pub model: Model,
    pub url: Url,
    client: Client,
    /// One request's `retry-after` holds back all the others.
    not_before: Mutex<Instant>,
}

/// The model's key after `prefix`, as a header's value.
pub fn key_header(model: &Model, sources: &Sources, prefix: &str) -> Result<Option<HeaderValue>, Failure> {
    let Some(from) = &model.api_key_from else { return Ok(None) };
    let key = sources.text(from)?;
    let value = HeaderValue::from_str(&format!("{prefix}{}", key.trim())).ok().filter(|_| !key.trim().is_empty());
    let mut value =
        value.ok_or_else(|| Failure::invalid("the key in model.apiKeyFrom is empty or has several lines"))?;
    value.set_sensitive(true);
    Ok(Some(value))
}

/// `route` below `base`. People give the server's root, its `/v1` or the whole address, and all three work.
fn address(base: &str, route: &str) -> Result<Url, Failure> {
    let mut url = Url::parse(base).map_err(|error| Failure::invalid(format!("model.url: {error}")))?;
    let path = url.path().trim_end_matches('/').trim_end_matches(route).to_owned();
    let needs_version = path.is_empty() || (route == "/messages" && !path.ends_with("/v1"));
    url.set_path(&format!("{path}{}{route}", if needs_version { "/v1" } else { "" }));
    Ok(url)
}

impl Endpoint {
    pub fn new(model: &Model, default_url: &str, route: &str, headers: HeaderMap) -> Result<Self, Failure> {
        let client = Client::builder()
            .default_headers(headers)
            .user_agent(concat!("sightline/", env!("CARGO_PKG_VERSION")))
            // A redirect would carry the key to another host.
            .redirect(Policy::none())
            .timeout(model.timeout.0)
            .connect_timeout(Duration::from_secs(15))
            .build()
            .map_err(|error| Failure::new(Reason::ModelUnreachable, causes(&error)))?;
        let url = address(model.url.as_deref().unwrap_or(default_url), route)?;
        Ok(Self { model: model.clone(), url, client, not_before: Mutex::new(Instant::now()) })
    }

    pub async fn post(&self, body: &Value) -> Result<Value, Failure> {
        let body = Bytes::from(body.to_string());
        let not_before = || self.not_before.lock().expect("no holder panics");
        let attempt = || async {
            let time = *not_before();
            sleep_until(time).await;
            self.try_post(body.clone()).await
        };
        let retrying = attempt.retry(BACKOFF).adjust(|error, backoff| error.pause(backoff, LONGEST_PAUSE));
        let holding_back = retrying.notify(|_, pause| {
            let mut time = not_before();
            *time = (*time).max(Instant::now() + pause);
        });
        holding_back.await.map_err(|AttemptError { mut failure, is_transient, retry_after }| {
            if let Some(pause) = retry_after.filter(|pause| is_transient && *pause > LONGEST_PAUSE) {
                failure.message += &format!(" It asks for a pause of {} s; run again after that.", pause.as_secs());
            }
            failure
        })
    }

    async fn try_post(&self, body: Bytes) -> Result<Value, AttemptError> {
        let request = self.client.post(self.url.clone()).header(CONTENT_TYPE, "application/json").body(body);
        let mut response = request.send().await.map_err(|error| self.broken(error))?;
        let mut bytes = Vec::new();
        while let Some(chunk) = response.chunk().await.map_err(|error| self.broken(error))? {
            bytes.extend(chunk);
            if bytes.len() > MAX_RESPONSE_BYTES {
                return Err(too_large(&self.model).into());
            }
        }
        let json: Option<Value> = serde_json::from_slice(&bytes).ok();
        if response.status().is_success() {
            return json.ok_or_else(|| self.strange().into());
        }
        Err(self.refused(response.status(), response.headers(), &json.unwrap_or_default(), &bytes))
    }

    /// The address without what may be secret in it.
    fn place(&self) -> String {
        format!("{}{}", self.url.origin().ascii_serialization(), self.url.path())
    }

    pub fn strange(&self) -> Failure {
        let message =
            format!("{} did not answer as a model server does. Check model.url and model.provider.", self.place());
        Failure::new(Reason::ModelProtocolError, message)
    }

    fn broken(&self, error: reqwest::Error) -> AttemptError {
        if error.is_timeout() && !error.is_connect() {
            // The server may still be working, and charging, so the request is not sent again.
            return timed_out(&self.model).into();
        }
        let reason = if error.is_connect() { Reason::ModelUnreachable } else { Reason::ModelUnavailable };
        let message = format!("{}: {}. Check model.url and the network.", self.place(), causes(&error.without_url()));
        AttemptError::transient(Failure::new(reason, message))
    }

    fn refused(&self, status: StatusCode, headers: &HeaderMap, json: &Value, body: &[u8]) -> AttemptError {
        let body = String::from_utf8_lossy(body);
        let said = json["error"]["message"].as_str().or(json["error"].as_str()).unwrap_or(&body);
        let out_of_money = OUT_OF_MONEY.iter().any(|words| body.contains(words));
        let (reason, advice, transient) = match status.as_u16() {
            code if code == 402 || out_of_money => {
                (Reason::ModelSpendLimit, "Raise the account's limit with the provider.", false)
            }
            401 | 403 => (Reason::ModelUnauthorized, "Check the key in model.apiKeyFrom.", false),
            300..=399 | 404 => (Reason::ModelNotFound, "Check model.name and model.url.", false),
            413 => (Reason::ModelRequestTooLarge, "Lower model.maxTokensPerRequest.", false),
            429 => (Reason::ModelRateLimited, "Lower model.concurrency, or run again later.", true),
            408 | 409 | 500.. => (Reason::ModelUnavailable, "Run again later.", true),
            _ => (
                Reason::ModelRejectedRequest,
                "The model must take images and a JSON schema; if its context is too small, lower model.maxTokensPerRequest.",
                false,
            ),
        };
        let failure =
            Failure::new(reason, format!("{} answered {}. {advice} It said: {said}", self.place(), status.as_u16()));
        let told = headers.get("x-should-retry").map(|value| value == "true");
        let is_transient = !super::ends_the_session(&failure) && told.unwrap_or(transient);
        AttemptError { failure, is_transient, retry_after: retry_after(headers) }
    }
}

fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let text = headers.get("retry-after")?.to_str().ok()?;
    match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => rfc2822::parse(text).ok()?.timestamp().duration_since(Timestamp::now()).try_into().ok(),
    }
}

fn causes(error: &(dyn Error + 'static)) -> String {
    let chain = std::iter::successors(Some(error), |&error| error.source());
    chain.map(ToString::to_string).collect::<Vec<_>>().join(": ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_root_a_version_or_a_whole_address_all_reach_the_route() {
        for base in ["http://llm", "http://llm/", "http://llm/v1/", "http://llm/v1/messages"] {
            assert_eq!(address(base, "/messages").unwrap().as_str(), "http://llm/v1/messages");
        }
        assert_eq!(address("http://gate/anthropic", "/messages").unwrap().path(), "/anthropic/v1/messages");
        let versioned = address("http://gate/openai/gpt?api-version=1", "/chat/completions").unwrap();
        assert_eq!(versioned.as_str(), "http://gate/openai/gpt/chat/completions?api-version=1");
    }

    #[test]
    fn retry_after_is_seconds_or_a_date() {
        let pause =
            |text: &str| retry_after(&HeaderMap::from_iter([("retry-after".parse().unwrap(), text.parse().unwrap())]));
        assert_eq!(pause("1.5"), Some(Duration::from_millis(1500)));
        assert!(pause("Fri, 01 Jan 2100 00:00:00 GMT").unwrap() > LONGEST_PAUSE);
        assert_eq!((pause("-1"), pause("soon")), (None, None));
    }
}
