//! `sightline wait`: the gate for a Helm hook, a rollout or a CI step.

use super::{
    Exit,
    cluster::{ClusterArgs, Gate, Patience},
    output::Output,
    status,
};
use crate::{api::status::Question, base::Failure};

/// Wait for the verdict on what is deployed now, starting a run if need be, and exit by it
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
    let mut gate = Gate::new(&cluster, &subject, question);
    let (subject, exit) = cluster.follow(subject, args.patience, async |now| gate.answer(now).await).await?;
    args.output.print(&subject, || status::describe(&subject));
    Ok(exit)
}
