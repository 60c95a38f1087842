//! One run of a review on a laptop, and the loop of fixes around it.

use std::{
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

use jiff::Timestamp;

use super::{Laptop, NamedCapture, steps::take_steps};
use crate::{
    api::{ReviewSpec, Sources, fix::Fix, request::RunRequest},
    base::{Failure, Redactor},
    cli::{interruptible, out_folder, output},
    evidence::{
        Run,
        fix_loop::FixResult,
        run::{self, RunSummary},
    },
    pipeline::{
        self, Host,
        conclude::abandon,
        fix,
        order::{ReviewOrder, RunContext},
        program::{self, Options},
        pull_request::commit_status::StatusOrder,
    },
    store::{RunIndex, Scope, prune::Retention},
};

/// What to review.
pub struct Assignment<'a> {
    pub name: String,
    pub spec: ReviewSpec,
    pub request: &'a RunRequest,
    pub context: RunContext,
    /// What `captureRef` names, if the files have it.
    pub shared: Option<&'a NamedCapture<'a>>,
    /// Whether to judge the latest stored snapshot, and take none.
    pub stored: bool,
    /// The log of a server that the user has started.
    pub server_log: Option<&'a Path>,
    /// The files that the review and its Secrets come from.
    pub files: &'a [PathBuf],
}

impl<'a> Assignment<'a> {
    /// One that needs no other resource and no file.
    pub fn plain(name: String, spec: ReviewSpec, request: &'a RunRequest) -> Self {
        Self {
            name,
            spec,
            request,
            context: RunContext::default(),
            shared: None,
            stored: false,
            server_log: None,
            files: &[],
        }
    }
}

impl Laptop {
    /// Makes the review's next run, and writes it into `out` as plain files.
    pub async fn review_into(
        &self,
        out: &Path,
        assignment: &Assignment<'_>,
        host: &Host,
    ) -> Result<(Run, RunSummary), Failure> {
        out_folder::reserve(out)?;
        let (scope, index) = self.review(assignment, host).await?;
        out_folder::fill(out, &host.store, &scope, &index.files).await?;
        Ok((host.store.file_json(&scope, &index.files, run::FILE).await?.unwrap_or_default(), index.summary))
    }

    /// Makes the review's next run. Whatever goes wrong on the way is sealed as a run with no verdict.
    async fn review(&self, assignment: &Assignment<'_>, host: &Host) -> Result<(Scope, RunIndex), Failure> {
        let Assignment { name, spec, request, context, files, .. } = assignment;
        let scope = Self::scope_for(name, spec);
        let _lock = interruptible(self.lock(&scope)).await?;
        let (number, keep) = (self.store.next_run(&scope).await?, Retention::of_review(spec.recurrence.keep_runs));
        // On a full disk, a lower `keepRuns` must make room before anything is written.
        if self.store.numbers(&scope, "runs").await?.len() > keep.runs as usize {
            self.prune(&scope, &keep).await;
        }
        self.store.mark_baselines(&scope).await?;
        self.remember_with_files(name, &scope, files).await?;
        let mut order = ReviewOrder {
            scope: scope.clone(),
            number,
            name: name.clone(),
            started_at: Timestamp::now(),
            spec: spec.clone(),
            request: (*request).clone(),
            snapshot_scope: spec
                .capture_ref
                .as_ref()
                .map_or(scope.clone(), |capture| Self::capture_scope(&capture.name)),
            snapshot: 0,
            borrowed_scope: self.lender_of(spec).await?,
            context: context.clone(),
        };
        self.clear_steps(&order).await?;
        take_steps(self, &mut order, assignment, host).await;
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
        // The next run clears them too.
        self.clear_steps(&order).await.ok();
        self.prune(&scope, &keep).await;
        Ok((scope, index))
    }

    async fn clear_steps(&self, order: &ReviewOrder) -> Result<(), Failure> {
        self.store.delete_where(&order.scope.steps(""), |_| true).await
    }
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
    variables.extend(fix::variables(&findings, &result));
    let options = Options { variables, folder: None };
    let ended = interruptible(async { Ok(program::run(&fix.program.command, &options, fix.timeout).await) }).await?;
    let redactor = Redactor::from(&host.sources);
    let failure =
        ended.failure.map(|how| program::with_last_words(&format!("it {how}"), &redactor.clean(&ended.output)));
    let mut written = Vec::new();
    if let Ok(file) = File::open(&result) {
        file.take(2 * fix::LARGEST_RESULT as u64).read_to_end(&mut written).map_err(Failure::file(&result))?;
    }
    // Only the words are redacted: a short secret may happen to be part of a commit's id.
    let said = fix::result(&String::from_utf8_lossy(&written), failure);
    let [cause, error] = [&said.cause, &said.error].map(|words| words.as_deref().map(|words| redactor.clean(words)));
    Ok(FixResult { cause, error, ..said })
}
