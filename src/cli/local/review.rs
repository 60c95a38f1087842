//! One run of a review on a laptop, and the loop of fixes around it.

use std::{fs::File, io::Read, path::Path};

use jiff::Timestamp;

use super::{Laptop, environment::Application, log_file::LogFile};
use crate::{
    api::{ReviewSpec, change::Fix, request::RunRequest},
    cli::interruptible,
    diagnose::Redactor,
    evidence::{Failure, change::FixResult},
    pipeline::{
        self, Host,
        change::{
            ChangeOrder,
            choose::{Choice, choose},
            collect::{Collected, LOG_LAG, collect},
            fixer, program,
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
}

impl Laptop {
    /// Makes the review's next run. Whatever goes wrong on the way is sealed as a run with no verdict.
    pub async fn review(&self, assignment: &Assignment<'_>, host: &Host) -> Result<(Scope, RunIndex), Failure> {
        let Assignment { name, spec, request, change, server_log } = assignment;
        let scope = Self::review_scope(spec.history_key.as_deref().unwrap_or(name));
        let _lock = interruptible(self.lock(&scope)).await?;
        self.remember(name, &scope).await?;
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
            Ok(index) => index,
            Err(failure) => abandon(&order, failure, &self.store).await?,
        };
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
        reviewers::check(&order.spec.panel, &order.request.reviewers, &host.sources)?;
        let Some(mut capture) = order.spec.capture.clone() else {
            let missing = "the VisualCapture in captureRef is in none of the files and has no snapshot in the store. Add its file.";
            let latest = self.store.numbers(&order.snapshot_scope, "snapshots").await?.pop();
            order.snapshot = latest.ok_or_else(|| Failure::new("CaptureMissing", missing))?;
            return Ok(());
        };
        if Choice::is_needed(&order.spec) {
            choose(order, host).await?.apply(&mut capture);
        }
        let own = application.is_some();
        let mut printed = None;
        if let Some(application) = &mut application {
            printed = Some(application.start(host).await?);
            capture.target.url = Some(application.url());
            application.note_flows(&capture.flows);
        }
        let file = server_log.map(LogFile::follow).transpose()?;
        order.snapshot = self.capture(&order.scope, &order.name, &capture, &order.request, host).await?.0;
        if Collected::is_needed(&order.spec) {
            let log = file
                .as_ref()
                .map(|file| file.lines.clone())
                .or(printed)
                .filter(|_| order.spec.change.server_logs.is_some());
            if log.is_some() {
                tokio::time::sleep(LOG_LAG).await;
            }
            // If the application died of an exception, that is the better account of it.
            if collect(order, host, log.map(|log| Ok(log.take())), own).await?.has_exception(&order.spec) {
                return Ok(());
            }
        }
        application.map_or(Ok(()), Application::is_alive)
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
    let ended = interruptible(async { Ok(program::run(&fix.program.command, &variables, fix.timeout).await) }).await?;
    let redactor = Redactor::of(&host.sources);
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
