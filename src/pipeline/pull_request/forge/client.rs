//! Requests to a forge's API, within its rate limits.

use std::time::Duration;

use backon::{ExponentialBuilder, Retryable};
use reqwest::{Method, Response, StatusCode};
use serde_json::Value;
use tokio::sync::OnceCell;
use url::Url;

use super::{Dialect, app, dialect_of};
use crate::{
    api::{Sources, pull_request::PullRequest},
    base::{AttemptError, Failure, Reason},
    evidence::text::clip,
};

const BACKOFF: ExponentialBuilder =
    ExponentialBuilder::new().with_min_delay(Duration::from_millis(500)).with_max_times(3);
/// A rate limit that lasts longer than this is reported, not waited out.
const LONGEST_WAIT: Duration = Duration::from_secs(120);
/// GitHub lists 3,000 files at most, in pages of 100.
const MOST_PAGES: usize = 30;

/// One pull request, and the means to reach it.
pub struct Forge {
    pub(super) pull: PullRequest,
    pub(super) dialect: &'static dyn Dialect,
    /// It ends with a slash.
    pub(super) api: Url,
    /// A token, or a GitHub App's private key.
    pub(super) secret: String,
    /// It lasts an hour, which is longer than any one use of a forge.
    app_token: OnceCell<String>,
    http: reqwest::Client,
}

impl Forge {
    pub fn new(pull: &PullRequest, sources: &Sources) -> Result<Self, Failure> {
        let from = pull.app.as_ref().map(|app| &app.private_key_from).or(pull.token_from.as_ref());
        let from = from.ok_or_else(|| Failure::invalid("give one of pullRequest.tokenFrom and pullRequest.app"))?;
        let http = reqwest::Client::builder()
            .user_agent(concat!("sightline/", env!("CARGO_PKG_VERSION")))
            .timeout(Duration::from_secs(30));
        Ok(Self {
            pull: pull.clone(),
            dialect: dialect_of(pull),
            api: format!("{}/", pull.api_url.trim_end_matches('/'))
                .parse()
                .map_err(|error| Failure::invalid(format!("pullRequest.apiUrl is not an address: {error}")))?,
            secret: sources.text(from)?.trim().to_owned(),
            app_token: OnceCell::new(),
            http: http.build().map_err(|error| Failure::new(Reason::GitHubUnavailable, error.to_string()))?,
        })
    }

    /// The path of `rest` in the repository.
    pub(super) fn within(&self, rest: &str) -> String {
        format!("repos/{}/{rest}", self.pull.repository)
    }

    /// The path of `rest` below the pull request.
    pub(super) fn below(&self, rest: &str) -> String {
        self.within(&format!("pulls/{}{rest}", self.pull.number))
    }

    pub(super) async fn call(&self, method: Method, path: &str, body: Option<&Value>) -> Result<Value, Failure> {
        self.json(self.send(method, path, body).await?).await
    }

    pub(super) async fn json(&self, response: Response) -> Result<Value, Failure> {
        response.json().await.map_err(|error| self.unavailable(error))
    }

    /// Every item of a list, each as `keep` makes it, so that only one page is held whole.
    pub(super) async fn list<T>(&self, path: &str, keep: impl Fn(Value) -> T) -> Result<Vec<T>, Failure> {
        let (mut items, (size, most)) = (Vec::new(), self.dialect.page_size());
        let joint = if path.contains('?') { '&' } else { '?' };
        for page in 1..=MOST_PAGES {
            // The link's own address is not followed: behind a proxy it names another host, which must not get the token.
            let response = self.send(Method::GET, &format!("{path}{joint}{size}={most}&page={page}"), None).await?;
            let has_next = header(&response, "link").is_some_and(|links| links.contains("rel=\"next\""));
            // Some of Gitea's lists have no link but a total, which also counts what the token may not see.
            let total = header(&response, "x-total-count").and_then(|total| total.parse().ok()).unwrap_or(0);
            let listed: Option<Vec<Value>> = response.json().await.map_err(|error| self.unavailable(error))?;
            let before = items.len();
            items.extend(listed.into_iter().flatten().map(&keep));
            if !has_next && (items.len() == before || items.len() >= total) {
                return Ok(items);
            }
        }
        let message = format!("{} lists more than {} items at {path}.", self.dialect.name(), items.len());
        Err(Failure::new(Reason::GitHubListTooLong, message))
    }

    pub(super) async fn send(&self, method: Method, path: &str, body: Option<&Value>) -> Result<Response, Failure> {
        let token = match &self.pull.app {
            Some(app) => self.app_token.get_or_try_init(|| app::review_token(self, app)).await?,
            None => &self.secret,
        };
        self.send_as(token, method, path, body).await
    }

    /// A request that a rate limit turned away is sent again. After any other failure only a read is,
    /// since a write may have taken effect.
    pub(super) async fn send_as(
        &self,
        token: &str,
        method: Method,
        path: &str,
        body: Option<&Value>,
    ) -> Result<Response, Failure> {
        let url = self.api.join(path).map_err(|error| self.unavailable(error))?;
        let attempt = || async {
            let request = self.http.request(method.clone(), url.clone()).bearer_auth(token);
            let request =
                request.header("accept", "application/vnd.github+json").header("x-github-api-version", "2022-11-28");
            let (failure, retry_after) =
                match body.into_iter().fold(request, |request, body| request.json(body)).send().await {
                    Ok(response) if response.status().is_success() => return Ok(response),
                    Ok(response) => self.refusal(response).await,
                    Err(error) => (self.unavailable(error), None),
                };
            let may_repeat = failure.reason == Reason::GitHubUnavailable && method == Method::GET;
            Err(AttemptError { failure, is_transient: may_repeat || retry_after.is_some(), retry_after })
        };
        attempt
            .retry(BACKOFF)
            .adjust(|error, backoff| error.pause(backoff, LONGEST_WAIT))
            .await
            .map_err(|error| error.failure)
    }

    pub(super) fn unavailable(&self, error: impl std::fmt::Display) -> Failure {
        let name = self.dialect.name();
        let message = format!("{name} did not answer: {error}. Check pullRequest.apiUrl and the network.");
        Failure::new(Reason::GitHubUnavailable, message)
    }

    /// The failure, and how long to wait if it is a rate limit.
    async fn refusal(&self, response: Response) -> (Failure, Option<Duration>) {
        let (status, is_app) = (response.status(), self.pull.app.is_some());
        let number = |name| header(&response, name).and_then(|value| value.parse::<i64>().ok());
        let reset = number("x-ratelimit-reset").filter(|_| number("x-ratelimit-remaining") == Some(0));
        let told = number("retry-after").or(reset.map(|reset| reset - jiff::Timestamp::now().as_second() + 1));
        let said = complaint(&response.json().await.unwrap_or_default());
        let limited = status == StatusCode::TOO_MANY_REQUESTS
            || status == StatusCode::FORBIDDEN && (told.is_some() || said.contains("rate limit"));
        let (reason, advice) = match status.as_u16() {
            _ if limited => (Reason::GitHubRateLimited, "Start a new run when the limit has passed."),
            401 if is_app => (Reason::GitHubTokenInvalid, "Check pullRequest.app, and this machine's clock."),
            401 => (Reason::GitHubTokenInvalid, "Check the Secret in pullRequest.tokenFrom."),
            403 => (
                Reason::GitHubForbidden,
                "The token needs write access to pull requests, and to statuses for commitStatus.",
            ),
            404 if is_app => (
                Reason::PullRequestNotFound,
                "Check repository, number and apiUrl, and that the app is installed in the repository.",
            ),
            404 => (
                Reason::PullRequestNotFound,
                "Check repository, number and apiUrl, and that the token may read the repository.",
            ),
            422 => (Reason::GitHubRejected, ""),
            _ => (Reason::GitHubUnavailable, "Start a new run later."),
        };
        let message = format!("{} answered {status} ({said}). {advice}", self.dialect.name());
        let wait = limited.then(|| Duration::from_secs(told.unwrap_or(60).max(1).unsigned_abs()));
        (Failure::new(reason, message.trim_end()), wait)
    }
}

fn header<'a>(response: &'a Response, name: &str) -> Option<&'a str> {
    response.headers().get(name)?.to_str().ok()
}

/// What the body of a refusal says.
pub(super) fn complaint(body: &Value) -> String {
    let errors = body["errors"].as_array().into_iter().flatten();
    let details = errors.filter_map(|error| error.as_str().or(error["message"].as_str()));
    clip(&body["message"].as_str().into_iter().chain(details).collect::<Vec<_>>().join(": "), 500)
}
