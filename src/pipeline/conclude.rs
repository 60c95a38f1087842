//! Turns an assessment into a judgement: `run.json`, the reports, and the index that will seal them.

use std::{collections::BTreeSet, fs, path::Path};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{Host, collect, fix::crops, ledger, order::ReviewOrder};
use crate::{
    api::Sources,
    base::{Failure, Progress},
    diagnose::Faults,
    evidence::{
        Approval, FORMAT_VERSION, Finding, Manifest, Run, Snapshot,
        approval::Rejection,
        comparison::Comparison,
        fix_loop::LoopDriver,
        ledger::LEDGER_FILE,
        manifest,
        memory::Memory,
        panel::Panel,
        pull_request::PullRequestOutcome,
        run::{self, Accepted, RunSummary, ScoreRow},
    },
    report,
    store::{Files, RunIndex, Store},
    verdict::{self, Case, FixLoop, Registry},
};

/// How many earlier runs a report's trends reach back.
const TREND_RUNS: usize = 30;
const DAMAGE_NOTED: usize = 3;

/// Everything that was found in a snapshot, before the gate.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Assessment {
    pub findings: Vec<Finding>,
    pub comparison: Option<Comparison>,
    /// The shots of a borrower that were compared with what was approved on it, and not with the lender's.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub overlaid: BTreeSet<String>,
    /// The changed shots that have a look which was approved before, and so only warn.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub returned: BTreeSet<String>,
    pub panel: Option<Panel>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub memory: Option<Memory>,
    /// What `gate.newOnly` may excuse.
    pub accepted: Vec<Accepted>,
    /// The approvals of this run. Each makes one more judgement.
    pub approvals: Vec<Approval>,
    /// Every rejection of the review that stands.
    #[serde(default)]
    pub rejections: Vec<Rejection>,
    #[serde(default)]
    pub first_finished_at: Option<Timestamp>,
    pub notes: Vec<String>,
    /// Flows that a pull request did not touch.
    pub skipped: Vec<String>,
    pub faults: Faults,
    pub pull_request: Option<PullRequestOutcome>,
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
    pub fix_loop: FixLoop,
    /// The pictures of the loop's earlier reviews.
    #[serde(skip)]
    pub carried: Files,
}

impl Record {
    pub const FILE: &str = "assessment.json";

    /// A record with nothing found yet.
    pub async fn begin(order: &ReviewOrder, store: &Store) -> Result<Self, Failure> {
        let (scope, damage, mut registry) = (&order.scope, &mut Vec::new(), Registry::default());
        for previous in store.numbers(scope, "issues").await?.into_iter().rev().filter(|&run| run < order.number) {
            if let Some(readable) = Store::unless_damaged(store.get_json(&scope.issues(previous)).await, damage)? {
                registry = readable;
                break;
            }
        }
        let mut history = store.history_noting(scope, TREND_RUNS, damage).await?;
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
        let has_fixer = order.spec.fix.is_some();
        let driver = has_fixer.then_some(LoopDriver::Fixer).or(order.context.restart.then_some(LoopDriver::Agent));
        let (mut fix_loop, mut carried) = (FixLoop::begin(driver), Files::new());
        let earlier = store.numbers(scope, "runs").await?.into_iter().rfind(|&run| run < order.number);
        let earlier = Store::unless_damaged(store.run(scope, earlier.unwrap_or(0)).await, damage)?;
        if let Some(index) = earlier.filter(|_| !order.context.restart)
            && let Some(previous) =
                Store::unless_damaged(store.file_json::<Run>(scope, &index.files, run::FILE).await, damage)?
        {
            let continued = FixLoop::after(&previous, has_fixer, order.context.fix.clone());
            carried = crops::carried(previous.run, &index.files, &continued.iterations);
            fix_loop = continued;
        }
        let note =
            |it: &Failure| format!("A damaged record was passed over: {}. See `sightline store check`.", it.message);
        let assessment =
            Assessment { notes: damage.iter().take(DAMAGE_NOTED).map(note).collect(), ..Default::default() };
        Ok(Self { order: order.clone(), assessment, registry, history, fix_loop, carried })
    }

    /// A webhook's address and a header's value may be secrets though the spec spells them out. No judgement needs them.
    fn without_credentials(&self) -> Self {
        let mut record = self.clone();
        record.order.spec.notifications.notify.clear();
        if let Some(capture) = &mut record.order.spec.capture {
            capture.target.credentials = Default::default();
            capture.logins.iter_mut().for_each(|login| login.credentials = Default::default());
        }
        record
    }

    /// Judging again gives the same run.
    pub fn judge(&mut self, snapshot: Option<&Snapshot>) -> Run {
        let manifest = snapshot.map(|snapshot| &snapshot.manifest);
        let Self { order, assessment: found, registry, history, fix_loop, .. } = self;
        let nothing = Manifest::default();
        let captured = manifest.unwrap_or(&nothing);
        let is_shown =
            |rejection: &&Rejection| found.comparison.iter().flat_map(|it| &it.shots).any(|shot| rejection.holds(shot));
        let mut run = Run {
            format_version: FORMAT_VERSION,
            name: order.name.clone(),
            namespace: order.context.namespace.clone(),
            run: order.number,
            judgement: found.approvals.len() as u32 + 1,
            revision: order.spec.revision.clone(),
            snapshot: manifest.map(|manifest| manifest.name.clone()),
            target: manifest.map(|manifest| manifest.target.clone()),
            started_at: order.started_at,
            finished_at: Timestamp::now(),
            error: found.error.clone(),
            pull_request: found.pull_request.clone(),
            comparison: found.comparison.clone(),
            panel: found.panel.clone(),
            approvals: found.approvals.iter().filter(|approval| !approval.only_rejects()).cloned().collect(),
            rejections: found.rejections.iter().filter(is_shown).cloned().collect(),
            first_finished_at: found.first_finished_at,
            history: history.clone(),
            notes: captured.notes.iter().chain(&found.notes).cloned().collect(),
            ..Run::default()
        };
        let returned = Vec::from_iter(found.returned.iter().cloned());
        let case = Case {
            returned: &returned,
            manifest: captured,
            findings: &found.findings,
            policy: &order.spec.policy,
            accepted: &found.accepted,
            only: order.spec.capture.as_ref().map_or(&[], |capture| &capture.only),
            skipped: &found.skipped,
            searched_log: snapshot.is_some_and(|snapshot| snapshot.folder.join(collect::LOG_FILE).exists()),
            memory: found.memory.as_ref(),
            layout: &|shot| snapshot.and_then(|snapshot| snapshot.evidence(shot).ok()?.layout).unwrap_or_default(),
        };
        verdict::judge(&mut run, &case, registry);
        fix_loop.place(&mut run, registry, order.spec.max_iterations());
        run.notes.extend(ledger::complete(order, manifest).into_iter().flat_map(|(_, notes)| notes));
        let unposted = found.pull_request.as_ref().and_then(|outcome| outcome.error.as_ref());
        run.notes.extend(unposted.map(|failure| format!("Not posted to the pull request. {failure}")));
        run
    }
}

/// Judges `record`, writes it, `run.json` and the reports into `folder`, and uploads the folder.
/// The caller seals the index with [`Store::seal_run`].
pub async fn conclude(record: &Record, host: &Host, folder: &Path) -> Result<RunIndex, Failure> {
    host.progress.stage("Writing the report");
    // They only illustrate, so a run goes without one that is damaged.
    for picture in record.carried.clone() {
        let fetched = host.store.download(&record.order.scope, &[picture].into(), folder).await;
        Store::unless_damaged(fetched.map(Some), &mut Vec::new())?;
    }
    let (mut record, path) = (record.clone(), folder.to_owned());
    let (record, run) = super::compute(move || write_files(&mut record, &path).map(|run| (record, run))).await?;
    let scope = &record.order.scope;
    if run.judgement == 1 {
        host.store.put_json(&scope.issues(run.run), &record.registry).await?;
    }
    let summary = RunSummary {
        commit: super::pull_request::judged_commit(&record, &run),
        approval: record.assessment.approvals.last().cloned(),
        ..run.summarize()
    };
    Ok(RunIndex::new(summary, host.store.upload_folder(scope, folder).await?))
}

fn write_files(record: &mut Record, folder: &Path) -> Result<Run, Failure> {
    let snapshot = match folder.join(manifest::FILE).exists().then(|| Snapshot::open(folder)).transpose() {
        // The record already says why this run has no verdict, and that must still be written.
        Err(_) if record.assessment.error.is_some() => None,
        opened => opened?,
    };
    let manifest = snapshot.as_ref().map(|snapshot| &snapshot.manifest);
    let mut run = record.judge(snapshot.as_ref());
    if let Some(snapshot) = snapshot.as_ref().filter(|_| run.verdict.is_some()) {
        crops::draw(&mut run, snapshot)?;
    }
    let ledger = ledger::complete(&record.order, manifest);
    let ledger = ledger.map(|(ledger, _)| (LEDGER_FILE, serde_json::to_vec_pretty(&ledger)));
    let files = [
        (Record::FILE, serde_json::to_vec(&record.without_credentials())),
        (run::FILE, serde_json::to_vec_pretty(&run)),
    ];
    for (name, json) in files.into_iter().chain(ledger) {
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
