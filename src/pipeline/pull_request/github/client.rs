//! Requests to GitHub's REST API, within its rate limits.

use std::time::Duration;

use backon::{ExponentialBuilder, Retryable};
use reqwest::{Method, Response, StatusCode};
use serde_json::Value;
use url::Url;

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
pub struct GitHub {
    pub(super) pull: PullRequest,
    http: reqwest::Client,
    token: String,
    repository: Url,
}

impl GitHub {
    pub fn new(pull: &PullRequest, sources: &Sources) -> Result<Self, Failure> {
        let repository = format!("{}/repos/{}/", pull.api_url.trim_end_matches('/'), pull.repository);
        let http = reqwest::Client::builder()
            .user_agent(concat!("sightline/", env!("CARGO_PKG_VERSION")))
            .timeout(Duration::from_secs(30));
        Ok(Self {
            pull: pull.clone(),
            http: http.build().map_err(unavailable)?,
            token: sources.text(&pull.token_from)?.trim().to_owned(),
            repository: repository
                .parse()
                .map_err(|error| Failure::invalid(format!("pullRequest.apiUrl is not an address: {error}")))?,
        })
    }

    /// The path of `rest` below the pull request.
    pub(super) fn below(&self, rest: &str) -> String {
        format!("pulls/{}{rest}", self.pull.number)
    }

    pub(super) async fn call(&self, method: Method, path: &str, body: Option<&Value>) -> Result<Value, Failure> {
        let response = self.send(method, self.repository.join(path).map_err(unavailable)?, body).await?;
        response.json().await.map_err(unavailable)
    }

    /// Every item of a list, each as `keep` makes it, so that only one page is held whole.
    pub(super) async fn list<T>(&self, path: &str, keep: impl Fn(Value) -> T) -> Result<Vec<T>, Failure> {
        let mut items = Vec::new();
        for page in 1..=MOST_PAGES {
            // The link's own address is not followed: behind a proxy it names another host, which must not get the token.
            let url = self.repository.join(&format!("{path}?per_page=100&page={page}")).map_err(unavailable)?;
            let response = self.send(Method::GET, url, None).await?;
            let has_more = header(&response, "link").is_some_and(|links| links.contains("rel=\"next\""));
            items.extend(response.json::<Vec<Value>>().await.map_err(unavailable)?.into_iter().map(&keep));
            if !has_more {
                return Ok(items);
            }
        }
        Err(Failure::new(Reason::GitHubListTooLong, format!("GitHub lists more than {} items at {path}.", items.len())))
    }

    /// A request that a rate limit turned away is sent again. After any other failure only a read is,
    /// since a write may have taken effect.
    async fn send(&self, method: Method, url: Url, body: Option<&Value>) -> Result<Response, Failure> {
        let attempt = || async {
            let request = self.http.request(method.clone(), url.clone()).bearer_auth(&self.token);
            let request =
                request.header("accept", "application/vnd.github+json").header("x-github-api-version", "2022-11-28");
            let (failure, retry_after) =
                match body.into_iter().fold(request, |request, body| request.json(body)).send().await {
                    Ok(response) if response.status().is_success() => return Ok(response),
                    Ok(response) => refusal(response).await,
                    Err(error) => (unavailable(error), None),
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
}

fn header<'a>(response: &'a Response, name: &str) -> Option<&'a str> {
    response.headers().get(name)?.to_str().ok()
}

fn unavailable(error: impl std::fmt::Display) -> Failure {
    Failure::new(
        Reason::GitHubUnavailable,
        format!("GitHub did not answer: {error}. Check pullRequest.apiUrl and the network."),
    )
}

/// The failure, and how long to wait if it is a rate limit.
async fn refusal(response: Response) -> (Failure, Option<Duration>) {
    let status = response.status();
    let number = |name| header(&response, name).and_then(|value| value.parse::<i64>().ok());
    let reset = number("x-ratelimit-reset").filter(|_| number("x-ratelimit-remaining") == Some(0));
    let told = number("retry-after").or(reset.map(|reset| reset - jiff::Timestamp::now().as_second() + 1));
    let body: Value = response.json().await.unwrap_or_default();
    let details = body["errors"]
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(|error| error.as_str().or(error["message"].as_str()));
    let said = clip(&body["message"].as_str().into_iter().chain(details).collect::<Vec<_>>().join(": "), 500);
    let limited = status == StatusCode::TOO_MANY_REQUESTS
        || status == StatusCode::FORBIDDEN && (told.is_some() || said.contains("rate limit"));
    let (reason, advice) = match status.as_u16() {
        _ if limited => (Reason::GitHubRateLimited, "Start a new run when the limit has passed."),
        401 => (Reason::GitHubTokenInvalid, "Check the Secret in pullRequest.tokenFrom."),
        403 => (
            Reason::GitHubForbidden,
            "The token needs write access to pull requests, and to statuses for commitStatus.",
        ),
        404 => (
            Reason::PullRequestNotFound,
            "Check repository, number and apiUrl, and that the token may read the repository.",
        ),
        422 => (Reason::GitHubRejected, ""),
        _ => (Reason::GitHubUnavailable, "Start a new run later."),
    };
    let failure = Failure::new(reason, format!("GitHub answered {status} ({said}). {advice}").trim_end());
    (failure, limited.then(|| Duration::from_secs(told.unwrap_or(60).max(1).unsigned_abs())))
}
