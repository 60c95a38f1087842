//! `sightline operator`: the reconcilers and the HTTP server, in one process.

use std::time::Duration;

use tokio_util::sync::CancellationToken;
use tracing_subscriber::EnvFilter;

use super::Exit;
use crate::{
    base::{Failure, Reason},
    operator, server,
};

/// Run the operator, as the Helm chart does
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    operator: operator::Settings,
    #[command(flatten)]
    server: server::Settings,
    #[arg(long, env = "SIGHTLINE_LOG_FORMAT", default_value = "json")]
    log_format: LogFormat,
    /// What to log, such as `debug` or `info,sightline=debug`.
    #[arg(long, env = "SIGHTLINE_LOG", default_value = "info")]
    log: String,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum LogFormat {
    Json,
    Text,
}

pub async fn run(args: Args) -> Result<Exit, Failure> {
    let filter = EnvFilter::try_new(&args.log).map_err(|error| Failure::invalid(format!("--log: {error}")))?;
    let logs = tracing_subscriber::fmt().with_env_filter(filter);
    match args.log_format {
        LogFormat::Json => logs.json().flatten_event(true).with_current_span(false).with_span_list(false).init(),
        LogFormat::Text => logs.init(),
    }
    tracing::info!(version = env!("CARGO_PKG_VERSION"), "starting");

    let stop = CancellationToken::new();
    let (parts, operating) = operator::start(client().await?, args.operator, stop.clone()).await?;
    let serving = server::serve(args.server, parts, stop.clone().cancelled_owned());
    tokio::spawn(async move {
        super::interrupt::stopped().cancelled().await;
        stop.cancel();
    });
    tokio::try_join!(operating, serving)?;
    Ok(Exit::Passed)
}

pub async fn client() -> Result<kube::Client, Failure> {
    let unreachable =
        |error: &dyn std::error::Error| Failure::new(Reason::NoCluster, format!("no cluster to run in: {error}"));
    let mut config = kube::Config::infer().await.map_err(|error| unreachable(&error))?;
    config.connect_timeout = Some(Duration::from_secs(10));
    config.write_timeout = Some(Duration::from_secs(30));
    kube::Client::try_from(config).map_err(|error| unreachable(&error))
}
