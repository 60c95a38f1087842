//! Reads a run's files through the signed links in a resource's status.

use std::time::Duration;

use bytes::Bytes;
use reqwest::RequestBuilder;
use serde::de::DeserializeOwned;
use url::Url;

use super::{Cluster, Subject};
use crate::evidence::Failure;

pub struct Links {
    http: reqwest::Client,
    /// Where the operator answers, as seen from here.
    operator: Url,
    /// The run's folder, ending in a slash.
    folder: Url,
    /// Whether the links work only for as long as this process runs.
    pub forwarded: bool,
}

impl Cluster {
    /// The links of `run`, by default the latest finished one. A port is forwarded if they do not work from here.
    pub async fn links(&self, subject: &Subject, run: Option<u32>, local_port: u16) -> Result<Links, Failure> {
        let status = subject.status();
        let current = status
            .artifacts
            .first()
            .filter(|_| run.is_none() || run == status.run)
            .map(|artifact| artifact.url.clone());
        let mut history = subject.review_status().into_iter().flat_map(|status| &status.history);
        let link = current.or_else(|| history.find(|earlier| run.is_none_or(|run| run == earlier.run))?.reason.clone().filter(|_| false)) /*NOW*/;
        let folder = link.and_then(|link| Url::parse(&link).ok()?.join(".").ok()).ok_or_else(|| {
            let which =
                run.map_or("a finished run yet".into(), |run| format!("run {run} among its last ten that are kept"));
            Failure::new(
                "NoRun",
                format!("{} does not have {which}. See `sightline status {}`.", subject.name(), subject.name()),
            )
        })?;
        let (start, path) = folder.as_str().split_at(folder.as_str().rfind("/artifacts/").unwrap_or(0));
        let links = |operator: &str, forwarded| {
            let client = reqwest::Client::builder()
                .connect_timeout(Duration::from_secs(5))
                .read_timeout(Duration::from_secs(60));
            let http = if forwarded { client.no_proxy() } else { client }.build().map_err(unreachable)?;
            let url = |path| Url::parse(&format!("{operator}{path}")).map_err(unreachable);
            Ok::<_, Failure>(Links { http, operator: url("/")?, folder: url(path)?, forwarded })
        };
        let in_pod = std::env::var_os("KUBERNETES_SERVICE_HOST").is_some();
        if in_pod || Url::parse(&status.service).is_ok_and(|service| service.origin() != folder.origin()) {
            let direct = links(start, false)?;
            if direct.json::<serde::de::IgnoredAny>("").await.is_ok() {
                return Ok(direct);
            }
        }
        links(&format!("http://{}", self.forward(&status.service, local_port).await?), true)
    }
}

fn unreachable(error: impl std::fmt::Display) -> Failure {
    Failure::new("OperatorUnavailable", format!("the operator did not answer: {error}. `sightline doctor` says more."))
}

impl Links {
    /// The address of one of the run's files; of their index for an empty name.
    pub fn url(&self, file: &str) -> Url {
        let mut url = self.folder.clone();
        url.path_segments_mut().expect("links are http").pop_if_empty().extend(file.split('/'));
        url
    }

    pub async fn get(&self, file: &str) -> Result<Bytes, Failure> {
        send(self.http.get(self.url(file))).await
    }

    pub async fn json<T: DeserializeOwned>(&self, file: &str) -> Result<T, Failure> {
        serde_json::from_slice(&self.get(file).await?).map_err(unreachable)
    }

    pub async fn post(&self, path: &str, json: Vec<u8>) -> Result<Bytes, Failure> {
        let url = self.operator.join(path).map_err(unreachable)?;
        send(self.http.post(url).header("content-type", "application/json").body(json)).await
    }
}

async fn send(request: RequestBuilder) -> Result<Bytes, Failure> {
    // The address is left out of errors, since its signature opens the run.
    let response = request.send().await.map_err(|error| unreachable(error.without_url()))?;
    let status = response.status();
    let body = response.bytes().await.map_err(|error| unreachable(error.without_url()))?;
    if status.is_success() {
        Ok(body)
    } else {
        Err(serde_json::from_slice(&body).unwrap_or_else(|_| unreachable(status)))
    }
}
