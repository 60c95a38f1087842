//! `sightline worker`: the command of every Job, and of the init containers that serve users' programs.

use std::{env, fs, io::Write, path::PathBuf};

use serde::Serialize;

use super::{Exit, cluster::Links, place::Artifacts};
use crate::{
    api::{Duration, environment::Migrate},
    base::{Failure, Reason, Redactor},
    evidence::{ledger::Migrations, text::clip},
    pipeline::{migrate::migrate, portable, worker},
    store::{Remote, Store},
};

/// The operator reads what is written here, of which Kubernetes keeps 4096 bytes.
const TERMINATION_LOG: &str = "/dev/termination-log";

/// Carry out one order of the operator's
#[derive(clap::Args)]
pub struct Args {
    #[arg(long, env = "SIGHTLINE_STORE_URL", default_value = "")]
    store_url: String,
    #[arg(long, env = "SIGHTLINE_ORDER", required_unless_present_any = ["install_to", "migrate", "fetch"])]
    order: Option<String>,
    #[arg(long, env = "SIGHTLINE_TOKEN_FILE", default_value = "/var/run/sightline/token")]
    token_file: PathBuf,
    #[arg(long, env = "SIGHTLINE_SOURCES", default_value = "/var/run/sightline/sources")]
    sources: PathBuf,
    #[arg(long, env = "JOB_COMPLETION_INDEX", default_value_t = 0)]
    shard: u32,

    /// Only copy this program there, for a pod whose image does not have it.
    #[arg(long, value_name = "DIR")]
    install_to: Option<PathBuf>,

    /// Only migrate, as this `environment.migrate` says.
    #[arg(long, value_name = "JSON", value_parser = |json: &str| serde_json::from_str::<Migrate>(json))]
    migrate: Option<Migrate>,
    /// How long each of the migration's commands may take.
    #[arg(long, default_value = "5m")]
    timeout: Duration,
    /// The variables whose values are secret.
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    redact: Vec<String>,

    /// Only download the run that this signed link is in, for a fixer.
    #[arg(long, value_name = "LINK", requires = "into")]
    fetch: Option<String>,
    #[arg(long, value_name = "DIR")]
    into: Option<PathBuf>,
}

pub async fn run(args: Args) -> Exit {
    tracing_subscriber::fmt().json().flatten_event(true).init();
    if let Some(spec) = &args.migrate {
        let redactor = Redactor::new(args.redact.iter().filter_map(|name| env::var(name).ok()));
        let work = async { Ok(migrate(spec, &Default::default(), &redactor, args.timeout, report).await) };
        return match super::interruptible(work).await {
            Ok(Migrations { error: None, .. }) => Exit::Passed,
            Ok(Migrations { error: Some(failure), .. }) | Err(failure) => log(&failure, Exit::NoVerdict),
        };
    }
    let failure = match super::interruptible(work(args)).await {
        // Another pod of the Job has finished the same work.
        Err(failure) if failure.reason != Reason::StageSealed => failure,
        _ => return Exit::Passed,
    };
    report(&Failure::new(failure.reason.clone(), clip(&failure.message, 900)));
    let again = failure.is_transient() || super::interrupt::stopped().is_cancelled();
    log(&failure, if again { Exit::Retry } else { Exit::NoVerdict })
}

fn log(failure: &Failure, exit: Exit) -> Exit {
    tracing::error!(reason = failure.reason.as_str(), "{}", failure.message);
    exit
}

fn report(outcome: &impl Serialize) {
    let json = serde_json::to_vec(outcome).unwrap_or_default();
    let opened = fs::OpenOptions::new().write(true).truncate(true).open(TERMINATION_LOG);
    if let Err(error) = opened.and_then(|mut log| log.write_all(&json)) {
        tracing::warn!(%error, "{TERMINATION_LOG} was not written");
    }
}

async fn work(args: Args) -> Result<(), Failure> {
    if let Some(target) = &args.install_to {
        return portable::install(target);
    }
    if let Some((link, folder)) = args.fetch.zip(args.into) {
        return Artifacts::Linked(Links::beside(&link, None)?.into()).download(&folder).await.map(drop);
    }
    let store = Store::Remote(Remote::new(&args.store_url, args.token_file)?);
    worker::work(store, &args.order.unwrap_or_default(), &args.sources, args.shard).await
}
