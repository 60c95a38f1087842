//! References to Secrets and ConfigMaps, and the values behind them.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
    path::Path,
};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{CaptureSpec, panel::Variable, schema::rule};
use crate::base::{Failure, Reason, Redactor};

/// One key of a Secret or ConfigMap in the resource's namespace.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub struct KeyRef {
    /// Name of the Secret or ConfigMap.
    #[schemars(length(min = 1, max = 253), pattern(r"^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$"))]
    pub name: String,
    /// The key within it.
    #[schemars(length(min = 1, max = 253), pattern(r"^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$"))]
    pub key: String,
}

/// Where a value is kept.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(transform = rule("has(self.secretKeyRef) != has(self.configMapKeyRef)", "give one of secretKeyRef and configMapKeyRef"))]
pub struct ValueFrom {
    /// A key of a Secret in this namespace.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub secret_key_ref: Option<KeyRef>,
    /// A key of a ConfigMap in this namespace.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub config_map_key_ref: Option<KeyRef>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SourceKind {
    Secret,
    ConfigMap,
}

/// A key together with the kind of object that holds it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Reference {
    pub kind: SourceKind,
    pub at: KeyRef,
}

impl Reference {
    /// Every `secretKeyRef` and `configMapKeyRef` anywhere in `spec`.
    pub fn all_in(spec: &impl Serialize) -> BTreeSet<Reference> {
        let mut found = BTreeSet::new();
        collect(&serde_json::to_value(spec).unwrap_or_default(), &mut found);
        found
    }

    /// Where a worker pod has this value, below its mount.
    pub fn mount_path(&self) -> String {
        format!("{:?}/{}/{}", self.kind, self.at.name, self.at.key)
    }
}

fn collect(value: &Value, found: &mut BTreeSet<Reference>) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| collect(item, found)),
        Value::Object(fields) => {
            for (field, kind) in [("secretKeyRef", SourceKind::Secret), ("configMapKeyRef", SourceKind::ConfigMap)] {
                found.extend(
                    fields.get(field).and_then(|at| KeyRef::deserialize(at).ok()).map(|at| Reference { kind, at }),
                );
            }
            fields.values().for_each(|field| collect(field, found));
        }
        _ => {}
    }
}

impl ValueFrom {
    fn reference(&self) -> Option<Reference> {
        let secret = self.secret_key_ref.clone().map(|at| Reference { kind: SourceKind::Secret, at });
        secret.or_else(|| self.config_map_key_ref.clone().map(|at| Reference { kind: SourceKind::ConfigMap, at }))
    }
}

/// The values that a stage may use: mounted into its pod, or read from the user's files on a laptop.
#[derive(Clone, Default)]
pub struct Sources(BTreeMap<Reference, Vec<u8>>);

impl Sources {
    /// Reads what is mounted. Mounts are optional, so that a missing key is a named failure and not a stuck pod.
    pub fn mounted(mount: &Path, references: BTreeSet<Reference>) -> Self {
        let read =
            |reference: Reference| Some((reference.clone(), std::fs::read(mount.join(reference.mount_path())).ok()?));
        Self(references.into_iter().filter_map(read).collect())
    }

    pub fn insert(&mut self, reference: Reference, value: Vec<u8>) {
        self.0.insert(reference, value);
    }

    /// Only the values that `spec` refers to.
    pub fn used_by(&self, spec: &impl Serialize) -> Self {
        let used = Reference::all_in(spec);
        Self(self.0.iter().filter(|(at, _)| used.contains(at)).map(|(at, value)| (at.clone(), value.clone())).collect())
    }

    /// The keys of the object that `reference` names.
    pub fn keys_beside(&self, reference: &Reference) -> Vec<&str> {
        let same = self.0.keys().filter(|it| (it.kind, &it.at.name) == (reference.kind, &reference.at.name));
        same.map(|it| it.at.key.as_str()).collect()
    }

    pub fn get(&self, reference: &Reference) -> Result<&[u8], Failure> {
        let Reference { kind, at: KeyRef { name, key } } = reference;
        self.0.get(reference).map(Vec::as_slice).ok_or_else(|| {
            Failure::new(
                match kind {
                    SourceKind::Secret => Reason::SecretMissing,
                    SourceKind::ConfigMap => Reason::ConfigMapMissing,
                },
                format!(
                    "{kind:?} {name} does not exist or has no key {key}. Create it in the resource's namespace \
                     (for `sightline run`, put it in one of the files), then start a new run."
                ),
            )
        })
    }

    pub fn bytes(&self, from: &ValueFrom) -> Result<&[u8], Failure> {
        self.get(&from.reference().ok_or_else(|| Failure::invalid("give one of secretKeyRef and configMapKeyRef"))?)
    }

    /// The value as text, less a byte-order mark and the final line break that editors and `echo` add.
    pub fn text(&self, from: &ValueFrom) -> Result<String, Failure> {
        let text = String::from_utf8_lossy(self.bytes(from)?);
        Ok(text.trim_start_matches('\u{feff}').trim_end_matches(['\r', '\n']).to_owned())
    }

    /// A program's environment, as names and values.
    pub fn variables(&self, variables: &[Variable]) -> Result<Vec<(String, String)>, Failure> {
        let value = |variable: &Variable| {
            variable.value_from.as_ref().map_or(Ok(variable.value.clone().unwrap_or_default()), |from| self.text(from))
        };
        variables.iter().map(|variable| Ok((variable.name.clone(), value(variable)?))).collect()
    }

    /// For what an application logs, which may quote the header that basic authentication makes of a name and a password.
    pub fn log_redactor(&self, capture: Option<&CaptureSpec>) -> Redactor {
        let credentials = capture
            .into_iter()
            .flat_map(|it| it.logins.iter().map(|it| &it.credentials).chain([&it.target.credentials]));
        let pairs = credentials.filter_map(|credentials| {
            let auth = credentials.basic_auth.as_ref()?;
            let user = auth.username_from.as_ref().map_or(auth.username.clone(), |from| self.text(from).ok())?;
            Some(format!("{user}:{}", self.text(&auth.password_from).ok()?))
        });
        Redactor::new(self.secrets().chain(pairs))
    }

    /// The text of every Secret value, for redaction.
    pub fn secrets(&self) -> impl Iterator<Item = String> {
        let secrets = self.0.iter().filter(|(reference, _)| reference.kind == SourceKind::Secret);
        secrets.map(|(_, value)| String::from_utf8_lossy(value).trim().to_owned()).filter(|text| !text.is_empty())
    }
}

impl fmt::Debug for Sources {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.0.keys()).finish()
    }
}

impl From<&Sources> for Redactor {
    fn from(sources: &Sources) -> Self {
        Self::new(sources.secrets())
    }
}
