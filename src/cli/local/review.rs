//! One run of a review on a laptop, and the loop of fixes around it.

use std::{
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

use jiff::Timestamp;

use super::{Laptop, environment::Application, log_file::LogFile, worktree};
use crate::{
    api::{ReviewSpec, Sources, change::Fix, request::RunRequest},
    base::{Failure, Reason, Redactor},
    cli::{interruptible, output},
    diagnose::{LogSearch, log_unavailable},
    evidence::{change::FixResult, run::RunSummary},
    pipeline,
    pipeline::{
        Host,
        change::{
            ChangeOrder,
            choose::{Choice, choose},
            collect::{Collected, LOG_LAG, collect},
            commit_status::StatusOrder,
            fixer, program,
            program::Options,
        },
        conclude::abandon,
        order::ReviewOrder,
    },
    reviewers,
    store::{RunIndex, Scope, prune::Retention},
};

/// What to review.
pub struct Assignment<'a> {
    pub name: String,
    pub spec: ReviewSpec,
    pub request: &'a RunRequest,
    pub change: ChangeOrder,
    /// The log of a server that the user has started.
    pub server_log: Option<&'a Path>,
    /// The files that the review and its Secrets come from.
    pub files: &'a [PathBuf],
}

impl Laptop {
    /// Makes the review's next run. Whatever goes wrong on the way is sealed as a run with no verdict.
    pub async fn review(&self, assignment: &Assignment<'_>, host: &Host) -> Result<(Scope, RunIndex), Failure> {
        let Assignment { name, spec, request, change, server_log, files } = assignment;
        let scope = Self::review_scope(spec.history_key.as_deref().unwrap_or(name));
        let _lock = interruptible(self.lock(&scope)).await?;
        self.remember_with_files(name, &scope, files).await?;
        let mut order = ReviewOrder {
            scope: scope.clone(),
            number: self.store.last_run(&scope).await? + 1,
            name: name.clone(),
            started_at: Timestamp::now(),
            spec: spec.clone(),
            request: (*request).clone(),
            snapshot_scope: spec
                .capture_ref
                .as_ref()
                .map_or(scope.clone(), |capture| Self::capture_scope(&capture.name)),
            snapshot: 0,
            borrowed_scope: match &spec.baseline.review {
                Some(lender) => self.find(lender).await?,
                None => None,
            },
            change: change.clone(),
        };
        let mut application = spec.change.environment.as_ref().map(|environment| Application::new(environment, host));
        order.change.stopped =
            interruptible(self.drive(&mut order, application.as_mut(), *server_log, host)).await.err();
        if let Some(application) = application {
            host.progress.stage("Tearing down");
            order.change.ledger = Some(application.tear_down().await);
        }
        let index = match interruptible(pipeline::review::review(&order, host, pipeline::scratch()?.path())).await {
            Ok(index) => Ok(index),
            Err(failure) => abandon(&order, failure, &self.store).await,
        };
        let unsealed = |failure: &Failure| RunSummary {
            run: order.number,
            started_at: order.started_at,
            error: Some(failure.clone()),
            ..Default::default()
        };
        set_commit_status(&order, &index.as_ref().map_or_else(unsealed, |index| index.summary.clone()), &host.sources)
            .await;
        let index = index?;
        self.clear(&scope, "errands").await?;
        self.store.prune(&scope, &Retention::of_review(spec.recurrence.keep_runs)).await?;
        Ok((scope, index))
    }

    /// Everything that needs the application.
    async fn drive(
        &self,
        order: &mut ReviewOrder,
        mut application: Option<&mut Application<'_>>,
        server_log: Option<&Path>,
        host: &Host,
    ) -> Result<(), Failure> {
        self.clear(&order.scope, "errands").await?;
        let choice = if Choice::is_needed(&order.spec) { choose(order, host).await? } else { Choice::default() };
        reviewers::check(&order.spec.panel, &order.request.reviewers, &host.sources)?;
        let Some(mut capture) = order.spec.capture.clone() else {
            let missing = "the VisualCapture in captureRef is in none of the files and has no snapshot in the store. Add its file.";
            let latest = self.store.numbers(&order.snapshot_scope, "snapshots").await?.pop();
            order.snapshot = latest.ok_or_else(|| Failure::new(Reason::CaptureMissing, missing))?;
            return Ok(());
        };
        choice.apply(&mut capture);
        if let (Some(application), Some(head)) = (&mut application, head_to_check_out(order).await) {
            let store = std::path::absolute(&self.folder).map_err(Failure::file(&self.folder))?;
            application.check_out(head, &format!("{} {}", store.display(), order.scope), host).await?;
        }
        let own = application.is_some();
        let settings = order.spec.change.logs().filter(|_| own || server_log.is_some());
        let search = settings.map(|settings| LogSearch::new(&settings, Redactor::from(&host.sources))).transpose()?;
        let own_log = server_log.zip(application.as_ref()).and_then(|(path, application)| application.own_path(path));
        let paths = server_log.into_iter().chain(own_log.as_deref());
        let files: Vec<LogFile> = paths.filter_map(|path| Some(LogFile::follow(path, search.as_ref()?))).collect();
        if let Some(application) = &mut application {
            application.start(host, search.clone()).await?;
            capture.target.url = Some(application.url());
            application.note_flows(&capture.flows);
        }
        let capture_started = Timestamp::now();
        order.snapshot = self.capture(&order.scope, &order.name, &capture, &order.request, host).await?.0;
        if let Some(search) = &search {
            tokio::time::sleep(LOG_LAG).await;
            let found = files.into_iter().map(LogFile::finish).filter(|has_existed| *has_existed).count();
            if let Some(path) = server_log.filter(|_| found == 0) {
                search.fail(log_unavailable(format!("there is no file {}. Check --server-log.", path.display())));
            }
        }
        if Collected::is_needed(&order.spec) {
            let collected = collect(order, host, search.map(LogSearch::finish), own).await?;
            // If the application died of an exception, that is the better account of it.
            if collected.has_blocking_exception(capture_started, &order.spec) {
                return Ok(());
            }
        }
        application.map_or(Ok(()), Application::is_alive)
    }
}

/// A fixer that names no new commit has left its work in the working folder. That is reviewed in the commit's place if
/// it is built on the commit, and its pass is never posted.
async fn head_to_check_out(order: &ReviewOrder) -> Option<&str> {
    let head = &order.spec.change.pull_request.as_ref()?.head;
    let is_uncommitted = order.change.fix.as_ref().is_some_and(|fix| fix.head.is_none());
    (!is_uncommitted || !worktree::is_checked_out(head).await).then_some(head)
}

/// The run is sealed by now, so only the terminal can say that this failed.
pub async fn set_commit_status(order: &ReviewOrder, summary: &RunSummary, sources: &Sources) {
    let Some(status) = StatusOrder::pending(order).and_then(|pending| pending.result(summary, None)) else { return };
    if let Err(failure) = status.post(sources).await {
        output::warning(&format!("the commit status was not set. {failure}"));
    }
}

/// Runs the user's fixer on the run in `findings`.
pub async fn fix(fix: &Fix, findings: &Path, host: &Host) -> Result<FixResult, Failure> {
    host.progress.stage("Fixing");
    let folder = pipeline::scratch()?;
    let (findings, result) =
        (std::path::absolute(findings).map_err(Failure::file(findings))?, folder.path().join("result.json"));
    let mut variables = host.sources.variables(&fix.program.env)?;
    variables.extend(fixer::variables(&findings, &result));
    let options = Options { variables, folder: None };
    let ended = interruptible(async { Ok(program::run(&fix.program.command, &options, fix.timeout).await) }).await?;
    let redactor = Redactor::from(&host.sources);
    let failure =
        ended.failure.map(|how| program::with_last_words(&format!("it {how}"), &redactor.clean(&ended.output)));
    let mut written = Vec::new();
    if let Ok(file) = File::open(&result) {
        file.take(2 * fixer::LARGEST_RESULT as u64).read_to_end(&mut written).map_err(Failure::file(&result))?;
    }
    // Only the words are redacted: a short secret may happen to be part of a commit's id.
    let said = fixer::result(&String::from_utf8_lossy(&written), failure);
    let [cause, error] = [&said.cause, &said.error].map(|words| words.as_deref().map(|words| redactor.clean(words)));
    Ok(FixResult { cause, error, ..said })
}
