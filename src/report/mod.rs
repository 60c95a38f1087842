//! A run as documents for people and tools.

mod brief;
mod html;
mod junit;
pub mod look;
pub mod markdown;
mod rules;
#[cfg(test)]
mod sample;
mod sarif;
mod verification;
pub mod wording;

use std::{fs, path::Path};

use crate::{
    base::Failure,
    evidence::{Manifest, Run, Snapshot, comparison::Comparison},
};

pub const HTML: &str = "report.html";
pub const BRIEF: &str = "brief.md";
pub const VERIFICATION: &str = "verification.md";
pub const JUNIT: &str = "junit.xml";
pub const SARIF: &str = "findings.sarif";

/// Writes every report of `run` into `folder`. A run that ended before anything was captured has no snapshot.
pub fn write(run: &Run, snapshot: Option<&Snapshot>, folder: &Path) -> Result<(), Failure> {
    let nothing_captured = Manifest::default();
    let manifest = snapshot.map_or(&nothing_captured, |snapshot| &snapshot.manifest);
    save(folder, BRIEF, brief::render(run, manifest))?;
    save(folder, VERIFICATION, verification::render(run, manifest))?;
    save(folder, JUNIT, junit::render(run, manifest))?;
    save(folder, SARIF, format!("{:#}\n", sarif::render(run, manifest)))?;
    save(folder, HTML, html::run(run, manifest, folder).into_string())
}

/// Writes the report of a comparison of two folders into `folder`, which holds the pictures that it names.
pub fn comparison(comparison: &Comparison, folder: &Path) -> Result<(), Failure> {
    save(folder, HTML, html::comparison(comparison, folder).into_string())
}

fn save(folder: &Path, name: &str, text: String) -> Result<(), Failure> {
    let path = folder.join(name);
    fs::write(&path, text).map_err(Failure::file(&path))
}
