//! `sightline download`.

use std::path::PathBuf;

use super::{
    Exit,
    place::{Place, Purpose, RunName},
};
use crate::{base::Failure, evidence::text::count, say};

/// Save a run's screenshots and reports as plain files
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    run: RunName,
    /// The folder for them.
    #[arg(long, value_name = "DIR", default_value = super::DEFAULT_OUT)]
    out: PathBuf,
    #[command(flatten)]
    place: Place,
}

pub async fn run(mut args: Args) -> Result<Exit, Failure> {
    args.place.locate(Some(&args.run.name), Purpose::Read).await;
    let files = args.place.artifacts(&args.run, 0).await?.download(&args.out).await?;
    say!("Saved {} in {}", count(files, "file"), args.out.display());
    Ok(Exit::Passed)
}
