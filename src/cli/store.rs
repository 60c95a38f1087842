//! `sightline store`: looking after a store, on a laptop or in the operator's pod.

use std::path::Path;

use jiff::Timestamp;

use super::{Exit, cluster::refusal, output::Output};
use crate::{
    base::{Failure, Reason},
    evidence::text::{count, one_line},
    operator, say,
    store::{Store, check::Fault},
};

/// Check and mend a store, or hand its histories to a restored namespace
#[derive(clap::Args)]
pub struct Args {
    /// A folder, or an s3://, gs:// or az:// URL. In the operator's pod, it is the operator's.
    #[arg(long, global = true, env = "SIGHTLINE_STORE", default_value = super::DEFAULT_STORE)]
    store: String,
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Read every stored file, and list what is damaged or lost. Exits 1 if anything still is
    Check {
        /// Set damaged files aside, and write again what can be worked out.
        #[arg(long)]
        mend: bool,
        #[command(flatten)]
        output: Output,
    },
    /// Give a namespace the histories and baselines of the earlier namespace of its name
    HandOver {
        #[arg(value_name = "NAMESPACE", required_unless_present = "all")]
        namespaces: Vec<String>,
        /// Every namespace that is in both the store and the cluster.
        #[arg(long, conflicts_with = "namespaces")]
        all: bool,
    },
}

pub async fn run(args: Args) -> Result<Exit, Failure> {
    if !args.store.contains("://") {
        // Opening a store would make its folder.
        Path::new(&args.store).metadata().map_err(Failure::file(Path::new(&args.store)))?;
    }
    let store = Store::open(&args.store)?;
    match args.command {
        Command::Check { mend, output } => check(&store, mend, output).await,
        Command::HandOver { all: true, .. } => hand_over(&store, &store.namespaces().await?, false).await,
        Command::HandOver { namespaces, .. } => hand_over(&store, &namespaces, true).await,
    }
}

async fn check(store: &Store, mend: bool, output: Output) -> Result<Exit, Failure> {
    let faults = store.check(mend).await?;
    let mendable = faults.iter().filter(|fault| fault.remedy.is_some()).count();
    output.print(&faults, || {
        for Fault { key, problem, remedy } in &faults {
            let done = remedy.filter(|_| mend).map(|remedy| format!(" (now {remedy})")).unwrap_or_default();
            say!("{}", one_line(&format!("{key}: {problem}{done}")));
        }
        match (faults.len(), mend) {
            (0, _) => say!("No damage was found."),
            (found, true) => say!("{}, {mendable} mended.", count(found, "fault")),
            (found, false) => say!("{}, of which --mend can deal with {mendable}.", count(found, "fault")),
        }
    });
    Ok(if faults.len() > if mend { mendable } else { 0 } { Exit::Failed } else { Exit::Passed })
}

async fn hand_over(store: &Store, namespaces: &[String], must_exist: bool) -> Result<Exit, Failure> {
    let client = super::operator::client().await?;
    for namespace in namespaces {
        let tenancy = match operator::tenancy(&client, namespace).await {
            // The operator may not look at a namespace that it does not watch.
            Err(kube::Error::Api(status)) if status.is_forbidden() && !must_exist => None,
            found => found.map_err(refusal)?,
        };
        match tenancy {
            Some(tenancy) => {
                let handed = store.hand_over(namespace, &tenancy, Timestamp::now()).await?;
                say!(
                    "{namespace}: handed over {}",
                    if handed.is_empty() { "nothing".into() } else { handed.join(", ") }
                );
            }
            None if must_exist => {
                return Err(Failure::new(
                    Reason::NotFound,
                    format!("there is no namespace {namespace}. Restore it first."),
                ));
            }
            None => say!("{namespace}: passed over, since it does not exist or is not watched"),
        }
    }
    Ok(Exit::Passed)
}
