//! Reads users' YAML files, and holds them to the cluster's own rules with no cluster.

mod check;
#[cfg(test)]
mod tests;
mod yaml;

use std::{
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

use base64::{Engine, engine::general_purpose::STANDARD};
pub use check::suggest;
use check::{Problem, check};
use kube::{CustomResourceExt, Resource, ResourceExt, core::cel};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use yaml::Document;

use crate::{
    api::{
        AcceptanceReview, KeyRef, Sources, VisualCapture, crd,
        profile::{ClusterReviewProfile, ProfileKind, ProfileRef, ReviewProfile},
        sources::{Reference, SourceKind},
    },
    base::Failure,
};

const API_VERSION: &str = "sightline.dev/v1alpha1";
const KINDS: [&str; 4] = ["AcceptanceReview", "VisualCapture", "ReviewProfile", "ClusterReviewProfile"];
const MAX_FILE_BYTES: u64 = 16 << 20;
const MAX_PROBLEMS_SHOWN: usize = 20;

/// What a set of files holds. Resources of other kinds are passed over.
#[derive(Debug, Default)]
pub struct Loaded {
    pub captures: Vec<VisualCapture>,
    /// With their profiles merged in.
    pub reviews: Vec<AcceptanceReview>,
    pub profiles: Vec<ReviewProfile>,
    pub cluster_profiles: Vec<ClusterReviewProfile>,
    pub sources: Sources,
}

/// Reads files, the YAML and JSON files of folders, and for `-` standard input.
/// The error has a line for each problem, as `FILE:LINE: FIELD: what is wrong`.
pub fn load(paths: &[PathBuf]) -> Result<Loaded, Failure> {
    let loaded = load_any(paths)?;
    if loaded.captures.is_empty() && loaded.reviews.is_empty() { Err(nothing_in(paths)) } else { Ok(loaded) }
}

fn nothing_in(paths: &[PathBuf]) -> Failure {
    let names = Vec::from_iter(paths.iter().map(|path| path.display().to_string())).join(", ");
    Failure::invalid(format!("no AcceptanceReview or VisualCapture in {names}. `sightline init URL` writes one."))
}

/// As [`load`], but the files may have profiles alone.
pub fn load_any(paths: &[PathBuf]) -> Result<Loaded, Failure> {
    let (mut loaded, mut problems) = (Loaded::default(), Vec::new());
    for path in paths {
        for file in files_of(path)? {
            problems.extend(loaded.add_file(&file.display().to_string(), &read(&file)?));
        }
    }
    if problems.len() > MAX_PROBLEMS_SHOWN {
        let more = format!("and {} more", problems.len() - MAX_PROBLEMS_SHOWN);
        problems.splice(MAX_PROBLEMS_SHOWN.., [more]);
    }
    if !problems.is_empty() {
        return Err(Failure::invalid(problems.join("\n")));
    }
    if loaded.captures.len() + loaded.reviews.len() + loaded.profiles.len() + loaded.cluster_profiles.len() == 0 {
        return Err(nothing_in(paths));
    }
    loaded.merge_profiles().map(|()| loaded)
}

/// Holds resources that a command has made to the same rules as those of a file.
pub fn load_made(documents: &[Value]) -> Result<Loaded, Failure> {
    let mut loaded = Loaded::default();
    let problems = documents.iter().filter_map(|document| loaded.add(document).err()).flatten();
    let lines = Vec::from_iter(problems.map(|Problem { path, message, .. }| format!("{path}: {message}")));
    if lines.is_empty() { loaded.merge_profiles().map(|()| loaded) } else { Err(Failure::invalid(lines.join("\n"))) }
}

fn files_of(path: &Path) -> Result<Vec<PathBuf>, Failure> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let entries =
        path.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>, _>>());
    let mut files = entries.map_err(Failure::file(path))?;
    files.retain(|file| {
        let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        // Editors' lock files and macOS's `._` files of attributes end as the file beside them does.
        !name.starts_with('.') && [".yaml", ".yml", ".json"].iter().any(|ending| name.ends_with(ending))
    });
    files.sort();
    Ok(files)
}

fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    let source: Box<dyn Read> =
        if path == "-" { Box::new(std::io::stdin()) } else { Box::new(File::open(path).map_err(Failure::file(path))?) };
    let mut bytes = Vec::new();
    source.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(Failure::file(path))?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(Failure::invalid(format!(
            "{} is larger than the limit of {} MiB",
            path.display(),
            MAX_FILE_BYTES >> 20
        )));
    }
    Ok(bytes)
}

fn problem(path: &str, message: String) -> Vec<Problem> {
    vec![Problem { path: path.to_owned(), message }]
}

impl Loaded {
    fn merge_profiles(&mut self) -> Result<(), Failure> {
        let find = |ProfileRef { kind, name }: &ProfileRef| match kind {
            ProfileKind::ReviewProfile => {
                self.profiles.iter().find(|it| it.name_any() == *name).map(|it| it.spec.0.clone())
            }
            ProfileKind::ClusterReviewProfile => {
                self.cluster_profiles.iter().find(|it| it.name_any() == *name).map(|it| it.spec.0.clone())
            }
        };
        for review in self.reviews.iter_mut().filter(|review| !review.spec.profiles.is_empty()) {
            review.spec = review.spec.with_profiles(find);
            if let Some(Failure { reason, message }) =
                review.spec.origin.failure().or_else(|| review.spec.check().err())
            {
                return Err(Failure::new(reason, format!("AcceptanceReview {}: {message}", review.name_any())));
            }
        }
        Ok(())
    }

    /// Adds a file's resources and returns its problems.
    fn add_file(&mut self, name: &str, bytes: &[u8]) -> Vec<String> {
        let documents = match Document::parse_all(bytes) {
            Ok(documents) => documents,
            // The parser's excerpt of the file is left out, since it may show a Secret.
            Err(error) => {
                let line = error.location().map(|at| format!(":{}", at.line())).unwrap_or_default();
                let cause = error.without_snippet().to_string();
                let cause = cause.replace(", set DuplicateKeyPolicy in Options if acceptable", "");
                return vec![format!("{name}{line}: not valid YAML: {cause}")];
            }
        };
        let mut lines = Vec::new();
        for document in documents {
            let mut problems = self.add(&document.value).err().unwrap_or_default();
            problems.sort_by_key(|problem| document.line(&problem.path));
            lines.extend(
                problems
                    .iter()
                    .map(|Problem { path, message }| format!("{name}:{}: {path}: {message}", document.line(path))),
            );
        }
        lines
    }

    fn add(&mut self, document: &Value) -> Result<(), Vec<Problem>> {
        let [api_version, kind] = ["apiVersion", "kind"].map(|field| document[field].as_str().unwrap_or_default());
        let ours = KINDS.contains(&kind) || api_version.starts_with("sightline.dev");
        match kind {
            // Encrypted by SOPS, so its values are not the real ones.
            _ if !ours && document["sops"].is_object() => Ok(()),
            "Secret" if api_version == "v1" => self.add_source(SourceKind::Secret, document, "data", "stringData"),
            "ConfigMap" if api_version == "v1" => {
                self.add_source(SourceKind::ConfigMap, document, "binaryData", "data")
            }
            _ if !ours => Ok(()),
            _ if api_version != API_VERSION => Err(problem("apiVersion", format!("must be {API_VERSION}"))),
            // Its pages may name a profile's viewports, so it is checked once it has them.
            "AcceptanceReview" => add_resource(&mut self.reviews, document, |review| {
                if review.spec.profiles.is_empty() { review.spec.check() } else { Ok(()) }
            }),
            "ReviewProfile" => add_resource(&mut self.profiles, document, |_| Ok(())),
            "ClusterReviewProfile" => add_resource(&mut self.cluster_profiles, document, |_| Ok(())),
            "VisualCapture" => add_resource(&mut self.captures, document, |capture| capture.spec.check()),
            _ => Err(problem("kind", format!("{kind:?} is not a kind of Sightline's; {}", suggest(kind, &KINDS)))),
        }
    }

    /// Keys of the `plain` section win over those of the `encoded` one, as they do in a cluster.
    fn add_source(
        &mut self,
        kind: SourceKind,
        document: &Value,
        encoded: &str,
        plain: &str,
    ) -> Result<(), Vec<Problem>> {
        let name = document["metadata"]["name"].as_str().unwrap_or_default();
        for section in [encoded, plain] {
            for (key, value) in document[section].as_object().into_iter().flatten() {
                let path = format!("{section}.{key}");
                let text =
                    value.as_str().ok_or_else(|| problem(&path, "must be text; put the value in quotes".into()))?;
                let bytes = if section == plain {
                    text.into()
                } else {
                    let packed: String = text.split_whitespace().collect();
                    STANDARD
                        .decode(packed)
                        .map_err(|_| problem(&path, format!("is not base64; plain text goes in {plain}")))?
                };
                self.sources.insert(Reference { kind, at: KeyRef { name: name.into(), key: key.clone() } }, bytes);
            }
        }
        Ok(())
    }
}

/// `sound` finds what a schema cannot, such as a page that names an unknown role.
fn add_resource<K>(all: &mut Vec<K>, document: &Value, sound: fn(&K) -> Result<(), Failure>) -> Result<(), Vec<Problem>>
where
    K: CustomResourceExt + Resource + DeserializeOwned + PartialEq,
{
    let definition = crd::definition::<K>();
    let mut schema = crd::schema(&definition).clone();
    let anything = json!({});
    let name = json!({
        "type": "string",
        "maxLength": 253,
        "pattern": "^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$",
        "description": "Use lower-case letters, digits, dashes and dots.",
    });
    let metadata =
        json!({"type": "object", "properties": {"name": name}, "required": ["name"], "additionalProperties": anything});
    for (field, rule) in
        [("apiVersion", &anything), ("kind", &anything), ("status", &anything), ("metadata", &metadata)]
    {
        schema["properties"][field] = rule.clone();
    }
    schema["required"] = json!(["metadata", "spec"]);
    let problems = check(&schema, document, "");
    if !problems.is_empty() {
        return Err(problems);
    }

    // What a cluster has added, its status above all, says nothing about a run from these files.
    let given = json!({"apiVersion": API_VERSION, "kind": document["kind"], "metadata": {"name": document["metadata"]["name"]}, "spec": document["spec"]});
    let whole = cel::apply_defaults(&schema, &given);
    cel::Validator::new().validate(&schema, &whole, None).map_err(|errors| {
        errors
            .into_vec()
            .into_iter()
            .map(|error| Problem { path: error.field_path, message: error.message })
            .collect::<Vec<_>>()
    })?;
    let resource: K = serde_path_to_error::deserialize(whole)
        .map_err(|error| problem(&error.path().to_string(), error.inner().to_string()))?;
    sound(&resource).map_err(|failure| problem("spec", failure.message))?;
    match all.iter().find(|other| other.meta().name == resource.meta().name) {
        Some(other) if *other != resource => {
            return Err(problem("metadata.name", "another resource of this kind has the same name".into()));
        }
        Some(_) => {}
        None => all.push(resource),
    }
    Ok(())
}
