//! `sightline wait`: the gate for a Helm hook, a rollout or a CI step.

use super::{
    Exit,
    cluster::{Cluster, ClusterArgs, Patience, Subject},
    output::Output,
    status,
};
use crate::{api::status::Question, evidence::Failure};

/// Wait for the verdict on what is deployed now, never an older run's, and exit by it
#[derive(clap::Args)]
pub struct Args {
    /// The review, or vcap/NAME for a capture.
    name: String,
    /// Accept only a whole run of this `spec.revision`.
    #[arg(long)]
    revision: Option<String>,
    /// Accept only the run for this value of the annotation sightline.dev/run.
    #[arg(long, value_name = "VALUE")]
    request: Option<String>,
    /// Accept only a run with a higher number.
    #[arg(long, value_name = "NUMBER")]
    after_run: Option<u32>,
    #[command(flatten)]
    patience: Patience,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    cluster: ClusterArgs,
}

pub async fn run(args: Args) -> Result<Exit, Failure> {
    let cluster = args.cluster.connect().await?;
    let subject = match &args.revision {
        // A release that names its revision may still be on its way to the cluster, review and all.
        Some(_) => cluster.appearance(&args.name, args.patience).await?.needs_review()?,
        None => cluster.find(&args.name).await?,
    };
    let question =
        Question { revision: args.revision.as_deref(), request: args.request.as_deref(), after_run: args.after_run };
    let (subject, exit) =
        cluster.follow(subject, args.patience, async |now| answer(&cluster, now, &question).await).await?;
    args.output.print(&subject, || status::describe(&subject));
    Ok(exit)
}

/// How the run ended, once `subject` answers `question`.
pub async fn answer(cluster: &Cluster, subject: &Subject, question: &Question<'_>) -> Result<Option<Exit>, Failure> {
    let mut exit = subject.answer(question);
    // Just after a deploy, the operator may not have seen the new template yet.
    if let (Some(_), Subject::Review(review)) = (exit, subject)
        && !crate::operator::rollouts_reviewed(&cluster.client, review).await?
    {
        exit = None;
    }
    let running = subject.status().phase.is_some_and(|phase| phase.is_running());
    if exit.is_none() && subject.suspended() && !running {
        return Err(suspended(subject));
    }
    Ok(exit)
}

pub fn suspended(subject: &Subject) -> Failure {
    Failure::new(
        "Suspended",
        format!("{} is suspended, so no run will start. Set spec.suspend to false.", subject.name()),
    )
}
