//! A capture whose shots a team's own Playwright tests take.
//!
//! Each shard runs the command and stores what its reporter left. The shard that finds all of them there seals the
//! snapshot. A pod that replaces a lost one runs that shard's tests again.

mod command;
mod merge;

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{seal, worklist::Worklist};
use crate::{
    api::capture::Suite,
    base::Failure,
    capture::TestReport,
    evidence::Snapshot,
    pipeline::{Host, scratch},
    store::Files,
};

/// What came of one shard.
#[derive(Default, Serialize, Deserialize)]
struct Share {
    tests: Vec<TestReport>,
    /// Why some of its tests may be unaccounted for.
    problem: Option<Failure>,
    /// The files of each call, by its folder.
    files: std::collections::BTreeMap<String, Files>,
}

pub async fn capture(
    worklist: Worklist<'_>,
    suite: &Suite,
    host: &Host,
    folder: &Path,
    count: u32,
) -> Result<(), Failure> {
    let Worklist { order, store, shard } = worklist;
    let key = |shard: u32| order.work(&format!("shares/{shard}.json"));
    if store.get_json::<Share>(&key(shard)).await?.is_none() {
        let written = scratch()?;
        let run = command::run(order, suite, host, written.path(), (shard + 1, count)).await;
        let mut share = run.unwrap_or_else(|failure| Share { problem: Some(failure), ..Share::default() });
        for call in share.tests.iter_mut().flat_map(|test| &mut test.calls) {
            let (own, names) = (Snapshot::path_in(written.path(), &call.folder)?, call.outcome.files.clone());
            share.files.insert(call.folder.clone(), store.upload(&order.scope, &own, names).await?);
        }
        // A pod that was given up for lost may still be running; whichever wrote first holds.
        store.create_json(&key(shard), &share).await?;
    }
    let mut shares = Vec::new();
    for shard in 0..count {
        let Some(share) = store.get_json(&key(shard)).await? else { return Ok(()) };
        shares.push(share);
    }
    let (manifest, files) = merge::merge(seal::blank(order), suite, shares);
    seal::store(worklist, folder, manifest, files).await
}
