//! Turns an assessment into a judgement: `run.json`, the reports, and the index that will seal them.

use std::{fs, path::Path};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{Host, order::ReviewOrder};
use crate::{
    api::{Sources, request::Approval},
    evidence::{
        FORMAT_VERSION, Failure, Finding, Manifest, Progress, Run, Snapshot,
        comparison::Comparison,
        manifest,
        panel::Panel,
        run::{self, Accepted, ScoreRow},
    },
    report,
    store::{RunIndex, Store},
    verdict::{self, Case, Registry},
};

/// How many earlier runs a report's trends reach back.
const TREND_RUNS: usize = 30;

/// How many reviews a loop of fixes gets.
const MAX_ITERATIONS: u32 = 3;

/// Everything that was found in a snapshot, before the gate.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Assessment {
    pub findings: Vec<Finding>,
    pub comparison: Option<Comparison>,
    pub panel: Option<Panel>,
    /// What `gate.newOnly` may excuse.
    pub accepted: Vec<Accepted>,
    /// The approvals of this run. Each makes one more judgement.
    pub approvals: Vec<Approval>,
    pub notes: Vec<String>,
    /// Why the run cannot have a verdict.
    pub error: Option<Failure>,
}

/// What a run keeps so that it can be judged again with no browser and no model.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    pub order: ReviewOrder,
    pub assessment: Assessment,
    /// The ids given out: before this run until it is first judged, and with its own from then on.
    pub registry: Registry,
    /// Recent earlier runs, the oldest first.
    pub history: Vec<ScoreRow>,
}

impl Record {
    pub const FILE: &str = "assessment.json";

    /// A record with nothing found yet.
    pub async fn begin(order: &ReviewOrder, store: &Store) -> Result<Self, Failure> {
        let scope = &order.scope;
        let registry = match store.numbers(scope, "issues").await?.into_iter().rfind(|&run| run < order.number) {
            Some(previous) => store.get_json(&scope.issues(previous)).await?.unwrap_or_default(),
            None => Registry::default(),
        };
        let mut history = store.history(scope, TREND_RUNS).await?;
        history.retain(|row| row.run.is_none_or(|run| run < order.number));
        // Deltas need the latest whole run, however many partial ones followed it.
        if history.len() >= TREND_RUNS - 1 && history.iter().all(|row| row.partial) {
            let whole = store
                .history(scope, usize::MAX)
                .await?
                .into_iter()
                .rfind(|row| !row.partial && row.run != Some(order.number));
            history.splice(0..0, whole);
        }
        Ok(Self { order: order.clone(), assessment: Assessment::default(), registry, history })
    }

    fn judge(&mut self, manifest: Option<&Manifest>) -> Run {
        let Self { order, assessment: found, registry, history } = self;
        let failures_in_a_row = history.iter().rev().take_while(|row| row.verdict == Some(run::Verdict::Fail)).count();
        let nothing = Manifest::default();
        let captured = manifest.unwrap_or(&nothing);
        let mut run = Run {
            format_version: FORMAT_VERSION,
            name: order.name.clone(),
            run: order.number,
            judgement: found.approvals.len() as u32 + 1,
            revision: order.spec.revision.clone(),
            snapshot: manifest.map(|manifest| manifest.name.clone()),
            target: manifest.map(|manifest| manifest.target.clone()),
            started_at: order.started_at,
            finished_at: Timestamp::now(),
            error: found.error.clone(),
            iteration: failures_in_a_row as u32 % MAX_ITERATIONS + 1,
            max_iterations: MAX_ITERATIONS,
            comparison: found.comparison.clone(),
            panel: found.panel.clone(),
            approvals: found.approvals.clone(),
            history: history.clone(),
            notes: captured.notes.iter().chain(&found.notes).cloned().collect(),
            ..Run::default()
        };
        let case = Case {
            manifest: captured,
            findings: &found.findings,
            policy: &order.spec.policy,
            accepted: &found.accepted,
        };
        verdict::judge(&mut run, &case, registry);
        run
    }
}

/// Judges `record`, writes it, `run.json` and the reports into `folder`, and uploads the folder.
/// The caller seals the index with [`Store::seal_run`].
pub async fn conclude(record: &Record, host: &Host, folder: &Path) -> Result<RunIndex, Failure> {
    host.progress.stage("Writing the report");
    let (mut record, path) = (record.clone(), folder.to_owned());
    let (record, run) = super::compute(move || write_files(&mut record, &path).map(|run| (record, run))).await?;
    let scope = &record.order.scope;
    if run.judgement == 1 {
        host.store.put_json(&scope.issues(run.run), &record.registry).await?;
    }
    Ok(RunIndex::new(run.summarize(), host.store.upload_folder(scope, folder).await?))
}

fn write_files(record: &mut Record, folder: &Path) -> Result<Run, Failure> {
    let snapshot = match folder.join(manifest::FILE).exists().then(|| Snapshot::open(folder)).transpose() {
        // The record already says why this run has no verdict, and that must still be written.
        Err(_) if record.assessment.error.is_some() => None,
        opened => opened?,
    };
    let run = record.judge(snapshot.as_ref().map(|snapshot| &snapshot.manifest));
    for (name, json) in [(Record::FILE, serde_json::to_vec(record)), (run::FILE, serde_json::to_vec_pretty(&run))] {
        let path = folder.join(name);
        fs::write(&path, json.map_err(Failure::file(&path))?).map_err(Failure::file(&path))?;
    }
    report::write(&run, snapshot.as_ref(), folder)?;
    Ok(run)
}

/// Seals a run that ended without its worker, with no verdict. If it is sealed already, that result stands.
pub async fn abandon(order: &ReviewOrder, failure: Failure, store: &Store) -> Result<RunIndex, Failure> {
    let host = Host { store: store.clone(), sources: Sources::default(), progress: Progress::default() };
    let mut record = Record::begin(order, store).await?;
    record.assessment.error = Some(failure);
    let index = conclude(&record, &host, super::scratch()?.path()).await?;
    store.seal_run(&order.scope, index).await
}
