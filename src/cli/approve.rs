//! `sightline approve` and `sightline reject`.

use std::path::PathBuf;

use jiff::Timestamp;
use serde::Serialize;

use super::{
    Exit,
    cluster::Patience,
    local::{Laptop, set_commit_status},
    output::{self, Output},
    place::{Place, Purpose, RunName},
};
use crate::{
    api::{
        Sources,
        request::{APPROVE_ANNOTATION, ApprovalRequest, new_id},
        status::ApprovalPhase,
    },
    base::{Failure, Progress, Reason},
    evidence::{Verdict, approval::Remark, text::one_line},
    load::load,
    pipeline::{
        self,
        approve::hand_on::{HandOn, Loan},
        conclude::Record,
        order::ApproveOrder,
        pull_request::commit_status::StatusOrder,
    },
    say,
};

/// Make a run's screenshots the baseline, judge it again, and exit by its new verdict
#[derive(clap::Args)]
pub struct Args {
    /// Only these shots, by their ids in manifest.json.
    #[arg(long = "shot", alias = "shots", value_name = "ID", value_delimiter = ',')]
    shots: Vec<String>,
    /// Also accept its findings other than visual changes, which gate.newOnly then excuses.
    #[arg(long)]
    accept_findings: bool,
    #[command(flatten)]
    common: Common,
}

/// Reject changes, so that every run which shows them fails, and exit by the run's new verdict
#[derive(clap::Args)]
pub struct RejectArgs {
    /// The changes, by their ids in the report.
    #[arg(long = "change", value_name = "ID", value_delimiter = ',', required = true)]
    changes: Vec<String>,
    #[command(flatten)]
    common: Common,
}

#[derive(clap::Args)]
struct Common {
    #[command(flatten)]
    run: RunName,
    /// Why, for the report.
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    comment: Option<String>,
    /// Also save the run, as it is now judged, in this folder.
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// With a store on this machine: the files with the review and the token for its commit status. By default,
    /// those of its latest run.
    #[arg(long = "file", value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    patience: Patience,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    place: Place,
}

#[derive(Serialize)]
struct Approved {
    run: u32,
    verdict: Option<Verdict>,
    /// What it means for the review in `baseline.review`.
    #[serde(skip_serializing_if = "Option::is_none")]
    lender: Option<String>,
}

pub async fn run(Args { shots, accept_findings, common }: Args) -> Result<Exit, Failure> {
    let remarks = Vec::from_iter(common.comment.clone().map(|comment| Remark { comment, ..Remark::default() }));
    decide(common, ApprovalRequest { shots, accept_findings, remarks, ..ApprovalRequest::default() }).await
}

pub async fn reject(RejectArgs { changes, common }: RejectArgs) -> Result<Exit, Failure> {
    let comment = common.comment.clone().unwrap_or_default();
    let remarks = changes.into_iter().map(|id| Remark { change: Some(id), rejected: true, comment: comment.clone() });
    decide(common, ApprovalRequest { remarks: remarks.collect(), ..ApprovalRequest::default() }).await
}

async fn decide(mut args: Common, request: ApprovalRequest) -> Result<Exit, Failure> {
    args.place.locate(Some(&args.run.name), Purpose::Write).await;
    let rejects = request.remarks.iter().any(|remark| remark.rejected);
    let done = match request.shots.len() {
        _ if rejects => "Rejected changes in".into(),
        0 => "Approved".into(),
        shots => format!("Approved {} in", crate::evidence::text::count(shots, "screenshot")),
    };
    let request = ApprovalRequest { id: new_id(), run: args.run.run, ..request };
    let approved = match args.place.laptop()? {
        Some(laptop) => on_laptop(&laptop, &args, request).await?,
        None => in_cluster(&args, request).await?,
    };
    if let Some(out) = &args.out {
        args.place.artifacts(&RunName { run: Some(approved.run), ..args.run.clone() }, 0).await?.download(out).await?;
    }
    args.output.print(&approved, || {
        say!(
            "{done} run {} of {}. Its verdict is now {}.",
            approved.run,
            args.run.name,
            output::verdict(approved.verdict)
        );
        approved.lender.iter().for_each(|words| say!("{}", one_line(words)));
        if approved.verdict == Some(Verdict::Fail) && !rejects {
            say!("The report says what still blocks. Findings other than visual changes are excused only by");
            say!("--accept-findings, in a review with gate.newOnly. A score below gate.minScore is never excused.");
            say!("A rejected change is approved only if --shot names its shots.");
        }
    });
    Ok(approved.verdict.into())
}

async fn on_laptop(laptop: &Laptop, args: &Common, request: ApprovalRequest) -> Result<Approved, Failure> {
    let name = &args.run.name;
    let given = (!args.files.is_empty()).then(|| load(&args.files)).transpose()?;
    let scope = laptop.scope(name).await?;
    let lock = laptop.lock(&scope).await?;
    let run = laptop.run(name, &scope, request.run).await?.summary.run;
    let order = ApproveOrder { scope, approval: request.into_approval(run, Timestamp::now(), None) };
    let host = laptop.host(Sources::default(), &Progress::default());
    let judged = pipeline::approve::approve(&order, &host, pipeline::scratch()?.path()).await?;
    let record: Option<Record> = laptop.store.file_json(&order.scope, &judged.files, Record::FILE).await?;
    drop(lock);
    let mut words = None;
    if let Some(Record { order: reviewed, .. }) = &record
        && let Some((lender, lender_name)) = reviewed.borrowed_scope.as_ref().zip(reviewed.spec.baseline.lender_name())
    {
        // Whoever can write to the store could have approved the lender.
        let loan = Loan { borrower: &order.scope, name, lender, is_entitled: true };
        if let Some(hand_on) = HandOn::of(loan, &order.approval, &judged, &laptop.store).await? {
            let _lock = laptop.lock(lender).await?;
            hand_on.carry_out(&laptop.store).await?;
            words = hand_on.words(&lender_name);
        }
    }
    if let Some(reviewed) = record.map(|record| record.order).filter(|order| StatusOrder::pending(order).is_some()) {
        let remembered = laptop.files_of(name).await?;
        match given.or_else(|| load(&remembered).ok()) {
            Some(loaded) => set_commit_status(&reviewed, &judged.summary, &loaded.sources).await,
            None => output::warning(
                "the commit status was not set, since the review's files cannot be read. Approve again with --file.",
            ),
        }
    }
    Ok(Approved { run, verdict: judged.summary.verdict, lender: words })
}

async fn in_cluster(args: &Common, request: ApprovalRequest) -> Result<Approved, Failure> {
    let cluster = args.place.cluster.connect().await?;
    let review = cluster.find(&args.run.name).await?.needs_review()?;
    // The run is named now, so that one which finishes meanwhile, unseen, is not the one approved.
    let latest = review.review_status().and_then(|status| status.history.first()).map(|finished| finished.run);
    let none = || Failure::new(Reason::NoRun, format!("{} has no finished run to approve", review.name()));
    let run = request.run.or(latest).ok_or_else(none)?;
    let value = serde_json::to_string(&ApprovalRequest { run: Some(run), ..request }).expect("a request is plain data");
    cluster.vouch(&review, &value).await?;
    let review = cluster.annotate(&review, APPROVE_ANNOTATION, &value).await?;
    let (_, approval) = cluster
        .follow(review, args.patience, async |now| {
            let settled = now.review_status().and_then(|status| status.approval.clone());
            Ok(settled.filter(|approval| approval.request == value && approval.phase != ApprovalPhase::Pending))
        })
        .await?;
    approval.error.map_or(Ok(Approved { run, verdict: approval.verdict, lender: approval.lender }), Err)
}
