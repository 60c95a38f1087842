//! `sightline inspect`: the inspector alone, on a snapshot that is already captured.

use std::{cmp::Reverse, path::PathBuf};

use super::{Exit, output::Output};
use crate::{
    base::Failure,
    evidence::{Snapshot, text::count},
    inspect, say,
};

/// List what the inspector finds in a stored snapshot, with no browser, waivers or gate
#[derive(clap::Args)]
pub struct Args {
    /// A folder with manifest.json, as `sightline run --out` writes.
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: Args) -> Result<Exit, Failure> {
    let snapshot = Snapshot::open(&args.folder)?;
    if let Some(failure) = snapshot.manifest.failure() {
        return Err(failure);
    }
    let mut findings = inspect::inspect(&snapshot)?;
    findings.sort_by_key(|finding| Reverse(finding.severity));
    args.output.print(&findings, || {
        for finding in &findings {
            let measurement = finding.measurement.as_ref().map(|text| format!(" ({text})")).unwrap_or_default();
            let places = count(finding.occurrences.len(), "place");
            say!("{:8} {}: {}{measurement}, in {places}", finding.severity, finding.rule, finding.description);
        }
        say!("{} in {}", count(findings.len(), "finding"), count(snapshot.manifest.shots.len(), "shot"));
    });
    Ok(Exit::Passed)
}
