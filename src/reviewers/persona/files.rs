//! Personas from files on this machine.

use std::{
    fs,
    path::{Path, PathBuf},
};

use super::Persona;
use crate::{
    api::{
        KeyRef, Sources, ValueFrom,
        panel::{PanelSpec, Reviewer},
        sources::{Reference, SourceKind},
    },
    base::Failure,
    reviewers::{document, roster::RESERVED_NAMES},
};

/// Seats the persona in each file, or in each `.md` file of a folder. One with the name of a listed reviewer takes
/// that reviewer's place and keeps its settings.
pub fn add_persona_files(paths: &[PathBuf], spec: &mut PanelSpec, sources: &mut Sources) -> Result<(), Failure> {
    let mut added: Vec<String> = Vec::new();
    for file in paths.iter().map(|path| files_in(path)).collect::<Result<Vec<_>, _>>()?.concat() {
        let text = document::text(&file.to_string_lossy(), &fs::read(&file).map_err(Failure::file(&file))?)?;
        let name = slug(&Persona::parse(&file.file_stem().unwrap_or_default().to_string_lossy(), &text)?.name);
        if name.is_empty() || RESERVED_NAMES.contains(&name.as_str()) || added.contains(&name) {
            let advice = "Give it a name of its own, in Latin letters, in its front matter";
            return Err(Failure::invalid(format!(
                "{}: a persona cannot be named {name:?} here. {advice}.",
                file.display()
            )));
        }
        let at = KeyRef { name: "persona.files".into(), key: name.clone() };
        sources.insert(Reference { kind: SourceKind::ConfigMap, at: at.clone() }, text.into_bytes());
        let persona_from = Some(ValueFrom { config_map_key_ref: Some(at), ..Default::default() });
        match spec.reviewers.iter_mut().find(|reviewer| reviewer.name == name) {
            Some(listed) => listed.persona_from = persona_from,
            None => spec.reviewers.push(Reviewer { name: name.clone(), persona_from, ..Default::default() }),
        }
        added.push(name);
    }
    Ok(())
}

fn files_in(path: &Path) -> Result<Vec<PathBuf>, Failure> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let is_persona = |file: &PathBuf| {
        let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        name.ends_with(".md") && name != "readme.md" && !name.starts_with('.')
    };
    let entries = fs::read_dir(path).map_err(Failure::file(path))?;
    let mut files: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).filter(is_persona).collect();
    files.sort();
    if files.is_empty() {
        return Err(Failure::invalid(format!("{} holds no persona (.md) file", path.display())));
    }
    Ok(files)
}

/// A reviewer's name becomes part of a file name.
fn slug(name: &str) -> String {
    let words = name.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|word| !word.is_empty());
    crate::api::names::shorten(&words.collect::<Vec<_>>().join("-").to_lowercase(), 63)
}
