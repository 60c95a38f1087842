//! `sightline generate`: the files of the repository that are derived from the types.

use std::{
    fs,
    path::{Path, PathBuf},
};

use super::Exit;
use crate::{
    api::crd,
    base::Failure,
    capture::declarations,
    evidence::{Manifest, Run},
    generate::{reference, troubleshooting},
};

/// Write the CRDs, the JSON Schemas, the reference pages and the driver's types
#[derive(clap::Args)]
pub struct Args {
    /// The root of the repository.
    root: PathBuf,
}

pub fn run(Args { root }: Args) -> Result<Exit, Failure> {
    for definition in crd::all() {
        let name = |which: &str| definition["spec"]["names"][which].as_str().unwrap_or_default().to_owned();
        let yaml = serde_saphyr::to_string(&definition).map_err(Failure::file(&root))?;
        let yaml = format!("# Generated from src/api by `make generate`.\n{yaml}");
        for folder in ["crds", "charts/sightline/crd-sources"] {
            write(&root.join(format!("{folder}/{}.yaml", name("plural"))), &yaml)?;
        }
        // It has the fields of a ReviewProfile.
        if name("kind") != "ClusterReviewProfile" {
            write(&root.join(format!("docs/reference/{}.md", name("singular"))), &reference::page(&definition))?;
        }
    }
    for (name, schema) in [("manifest", schemars::schema_for!(Manifest)), ("run", schemars::schema_for!(Run))] {
        write(&root.join(format!("schemas/{name}.schema.json")), &format!("{:#}\n", schema.as_value()))?;
    }
    for (path, text) in declarations() {
        write(&root.join(path), &text)?;
    }
    let path = root.join("docs/troubleshooting.md");
    let page = if path.exists() { fs::read_to_string(&path).map_err(Failure::file(&path))? } else { String::new() };
    write(&path, &troubleshooting::with_reasons(&page))?;
    Ok(Exit::Passed)
}

fn write(path: &Path, text: &str) -> Result<(), Failure> {
    path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, text)).map_err(Failure::file(path))
}
