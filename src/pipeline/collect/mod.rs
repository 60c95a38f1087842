//! Collects, while the application is still up, what explains a snapshot's errors: its log and its source maps.

pub mod follow;
mod listening;

use std::{collections::BTreeSet, fs, time::Duration};

use futures::StreamExt;
use serde::{Deserialize, Serialize};
use sourcemap::DecodedMap;
use url::Url;

use super::{Host, conclude::Assessment, order::ReviewOrder};
use crate::{
    api::{ReviewSpec, gate::Policy},
    base::Failure,
    diagnose::{self, Frame, ServerLog, frames, log_unavailable, map_reference, original_frame},
    evidence::{Manifest, Snapshot, manifest},
};

/// The redacted log's name within a run's folder.
pub const LOG_FILE: &str = "server.log";
const MOST_SCRIPTS: usize = 20;
const LARGEST_SCRIPT: usize = 64 << 20;

/// How long to give a server, after the last shot, to log what the last step set off.
pub const LOG_LAG: Duration = Duration::from_secs(1);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Collected {
    log: Option<ServerLog>,
    /// Whether the server is this run's own, so that whatever it logs is the run's doing.
    #[serde(default)]
    own: bool,
    /// Frames of the page's stack traces, each with its place in the source.
    originals: Vec<(Frame, Frame)>,
    /// Why the log could not be read. A run that was to search it then has no verdict.
    error: Option<Failure>,
    /// Set if the run's own application no longer listened.
    crash: Option<Failure>,
}

impl Collected {
    pub const NAME: &str = "collected";

    pub fn key(order: &ReviewOrder) -> String {
        order.step_result(Self::NAME)
    }

    pub fn is_needed(spec: &ReviewSpec) -> bool {
        spec.logs().is_some() || spec.pull_request.is_some()
    }

    /// What a shared server logs says nothing of why this run's own application died.
    fn explains_crash(&self, manifest: &Manifest, policy: &Policy) -> bool {
        let blocks = |log: &ServerLog| diagnose::has_blocking_exception(log, manifest.captured_at, policy);
        self.own && manifest.error.is_none() && self.log.as_ref().is_some_and(blocks)
    }
}

/// `own` says whether the server of `log` is this run's alone.
pub async fn collect(
    order: &ReviewOrder,
    host: &Host,
    log: Option<Result<ServerLog, Failure>>,
    own: bool,
) -> Result<Collected, Failure> {
    let mut collected = match log.transpose() {
        Ok(log) => Collected { log, own, ..Collected::default() },
        Err(failure) => Collected { error: Some(failure), ..Collected::default() },
    };
    let files =
        host.store.snapshot(&order.snapshot_scope, order.snapshot).await?.map(|index| index.files).unwrap_or_default();
    if let Some(manifest) = host.store.file_json(&order.snapshot_scope, &files, manifest::FILE).await? {
        collected.originals = originals(&manifest).await;
        if order.spec.environment.is_some() {
            collected.crash = listening::has_stopped(&manifest.target).await;
        }
    }
    host.store.put_json(&Collected::key(order), &collected).await?;
    Ok(collected)
}

/// A frame whose map cannot be had stays as it is, and is reported under its bundle's name.
async fn originals(manifest: &Manifest) -> Vec<(Frame, Frame)> {
    let stacks = manifest
        .shots
        .iter()
        .flat_map(|shot| &shot.console)
        .filter(|error| error.uncaught)
        .filter_map(|error| error.stack.as_deref());
    let frames: Vec<Frame> = stacks.collect::<BTreeSet<_>>().into_iter().flat_map(frames).collect();
    let mut originals = Vec::new();
    for script in frames.iter().map(|frame| &frame.path).collect::<BTreeSet<_>>().into_iter().take(MOST_SCRIPTS) {
        if let Some(map) = source_map(script, &manifest.target).await {
            let in_script = frames.iter().filter(|frame| frame.path == *script);
            originals.extend(in_script.filter_map(|frame| Some((frame.clone(), original_frame(frame, &map)?))));
        }
    }
    originals
}

async fn source_map(script: &str, target: &str) -> Option<DecodedMap> {
    let (script, target) = (Url::parse(script).ok()?, Url::parse(target).ok()?);
    let text = fetch(&script, &target).await?;
    match map_reference(&String::from_utf8_lossy(&text))? {
        inline if inline.starts_with("data:") => {
            sourcemap::decode_data_url(&inline.replacen(";charset=utf-8", "", 1)).ok()
        }
        address => sourcemap::decode_slice(&fetch(&script.join(address).ok()?, &target).await?).ok(),
    }
}

/// A page chooses what its stack traces say, so nothing but the target is ever asked.
async fn fetch(url: &Url, target: &Url) -> Option<Vec<u8>> {
    (url.origin() == target.origin()).then_some(())?;
    let http = reqwest::Client::builder()
        .redirect(reqwest::redirect::Policy::none())
        .timeout(Duration::from_secs(10))
        .build()
        .ok()?;
    let mut chunks = http.get(url.clone()).send().await.ok()?.error_for_status().ok()?.bytes_stream();
    let mut body = Vec::new();
    while let Some(chunk) = chunks.next().await {
        body.extend(chunk.ok().filter(|_| body.len() < LARGEST_SCRIPT)?);
    }
    Some(body)
}

/// Fails with the application's crash, unless it died of an exception that will block the run and says more.
pub async fn account_for_crash(order: &ReviewOrder, host: &Host, manifest: &Manifest) -> Result<(), Failure> {
    let collected: Collected = host.store.get_json(&Collected::key(order)).await?.unwrap_or_default();
    let Some(crash) = order.context.crash.as_ref().or(collected.crash.as_ref()) else { return Ok(()) };
    if collected.explains_crash(manifest, &order.spec.policy) { Ok(()) } else { Err(crash.clone()) }
}

/// Adds the server's exceptions to the measured findings, and notes the code behind each error.
pub async fn explain(
    order: &ReviewOrder,
    host: &Host,
    snapshot: &Snapshot,
    found: &mut Assessment,
) -> Result<(), Failure> {
    let collected: Collected = host.store.get_json(&Collected::key(order)).await?.unwrap_or_default();
    if order.spec.logs().is_some() {
        let unread =
            || log_unavailable("the server's log was not read. For `sightline run`, give it with --server-log FILE.");
        let log = collected.log.as_ref().ok_or_else(|| collected.error.clone().unwrap_or_else(unread))?;
        let (policy, manifest) = (&order.spec.policy, &snapshot.manifest);
        diagnose::add_server_exceptions(log, collected.own, policy, manifest, &mut found.findings, &mut found.faults);
        let path = snapshot.path(LOG_FILE)?;
        fs::write(&path, &log.text).map_err(Failure::file(&path))?;
    }
    let original = |frame: Frame| {
        collected.originals.iter().find(|(built, _)| *built == frame).map_or(frame, |(_, source)| source.clone())
    };
    diagnose::add_browser_faults(&snapshot.manifest, &found.findings, original, &mut found.faults);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_exception_of_the_runs_own_server_explains_its_crash() {
        let search =
            diagnose::LogSearch::new(&Default::default(), crate::base::Redactor::new(std::iter::empty())).unwrap();
        for line in include_str!("../../diagnose/runtimes/samples/go-crash.txt").lines() {
            search.read("server", jiff::Timestamp::now(), line);
        }
        let log = Some(search.finish().unwrap());
        let collected = |own| Collected { log: log.clone(), own, ..Collected::default() };
        let explains = |own| collected(own).explains_crash(&Manifest::default(), &Policy::default());
        assert_eq!((explains(true), explains(false)), (true, false));
    }
}
