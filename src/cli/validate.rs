//! `sightline validate`.

use std::path::PathBuf;

use kube::ResourceExt;

use super::Exit;
use crate::{base::Failure, load::load, say};

/// Check files by the cluster's own rules, with no cluster
#[derive(clap::Args)]
pub struct Args {
    /// YAML files, folders of them, or - for standard input.
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn run(args: Args) -> Result<Exit, Failure> {
    let loaded = load(&args.files)?;
    for capture in &loaded.captures {
        say!("VisualCapture {} is valid", capture.name_any());
    }
    for review in &loaded.reviews {
        say!("AcceptanceReview {} is valid", review.name_any());
    }
    Ok(Exit::Passed)
}
