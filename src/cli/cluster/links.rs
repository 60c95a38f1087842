//! Reads a run's files through the signed links in a resource's status.

use std::{net::SocketAddr, time::Duration};

use bytes::Bytes;
use reqwest::RequestBuilder;
use serde::de::DeserializeOwned;
use url::Url;

use super::{Cluster, Subject};
use crate::base::{Failure, Reason};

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
        let link = current.or_else(|| history.find(|earlier| run.is_none_or(|run| run == earlier.run))?.report.clone());
        let link = link.ok_or_else(|| {
            let which =
                run.map_or("a finished run yet".into(), |run| format!("run {run} among its last ten that are kept"));
            Failure::new(
                Reason::NoRun,
                format!("{} does not have {which}. See `sightline status {}`.", subject.name(), subject.argument()),
            )
        })?;
        let direct = Links::beside(&link, None)?;
        // The Service's name means nothing outside the cluster, so from there it is not even looked up.
        let may_work = std::env::var_os("KUBERNETES_SERVICE_HOST").is_some() || !link.starts_with(&status.service);
        if may_work && direct.get("").await.is_ok() {
            return Ok(direct);
        }
        Links::beside(&link, Some(self.forward(&status.service, local_port).await?))
    }
}

fn unreachable(error: impl std::fmt::Display) -> Failure {
    Failure::new(
        Reason::OperatorUnavailable,
        format!("the operator did not answer: {error}. `sightline doctor` says more."),
    )
}

impl Links {
    /// The files beside `link`, reached through a forwarded port if one is given.
    pub fn beside(link: &str, port: Option<SocketAddr>) -> Result<Self, Failure> {
        let (start, path) = link.split_at(link.rfind("/artifacts/").unwrap_or(0));
        let operator = port.map_or(start.to_owned(), |address| format!("http://{address}"));
        let url = |path| Url::parse(&format!("{operator}{path}")).and_then(|url| url.join(".")).map_err(unreachable);
        let client =
            reqwest::Client::builder().connect_timeout(Duration::from_secs(5)).read_timeout(Duration::from_secs(60));
        let http = if port.is_some() { client.no_proxy() } else { client }.build().map_err(unreachable)?;
        Ok(Self { http, operator: url("/")?, folder: url(path)?, forwarded: port.is_some() })
    }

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
