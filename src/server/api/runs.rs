//! The finished runs that the store keeps.

use axum::{
    Json,
    extract::{Path, State},
};
use futures::{StreamExt, TryStreamExt, stream};

use super::{
    Named,
    input::Paging,
    views::{Page, StoredRun},
};
use crate::{
    base::Failure,
    evidence::text::count,
    server::{App, Caller, Refusal, served::Served},
    store::Index,
};

const READS_AT_ONCE: usize = 8;

pub async fn list<K: Served>(
    State(app): State<App>,
    caller: Caller,
    Path((namespace, name)): Named,
    paging: Paging,
) -> Result<Json<Page<StoredRun>>, Refusal> {
    let resource: K = app.get(&caller, &namespace, &name).await?;
    let after = paging.after.as_deref().map_or(Ok(u32::MAX), str::parse).map_err(|_| Paging::bad_cursor())?;
    let numbers = app.store.numbers(&resource.scope(), K::FOLDER).await?;
    let mut numbers: Vec<u32> = numbers.into_iter().rev().filter(|&number| number < after).collect();
    let next = paging.cut(&mut numbers).map(u32::to_string);
    let runs = stream::iter(numbers).map(|number| stored(&app, &resource, number)).buffered(READS_AT_ONCE);
    Ok(Json(Page { items: runs.try_collect::<Vec<_>>().await?.into_iter().flatten().collect(), next }))
}

pub async fn read<K: Served>(
    State(app): State<App>,
    caller: Caller,
    Path((namespace, name, run)): Path<(String, String, String)>,
) -> Result<Json<StoredRun>, Refusal> {
    let resource: K = app.get(&caller, &namespace, &name).await?;
    let run = run.parse().map_err(|_| Refusal::invalid(format!("{run:?} is not a run's number")))?;
    let missing = || Refusal::not_found(format!("run {run} of {name} has not finished, or has been pruned"));
    stored(&app, &resource, run).await?.map(Json).ok_or_else(missing)
}

async fn stored<K: Served>(app: &App, resource: &K, run: u32) -> Result<Option<StoredRun>, Failure> {
    let scope = resource.scope();
    if resource.as_review().is_none() {
        return Ok(app.store.snapshot(&scope, run).await?.map(|Index { summary, .. }| StoredRun {
            run,
            at: summary.captured_at,
            snapshot: Some(summary.name),
            error: summary.error,
            summary: count(summary.shots as usize, "shot"),
            files_url: app.signer.snapshot_url(&scope, run, ""),
            ..Default::default()
        }));
    }
    Ok(app.store.run(&scope, run).await?.map(|Index { summary, .. }| StoredRun {
        run,
        at: summary.started_at,
        snapshot: summary.snapshot,
        revision: summary.revision,
        verdict: summary.verdict,
        error: summary.error,
        partial: summary.partial,
        summary: summary.summary,
        scores: summary.scores,
        findings: Some(summary.counts),
        files_url: app.signer.run_url(&scope, run, ""),
    }))
}
