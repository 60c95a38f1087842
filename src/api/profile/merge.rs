//! The one rule: a setting comes from the last place that gives it, and lists add up.

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::{
    ProfileRef, Settings,
    settings::{SETTINGS, Setting},
};
use crate::{
    api::ReviewSpec,
    base::{Failure, Reason},
};

/// How far a spec is with its profiles.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Origin {
    /// It names none.
    #[default]
    Plain,
    /// They have yet to be merged. Only the spec as it was written tells a default from a choice.
    Written(Box<Value>),
    /// `stamp` is a digest of the profiles as they were found.
    Merged { stamp: String, failure: Option<Failure> },
}

impl Origin {
    pub fn stamp(&self) -> &str {
        match self {
            Self::Merged { stamp, .. } => stamp,
            Self::Plain | Self::Written(_) => "",
        }
    }

    /// Why the spec is not the whole of what its author meant, and must not be run.
    pub fn failure(&self) -> Option<Failure> {
        match self {
            Self::Plain => None,
            Self::Written(_) => Some(Failure::new(Reason::ProfileNotFound, "the review's profiles were not read.")),
            Self::Merged { failure, .. } => failure.clone(),
        }
    }
}

impl ReviewSpec {
    /// The spec in effect. If there is none, its `origin` says why.
    pub fn with_profiles(&self, find: impl Fn(&ProfileRef) -> Option<Settings>) -> Self {
        let Origin::Written(written) = &self.origin else { return self.clone() };
        let found = Vec::from_iter(self.profiles.iter().map(|profile| find(profile).map(Value::Object)));
        let mut sorted = json!(found);
        sorted.sort_all_objects();
        let stamp = hex::encode(&Sha256::digest(sorted.to_string())[..8]);
        let missing = |profile: &ProfileRef| {
            let message = format!(
                "{profile} does not exist. Create it (for `sightline run`, put it in one of the files), or correct \
                 spec.profiles."
            );
            Failure::new(Reason::ProfileNotFound, message)
        };
        let absent = found.iter().zip(&self.profiles).find(|(it, _)| it.is_none()).map(|(_, it)| missing(it));
        // Those that exist still count, since they may say whom to tell of the failure.
        let (mut spec, problem) = match merge(written, &Vec::from_iter(found.iter().flatten())) {
            Ok(spec) => {
                let problem = "the review has reviewers, criteria or documents for them, but no model";
                let problem = spec.panel.lacks_model().then(|| invalid(problem.into()));
                (spec, problem)
            }
            Err(failure) => (Self { profiles: Vec::new(), ..self.clone() }, Some(failure)),
        };
        let failure = absent.or(problem);
        if failure.is_some() {
            // What is missing may be what keeps more runs, or lends to fewer namespaces.
            spec.recurrence.keep_runs = u32::MAX;
            spec.baseline.lend_to.clone_from(&self.baseline.lend_to);
        }
        Self { origin: Origin::Merged { stamp, failure }, ..spec }
    }
}

fn invalid(problem: String) -> Failure {
    Failure::invalid(format!("with its profiles, {problem}."))
}

fn merge(written: &Value, profiles: &[&Value]) -> Result<ReviewSpec, Failure> {
    let mut spec = written.clone();
    spec["profiles"] = json!([]);
    let applies = |setting: &&Setting| !setting.path.starts_with("capture.") || written["capture"].is_object();
    for Setting { path, adds_up, most_items } in SETTINGS.iter().filter(applies) {
        let given = profiles.iter().rev().map(|profile| path.split('.').fold(*profile, |at, name| &at[name]));
        for earlier in given.filter(|value| !value.is_null()) {
            let value = path.split('.').fold(&mut spec, |at, name| &mut at[name]);
            match (value, earlier) {
                (unset @ Value::Null, _) => unset.clone_from(earlier),
                (Value::Array(items), Value::Array(more)) if *adds_up => {
                    let is_same = |a: &Value, b: &Value| a == b || (a["name"].is_string() && a["name"] == b["name"]);
                    let more =
                        Vec::from_iter(more.iter().filter(|new| !items.iter().any(|it| is_same(it, new))).cloned());
                    items.splice(0..0, more);
                    if let Some(most) = most_items.filter(|most| items.len() as u64 > *most) {
                        return Err(invalid(format!("{path} has {} items, and may have {most}", items.len())));
                    }
                }
                _ => {}
            }
        }
    }
    serde_json::from_value(spec).map_err(|error| invalid(format!("the spec cannot be read: {error}")))
}
