//! `sightline start`.

use super::{
    Exit,
    cluster::{ClusterArgs, Gate, Patience, Subject, suspended},
    output::{self, Output},
    status,
};
use crate::{
    api::{
        request::{RUN_ANNOTATION, RunRequest},
        status::Question,
    },
    base::{Failure, Reason},
    say,
};

/// Start a run in the cluster
#[derive(clap::Args)]
pub struct Args {
    /// The review, or vcap/NAME for a capture.
    name: String,
    /// Follow the run, and exit by its verdict.
    #[arg(long)]
    wait: bool,
    #[command(flatten)]
    request: super::Request,
    #[command(flatten)]
    patience: Patience,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    cluster: ClusterArgs,
}

pub async fn run(args: Args) -> Result<Exit, Failure> {
    let cluster = args.cluster.connect().await?;
    let subject = cluster.find(&args.name).await?;
    if subject.suspended() {
        return Err(suspended(&subject));
    }
    let request = RunRequest::from(args.request);
    let value = serde_json::to_string(&request).expect("a request is plain data");
    let subject = cluster.annotate(&subject, RUN_ANNOTATION, &value).await?;
    if !args.wait {
        let (name, last) = (&args.name, subject.status().run.unwrap_or_default());
        args.output.print(&subject, || {
            say!(
                "Asked for a run of {name}. Follow it with `sightline wait {} --after-run {last}`.",
                subject.argument()
            )
        });
        return Ok(Exit::Passed);
    }

    // Requests that meet become one run, so any run that starts after this one was made may answer it.
    let question = Question { after_run: subject.status().run, ..Question::default() };
    let mut gate = Gate::new(&cluster, &subject, question).accepting_partial();
    let (subject, exit) = cluster.follow(subject, args.patience, async |now| gate.answer(now).await).await?;
    args.output.print(&subject, || status::describe(&subject));
    // A pass of some pages is good news to whoever asked for them.
    let exit = subject.review_status().map_or(exit, |status| status.requested_verdict().into());
    if exit == Exit::Passed && !covers(&subject, &request) {
        output::failure(&Failure::new(
            Reason::Superseded,
            "someone else's request, for other pages or reviewers, replaced this one. Start again.",
        ));
        return Ok(Exit::NoVerdict);
    }
    Ok(exit)
}

/// Whether the run looked at everything that `request` asked for.
fn covers(subject: &Subject, request: &RunRequest) -> bool {
    let ran = subject.status().inputs.unwrap_or_default();
    (ran.pages.is_empty() || ran.pages == request.pages) && ran.reviewers == request.reviewers
}
