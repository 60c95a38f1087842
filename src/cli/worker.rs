//! `sightline worker`: the command of every Job.

use std::{fs, path::PathBuf};

use super::Exit;
use crate::{
    evidence::{Failure, text::clip},
    pipeline::worker,
    store::{Remote, Store},
};

/// Kubernetes keeps 4096 bytes of what is written here, and the operator reads it as a [`Failure`].
const TERMINATION_LOG: &str = "/dev/termination-log";

/// Carry out one order of the operator's
#[derive(clap::Args)]
pub struct Args {
    /// Only copy this program there, for a pod whose image does not have it.
    #[arg(long, value_name = "PATH")]
    install_to: Option<PathBuf>,
    #[arg(long, env = "SIGHTLINE_STORE_URL", default_value = "")]
    store_url: String,
    #[arg(long, env = "SIGHTLINE_ORDER", required_unless_present = "install_to")]
    order: Option<String>,
    #[arg(long, env = "SIGHTLINE_TOKEN_FILE", default_value = "/var/run/sightline/token")]
    token_file: PathBuf,
    #[arg(long, env = "SIGHTLINE_SOURCES", default_value = "/var/run/sightline/sources")]
    sources: PathBuf,
    #[arg(long, env = "JOB_COMPLETION_INDEX", default_value_t = 0)]
    shard: u32,
}

pub async fn run(args: Args) -> Exit {
    tracing_subscriber::fmt().json().flatten_event(true).init();
    let failure = match super::interruptible(work(args)).await {
        // Another pod of the Job has finished the same work.
        Err(failure) if failure.reason != "StageSealed" => failure,
        _ => return Exit::Passed,
    };
    let again = failure.is_transient() || super::interrupt::stopped().is_cancelled();
    tracing::error!(reason = failure.reason, "{}", failure.message);
    let brief = serde_json::to_vec(&Failure::new(failure.reason, clip(&failure.message, 900))).unwrap_or_default();
    if let Err(error) = fs::OpenOptions::new()
        .write(true)
        .open(TERMINATION_LOG)
        .and_then(|mut log| std::io::Write::write_all(&mut log, &brief))
    {
        tracing::warn!(%error, "{TERMINATION_LOG} was not written");
    }
    if again { Exit::Retry } else { Exit::NoVerdict }
}

async fn work(args: Args) -> Result<(), Failure> {
    if let Some(target) = &args.install_to {
        return std::env::current_exe()
            .and_then(|this| fs::copy(this, target))
            .map(drop)
            .map_err(Failure::file(target));
    }
    let store = Store::Remote(Remote::new(&args.store_url, args.token_file)?);
    worker::work(store, &args.order.unwrap_or_default(), &args.sources, args.shard).await
}
