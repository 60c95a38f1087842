//! `sightline doctor`.

mod cluster;
mod machine;

use std::path::PathBuf;

use console::style;
use kube::ResourceExt;
use serde::Serialize;

use super::{Exit, cluster::ClusterArgs, interruptible, output::Output};
use crate::{
    base::Failure,
    evidence::text::one_line,
    load::{Loaded, load},
    reviewers, say,
};

/// Check the browser, the cluster, the storage and the model, and say how to mend each
#[derive(clap::Args)]
pub struct Args {
    /// Reviews whose model to try, with their Secrets. That costs one small request each.
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The store on this machine.
    #[arg(long, value_name = "DIR", default_value = super::DEFAULT_STORE)]
    store: PathBuf,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    cluster: ClusterArgs,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum State {
    Ok,
    /// There is nothing to check, which is no fault.
    Skipped,
    Broken,
}

#[derive(Serialize)]
struct Check {
    name: &'static str,
    state: State,
    message: String,
}

impl Check {
    fn of(name: &'static str, result: Result<String, Failure>) -> Self {
        match result {
            Ok(message) => Self { name, state: State::Ok, message },
            Err(failure) => Self { name, state: State::Broken, message: failure.to_string() },
        }
    }

    fn skipped(name: &'static str, why: impl Into<String>) -> Self {
        Self { name, state: State::Skipped, message: why.into() }
    }
}

pub async fn run(args: Args) -> Result<Exit, Failure> {
    let loaded = if args.files.is_empty() { Loaded::default() } else { load(&args.files)? };
    let all = async {
        let (browser, cluster, models) =
            tokio::join!(machine::browser(), cluster::checks(&args.cluster), models(&loaded));
        let here = [Check::of("browser", browser), Check::of("storage", machine::storage(&args.store))];
        Ok(here.into_iter().chain(cluster).chain(models).collect::<Vec<_>>())
    };
    let checks = interruptible(all).await?;
    args.output.print(&checks, || {
        for Check { name, state, message } in &checks {
            let mark = match state {
                State::Ok => style("ok     ").green(),
                State::Skipped => style("skipped").dim(),
                State::Broken => style("BROKEN ").red().bold(),
            };
            say!("{mark} {name:<9} {}", one_line(message));
        }
    });
    Ok(if checks.iter().any(|check| check.state == State::Broken) { Exit::Failed } else { Exit::Passed })
}

async fn models(loaded: &Loaded) -> Vec<Check> {
    let mut checks = Vec::new();
    for review in &loaded.reviews {
        let Some(model) = &review.spec.panel.model else { continue };
        let tried = async {
            reviewers::check(&review.spec.panel, &[], &loaded.sources)?;
            reviewers::probe(model, &loaded.sources).await
        };
        let check = Check::of("model", tried.await);
        checks.push(Check { message: format!("{}: {}", review.name_any(), check.message), ..check });
    }
    if checks.is_empty() {
        checks.push(Check::skipped(
            "model",
            "The inspector needs none. To try one, name a file whose review has it: sightline doctor review.yaml",
        ));
    }
    checks
}
